//! What a body's use of an undeclared variable says of its value.

use super::Resolver;
use super::scope::Holds;
use crate::syntax::ast::{self, Expr, ExprKind, Loop, Operator, StmtKind};
use crate::value::builtins::{Builtin, Change};

impl Resolver<'_> {
    pub(super) fn note_uses(&mut self, block: &ast::Block) {
        let mut uses: Vec<(&Expr, Holds)> = Vec::new();
        ast::visit(block, &mut |stmt| {
            uses.extend(self.use_in_statement(&stmt.kind));
            for target in stmt.kind.targets() {
                if let ExprKind::Apply(base, _) = &target.kind {
                    uses.push((base, Holds::Cells));
                }
            }
            for expr in stmt.kind.exprs() {
                expr.visit(&mut |expr| match &expr.kind {
                    ExprKind::Field(base, field)
                        if self.definitions.fields.contains_key(&field.text) =>
                    {
                        uses.push((base, Holds::Record))
                    }
                    ExprKind::Index(base, index) => {
                        uses.extend([(&**base, Holds::Cells), (index, Holds::Single)])
                    }
                    ExprKind::Binary(operator, left, right) if *operator != Operator::In => {
                        uses.extend([(&**left, Holds::Single), (right, Holds::Single)])
                    }
                    ExprKind::Apply(_, values)
                        if values.len() > 1
                            && matches!(
                                self.builtin_in(expr),
                                Some(Builtin::Min | Builtin::Max)
                            ) =>
                    {
                        uses.extend(values.iter().map(|value| (value, Holds::Single)))
                    }
                    _ => {}
                });
            }
        });
        for (variable, holds) in uses {
            let ExprKind::Name(name) = &variable.kind else { continue };
            let Some(slot) = self.body.scope.find(&name.text) else { continue };
            let local = &mut self.body.scope.locals[slot];
            local.holds = local.holds.max(holds);
        }
    }

    fn use_in_statement<'s>(&self, stmt: &'s StmtKind) -> Option<(&'s Expr, Holds)> {
        match stmt {
            StmtKind::Assign(target, value) => Some((target, self.assigned(target, value)?)),
            StmtKind::Loop(Loop::Each { over, .. }, ..) => Some((over, Holds::Cells)),
            StmtKind::Loop(Loop::Count { to, .. }, ..) => Some((to, Holds::Single)),
            StmtKind::Alone(call @ Expr { kind: ExprKind::Apply(_, arguments), .. }) => {
                let change = self.builtin_in(call)?.change()?;
                (change != Change::Swap).then_some((arguments.first()?, Holds::Cells))
            }
            _ => None,
        }
    }

    fn assigned(&self, target: &Expr, value: &Expr) -> Option<Holds> {
        use Builtin::*;
        let ExprKind::Name(own) = &target.kind else { return None };
        let mut calls_homonym = false;
        value.visit(&mut |expr| {
            if let ExprKind::Apply(callee, _) = &expr.kind
                && let ExprKind::Name(callee) = &callee.kind
            {
                calls_homonym |= callee.text == own.text;
            }
        });
        let has_cells = match (&value.kind, self.builtin_in(value)) {
            _ if calls_homonym => return Some(Holds::Result),
            (ExprKind::Text(text), _) => !text.is_empty(),
            (ExprKind::Array(_), _) => true,
            (_, builtin) => {
                matches!(builtin, Some(Array | SubArray | Lines | Split | Dictionary | Entries))
            }
        };
        has_cells.then_some(Holds::Cells)
    }

    /// The built-in that an expression seems to call, before the variables are known.
    fn builtin_in(&self, expr: &Expr) -> Option<Builtin> {
        match &expr.kind {
            ExprKind::Builtin(builtin, _) => Some(*builtin),
            ExprKind::Apply(callee, _)
                if let ExprKind::Name(name) = &callee.kind
                    && self.routine_named(name).is_none() =>
            {
                self.definitions.synonyms.builtin(&name.text)
            }
            _ => None,
        }
    }
}
