//! Lets a call take the values of its `var` arguments, so that the callee writes without copying.

use std::collections::HashSet;

use super::tracked::Access;
use crate::base::limits;
use crate::compile::ir::simple_place::PlainSelect;
use crate::compile::ir::{Call, Emptied, Expr, ExprKind, Place};

/// A place stays full if it may hold another `var` argument, or lie in one; or if a call among the
/// arguments may change it after it was read; or if it is shared, and so in the callee's sight.
pub fn mark(call: &mut Call) {
    let places = Vec::from_iter(call.arguments.iter().filter_map(Expr::var_place));
    if places.is_empty() || places.len() > limits::MOVED_VAR_ARGUMENTS {
        return;
    }
    let mut passed_inside = HashSet::new();
    for inner in call.arguments.iter().flat_map(Expr::operands) {
        inner.visit(&mut |expr| passed_inside.extend(expr.var_place().map(|place| place.slot)));
    }
    let may_nest = |place: &Place, other: &Place| {
        place.path.len() != other.path.len()
            && Access::of_place(place).may_meet(&Access::of_place(other).simple)
    };
    let named = Vec::from_iter(call.arguments.iter().flat_map(Expr::variables));
    let emptied = |place: &Place| {
        let is_named_once = named.iter().filter(|&&slot| slot == place.slot).count() == 1;
        if place.is_shared()
            || passed_inside.contains(&place.slot)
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
    let is_settled = |place: &Place| {
        let is_passed =
            |slot| passed_inside.contains(&slot) || places.iter().any(|it| it.slot == slot);
        let is_steady = |index: &Expr| {
            PlainSelect::of(index).is_some() && !index.variables().into_iter().any(is_passed)
        };
        !place.is_shared()
            && place.path.len() <= limits::SIMPLE_PLACE_SELECTORS
            && place.indices().all(is_steady)
    };
    let verdicts = Vec::from_iter(places.iter().map(|place| (emptied(place), is_settled(place))));
    call.empties_places = verdicts.iter().any(|(emptied, _)| *emptied == Emptied::OnceCalled);
    let mut verdicts = verdicts.into_iter();
    for argument in &mut call.arguments {
        if let ExprKind::VarArgument(var_argument) = &mut argument.kind {
            (var_argument.emptied, var_argument.is_settled) = verdicts.next().unwrap_or_default();
        }
    }
}
