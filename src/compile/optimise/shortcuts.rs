//! Picks the nodes that read a variable in place, and drops the checks that cannot fail.

use super::shared::{way_to_read, way_to_write};
use crate::base::limits;
use crate::compile::ir::{
    Block, Expr, ExprKind, Place, ReadInPlace, Routine, StmtKind, Turns, walk,
};
use crate::value::builtins::Builtin;
use crate::value::{Kind, Leaf, Value};

/// `parameters` is how many the body has.
pub fn take(body: &mut Block, parameters: usize) {
    walk::visit_mut(body, &mut |stmt| {
        if let StmtKind::Loop(repeated) = &mut stmt.kind
            && let Turns::Count { counter, .. } = &mut repeated.turns
        {
            // A counter is always an integer.
            counter.ty.take_if(|ty| ty.kind == Kind::of(Leaf::Integer));
        }
        match &mut stmt.kind {
            StmtKind::Assign(place, _) => write_in_place(place),
            StmtKind::AssignSeveral(places, _) => places.iter_mut().for_each(write_in_place),
            _ => {}
        }
        stmt.rewrite(&mut |expr| {
            note_spent_operands(expr, parameters);
            read_in_place(expr);
            name_part(expr);
        });
    });
}

pub fn is_plain(routine: &Routine) -> bool {
    routine.variables.len() <= limits::CELLS / limits::CALLS
        && routine
            .parameters
            .iter()
            .all(|parameter| parameter.ty.is_none() && parameter.saved_in.is_none())
}

fn note_spent_operands(expr: &mut Expr, parameters: usize) {
    let (ExprKind::Add(operation) | ExprKind::Join(operation)) = &mut expr.kind else { return };
    let spent = |operand: &Expr| {
        let ExprKind::Local(slot) = operand.kind else { return None };
        let mut dead = operation.dead.tracked(false);
        (slot >= parameters && dead.any(|it| it.slot == slot && it.path.is_empty())).then_some(slot)
    };
    operation.spent = [&operation.left, &operation.right].map(spent);
}

fn read_in_place(expr: &mut Expr) {
    match &mut expr.kind {
        ExprKind::Index(cell)
            if is_stored(&cell.base.kind) && !cell.index.any(ExprKind::may_act) =>
        {
            expr.wrap(|plain| match plain.kind {
                ExprKind::Index(cell) => ExprKind::Cell(cell),
                other => other,
            })
        }
        ExprKind::Builtin(Builtin::Length, measured) => {
            let slot = if let ExprKind::Local(slot) = measured[0].kind { Some(slot) } else { None };
            expr.wrap(|call| ExprKind::Length(slot, Box::new(call)))
        }
        ExprKind::Int(number) => expr.kind = ExprKind::Literal(Value::Int(*number)),
        ExprKind::VarArgument(argument) => write_in_place(&mut argument.place),
        _ => {}
    }
}

fn is_stored(kind: &ExprKind) -> bool {
    use ExprKind::*;
    matches!(kind, Local(_) | Literal(_) | Constant(_) | Global(_) | ReadInPlace(_))
}

fn name_part(expr: &mut Expr) {
    if !matches!(expr.kind, ExprKind::Local(_) | ExprKind::Global(_))
        && let Some(simple) = way_to_read(expr)
        && !expr.any(is_kept)
    {
        expr.wrap(|plain| ExprKind::ReadInPlace(Box::new(ReadInPlace { simple, plain })));
    }
}

fn write_in_place(place: &mut Place) {
    if !place.indices().any(|index| index.any(is_kept)) {
        place.simple = way_to_write(place).filter(|way| !way.path.is_empty());
    }
}

/// Such an index has a plain name, but must still be evaluated.
fn is_kept(kind: &ExprKind) -> bool {
    matches!(kind, ExprKind::Keep(..))
}
