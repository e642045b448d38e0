//! Lets a call take the values of its `var` arguments, so that the callee writes without copying.

use std::collections::HashSet;

use super::reach::{Reach, Reached};
use super::shortcuts;
use super::tracked::Access;
use crate::base::limits;
use crate::compile::ir::{Call, Emptied, Expr, ExprKind, Place};

/// A place stays full if it may hold another `var` argument, or lie in one; or if a call among the
/// arguments may change it after it was read; or if the callee may reach it under its own name.
pub fn mark(call: &mut Call, reach: &Reach) {
    let places = Vec::from_iter(call.arguments.iter().filter_map(Expr::var_place));
    if places.is_empty() || places.len() > limits::MOVED_VAR_ARGUMENTS {
        return;
    }
    let (mut passed_inside, mut reached) = (HashSet::new(), reach.of_callee(call));
    for argument in &call.arguments {
        reached |= reach.of_effects(argument);
        for inner in argument.operands() {
            inner.visit(&mut |expr| passed_inside.extend(expr.var_place().map(Place::root)));
        }
    }
    let is_reached = |place: &Place| reached.meets(Reached::of_place(place));
    let may_nest = |place: &Place, other: &Place| {
        place.path.len() != other.path.len()
            && match (place.is_in_cell(), other.is_in_cell()) {
                (false, false) => Access::of_place(place).may_meet(&Access::of_place(other).simple),
                (first, second) => first == second,
            }
    };
    let named = Vec::from_iter(call.arguments.iter().flat_map(Expr::variables));
    let emptied = |place: &Place| {
        let is_named_once = named.iter().filter(|&&slot| slot == place.slot).count() == 1;
        if is_reached(place)
            || passed_inside.contains(&place.root())
            || places.iter().any(|other| may_nest(place, other))
        {
            Emptied::Never
        // An observer is shown every variable when another argument changes one.
        } else if place.path.is_empty() && is_named_once && passed_inside.is_empty() {
            Emptied::AtOnce
        } else {
            Emptied::OnceCalled
        }
    };
    let may_change = |expr: &Expr| match expr.root() {
        Some(root) => {
            reached.meets(Reached::of_variable(root))
                || passed_inside.contains(&root)
                || places.iter().any(|place| place.root() == root)
        }
        // An observer would see anything else twice.
        None => expr.literal().is_none() && expr.operation().is_none(),
    };
    let is_settled = |place: &Place| {
        let mut is_steady = true;
        place.indices().for_each(|index| index.visit(&mut |it| is_steady &= !may_change(it)));
        is_steady && shortcuts::of_place(place).is_some()
    };
    let verdicts =
        places.iter().map(|place| (emptied(place), is_settled(place), is_reached(place)));
    let verdicts = Vec::from_iter(verdicts);
    call.empties_places = verdicts.iter().any(|(emptied, ..)| *emptied == Emptied::OnceCalled);
    call.passes_locals_only = places.iter().all(|place| place.path.is_empty());
    let mut verdicts = verdicts.into_iter();
    for argument in &mut call.arguments {
        if let ExprKind::VarArgument(it) = &mut argument.kind
            && let Some(verdict) = verdicts.next()
        {
            (it.emptied, it.is_settled, it.has_two_names) = verdict;
        }
    }
}
