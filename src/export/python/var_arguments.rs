//! Which `var` arguments Python must give back.

use super::declarations::converts_to;
use super::inference::Types;
use super::types::TEXT;
use crate::compile::ir::{Body, Call, ExprKind, Place, Slot, StmtKind, walk};
use crate::value::builtins::Change;

/// Whether another argument of the call, or the callee itself, may reach the same variable.
pub fn is_aliased(call: &Call, place: &Place) -> bool {
    place.is_shared()
        || walk::var_places(&call.arguments).iter().filter(|it| it.slot == place.slot).count() > 1
}

/// For each routine, the `var` parameters to give back: all but those that only change in place.
pub fn returned(types: &mut Types, bodies: &[Body]) -> Vec<Vec<Slot>> {
    let program = types.program;
    let mut returned = vec![Vec::new(); program.routines.len()];
    loop {
        let mut found: Vec<(Body, Slot)> = Vec::new();
        for &body in bodies {
            types.body = body;
            // A text cannot be changed in place.
            let replaces = |place: &&Place| {
                place.path.is_empty() || types.variable(body, place.slot).may_be(TEXT)
            };
            walk::visit(program.block_of(body), &mut |stmt| {
                let mut stored = Vec::from_iter(stmt.targets());
                if let StmtKind::Change(change) = &stmt.kind
                    && matches!(change.kind, ExprKind::Change(Change::Swap, ..))
                {
                    stored.extend(stmt.changed());
                }
                for call in stmt.calls() {
                    for (slot, argument) in call.arguments.iter().enumerate() {
                        let Some(place) = argument.var_place() else { continue };
                        let callee = Some(call.routine);
                        let parameter = &program.routines[call.routine].parameters[slot];
                        let inward = (types.of(argument), parameter.ty.clone());
                        let outward = (types.variable(callee, slot), types.of_place(place).1);
                        let is_converted =
                            [inward, outward].iter().any(|(ty, to)| converts_to(ty, to.as_ref()));
                        if is_converted || is_aliased(call, place) {
                            found.push((callee, slot));
                        }
                        stored.extend(returned[call.routine].contains(&slot).then_some(place));
                    }
                }
                found.extend(stored.into_iter().filter(replaces).map(|place| (body, place.slot)));
            });
        }
        let mut is_settled = true;
        for (id, slot) in found.into_iter().filter_map(|(body, slot)| Some((body?, slot))) {
            if program.routines[id].copied_back.contains(&slot) && !returned[id].contains(&slot) {
                returned[id].push(slot);
                returned[id].sort_unstable();
                is_settled = false;
            }
        }
        if is_settled {
            return returned;
        }
    }
}
