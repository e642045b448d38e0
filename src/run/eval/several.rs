//! Several values at once: `a, b ← b, a`, and the results of `Retourner a, b`.

use std::mem::take;
use std::rc::Rc;

use super::{Halt, Halting, Machine};
use crate::base::diagnostic::Fault;
use crate::base::source::Span;
use crate::compile::ir::{Expected, Expr, ExprKind, Place, Routine};
use crate::value::{Fields, Value};

impl<'r, const WATCHED: bool> Machine<'r, WATCHED> {
    /// Each place's indices are evaluated in its turn, after the stores to its left.
    #[inline(never)]
    pub(super) fn assign_several(
        &mut self,
        places: &'r [Place],
        values: &'r [Expr],
    ) -> Halting<()> {
        if let [Expr { kind: ExprKind::Call(call), span, .. }] = values {
            let mut given = self.call_for_value(call)?;
            let results = match &mut given {
                Value::Several(all) if all.len() == places.len() => Rc::make_mut(all),
                _ => return Err(self.miscounted(&given, places.len(), *span)),
            };
            return (places.iter().zip(results))
                .try_for_each(|(place, value)| self.put(place, take(value)));
        }
        let start = self.push_all(values)?;
        for (offset, place) in places.iter().enumerate() {
            let value = take(&mut self.memory.stack[start + offset]);
            self.put(place, value)?;
        }
        self.pop_to(start);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn put(&mut self, place: &'r Place, value: Value) -> Halting<()> {
        if place.path.is_empty() { self.set(place, value) } else { self.assign(place, value) }
    }

    /// Gathers the results of `Retourner a, b`.
    #[inline(never)]
    pub(super) fn several(&mut self, results: &'r [Expr]) -> Halting<Value> {
        let mut values = Fields::new();
        for result in results {
            values.push(self.eval(result)?);
        }
        Ok(Value::Several(Rc::new(values)))
    }

    /// The results of a routine that declares several, as their types hold them.
    #[inline(never)]
    pub(super) fn conform_several(
        &mut self,
        given: Value,
        routine: &'r Routine,
        span: Span,
    ) -> Halting<Value> {
        let mut values = match given {
            Value::Unset => return Ok(given),
            Value::Several(values) if values.len() == routine.results.len() => values,
            other => return Err(self.miscounted(&other, routine.results.len(), span)),
        };
        let fits = |(value, ty)| Expected::from(Some(ty)).plainly_takes(value);
        if values.iter().zip(&routine.results).all(fits) {
            return Ok(Value::Several(values));
        }
        let cells = Rc::make_mut(&mut values);
        for (rank, (value, ty)) in (1..).zip(cells.iter_mut().zip(&routine.results)) {
            let suffix = if rank == 1 { "er" } else { "e" };
            let name = &|_: &Self| format!("{}(…), {rank}{suffix} résultat", routine.name);
            *value = self.conform(take(value), Some(ty).into(), span, name)?;
        }
        Ok(Value::Several(values))
    }

    /// The text at `span` gives another number of values than is wanted.
    #[cold]
    #[inline(never)]
    pub(super) fn miscounted(&mut self, given: &Value, wanted: usize, span: Span) -> Halt {
        let found = if let Value::Several(values) = given { values.len() } else { 1 };
        self.fail(Fault::ValueCount { call: self.sources.excerpt(span), found, wanted }, span)
    }
}
