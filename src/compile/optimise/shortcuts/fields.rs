//! The shortcuts of `p.x`, and of the cell `p^`.

use std::cell::Cell;
use std::rc::Rc;

use crate::compile::ir::shortcut::{Incoming, Memory, Part, Read, Seen};
use crate::compile::ir::{Expected, Type};
use crate::value::heap::Address;
use crate::value::{Layout, Record, Value};

pub struct Field<B> {
    base: B,
    name: Name,
}

impl<B> Field<B> {
    pub fn new(base: B, name: &Rc<str>) -> Self {
        Self { base, name: Name { text: name.clone(), last_met: Cell::new((u32::MAX, 0)) } }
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
        Seen::of(self.search(&record.layout).and_then(|position| record.fields.get(position)))
    }

    /// The field, with the index of its record's type and its position.
    #[inline(always)]
    fn within<'v>(&self, container: &'v mut Value) -> Option<(&'v mut Value, usize, usize)> {
        let Value::Record(record) = container else { return None };
        let Record { layout, fields, .. } = Rc::get_mut(record)?;
        let position = self.known_position(layout).or_else(|| self.search(layout))?;
        Some((fields.get_mut(position)?, layout.id as usize, position))
    }
}

impl<B: Read> Read for Field<B> {
    #[inline(always)]
    fn look<'v>(&'v self, memory: &'v Memory) -> Seen<'v> {
        let Seen::Held(Value::Record(record)) = self.base.look(memory) else {
            return Seen::Nothing;
        };
        match self.name.known_position(&record.layout) {
            Some(position) => Seen::of(record.fields.get(position)),
            None => self.name.look_up(record),
        }
    }
}

impl<B: Part> Part for Field<B> {
    #[inline(always)]
    fn reach<'m>(&self, memory: &'m mut Memory) -> Option<&'m mut Value> {
        Some(self.name.within(self.base.reach(memory)?)?.0)
    }

    fn open<'m, 'p>(
        &self,
        memory: &'m mut Memory<'p>,
        _: Incoming<'_, 'p>,
    ) -> Option<(&'m mut Value, Expected<'p>)> {
        let records = &memory.program.records;
        let (field, id, position) = self.name.within(self.base.reach(memory)?)?;
        Some((field, records.get(id)?.types.get(position)?.as_ref().into()))
    }

    fn store<'p>(
        &self,
        memory: &mut Memory<'p>,
        _: Option<&'p Type>,
        value: Value,
    ) -> Result<(), Value> {
        let records = &memory.program.records;
        let Some((field, id, position)) =
            self.base.reach(memory).and_then(|it| self.name.within(it))
        else {
            return Err(value);
        };
        if field.has_type_of(&value) {
            field.overwrite(value);
            return Ok(());
        }
        store_unlike(field, records[id].types[position].as_ref(), value)
    }
}

#[inline(never)]
fn store_unlike(field: &mut Value, declared: Option<&Type>, value: Value) -> Result<(), Value> {
    if !Expected::from(declared).plainly_takes(&value) {
        return Err(value);
    }
    field.overwrite(value);
    Ok(())
}

/// The cell that a pointer leads to.
pub struct Follow<P>(pub P);

impl<P: Read> Follow<P> {
    #[inline(always)]
    fn address(&self, memory: &Memory) -> Option<Address> {
        let Seen::Held(&Value::Pointer(address)) = self.0.look(memory) else { return None };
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
}
