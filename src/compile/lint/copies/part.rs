//! A variable, or a cell or a field inside it, as far as the text tells which.

use crate::compile::ir::{Expr, ExprKind, Place, Select, Slot};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Part<'p> {
    pub slot: Slot,
    pub path: Vec<Step<'p>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step<'p> {
    Field(&'p str),
    Number(i64),
    /// The cell at the counter of a `Pour`, in this turn and in a later one.
    ThisTurn(Slot),
    LaterTurn(Slot),
    AnyCell,
}

impl<'p> Part<'p> {
    pub fn whole(slot: Slot) -> Self {
        Self { slot, path: Vec::new() }
    }

    /// `counters` are those of the loops around.
    pub fn of_place(place: &'p Place, counters: &[Slot]) -> Self {
        let path = place.path.iter().map(|selector| match &selector.by {
            Select::Field(field) => Step::Field(field),
            Select::Index(index) => cell(index, counters),
            Select::Global(_) | Select::Cell(_) => Step::AnyCell,
        });
        Self { slot: place.slot, path: path.collect() }
    }

    pub fn of_expr(expr: &'p Expr, counters: &[Slot]) -> Option<Self> {
        let (base, step) = match &expr.kind {
            ExprKind::Local(slot) => return Some(Self::whole(*slot)),
            ExprKind::Field(base, field) => (&**base, Step::Field(field)),
            ExprKind::Index(index) => (&index.base, cell(&index.index, counters)),
            _ => return None,
        };
        let mut part = Self::of_expr(base, counters)?;
        part.path.push(step);
        Some(part)
    }

    /// Whether one may be the other, or lie inside it.
    pub fn meets(&self, other: &Self) -> bool {
        use Step::*;
        let may_be_same = |steps: (&Step, &Step)| match steps {
            (Field(_), Field(_)) | (Number(_), Number(_)) => steps.0 == steps.1,
            (ThisTurn(one), LaterTurn(other)) | (LaterTurn(one), ThisTurn(other)) => one != other,
            _ => true,
        };
        self.slot == other.slot && self.path.iter().zip(&other.path).all(may_be_same)
    }
}

fn cell<'p>(index: &Expr, counters: &[Slot]) -> Step<'p> {
    match index.kind {
        ExprKind::Int(number) => Step::Number(number),
        ExprKind::Local(slot) if counters.contains(&slot) => Step::ThisTurn(slot),
        _ => Step::AnyCell,
    }
}
