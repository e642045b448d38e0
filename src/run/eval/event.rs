//! The one stream of events that traces, snapshots, pages and the budget's diagnosis all read.

use std::borrow::Cow;
use std::fmt;
use std::ops::ControlFlow;
use std::rc::Rc;

use crate::base::source::Span;
use crate::compile::ir::{Body, Expr, Loop, Program, Slot};
use crate::syntax::command::Command;
use crate::value::builtins::{Builtin, Change};
use crate::value::canvas::{Canvas, Progress};
use crate::value::files::Seen;
use crate::value::heap::{Address, Heap};
use crate::value::{Comparison, Hashed, Value, print};

/// Watches a run. It must keep no [`Value`]: holding one would make the next write copy it.
pub trait Observer {
    /// `Break` stops the run.
    fn see(&mut self, event: Event, frame: Frame) -> ControlFlow<()>;

    /// The first step whose [details](Event::is_detail) it needs. The run is faster until then.
    fn first_detailed_step(&self) -> u64 {
        0
    }
}

/// The call in which an event happens. A call's own event and step are in it; its return is not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    /// The calls in progress.
    pub depth: usize,
    /// `None` in the main program.
    pub routine: Option<usize>,
}

/// Slots are those of the event's [`Frame`].
#[derive(Clone, Copy, Debug)]
pub enum Event<'e> {
    /// A step starts. What it does follows, perhaps after the steps of the calls that it makes.
    Step {
        number: u64,
        kind: StepKind,
        span: Span,
    },
    /// A declaration gives a variable its blank value, or a routine's constant its value.
    Declare {
        slot: Slot,
        value: &'e Value,
        span: Span,
        variables: Variables<'e>,
    },
    Constant {
        id: usize,
        value: &'e Value,
    },
    /// `value` went to the end of `path`, in the holder that now has `whole`.
    Store {
        holder: Holder,
        path: &'e [Key<'e>],
        value: &'e Value,
        whole: &'e Value,
        variables: Variables<'e>,
    },
    /// A cell was just allocated, or freed.
    Cell {
        address: Address,
        heap: &'e Heap,
    },
    /// That built-in has opened or closed a file, or has read or written this text in it.
    File {
        builtin: Builtin,
        text: &'e str,
        file: Seen<'e>,
    },
    /// The expression at `span` has read a cell or a field of `container`, the value of `base`.
    Select {
        base: &'e Expr,
        container: &'e Value,
        key: &'e Key<'e>,
        span: Span,
    },
    Compare {
        comparison: Comparison,
        operands: &'e [Value; 2],
        holds: bool,
        span: Span,
    },
    /// The argument of that rank, in the `Min` or the `Max` at `span`, adds these two values.
    Sum {
        rank: usize,
        terms: &'e [Value; 2],
        span: Span,
    },
    /// `Min` or `Max` is about to choose.
    Extreme {
        builtin: Builtin,
        among: &'e [Value],
        span: Span,
    },
    /// The store that follows adds this item to a container, or takes this item or key from it.
    Resize {
        change: Change,
        item: &'e Value,
    },
    /// The outcome of a `Si`, a `SinonSi` or an `Affirmer`.
    Test(bool),
    /// The subject of a `Selon`.
    Choice(&'e Value),
    EnterLoop(&'e Loop),
    /// The first value, the last and the step of the innermost loop, which is a `Pour`.
    Bounds([&'e Value; 3]),
    /// The outcome of the innermost loop's test.
    Turn {
        again: bool,
        variables: &'e [Value],
    },
    LeaveLoop,
    /// Comes just before the call's step.
    Call {
        routine: usize,
        /// Those of the new frame, which are its arguments.
        variables: Variables<'e>,
        site: Span,
    },
    /// The result is [`Value::Unset`] if there is none.
    Return(&'e Value),
    /// A line was read for the place called `name`.
    Input {
        name: &'e str,
        line: &'e str,
    },
    Output {
        text: &'e str,
        /// Whether it is one number, rather than a text that may spell one.
        is_number: bool,
    },
    /// That built-in has brought the drawing from `before` to its present state.
    Draw {
        builtin: Builtin,
        before: Progress,
        canvas: &'e Canvas,
    },
    /// `Hasard` was drawn.
    Chance,
}

impl Event<'_> {
    /// Whether it only tells how a step goes about its work, and leaves nothing that shows later.
    #[inline(always)]
    pub fn is_detail(&self) -> bool {
        use Event::*;
        matches!(self, Select { .. } | Compare { .. } | Sum { .. } | Extreme { .. } | Resize { .. })
            || matches!(self, Test(_) | Choice(_) | Bounds(_) | Turn { .. })
            || matches!(self, EnterLoop(_) | LeaveLoop)
    }
}

/// All that the lines of a frame can read, as it now is.
#[derive(Clone, Copy, Debug)]
pub struct Variables<'e> {
    pub own: &'e [Value],
    /// It starts with the variables of the main program.
    pub main: &'e [Value],
    pub heap: &'e Heap,
}

/// What a place is, or lies in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Local(Slot),
    Global(Slot),
    Cell(Address),
}

impl Holder {
    /// Its name in the body that is running. A cell goes by its address, as `@3^`.
    pub fn name(self, program: &Program, body: Body) -> Cow<'_, str> {
        match self {
            Self::Local(slot) => program.variables_of(body)[slot].label().into(),
            Self::Global(slot) => program.variables[slot].label().into(),
            Self::Cell(address) => format!("{address}^").into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepKind {
    Assign,
    Read,
    Write,
    Draw,
    Return,
    Break,
    Test,
    Command(Command),
    Choice,
    Turn,
    Call,
}

/// One evaluated selector of a place.
#[derive(Clone, Debug)]
pub enum Key<'p> {
    Index(i64),
    /// Whatever else stands in brackets. Only a dictionary can have it.
    Other(Hashed),
    Field(&'p Rc<str>),
    /// The first of a shared place. No event has one.
    Shared(Holder),
}

impl Key<'_> {
    /// As a dictionary's key.
    pub fn hashed(&self) -> Option<Cow<'_, Hashed>> {
        match self {
            Self::Index(index) => Some(Cow::Owned((*index).into())),
            Self::Other(key) => Some(Cow::Borrowed(key)),
            Self::Field(_) | Self::Shared(_) => None,
        }
    }
}

impl fmt::Display for Key<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Index(index) => write!(out, "[{index}]"),
            Self::Other(key) => write!(out, "[{}]", print::abbreviated(key.value(), 40)),
            Self::Field(field) => write!(out, ".{field}"),
            Self::Shared(Holder::Cell(_)) => write!(out, "^"),
            Self::Shared(_) => Ok(()),
        }
    }
}
