//! The leaves of a shortcut: variables, literals and constants.

use crate::compile::ir::shortcut::{Incoming, Memory, Part, Read, Root, Seen};
use crate::compile::ir::{Expected, Place};
use crate::value::Value;

impl Read for Root {
    #[inline(always)]
    fn look<'v>(&'v self, memory: &'v Memory) -> Seen<'v> {
        Seen::of(memory.stack.get(self.position(memory)))
    }
}

impl Part for Root {
    #[inline(always)]
    fn reach<'m>(&self, memory: &'m mut Memory) -> Option<&'m mut Value> {
        let position = self.position(memory);
        memory.stack.get_mut(position)
    }

    #[inline(always)]
    fn open<'m, 'p>(
        &self,
        memory: &'m mut Memory<'p>,
        incoming: Incoming<'_, 'p>,
    ) -> Option<(&'m mut Value, Expected<'p>)> {
        Some((self.reach(memory)?, incoming.declared.into()))
    }

    fn store<'p>(
        &self,
        memory: &mut Memory<'p>,
        place: &'p Place,
        value: Value,
    ) -> Result<(), Value> {
        match self.reach(memory) {
            Some(variable) if place.check.passes(&value) => variable.overwrite(value),
            Some(variable) => return store_if_taken(variable, place.ty.as_ref().into(), value),
            None => return Err(value),
        }
        Ok(())
    }
}

impl Read for Value {
    #[inline(always)]
    fn look<'v>(&'v self, _: &'v Memory) -> Seen<'v> {
        Seen::of(Some(self))
    }
}

impl<R: Read + ?Sized> Read for Box<R> {
    #[inline(always)]
    fn look<'v>(&'v self, memory: &'v Memory) -> Seen<'v> {
        (**self).look(memory)
    }
}

impl Part for Box<dyn Part> {
    #[inline(always)]
    fn reach<'m>(&self, memory: &'m mut Memory) -> Option<&'m mut Value> {
        (**self).reach(memory)
    }

    #[inline(always)]
    fn open<'m, 'p>(
        &self,
        memory: &'m mut Memory<'p>,
        incoming: Incoming<'_, 'p>,
    ) -> Option<(&'m mut Value, Expected<'p>)> {
        (**self).open(memory, incoming)
    }

    fn store<'p>(
        &self,
        memory: &mut Memory<'p>,
        place: &'p Place,
        value: Value,
    ) -> Result<(), Value> {
        (**self).store(memory, place, value)
    }
}

/// It has no value until its line, or its first use, has been evaluated.
pub struct Constant(pub usize);

impl Read for Constant {
    fn look<'v>(&'v self, memory: &'v Memory) -> Seen<'v> {
        Seen::of(memory.constants.get(self.0))
    }
}

/// What can be selected from, but never written to.
pub struct ReadOnly<R>(pub R);

impl<R: Read> Read for ReadOnly<R> {
    fn look<'v>(&'v self, memory: &'v Memory) -> Seen<'v> {
        self.0.look(memory)
    }
}

impl<R: Read> Part for ReadOnly<R> {
    fn reach<'m>(&self, _: &'m mut Memory) -> Option<&'m mut Value> {
        None
    }

    fn open<'m, 'p>(
        &self,
        _: &'m mut Memory<'p>,
        _: Incoming<'_, 'p>,
    ) -> Option<(&'m mut Value, Expected<'p>)> {
        None
    }
}

#[inline(never)]
pub fn store_if_taken(target: &mut Value, expected: Expected, value: Value) -> Result<(), Value> {
    if !expected.plainly_takes(&value) {
        return Err(value);
    }
    target.overwrite(value);
    Ok(())
}

/// Hands over what was seen as a value, without taking a hold on it.
#[inline(always)]
pub fn as_value<T>(seen: Seen, work: impl FnOnce(&Value) -> T) -> T {
    let computed;
    work(match seen {
        Seen::Held(value) => value,
        _ => {
            computed = std::mem::ManuallyDrop::new(seen.to_value());
            &computed
        }
    })
}
