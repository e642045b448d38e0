//! What a call was given, found from the text of its caller.

use crate::compile::ir::{Call, Place, Program, Slot, walk};
use crate::run::record::{ActiveCall, CallStack};

pub fn written<'p>(
    program: &'p Program,
    caller: &ActiveCall,
    call: &ActiveCall,
) -> Option<&'p Call> {
    let mut found = None;
    walk::visit(program.block_of(caller.routine), &mut |stmt| {
        found = found.or(stmt.calls().into_iter().find(|it| it.span == call.site));
    });
    found
}

/// The depth and the slot that stand for a variable, once the `var` parameters that it was passed
/// to are followed. Until they return, it is there that it changes.
pub fn stand_in(
    stack: &CallStack,
    program: &Program,
    mut depth: usize,
    mut slot: Slot,
) -> (usize, Slot) {
    for [caller, call] in stack.calls()[depth..].array_windows() {
        let arguments = written(program, caller, call).map_or(&[][..], |it| &it.arguments);
        let is_it = |place: &Place| match place.global() {
            Some(global) => place.path.len() == 1 && (depth, slot) == (0, global),
            None => place.path.is_empty() && place.slot == slot,
        };
        let Some(rank) = arguments.iter().position(|it| it.var_place().is_some_and(is_it)) else {
            break;
        };
        (depth, slot) = (depth + 1, rank);
    }
    (depth, slot)
}
