//! Several values at once: `a, b ← b, a`, and the results of `Retourner a, b`.

use super::{Halt, Halting, Machine};
use crate::base::diagnostic::Fault;
use crate::base::source::Span;
use crate::compile::ir::{Expr, ExprKind, Place, Routine};
use crate::value::{Array, Value};

impl<'r, const WATCHED: bool> Machine<'r, WATCHED> {
    /// Each place's indices are evaluated in its turn, after the stores to its left.
    pub(super) fn assign_several(
        &mut self,
        places: &'r [Place],
        values: &'r [Expr],
    ) -> Halting<()> {
        let start = self.stack.len();
        if let [Expr { kind: ExprKind::Call(call), span }] = values {
            match self.call_for_value(call)? {
                Value::Several(values) if values.cells().len() == places.len() => {
                    self.stack.extend_from_slice(values.cells())
                }
                other => return Err(self.miscounted(&other, places.len(), *span)),
            }
        } else {
            self.push_all(values)?;
        }
        for (offset, place) in places.iter().enumerate() {
            let value = std::mem::take(&mut self.stack[start + offset]);
            if place.path.is_empty() { self.set(place, value)? } else { self.assign(place, value)? }
        }
        self.stack.truncate(start);
        Ok(())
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
            Value::Several(values) if values.cells().len() == routine.results.len() => values,
            other => return Err(self.miscounted(&other, routine.results.len(), span)),
        };
        let cells = self.at(span, Array::unique(&mut values))?.cells_mut();
        for (rank, (value, ty)) in (1..).zip(cells.iter_mut().zip(&routine.results)) {
            let suffix = if rank == 1 { "er" } else { "e" };
            let name = &|_: &Self| format!("{}(…), {rank}{suffix} résultat", routine.name);
            *value = self.conform(std::mem::take(value), Some(ty).into(), span, name)?;
        }
        Ok(Value::Several(values))
    }

    /// The text at `span` gives another number of values than is wanted.
    #[cold]
    #[inline(never)]
    pub(super) fn miscounted(&mut self, given: &Value, wanted: usize, span: Span) -> Halt {
        let found = if let Value::Several(values) = given { values.cells().len() } else { 1 };
        self.fail(Fault::ValueCount { call: self.sources.excerpt(span), found, wanted }, span)
    }
}
