//! Evaluates conditions straight to a `bool`.

use super::{Event, Halt, Halting, Machine, emit};
use crate::base::diagnostic::{Fault, Warning};
use crate::base::source::Span;
use crate::compile::ir::{Expr, ExprKind};
use crate::value::{self, Comparison, Value, print};

impl<'r, const WATCHED: bool> Machine<'r, WATCHED> {
    #[inline(always)]
    pub(super) fn test(&mut self, expr: &'r Expr) -> Halting<bool> {
        if let Some(shortcut) = expr.shortcut.as_ref().filter(|_| !self.tells_details())
            && let Some(holds) = shortcut.look(&self.memory).truth()
        {
            return Ok(holds);
        }
        self.test_plainly(expr)
    }

    #[inline(never)]
    fn test_plainly(&mut self, expr: &'r Expr) -> Halting<bool> {
        match &expr.kind {
            ExprKind::Compare(comparison, operands) => self.compare(*comparison, operands),
            ExprKind::And(operands) => Ok(self.test(&operands[0])? && self.test(&operands[1])?),
            ExprKind::Or(operands) => Ok(self.test(&operands[0])? || self.test(&operands[1])?),
            ExprKind::Not(operand) => self.test(operand).map(|holds| !holds),
            _ => self.test_value(expr),
        }
    }

    #[inline(always)]
    fn test_value(&mut self, expr: &'r Expr) -> Halting<bool> {
        let value = self.dispatch(expr)?;
        let holds = match value {
            Value::True => true,
            Value::False => false,
            _ => return Err(self.not_boolean(expr, &value)),
        };
        value.discard();
        Ok(holds)
    }

    #[cold]
    fn not_boolean(&mut self, expr: &Expr, found: &Value) -> Halt {
        self.fail(
            Fault::NotBoolean { text: self.sources.excerpt(expr.span), found: found.sample() },
            expr.span,
        )
    }

    /// A condition used as a value.
    #[inline(never)]
    pub(super) fn truth(&mut self, expr: &'r Expr) -> Halting<Value> {
        self.test_plainly(expr).map(Value::from)
    }

    #[inline(never)]
    fn compare(&mut self, comparison: Comparison, operands: &'r [Expr; 2]) -> Halting<bool> {
        let (left, right) = (self.eval(&operands[0])?, self.eval(&operands[1])?);
        if self.tells_details() {
            return self.compare_aloud(comparison, [left, right], operands);
        }
        let Some(holds) = comparison.at_sight(&left, &right) else {
            return self.compare_owned(comparison, left, right, operands);
        };
        left.discard();
        right.discard();
        Ok(holds)
    }

    #[inline(never)]
    pub(super) fn compare_aloud(
        &mut self,
        comparison: Comparison,
        values: [Value; 2],
        operands: &[Expr; 2],
    ) -> Halting<bool> {
        let [left, right] = &values;
        let span = operands[0].span.to(operands[1].span);
        let holds = self.compare_values(comparison, left, right, span)?;
        emit!(self, Event::Compare { comparison, operands: &values, holds, span });
        Ok(holds)
    }

    #[inline(never)]
    fn compare_owned(
        &mut self,
        comparison: Comparison,
        left: Value,
        right: Value,
        operands: &[Expr; 2],
    ) -> Halting<bool> {
        self.compare_any(comparison, &left, &right, operands[0].span.to(operands[1].span))
    }

    #[inline(always)]
    pub(super) fn compare_values(
        &mut self,
        comparison: Comparison,
        left: &Value,
        right: &Value,
        span: Span,
    ) -> Halting<bool> {
        comparison
            .at_sight(left, right)
            .map_or_else(|| self.compare_any(comparison, left, right, span), Ok)
    }

    #[inline(never)]
    fn compare_any(
        &mut self,
        comparison: Comparison,
        left: &Value,
        right: &Value,
        span: Span,
    ) -> Halting<bool> {
        let holds = if matches!(comparison, Comparison::Equal | Comparison::NotEqual) {
            let equal = self.at(span, value::equal(left, right))?;
            match (left, right) {
                _ if !equal => {
                    self.at(span, value::refuse_lookalikes(left, right))?;
                    self.check_close_reals(left, right, span);
                }
                // By name, as the REPL may define a type again.
                (Value::Record(left), Value::Record(right))
                    if left.layout.name != right.layout.name =>
                {
                    let (left, right) = (left.layout.name.clone(), right.layout.name.clone());
                    return Err(self.fail(Fault::OtherRecordType { left, right }, span));
                }
                _ => {}
            }
            equal == (comparison == Comparison::Equal)
        } else {
            let refusal = || Fault::Operands {
                sign: comparison.sign(),
                left: left.sample(),
                right: right.sample(),
            };
            comparison.holds(value::order(left, right).ok_or_else(|| self.fail(refusal(), span))?)
        };
        self.after_bulk_work(span)?;
        Ok(holds)
    }

    /// Warns about two numbers that differ although they look the same.
    fn check_close_reals(&mut self, left: &Value, right: &Value, span: Span) {
        let (Some(first), Some(second)) = (left.to_f64(), right.to_f64()) else { return };
        let has_real = matches!(left, Value::Real(_)) || matches!(right, Value::Real(_));
        let is_close = has_real && (first - second).abs() <= first.abs() * 1e-10;
        if is_close && print::abbreviated(left, 40) == print::abbreviated(right, 40) {
            self.warn(span, |_| Warning::CloseReals { shown: left.sample().text });
        }
    }
}
