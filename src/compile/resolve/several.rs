//! Resolves `a, b ← b, a` and `Retourner a, b`.

use std::collections::HashSet;

use super::Resolver;
use crate::base::diagnostic::NameError;
use crate::base::source::Span;
use crate::compile::ir::{Expr, ExprKind, Place, StmtKind};
use crate::syntax::ast;
use crate::value::builtins::Builtin;

impl Resolver<'_> {
    pub(super) fn assign_several(
        &mut self,
        targets: &[ast::Expr],
        values: &[ast::Expr],
        span: Span,
    ) -> StmtKind {
        let errors = self.errors;
        // A comma with two readings has its own error.
        let has_commas = self.decimal_commas(values, |count| count == targets.len()).is_some();
        let mut values = self.exprs(values);
        // How many a call gives is only known once it has run.
        let is_call = if let [only] = &mut *values { allow_several(only) } else { false };
        let is_doubtful = has_commas
            || self.errors > errors
            || values.iter().any(|value| value.literal().is_some_and(|value| value.is_unset()));
        if values.len() != targets.len() && !is_call && !is_doubtful {
            self.report(
                NameError::ValueCount { places: targets.len(), values: values.len() },
                span,
            );
        }
        let places: Box<[Place]> = targets.iter().map(|target| self.target(target)).collect();
        let mut seen = HashSet::new();
        if let Some(twin) =
            places.iter().find(|place| place.whole_variable().is_some_and(|it| !seen.insert(it)))
        {
            let name = self.sources.excerpt(twin.span).into();
            self.report(NameError::AssignedTwice { name }, twin.span);
        }
        StmtKind::AssignSeveral(places, values)
    }

    /// What a `Retourner` gives.
    pub(super) fn results(&mut self, values: &[ast::Expr]) -> Option<Expr> {
        match values {
            [] => None,
            [only] => {
                let mut value = self.expr(only);
                allow_several(&mut value);
                Some(value)
            }
            [first, .., last] => {
                let kind = ExprKind::Builtin(Builtin::Several, self.exprs(values));
                Some(Expr::new(kind, first.span.to(last.span)))
            }
        }
    }
}

/// Returns whether the value is a call.
fn allow_several(value: &mut Expr) -> bool {
    let ExprKind::Call(call) = &mut value.kind else { return false };
    call.may_give_several = true;
    true
}
