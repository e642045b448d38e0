//! Checks figures against their claims and their snapshots, and students' files against a model.

mod changes;
mod claims;
pub mod marking;
pub mod rewrite;
mod verdict;

pub use claims::{BrokenClaim, broken_claims};
pub use verdict::{Finding, Verdict};

use crate::base::diagnostic::{BudgetStop, Cause, Diagnostic, Remedy, Wording};
use crate::compile::directives::{Budget, Case, ClaimKind};
use crate::run::eval::{Ending, Outcome};
use crate::run::figure::Figure;
use crate::tools::snapshot::{CaseRun, StepLog};

/// The steps that `budget : illimité` allows in a test. Snapshots can depend on it.
pub const UNLIMITED_CEILING: u64 = 20_000_000;
/// The most that a budget written in figures allows.
const WRITTEN_CEILING: u64 = 500_000_000;

/// A budget under which no figure holds up the others for long.
pub fn capped(budget: Budget) -> Budget {
    Budget::Steps(match budget {
        Budget::Steps(steps) => steps.min(WRITTEN_CEILING),
        Budget::Unlimited => UNLIMITED_CEILING,
    })
}

/// Runs each case of a figure. `None` if it has an error that its cases do not all claim.
pub fn run_cases(figure: &Figure) -> Option<Vec<CaseRun>> {
    let run = |case: &Case| {
        let input = case.input.clone();
        let Some(script) = figure.script() else {
            // A figure may be there to show a mistake that is found before running.
            let error = figure.first_error().filter(|_| figure.parses)?;
            let is_claimed = case.claims.iter().any(|claim| claim.kind == ClaimKind::Stops(error.code));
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
        let (mut host, mut log) = (figure.host(&case.input).unattended(), StepLog::new(script.program));
        let outcome = script.watch(&mut figure.start(), capped(figure.budget).steps(), &mut host, &mut log);
        let ((trace, places), output) = (log.finish(), std::mem::take(&mut host.output));
        Some(CaseRun { input, output, steps: outcome.steps, calls: outcome.calls, stop: stop(outcome), trace, places })
    };
    figure.directives.cases.iter().map(run).collect::<Option<Vec<_>>>().filter(|cases| !cases.is_empty())
}

/// What ended a run early, without the cost of a diagnosis.
pub fn stop(outcome: Outcome) -> Option<Diagnostic> {
    let Outcome { steps, ending, .. } = outcome;
    match ending {
        Ending::Failed(error) => Some(*error),
        Ending::Budget(span) => {
            let cause = Cause::Unknown { seen: steps, needs_input: false, busy: None };
            Some(BudgetStop { steps, cause, remedy: Remedy::Option, seed: None }.at(span))
        }
        _ => None,
    }
}

/// `cas 2 (entrée 6 ; 7)`.
fn case_name(index: usize, input: &[String]) -> String {
    let input = crate::base::french::shorten(&crate::base::french::printable(&input.join(" ; ")), 40);
    format!("cas {}{}", index + 1, if input.is_empty() { input } else { format!(" (entrée {input})") })
}
