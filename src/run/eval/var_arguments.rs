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
use crate::compile::ir::shortcut::Seen;
use crate::compile::ir::{Call, Emptied, ExprKind, Place, Routine, Slot, VarArgument};
use crate::value::{self, Value};

impl<'r, const WATCHED: bool> Machine<'r, WATCHED> {
    #[inline(always)]
    pub(super) fn pass_var(&mut self, argument: &'r VarArgument) -> Halting<Value> {
        if !argument.place.path.is_empty() {
            return self.pass_var_part(argument);
        }
        let variable = self.memory.local_mut(argument.place.slot);
        let is_taken =
            variable.is_on_heap() && argument.emptied == Emptied::AtOnce && variable.is_bulky();
        Ok(if is_taken { take(variable) } else { variable.duplicate() })
    }

    #[inline(never)]
    fn pass_var_part(&mut self, argument: &'r VarArgument) -> Halting<Value> {
        let value = match argument.is_settled {
            true => self.fetch_settled(&argument.place)?,
            false => {
                let keys = self.push_keys(&argument.place)?;
                self.with_keys(keys, |machine, keys| machine.fetch(&argument.place, keys))?
            }
        };
        if argument.has_two_names {
            self.passed_shared.push(value.duplicate());
        }
        Ok(value)
    }

    #[inline(always)]
    fn fetch_settled(&mut self, place: &'r Place) -> Halting<Value> {
        match place.shortcut.as_ref().map(|shortcut| shortcut.look(&self.memory)) {
            None | Some(Seen::Nothing) => self.fetch_by_keys(place),
            Some(seen) => Ok(seen.to_value()),
        }
    }

    #[inline(never)]
    fn fetch_by_keys(&mut self, place: &'r Place) -> Halting<Value> {
        let keys = self.push_keys(place)?;
        let value = self.with_keys(keys.clone(), |machine, keys| machine.fetch(place, keys));
        self.keys.truncate(keys.start);
        value
    }

    /// Empties `var` arguments, so that the callee, whose frame starts at `base`, alone holds their
    /// values.
    #[inline(never)]
    pub(super) fn move_var_arguments(
        &mut self,
        routine: &Routine,
        call: &'r Call,
        base: usize,
    ) -> Halting<()> {
        let mut end = self.keys.len();
        for (slot, argument) in var_arguments(routine, call).rev() {
            let (place, keys) = (&argument.place, end - kept_keys(argument)..end);
            end = keys.start;
            if argument.emptied != Emptied::OnceCalled
                || !self.memory.stack[base + slot].is_bulky()
                // An observer is shown what is shared in every call.
                || WATCHED && place.is_shared()
            {
                continue;
            }
            if place.path.is_empty() {
                self.memory.local_mut(place.slot).overwrite(Value::Unset);
            } else if !argument.is_settled {
                self.move_by_keys(place, keys);
            } else if let Some(it) =
                place.shortcut.as_ref().and_then(|it| it.reach(&mut self.memory))
            {
                it.overwrite(Value::Unset);
            } else {
                let keys = self.push_keys(place)?;
                self.move_by_keys(place, keys.clone());
                self.keys.truncate(keys.start);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn move_by_keys(&mut self, place: &Place, keys: Range<usize>) {
        self.with_keys(keys, |machine, keys| {
            let (root, inner) = machine.root(place.slot, keys);
            unshared(root, inner).map(take);
        });
    }

    #[inline(always)]
    pub(super) fn copy_back(
        &mut self,
        routine: &Routine,
        call: &'r Call,
        base: usize,
    ) -> Halting<()> {
        if !call.passes_locals_only {
            return self.copy_back_anywhere(routine, call, base);
        }
        for (slot, argument) in var_arguments(routine, call) {
            match take(&mut self.memory.stack[base + slot]) {
                unset @ Value::Unset => unset.discard(),
                value => self.set(&argument.place, value)?,
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn copy_back_anywhere(
        &mut self,
        routine: &Routine,
        call: &'r Call,
        base: usize,
    ) -> Halting<()> {
        let first_key = match self.keys.len() {
            0 => 0,
            all => all - var_arguments(routine, call).map(|it| kept_keys(it.1)).sum::<usize>(),
        };
        if !self.passed_shared.is_empty() {
            self.refuse_two_names(routine, call, base)?;
        }
        let mut start = first_key;
        for (slot, argument) in var_arguments(routine, call) {
            let (place, keys) = (&argument.place, start..start + kept_keys(argument));
            start = keys.end;
            match take(&mut self.memory.stack[base + slot]) {
                unset @ Value::Unset => unset.discard(),
                value if place.path.is_empty() || argument.is_settled => self.put(place, value)?,
                value => self.with_keys(keys, |machine, keys| machine.store(place, keys, value))?,
            }
        }
        if start > first_key {
            self.keys.truncate(first_key);
        }
        Ok(())
    }

    /// To copy back would undo what the call has stored in a shared argument under another name.
    #[inline(always)]
    fn refuse_two_names(&mut self, routine: &Routine, call: &'r Call, base: usize) -> Halting<()> {
        let mut end = self.keys.len();
        for (slot, argument) in var_arguments(routine, call).rev() {
            let (place, keys) = (&argument.place, end - kept_keys(argument)..end);
            end = keys.start;
            let Some(passed) = argument.has_two_names.then(|| self.passed_shared.pop()).flatten()
            else {
                continue;
            };
            let now = match argument.is_settled {
                true => self.fetch_settled(place)?,
                false => self.with_keys(keys, |machine, keys| machine.fetch(place, keys))?,
            };
            let is_kept = is_same(&now, &passed) || is_same(&now, &self.memory.stack[base + slot]);
            now.discard();
            passed.discard();
            if !is_kept {
                let (name, routine) = (self.sources.excerpt(place.span), routine.name.clone());
                return Err(self.fail(Fault::ChangedUnderTwoNames { name, routine }, place.span));
            }
        }
        Ok(())
    }
}

/// It is quick on a value that has not been touched.
#[inline(always)]
fn is_same(first: &Value, second: &Value) -> bool {
    match (first, second) {
        (Value::Pointer(own), Value::Pointer(other)) => own == other,
        (Value::Int(own), Value::Int(other)) => own == other,
        (Value::Null, Value::Null) => true,
        _ => is_same_value(first, second),
    }
}

#[inline(never)]
fn is_same_value(first: &Value, second: &Value) -> bool {
    match (first, second) {
        (Value::Array(own), Value::Array(other)) if Rc::ptr_eq(own, other) => true,
        (Value::Record(own), Value::Record(other)) if Rc::ptr_eq(own, other) => true,
        (Value::Dictionary(own), Value::Dictionary(other)) if Rc::ptr_eq(own, other) => true,
        // What is too large to compare has the benefit of the doubt.
        _ => value::equal(first, second).unwrap_or(true),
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
