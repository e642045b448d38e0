//! The shortcuts of `p.x`, and of the cell `p^`.

use std::cell::Cell;
use std::rc::Rc;

use super::leaves::store_if_taken;
use crate::compile::ir::shortcut::{Incoming, Memory, Part, Read, Seen};
use crate::compile::ir::{Expected, Place};
use crate::value::heap::Address;
use crate::value::{Check, Layout, Record, Value};

pub struct Field<B> {
    base: B,
    name: Name,
    /// The last type of record that was stored into, the field's position there, and its test.
    last_stored: Cell<(u32, u32, Check)>,
}

impl<B> Field<B> {
    pub fn new(base: B, name: &Rc<str>) -> Self {
        let name = Name { text: name.clone(), last_met: Cell::new((u32::MAX, 0)) };
        Self { base, name, last_stored: Cell::new((u32::MAX, 0, Check::default())) }
    }
}

struct Name {
    text: Rc<str>,
    /// The type of the last record that had it, and its position there.
    last_met: Cell<(u32, u32)>,
}

impl Name {
    #[inline(always)]
    fn known_position(&self, layout: &Layout) -> Option<usize> {
        let (id, position) = self.last_met.get();
        (id == layout.id).then_some(position as usize)
    }

    #[inline(always)]
    fn position(&self, layout: &Layout) -> Option<usize> {
        self.known_position(layout).or_else(|| self.search(layout))
    }

    #[cold]
    #[inline(never)]
    fn search(&self, layout: &Layout) -> Option<usize> {
        let position = layout.position(&self.text)?;
        self.last_met.set((layout.id, position.try_into().ok()?));
        Some(position)
    }

    #[cold]
    #[inline(never)]
    fn look_up<'v>(&self, record: &'v Record) -> Seen<'v> {
        Seen::of(self.search(&record.layout).and_then(|position| record.at(position)))
    }
}

impl<B: Read> Read for Field<B> {
    #[inline(always)]
    fn look<'v>(&'v self, memory: &'v Memory) -> Seen<'v> {
        let Seen::Held(Value::Record(record)) = self.base.look(memory) else {
            return Seen::Nothing;
        };
        match self.name.known_position(&record.layout) {
            Some(position) => Seen::of(record.at(position)),
            None => self.name.look_up(record),
        }
    }
}

impl<B: Part> Part for Field<B> {
    #[inline(always)]
    fn reach<'m>(&self, memory: &'m mut Memory) -> Option<&'m mut Value> {
        let Value::Record(record) = self.base.reach(memory)? else { return None };
        let record = Rc::get_mut(record)?;
        record.at_mut(self.name.position(&record.layout)?)
    }

    #[inline(never)]
    fn open<'m, 'p>(
        &self,
        memory: &'m mut Memory<'p>,
        incoming: Incoming<'_, 'p>,
    ) -> Option<(&'m mut Value, Expected<'p>)> {
        let records = &memory.program.records;
        // A record keeps its type, so the arrays above it need to know of nothing new.
        let unchanged = Incoming { value: &Value::Unset, ..incoming };
        let Value::Record(record) = self.base.open(memory, unchanged)?.0 else { return None };
        let record = Record::unique(record).ok()?;
        let (id, position) = (record.layout.id, self.name.position(&record.layout)?);
        let expected = Expected::from(records[id as usize].types[position].as_ref());
        self.last_stored.set((id, position as u32, expected.kind.check()));
        Some((record.at_mut(position)?, expected))
    }

    fn store<'p>(
        &self,
        memory: &mut Memory<'p>,
        place: &'p Place,
        value: Value,
    ) -> Result<(), Value> {
        let (id, position, check) = self.last_stored.get();
        if let Some(Value::Record(record)) = self.base.reach(memory)
            && let Some(record) = Rc::get_mut(record)
            && record.layout.id == id
            && let Some(field) = record.at_mut(position as usize)
            && check.passes(&value)
        {
            field.overwrite(value);
            return Ok(());
        }
        store_opened(self, memory, place, value)
    }
}

#[inline(never)]
fn store_opened<'p>(
    part: &dyn Part,
    memory: &mut Memory<'p>,
    place: &'p Place,
    value: Value,
) -> Result<(), Value> {
    match part.open(memory, Incoming { value: &value, depth: 0, declared: place.ty.as_ref() }) {
        Some((target, expected)) => store_if_taken(target, expected, value),
        None => Err(value),
    }
}

/// The cell that a pointer leads to.
pub struct Follow<P>(pub P);

impl<P: Read> Follow<P> {
    #[inline(always)]
    fn address(&self, memory: &Memory) -> Option<Address> {
        let Seen::Pointer(address) = self.0.look(memory) else { return None };
        Some(address)
    }
}

impl<P: Read> Read for Follow<P> {
    #[inline(always)]
    fn look<'v>(&'v self, memory: &'v Memory) -> Seen<'v> {
        // A freed cell has no value, so nothing is read in it.
        Seen::of(self.address(memory).and_then(|address| memory.heap.find(address)))
    }
}

impl<P: Read> Part for Follow<P> {
    #[inline(always)]
    fn reach<'m>(&self, memory: &'m mut Memory) -> Option<&'m mut Value> {
        memory.heap.find_mut(self.address(memory)?)
    }

    fn open<'m, 'p>(
        &self,
        memory: &'m mut Memory<'p>,
        _: Incoming<'_, 'p>,
    ) -> Option<(&'m mut Value, Expected<'p>)> {
        let address = self.address(memory).filter(|it| memory.heap.freed_at(*it).is_none())?;
        Some((memory.heap.get_mut(address), memory.program.target_of(address)))
    }

    fn store<'p>(
        &self,
        memory: &mut Memory<'p>,
        place: &'p Place,
        value: Value,
    ) -> Result<(), Value> {
        store_opened(self, memory, place, value)
    }
}
