//! The shortcut of `t[i]`, in an array, a text or a dictionary.

use std::rc::Rc;

use super::leaves::as_value;
use crate::compile::ir::shortcut::{Incoming, Memory, Part, Read, Root, Seen};
use crate::compile::ir::{Expected, Place};
use crate::value::{Hashed, Letter, Value};

/// An index that is a variable, with what is added to it.
pub struct Shifted(pub Root, pub i64);

impl Read for Shifted {
    #[inline(always)]
    fn look<'v>(&'v self, memory: &'v Memory) -> Seen<'v> {
        let key = memory.stack.get(self.0.position(memory));
        if let Some(Value::Int(index)) = key {
            return index.checked_add(self.1).map_or(Seen::Nothing, Seen::Int);
        }
        std::hint::cold_path();
        Seen::of(key.filter(|_| self.1 == 0))
    }

    #[inline(always)]
    fn integer(&self, memory: &Memory) -> Option<i64> {
        memory.stack.get(self.0.position(memory))?.as_int()?.checked_add(self.1)
    }
}

pub struct Item<B, I> {
    pub base: B,
    pub index: I,
    /// Whether it also takes the keys that are long to hash, during which nothing polls Ctrl-C.
    pub takes_any_key: bool,
}

impl<B: Read, I: Read> Read for Item<B, I> {
    #[inline(always)]
    fn look<'v>(&'v self, memory: &'v Memory) -> Seen<'v> {
        let index = self.index.look(memory);
        let Seen::Held(container) = self.base.look(memory) else { return Seen::Nothing };
        if let (Value::Array(array), Seen::Int(index)) = (container, index) {
            return Seen::of(array.get(index));
        }
        std::hint::cold_path();
        match (container, index) {
            (Value::Text(text), Seen::Int(index)) => {
                let letter = memory.text_offset(index).and_then(|offset| text.get(offset));
                letter.map_or(Seen::Nothing, |letter| Seen::Char(Letter::new(letter)))
            }
            _ => entry(container, index),
        }
    }
}

#[inline(never)]
fn entry<'v>(container: &'v Value, key: Seen) -> Seen<'v> {
    let Value::Dictionary(dictionary) = container else { return Seen::Nothing };
    Seen::of(as_value(key, |key| dictionary.find_quickly(key).flatten()))
}

impl<B: Part, I: Read> Part for Item<B, I> {
    #[inline(always)]
    fn reach<'m>(&self, memory: &'m mut Memory) -> Option<&'m mut Value> {
        let Some(index) = self.index.integer(memory) else {
            return reach_by_key(&self.base, &self.index, self.takes_any_key, memory);
        };
        match self.base.reach(memory)? {
            Value::Array(array) => Rc::get_mut(array)?.get_mut(index),
            other => entry_mut(other, Value::Int(index)),
        }
    }

    fn open<'m, 'p>(
        &self,
        memory: &'m mut Memory<'p>,
        incoming: Incoming<'_, 'p>,
    ) -> Option<(&'m mut Value, Expected<'p>)> {
        let key = quick_key(self.index.look(memory))?;
        open_item(&self.base, key, memory, incoming)
    }

    fn store<'p>(
        &self,
        memory: &mut Memory<'p>,
        place: &'p Place,
        value: Value,
    ) -> Result<(), Value> {
        if let Some(index) = self.index.integer(memory)
            && let Some(Value::Array(array)) = self.base.reach(memory)
            && let Some(cell) = Rc::get_mut(array).and_then(|array| array.get_mut(index))
            && cell.has_type_of(&value)
        {
            cell.overwrite(value);
            return Ok(());
        }
        self.store_unlike(memory, place, value)
    }
}

impl<B: Part, I: Read> Item<B, I> {
    #[inline(never)]
    fn store_unlike<'p>(
        &self,
        memory: &mut Memory<'p>,
        place: &'p Place,
        value: Value,
    ) -> Result<(), Value> {
        let key = quick_key(self.index.look(memory));
        let offset = key.as_ref().and_then(|key| memory.text_offset(key.as_int()?));
        match (
            key,
            self.base
                .open(memory, Incoming { value: &value, depth: 1, declared: place.ty.as_ref() }),
        ) {
            (Some(key), Some((container, expected))) => {
                store_item(container, key, expected.of_cells(), offset, value)
            }
            _ => Err(value),
        }
    }
}

#[inline(always)]
fn quick_key(index: Seen) -> Option<Value> {
    match index {
        Seen::Int(index) => Some(Value::Int(index)),
        Seen::Char(letter) => Some(Value::Char(letter)),
        Seen::Held(key) if key.is_quick_key() => Some(key.duplicate()),
        _ => None,
    }
}

#[inline(never)]
fn reach_by_key<'m>(
    base: &dyn Part,
    index: &dyn Read,
    takes_any_key: bool,
    memory: &'m mut Memory,
) -> Option<&'m mut Value> {
    let key = index.look(memory).to_value();
    if key.is_unset() || !(takes_any_key || key.is_quick_key()) {
        return None;
    }
    match base.reach(memory)? {
        Value::Array(array) => Rc::get_mut(array)?.get_mut(key.to_whole()?.as_int()?),
        other => entry_mut(other, key),
    }
}

#[inline(never)]
fn entry_mut(container: &mut Value, key: Value) -> Option<&mut Value> {
    let Value::Dictionary(dictionary) = container else { return None };
    Rc::get_mut(dictionary)?.get_mut(&Hashed::new(key).ok()?)
}

#[inline(never)]
fn open_item<'m, 'p>(
    base: &dyn Part,
    key: Value,
    memory: &'m mut Memory<'p>,
    incoming: Incoming<'_, 'p>,
) -> Option<(&'m mut Value, Expected<'p>)> {
    let (container, expected) =
        base.open(memory, Incoming { depth: incoming.depth + 1, ..incoming })?;
    let item = match container {
        Value::Array(array) => {
            let array = Rc::get_mut(array)?;
            array.admit(incoming.value, incoming.depth);
            array.get_mut(key.into_int().ok()?)
        }
        other => entry_mut(other, key),
    };
    Some((item?, expected.of_cells()))
}

#[inline(never)]
fn store_item(
    container: &mut Value,
    key: Value,
    expected: Expected,
    text_offset: Option<usize>,
    value: Value,
) -> Result<(), Value> {
    let target = match (container, &value) {
        (Value::Array(array), _) if expected.plainly_takes(&value) => {
            Rc::get_mut(array).zip(key.into_int().ok()).and_then(|(array, index)| {
                array.admit(&value, 0);
                array.get_mut(index)
            })
        }
        (Value::Dictionary(dictionary), _) => Rc::get_mut(dictionary)
            .and_then(|dictionary| dictionary.place(&Hashed::new(key).ok()?).ok()),
        (Value::Text(text), Value::Char(letter)) => {
            let target = (Rc::get_mut(text).zip(text_offset))
                .and_then(|(text, offset)| text.chars_mut().get_mut(offset));
            return target.map(|target| *target = letter.get()).ok_or(value);
        }
        _ => None,
    };
    match target {
        Some(target) => target.overwrite(value),
        None => return Err(value),
    }
    Ok(())
}
