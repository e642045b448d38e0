//! Places that can be reached without evaluating anything, as the optimiser describes them.

use std::cell::Cell;
use std::rc::Rc;

use super::{Expr, ExprKind, Operation, Slot};
use crate::value::{self, Value};

/// A variable, or a part of one: `t`, `t[i + 1]`, `p[k].x`, `d["a"]`, `p^.suivant`.
#[derive(Clone, Debug, PartialEq)]
pub struct SimplePlace {
    pub slot: Slot,
    pub path: Vec<PlainSelect>,
}

#[derive(Clone, Debug)]
#[repr(u8)]
pub enum PlainSelect {
    /// With what is added to it.
    Variable(Slot, i64),
    /// An integer or a short text.
    Literal(Value),
    /// With its position in the last record that was met.
    Field(Rc<str>, Cell<usize>),
    /// It only comes first. The place's own slot then goes unused.
    Global(Slot),
    /// The cell that a pointer leads to.
    Follow,
    /// A field of that cell. It is one selector when it is read, as lists are mostly walked.
    Link(Rc<str>, Cell<usize>),
}

impl PlainSelect {
    pub fn field(name: &Rc<str>) -> Self {
        Self::Field(name.clone(), Cell::new(0))
    }

    pub fn of(index: &Expr) -> Option<Self> {
        let shifted = |Operation { left, right, .. }: &Operation, sign: i64| {
            let ExprKind::Local(slot) = left.kind else { return None };
            // `s + 0` is no longer `s`, if that is a text.
            let offset = right.literal()?.as_int().filter(|&offset| offset != 0)?;
            Some(Self::Variable(slot, offset.checked_mul(sign)?))
        };
        match &index.kind {
            ExprKind::Local(slot) | ExprKind::Keep(slot, _) => Some(Self::Variable(*slot, 0)),
            ExprKind::Add(operation) => shifted(operation, 1),
            ExprKind::Subtract(operation) => shifted(operation, -1),
            _ => (index.literal())
                .filter(|key| matches!(key, Value::Int(_)) || (key.is_text() && !key.is_bulky()))
                .map(Self::Literal),
        }
    }

    pub fn variable(&self) -> Option<Slot> {
        if let Self::Variable(slot, _) = self { Some(*slot) } else { None }
    }

    /// What stands in its brackets.
    pub fn key<'v>(&self, variable: impl Fn(Slot) -> Option<&'v Value>) -> Option<Value> {
        match self {
            Self::Variable(slot, 0) => variable(*slot)?.duplicate_if_set(),
            Self::Variable(slot, offset) => {
                variable(*slot)?.to_whole()?.as_int()?.checked_add(*offset).map(Value::Int)
            }
            Self::Literal(literal) => Some(literal.clone()),
            Self::Field(..) | Self::Global(_) | Self::Follow | Self::Link(..) => None,
        }
    }
}

/// Whether both surely select the same part.
impl PartialEq for PlainSelect {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Variable(slot, offset), Self::Variable(other_slot, other_offset)) => {
                (slot, offset) == (other_slot, other_offset)
            }
            (Self::Literal(own), Self::Literal(other)) => {
                value::order(own, other).is_some_and(|ordering| ordering.is_eq())
            }
            (Self::Field(own, _), Self::Field(other, _))
            | (Self::Link(own, _), Self::Link(other, _)) => own == other,
            (Self::Global(own), Self::Global(other)) => own == other,
            (Self::Follow, Self::Follow) => true,
            _ => false,
        }
    }
}

/// The tracked places that are dead once a node has its operands.
///
/// A node that could copy empties them first. In `t ← F(t)` or `s ← s & c`, that leaves the operand
/// as its value's only holder, and nothing is copied.
#[derive(Debug, Default)]
pub struct Dead {
    pub among: Option<Rc<[SimplePlace]>>,
    /// Their ranks in that list, which many nodes share.
    pub unwatched: Box<[u8]>,
    /// The ranks of the places that are dead in a watched run, which shows every variable.
    pub watched: Box<[u8]>,
}

impl Dead {
    /// Adds a place that the analysis does not follow.
    pub fn add(&mut self, place: SimplePlace) {
        let known = self.among.as_deref().unwrap_or_default();
        let Ok(rank) = u8::try_from(known.len()) else { return };
        self.among = Some(known.iter().cloned().chain([place]).collect());
        for ranks in [&mut self.unwatched, &mut self.watched] {
            *ranks = ranks.iter().copied().chain([rank]).collect();
        }
    }

    #[inline(always)]
    pub fn tracked(&self, is_watched: bool) -> impl ExactSizeIterator<Item = &SimplePlace> {
        let ranks = if is_watched { &self.watched } else { &self.unwatched };
        let among = self.among.as_deref().unwrap_or_default();
        ranks.iter().map(|&rank| &among[usize::from(rank)])
    }
}

impl Expr {
    /// Whether its value lies somewhere already.
    #[inline(always)]
    pub fn is_in_sight(&self) -> bool {
        use ExprKind::*;
        matches!(self.kind, Local(_) | Literal(_) | ReadInPlace(_) | Length(..))
    }
}
