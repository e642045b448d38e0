//! Makes a resolved program faster, and changes nothing that a user can see.
//!
//! The resolver's tree runs as it is. `run/tests/agreement.rs` holds that both give the same run.

mod later;
mod literals;
mod liveness;
mod numbers;
mod shared;
mod shortcuts;
mod tracked;
mod updates;
mod var_arguments;

use std::collections::HashSet;

use super::ir::simple_place::Dead;
use super::ir::{Block, ExprKind, Program, Reuse, StmtKind, Variable, walk};
use crate::value::builtins::Nature;

/// With `keeps_state`, the main program's variables and constants outlive the run, as in the REPL.
pub fn optimise(program: &mut Program, keeps_state: bool) {
    // A later entry may define a constant again, and that line may never be reached.
    let numbers = if keeps_state { Vec::new() } else { literals::constant_numbers(program) };
    let unsteady = updates::unsteady_routines(program);
    let frees = program.frees();
    let Program { routines, constants, variables, main, first_index, .. } = program;
    let folder = literals::Folder { numbers, first_index: *first_index };

    folder.fold(main);
    // After an error, such variables must still hold their values.
    if !keeps_state {
        prepare(main, variables, &unsteady);
        // At the end, a cell counts as lost unless one of the variables leads to it.
        let needed = match frees {
            true => (0..variables.len()).collect(),
            false => constants.iter().flat_map(|constant| constant.value.variables()).collect(),
        };
        liveness::mark_main(main, variables, &needed);
    }
    take_shortcuts(main, 0, keeps_state);
    // In the REPL, most routines are left empty.
    for routine in routines.iter_mut().filter(|routine| !routine.body.is_empty()) {
        folder.fold(&mut routine.body);
        prepare(&mut routine.body, &mut routine.variables, &unsteady);
        liveness::mark_routine(routine);
        take_shortcuts(&mut routine.body, routine.parameters.len(), keeps_state);
        // Every simple place starts from a slot, even that of a global variable.
        if routine.touches_shared && routine.variables.is_empty() {
            routine.variables.push(Variable::HIDDEN);
        }
        routine.is_plain = shortcuts::is_plain(routine);
    }
}

fn take_shortcuts(body: &mut Block, parameters: usize, keeps_state: bool) {
    shortcuts::take(body, parameters);
    if !keeps_state {
        shared::empty_before_growing(body);
    }
}

/// What comes before the analysis of last uses.
fn prepare(body: &mut Block, variables: &mut Vec<Variable>, unsteady: &HashSet<usize>) {
    walk::visit_mut(body, &mut |stmt| {
        match &mut stmt.kind {
            StmtKind::Assign(place, value) => {
                updates::share_indices(place, value, variables, unsteady)
            }
            StmtKind::Call(call) => var_arguments::mark(call),
            _ => {}
        }
        stmt.rewrite(&mut |expr| match &mut expr.kind {
            ExprKind::Call(call) => var_arguments::mark(call),
            ExprKind::Builtin(builtin, _) if builtin.nature() == Nature::Reusing => {
                expr.wrap(|call| ExprKind::Reuse(Box::new(Reuse { call, dead: Dead::default() })))
            }
            _ => {}
        });
    });
}
