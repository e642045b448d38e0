//! `var` arguments: they are copied in, and copied back.
//!
//! The place of one is fixed when it is evaluated. Unless it is settled, its path waits in
//! [`Machine::keys`] until the call returns.

use std::mem::take;
use std::ops::Range;

use super::path::unshared;
use super::{Halting, Machine};
use crate::compile::ir::{Call, Emptied, ExprKind, Loan, Routine, Slot};
use crate::value::Value;

impl<'r, const WATCHED: bool> Machine<'r, WATCHED> {
    #[inline(never)]
    pub(super) fn lend(&mut self, loan: &'r Loan) -> Halting<Value> {
        if !loan.place.path.is_empty() {
            return self.lend_part(loan);
        }
        let variable = &mut self.stack[self.base + loan.place.slot];
        let is_taken = loan.emptied == Emptied::AtOnce && variable.is_bulky();
        Ok(if is_taken { take(variable) } else { variable.duplicate() })
    }

    #[inline(never)]
    fn lend_part(&mut self, loan: &'r Loan) -> Halting<Value> {
        if loan.is_settled
            && let Some(spot) = &loan.place.spot
            && let Some(value) = self.find(spot)
        {
            return Ok(value.duplicate());
        }
        let keys = self.push_keys(&loan.place)?;
        let end = keys.start + kept_keys(loan);
        let value = self.with_keys(keys, |machine, keys| machine.fetch(&loan.place, keys));
        self.keys.truncate(end);
        value
    }

    /// Empties the lent places, so that the callee, whose frame starts at `base`, alone holds their
    /// values.
    #[inline(never)]
    pub(super) fn move_loans(&mut self, routine: &Routine, call: &Call, base: usize) {
        let mut end = self.keys.len();
        for (slot, loan) in loans(routine, call).rev() {
            let keys = end - kept_keys(loan)..end;
            end = keys.start;
            if loan.emptied != Emptied::OnceCalled || !self.stack[base + slot].is_bulky() {
                continue;
            }
            match &loan.place.spot {
                _ if loan.place.path.is_empty() => {
                    self.stack[self.base + loan.place.slot].overwrite(Value::Unset)
                }
                Some(spot) if loan.is_settled => self.empty(spot),
                _ => self.move_by_keys(loan, keys),
            }
        }
    }

    #[inline(never)]
    fn move_by_keys(&mut self, loan: &Loan, keys: Range<usize>) {
        unshared(&mut self.stack[self.base + loan.place.slot], &self.keys[keys]).map(take);
    }

    #[inline(never)]
    pub(super) fn copy_back(
        &mut self,
        routine: &Routine,
        call: &'r Call,
        base: usize,
    ) -> Halting<()> {
        let first_key = match self.keys.len() {
            0 => 0,
            all => all - loans(routine, call).map(|(_, loan)| kept_keys(loan)).sum::<usize>(),
        };
        let mut start = first_key;
        for (slot, loan) in loans(routine, call) {
            let (place, keys) = (&loan.place, start..start + kept_keys(loan));
            start = keys.end;
            match take(&mut self.stack[base + slot]) {
                Value::Unset => {}
                value if place.path.is_empty() => self.set(place, value)?,
                value if loan.is_settled => self.assign(place, value)?,
                value => self.with_keys(keys, |machine, keys| machine.store(place, keys, value))?,
            }
        }
        if start > first_key {
            self.keys.truncate(first_key);
        }
        Ok(())
    }
}

/// Each with the slot of its parameter.
#[inline(always)]
fn loans<'c>(
    routine: &Routine,
    call: &'c Call,
) -> impl DoubleEndedIterator<Item = (Slot, &'c Loan)> {
    routine.copied_back.iter().filter_map(|&slot| match &call.arguments[slot].kind {
        ExprKind::Lend(loan) => Some((slot, &**loan)),
        _ => None,
    })
}

fn kept_keys(loan: &Loan) -> usize {
    if loan.is_settled { 0 } else { loan.place.path.len() }
}
