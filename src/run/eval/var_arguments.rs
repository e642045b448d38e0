//! `var` arguments: they are copied in, and copied back.
//!
//! The place of one is fixed when it is evaluated. Unless it is settled, its path waits in
//! [`Machine::keys`] until the call returns.

use std::mem::take;
use std::ops::Range;
use std::rc::Rc;

use super::path::unshared;
use super::{Halting, Machine};
use crate::base::diagnostic::Fault;
use crate::base::limits;
use crate::compile::ir::{Call, Emptied, ExprKind, Routine, Slot, VarArgument};
use crate::value::digest::Digest;
use crate::value::{Comparison, Value};

impl<'r, const WATCHED: bool> Machine<'r, WATCHED> {
    #[inline(never)]
    pub(super) fn pass_var(&mut self, argument: &'r VarArgument) -> Halting<Value> {
        if !argument.place.path.is_empty() {
            return self.pass_var_part(argument);
        }
        let variable = &mut self.stack[self.base + argument.place.slot];
        let is_taken = argument.emptied == Emptied::AtOnce && variable.is_bulky();
        Ok(if is_taken { take(variable) } else { variable.duplicate() })
    }

    #[inline(never)]
    fn pass_var_part(&mut self, argument: &'r VarArgument) -> Halting<Value> {
        if argument.is_settled
            && let Some(simple) = &argument.place.simple
            && let Some(value) = self.find(simple)
        {
            return Ok(value.duplicate());
        }
        let keys = self.push_keys(&argument.place)?;
        let end = keys.start + kept_keys(argument);
        let value = self.with_keys(keys, |machine, keys| machine.fetch(&argument.place, keys));
        self.keys.truncate(end);
        let value = value?;
        if argument.place.is_shared() {
            self.passed_shared.push(value.duplicate());
        }
        Ok(value)
    }

    /// Empties `var` arguments, so that the callee, whose frame starts at `base`, alone holds their
    /// values.
    #[inline(never)]
    pub(super) fn move_var_arguments(&mut self, routine: &Routine, call: &Call, base: usize) {
        let mut end = self.keys.len();
        for (slot, argument) in var_arguments(routine, call).rev() {
            let keys = end - kept_keys(argument)..end;
            end = keys.start;
            if argument.emptied != Emptied::OnceCalled || !self.stack[base + slot].is_bulky() {
                continue;
            }
            match &argument.place.simple {
                _ if argument.place.path.is_empty() => {
                    self.stack[self.base + argument.place.slot].overwrite(Value::Unset)
                }
                Some(simple) if argument.is_settled => self.empty(simple),
                _ => self.move_by_keys(argument, keys),
            }
        }
    }

    #[inline(never)]
    fn move_by_keys(&mut self, argument: &VarArgument, keys: Range<usize>) {
        unshared(&mut self.stack[self.base + argument.place.slot], &self.keys[keys]).map(take);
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
            all => {
                all - var_arguments(routine, call)
                    .map(|(_, argument)| kept_keys(argument))
                    .sum::<usize>()
            }
        };
        if !self.passed_shared.is_empty() {
            self.refuse_two_names(routine, call, base)?;
        }
        let mut start = first_key;
        for (slot, argument) in var_arguments(routine, call) {
            let (place, keys) = (&argument.place, start..start + kept_keys(argument));
            start = keys.end;
            match take(&mut self.stack[base + slot]) {
                Value::Unset => {}
                value if place.path.is_empty() => self.set(place, value)?,
                value if argument.is_settled => self.assign(place, value)?,
                value => self.with_keys(keys, |machine, keys| machine.store(place, keys, value))?,
            }
        }
        if start > first_key {
            self.keys.truncate(first_key);
        }
        Ok(())
    }

    /// To copy back would undo what the call has stored in a shared argument under another name.
    #[inline(never)]
    fn refuse_two_names(&mut self, routine: &Routine, call: &'r Call, base: usize) -> Halting<()> {
        let mut end = self.keys.len();
        for (slot, argument) in var_arguments(routine, call).rev() {
            let (place, keys) = (&argument.place, end - kept_keys(argument)..end);
            end = keys.start;
            let Some(passed) = place.is_shared().then(|| self.passed_shared.pop()).flatten() else {
                continue;
            };
            let now = self.with_keys(keys, |machine, keys| machine.fetch(place, keys))?;
            if !is_same(&now, &passed) && !is_same(&now, &self.stack[base + slot]) {
                let (name, routine) = (self.sources.excerpt(place.span), routine.name.clone());
                return Err(self.fail(Fault::ChangedUnderTwoNames { name, routine }, place.span));
            }
        }
        Ok(())
    }
}

/// Unlike `=`, it takes any two values, and is quick on one that has not been touched.
fn is_same(first: &Value, second: &Value) -> bool {
    let fingerprint = |value| Digest::new(limits::CELLS).exact([value]);
    match (first, second) {
        (Value::Unset, Value::Unset) => true,
        (Value::Array(own), Value::Array(other)) if Rc::ptr_eq(own, other) => true,
        (Value::Record(own), Value::Record(other)) if Rc::ptr_eq(own, other) => true,
        (Value::Dictionary(own), Value::Dictionary(other)) if Rc::ptr_eq(own, other) => true,
        _ => (Comparison::Equal.at_sight(first, second))
            .unwrap_or_else(|| fingerprint(first) == fingerprint(second)),
    }
}

/// The `var` arguments of a call, each with the slot of its parameter.
#[inline(always)]
fn var_arguments<'c>(
    routine: &Routine,
    call: &'c Call,
) -> impl DoubleEndedIterator<Item = (Slot, &'c VarArgument)> {
    routine.copied_back.iter().filter_map(|&slot| match &call.arguments[slot].kind {
        ExprKind::VarArgument(argument) => Some((slot, &**argument)),
        _ => None,
    })
}

fn kept_keys(argument: &VarArgument) -> usize {
    if argument.is_settled { 0 } else { argument.place.path.len() }
}
