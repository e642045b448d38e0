//! `Affirmer`. Its condition is evaluated once, and keeps what a failure will show.

use super::{Event, Halting, Machine, emit};
use crate::base::diagnostic::Fault;
use crate::compile::ir::{Expr, ExprKind};
use crate::value::{Value, print};

const SHOWN_VALUES: usize = 6;

impl<'r, const WATCHED: bool> Machine<'r, WATCHED> {
    pub(super) fn assert(&mut self, condition: &'r Expr) -> Halting<()> {
        let mut evidence = Vec::new();
        let holds = self.witness(condition, true, &mut evidence)?;
        emit!(self, Event::Test(holds));
        if holds {
            return Ok(());
        }
        let mut values: Vec<(String, String)> = Vec::new();
        for (term, compared) in evidence {
            let sides = compared.iter().flatten().map(|(side, value)| (side.span, value));
            let mut facts = Vec::from_iter(sides);
            term.visit(&mut |expr| match expr.kind {
                ExprKind::Local(slot) => facts.push((expr.span, self.memory.local(slot))),
                ExprKind::Global(slot) => facts.push((expr.span, &self.memory.stack[slot])),
                _ => {}
            });
            for (span, value) in facts {
                let (text, value) = (self.sources.excerpt(span), print::abbreviated(value, 60));
                let is_news = text != value
                    && text.contains(char::is_alphabetic)
                    && values.iter().all(|(known, _)| *known != text);
                if is_news && values.len() < SHOWN_VALUES {
                    values.push((text, value));
                }
            }
        }
        let text = self.sources.excerpt(condition.span);
        Err(self.fail(Fault::Assertion { text, values }, condition.span))
    }

    /// Tests a condition, and notes its terms that do not come out as `wanted`.
    fn witness(
        &mut self,
        condition: &'r Expr,
        wanted: bool,
        evidence: &mut Vec<Evidence<'r>>,
    ) -> Halting<bool> {
        let (holds, compared) = match &condition.kind {
            ExprKind::Not(inner) => return Ok(!self.witness(inner, !wanted, evidence)?),
            ExprKind::And(terms) | ExprKind::Or(terms) => {
                let goes_on_if = matches!(condition.kind, ExprKind::And(_));
                return match self.witness(&terms[0], wanted, evidence)? {
                    first if first == goes_on_if => self.witness(&terms[1], wanted, evidence),
                    first => Ok(first),
                };
            }
            ExprKind::Compare(comparison, sides) => {
                let values = [self.eval(&sides[0])?, self.eval(&sides[1])?];
                let holds = self.compare_aloud(*comparison, values.clone(), sides)?;
                let [left, right] = values;
                // `n est pair` compares what the text does not spell.
                let is_written = sides[1].span.start < sides[1].span.end;
                (holds, is_written.then_some([(&sides[0], left), (&sides[1], right)]))
            }
            _ => (self.test(condition)?, None),
        };
        if holds != wanted {
            evidence.push((condition, compared));
        }
        Ok(holds)
    }
}

/// A term, and its two sides if it compares.
type Evidence<'r> = (&'r Expr, Option<[(&'r Expr, Value); 2]>);
