//! The tree walk. One file holds each family of constructs, all on one [`Machine`].

mod access;
mod call;
mod condition;
#[cfg(test)]
mod costs;
mod event;
mod expr;
mod flow;
mod host;
mod io;
mod loops;
mod steps;
mod store;
mod types;

use std::collections::HashSet;

pub use event::{Event, Key, Observer, StepKind};
pub use host::{Host, Interruption, Progress};

use crate::base::diagnostic::{Backtrace, Diagnostic, Fallible, Fault, Warning, Wording};
use crate::base::source::{Sources, Span};
use crate::base::{limits, stack};
use crate::compile::ir::{Loan, Program, Routine};
use crate::value::builtins::Chance;
use crate::value::{Value, meter};

/// What a run starts from and leaves behind. With the input, it decides the whole run.
#[derive(Clone, Debug, Default)]
pub struct State {
    /// Those of the main program.
    pub variables: Vec<Value>,
    pub constants: Vec<Value>,
    pub chance: Chance,
}

#[derive(Debug)]
pub struct Outcome {
    pub steps: u64,
    /// Calls of the program's own routines.
    pub calls: u64,
    pub ending: Ending,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Debug)]
pub enum Ending {
    Done,
    /// The step at this place would have been one too many.
    Budget(Span),
    Failed(Box<Diagnostic>),
    /// By the user, at this place.
    Interrupted(Span),
    /// By the observer, or by the host for a reason of its own.
    Stopped,
}

/// A program and the texts that its spans point into.
#[derive(Clone, Copy)]
pub struct Script<'p> {
    pub program: &'p Program,
    pub sources: &'p Sources,
}

impl Script<'_> {
    pub fn run(self, state: &mut State, budget: u64, host: &mut dyn Host) -> Outcome {
        Machine::<false>::new(self, state, budget, host, None).run(state)
    }

    /// The same run, told to an observer.
    pub fn watch(self, state: &mut State, budget: u64, host: &mut dyn Host, observer: &mut dyn Observer) -> Outcome {
        Machine::<true>::new(self, state, budget, host, Some(observer)).run(state)
    }
}

/// The run is over, and the machine knows why. Being empty, it costs a `Result` nothing.
struct Halt;

type Run<T> = Result<T, Halt>;

/// `WATCHED` makes two copies of the evaluator, so that events cost nothing when nobody listens.
struct Machine<'r, const WATCHED: bool> {
    /// The variables of every call in progress, and the arguments being evaluated.
    stack: Vec<Value>,
    /// Where the current frame starts in `stack`.
    base: usize,
    /// The steps left before the budget and the host are next consulted.
    fuel: u64,
    /// The steps taken, once `fuel` is spent.
    granted: u64,
    budget: u64,
    calls: u64,
    depth: usize,
    stack_floor: usize,
    /// `None` in the main program.
    routine: Option<&'r Routine>,
    /// The value of the last `Retourner`, on its way to the caller.
    result: Value,
    /// The places lent to the calls in progress.
    loans: Vec<&'r Loan>,
    /// The evaluated paths of those places, end to end, then of the place being stored into.
    keys: Vec<Key<'r>>,
    constants: Vec<Value>,
    /// The constants being evaluated, to catch one that is defined by itself.
    pending_constants: HashSet<usize>,
    /// Those evaluated above their line, which has nothing left to do.
    early_constants: HashSet<usize>,
    /// The blank value of each record type, once it is known.
    blank_records: Vec<Option<Value>>,
    chance: Chance,
    work_at_start: u64,
    next_poll: u64,
    line: String,
    warnings: Vec<Diagnostic>,
    warned: HashSet<Span>,
    ending: Ending,
    backtrace: Backtrace,
    program: &'r Program,
    sources: &'r Sources,
    host: &'r mut dyn Host,
    observer: Option<&'r mut dyn Observer>,
}

/// Tells the observer. A macro, so that the event may borrow the machine's other fields.
macro_rules! emit {
    ($machine:ident, $event:expr) => {
        if WATCHED
            && let Some(observer) = &mut $machine.observer
            && observer.see($event).is_break()
        {
            return Err($machine.halt($crate::run::eval::Ending::Stopped));
        }
    };
}
use emit;

impl<'r, const WATCHED: bool> Machine<'r, WATCHED> {
    fn new<'h: 'r, 'o: 'r>(
        script: Script<'r>,
        state: &mut State,
        budget: u64,
        host: &'r mut (dyn Host + 'h),
        observer: Option<&'r mut (dyn Observer + 'o)>,
    ) -> Self {
        let Script { program, sources } = script;
        let State { variables: mut stack, mut constants, chance } = std::mem::take(state);
        stack.resize(program.variables.len(), Value::Unset);
        constants.resize(program.constants.len(), Value::Unset);
        Self {
            stack,
            base: 0,
            fuel: 0,
            granted: 0,
            budget,
            calls: 0,
            depth: 0,
            stack_floor: stack::floor(),
            routine: None,
            result: Value::Unset,
            loans: Vec::new(),
            keys: Vec::new(),
            constants,
            pending_constants: HashSet::new(),
            early_constants: HashSet::new(),
            blank_records: vec![None; program.records.len()],
            chance,
            work_at_start: meter::work_done(),
            next_poll: meter::work_done() + steps::WORK_PER_POLL,
            line: String::new(),
            warnings: Vec::new(),
            warned: HashSet::new(),
            ending: Ending::Done,
            backtrace: Backtrace::default(),
            program,
            sources,
            host,
            observer: observer.map(|observer| observer as &mut dyn Observer),
        }
    }

    fn run(mut self, state: &mut State) -> Outcome {
        let _ = self.block(&self.program.main);
        let steps = self.steps();
        self.stack.truncate(self.program.variables.len());
        *state = State { variables: self.stack, constants: self.constants, chance: self.chance };
        if let Ending::Failed(error) = &mut self.ending {
            error.notes.extend(self.backtrace.notes());
        }
        Outcome { steps, calls: self.calls, ending: self.ending, warnings: self.warnings }
    }

    #[cold]
    fn halt(&mut self, ending: Ending) -> Halt {
        self.ending = ending;
        Halt
    }

    #[cold]
    #[inline(never)]
    fn fail(&mut self, fault: Fault, span: Span) -> Halt {
        self.halt(Ending::Failed(Box::new(fault.at(span))))
    }

    /// Gives its position to the failure of an operation on values.
    #[inline]
    fn at<T>(&mut self, span: Span, result: Fallible<T>) -> Run<T> {
        result.map_err(|fault| self.fail(*fault, span))
    }

    /// Warns once for each place.
    #[cold]
    fn warn(&mut self, span: Span, warning: impl FnOnce(&Self) -> Warning) {
        if self.warnings.len() < limits::WARNINGS && self.warned.insert(span) {
            self.warnings.push(warning(self).at(span));
        }
    }
}
