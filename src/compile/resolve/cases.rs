//! Resolves `Selon`.

use std::collections::HashMap;

use super::Resolver;
use crate::base::diagnostic::{Doubt, Edit, SyntaxError, Warning, Wording};
use crate::base::source::Span;
use crate::compile::ir;
use crate::syntax::ast::{self, Block, ExprKind, Label, Operator};
use crate::value::{self, Comparison, Value, print};

impl Resolver<'_> {
    pub(super) fn switch(
        &mut self,
        subject: &ast::Expr,
        cases: &[(Vec<Label>, Block)],
        otherwise: &Block,
    ) -> ir::Switch {
        let resolved = self.expr(subject);
        let case = |(written, block): &(Vec<Label>, Block)| {
            let mut labels = Vec::new();
            written.iter().for_each(|label| self.label(subject, label, &mut labels));
            (labels, self.statements(block))
        };
        let cases: Vec<_> = cases.iter().map(case).collect();
        self.check_repeats(cases.iter().flat_map(|(labels, _)| labels));
        let otherwise = self.statements(otherwise);
        self.check_breaks(cases.iter().map(|(_, block)| block), &otherwise);
        ir::Switch { subject: resolved, cases, otherwise }
    }

    fn label(&mut self, subject: &ast::Expr, label: &Label, out: &mut Vec<ir::Label>) {
        let Label { comparison, value, up_to } = label;
        let is_plain = *comparison == Comparison::Equal && up_to.is_none();
        let is_joined = matches!(value.kind, ExprKind::Binary(Operator::And | Operator::Or, ..))
            && !matches!(subject.kind, ExprKind::Boolean(_) | ExprKind::Error);
        if is_plain && self.tests(subject, value) {
            return out.push(ir::Label { comparison: None, value: self.expr(value), up_to: None });
        }
        let is_comparison =
            matches!(value.kind, ExprKind::Binary(Operator::Comparison(_) | Operator::In, ..))
                && !matches!(subject.kind, ExprKind::Boolean(_) | ExprKind::Error)
                && !self.sources.slice(value.span).starts_with('(');
        if is_plain && (is_joined || is_comparison) {
            return self.alternatives(value, out);
        }
        let (value, up_to) = (self.expr(value), up_to.as_ref().map(|high| self.expr(high)));
        out.push(ir::Label { comparison: Some(*comparison), value, up_to });
    }

    /// Whether a label is a condition on the subject, as `x > 1` is under `Selon x`.
    fn tests(&self, subject: &ast::Expr, label: &ast::Expr) -> bool {
        let bare = |expr: &ast::Expr| self.sources.slice(expr.span).trim_matches(['(', ')']);
        let is_subject = |operand: &ast::Expr| bare(operand) == bare(subject);
        match &label.kind {
            ExprKind::Binary(Operator::Comparison(_) | Operator::In, left, right) => {
                let mut found = false;
                [left, right].iter().for_each(|side| side.visit(&mut |e| found |= is_subject(e)));
                found
            }
            ExprKind::Binary(Operator::And | Operator::Or, left, right) => {
                self.tests(subject, left) || self.tests(subject, right)
            }
            ExprKind::Not(inner) if matches!(inner.kind, ExprKind::Binary(Operator::In, ..)) => {
                self.tests(subject, inner)
            }
            _ => false,
        }
    }

    /// `Cas 1 OU 2`.
    fn alternatives(&mut self, label: &ast::Expr, out: &mut Vec<ir::Label>) {
        match &label.kind {
            ExprKind::Binary(Operator::Or, left, right) => {
                self.alternatives(left, out);
                self.alternatives(right, out);
            }
            ExprKind::Binary(Operator::And | Operator::Comparison(_) | Operator::In, ..) => {
                self.report(SyntaxError::ConditionAsLabel, label.span)
            }
            _ => {
                let comparison = Some(Comparison::Equal);
                out.push(ir::Label { comparison, value: self.expr(label), up_to: None })
            }
        }
    }

    /// Warns of a value that an earlier label has taken, or an earlier range holds.
    fn check_repeats<'l>(&mut self, labels: impl Iterator<Item = &'l ir::Label>) {
        const RANGES: usize = 100;
        let mut values: HashMap<String, Span> = HashMap::new();
        let mut ranges: Vec<(Value, Value, Span)> = Vec::new();
        for label in labels.filter(|label| label.comparison == Some(Comparison::Equal)) {
            let (Some(low), span) = (label.value.literal(), label.value.span) else { continue };
            let Some(high) = label.up_to.as_ref().unwrap_or(&label.value).literal() else {
                continue;
            };
            let is_ordered = |small, large| value::order(small, large).is_some_and(|o| o.is_le());
            let mut earlier = ranges.iter().take(RANGES);
            let range =
                earlier.find(|(from, to, _)| is_ordered(from, &low) && is_ordered(&high, to));
            let mut first = range.map(|&(.., span)| span);
            match (&label.up_to, print::quoted(&low)) {
                (None, Ok(text)) => first = first.or(Some(*values.entry(text).or_insert(span))),
                _ => ranges.push((low, high, span)),
            }
            if let Some(first) = first.filter(|&first| first != span) {
                let span = span.to(label.up_to.as_ref().map_or(span, |high| high.span));
                let (label, line) = (self.sources.excerpt(span), self.sources.line_number(first));
                self.report(Warning::RepeatedCase { label, line }, span);
            }
        }
    }

    /// As in C, where it would only end the case.
    fn check_breaks<'b>(
        &mut self,
        blocks: impl Iterator<Item = &'b ir::Block>,
        otherwise: &ir::Block,
    ) {
        let ends = |block: &ir::Block| {
            block
                .last()
                .filter(|last| matches!(last.kind, ir::StmtKind::Break))
                .map(|last| last.span)
        };
        let breaks: Option<Vec<Span>> =
            blocks.filter(|block| !block.is_empty()).map(ends).collect();
        if let Some(all @ [first, _, ..]) = breaks.as_deref()
            && self.body.loops > 0
            && !self.sources.slice(*first).to_lowercase().contains("boucle")
        {
            let all = all.iter().copied().chain(ends(otherwise));
            let removed = all.clone().map(|span| Edit::remove(self.sources.of(span), span));
            let explicit = all.map(|span| Edit::new(span, "Sortir de la boucle"));
            self.report(Doubt::BreakInCase.word().mended_by(removed).offering(explicit), *first);
        }
    }

    /// Whether the statement at `span` is the last of a case.
    pub(super) fn ends_a_case(&self, span: Span) -> bool {
        let mut found = false;
        ast::visit(self.block(), &mut |stmt| {
            found |= matches!(stmt.kind, ast::StmtKind::Switch { .. })
                && stmt
                    .kind
                    .blocks()
                    .iter()
                    .any(|case| case.last().is_some_and(|it| it.span == span));
        });
        found
    }
}
