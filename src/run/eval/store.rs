//! Writes to variables, cells and fields.
//!
//! A store tries the cheapest way first: by the place's shortcut, then in one walk along its keys.
//! Only [`Machine::store_any`] converts, copies and finds wrong keys or types.

use std::mem::take;
use std::rc::Rc;

use super::path::{enter, reach, split, unshared};
use super::{Event, Halting, Holder, Key, Machine, emit, variables};
use crate::base::diagnostic::Fallible;
use crate::compile::ir::{Place, Slot};
use crate::value::{Array, Text, Value};

impl<'r, const WATCHED: bool> Machine<'r, WATCHED> {
    /// Stores into a whole variable.
    #[inline(always)]
    pub(super) fn set(&mut self, place: &'r Place, value: Value) -> Halting<()> {
        if !place.check.passes(&value) {
            return self.set_typed(place, value);
        }
        self.memory.local_mut(place.slot).overwrite(value);
        self.announce_store(place.slot, &[])
    }

    #[inline(never)]
    fn set_typed(&mut self, place: &'r Place, value: Value) -> Halting<()> {
        if !self.takes(place.ty.as_ref().into(), &value) {
            return self.store_any(place, &[], value);
        }
        self.memory.local_mut(place.slot).overwrite(value);
        self.announce_store(place.slot, &[])
    }

    /// Stores into a cell, a field or a global variable.
    #[inline(always)]
    pub(super) fn assign(&mut self, place: &'r Place, value: Value) -> Halting<()> {
        let left = match &place.shortcut {
            Some(it) if !WATCHED => it.store(&mut self.memory, place, value),
            _ => Err(value),
        };
        left.or_else(|value| self.assign_by_keys(place, value))
    }

    #[inline(never)]
    fn assign_by_keys(&mut self, place: &'r Place, value: Value) -> Halting<()> {
        match &*place.path {
            [only] => {
                let keys = [self.key_of(only)?];
                self.store_quickly(place, &keys, value)
            }
            [first, second] => {
                let keys = [self.key_of(first)?, self.key_of(second)?];
                self.store_quickly(place, &keys, value)
            }
            _ => self.assign_anywhere(place, value),
        }
    }

    #[inline(never)]
    fn assign_anywhere(&mut self, place: &'r Place, value: Value) -> Halting<()> {
        let keys = self.push_keys(place)?;
        self.with_keys(keys.clone(), |machine, keys| machine.store_quickly(place, keys, value))?;
        self.keys.truncate(keys.start);
        Ok(())
    }

    /// A value that replaces another of its type needs no check.
    #[inline(always)]
    pub(super) fn store_quickly(
        &mut self,
        place: &'r Place,
        keys: &[Key<'r>],
        value: Value,
    ) -> Halting<()> {
        let (root, inner) = self.root(place.slot, keys);
        match unshared(root, inner) {
            Some(target) if target.has_type_of(&value) => {
                target.overwrite(value);
                self.announce_store(place.slot, keys)
            }
            _ => self.store(place, keys, value),
        }
    }

    #[inline(never)]
    pub(super) fn store(
        &mut self,
        place: &'r Place,
        keys: &[Key<'r>],
        mut value: Value,
    ) -> Halting<()> {
        if let Some(written) = self.store_plainly(place, keys, &mut value) {
            self.at(place.span, written)?;
            return self.announce_store(place.slot, keys);
        }
        self.store_any(place, keys, value)
    }

    /// Stores in one walk, if there is nothing to copy or to convert, and no mistake.
    #[inline(always)]
    fn store_plainly(
        &mut self,
        place: &'r Place,
        keys: &[Key<'r>],
        value: &mut Value,
    ) -> Option<Fallible<()>> {
        let (records, (last, way)) = (&self.memory.program.records, keys.split_last()?);
        let (container, expected) = self.open(place, way, value, 1)?;
        if let (Value::Array(array), &Key::Index(index)) = (&mut *container, last)
            && array.offset(index) == array.len()
        {
            let fits = !array.is_fixed && expected.of_cells().plainly_takes(value);
            return Some(Rc::get_mut(array).filter(|_| fits)?.push(take(value)));
        }
        if let Value::Dictionary(dictionary) = container {
            let entry = Rc::get_mut(dictionary)?.place(&*last.hashed()?);
            return Some(entry.map(|entry| entry.overwrite(take(value))));
        }
        let (target, expected) = enter((container, expected), last, (value, 0), records)?;
        expected.plainly_takes(value).then(|| target.overwrite(take(value))).map(Ok)
    }

    /// Checks, converts, and copies what is shared.
    #[inline(never)]
    fn store_any(&mut self, place: &'r Place, keys: &[Key<'r>], value: Value) -> Halting<()> {
        let value = self.checked(place, keys, value)?;
        self.release(&place.dead);
        let first_index = self.memory.program.first_index;
        let (root, inner) = self.root(place.slot, keys);
        let written = write(root, inner, value, first_index);
        self.at(place.span, written)?;
        self.announce_store(place.slot, keys)?;
        self.after_bulk_work(place.span)
    }

    /// The value as a place would hold it.
    #[inline(always)]
    pub(super) fn checked(
        &mut self,
        place: &'r Place,
        keys: &[Key<'r>],
        value: Value,
    ) -> Halting<Value> {
        let expected = self.expected_at(place, keys)?;
        self.conform(value, expected, place.span, &|machine| machine.place_name(place, keys))
    }

    #[inline(always)]
    pub(super) fn announce_store(&mut self, slot: Slot, path: &[Key]) -> Halting<()> {
        if WATCHED {
            let (holder, path) = split(slot, path);
            if let (Holder::Local(slot), []) = (holder, path) {
                let (value, variables) =
                    (self.memory.local(slot), variables!(self, self.memory.base));
                emit!(self, Event::Store { holder, path, value, whole: value, variables });
                return Ok(());
            }
            let whole = self.held_by(holder).clone();
            let value = path
                .iter()
                .try_fold(whole.clone(), |container, key| self.select(&container, key))
                .unwrap_or_default();
            let variables = variables!(self, self.memory.base);
            emit!(self, Event::Store { holder, path, value: &value, whole: &whole, variables });
        }
        Ok(())
    }
}

/// Writes at the end of a path that [`Machine::expected_at`] has checked.
fn write(root: &mut Value, keys: &[Key], value: Value, first_index: i64) -> Fallible<()> {
    let Some((last, way)) = keys.split_last() else {
        root.overwrite(value);
        return Ok(());
    };
    match (reach(root, way, &value, 1)?, last, &value) {
        (Value::Array(array), &Key::Index(index), _) if array.offset(index) == array.len() => {
            Array::unique(array)?.push(value)?
        }
        (Value::Text(text), &Key::Index(index), Value::Char(letter)) => {
            Text::unique(text)?.chars_mut()[(index - first_index) as usize] = letter.get()
        }
        (container, ..) => {
            reach(container, std::slice::from_ref(last), &value, 0)?.overwrite(value)
        }
    }
    Ok(())
}
