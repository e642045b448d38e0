//! Runs the four kinds of loop. Each test is a step, the last one included.

use super::flow::Flow;
use super::{Event, Halting, Machine, StepKind, emit};
use crate::base::diagnostic::Fault;
use crate::compile::ir::{Expr, Loop, Place, Turns};
use crate::value::{self, Arithmetic, Value, integer};

impl<'r, const WATCHED: bool> Machine<'r, WATCHED> {
    /// [`Flow::Break`] is for this loop alone: the caller goes on.
    #[inline(never)]
    pub(super) fn repeat(&mut self, repeated: &'r Loop) -> Halting<Flow> {
        emit!(self, Event::EnterLoop(repeated));
        let flow = match &repeated.turns {
            Turns::Count { counter, from, to, step, .. } => {
                self.count(repeated, counter, from, to, step.as_ref())
            }
            Turns::Each { element, over } => self.each(repeated, element, over),
            Turns::While(condition) => self.conditional(repeated, condition, true),
            Turns::Repeat { condition, goes_on_if } => {
                self.at_least_once(repeated, condition, *goes_on_if)
            }
        };
        if flow.is_ok() {
            emit!(self, Event::LeaveLoop);
        }
        flow
    }

    #[inline(never)]
    fn at_least_once(
        &mut self,
        repeated: &'r Loop,
        condition: &'r Expr,
        goes_on_if: bool,
    ) -> Halting<Flow> {
        match self.block(&repeated.body)? {
            Flow::Next => self.conditional(repeated, condition, goes_on_if),
            flow => Ok(flow),
        }
    }

    /// Tells the observer how a loop's test came out, and passes it on.
    #[inline(always)]
    fn turn(&mut self, again: bool) -> Halting<bool> {
        emit!(self, Event::Turn { again, variables: &self.memory.stack[self.memory.base..] });
        Ok(again)
    }

    #[inline(never)]
    fn conditional(
        &mut self,
        repeated: &'r Loop,
        condition: &'r Expr,
        goes_on_if: bool,
    ) -> Halting<Flow> {
        loop {
            self.step(StepKind::Turn, &repeated.span)?;
            let again = self.test(condition)? == goes_on_if;
            if !self.turn(again)? {
                return Ok(Flow::Next);
            }
            let flow = self.inline_block(&repeated.body)?;
            if flow != Flow::Next {
                return Ok(flow);
            }
        }
    }

    #[inline(never)]
    fn count(
        &mut self,
        repeated: &'r Loop,
        counter: &'r Place,
        from: &'r Expr,
        to: &'r Expr,
        step: Option<&'r Expr>,
    ) -> Halting<Flow> {
        self.step(StepKind::Turn, &repeated.span)?;
        let (first, mut last) = (self.bound(from)?, self.eval(to)?);
        let stride = step.map_or(Ok(Value::Int(1)), |step| self.bound(step))?;
        if last.as_int().is_none() {
            last = self.last_bound(&last, &stride, to)?;
        }
        emit!(self, Event::Bounds([&first, &last, &stride]));
        if let Turns::Count { seems_to_descend: true, .. } = repeated.turns
            && let (&Value::Int(from), &Value::Int(to)) = (&first, &last)
            && from > to
        {
            return Err(self.fail(Fault::NoStep { from, to }, repeated.span));
        }
        match (&first, &last, &stride) {
            (_, _, Value::Int(0)) => {
                Err(self.fail(Fault::ZeroStep, step.map_or(repeated.span, |step| step.span)))
            }
            (&Value::Int(first), &Value::Int(last), &Value::Int(stride))
                if last.checked_add(stride).is_some() && counter.path.is_empty() =>
            {
                self.count_small(repeated, counter, first, last, stride)
            }
            _ => self.count_any(repeated, counter, first, &last, &stride),
        }
    }

    #[inline(always)]
    fn bound(&mut self, bound: &'r Expr) -> Halting<Value> {
        match self.eval(bound)? {
            Value::Int(small) => Ok(Value::Int(small)),
            other => other
                .to_whole()
                .ok_or_else(|| self.fail(Fault::WholeBound(other.sample()), bound.span)),
        }
    }

    /// The last whole number on the way to a limit, such as `Racine(n)`.
    #[cold]
    fn last_bound(&mut self, limit: &Value, stride: &Value, written: &Expr) -> Halting<Value> {
        let Value::Real(real) = limit else {
            return limit
                .to_whole()
                .ok_or_else(|| self.fail(Fault::LastBound(limit.sample()), written.span));
        };
        let descends = stride.to_f64().is_some_and(|stride| stride < 0.0);
        let inside = if descends { real.get().ceil() } else { real.get().floor() };
        Ok(integer::from_whole_real(integer::nearly_whole(real.get()).unwrap_or(inside)))
    }

    #[inline(always)]
    fn count_small(
        &mut self,
        repeated: &'r Loop,
        counter: &'r Place,
        first: i64,
        last: i64,
        stride: i64,
    ) -> Halting<Flow> {
        let mut current = first;
        // Flipping every bit turns the order round, so one test serves both ways.
        let flip = if stride > 0 { 0 } else { !0 };
        while self.turn(current ^ flip <= last ^ flip)? {
            self.set(counter, Value::Int(current))?;
            let flow = self.inline_block(&repeated.body)?;
            if flow != Flow::Next {
                return Ok(flow);
            }
            self.step(StepKind::Turn, &repeated.span)?;
            current += stride;
        }
        Ok(Flow::Next)
    }

    /// Counts with large integers, or with a global variable.
    #[inline(never)]
    fn count_any(
        &mut self,
        repeated: &'r Loop,
        counter: &'r Place,
        mut current: Value,
        last: &Value,
        stride: &Value,
    ) -> Halting<Flow> {
        let past = value::order(stride, &Value::Int(0));
        while self.turn(value::order(&current, last) != past)? {
            self.put(counter, current.duplicate())?;
            let flow = self.block(&repeated.body)?;
            if flow != Flow::Next {
                return Ok(flow);
            }
            if let Some(slot) = counter.global()
                && value::order(&self.memory.stack[slot], &current).is_none_or(|it| it.is_ne())
            {
                let name = self.sources.excerpt(counter.span);
                return Err(self.fail(Fault::SharedCounter { name }, counter.span));
            }
            self.step(StepKind::Turn, &repeated.span)?;
            let next = Arithmetic::Add
                .at_sight(&current, stride)
                .map_or_else(|| Arithmetic::Add.apply(current.clone(), stride.clone(), 0), Ok);
            current.overwrite(self.at(repeated.span, next)?);
        }
        Ok(Flow::Next)
    }

    #[inline(never)]
    fn each(&mut self, repeated: &'r Loop, element: &'r Place, over: &'r Expr) -> Halting<Flow> {
        self.step(StepKind::Turn, &repeated.span)?;
        let sequence = self.eval(over)?;
        if sequence.length().is_none() {
            return Err(self.fail(Fault::NotASequence(sequence.sample()), over.span));
        }
        let mut entries =
            if let Value::Dictionary(all) = &sequence { Some(all.entries()) } else { None };
        for offset in 0.. {
            let item = match &sequence {
                Value::Array(array) => array.cells().get(offset).map(Value::duplicate),
                Value::Dictionary(_) => entries
                    .as_mut()
                    .and_then(Iterator::next)
                    .map(|(key, _)| key.value().duplicate()),
                Value::Text(text) => text.get(offset).map(Value::from),
                letter => (offset == 0).then(|| letter.duplicate()),
            };
            let Some(item) = item else { break };
            if item.is_unset() {
                let low = if let Value::Array(array) = &sequence { array.low } else { 0 };
                let name = format!("{}[{}]", self.name_of(over), low + offset as i64);
                return Err(self.fail(Fault::UnsetCell { name }, over.span));
            }
            self.turn(true)?;
            self.put(element, item)?;
            let flow = self.inline_block(&repeated.body)?;
            if flow != Flow::Next {
                return Ok(flow);
            }
            self.step(StepKind::Turn, &repeated.span)?;
        }
        self.turn(false)?;
        Ok(Flow::Next)
    }
}
