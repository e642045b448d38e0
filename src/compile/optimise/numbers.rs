//! Tells the variables that only ever hold a number or a boolean, and so have nothing to let go of.

use std::collections::HashSet;

use crate::compile::ir::shortcut::Root;
use crate::compile::ir::{Expr, ExprKind, Parameter, Stmt, StmtKind, Turns, Type, Variable, walk};
use crate::value::{Kind, Leaf};

/// The variables that the analysis of last uses should follow. A hidden one is read without being
/// named, and must be left alone.
pub fn worth_following(body: &[Stmt], own: &[Variable], given: &[Parameter]) -> HashSet<Root> {
    let bulky = given.iter().enumerate().filter(|(_, parameter)| !is_scalar(&parameter.ty));
    let mut roots = HashSet::from_iter(bulky.map(|(slot, _)| Root::local(slot)));
    walk::visit(body, &mut |stmt| {
        let stores_number = match &stmt.kind {
            StmtKind::Set(place, value) => is_number(value, place.root()),
            StmtKind::Loop(repeated) => matches!(repeated.turns, Turns::Count { .. }),
            _ => false,
        };
        let stored = stmt.targets().iter().filter(|it| !stores_number && !is_scalar(&it.ty));
        roots.extend(stored.chain(walk::var_places(stmt.exprs())).map(|place| place.root()));
        if let StmtKind::Declare(slot, ty @ Some(_)) = &stmt.kind
            && !is_scalar(ty)
        {
            roots.insert(Root::local(*slot));
        }
    });
    let is_named = |variable: &Variable| variable.name.is_some() && !variable.is_global;
    roots.retain(|root| root.is_global() || is_named(&own[root.slot]));
    roots
}

fn is_scalar(declared: &Option<Type>) -> bool {
    let scalars = [Leaf::Integer, Leaf::Real, Leaf::Boolean, Leaf::Character].map(Kind::of);
    declared.as_ref().is_some_and(|ty| scalars.contains(&ty.kind))
}

/// Whether it is a number or a boolean, if the variable `own` is.
fn is_number(expr: &Expr, own: Root) -> bool {
    use ExprKind::*;
    match &expr.kind {
        Local(_) => expr.root() == Some(own),
        Literal(value) => !value.is_on_heap() && !value.is_text(),
        Add(pair) | Multiply(pair) => is_number(&pair.left, own) && is_number(&pair.right, own),
        Int(_) | Negate(_) | Subtract(_) | Divide(_) | Quotient(_) | Remainder(_) | Power(_) => {
            true
        }
        kind => matches!(kind, Compare(..) | And(_) | Or(_) | Not(_)),
    }
}
