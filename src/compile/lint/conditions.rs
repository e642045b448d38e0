//! Values that are plainly not of the sort that their place needs.

use super::LintedBody;
use super::copies::Facts;
use crate::base::diagnostic::{Diagnostic, Doubt, Forecast, Wording};
use crate::compile::ir::{Expr, ExprKind, StmtKind, Turns, walk};
use crate::syntax::command::Command;
use crate::value::builtins;
use crate::value::{Comparison, Kind, Leaf};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Number,
    Text,
    /// Anything else but a boolean.
    Other,
}

pub fn check(body: LintedBody, facts: &[Facts], warnings: &mut Vec<Diagnostic>) {
    let mut checker = Checker { body, facts, declared: declared(body), warnings };
    walk::visit(body.block, &mut |stmt| {
        match &stmt.kind {
            StmtKind::If { branches, .. } => {
                branches.iter().for_each(|(test, _)| checker.condition(&test.expr))
            }
            StmtKind::Loop(repeated) => match &repeated.turns {
                Turns::While(test) | Turns::Repeat { condition: test, .. } => {
                    checker.condition(test)
                }
                Turns::Count { .. } | Turns::Each { .. } => {}
            },
            StmtKind::Command(Command::Assert, test) => checker.condition(&test[0]),
            // The REPL shows a result if there is one.
            StmtKind::Show(Expr { kind: ExprKind::Call(_), .. }) => return,
            _ => {}
        }
        stmt.exprs().into_iter().for_each(|expr| expr.visit(&mut |expr| checker.expr(expr)));
    });
}

/// The declared type of each variable.
fn declared(body: LintedBody) -> Vec<Kind> {
    let mut kinds = vec![Kind::ANY; body.program.variables_of(body.id).len()];
    for (kind, parameter) in kinds.iter_mut().zip(body.routine().iter().flat_map(|r| &r.parameters))
    {
        *kind = parameter.ty.as_ref().map_or(Kind::ANY, |ty| ty.kind);
    }
    walk::visit(body.block, &mut |stmt| {
        if let StmtKind::Declare(slot, Some(ty)) = &stmt.kind {
            kinds[*slot] = ty.kind;
        }
    });
    kinds
}

struct Checker<'c> {
    body: LintedBody<'c>,
    facts: &'c [Facts],
    declared: Vec<Kind>,
    warnings: &'c mut Vec<Diagnostic>,
}

impl Checker<'_> {
    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::And(operands) | ExprKind::Or(operands) => {
                operands.iter().for_each(|operand| self.condition(operand))
            }
            ExprKind::Not(operand) => self.condition(operand),
            ExprKind::Call(call) if !self.facts[call.routine].gives_result => {
                let function = self.body.program.routines[call.routine].name.clone();
                self.warnings.push(Forecast::NoResult { function }.at(call.span));
            }
            ExprKind::Compare(Comparison::Equal | Comparison::NotEqual, operands)
                if operands.iter().any(|operand| self.kind(operand) != Kind::ANY) =>
            {
                let [number, text] = match operands.each_ref().map(|operand| self.sort(operand)) {
                    [Some(Sort::Number), Some(Sort::Text)] => [&operands[0], &operands[1]],
                    [Some(Sort::Text), Some(Sort::Number)] => [&operands[1], &operands[0]],
                    _ => return,
                }
                .map(|operand| self.body.sources.excerpt(operand.span));
                let span = operands[0].span.to(operands[1].span);
                self.warnings.push(Doubt::NumberAndText { number, text }.at(span));
            }
            _ => {}
        }
    }

    fn condition(&mut self, expr: &Expr) {
        if let Some(sort) = self.sort(expr) {
            let (text, is_text) = (self.body.sources.excerpt(expr.span), sort == Sort::Text);
            self.warnings.push(Forecast::NotACondition { text, is_text }.at(expr.span));
        }
    }

    /// `None` if it may be a boolean.
    fn sort(&self, expr: &Expr) -> Option<Sort> {
        use ExprKind::*;
        Some(match &expr.kind {
            Literal(value) if value.is_text() => Sort::Text,
            Literal(value) if value.is_number() => Sort::Number,
            Int(_) | Negate(_) | Subtract(_) | Divide(_) | Quotient(_) | Remainder(_)
            | Power(_) => Sort::Number,
            Builtin(builtins::Builtin::Length, _) => Sort::Number,
            Join(_) => Sort::Text,
            Add(_) | Multiply(_) | Array(_) => Sort::Other,
            _ => match self.kind(expr) {
                Kind { depth: 0, leaf: Leaf::Any | Leaf::Boolean } => return None,
                Kind { depth: 0, leaf: Leaf::Integer | Leaf::Real } => Sort::Number,
                Kind { depth: 0, leaf: Leaf::Text | Leaf::Character } => Sort::Text,
                _ => Sort::Other,
            },
        })
    }

    /// What the declarations say of its type.
    fn kind(&self, expr: &Expr) -> Kind {
        match &expr.kind {
            ExprKind::Local(slot) => self.declared[*slot],
            ExprKind::Index(cell) => self.kind(&cell.base).below(1),
            ExprKind::Call(call) => self.body.program.routines[call.routine]
                .results
                .first()
                .map_or(Kind::ANY, |ty| ty.kind),
            _ => Kind::ANY,
        }
    }
}
