//! A [`Run`]: input, files, limits and an observer in, a [`Conclusion`] out.

use super::conclusion::{Conclusion, Ending};
use super::diagnosis::Replay;
use super::eval::{self, Observer, Outcome, Reason, Script, State};
use super::record::{Detail, Recorder, View};
use super::world::{Input, RunHost, World};
use crate::base::diagnostic::{BudgetStop, Cause, Fault, Remedy, Wording};
use crate::base::limits;
use crate::compile::ir::StmtKind;
use crate::syntax::directives::Budget;
use crate::value::Value;
use crate::value::builtins::{Chance, DataFiles};
use crate::value::files::RunFiles;
use crate::value::heap::Heap;

/// What the pointers and the files among some variables lead to.
#[derive(Default)]
pub struct Shared {
    pub heap: Heap,
    pub files: RunFiles,
}

/// A run that is about to start. As it stands, it keeps its output and nobody hosts it.
#[must_use]
pub struct Run<'r> {
    pub(super) script: Script<'r>,
    data: &'r DataFiles,
    budget: Budget,
    most_work: Option<u64>,
    seed: u64,
    /// What earlier runs left, if this one goes on from there.
    state: Option<&'r mut State>,
    /// The main program's variables, as they are before the run and then after it.
    variables: Option<&'r mut Vec<Value>>,
    shared: Option<&'r mut Shared>,
    host: Option<&'r mut dyn RunHost>,
    keeps_output: bool,
    /// Whether a stop on the budget is worth a diagnosis.
    diagnoses: bool,
    remedy: Remedy,
    ends_the_process: bool,
}

impl<'r> Run<'r> {
    pub(super) fn new(script: Script<'r>, data: &'r DataFiles, budget: Budget, seed: u64) -> Self {
        Self {
            script,
            data,
            budget,
            most_work: None,
            seed,
            state: None,
            variables: None,
            shared: None,
            host: None,
            keeps_output: true,
            diagnoses: false,
            remedy: Remedy::Option,
            ends_the_process: false,
        }
    }

    /// Starts from `state`, which has its own seed, and leaves its own there.
    pub(super) fn continuing(self, state: &'r mut State) -> Self {
        Self { state: Some(state), ..self }
    }

    /// Starts with these values in its variables, and leaves its own there.
    pub fn on(self, variables: &'r mut Vec<Value>) -> Self {
        Self { variables: Some(variables), ..self }
    }

    /// Starts with these cells and files, and leaves its own there.
    pub fn among(self, shared: &'r mut Shared) -> Self {
        Self { shared: Some(shared), ..self }
    }

    pub fn within(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    pub fn seeded(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Gives up on long work, for a command that has other runs waiting.
    pub fn impatient(self) -> Self {
        self.working_at_most(limits::IMPATIENT_WORK)
    }

    /// Bounds the work, in the units of the work meter.
    pub fn working_at_most(self, work: u64) -> Self {
        Self { most_work: Some(work), ..self }
    }

    pub fn hosted_by(self, host: &'r mut dyn RunHost) -> Self {
        Self { host: Some(host), ..self }
    }

    pub fn keeping_output(self, keeps_output: bool) -> Self {
        Self { keeps_output, ..self }
    }

    /// If the budget stops it, finds out why, and says how to raise the budget.
    pub fn diagnosed(self, remedy: Remedy) -> Self {
        Self { diagnoses: true, remedy, ..self }
    }

    /// If the budget stops it, only says how to raise the budget.
    pub fn remedied_by(self, remedy: Remedy) -> Self {
        Self { remedy, ..self }
    }

    /// If it finishes, its values are left to the system, which is faster than to free each.
    pub fn ending_the_process(self) -> Self {
        Self { ends_the_process: true, ..self }
    }

    pub fn play(self, input: &mut Input) -> Conclusion {
        self.conclude(input, None)
    }

    /// Plays it, and tells each event to an observer.
    pub fn watch(self, input: &mut Input, observer: &mut dyn Observer) -> Conclusion {
        self.conclude(input, Some(observer))
    }

    /// Plays it, and hands each step to a view.
    pub fn record<E>(
        self,
        input: &mut Input,
        view: &mut dyn View<Error = E>,
        detail: Detail,
    ) -> Result<Conclusion, E> {
        let mut recorder = Recorder::new(self.script, view, detail);
        let conclusion = self.watch(input, &mut recorder);
        recorder.finish().map(|()| conclusion)
    }

    fn conclude(self, input: &mut Input, observer: Option<&mut dyn Observer>) -> Conclusion {
        let Self { script, data, budget, seed, state, mut variables, mut shared, remedy, .. } =
            self;
        let Shared { heap, files } = shared.as_deref_mut().map(std::mem::take).unwrap_or_default();
        let mut fresh = State { chance: Chance(seed), heap, files, ..State::default() };
        fresh.variables = variables.as_deref_mut().map(std::mem::take).unwrap_or_default();
        let state = state.unwrap_or(&mut fresh);
        let start = state.clone();

        let mut world = World::new(input, data);
        world.host = self.host.map(|host| host as _);
        (world.most_work, world.output) = (self.most_work, self.keeps_output.then(String::new));
        let observer = observer.map(|observer| observer as _);
        let Outcome { steps, calls, reason, warnings, output } =
            eval::execute(script, state, budget.steps(), world, observer);
        let canvas = state.canvas.clone();
        let written = state.files.to_keep(matches!(reason, Reason::Done));
        if let Some(variables) = variables {
            *variables = std::mem::take(&mut fresh.variables);
        }
        if let Some(Shared { heap, files }) = shared {
            (*heap, *files) = (std::mem::take(&mut fresh.heap), std::mem::take(&mut fresh.files));
        }
        match reason {
            Reason::Done if self.ends_the_process => std::mem::forget(fresh),
            // A replay needs the memory.
            _ => drop(fresh),
        }

        let ending = match reason {
            Reason::Done => Ending::Done,
            Reason::Stopped => Ending::Stopped,
            Reason::Failed(error) => Ending::Failed(*error),
            Reason::Interrupted(span) => Ending::Interrupted(Fault::Interrupted { steps }.at(span)),
            Reason::Budget(span) => {
                let (cause, seed) = match self.diagnoses {
                    true => Replay { script, start, input, data }.diagnose(steps),
                    false => (Cause::Unknown { seen: steps, needs_input: false, busy: None }, None),
                };
                let blamed = cause.span().unwrap_or(span);
                let has_loop = script.program.has(|kind| matches!(kind, StmtKind::Loop(_)));
                let stop = BudgetStop { steps, cause, remedy, seed, has_loop };
                Ending::Budget {
                    cause: stop.cause.name(),
                    needs: stop.cause.needs(),
                    advised: stop.advised(),
                    message: stop.at(blamed),
                }
            }
        };
        Conclusion { ending, steps, calls, warnings, output, canvas, written }
    }
}
