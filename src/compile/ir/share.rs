//! A place that is read and then stored into: recognises it, and evaluates its indices once.

use super::{Expr, ExprKind, Place, Select, Slot};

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

    /// `read` is the same place as an expression, and is evaluated first. Each computed index for
    /// which `new_slot` gives a hidden slot is kept there by `read`, for this place to use.
    pub fn share_indices(
        &mut self,
        mut read: &mut Expr,
        mut new_slot: impl FnMut(&Expr) -> Option<Slot>,
    ) {
        for selector in self.path.iter_mut().rev() {
            read = match (&mut read.kind, &mut selector.by) {
                (ExprKind::Index(cell), Select::Index(index)) => {
                    if !index.is_plain_index()
                        && let Some(slot) = new_slot(index)
                    {
                        index.kind = ExprKind::Local(slot);
                        let computed =
                            std::mem::replace(&mut cell.index.kind, ExprKind::Local(slot));
                        cell.index.kind = ExprKind::Keep(
                            slot,
                            Box::new(Expr { kind: computed, span: cell.index.span }),
                        );
                    }
                    &mut cell.base
                }
                (ExprKind::Field(base, _), Select::Field(_)) => base,
                _ => return,
            };
        }
    }
}
