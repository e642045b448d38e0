//! Calls the built-in functions.

use super::{Event, Halting, Machine, StepKind, emit};
use crate::base::diagnostic::{Fallible, Warning};
use crate::base::source::Span;
use crate::compile::ir::{Expr, ExprKind, Reuse};
use crate::value::builtins::{Builtin, Context, Nature};
use crate::value::{Value, integer};

impl<'r, const WATCHED: bool> Machine<'r, WATCHED> {
    #[inline(never)]
    pub(super) fn builtin(
        &mut self,
        builtin: Builtin,
        arguments: &'r [Expr],
        span: Span,
    ) -> Halting<Value> {
        match arguments {
            _ if builtin == Builtin::Several => self.several(arguments),
            _ if WATCHED && matches!(builtin, Builtin::Min | Builtin::Max) => {
                self.extreme(builtin, arguments, span)
            }
            [only] => {
                let values = [self.eval(only)?];
                if let (
                    Builtin::Floor | Builtin::Ceiling | Builtin::ToInteger,
                    [Value::Real(real)],
                ) = (builtin, &values)
                {
                    self.check_rounding(builtin, real.get(), only, span);
                }
                self.apply_to_few(builtin, values, span)
            }
            [first, second] => {
                let values = [self.eval(first)?, self.eval(second)?];
                self.apply_to_few(builtin, values, span)
            }
            _ => {
                let start = self.push_all(arguments)?;
                self.apply_to_stack(builtin, start, span)
            }
        }
    }

    /// `Min` or `Max` in a watched run, which tells what each sum among the arguments was made of.
    #[inline(never)]
    fn extreme(&mut self, builtin: Builtin, arguments: &'r [Expr], span: Span) -> Halting<Value> {
        let start = self.memory.stack.len();
        for (rank, argument) in arguments.iter().enumerate() {
            let value = match &argument.kind {
                ExprKind::Add(sum) => {
                    let terms = [self.eval(&sum.left)?, self.eval(&sum.right)?];
                    emit!(self, Event::Sum { rank, terms: &terms, span });
                    let [left, right] = terms;
                    self.operate_on_any(sum, left, right)?
                }
                _ => self.eval(argument)?,
            };
            self.memory.stack.push(value);
        }
        emit!(self, Event::Extreme { builtin, among: &self.memory.stack[start..], span });
        self.apply_to_stack(builtin, start, span)
    }

    #[inline(never)]
    pub(super) fn draw(&mut self, builtin: Builtin, values: &'r [Expr], span: Span) -> Halting<()> {
        self.step(StepKind::Draw, &span)?;
        let start = self.push_all(values)?;
        let before = self.canvas.progress();
        self.apply_to_stack(builtin, start, span)?;
        emit!(self, Event::Draw { builtin, before, canvas: &self.canvas });
        Ok(())
    }

    /// Warns if a real is cut to another integer than the one that it prints as.
    #[inline(never)]
    fn check_rounding(&mut self, builtin: Builtin, real: f64, argument: &Expr, span: Span) {
        let result = match builtin {
            Builtin::Floor => real.floor(),
            Builtin::Ceiling => real.ceil(),
            _ => real.trunc(),
        };
        // A root or a logarithm is on the right side of each whole number.
        if let Some(shown) = integer::nearly_whole(real).filter(|&whole| whole != result)
            && !matches!(argument.kind, ExprKind::Builtin(..))
        {
            self.warn(span, |_| Warning::NearlyWhole {
                shown: shown.to_string(),
                result: result.to_string(),
            });
        }
    }

    #[inline(never)]
    pub(super) fn reuse(&mut self, Reuse { call, dead }: &'r Reuse) -> Halting<Value> {
        let ExprKind::Builtin(builtin, arguments) = &call.kind else { return self.dispatch(call) };
        let start = self.push_all(arguments)?;
        if self.memory.stack[start..].iter().any(Value::is_bulky) {
            self.release(dead);
        }
        self.apply_to_stack(*builtin, start, call.span)
    }

    #[inline(always)]
    fn apply_to_few<const N: usize>(
        &mut self,
        builtin: Builtin,
        mut values: [Value; N],
        span: Span,
    ) -> Halting<Value> {
        let context = Context {
            first_index: self.memory.program.first_index,
            chance: &mut self.chance,
            data: self.world.data,
            files: &self.files,
            canvas: &mut self.canvas,
        };
        let result = builtin.call(&mut values, context);
        values.iter_mut().for_each(|value| value.overwrite(Value::Unset));
        std::mem::forget(values);
        self.conclude(builtin, result, span)
    }

    /// Calls it on what lies on the stack from `start` up, and drops that.
    #[inline(always)]
    pub(super) fn apply_to_stack(
        &mut self,
        builtin: Builtin,
        start: usize,
        span: Span,
    ) -> Halting<Value> {
        let context = Context {
            first_index: self.memory.program.first_index,
            chance: &mut self.chance,
            data: self.world.data,
            files: &self.files,
            canvas: &mut self.canvas,
        };
        let result = builtin.call(&mut self.memory.stack[start..], context);
        self.pop_to(start);
        self.conclude(builtin, result, span)
    }

    #[inline(always)]
    fn conclude(
        &mut self,
        builtin: Builtin,
        result: Fallible<Value>,
        span: Span,
    ) -> Halting<Value> {
        let result = self.at(span, result)?;
        if builtin.nature() == Nature::Random {
            emit!(self, Event::Chance);
        }
        self.after_bulk_work(span)?;
        Ok(result)
    }
}
