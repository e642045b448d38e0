//! Calls the program's routines.

use super::flow::Flow;
use super::{Event, Frame, Halt, Halting, Machine, Reason, StepKind, emit, variables};
use crate::base::diagnostic::Fault;
use crate::base::french::fold;
use crate::base::source::Span;
use crate::base::{limits, stack};
use crate::compile::ir::{Call, Expr, ExprKind, Routine, Slot};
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
        let Routine { name, variables, .. } = &self.memory.program.routines[call.routine];
        let namesake = variables
            .iter()
            .filter_map(|variable| variable.name.clone())
            .find(|variable| fold(variable) == fold(name));
        self.fail(Fault::NoResult { name: name.clone(), namesake }, call.span)
    }

    /// The result is [`Value::Unset`] if the routine gives none.
    #[inline(always)]
    pub(super) fn call(&mut self, call: &'r Call) -> Halting<Value> {
        let routine = &self.memory.program.routines[call.routine];
        let (base, mut all_pass, mut has_storage) = (self.memory.stack.len(), true, false);
        for (argument, parameter) in call.arguments.iter().zip(&routine.parameters) {
            let value = match &argument.kind {
                ExprKind::VarArgument(argument) => self.pass_var(argument)?,
                _ => self.eval(argument)?,
            };
            all_pass &= parameter.check.passes(&value);
            has_storage |= value.is_on_heap();
            self.memory.stack.push(value);
        }
        self.count_step(&routine.header)?;
        self.calls += 1;
        let outer_frame = self.frame;
        if WATCHED {
            self.frame = Frame { depth: self.depth + 1, routine: Some(call.routine) };
        }
        emit!(
            self,
            Event::Call {
                routine: call.routine,
                variables: variables!(self, base),
                site: call.span
            }
        );
        self.announce_step(StepKind::Call, routine.header)?;
        if self.depth == limits::CALLS || stack::position() < self.stack_floor {
            return Err(self.too_deep(routine, call.span));
        }
        if has_storage {
            self.hand_over(routine, call, base)?;
        }
        for _ in call.arguments.len()..routine.variables.len() {
            self.memory.stack.push(Value::Unset);
        }
        for &(slot, saved) in &routine.saved {
            let argument = &self.memory.stack[base + slot];
            if !argument.is_on_heap() || !argument.is_bulky() {
                let kept = argument.duplicate();
                self.memory.stack[base + saved].overwrite(kept);
            }
        }

        let caller =
            (std::mem::replace(&mut self.memory.base, base), self.routine.replace(routine));
        self.depth += 1;
        let is_ready = all_pass && self.memory.stack.len() <= limits::CELLS
            || self.receive_arguments(routine, call).is_ok();
        let body = &routine.body[if WATCHED { 0 } else { routine.idle_declarations }..];
        let has_run = is_ready
            && match stack::starts_stretch(self.depth) {
                true => self.body_on_next_stretch(routine, call.span).is_ok(),
                false => self.inline_block(body).is_ok(),
            };
        self.depth -= 1;
        (self.memory.base, self.routine) = caller;
        if !has_run {
            return Err(self.unwind(routine, base, call.span));
        }

        let result = std::mem::take(&mut self.result);
        if WATCHED {
            self.frame = outer_frame;
        }
        emit!(self, Event::Return(&result));
        if !routine.copied_back.is_empty() {
            self.copy_back(routine, call, base)?;
        }
        self.pop_to(base);
        Ok(result)
    }

    /// Lets go of what the caller no longer needs, so that the callee alone holds its arguments.
    #[inline(always)]
    fn hand_over(&mut self, routine: &Routine, call: &'r Call, base: usize) -> Halting<()> {
        if call.dead.places(WATCHED).len() > 0
            && self.memory.stack[base..].iter().any(Value::is_bulky)
        {
            self.release(&call.dead);
        }
        if call.empties_places { self.move_var_arguments(routine, call, base) } else { Ok(()) }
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

    /// Converts or refuses the arguments that have not passed their quick test.
    #[inline(never)]
    fn receive_arguments(&mut self, routine: &'r Routine, call: &'r Call) -> Halting<()> {
        // A routine with thousands of variables fills the memory long before it runs out of calls.
        if self.memory.stack.len() > limits::CELLS {
            return Err(self.fail(Fault::OutOfMemory, call.span));
        }
        for (slot, parameter) in routine.parameters.iter().enumerate() {
            let argument = self.memory.local(slot);
            if !parameter.check.passes(argument)
                && !self.takes(parameter.ty.as_ref().into(), argument)
            {
                self.convert_argument(routine, slot, call.arguments[slot].span)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn convert_argument(&mut self, routine: &'r Routine, slot: Slot, span: Span) -> Halting<()> {
        let argument = self.memory.local_mut(slot);
        let argument =
            if argument.is_bulky() { std::mem::take(argument) } else { argument.clone() };
        let name = &|_: &Self| routine.variables[slot].label().to_owned();
        *self.memory.local_mut(slot) =
            self.conform(argument, routine.parameters[slot].ty.as_ref().into(), span, name)?;
        Ok(())
    }

    /// Leaves the value of a `Retourner` for the caller.
    #[inline(always)]
    pub(super) fn give_back(&mut self, value: Value, span: Span) -> Halting<()> {
        let value = match self.routine {
            Some(routine) if !routine.result_check.passes(&value) => {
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

    #[inline(never)]
    pub(super) fn yield_result(&mut self, variable: &Expr) -> Halting<()> {
        let ExprKind::Local(slot) = variable.kind else { return Ok(()) };
        self.give_back(self.memory.local(slot).duplicate(), variable.span)
    }

    /// Adds a call to the backtrace of the error that ends it. Arrays are only named.
    #[cold]
    #[inline(never)]
    fn unwind(&mut self, routine: &Routine, base: usize, site: Span) -> Halt {
        if matches!(self.reason, Reason::Failed(_)) {
            let argument = |slot: usize| {
                let value = &self.memory.stack
                    [base + routine.saved.iter().find(|it| it.0 == slot).map_or(slot, |it| it.1)];
                match value.is_unset() || value.is_bulky() {
                    true => routine.variables[slot].label().to_owned(),
                    false => print::abbreviated(value, 40),
                }
            };
            let arguments: Vec<String> =
                (0..routine.parameters.len().min(12)).map(argument).collect();
            let (source, home) = (self.sources.of(site), self.sources.of(routine.header));
            let is_elsewhere = source.included_at.is_some() || source.base != home.base;
            let call = format!("{}({})", routine.name, arguments.join(", "));
            let file = is_elsewhere.then_some(source.name.as_str());
            let place = (!source.is_unseen).then(|| (self.sources.line_number(site), file));
            self.backtrace.push(call, place);
        }
        Halt
    }
}
