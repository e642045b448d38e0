//! Lets `q^.t ← q^.t + [x]` grow in place, where the analysis of last uses cannot follow.
//!
//! What is about to be stored into can be emptied, once nothing left to evaluate could read it.

use super::{shortcuts, updates};
use crate::base::french::fold;
use crate::compile::ir::shortcut::DeadPlace;
use crate::compile::ir::{Block, Expr, ExprKind, Place, Select, StmtKind, walk};

pub fn empty_before_growing(body: &mut Block) {
    walk::visit_mut(body, &mut |stmt| {
        let StmtKind::Assign(place, value) = &mut stmt.kind else { return };
        if !place.is_shared() || !has_plain_way(place) {
            return;
        }
        let mut value = value;
        while let ExprKind::Add(operation) | ExprKind::Join(operation) = &mut value.kind {
            if [&operation.left, &operation.right].iter().any(|side| updates::reads(side, place)) {
                let Some(part) = shortcuts::of_place(place) else { return };
                // An observer is shown each record on the way to a cell, which may be that cell's.
                let is_direct = !place.is_in_cell() || place.indices().take(1).all(is_plain_index);
                return operation.dead.add(DeadPlace::Part(part.into()), is_direct);
            }
            if operation.right.any(ExprKind::may_vary) {
                return;
            }
            value = &mut operation.left;
        }
    });
}

/// Whether the way to a place reads no text and no array that could be the place itself.
fn has_plain_way(place: &Place) -> bool {
    let last_field = place.path.iter().rev().find_map(|selector| selector.by.field()).map(fold);
    place.path.iter().all(|selector| match &selector.by {
        Select::Index(index) => is_plain_index(index),
        Select::Cell(pointer) => is_plain_pointer(pointer, last_field.as_deref()),
        Select::Field(_) | Select::Global(_) => true,
    })
}

fn is_plain_index(index: &Expr) -> bool {
    index.shifted_variable().is_some() || index.literal().is_some()
}

fn is_plain_pointer(pointer: &Expr, avoided: Option<&str>) -> bool {
    match &pointer.kind {
        ExprKind::Field(base, name) => {
            let record = if let ExprKind::Follow(inner) = &base.kind { inner } else { base };
            avoided != Some(&fold(name)) && is_plain_pointer(record, avoided)
        }
        ExprKind::Index(cell) => {
            is_plain_index(&cell.index) && is_plain_pointer(&cell.base, avoided)
        }
        _ => pointer.root().is_some(),
    }
}
