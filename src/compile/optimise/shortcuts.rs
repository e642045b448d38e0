//! Picks the nodes that read a variable in place, and drops the checks that cannot fail.

use crate::base::limits;
use crate::compile::ir::{Block, Expr, ExprKind, Index, Routine, Slot, StmtKind, Turns, walk};
use crate::value::builtins::Nature;
use crate::value::{Kind, Leaf};

pub fn take(body: &mut Block) {
    walk::visit_mut(body, &mut |stmt| {
        if let StmtKind::Loop(repeated) = &mut stmt.kind
            && let Turns::Count { counter, .. } = &mut repeated.turns
        {
            // A counter is always an integer.
            counter.ty.take_if(|ty| ty.kind == Kind::of(Leaf::Integer));
        }
        stmt.rewrite(&mut read_in_place);
    });
}

pub fn is_plain(routine: &Routine) -> bool {
    routine.variables.len() <= limits::CELLS / limits::CALLS
        && routine
            .parameters
            .iter()
            .all(|parameter| parameter.ty.is_none() && parameter.saved_in.is_none())
}

fn read_in_place(expr: &mut Expr) {
    expr.kind = match std::mem::replace(&mut expr.kind, ExprKind::Int(0)) {
        ExprKind::Index(cell)
            if indexed_variable(&cell).is_some_and(|slot| !has_effect(&cell.index, slot)) =>
        {
            ExprKind::Cell(cell)
        }
        ExprKind::Builtin(builtin, arguments) if builtin.nature == Nature::Length => {
            match *arguments {
                [Expr { kind: ExprKind::Local(slot), .. }] => ExprKind::Length(
                    slot,
                    Box::new(Expr { kind: ExprKind::Builtin(builtin, arguments), span: expr.span }),
                ),
                _ => ExprKind::Builtin(builtin, arguments),
            }
        }
        other => other,
    };
}

/// The `t` of `t[i]`, or of `t[i][j]` if `t[i]` is itself read in place.
fn indexed_variable(cell: &Index) -> Option<Slot> {
    let base = if let ExprKind::Cell(row) = &cell.base.kind { &row.base } else { &cell.base };
    if let ExprKind::Local(slot) = base.kind { Some(slot) } else { None }
}

/// A cell looks at its variable after its indices, which must therefore leave no trace.
fn has_effect(index: &Expr, slot: Slot) -> bool {
    index.any(|kind| match kind {
        ExprKind::Add(operation) | ExprKind::Join(operation) => {
            operation.releases.iter().any(|release| release.slot == slot)
        }
        kind => kind.may_vary(),
    })
}
