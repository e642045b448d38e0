//! Makes a resolved program faster, and changes nothing that a user can see.
//!
//! The resolver's tree runs as it is. `run/tests/agreement.rs` holds that both give the same run.

mod literals;
mod releases;
mod shortcuts;
mod updates;

use super::ir::{Block, ExprKind, Program, Slot, StmtKind, Variable, walk};
use crate::base::limits;

/// With `keeps_state`, the main program's variables and constants outlive the run, as in the REPL.
pub fn optimise(program: &mut Program, keeps_state: bool) {
    // A later entry may define a constant again, and that line may never be reached.
    let integers = if keeps_state { Vec::new() } else { literals::integer_constants(program) };
    let Program { routines, variables, main, first_index, .. } = program;
    let folder = literals::Folder { integers, first_index: *first_index };

    folder.fold(main);
    // After an error, such variables must still hold their values.
    if !keeps_state {
        avoid_copies(main, variables, &[]);
    }
    shortcuts::take(main);
    // In the REPL, most routines are left empty.
    for routine in routines.iter_mut().filter(|routine| !routine.body.is_empty()) {
        folder.fold(&mut routine.body);
        avoid_copies(&mut routine.body, &mut routine.variables, &routine.copied_back);
        shortcuts::take(&mut routine.body);
        routine.is_plain = shortcuts::is_plain(routine);
    }
}

/// Relies on the language's order, left to right, so it comes before the shortcuts that leave it.
fn avoid_copies(body: &mut Block, variables: &mut Vec<Variable>, copied_back: &[Slot]) {
    walk::visit_mut(body, &mut |stmt| {
        match &mut stmt.kind {
            StmtKind::Set(place, value) | StmtKind::Assign(place, value) => {
                updates::share_indices(place, value, variables);
                releases::before_store(place, std::slice::from_mut(value));
            }
            StmtKind::AssignSeveral(places, values)
                if places.iter().all(|it| it.path.is_empty()) =>
            {
                places
                    .iter()
                    .take(limits::RELEASES)
                    .for_each(|place| releases::before_store(place, values));
            }
            StmtKind::Return(Some(value)) => releases::before_return(value, copied_back),
            StmtKind::Call(call) => releases::move_loans(call),
            _ => {}
        }
        stmt.rewrite(&mut |expr| {
            if let ExprKind::Call(call) = &mut expr.kind {
                releases::move_loans(call);
            }
        });
    });
}
