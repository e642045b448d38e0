//! Gives a name to the computed indices of a place that is read and then stored into.
//!
//! The analysis of [last uses](super::liveness) only follows places with plain indices, so without
//! this `t[H(x)] ← t[H(x)] + [x]` would copy the row.

use std::collections::HashSet;
use std::mem::discriminant;

use super::shortcuts;
use super::simple_place::PlainSelect;
use crate::base::limits;
use crate::compile::ir::{
    Expr, ExprKind, Operation, Place, Program, Select, Selector, Shared, Slot, StmtKind, Type,
    Variable,
};
use crate::value::builtins::Builtin;
use crate::value::digest::Digest;
use crate::value::{Arithmetic, Leaf, Value};

/// The routines that may give another result for the same arguments, as they read, draw or share.
pub fn unsteady_routines(program: &Program) -> HashSet<usize> {
    program.callers_of(|stmt| {
        matches!(stmt.kind, StmtKind::Read(..))
            || stmt.touches_shared()
            || stmt.exprs().iter().any(|expr| expr.any(is_unsteady))
    })
}

fn is_unsteady(kind: &ExprKind) -> bool {
    kind.is_shared() || kind.reads_lines() || matches!(kind, ExprKind::Builtin(Builtin::Random, _))
}

pub fn share_indices(
    place: &mut Place,
    value: &mut Expr,
    variables: &mut Vec<Variable>,
    unsteady: &HashSet<usize>,
) {
    let may_differ = |kind: &ExprKind| match kind {
        ExprKind::Call(call) => unsteady.contains(&call.routine),
        kind => is_unsteady(kind),
    };
    if place.indices().all(|index| PlainSelect::of(index).is_some())
        || place.indices().any(|index| index.passes_var() || index.any(may_differ))
        || value.passes_var()
        || place.is_in_cell()
        || is_tally(place, value)
    {
        return;
    }
    if let Some(read) = sure_read(value, place) {
        place.share_indices(read, |index| {
            if index.is_integer_or_variable() || PlainSelect::of(index).is_some() {
                return None;
            }
            variables.push(Variable::HIDDEN);
            // A call is made again, as it takes steps and may print.
            let is_called = index.any(ExprKind::may_vary);
            Some(Shared { slot: variables.len() - 1, is_evaluated_again: is_called })
        });
    }
}

/// Whether it stores a number, which has nothing to copy, and had better keep its shortcut.
fn is_tally(place: &Place, value: &Expr) -> bool {
    let holds_numbers = |ty: &Type| matches!(ty.kind.leaf, Leaf::Integer | Leaf::Real);
    let is_number = |operation: &Operation| {
        operation.operator != Arithmetic::Add
            || operation.right.literal().is_some() && place.ty.as_ref().is_some_and(holds_numbers)
    };
    value.operation().is_some_and(is_number) && shortcuts::of_expr(value).is_some()
}

/// The first read of that place that is sure to be evaluated.
fn sure_read<'e>(expr: &'e mut Expr, place: &Place) -> Option<&'e mut Expr> {
    if reads(expr, place) {
        return Some(expr);
    }
    let sure = if matches!(expr.kind, ExprKind::And(_) | ExprKind::Or(_)) { 1 } else { usize::MAX };
    expr.operands_mut().into_iter().take(sure).find_map(|operand| sure_read(operand, place))
}

/// Whether `expr` is written as that place is.
pub fn reads(expr: &Expr, place: &Place) -> bool {
    reads_path(expr, place.slot, &place.path)
}

fn reads_path(expr: &Expr, slot: Slot, path: &[Selector]) -> bool {
    match (&expr.kind, path.split_last()) {
        (ExprKind::Local(variable), None) => *variable == slot,
        (ExprKind::Index(cell), Some((Selector { by: Select::Index(index), .. }, rest))) => {
            reads_path(&cell.base, slot, rest) && is_same(&cell.index, index)
        }
        (ExprKind::Field(base, name), Some((Selector { by: Select::Field(field), .. }, rest))) => {
            name == field && reads_path(base, slot, rest)
        }
        (ExprKind::Global(read), Some((Selector { by: Select::Global(own), .. }, _))) => {
            read == own
        }
        (ExprKind::Follow(read), Some((Selector { by: Select::Cell(own), .. }, _))) => {
            is_same(read, own)
        }
        _ => false,
    }
}

fn is_same(read: &Expr, stored: &Expr) -> bool {
    use ExprKind::*;
    let is_same_node = match (&read.kind, &stored.kind) {
        (Keep(kept, _), Local(slot)) => return kept == slot,
        (Int(first), Int(second)) => first == second,
        (Local(first), Local(second))
        | (Global(first), Global(second))
        | (Constant(first), Constant(second)) => first == second,
        (Literal(first), Literal(second)) => is_same_literal(first, second),
        (Field(_, first), Field(_, second)) => first == second,
        (Builtin(first, _), Builtin(second, _)) => first == second,
        (Call(first), Call(second)) => first.routine == second.routine,
        // They may warn, once for each place in the text.
        (Compare(..) | Construct(..), _) => false,
        (first, second) => discriminant(first) == discriminant(second),
    };
    let (first, second) = (read.operands(), stored.operands());
    is_same_node
        && first.len() == second.len()
        && first.iter().zip(second).all(|(first, second)| is_same(first, second))
}

/// Stricter than `=`, for which `[1]` and `[1.0]` are one.
fn is_same_literal(first: &Value, second: &Value) -> bool {
    let fingerprint = |value| Digest::new(limits::CELLS).exact([value]);
    fingerprint(first).is_some_and(|known| Some(known) == fingerprint(second))
}
