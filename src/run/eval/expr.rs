//! Evaluates expressions. Small integers and reals take a short way; all else goes to
//! [`crate::value`].

use super::{Event, Halting, Machine, emit};
use crate::base::source::Span;
use crate::compile::ir::{Expr, ExprKind, Operation, Slot};
use crate::value::builtins::{Builtin, Context};
use crate::value::integer::is_exact_as_real;
use crate::value::{self, Arithmetic, Array, Real, Value};

impl<'r, const WATCHED: bool> Machine<'r, WATCHED> {
    /// Most operands are a literal or a variable that holds a number: those cost no native call.
    #[inline(always)]
    pub(super) fn eval(&mut self, expr: &'r Expr) -> Halting<Value> {
        match expr.kind {
            ExprKind::Local(slot) => match self.stack[self.base + slot] {
                Value::Int(number) => Ok(Value::Int(number)),
                Value::Real(real) => Ok(Value::Real(real)),
                Value::Char(letter) => Ok(Value::Char(letter)),
                _ => self.variable(slot, expr.span),
            },
            ExprKind::Int(number) => Ok(Value::Int(number)),
            ExprKind::Cell(ref cell) => self.cell(cell, expr.span),
            _ => self.dispatch(expr),
        }
    }

    /// Only jumps: each kind of node has a function of its own, with no more frame than it needs.
    #[inline(never)]
    fn dispatch(&mut self, expr: &'r Expr) -> Halting<Value> {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Int(number) => Ok(Value::Int(*number)),
            ExprKind::Local(slot) => self.variable(*slot, span),
            ExprKind::Literal(value) => Ok(value.duplicate()),
            ExprKind::Constant(id) => self.constant(*id, span),
            ExprKind::Array(items) => self.array(items, span),
            ExprKind::Index(index) => self.index(index, span),
            ExprKind::Cell(index) => self.cell(index, span),
            ExprKind::Field(base, field) => self.field(base, field, span),
            ExprKind::Negate(operand) => self.negate(operand, span),
            ExprKind::Add(operation) => self.operate::<{ Arithmetic::Add as u8 }>(operation),
            ExprKind::Subtract(operation) => {
                self.operate::<{ Arithmetic::Subtract as u8 }>(operation)
            }
            ExprKind::Multiply(operation) => {
                self.operate::<{ Arithmetic::Multiply as u8 }>(operation)
            }
            ExprKind::Divide(operation) => self.operate::<{ Arithmetic::Divide as u8 }>(operation),
            ExprKind::Quotient(operation) => {
                self.operate::<{ Arithmetic::Quotient as u8 }>(operation)
            }
            ExprKind::Remainder(operation) => {
                self.operate::<{ Arithmetic::Remainder as u8 }>(operation)
            }
            ExprKind::Power(operation) => self.operate::<{ Arithmetic::Power as u8 }>(operation),
            ExprKind::Join(operation) => self.operate::<{ Arithmetic::Join as u8 }>(operation),
            ExprKind::Compare(..) | ExprKind::And(_) | ExprKind::Or(_) | ExprKind::Not(_) => {
                self.truth(expr)
            }
            ExprKind::Call(call) => self.call_for_value(call),
            ExprKind::Builtin(builtin, arguments) => self.builtin(builtin, arguments, span),
            ExprKind::Change(change, builtin, arguments) => {
                self.change(*change, builtin, arguments, span)
            }
            ExprKind::Construct(id, fields) => self.construct(*id, fields, span),
            ExprKind::Length(slot, call) => match self.stack.get(self.base + slot) {
                Some(Value::Array(array)) => Ok(Value::Int(array.cells().len() as i64)),
                Some(Value::Text(text)) => Ok(Value::Int(text.chars().len() as i64)),
                _ => self.dispatch(call),
            },
            ExprKind::Keep(slot, index) => self.keep(*slot, index),
            ExprKind::Lend(loan) => self.lend(loan),
            ExprKind::Extent(low, last) => self.extent(low.as_deref(), last, span),
        }
    }

    /// Compiled once for each operator, so that the operator is not looked at again.
    #[inline(never)]
    fn operate<const OPERATOR: u8>(&mut self, operation: &'r Operation) -> Halting<Value> {
        let operator = const { Arithmetic::ALL[OPERATOR as usize] };
        let (left, right) = (self.eval(&operation.left)?, self.eval(&operation.right)?);
        let on_reals =
            |left, right| operator.on_reals(left, right).and_then(Real::finite).map(Value::Real);
        let result = match (&left, &right) {
            (&Value::Int(left), &Value::Int(right)) => match operator.on_integers(left, right) {
                None if operator == Arithmetic::Divide
                    && is_exact_as_real(left)
                    && is_exact_as_real(right) =>
                {
                    on_reals(left as f64, right as f64)
                }
                result => result.map(Value::Int),
            },
            (Value::Real(left), Value::Real(right)) => on_reals(left.get(), right.get()),
            (Value::Real(left), &Value::Int(right))
                if operator != Arithmetic::Power || is_exact_as_real(right) =>
            {
                on_reals(left.get(), right as f64)
            }
            (&Value::Int(left), Value::Real(right)) => on_reals(left as f64, right.get()),
            _ => None,
        };
        match result {
            Some(result) => {
                left.discard();
                right.discard();
                Ok(result)
            }
            None => self.operate_on_any(operation, left, right),
        }
    }

    #[inline(never)]
    fn operate_on_any(
        &mut self,
        operation: &'r Operation,
        left: Value,
        right: Value,
    ) -> Halting<Value> {
        if matches!(left, Value::Array(_) | Value::Text(_)) {
            for release in &operation.releases {
                self.release(release, |value| release.is_overwritten || value.is_bulky());
            }
        }
        let span = operation.left.span.to(operation.right.span);
        let result =
            self.at(span, operation.operator.apply(left, right, self.program.first_index))?;
        self.after_bulk_work(span)?;
        Ok(result)
    }

    #[inline(never)]
    fn keep(&mut self, slot: Slot, index: &'r Expr) -> Halting<Value> {
        let index = self.eval(index)?;
        self.stack[self.base + slot].overwrite(index.duplicate());
        Ok(index)
    }

    #[inline(never)]
    fn negate(&mut self, operand: &'r Expr, span: Span) -> Halting<Value> {
        let operand = self.eval(operand)?;
        self.at(span, value::negate(&operand))
    }

    #[inline(never)]
    fn array(&mut self, items: &'r [Expr], span: Span) -> Halting<Value> {
        let mut cells = Vec::with_capacity(items.len());
        for item in items {
            cells.push(self.eval(item)?);
        }
        self.at(span, Array::new(cells, self.program.first_index).map(Value::from))
    }

    /// Evaluates expressions onto the stack, and returns where they start.
    #[inline(always)]
    pub(super) fn push_all(&mut self, exprs: &'r [Expr]) -> Halting<usize> {
        let start = self.stack.len();
        for expr in exprs {
            let value = self.eval(expr)?;
            self.stack.push(value);
        }
        Ok(start)
    }

    /// Drops what lies on the stack from `start` up.
    #[inline(always)]
    pub(super) fn pop_to(&mut self, start: usize) {
        while self.stack.len() > start {
            self.stack.pop().into_iter().for_each(Value::discard);
        }
    }

    #[inline(never)]
    fn builtin(
        &mut self,
        builtin: &'static Builtin,
        arguments: &'r [Expr],
        span: Span,
    ) -> Halting<Value> {
        let start = self.push_all(arguments)?;
        self.apply(builtin, start, span)
    }

    /// Calls a built-in on what lies on the stack from `start` up, and drops that.
    #[inline(always)]
    pub(super) fn apply(
        &mut self,
        builtin: &'static Builtin,
        start: usize,
        span: Span,
    ) -> Halting<Value> {
        let chance_before = self.chance;
        let context = Context {
            first_index: self.program.first_index,
            chance: &mut self.chance,
            data: self.world.data,
        };
        let result = builtin.call(&self.stack[start..], context);
        self.pop_to(start);
        let result = self.at(span, result)?;
        if self.chance != chance_before {
            emit!(self, Event::Chance);
        }
        self.after_bulk_work(span)?;
        Ok(result)
    }
}
