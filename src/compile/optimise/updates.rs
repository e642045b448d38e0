//! Evaluates once the indices of a place that is read and then stored into.
//!
//! Only a place with plain indices can be [released](super::releases), so without this
//! `t[h mod n] ← t[h mod n] + [x]` would copy the row.

use std::mem::discriminant;

use crate::base::limits;
use crate::compile::ir::{Expr, ExprKind, Place, Select, Selector, Slot, Variable};
use crate::value::Value;
use crate::value::digest::Digest;

pub fn share_indices(place: &mut Place, value: &mut Expr, variables: &mut Vec<Variable>) {
    if place.indices().all(Expr::is_plain_index) || value.lends() {
        return;
    }
    let mut read = value;
    // Only the leftmost operands are sure to be evaluated.
    while !reads(read, place.slot, &place.path) {
        let Some(first) = read.operands_mut().into_iter().next() else { return };
        read = first;
    }
    place.share_indices(read, |index| {
        (!index.any(ExprKind::may_vary)).then(|| {
            variables.push(Variable::HIDDEN);
            variables.len() - 1
        })
    });
}

/// Whether `expr` is the place at the end of `path`.
fn reads(expr: &Expr, slot: Slot, path: &[Selector]) -> bool {
    match (&expr.kind, path.split_last()) {
        (ExprKind::Local(variable), None) => *variable == slot,
        (ExprKind::Index(cell), Some((Selector { by: Select::Index(index), .. }, rest))) => {
            reads(&cell.base, slot, rest) && is_same(&cell.index, index)
        }
        (ExprKind::Field(base, name), Some((Selector { by: Select::Field(field), .. }, rest))) => {
            name == field && reads(base, slot, rest)
        }
        _ => false,
    }
}

fn is_same(read: &Expr, stored: &Expr) -> bool {
    use ExprKind::*;
    let is_same_node = match (&read.kind, &stored.kind) {
        (Keep(kept, _), Local(slot)) => return kept == slot,
        (Int(first), Int(second)) => first == second,
        (Local(first), Local(second)) | (Constant(first), Constant(second)) => first == second,
        (Literal(first), Literal(second)) => is_same_literal(first, second),
        (Field(_, first), Field(_, second)) => first == second,
        (Builtin(first, _), Builtin(second, _)) => std::ptr::eq(*first, *second),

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
