//! Evaluates once the indices of a place that is read and then stored into.
//!
//! `t[Hasard(1, 6)] += 1` needs it to be right. `t[h mod n] ← t[h mod n] + [x]` needs it to be fast:
//! only a place with plain indices can be [released](super::release).

use super::{Resolver, release};
use crate::compile::ir::{Expr, ExprKind, Place, Select};

impl Resolver<'_> {
    pub(super) fn share_indices(&mut self, place: &mut Place, value: &mut Expr) {
        let is_computed = |index: &Expr| !matches!(index.kind, ExprKind::Int(_) | ExprKind::Local(_));
        if !place.path.iter().any(|selector| matches!(&selector.by, Select::Index(index) if is_computed(index))) {
            return;
        }
        let lends = release::lends(value);
        let Some(mut read) = self.first_read_of(place, value) else { return };
        // `+=` and `++` have one place in the text, which is both read and stored into.
        let is_written_once = read.span == place.span;
        for selector in place.path.iter_mut().rev() {
            read = match (&mut read.kind, &mut selector.by) {
                (ExprKind::Index(cell) | ExprKind::Cell(cell), Select::Index(index)) => {
                    if is_computed(index) && (is_written_once || !(lends || index.any(ExprKind::may_vary))) {
                        let slot = self.body.scope.add_unnamed();
                        let computed = std::mem::replace(index, Expr { kind: ExprKind::Local(slot), span: index.span });
                        cell.index.kind = ExprKind::Keep(slot, Box::new(Expr { span: cell.index.span, ..computed }));
                    }
                    &mut cell.base
                }
                (ExprKind::Field(base, _), Select::Field(_)) => base,
                _ => return,
            };
        }
    }

    /// The same place, written the same way, as the leftmost operand or the first argument of `value`.
    fn first_read_of<'e>(&self, place: &Place, value: &'e mut Expr) -> Option<&'e mut Expr> {
        if self.sources.slice(value.span) == self.sources.slice(place.span) {
            return Some(value);
        }
        self.first_read_of(place, value.operands_mut().into_iter().next()?)
    }
}
