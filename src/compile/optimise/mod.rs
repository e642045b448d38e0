//! Makes a resolved program faster, and changes nothing that a user can see.
//!
//! The resolver's tree runs as it is. `run/tests/agreement.rs` holds that both give the same run.

mod growth;
mod later;
mod literals;
mod liveness;
mod numbers;
mod reach;
mod shortcuts;
mod simple_place;
mod tracked;
mod updates;
mod var_arguments;

use std::collections::HashSet;

use self::reach::Reach;
use super::ir::shortcut::{Dead, DeadPlace};
use super::ir::{Block, Expr, ExprKind, Program, Reuse, Stmt, StmtKind, Variable, walk};
use crate::value::builtins::Nature;

/// With `keeps_state`, the main program's variables and constants outlive the run, as in the REPL.
pub fn optimise(program: &mut Program, keeps_state: bool) {
    // A later entry may define a constant again, and that line may never be reached.
    let numbers = if keeps_state { Vec::new() } else { literals::constant_numbers(program) };
    let unsteady = updates::unsteady_routines(program);
    let reach = Reach::of(program, keeps_state);
    let frees = program.frees();
    let Program { routines, constants, variables, main, first_index, .. } = program;
    let folder = literals::Folder { numbers, first_index: *first_index };

    folder.fold(main);
    // After an error, such variables must still hold their values.
    if !keeps_state {
        prepare(main, variables, &unsteady, &reach);
        // At the end, a cell counts as lost unless one of the variables leads to it.
        let needed = match frees {
            true => (0..variables.len()).collect(),
            false => constants.iter().flat_map(|constant| constant.value.variables()).collect(),
        };
        liveness::mark_main(main, variables, &needed, &reach);
    }
    take_shortcuts(main, 0, keeps_state);
    // In the REPL, most routines are left empty.
    for routine in routines.iter_mut().filter(|routine| !routine.body.is_empty()) {
        folder.fold(&mut routine.body);
        prepare(&mut routine.body, &mut routine.variables, &unsteady, &reach);
        liveness::mark_routine(routine, &reach);
        take_shortcuts(&mut routine.body, routine.parameters.len(), keeps_state);
        let is_idle = |stmt: &&Stmt| is_idle(stmt, routine.parameters.len());
        routine.idle_declarations = routine.body.iter().take_while(is_idle).count();
    }
}

/// `parameters` is how many the body has.
fn take_shortcuts(body: &mut Block, parameters: usize, keeps_state: bool) {
    walk::visit_mut(body, &mut |stmt| stmt.rewrite(&mut |it| note_spent_operands(it, parameters)));
    if !keeps_state {
        growth::empty_before_growing(body);
    }
    shortcuts::attach(body);
}

fn note_spent_operands(expr: &mut Expr, parameters: usize) {
    let (ExprKind::Add(operation) | ExprKind::Join(operation)) = &mut expr.kind else { return };
    let spent = |operand: &Expr| {
        let root = operand.root().filter(|root| root.is_global() || root.slot >= parameters)?;
        let mut dead = operation.dead.places(false);
        dead.any(|place| matches!(place, DeadPlace::Variable(it) if *it == root)).then_some(root)
    };
    operation.spent = [&operation.left, &operation.right].map(spent);
    operation.takes_left = operation.spent[0].is_some_and(|root| {
        let right = &operation.right;
        shortcuts::of_expr(right).is_some() && !right.roots().contains(&root)
    });
}

/// A new frame has no values, so a declaration that creates none has nothing to do.
fn is_idle(stmt: &Stmt, parameters: usize) -> bool {
    matches!(&stmt.kind, StmtKind::Declare(slot, ty)
        if *slot >= parameters && ty.as_ref().is_none_or(|ty| !ty.kind.is_created_by_declaration()))
}

/// What comes before the analysis of last uses.
fn prepare(
    body: &mut Block,
    variables: &mut Vec<Variable>,
    unsteady: &HashSet<usize>,
    reach: &Reach,
) {
    walk::visit_mut(body, &mut |stmt| {
        match &mut stmt.kind {
            StmtKind::Assign(place, value) => {
                updates::share_indices(place, value, variables, unsteady)
            }
            StmtKind::Call(call) => var_arguments::mark(call, reach),
            _ => {}
        }
        stmt.rewrite(&mut |expr| match &mut expr.kind {
            ExprKind::Call(call) => var_arguments::mark(call, reach),
            ExprKind::Builtin(builtin, _) if builtin.nature() == Nature::Reusing => {
                expr.wrap(|call| ExprKind::Reuse(Box::new(Reuse { call, dead: Dead::default() })))
            }
            _ => {}
        });
    });
}
