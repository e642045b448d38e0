//! Evaluates expressions. Small integers and reals take a short way; all else goes to
//! [`crate::value`].

use std::rc::Rc;

use super::{Halting, Machine};
use crate::base::source::Span;
use crate::compile::ir::shortcut::Seen;
use crate::compile::ir::{Expr, ExprKind, Operation, Slot};
use crate::value::builtins::Builtin;
use crate::value::{self, Arithmetic, Array, Leaf, Value};

impl<'r, const WATCHED: bool> Machine<'r, WATCHED> {
    /// A scalar in a local variable or a literal costs no native call, and any other shortcut one.
    #[inline(always)]
    pub(super) fn eval(&mut self, expr: &'r Expr) -> Halting<Value> {
        let seen = match (&expr.kind, &expr.shortcut) {
            (ExprKind::Local(slot), _) => Seen::of(self.memory.stack.get(self.memory.base + slot)),
            (ExprKind::Literal(value), _) => Seen::of(Some(value)),
            (_, Some(shortcut)) if !self.tells_details() => shortcut.look(&self.memory),
            _ => return self.dispatch(expr),
        };
        if !matches!(seen, Seen::Nothing | Seen::Held(_)) {
            return Ok(seen.to_value());
        }
        let held = hold(seen);
        if held.is_unset() {
            held.discard();
            return self.dispatch(expr);
        }
        Ok(held)
    }

    /// Only jumps: each kind of node has a function of its own, with no more frame than it needs.
    #[inline(never)]
    pub(super) fn dispatch(&mut self, expr: &'r Expr) -> Halting<Value> {
        match &expr.kind {
            ExprKind::Int(number) => Ok(Value::Int(*number)),
            ExprKind::Local(slot) => self.variable(*slot, expr),
            ExprKind::Literal(value) => Ok(value.clone()),
            ExprKind::Constant(id) => self.constant(*id, expr.span),
            ExprKind::Global(slot) => self.global(*slot, expr),
            ExprKind::Follow(pointer) => self.follow_pointer(pointer),
            ExprKind::Shared(builtin, kind, arguments) => match (builtin, kind.leaf) {
                (Builtin::Allocate, Leaf::Pointer(target)) => self.allocate(target, expr.span),
                (Builtin::Free, _) => self.free(arguments, expr.span),
                _ => self.use_file(*builtin, *kind, arguments, expr.span),
            },
            ExprKind::Array(items) => self.array(items, expr.span),
            ExprKind::Index(index) => self.index(index, expr),
            ExprKind::Field(base, field) => self.field(base, field, expr),
            ExprKind::Negate(operand) => self.negate(operand, expr.span),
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
            ExprKind::Join(operation) => self.join(operation),
            ExprKind::Compare(..) | ExprKind::And(_) | ExprKind::Or(_) | ExprKind::Not(_) => {
                self.truth(expr)
            }
            ExprKind::Call(call) => self.call_for_value(call),
            ExprKind::Builtin(builtin, arguments) => self.builtin(*builtin, arguments, expr.span),
            ExprKind::Change(change, builtin, arguments) => {
                self.change(*change, *builtin, arguments, expr)
            }
            ExprKind::Construct(id, fields) => self.construct(*id, fields, expr.span),
            ExprKind::Reuse(reuse) => self.reuse(reuse),
            ExprKind::Keep(slot, index) => self.keep(*slot, index),
            ExprKind::VarArgument(var_argument) => self.pass_var(var_argument),
            ExprKind::Extent(low, last) => self.extent(low.as_deref(), last, expr.span),
        }
    }

    /// Compiled once for each operator, so that the operator is not looked at again.
    #[inline(never)]
    fn operate<const OPERATOR: u8>(&mut self, operation: &'r Operation) -> Halting<Value> {
        let operator = const { Arithmetic::ALL[OPERATOR as usize] };
        if let (Arithmetic::Add, ExprKind::Array(items)) = (operator, &operation.right.kind)
            && let [item] = &**items
        {
            return self.append(operation, item);
        }
        let (left, right) = (self.eval(&operation.left)?, self.eval(&operation.right)?);
        let Some(result) = operator.at_sight(&left, &right) else {
            return self.operate_on_any(operation, left, right);
        };
        left.discard();
        right.discard();
        Ok(result)
    }

    #[inline(never)]
    pub(super) fn operate_on_any(
        &mut self,
        operation: &'r Operation,
        left: Value,
        right: Value,
    ) -> Halting<Value> {
        if operation.operator == Arithmetic::Add && left.is_text() {
            return self.join_values(operation, left, right);
        }
        self.release(&operation.dead);
        let span = operation.span();
        let result =
            self.at(span, operation.operator.apply(left, right, self.memory.program.first_index))?;
        self.after_bulk_work(span)?;
        Ok(result)
    }

    #[inline(never)]
    fn join(&mut self, operation: &'r Operation) -> Halting<Value> {
        let left = match operation.spent[0].filter(|_| !WATCHED && operation.takes_left) {
            Some(root)
                if let position = root.position(&self.memory)
                    && let variable @ Value::Text(_) = &mut self.memory.stack[position] =>
            {
                std::mem::take(variable)
            }
            _ => self.eval(&operation.left)?,
        };
        let right = self.eval(&operation.right)?;
        self.join_values(operation, left, right)
    }

    #[inline(always)]
    fn join_values(&mut self, operation: &Operation, left: Value, right: Value) -> Halting<Value> {
        self.release_texts(operation, [&left, &right]);
        let joined =
            value::join(left, right).map_err(|fault| self.fail(*fault, operation.span()))?;
        self.after_bulk_work(operation.span()).map(|()| joined)
    }

    /// `t + [item]`, without making an array for the item.
    #[inline(never)]
    fn append(&mut self, operation: &'r Operation, item: &'r Expr) -> Halting<Value> {
        let (mut left, item) = (self.eval(&operation.left)?, self.eval(item)?);
        self.release(&operation.dead);
        if let Value::Array(shared) = &mut left
            && let Some(array) = Rc::get_mut(shared)
        {
            let pushed = array.renew(self.memory.program.first_index).push(item);
            self.at(operation.span(), pushed)?;
            return Ok(left);
        }
        let right =
            self.at(operation.right.span, Array::new(vec![item], self.memory.program.first_index))?;
        self.operate_on_any(operation, left, right.into())
    }

    #[inline(never)]
    fn keep(&mut self, slot: Slot, index: &'r Expr) -> Halting<Value> {
        let index = self.eval(index)?;
        self.memory.local_mut(slot).overwrite(index.duplicate());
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
        self.at(span, Array::new(cells, self.memory.program.first_index).map(Value::from))
    }

    /// Evaluates expressions onto the stack, and returns where they start.
    #[inline(always)]
    pub(super) fn push_all(&mut self, exprs: &'r [Expr]) -> Halting<usize> {
        let start = self.memory.stack.len();
        for expr in exprs {
            let value = self.eval(expr)?;
            self.memory.stack.push(value);
        }
        Ok(start)
    }

    /// Drops what lies on the stack from `start` up.
    #[inline(always)]
    pub(super) fn pop_to(&mut self, start: usize) {
        while self.memory.stack.len() > start {
            self.memory.stack.pop().into_iter().for_each(Value::discard);
        }
    }
}

/// Kept apart, so that the test for a scalar is no jump table.
#[inline(never)]
fn hold(seen: Seen) -> Value {
    if let Seen::Held(value) = seen { value.hold() } else { Value::Unset }
}
