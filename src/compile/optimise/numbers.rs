//! Tells the variables that only ever hold a number or a boolean, and so have nothing to let go of.

use crate::compile::ir::{
    Expr, ExprKind, Parameter, Slot, Stmt, StmtKind, Turns, Type, Variable, walk,
};
use crate::value::{Kind, Leaf};

/// For each variable, whether the analysis of last uses should follow it. A hidden or a global one
/// is read without being named, and must be left alone.
pub fn worth_following(body: &[Stmt], variables: &[Variable], given: &[Parameter]) -> Vec<bool> {
    let mut may_be_bulky = vec![false; variables.len()];
    for (slot, parameter) in given.iter().enumerate() {
        may_be_bulky[slot] = !is_scalar(&parameter.ty);
    }
    walk::visit(body, &mut |stmt| {
        let stores_number = match &stmt.kind {
            StmtKind::Set(place, value) => is_number(value, place.slot),
            StmtKind::Loop(repeated) => matches!(repeated.turns, Turns::Count { .. }),
            _ => false,
        };
        for place in stmt.targets() {
            may_be_bulky[place.slot] |= !stores_number && !is_scalar(&place.ty);
        }
        if let StmtKind::Declare(slot, ty @ Some(_)) = &stmt.kind {
            may_be_bulky[*slot] |= !is_scalar(ty);
        }
        stmt.passed().into_iter().for_each(|slot| may_be_bulky[slot] = true);
    });
    let is_own = |variable: &Variable| variable.name.is_some() && !variable.is_global;
    variables.iter().zip(may_be_bulky).map(|(it, is_worth)| is_worth && is_own(it)).collect()
}

fn is_scalar(declared: &Option<Type>) -> bool {
    let scalars = [Leaf::Integer, Leaf::Real, Leaf::Boolean, Leaf::Character].map(Kind::of);
    declared.as_ref().is_some_and(|ty| scalars.contains(&ty.kind))
}

/// Whether it is a number or a boolean, if the variable `own` is.
fn is_number(expr: &Expr, own: Slot) -> bool {
    use ExprKind::*;
    match &expr.kind {
        Local(slot) => *slot == own,
        Literal(value) => !value.is_on_heap() && !value.is_text(),
        Add(pair) | Multiply(pair) => is_number(&pair.left, own) && is_number(&pair.right, own),
        Int(_) | Negate(_) | Subtract(_) | Divide(_) | Quotient(_) | Remainder(_) | Power(_) => {
            true
        }
        kind => matches!(kind, Compare(..) | And(_) | Or(_) | Not(_)),
    }
}
