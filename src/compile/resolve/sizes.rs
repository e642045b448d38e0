//! An array declared above the line that reads its size is created just before its first use.

use super::Resolver;
use super::scope::{Origin, assigned_names};
use crate::base::diagnostic::NameError;
use crate::base::source::Span;
use crate::compile::ir::{Slot, Stmt};
use crate::syntax::ast::{self, Declaration, ExprKind, Name};

pub struct Awaiting {
    declaration: Declaration,
    span: Span,
    /// The variables of its size that had no value yet.
    sizes: Vec<Slot>,
}

impl Resolver<'_> {
    /// Keeps a declaration for later if its size could not be known here. Returns whether it does.
    pub(super) fn awaits_size(&mut self, slot: Slot, variable: &Declaration, span: Span) -> bool {
        let (Some(ty), None) = (&variable.ty, &variable.initial) else { return false };
        let mut sizes = Vec::new();
        for size in ty.sizes() {
            size.visit(&mut |expr| {
                if let ExprKind::Name(name) = &expr.kind {
                    sizes.extend(self.body.scope.find(&name.text));
                }
            });
        }
        sizes.retain(|&size| self.is_yet_to_be_set(size));
        // In a loop, an earlier turn may have set it.
        if sizes.is_empty() || self.body.loops > 0 {
            return false;
        }
        let declaration = variable.clone();
        self.body.scope.locals[slot].declared_below = None;
        self.body.awaiting_size.insert(slot, Awaiting { declaration, span, sizes });
        true
    }

    fn is_yet_to_be_set(&self, slot: Slot) -> bool {
        let local = &self.body.scope.locals[slot];
        let is_simple = local.ty.as_ref().is_none_or(|ty| !ty.kind.is_created_by_declaration());
        matches!(local.origin, Origin::Declared | Origin::Undeclared)
            && local.first_store.is_none()
            && !local.is_from_earlier_entry
            && is_simple
    }

    /// Creates the arrays that `stmt` uses, unless it also sets their size, further in. `earlier`
    /// is what precedes it in its block.
    pub(super) fn declare_arrays_for(
        &mut self,
        stmt: &ast::Stmt,
        earlier: &[ast::Stmt],
        out: &mut Vec<Stmt>,
    ) {
        if self.body.awaiting_size.is_empty() {
            return;
        }
        let (mut used_here, mut used_inside, mut set_inside) = (Vec::new(), Vec::new(), Vec::new());
        let scope = &self.body.scope;
        let slot = |name: &Name| scope.find(&name.text);
        ast::visit(std::slice::from_ref(stmt), &mut |inner| {
            let is_here = std::ptr::eq(inner, stmt);
            let used = if is_here { &mut used_here } else { &mut used_inside };
            for expr in inner.kind.exprs() {
                expr.visit(&mut |expr| {
                    used.extend(expr.root().and_then(slot));
                    if let (true, ExprKind::Name(callee)) = (scope.has_globals, &expr.kind) {
                        let reached = self.names_reached_by(callee);
                        let mut slots =
                            Vec::from_iter(reached.iter().flat_map(|it| scope.declared_as(it)));
                        slots.sort_unstable();
                        used.extend(
                            slots.into_iter().filter(|&it| scope.locals[it].global.is_some()),
                        );
                    }
                });
            }
            set_inside.extend(
                assigned_names(&inner.kind).into_iter().filter(|_| !is_here).filter_map(slot),
            );
        });
        set_inside.sort_unstable();
        let is_set_inside = |awaiting: &Awaiting| {
            let is_set = |size: &Slot| set_inside.binary_search(size).is_ok();
            awaiting.sizes.iter().any(|size| self.is_yet_to_be_set(*size) && is_set(size))
        };
        used_inside
            .retain(|slot| self.body.awaiting_size.get(slot).is_some_and(|a| !is_set_inside(a)));
        for slot in used_here.into_iter().chain(used_inside) {
            if let Some(Awaiting { declaration, span, sizes }) =
                self.body.awaiting_size.remove(&slot)
            {
                // Each turn would create it anew, which is only meant if each sets its size.
                let is_set = |&size: &Slot| self.is_surely_set_by(size, earlier);
                if self.body.loops > 0 && !sizes.iter().any(is_set) {
                    let name = declaration.name.text.clone();
                    self.report(NameError::UnsteadySize { name }, declaration.name.span);
                }
                self.create_variable(slot, &declaration, span, out);
            }
        }
    }

    fn is_surely_set_by(&self, slot: Slot, block: &[ast::Stmt]) -> bool {
        use ast::StmtKind::{If, Switch};
        let Some(store) = self.body.scope.locals[slot].first_store else { return true };
        let before = &block[..block.partition_point(|stmt| stmt.span.start <= store.start)];
        before.last().is_some_and(|stmt| !matches!(stmt.kind, If { .. } | Switch { .. }))
    }

    /// Checks the declarations of the arrays that nothing has used. They are never created.
    pub(super) fn check_unused_arrays(&mut self) {
        let mut unused = Vec::from_iter(std::mem::take(&mut self.body.awaiting_size));
        unused.sort_by_key(|(slot, _)| *slot);
        for (slot, Awaiting { declaration, span, .. }) in unused {
            self.create_variable(slot, &declaration, span, &mut Vec::new());
        }
    }
}
