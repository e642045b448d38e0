//! Evaluates the path of a place to keys, and follows them.

use std::mem::take;
use std::ops::Range;
use std::rc::Rc;

use super::{Halt, Halting, Holder, Key, Machine};
use crate::base::diagnostic::{Fallible, Fault};
use crate::compile::ir::{Expected, Expr, Place, RecordType, Select, Selector, Slot};
use crate::value::{Array, Dictionary, Kind, Leaf, Record, Value};

impl<'r, const WATCHED: bool> Machine<'r, WATCHED> {
    #[inline(always)]
    pub(super) fn key_of(&mut self, selector: &'r Selector) -> Halting<Key<'r>> {
        match &selector.by {
            Select::Index(index) => {
                let key = self.eval(index)?;
                self.key(key, index.span)
            }
            Select::Field(field) => Ok(Key::Field(field)),
            Select::Global(slot) => Ok(Key::Shared(Holder::Global(*slot))),
            Select::Cell(pointer) => self.cell_key(pointer),
        }
    }

    #[inline(never)]
    fn cell_key(&mut self, pointer: &'r Expr) -> Halting<Key<'r>> {
        self.live_address(pointer, false).map(|address| Key::Shared(Holder::Cell(address)))
    }

    #[inline(always)]
    pub(super) fn held_by(&self, holder: Holder) -> &Value {
        match holder {
            Holder::Local(slot) => self.memory.local(slot),
            Holder::Global(slot) => &self.memory.stack[slot],
            Holder::Cell(address) => self.memory.heap.get(address),
        }
    }

    /// The value that a place lies in, and the keys that lead on from there.
    #[inline(always)]
    pub(super) fn root<'k>(
        &mut self,
        slot: Slot,
        keys: &'k [Key<'r>],
    ) -> (&mut Value, &'k [Key<'r>]) {
        match split(slot, keys) {
            (Holder::Local(slot), keys) => (self.memory.local_mut(slot), keys),
            (Holder::Global(slot), keys) => (&mut self.memory.stack[slot], keys),
            (Holder::Cell(address), keys) => (self.memory.heap.get_mut(address), keys),
        }
    }

    /// The declared type of that value.
    #[inline(always)]
    fn expected_of_root(&self, place: &'r Place, keys: &[Key]) -> Expected<'r> {
        match keys.first() {
            Some(Key::Shared(Holder::Cell(address))) => self.memory.program.target_of(*address),
            _ => place.ty.as_ref().into(),
        }
    }

    /// A call may have freed the cell since its key was worked out.
    #[inline(always)]
    fn check_root(&mut self, place: &Place, holder: Holder) -> Halting<()> {
        match holder {
            Holder::Cell(address) if self.memory.heap.freed_at(address).is_some() => {
                Err(self.no_cell(&Value::Pointer(address), place.path[0].base, false))
            }
            _ => Ok(()),
        }
    }

    /// Evaluates a place's path onto [`Machine::keys`], and returns where it lies.
    #[inline(always)]
    pub(super) fn push_keys(&mut self, place: &'r Place) -> Halting<Range<usize>> {
        let start = self.keys.len();
        for selector in &place.path {
            let key = self.key_of(selector)?;
            self.keys.push(key);
        }
        Ok(start..self.keys.len())
    }

    /// Hands some of [`Machine::keys`] to an operation on the machine.
    #[inline(always)]
    pub(super) fn with_keys<T>(
        &mut self,
        range: Range<usize>,
        operation: impl FnOnce(&mut Self, &[Key<'r>]) -> T,
    ) -> T {
        let keys = take(&mut self.keys);
        let result = operation(self, &keys[range]);
        self.keys = keys;
        result
    }

    /// The end of a path and its declared type, if it exists and nothing on the way is shared.
    /// `incoming` may be stored `below` levels under it.
    #[inline(always)]
    pub(super) fn open(
        &mut self,
        place: &'r Place,
        keys: &[Key<'r>],
        incoming: &Value,
        below: usize,
    ) -> Option<(&mut Value, Expected<'r>)> {
        let (records, expected) =
            (&self.memory.program.records, self.expected_of_root(place, keys));
        let (root, keys) = self.root(place.slot, keys);
        let mut reached = (root, expected);
        for (level, key) in keys.iter().enumerate() {
            let depth = keys.len() - level - 1 + below;
            reached = enter(reached, key, (incoming, depth), records)?;
        }
        Some(reached)
    }

    /// Checks that a place can be written to, and finds the type that it must hold.
    pub(super) fn expected_at(
        &mut self,
        place: &'r Place,
        keys: &[Key<'r>],
    ) -> Halting<Expected<'r>> {
        let (holder, inner) = split(place.slot, keys);
        self.check_root(place, holder)?;
        let (mut container, mut expected) =
            (self.held_by(holder), self.expected_of_root(place, keys));
        for (level, key) in keys.iter().enumerate().skip(keys.len() - inner.len()) {
            let is_last = level + 1 == keys.len();
            expected = match (container, key) {
                (Value::Record(record), Key::Field(field)) => {
                    self.expected_of_field(&record.layout, field)
                }
                _ => expected.of_cells(),
            };
            container = match (self.child(container, key), container, key) {
                (Some(child), ..) => child,
                (_, Value::Dictionary(_), Key::Index(_) | Key::Other(_)) if is_last => break,
                (_, Value::Array(array), &Key::Index(index))
                    if is_last && !array.is_fixed && array.offset(index) == array.len() =>
                {
                    break;
                }
                _ if is_last && container.is_text() && self.select(container, key).is_some() => {
                    return Ok(Expected { kind: Kind::of(Leaf::Character), bounds: &[] });
                }
                _ => return Err(self.no_place(place, keys, level, true)),
            };
        }
        Ok(expected)
    }

    /// The value in a place, which need not have one yet.
    #[inline(always)]
    pub(super) fn fetch(&mut self, place: &'r Place, keys: &[Key<'r>]) -> Halting<Value> {
        let (holder, inner) = split(place.slot, keys);
        self.check_root(place, holder)?;
        match inner
            .iter()
            .try_fold(self.held_by(holder), |container, key| self.child(container, key))
        {
            Some(value) => Ok(value.duplicate()),
            None => self.fetch_character(place, keys),
        }
    }

    /// The value at the end of a path that ends in a text, or leads nowhere.
    #[inline(never)]
    fn fetch_character(&mut self, place: &'r Place, keys: &[Key<'r>]) -> Halting<Value> {
        let (holder, inner) = split(place.slot, keys);
        let mut value = self.held_by(holder).clone();
        for (level, key) in keys.iter().enumerate().skip(keys.len() - inner.len()) {
            value =
                self.select(&value, key).ok_or_else(|| self.no_place(place, keys, level, false))?;
        }
        Ok(value)
    }

    /// The key at `level` selects nothing.
    #[cold]
    fn no_place(&mut self, place: &Place, keys: &[Key], level: usize, is_write: bool) -> Halt {
        let (holder, way) = split(place.slot, &keys[..level]);
        let root = self.held_by(holder).clone();
        if root.is_unset() && !place.is_shared() {
            return self.unset_variable(place.slot, place.path[0].base);
        }
        let container = way
            .iter()
            .try_fold(root, |container, key| self.select(&container, key))
            .unwrap_or_default();
        let (name, is_last) = (self.place_name(place, &keys[..level]), level + 1 == keys.len());
        let fault = self.no_item(&container, &keys[level], name, is_write && is_last);
        let fault = match (fault, keys.get(level + 1)) {
            (
                Fault::MissingKey { name: Some(name), key, .. },
                Some(Key::Index(_) | Key::Other(_)),
            ) if is_write => Fault::MissingRow { name, key },
            (fault, _) => fault,
        };
        let span = match (&fault, &place.path[level].by) {
            (Fault::WholeIndex(_), Select::Index(index)) => index.span,
            _ => place.span,
        };
        self.fail(fault, span)
    }

    #[cold]
    pub(super) fn place_name(&self, place: &Place, keys: &[Key]) -> String {
        let root = self.sources.excerpt(place.path.first().map_or(place.span, |first| first.base));
        keys.iter().take(20).fold(root, |name, key| format!("{name}{key}"))
    }
}

/// What a place lies in, and the keys that lead on from there.
#[inline(always)]
pub fn split<'k, 'r>(slot: Slot, keys: &'k [Key<'r>]) -> (Holder, &'k [Key<'r>]) {
    match keys {
        [Key::Shared(holder), inner @ ..] => (*holder, inner),
        _ => (Holder::Local(slot), keys),
    }
}

/// The end of a path, if it exists and can be written to without copying anything on the way.
#[inline(always)]
pub fn unshared<'v>(root: &'v mut Value, keys: &[Key]) -> Option<&'v mut Value> {
    let mut target = root;
    for key in keys {
        target = match (target, key) {
            (Value::Array(array), &Key::Index(index)) => Rc::get_mut(array)?.get_mut(index)?,
            (Value::Record(record), Key::Field(field)) => Rc::get_mut(record)?.field_mut(field)?,
            (Value::Dictionary(dictionary), _) => entry(dictionary, key)?,
            _ => return None,
        };
    }
    Some(target)
}

/// One level of [`Machine::open`].
#[inline(always)]
pub fn enter<'v, 'r>(
    (container, expected): (&'v mut Value, Expected<'r>),
    key: &Key,
    (incoming, depth): (&Value, usize),
    records: &'r [Rc<RecordType>],
) -> Option<(&'v mut Value, Expected<'r>)> {
    match (container, key) {
        (Value::Array(array), &Key::Index(index)) => {
            let array = Rc::get_mut(array)?;
            array.admit(incoming, depth);
            Some((array.get_mut(index)?, expected.of_cells()))
        }
        (Value::Record(record), Key::Field(field)) => {
            let position = record.layout.position(field)?;
            let ty = records[record.layout.id as usize].types[position].as_ref();
            Some((Rc::get_mut(record)?.fields.get_mut(position)?, ty.into()))
        }
        (Value::Dictionary(dictionary), _) => Some((entry(dictionary, key)?, expected.of_cells())),
        _ => None,
    }
}

#[inline(never)]
fn entry<'d>(dictionary: &'d mut Rc<Dictionary>, key: &Key) -> Option<&'d mut Value> {
    Rc::get_mut(dictionary)?.get_mut(&*key.hashed()?)
}

/// The end of a checked path, after copying what is shared on the way. `incoming` is about to be
/// stored `below` levels under it.
pub fn reach<'v>(
    root: &'v mut Value,
    keys: &[Key],
    incoming: &Value,
    below: usize,
) -> Fallible<&'v mut Value> {
    let mut target = root;
    for (level, key) in keys.iter().enumerate() {
        let inner = match (target, key) {
            (Value::Array(array), &Key::Index(index)) => {
                let array = Array::unique(array)?;
                array.admit(incoming, keys.len() - level - 1 + below);
                array.get_mut(index)
            }
            (Value::Record(record), Key::Field(field)) => Record::unique(record)?.field_mut(field),
            (Value::Dictionary(dictionary), _) => {
                let dictionary = Dictionary::unique(dictionary)?;
                key.hashed().map(|key| dictionary.place(&key)).transpose()?
            }
            // The one character of a text of length one.
            (character, _) => Some(character),
        };
        target = inner.ok_or_else(|| Fault::UnsetCell { name: key.to_string() })?;
    }
    Ok(target)
}
