//! Puts a recursive call's part of a tree or of a list back into the whole.

use super::{Path, calls};
use crate::compile::ir::{Expr, ExprKind, Program, Slot, StmtKind, walk};
use crate::run::record::{ActiveCall, CallStack, Shape};

/// For a parameter of the innermost call that was given a branch: the outermost value that holds
/// it, as it would now be, the way there, and that value's name.
pub fn whole<'p>(
    stack: &CallStack,
    program: &'p Program,
    mut slot: Slot,
) -> Option<(Shape, Path, &'p str)> {
    let value_in = |call: &ActiveCall, slot| {
        call.variables.iter().find(|it| it.slot == slot).map(|it| it.value.clone())
    };
    let (mut value, mut path, mut name) = (value_in(stack.innermost(), slot)?, Vec::new(), "");
    if !matches!(value, Shape::Node { .. }) && value.text() != "Vide" {
        return None;
    }
    for [caller, call] in stack.calls().array_windows().rev() {
        let outer = argument(program, caller, call, slot).and_then(|argument| {
            let (slot, fields) = fields_of(argument)?;
            let (whole, offsets) = grafted(&value_in(caller, slot)?, &fields, &value)?;
            Some((slot, whole, offsets))
        });
        let Some((outer_slot, whole, offsets)) = outer else { break };
        path.splice(..0, offsets);
        (slot, value) = (outer_slot, whole);
        name = program.variables_of(caller.routine)[slot].label();
    }
    (!path.is_empty()).then_some((value, path, name))
}

/// What the caller wrote for a parameter, unless the routine puts another value in its place.
fn argument<'p>(
    program: &'p Program,
    caller: &ActiveCall,
    call: &ActiveCall,
    slot: Slot,
) -> Option<&'p Expr> {
    let mut is_replaced = false;
    walk::visit(program.block_of(call.routine), &mut |stmt| {
        // `a ← Noeud(…)` fills the branch, where `a ← a.gauche` leaves it.
        is_replaced |= matches!(&stmt.kind, StmtKind::Set(place, value)
            if place.slot == slot && value.variable().is_some());
    });
    calls::written(program, caller, call)?.arguments.get(slot).filter(|_| !is_replaced)
}

/// The variable and the fields of `a.gauche.droit`.
fn fields_of(expr: &Expr) -> Option<(Slot, Vec<&str>)> {
    match &expr.kind {
        ExprKind::Local(slot) => Some((*slot, Vec::new())),
        ExprKind::Field(base, field) => {
            let (slot, mut fields) = fields_of(base)?;
            fields.push(field);
            Some((slot, fields))
        }
        ExprKind::VarArgument(argument) => {
            let fields = argument.place.path.iter().map(|selector| selector.by.field());
            Some((argument.place.slot, fields.collect::<Option<_>>()?))
        }
        _ => None,
    }
}

/// `whole` with `branch` at the end of these links, and their offsets.
fn grafted(whole: &Shape, way: &[&str], branch: &Shape) -> Option<(Shape, Path)> {
    let [first, rest @ ..] = way else { return Some((branch.clone(), Vec::new())) };
    let Shape::Node { fields, links } = whole else { return None };
    let rank = *links.iter().find(|&&rank| &*fields[rank].0 == *first)?;
    let (part, mut path) = grafted(&fields[rank].1, rest, branch)?;
    let mut fields = fields.to_vec();
    fields[rank].1 = part;
    path.insert(0, rank);
    Some((Shape::Node { fields: fields.into(), links: links.clone() }, path))
}
