//! Gives one evaluation of its indices to a place that is read and then stored into.

use super::{Expr, ExprKind, Place, Select, Slot};

impl Place {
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
