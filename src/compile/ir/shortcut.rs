//! Shortcuts: short ways to what an expression gives and to where a place lies.
//!
//! A shortcut takes no step, tells no observer and gives no error. Where it meets anything unusual
//! it has done nothing, and the evaluator goes the plain way, so each message has one source.

use std::fmt;
use std::mem::ManuallyDrop;
use std::rc::Rc;

use super::{Expected, Place, Program, Slot, Type};
use crate::value::heap::{Address, Heap};
use crate::value::{Handle, Letter, Real, Value};

/// All that the lines of a running program can name.
pub struct Memory<'p> {
    /// The variables of every call in progress, and the arguments being evaluated.
    pub stack: Vec<Value>,
    /// Where the current frame starts in `stack`.
    pub base: usize,
    pub constants: Vec<Value>,
    pub heap: Heap,
    pub program: &'p Program,
}

impl Memory<'_> {
    #[inline(always)]
    pub fn local(&self, slot: Slot) -> &Value {
        &self.stack[self.base + slot]
    }

    /// Where an index lies in a text, unless it is before the first.
    #[inline(always)]
    pub fn text_offset(&self, index: i64) -> Option<usize> {
        index.wrapping_sub(self.program.first_index).try_into().ok()
    }

    #[inline(always)]
    pub fn local_mut(&mut self, slot: Slot) -> &mut Value {
        &mut self.stack[self.base + slot]
    }
}

/// A variable of the current frame, or a global one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Root {
    pub slot: Slot,
    /// A mask for the frame's base, so that either kind is found without a test.
    frame: usize,
}

impl Root {
    pub fn local(slot: Slot) -> Self {
        Self { slot, frame: usize::MAX }
    }

    pub fn global(slot: Slot) -> Self {
        Self { slot, frame: 0 }
    }

    pub fn is_global(self) -> bool {
        self.frame == 0
    }

    /// Its position in [`Memory::stack`].
    #[inline(always)]
    pub fn position(self, memory: &Memory) -> usize {
        (memory.base & self.frame) + self.slot
    }
}

/// What a shortcut finds: a scalar, or a value that it takes no hold on. The variants are in the
/// order of a [`Value`]'s, so that going from one to the other takes no test.
#[derive(Clone, Copy)]
#[repr(u64)]
pub enum Seen<'v> {
    /// The plain way must be taken.
    Nothing,
    False,
    True,
    Null,
    Infinity,
    MinusInfinity,
    Int(i64),
    Real(Real),
    Char(Letter),
    Pointer(Address),
    File(Handle),
    Held(&'v Value),
}

impl<'v> Seen<'v> {
    #[inline(always)]
    pub fn of(found: Option<&'v Value>) -> Self {
        let Some(value) = found else { return Self::Nothing };
        if value.is_on_heap() {
            return Self::Held(value);
        }
        // Read from a copy, the variants need no jump table.
        match *ManuallyDrop::new(value.clone()) {
            Value::Unset => Self::Nothing,
            Value::False => Self::False,
            Value::True => Self::True,
            Value::Null => Self::Null,
            Value::Infinity => Self::Infinity,
            Value::MinusInfinity => Self::MinusInfinity,
            Value::Int(number) => Self::Int(number),
            Value::Real(real) => Self::Real(real),
            Value::Char(letter) => Self::Char(letter),
            Value::Pointer(address) => Self::Pointer(address),
            Value::File(handle) => Self::File(handle),
            _ => Self::Held(value),
        }
    }

    #[inline(always)]
    pub fn truth(self) -> Option<bool> {
        matches!(self, Self::False | Self::True).then_some(matches!(self, Self::True))
    }

    /// [`Value::Unset`] if nothing was found.
    #[inline(always)]
    pub fn to_value(self) -> Value {
        match self {
            Self::Nothing => Value::Unset,
            Self::False => Value::False,
            Self::True => Value::True,
            Self::Null => Value::Null,
            Self::Infinity => Value::Infinity,
            Self::MinusInfinity => Value::MinusInfinity,
            Self::Int(number) => Value::Int(number),
            Self::Real(real) => Value::Real(real),
            Self::Char(letter) => Value::Char(letter),
            Self::Pointer(address) => Value::Pointer(address),
            Self::File(handle) => Value::File(handle),
            Self::Held(value) => value.hold_apart(),
        }
    }
}

impl From<Option<bool>> for Seen<'_> {
    #[inline(always)]
    fn from(truth: Option<bool>) -> Self {
        match truth {
            Some(false) => Self::False,
            Some(true) => Self::True,
            None => Self::Nothing,
        }
    }
}

/// The shortcut of an expression that has no effect.
pub trait Read {
    fn look<'v>(&'v self, memory: &'v Memory) -> Seen<'v>;

    /// What it finds, if that is a small integer.
    #[inline(always)]
    fn integer(&self, memory: &Memory) -> Option<i64>
    where
        Self: Sized,
    {
        if let Seen::Int(number) = self.look(memory) { Some(number) } else { None }
    }
}

/// The shortcut of a place. None of its methods copies an array or a dictionary on the way there.
pub trait Part: Read {
    /// The place, if nothing else holds what it lies in. A write must keep the type of its value.
    fn reach<'m>(&self, memory: &'m mut Memory) -> Option<&'m mut Value>;

    /// The place and its type, once the arrays above it are ready for what comes.
    fn open<'m, 'p>(
        &self,
        memory: &'m mut Memory<'p>,
        incoming: Incoming<'_, 'p>,
    ) -> Option<(&'m mut Value, Expected<'p>)>;

    /// Gives the value back if it has not stored it. The place is the one that this leads to.
    fn store<'p>(&self, _: &mut Memory<'p>, _: &'p Place, value: Value) -> Result<(), Value> {
        Err(value)
    }
}

/// A value that is about to be stored `depth` arrays under a place.
#[derive(Clone, Copy)]
pub struct Incoming<'v, 'p> {
    pub value: &'v Value,
    pub depth: usize,
    /// The type of the whole variable.
    pub declared: Option<&'p Type>,
}

impl fmt::Debug for dyn Read {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("shortcut")
    }
}

impl fmt::Debug for dyn Part {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("shortcut")
    }
}

/// The places that are dead once a node has its operands.
///
/// A node that could copy empties them first. In `t ← F(t)` or `s ← s & c`, that leaves the operand
/// as its value's only holder, and nothing is copied.
#[derive(Debug, Default)]
pub struct Dead {
    pub among: Option<Rc<[DeadPlace]>>,
    /// Their ranks in that list, which many nodes share.
    pub unwatched: Box<[u8]>,
    /// The ranks of the places that are dead in a watched run, which shows every variable.
    pub watched: Box<[u8]>,
}

#[derive(Clone, Debug)]
pub enum DeadPlace {
    Variable(Root),
    Part(Rc<dyn Part>),
}

impl Dead {
    /// Adds a place that the analysis does not follow.
    pub fn add(&mut self, place: DeadPlace, even_if_watched: bool) {
        let known = self.among.as_deref().unwrap_or_default();
        let Ok(rank) = u8::try_from(known.len()) else { return };
        self.among = Some(known.iter().cloned().chain([place]).collect());
        let add_to = |ranks: &mut Box<[u8]>| *ranks = ranks.iter().copied().chain([rank]).collect();
        add_to(&mut self.unwatched);
        if even_if_watched {
            add_to(&mut self.watched);
        }
    }

    #[inline(always)]
    pub fn places(&self, is_watched: bool) -> impl ExactSizeIterator<Item = &DeadPlace> {
        let ranks = if is_watched { &self.watched } else { &self.unwatched };
        let among = self.among.as_deref().unwrap_or_default();
        ranks.iter().map(|&rank| &among[usize::from(rank)])
    }
}
