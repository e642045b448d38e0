//! Resolves the calls that draw. Each is a statement, and takes one step.

use super::Resolver;
use crate::base::source::Span;
use crate::compile::ir::{Expr, ExprKind, StmtKind};
use crate::compile::symbols::Meaning;
use crate::syntax::Hint;
use crate::syntax::ast::{self, Name};
use crate::value::Value;
use crate::value::builtins::{Builtin, Nature};

impl Resolver<'_> {
    /// `None` unless that name draws. The program's routines have been tried first.
    pub(super) fn drawing(
        &mut self,
        name: &Name,
        arguments: &[ast::Expr],
        span: Span,
    ) -> Option<StmtKind> {
        // AlgoBox puts the colour in the name, as in `TRACER_POINT_Rouge`.
        let (builtin, colour) = match name.text.rsplit_once('_') {
            Some((verb, colour)) if self.has_hint(name, Hint::ColouredPlot) => {
                (Builtin::named(verb)?, Value::text(colour).ok())
            }
            _ => (self.builtin_named(name).filter(|it| it.nature() == Nature::Drawing)?, None),
        };
        let is_coloured = colour.is_some();
        self.refer(
            name,
            match is_coloured {
                true => Meaning::Word(Hint::ColouredPlot),
                false => Meaning::Builtin(builtin),
            },
        );
        self.check_arity(builtin, arguments, span);
        let colour = colour.map(|it| Expr::new(ExprKind::Literal(it), name.span));
        Some(StmtKind::Draw(builtin, self.exprs(arguments).into_iter().chain(colour).collect()))
    }
}
