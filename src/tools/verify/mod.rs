//! Checks figures against their claims and their snapshots, and students' files against a model.

mod changes;
mod claims;
pub mod marking;
pub mod rewrite;
mod verdict;

pub use claims::{BrokenClaim, broken_claims, ending};
pub use verdict::{Finding, Verdict};

use crate::base::limits;
use crate::compile::directives::{Budget, Case, ClaimKind};
use crate::run::{Conclusion, Figure, Input};
use crate::tools::snapshot::{CaseRun, StepLog};

/// A budget under which no figure holds up the others for long.
pub fn capped(budget: Budget) -> Budget {
    Budget::Steps(match budget {
        Budget::Steps(steps) => steps.min(limits::TEST_WRITTEN_BUDGET),
        Budget::Unlimited => limits::TEST_UNLIMITED_BUDGET,
    })
}

/// Runs each case of a figure. `None` if it has an error that its cases do not all claim.
pub fn run_cases(figure: &Figure) -> Option<Vec<CaseRun>> {
    let run = |case: &Case| {
        let input = case.input.clone();
        let Some(runnable) = figure.runnable() else {
            // A figure may be there to show a mistake that is found before running.
            let error = figure.first_error().filter(|_| figure.parses)?;
            let is_claimed =
                case.claims.iter().any(|claim| claim.kind == ClaimKind::Stops(error.code));
            let (output, trace, places) = Default::default();
            return is_claimed.then(|| CaseRun {
                input,
                output,
                steps: 0,
                calls: 0,
                stop: Some(error.clone()),
                trace,
                places,
            });
        };
        let (run, mut log) = (
            runnable.run().within(capped(figure.budget)).impatient(),
            StepLog::new(runnable.script.program),
        );
        let conclusion = run.watch(&mut Input::given(&input), &mut log);
        let (stop, (trace, places)) = (conclusion.stop().cloned(), log.finish());
        let Conclusion { output, steps, calls, .. } = conclusion;
        Some(CaseRun { input, output, steps, calls, stop, trace, places })
    };
    figure
        .directives
        .cases
        .iter()
        .map(run)
        .collect::<Option<Vec<_>>>()
        .filter(|cases| !cases.is_empty())
}

/// `cas 2 (entrée 6 ; 7)`.
pub fn case_name(index: usize, input: &[String]) -> String {
    let input =
        crate::base::french::shorten(&crate::base::french::printable(&input.join(" ; ")), 40);
    format!(
        "cas {}{}",
        index + 1,
        if input.is_empty() { input } else { format!(" (entrée {input})") }
    )
}
