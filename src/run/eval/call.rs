//! Calls the program's routines: arguments are copied in, and `var` ones copied back.

use super::flow::Flow;
use super::store::empty;
use super::types::Expected;
use super::{Event, Frame, Halt, Halting, Machine, Reason, StepKind, emit};
use crate::base::diagnostic::Fault;
use crate::base::french::fold;
use crate::base::source::Span;
use crate::base::{limits, stack};
use crate::compile::ir::{Call, Expr, ExprKind, Loan, Routine};
use crate::value::{Value, print};

impl<'r, const WATCHED: bool> Machine<'r, WATCHED> {
    #[inline(never)]
    pub(super) fn call_for_value(&mut self, call: &'r Call) -> Halting<Value> {
        let result = self.call(call)?;
        if matches!(result, Value::Unset | Value::Several(_)) {
            self.not_one_result(call, result)
        } else {
            Ok(result)
        }
    }

    #[inline(never)]
    fn not_one_result(&mut self, call: &Call, result: Value) -> Halting<Value> {
        match result {
            Value::Unset => Err(self.no_result(call)),
            _ if call.may_give_several => Ok(result),
            _ => Err(self.miscounted(&result, 1, call.span)),
        }
    }

    #[inline(never)]
    pub(super) fn call_alone(&mut self, call: &'r Call) -> Halting<()> {
        self.call(call).map(Value::discard)
    }

    #[cold]
    #[inline(never)]
    fn no_result(&mut self, call: &Call) -> Halt {
        let Routine { name, variables, .. } = &self.program.routines[call.routine];
        let namesake = variables
            .iter()
            .filter_map(|variable| variable.name.clone())
            .find(|variable| fold(variable) == fold(name));
        self.fail(Fault::NoResult { name: name.clone(), namesake }, call.span)
    }

    /// The result is [`Value::Unset`] if the routine gives none.
    #[inline(always)]
    pub(super) fn call(&mut self, call: &'r Call) -> Halting<Value> {
        let routine = &self.program.routines[call.routine];
        let base = self.push_all(&call.arguments)?;
        self.count_step(routine.header)?;
        self.calls += 1;
        let outer_frame = self.frame;
        if WATCHED {
            self.frame = Frame { depth: self.depth + 1, routine: Some(call.routine) };
        }
        emit!(
            self,
            Event::Call { routine: call.routine, arguments: &self.stack[base..], site: call.span }
        );
        self.announce_step(StepKind::Call, routine.header)?;
        if self.depth == limits::CALLS || stack::position() < self.stack_floor {
            return Err(self.too_deep(routine, call.span));
        }
        for release in &call.releases {
            self.release(release, Value::is_bulky);
        }
        if !routine.copied_back.is_empty() {
            self.move_loans(routine);
        }
        for _ in call.arguments.len()..routine.variables.len() {
            self.stack.push(Value::Unset);
        }

        let caller = (std::mem::replace(&mut self.base, base), self.routine.replace(routine));
        self.depth += 1;
        let is_ready = routine.is_plain || self.receive_arguments(routine, call).is_ok();
        let has_run = is_ready
            && match stack::starts_stretch(self.depth) {
                true => self.body_on_next_stretch(routine, call.span).is_ok(),
                false => self.inline_block(&routine.body).is_ok(),
            };
        self.depth -= 1;
        (self.base, self.routine) = caller;
        if !has_run {
            return Err(self.unwind(routine, base, call.span));
        }

        let result = std::mem::take(&mut self.result);
        if WATCHED {
            self.frame = outer_frame;
        }
        emit!(self, Event::Return(&result));
        if !routine.copied_back.is_empty() {
            self.copy_back(routine, base)?;
        }
        self.pop_to(base);
        Ok(result)
    }

    #[inline(never)]
    fn body_on_next_stretch(&mut self, routine: &'r Routine, site: Span) -> Halting<Flow> {
        stack::on_next_stretch(|| self.block(&routine.body)).unwrap_or_else(|| {
            Err(self.fail(Fault::BrowserStack { depth: Some(self.depth) }, site))
        })
    }

    #[cold]
    #[inline(never)]
    fn too_deep(&mut self, routine: &Routine, span: Span) -> Halt {
        self.fail(Fault::TooManyCalls { name: routine.name.clone(), depth: self.depth }, span)
    }

    /// Checks the arguments' types, and keeps for backtraces those that the body will overwrite.
    #[inline(never)]
    fn receive_arguments(&mut self, routine: &'r Routine, call: &'r Call) -> Halting<()> {
        // A routine with thousands of variables fills the memory long before it runs out of calls.
        if self.stack.len() > limits::CELLS {
            return Err(self.fail(Fault::OutOfMemory, call.span));
        }
        for (slot, parameter) in routine.parameters.iter().enumerate() {
            let argument = &self.stack[self.base + slot];
            let is_accepted = parameter
                .ty
                .as_ref()
                .is_none_or(|ty| Expected::from(Some(ty)).plainly_takes(argument));
            if let Some(saved) = parameter.saved_in.filter(|_| !argument.is_bulky()) {
                let kept = argument.duplicate();
                self.stack[self.base + saved].overwrite(kept);
            }
            if !is_accepted {
                let argument = &mut self.stack[self.base + slot];
                let argument =
                    if argument.is_bulky() { std::mem::take(argument) } else { argument.clone() };
                let name = &|_: &Self| routine.variables[slot].label().to_owned();
                self.stack[self.base + slot] = self.conform(
                    argument,
                    parameter.ty.as_ref().into(),
                    call.arguments[slot].span,
                    name,
                )?;
            }
        }
        Ok(())
    }

    /// Leaves the value of a `Retourner` for the caller.
    #[inline(always)]
    pub(super) fn give_back(&mut self, value: Value, span: Span) -> Halting<()> {
        let value = match self.routine {
            Some(routine) if !routine.results.is_empty() => {
                self.typed_result(value, routine, span)?
            }
            _ => value,
        };
        self.result.overwrite(value);
        Ok(())
    }

    #[inline(never)]
    fn typed_result(&mut self, value: Value, routine: &'r Routine, span: Span) -> Halting<Value> {
        match &*routine.results {
            [ty] => self.conform(value, Some(ty).into(), span, &|_| format!("{}(…)", routine.name)),
            _ => self.conform_several(value, routine, span),
        }
    }

    pub(super) fn yield_result(&mut self, variable: &Expr) -> Halting<()> {
        let ExprKind::Local(slot) = variable.kind else { return Ok(()) };
        self.give_back(self.stack[self.base + slot].clone(), variable.span)
    }

    /// Evaluates a `var` argument: its place is fixed now, and remembered until the call returns.
    #[inline(never)]
    pub(super) fn lend(&mut self, loan: &'r Loan) -> Halting<Value> {
        let place = &loan.place;
        let keys = self.push_keys(place)?;
        self.loans.push(loan);
        self.with_keys(keys, |machine, keys| machine.fetch(place, keys))
    }

    /// Empties the lent places, so that the callee alone holds their values.
    #[inline(never)]
    fn move_loans(&mut self, routine: &Routine) {
        let mut end = self.keys.len();
        for loan in self.loans.iter().rev().take(routine.copied_back.len()) {
            let start = end - loan.place.path.len();
            if loan.is_movable {
                empty(
                    &mut self.stack[self.base + loan.place.slot],
                    &self.keys[start..end],
                    Value::is_bulky,
                );
            }
            end = start;
        }
    }

    #[inline(never)]
    fn copy_back(&mut self, routine: &'r Routine, base: usize) -> Halting<()> {
        let first_loan = self.loans.len() - routine.copied_back.len();
        let first_key = self.keys.len()
            - self.loans[first_loan..].iter().map(|loan| loan.place.path.len()).sum::<usize>();
        let mut start = first_key;
        for (offset, slot) in routine.copied_back.iter().enumerate() {
            let (place, value) = (
                &self.loans[first_loan + offset].place,
                std::mem::take(&mut self.stack[base + slot]),
            );
            let keys = start..start + place.path.len();
            start = keys.end;
            match value {
                Value::Unset => {}
                value if keys.is_empty() => self.set(place, value)?,
                value => {
                    self.with_keys(keys, |machine, keys| machine.store_quickly(place, keys, value))?
                }
            }
        }
        self.loans.truncate(first_loan);
        self.keys.truncate(first_key);
        Ok(())
    }

    /// Adds a call to the backtrace of the error that ends it. Arrays are only named.
    #[cold]
    #[inline(never)]
    fn unwind(&mut self, routine: &Routine, base: usize, site: Span) -> Halt {
        if matches!(self.reason, Reason::Failed(_)) {
            let argument = |slot: usize| match &self.stack
                [base + routine.parameters[slot].saved_in.unwrap_or(slot)]
            {
                value if value.is_unset() || value.is_bulky() => {
                    routine.variables[slot].label().to_owned()
                }
                value => print::abbreviated(value, 40),
            };
            let arguments: Vec<String> =
                (0..routine.parameters.len().min(12)).map(argument).collect();
            let source = Some(self.sources.of(site)).filter(|source| {
                source.included_at.is_some() || source.base != self.sources.of(routine.header).base
            });
            let call = format!("{}({})", routine.name, arguments.join(", "));
            self.backtrace.push(
                call,
                self.sources.line_number(site),
                source.map(|source| source.name.as_str()),
            );
        }
        Halt
    }
}
