//! A place that is read and then stored into: recognises it, and evaluates its indices once.

use super::{Expr, ExprKind, Place, Select, Slot};

/// Where a computed index is kept.
pub struct Shared {
    pub slot: Slot,
    /// Whether the place still works it out for itself, and finds the same.
    pub is_evaluated_again: bool,
}

impl Place {
    /// Whether an expression names this very place, by fields, variables and integers alone.
    pub fn is_same_as(&self, mut read: &Expr) -> bool {
        for selector in self.path.iter().rev() {
            read = match (&read.kind, &selector.by) {
                (ExprKind::Field(base, field), Select::Field(own)) if field == own => base,
                (ExprKind::Index(cell), Select::Index(own)) => {
                    match (&cell.index.kind, &own.kind) {
                        (ExprKind::Int(index), ExprKind::Int(own)) if index == own => &cell.base,
                        (ExprKind::Local(index), ExprKind::Local(own)) if index == own => {
                            &cell.base
                        }
                        _ => return false,
                    }
                }
                _ => return false,
            };
        }
        matches!(read.kind, ExprKind::Local(slot) if slot == self.slot)
    }

    /// `read` is the same place as an expression, and is evaluated first. Each index for
    /// which `share` gives a hidden slot is kept there by `read`, for this place to use.
    pub fn share_indices(
        &mut self,
        mut read: &mut Expr,
        mut share: impl FnMut(&Expr) -> Option<Shared>,
    ) {
        for selector in self.path.iter_mut().rev() {
            let mut pin = |first: &mut Expr, own: &mut Expr| {
                let Some(Shared { slot, is_evaluated_again }) = share(own) else { return };
                let keep = |computed| ExprKind::Keep(slot, Box::new(computed));
                first.wrap(keep);
                match is_evaluated_again {
                    true => own.wrap(keep),
                    false => own.kind = ExprKind::Local(slot),
                }
            };
            read = match (&mut read.kind, &mut selector.by) {
                (ExprKind::Index(cell), Select::Index(index)) => {
                    pin(&mut cell.index, index);
                    &mut cell.base
                }
                (ExprKind::Follow(pointer), Select::Cell(own)) => return pin(pointer, own),
                (ExprKind::Field(base, _), Select::Field(_)) => base,
                _ => return,
            };
        }
    }
}
