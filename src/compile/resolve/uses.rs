//! What a body's use of an undeclared variable says of its type.

use super::Resolver;
use crate::base::french::fold;
use crate::syntax::ast::{self, ExprKind};
use crate::value::builtins::{self, Change};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    Record,
    Container,
}

impl Resolver<'_> {
    /// A record has its fields read. A container is indexed in brackets, is given a list of cells,
    /// or is changed by a built-in.
    pub(super) fn note_uses(&mut self, block: &ast::Block) {
        let (fields, body) = (&self.definitions.fields, &mut self.body);
        let mut note = |variable: &ast::Expr, holds| {
            if let ExprKind::Name(name) = &variable.kind {
                body.hints.extend(body.scope.find(&name.text).map(|slot| (slot, holds)));
            }
        };
        ast::visit(block, &mut |stmt| {
            match &stmt.kind {
                ast::StmtKind::Assign(target, ast::Expr { kind: ExprKind::Array(_), .. }) => {
                    note(target, Holds::Container)
                }
                ast::StmtKind::Alone(ast::Expr {
                    kind: ExprKind::Apply(callee, arguments),
                    ..
                }) if let Some(builtin) =
                    callee.root().and_then(|name| builtins::listed(&name.text))
                    && builtin.change().is_some_and(|change| change != Change::Swap)
                    && !self.definitions.routine_ids.contains_key(&*fold(builtin.name()))
                    && let Some(first) = arguments.first() =>
                {
                    note(first, Holds::Container)
                }
                _ => {}
            }
            for expr in stmt.kind.exprs() {
                expr.visit(&mut |expr| match &expr.kind {
                    ExprKind::Field(base, field) if fields.contains(&field.text) => {
                        note(base, Holds::Record)
                    }
                    ExprKind::Index(base, _) => note(base, Holds::Container),
                    _ => {}
                });
            }
        });
    }
}
