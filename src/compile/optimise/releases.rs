//! Finds where a variable can let go of its value early, so that copies cost nothing.
//!
//! In `t ← F(t)` the callee would share the array with a variable about to be overwritten, and
//! its first write would copy every cell. See [`Release`].

use std::collections::HashSet;

use crate::base::limits;
use crate::compile::ir::{Call, Expr, ExprKind, Loan, Place, PlainSelect, Release, Select, Slot};

/// `place ← …`: the place's old value is dead once `values` have read it for the last time.
pub fn before_store(place: &Place, values: &mut [Expr]) {
    let path = place.path.iter().map(|selector| match &selector.by {
        Select::Field(field) => Some(PlainSelect::Field(field.clone())),
        Select::Index(Expr { kind: ExprKind::Int(index), .. }) => {
            Some(PlainSelect::Literal(*index))
        }
        Select::Index(Expr { kind: ExprKind::Local(slot), .. }) if *slot != place.slot => {
            Some(PlainSelect::Variable(*slot))
        }
        Select::Index(_) => None,
    });
    // A `var` argument could write to the place, or change one of its indices.
    let is_involved = |slot: Slot| {
        slot == place.slot
            || place
                .indices()
                .any(|index| matches!(index.kind, ExprKind::Local(own) if own == slot))
    };
    let interferes =
        |kind: &ExprKind| matches!(kind, ExprKind::Lend(loan) if is_involved(loan.place.slot));
    if let Some(path) = path.collect()
        && place.path.len() <= limits::RELEASES
        && !values.iter().any(|value| value.any(interferes))
    {
        let release = Release { slot: place.slot, path, is_overwritten: true };
        values.iter_mut().rev().any(|value| mark(value, &release));
    }
}

/// `Retourner value`: every variable is dead after its last read, unless it is copied back.
pub fn before_return(value: &mut Expr, copied_back: &[Slot]) {
    if value.lends() {
        return;
    }
    let mut slots = Vec::new();
    value.visit(&mut |expr| match expr.kind {
        ExprKind::Local(slot)
            if slots.len() < limits::RELEASES
                && !slots.contains(&slot)
                && !copied_back.contains(&slot) =>
        {
            slots.push(slot)
        }
        _ => {}
    });
    for slot in slots {
        mark(value, &Release { slot, path: Vec::new(), is_overwritten: false });
    }
}

/// Lets a call take the values of its `var` arguments, unless one of them may hold another, or be
/// changed by a call among the arguments after it was read.
pub fn move_loans(call: &mut Call) {
    if !call.arguments.iter().any(|argument| matches!(argument.kind, ExprKind::Lend(_))) {
        return;
    }
    let mut lent_inside = HashSet::new();
    for inner in call.arguments.iter().flat_map(Expr::operands) {
        inner.visit(&mut |expr| {
            if let ExprKind::Lend(loan) = &expr.kind {
                lent_inside.insert(loan.place.slot);
            }
        });
    }
    let mut loans: Vec<&mut Loan> = (call.arguments.iter_mut())
        .filter_map(|argument| {
            if let ExprKind::Lend(loan) = &mut argument.kind { Some(&mut **loan) } else { None }
        })
        .collect();
    loans.sort_by_key(|loan| loan.place.slot);
    for group in loans.chunk_by_mut(|first, second| first.place.slot == second.place.slot) {
        let is_level = group.iter().all(|loan| loan.place.path.len() == group[0].place.path.len());
        let is_movable = is_level && !lent_inside.contains(&group[0].place.slot);
        group.iter_mut().for_each(|loan| loan.is_movable = is_movable);
    }
}

/// Gives the release to each call and join that encloses the last read of its variable.
/// Returns whether `expr` reads the variable.
fn mark(expr: &mut Expr, release: &Release) -> bool {
    if let ExprKind::Local(slot) = expr.kind {
        return slot == release.slot;
    }
    let reads = expr.operands_mut().into_iter().rev().any(|operand| mark(operand, release));
    match &mut expr.kind {
        ExprKind::Call(call) if reads => call.releases.push(release.clone()),
        ExprKind::Add(operation) | ExprKind::Join(operation) if reads => {
            operation.releases.push(release.clone());
        }
        _ => {}
    }
    reads
}
