//! Runs each case of a figure.

use super::claims::{self, BrokenClaim};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::compile::query::Library;
use crate::run::{Conclusion, Ending, Figure, Input, Runnable};
use crate::syntax::directives::{self, Case};
use crate::teach::answer::Said;
use crate::teach::case::{capped, case_name, check_name};
use crate::teach::check::Check;
use crate::teach::snapshot::{Format, Section, StepLog, Subject, Trace, file, fingerprint};
use crate::value::Value;

pub struct Runs {
    pub format: Format,
    /// The cases of the main program, then one for each `vérifie`.
    pub cases: Vec<CaseRun>,
    pub broken: Vec<BrokenClaim>,
}

/// One case, as it ran.
pub struct CaseRun {
    pub name: String,
    pub steps: u64,
    /// The error or the budget that ended it, if one did.
    pub stop: Option<Diagnostic>,
    pub section: Section,
    /// Where its first steps stand in today's source.
    pub places: Vec<Span>,
}

impl Runs {
    /// `None` if the figure has an error that its cases do not all claim.
    pub fn of(figure: &Figure, format: Format) -> Option<Self> {
        let mut runs = Self { format, cases: Vec::new(), broken: Vec::new() };
        let mut ended = Vec::new();
        for (index, case) in figure.directives.cases.iter().enumerate() {
            let mut input = Input::given(&case.input);
            let (conclusion, trace) = match figure.runnable() {
                Some(runnable) => watch(runnable, format, &mut input, &mut Vec::new()),
                None => (refused(claimed_error(figure, case)?), Trace::default()),
            };
            let subject = Subject::Program { input: &case.input, is_default: case.is_default };
            runs.add(case_name(index, &case.input), subject, &conclusion, trace);
            ended
                .push((Said::new(&conclusion.output, input.last_read_at, &case.input), conclusion));
        }
        runs.broken = claims::broken_in_cases(figure, &ended);
        if !figure.directives.checks.is_empty() {
            let library = figure.library()?;
            figure.directives.checks.iter().for_each(|check| runs.check(figure, &library, check));
        }
        runs.broken.extend(claims::broken_method(figure));
        (!runs.cases.is_empty()).then_some(runs)
    }

    pub fn fingerprint(self) -> u128 {
        fingerprint(&Vec::from_iter(self.cases.into_iter().map(|case| case.section)))
    }

    fn check(&mut self, figure: &Figure, library: &Library, written: &directives::Check) {
        let tolerance = figure.directives.marking.of(written.scoring).tolerance;
        let (check, mut variables) = (Check::new(library, &written.text, tolerance), Vec::new());
        let (conclusion, trace) = match &check {
            Ok(check) => {
                let query = figure.asking(&check.query);
                watch(query, self.format, &mut Input::default(), &mut variables)
            }
            Err(error) => (refused(error), Trace::default()),
        };
        let ran = check.as_ref().ok().map(|check| (check, &variables[..]));
        self.broken.extend(claims::broken_check(figure, written, ran, &conclusion));
        self.add(check_name(&written.text), Subject::Check, &conclusion, trace);
    }

    fn add(&mut self, name: String, subject: Subject, conclusion: &Conclusion, mut trace: Trace) {
        let (stop, steps) = (conclusion.stop(), conclusion.steps);
        let places = std::mem::take(&mut trace.places);
        let section = Section::new(self.format, subject, conclusion, trace);
        self.cases.push(CaseRun { name, steps, stop: stop.cloned(), section, places });
    }

    /// The body of the snapshot.
    pub fn body(&self) -> String {
        file::body(self.format, self.cases.iter().map(|case| &case.section))
    }

    /// Whether no case gets past a `Lire`, and none says so: a snapshot would hold next to nothing.
    pub fn lack_input(&self, figure: &Figure) -> bool {
        figure.directives.cases.iter().zip(&self.cases).all(|(case, run)| {
            case.claims.is_empty()
                && run.stop.as_ref().is_some_and(|stop| stop.code == Code::NoMoreInput)
        })
    }
}

fn watch(
    runnable: Runnable,
    format: Format,
    input: &mut Input,
    variables: &mut Vec<Value>,
) -> (Conclusion, Trace) {
    let mut log = StepLog::new(runnable.script.program, format);
    let run = runnable.run().within(capped(runnable.figure.budget)).impatient().on(variables);
    (run.watch(input, &mut log), log.finish())
}

/// A figure may be there to show a mistake that is found before running.
fn claimed_error<'f>(figure: &'f Figure, case: &Case) -> Option<&'f Diagnostic> {
    figure.first_error().filter(|error| figure.parses && case.claims_stop(error.code))
}

fn refused(error: &Diagnostic) -> Conclusion {
    let (steps, calls, warnings, output, canvas, written) = Default::default();
    let ending = Ending::Failed(error.clone());
    Conclusion { ending, steps, calls, warnings, output, canvas, written }
}
