//! Finds the `var` parameters that Python must give back: all but those that only change in place.

use super::declarations::converts;
use super::inference::Types;
use super::sharing::is_passed_twice;
use super::types::TEXT;
use crate::compile::ir::{Body, ExprKind, Place, Slot, StmtKind, walk};
use crate::value::builtins::Change;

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
                        let inward = (
                            types.of(argument),
                            program.routines[call.routine].parameters[slot].ty.clone(),
                        );
                        let outward =
                            (types.variable(callee, slot), types.at(place, place.path.len()).1);
                        let is_converted = [inward, outward]
                            .iter()
                            .any(|(ty, to)| to.as_ref().is_some_and(|to| converts(ty, to.kind)));
                        found.extend(
                            (is_converted || is_passed_twice(call, place))
                                .then_some((callee, slot)),
                        );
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
