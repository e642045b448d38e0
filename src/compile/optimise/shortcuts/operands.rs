//! The leaves of a shortcut. Each node is generic over its operands, so a leaf costs it no call.

use crate::compile::ir::Expected;
use crate::compile::ir::shortcut::{Incoming, Memory, Part, Read, Root, Seen};
use crate::value::Value;

/// Repeats `$body` for each variant of `$operand`, where `$it` then has that variant's own type.
macro_rules! for_each_type {
    ($operand:expr, $enum:ident { $($variant:ident),* }, |$it:ident| $body:expr) => {
        match $operand {
            $($enum::$variant($it) => $body,)*
        }
    };
}
pub(super) use for_each_type;

pub enum Operand {
    Variable(Root),
    Literal(Value),
    Other(Box<dyn Read>),
}

impl Operand {
    pub fn boxed(self) -> Box<dyn Read> {
        match self {
            Self::Variable(root) => Box::new(root),
            Self::Literal(value) => Box::new(value),
            Self::Other(other) => other,
        }
    }
}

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
}

/// It has no value until its line, or its first use, has been evaluated.
pub struct Constant(pub usize);

impl Read for Constant {
    fn look<'v>(&'v self, memory: &'v Memory) -> Seen<'v> {
        Seen::of(memory.constants.get(self.0))
    }
}

/// What can be selected from, but never written to.
pub struct ReadOnly(pub Box<dyn Read>);

impl Read for ReadOnly {
    fn look<'v>(&'v self, memory: &'v Memory) -> Seen<'v> {
        self.0.look(memory)
    }
}

impl Part for ReadOnly {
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
