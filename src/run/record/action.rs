//! A step, a resumption or a declaration, with its effects as owned and abbreviated text.

use std::rc::Rc;

use super::{FileShape, HeapShape, Shape};
use crate::base::french::{printable, shorten};
use crate::base::source::{Line, Span};
use crate::compile::ir::Slot;
use crate::run::eval::{Frame, Holder, StepKind};
use crate::value::builtins::Change;
use crate::value::canvas::Progress;

#[derive(Clone, Debug)]
pub struct Action {
    pub kind: ActionKind,
    pub span: Span,
    pub line: Line,
    /// Whose variables the effects are about.
    pub frame: Frame,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionKind {
    Step(u64, StepKind),
    /// A call has returned, and the line that made it goes on.
    Resume,
    Declaration,
}

#[derive(Clone, Debug)]
pub enum Effect {
    /// `times` counts this call and the earlier ones with the same arguments.
    Call {
        label: String,
        arguments: Vec<Shape>,
        times: u64,
        from_line: Line,
        /// Whether it is alone on its line, which then has no step of its own.
        stands_alone: bool,
        site: Span,
    },
    Return {
        label: String,
        result: Option<String>,
    },
    /// `offsets` lead from the variable to the cell or the field that was written, counting from 0.
    /// Only a view that draws cells gets them.
    Store {
        root: Root,
        place: String,
        value: String,
        offsets: Vec<usize>,
        whole: Shape,
    },
    Declare {
        slot: Slot,
        whole: Shape,
    },
    Constant {
        name: String,
        value: Shape,
    },
    /// A cell or a field was read. It is only recorded for a view that draws cells.
    Select {
        root: Root,
        offsets: Vec<usize>,
        span: Span,
    },
    /// A comparison, with the values in the place of the operands: `2 < 99`.
    Compare {
        text: String,
        holds: bool,
    },
    /// An argument of the `Min` or the `Max` at `span`, as the sum that gave it: `2 + 1`.
    Sum {
        rank: usize,
        text: String,
        span: Span,
    },
    /// A `Min` or a `Max`, with the values in the place of the arguments: `Min(99, 2 + 1)`.
    Extreme(String),
    /// The store that follows has added this item, or taken this item or key away.
    Resize {
        change: Change,
        item: String,
    },
    /// `said` tells what was drawn, in French.
    Draw {
        said: String,
        progress: Progress,
    },
    /// `said` tells in French what was done to a cell or a file.
    Shared {
        said: String,
    },
    /// The cells or a file, as they now are. Only a view that shows one step gets these.
    Heap(Rc<HeapShape>),
    File(Rc<FileShape>),
    /// One of the values that a view derives from the variables. Empty if it has none for now.
    Derived {
        rank: usize,
        value: String,
    },
    Test(bool),
    Turn {
        again: bool,
    },
    Choice(String),
    Input {
        name: String,
        line: String,
    },
    Output {
        text: String,
        is_number: bool,
    },
}

/// What a cell or a field is part of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Root {
    Variable(Slot),
    Global(Slot),
    /// The allocated cell of that number.
    Cell(usize),
    Constant(String),
}

impl From<Holder> for Root {
    fn from(holder: Holder) -> Self {
        match holder {
            Holder::Local(slot) => Self::Variable(slot),
            Holder::Global(slot) => Self::Global(slot),
            Holder::Cell(address) => Self::Cell(address.number()),
        }
    }
}

impl Action {
    pub fn step(&self) -> Option<u64> {
        if let ActionKind::Step(number, _) = self.kind { Some(number) } else { None }
    }

    /// Whether a move can stop on it, which it cannot on a declaration.
    pub fn is_moment(&self) -> bool {
        self.kind != ActionKind::Declaration
    }

    /// What happened, in a few words.
    pub fn summary(&self) -> String {
        self.effects.iter().filter_map(Effect::summary).collect::<Vec<_>>().join(" ; ")
    }
}

impl Effect {
    fn summary(&self) -> Option<String> {
        let quoted = |text: &str| {
            format!("« {} »", printable(&shorten(text.strip_suffix('\n').unwrap_or(text), 200)))
        };
        Some(match self {
            Self::Call { label, times: 1, .. } => format!("appel {label}"),
            Self::Call { label, times, .. } => format!("appel {label}, pour la {times}e fois"),
            Self::Return { label, result: Some(result) } => format!("{label} donne {result}"),
            Self::Return { label, result: None } => format!("fin de {label}"),
            Self::Store { place, value, .. } => format!("{place} ← {value}"),
            Self::Declare { .. }
            | Self::Constant { .. }
            | Self::Derived { .. }
            | Self::Heap(_)
            | Self::File(_)
            | Self::Select { .. }
            | Self::Sum { .. }
            | Self::Extreme(_)
            | Self::Resize { .. }
            | Self::Compare { .. } => return None,
            Self::Draw { said, .. } | Self::Shared { said } => said.clone(),
            Self::Test(holds) => if *holds { "VRAI" } else { "FAUX" }.into(),
            Self::Turn { again } => if *again { "un tour" } else { "fin de la boucle" }.into(),
            Self::Choice(subject) => format!("choix selon {subject}"),
            Self::Input { line, .. } => format!("lit {}", quoted(line)),
            Self::Output { text, .. } => format!("affiche {}", quoted(text)),
        })
    }
}
