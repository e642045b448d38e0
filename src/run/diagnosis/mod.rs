//! Explains how a run ended. When the budget stopped it, replays it unseen, further, to find out why.
//!
//! It claims only what it has seen or proved.

mod detective;
mod repeats;
mod slice;

use self::detective::Detective;
use crate::base::diagnostic::{BudgetStop, Cause, Code, Diagnostic, Fault, Remedy, Wording};
use crate::run::eval::{Ending, Outcome, Script, State};
use crate::run::scripted::Scripted;
use crate::tools::report::Status;

/// How far past the budget the replay goes.
const FURTHER_STEPS: u64 = 1_000_000;
/// A larger budget is not replayed whole, so that the answer stays quick.
const MOST_REPLAYED: u64 = 3_000_000;
/// The bulk work that one replay may do.
const MOST_WORK: u64 = 60_000_000;

pub struct Conclusion {
    pub status: Status,
    pub steps: u64,
    pub calls: u64,
    pub cause: Option<&'static str>,
    pub needs: Option<u64>,
    /// The run's warnings, then what ended it.
    pub diagnostics: Vec<Diagnostic>,
}

/// All that decides a run.
pub struct Replay<'r> {
    pub script: Script<'r>,
    pub start: State,
    /// With the input that the run had, and any more that is at hand.
    pub host: Scripted<'r>,
    pub remedy: Remedy,
}

impl Conclusion {
    pub fn before_running(status: Status) -> Self {
        Self { status, steps: 0, calls: 0, cause: None, needs: None, diagnostics: Vec::new() }
    }

    pub fn was_interrupted(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.code == Code::Interrupted)
    }
}

pub fn conclude(outcome: Outcome, replay: Option<Replay>) -> Conclusion {
    let Outcome { steps, calls, ending, warnings } = outcome;
    let mut conclusion =
        Conclusion { steps, calls, diagnostics: warnings, ..Conclusion::before_running(Status::Error) };
    match ending {
        Ending::Done | Ending::Stopped => conclusion.status = Status::Ok,
        Ending::Failed(error) => conclusion.diagnostics.push(*error),
        Ending::Interrupted(span) => conclusion.diagnostics.push(Fault::Interrupted { steps }.at(span)),
        Ending::Budget(span) => {
            let remedy = replay.as_ref().map_or(Remedy::Option, |replay| replay.remedy);
            let unknown = (Cause::Unknown { seen: steps, needs_input: false, busy: None }, None);
            let (cause, seed) = replay.map_or(unknown, |replay| replay.diagnose(steps));
            (conclusion.status, conclusion.cause, conclusion.needs) =
                (Status::Budget, Some(cause.name()), cause.needs());
            conclusion.diagnostics.push(BudgetStop { steps, cause, remedy, seed }.at(span));
        }
    }
    conclusion
}

impl Replay<'_> {
    /// Runs twice: unwatched to see how far it gets, as a loop that looks stuck may still fail;
    /// then watched, up to there, to gather the evidence.
    /// The seed comes with the cause if `Hasard` was drawn.
    fn diagnose(mut self, budget: u64) -> (Cause, Option<u64>) {
        self.host.most_work = MOST_WORK;
        let horizon = budget.min(MOST_REPLAYED) + FURTHER_STEPS;
        let mut state = self.start.clone();
        let outcome = self.script.run(&mut state, horizon, &mut self.host.muted());
        let seed = (state.chance != self.start.chance).then_some(self.start.chance.0);
        drop(state);
        (self.cause(budget, outcome), seed)
    }

    fn cause(&self, budget: u64, Outcome { steps, ending, .. }: Outcome) -> Cause {
        let error = match ending {
            Ending::Done => {
                return Cause::Finishes { needs: steps, repeats: self.investigate(budget, steps).repeats() };
            }
            Ending::Failed(error) => Some(error),
            _ => None,
        };
        let code = error.as_ref().map(|error| error.code);
        let error = error.filter(|error| !matches!(error.code, Code::NoMoreInput | Code::TooLong | Code::Memory));
        let fails = error.map(|error| {
            let line = error.span.map_or(1, |span| self.script.sources.line_number(span));
            Cause::Fails { step: steps, line, error }
        });
        // Running out of calls or of room may be the mere effect of a run that has no end.
        let fails = match fails {
            Some(fails) if !matches!(code, Some(Code::TooManyCalls | Code::ValueTooLarge)) => return fails,
            fails => fails,
        };
        let needs_input = code == Some(Code::NoMoreInput);
        let mut detective = self.investigate(budget, steps);
        let proof = detective.proof.take().filter(|_| !needs_input);
        proof.or(fails).unwrap_or_else(|| Cause::Unknown { seen: steps, needs_input, busy: detective.busy() })
    }

    fn investigate(&self, budget: u64, steps: u64) -> Detective<'_> {
        let mut detective = Detective::new(self.script, budget, steps);
        self.script.watch(&mut self.start.clone(), steps, &mut self.host.muted(), &mut detective);
        detective
    }
}
