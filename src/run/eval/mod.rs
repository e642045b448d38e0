//! The tree walk. One file holds each family of constructs, all on one [`Machine`].

mod access;
mod assertion;
mod builtin;
mod call;
mod cells;
mod change;
mod command;
mod condition;
mod event;
mod expr;
mod files;
mod flow;
mod io;
mod loops;
mod path;
mod release;
mod several;
mod steps;
mod store;
mod types;
mod var_arguments;

use std::collections::HashSet;
use std::ops::ControlFlow;

pub use event::{Event, Frame, Holder, Key, Observer, StepKind, Variables};

use super::world::World;
use crate::base::diagnostic::{Backtrace, Diagnostic, Fallible, Fault, Warning, Wording};
use crate::base::source::{Sources, Span};
use crate::base::{limits, stack};
use crate::compile::ir::shortcut::Memory;
use crate::compile::ir::{Program, Routine};
use crate::value::builtins::Chance;
use crate::value::canvas::Canvas;
use crate::value::files::RunFiles;
use crate::value::heap::Heap;
use crate::value::{Value, meter};

/// What a run starts from and leaves behind. With the input, it decides the whole run.
#[derive(Clone, Debug, Default)]
pub struct State {
    /// The variables of the main program.
    pub variables: Vec<Value>,
    pub constants: Vec<Value>,
    pub chance: Chance,
    pub canvas: Canvas,
    pub heap: Heap,
    pub files: RunFiles,
}

#[derive(Debug)]
pub struct Outcome {
    pub steps: u64,
    /// Calls of the program's own routines.
    pub calls: u64,
    pub reason: Reason,
    pub warnings: Vec<Diagnostic>,
    /// Empty unless the world kept it.
    pub output: String,
}

/// Why the machine halted.
#[derive(Debug)]
pub enum Reason {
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

pub fn execute<'r>(
    script: Script<'r>,
    state: &mut State,
    budget: u64,
    world: World<'r>,
    observer: Option<&'r mut dyn Observer>,
) -> Outcome {
    match observer {
        Some(observer) => {
            Machine::<true>::new(script, state, budget, world, Some(observer)).run(state)
        }
        None => Machine::<false>::new(script, state, budget, world, None).run(state),
    }
}

/// The run is over, and the machine knows why. Being empty, it costs a `Result` nothing.
struct Halt;

type Halting<T> = Result<T, Halt>;

/// `WATCHED` makes two copies of the evaluator, so that events cost nothing when nobody listens.
struct Machine<'r, const WATCHED: bool> {
    memory: Memory<'r>,
    /// The steps left before the budget and the world are next consulted.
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
    /// The evaluated paths of the `var` arguments, end to end, then of the one stored into.
    keys: Vec<Key<'r>>,
    /// What each `var` argument that has two names held when it was passed.
    passed_shared: Vec<Value>,
    /// The constants being evaluated, to catch one that is defined by itself.
    pending_constants: HashSet<usize>,
    /// The constants that were evaluated above their line, which has nothing left to do.
    early_constants: HashSet<usize>,
    /// The blank value of each record type, once it is known.
    blank_records: Vec<Option<Value>>,
    chance: Chance,
    canvas: Canvas,
    files: RunFiles,
    work_at_start: u64,
    next_poll: u64,
    line: String,
    warnings: Vec<Diagnostic>,
    warned: HashSet<Span>,
    reason: Reason,
    backtrace: Backtrace,
    sources: &'r Sources,
    world: World<'r>,
    observer: Option<&'r mut dyn Observer>,
    /// Only kept up to date for an observer.
    frame: Frame,
    first_detailed_step: u64,
    /// Whether that step is yet to come.
    skims: bool,
}

/// Tells the observer. A macro, so that the event may borrow the machine's other fields.
macro_rules! emit {
    ($machine:ident, $event:expr) => {
        if WATCHED
            && let Some(observer) = &mut $machine.observer
            && let event = $event
            && !($machine.skims && event.is_detail())
            && $crate::run::eval::tell(&mut **observer, event, $machine.frame).is_break()
        {
            return Err($machine.halt($crate::run::eval::Reason::Stopped));
        }
    };
}
use emit;

/// The variables that an event shows, for the frame that starts at `$base`.
macro_rules! variables {
    ($machine:ident, $base:expr) => {
        $crate::run::eval::Variables {
            own: &$machine.memory.stack[$base..],
            main: &$machine.memory.stack,
            heap: &$machine.memory.heap,
        }
    };
}
use variables;

/// One call site for all events. With one each, Chrome guesses the observer of a return from an
/// earlier run, and undoes that guess in each of 20,000 frames, which takes seconds.
#[inline(never)]
fn tell(observer: &mut dyn Observer, event: Event, frame: Frame) -> ControlFlow<()> {
    observer.see(event, frame)
}

impl<'r, const WATCHED: bool> Machine<'r, WATCHED> {
    fn new(
        script: Script<'r>,
        state: &mut State,
        budget: u64,
        world: World<'r>,
        observer: Option<&'r mut dyn Observer>,
    ) -> Self {
        let Script { program, sources } = script;
        let State { variables: mut stack, mut constants, chance, canvas, heap, files } =
            std::mem::take(state);
        stack.resize(program.variables.len(), Value::Unset);
        constants.resize(program.constants.len(), Value::Unset);
        let first_detailed_step = observer.as_ref().map_or(0, |it| it.first_detailed_step());
        Self {
            memory: Memory { stack, base: 0, constants, heap, program },
            fuel: 0,
            granted: 0,
            budget,
            calls: 0,
            depth: 0,
            stack_floor: stack::floor(),
            routine: None,
            result: Value::Unset,
            keys: Vec::new(),
            passed_shared: Vec::new(),
            pending_constants: HashSet::new(),
            early_constants: HashSet::new(),
            blank_records: vec![None; program.records.len()],
            chance,
            canvas,
            files,
            work_at_start: meter::work_done(),
            next_poll: meter::work_done() + steps::WORK_PER_POLL,
            line: String::new(),
            warnings: Vec::new(),
            warned: HashSet::new(),
            reason: Reason::Done,
            backtrace: Backtrace::default(),
            sources,
            world,
            observer,
            frame: Frame::default(),
            first_detailed_step,
            skims: first_detailed_step > 0,
        }
    }

    /// Whether reads and comparisons must take the plain way, which has their events.
    #[inline(always)]
    fn tells_details(&self) -> bool {
        WATCHED && !self.skims
    }

    fn run(mut self, state: &mut State) -> Outcome {
        if self.block(&self.memory.program.main).is_ok() {
            self.warn_of_lost_cells();
        }
        let steps = self.steps();
        self.memory.stack.truncate(self.memory.program.variables.len());
        let Self { memory, chance, canvas, files, .. } = self;
        let Memory { stack: variables, constants, heap, .. } = memory;
        *state = State { variables, constants, chance, canvas, heap, files };
        if let Reason::Failed(error) = &mut self.reason {
            error.notes.extend(self.backtrace.notes());
        }
        let output = self.world.output.unwrap_or_default();
        Outcome { steps, calls: self.calls, reason: self.reason, warnings: self.warnings, output }
    }

    #[cold]
    fn halt(&mut self, reason: Reason) -> Halt {
        self.reason = reason;
        Halt
    }

    #[cold]
    #[inline(never)]
    fn fail(&mut self, fault: Fault, span: Span) -> Halt {
        self.halt(Reason::Failed(Box::new(fault.at(span))))
    }

    /// Gives its position to the failure of an operation on values.
    #[inline]
    fn at<T>(&mut self, span: Span, result: Fallible<T>) -> Halting<T> {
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
