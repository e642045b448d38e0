//! The places that the optimiser can compare with each other, as nothing in them is computed.

use std::rc::Rc;

use crate::compile::ir::shortcut::Root;
use crate::compile::ir::{Expr, ExprKind, Slot};
use crate::value::{self, Value};

/// A variable, or a part of one: `t`, `t[i + 1]`, `p[k].x`, `d["a"]`.
#[derive(Clone, Debug, PartialEq)]
pub struct SimplePlace {
    pub root: Root,
    pub path: Vec<PlainSelect>,
}

#[derive(Clone, Debug)]
pub enum PlainSelect {
    /// A local one, with what is added to it.
    Variable(Slot, i64),
    /// An integer or a short text.
    Literal(Value),
    Field(Rc<str>),
}

impl PlainSelect {
    pub fn of(index: &Expr) -> Option<Self> {
        match (&index.kind, index.shifted_variable()) {
            (ExprKind::Keep(slot, _), _) => Some(Self::Variable(*slot, 0)),
            (_, Some((root, offset))) if !root.is_global() => {
                Some(Self::Variable(root.slot, offset))
            }
            _ => index.literal().filter(Value::is_quick_key).map(Self::Literal),
        }
    }

    pub fn variable(&self) -> Option<Root> {
        if let Self::Variable(slot, _) = self { Some(Root::local(*slot)) } else { None }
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
            (Self::Field(own), Self::Field(other)) => own == other,
            _ => false,
        }
    }
}
