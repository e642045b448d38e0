//! Values, their operators and their printed form.
//!
//! Texts and containers behave as copies, but share their storage until one is written to.
//! An operation fails without a position: the evaluator knows where it stands, and adds it.

mod array;
pub mod builtins;
pub mod canvas;
mod compare;
mod deque;
mod dictionary;
pub mod digest;
pub mod files;
pub mod heap;
pub mod integer;
mod key;
mod kind;
pub mod meter;
mod ops;
pub mod parse;
pub mod print;
mod record;
pub mod stored;
mod text;

use std::rc::Rc;

pub use array::Array;
pub use compare::{Comparison, equal, equal_within, order, refuse_lookalikes};
pub use dictionary::Dictionary;
pub use integer::Big;
pub use key::Hashed;
pub use kind::{Check, Extent, Kind, Leaf};
pub use ops::{Arithmetic, join, negate};
pub use record::{Fields, Layout, Record};
pub use text::{Chars, Text};

use crate::base::diagnostic::{Fallible, Fault, Sample, Sort};
use crate::base::limits;

/// The rank of one opening of a file, from 1. A variable that was only declared holds 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Handle(u64);

/// A value, in two words.
///
/// Every payload is an integer or a pointer of one word. That lets a `Value`, and a `Result` of
/// one, travel in two registers, which about halves the interpreter's running time.
#[derive(Clone, Debug, Default)]
#[repr(u64)]
pub enum Value {
    /// What a variable, a cell or a field holds until it is given a value.
    #[default]
    Unset,
    False,
    True,
    /// `Vide`: no record.
    Null,
    Infinity,
    MinusInfinity,
    Int(i64),
    Real(Real),
    /// A text of one character is always held this way.
    Char(Letter),
    Pointer(heap::Address),
    File(Handle),
    /// An integer that does not fit an `i64`.
    Big(Rc<Big>),
    Text(Rc<Text>),
    Array(Rc<Array>),
    Record(Rc<Record>),
    Dictionary(Rc<Dictionary>),
    /// The results of `Retourner a, b`, on their way to the caller. No variable ever holds this.
    Several(Rc<Fields>),
}

const _: () = assert!(size_of::<Value>() == 16);

/// A finite `f64`, held as its bits.
#[derive(Clone, Copy, Debug)]
pub struct Real(u64);

impl Real {
    #[inline(always)]
    pub fn finite(number: f64) -> Option<Self> {
        number.is_finite().then_some(Self(number.to_bits()))
    }

    #[inline(always)]
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

/// A `char`, widened to a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Letter(u64);

impl Letter {
    #[inline(always)]
    pub fn new(character: char) -> Self {
        Self(character.into())
    }

    #[inline(always)]
    pub fn get(self) -> char {
        char::from_u32(self.0 as u32).unwrap_or_default()
    }
}

impl From<bool> for Value {
    #[inline(always)]
    fn from(truth: bool) -> Self {
        if truth { Self::True } else { Self::False }
    }
}

impl From<char> for Value {
    #[inline(always)]
    fn from(character: char) -> Self {
        Self::Char(Letter::new(character))
    }
}

impl Value {
    pub fn real(number: f64) -> Fallible<Self> {
        match Real::finite(number) {
            Some(real) => Ok(Self::Real(real)),
            None if number.is_nan() => Err(Fault::NotANumber.into()),
            None => Err(Fault::RealTooLarge.into()),
        }
    }

    /// Clones a value. Apart from the others, a scalar is two moves and no jump table.
    #[inline(always)]
    pub fn duplicate(&self) -> Self {
        if self.is_on_heap() { self.hold_apart() } else { self.clone() }
    }

    /// As [`Self::hold`], in a call, which keeps its caller's test of the variant from growing.
    #[inline(never)]
    pub fn hold_apart(&self) -> Self {
        self.hold()
    }

    /// Clones a value that is known to be [on the heap](Self::is_on_heap), with no jump table.
    #[inline(always)]
    pub fn hold(&self) -> Self {
        if self.is_on_heap() { self.clone() } else { Self::Unset }
    }

    #[inline(always)]
    pub fn duplicate_if_set(&self) -> Option<Self> {
        (!self.is_unset()).then(|| self.duplicate())
    }

    /// Drops a value. Unlike the compiler's own drop, this is inlined, and free for a scalar.
    #[inline(always)]
    pub fn discard(self) {
        if self.is_on_heap() { self.let_go() } else { std::mem::forget(self) }
    }

    #[inline(never)]
    fn let_go(self) {
        // Most holds are not the last, and then this needs no native frame.
        match self {
            Self::Text(text) if Rc::strong_count(&text) > 1 => drop(text),
            Self::Array(array) if Rc::strong_count(&array) > 1 => drop(array),
            Self::Record(record) if Rc::strong_count(&record) > 1 => drop(record),
            other => other.let_go_last(),
        }
    }

    #[inline(never)]
    fn let_go_last(self) {
        if let Self::Text(text) = self {
            Text::let_go(text);
        }
    }

    #[inline(always)]
    pub fn is_on_heap(&self) -> bool {
        use Value::*;
        matches!(self, Big(_) | Text(_) | Array(_) | Record(_) | Dictionary(_) | Several(_))
    }

    #[inline(always)]
    pub fn as_int(&self) -> Option<i64> {
        if let Self::Int(number) = *self { Some(number) } else { None }
    }

    #[inline(always)]
    pub fn into_int(self) -> Result<i64, Self> {
        let Self::Int(number) = self else { return Err(self) };
        self.discard();
        Ok(number)
    }

    /// Replaces a value, as cheaply as [`Self::discard`] drops it.
    #[inline(always)]
    pub fn overwrite(&mut self, value: Self) {
        std::mem::replace(self, value).discard();
    }

    #[inline(always)]
    pub fn is_unset(&self) -> bool {
        matches!(self, Self::Unset)
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Int(_) | Self::Big(_) | Self::Real(_)) || self.is_infinite()
    }

    pub fn is_infinite(&self) -> bool {
        matches!(self, Self::Infinity | Self::MinusInfinity)
    }

    /// The cells of an array, the characters of a text, or the keys of a dictionary.
    #[inline(always)]
    pub fn length(&self) -> Option<usize> {
        match self {
            Self::Array(array) => Some(array.len()),
            Self::Dictionary(dictionary) => Some(dictionary.len()),
            _ => Some(self.chars()?.len()),
        }
    }

    /// What a container holds, in order. A dictionary gives each key, then its value.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        let dictionary = if let Self::Dictionary(it) = self { Some(&**it) } else { None };
        let entries = dictionary.into_iter().flat_map(Dictionary::entries);
        self.cells_or_fields().iter().chain(entries.flat_map(|(key, value)| [key.value(), value]))
    }

    #[inline]
    fn cells_or_fields(&self) -> &[Self] {
        match self {
            Self::Array(array) => array.cells(),
            Self::Several(values) => values,
            Self::Record(record) => &record.fields,
            _ => &[],
        }
    }

    /// How deep the parts of this container lie, if it lies at `depth`. A record starts the count
    /// again: a long list is no mistake, as `t ← [t]` in a loop is.
    fn depth_of_parts(&self, depth: usize) -> Fallible<usize> {
        match self {
            Self::Record(_) => Ok(0),
            _ if depth == limits::NESTING => Err(Fault::ValueTooDeep.into()),
            _ => Ok(depth + 1),
        }
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Self::Char(_) | Self::Text(_))
    }

    /// Whether writing to this value while it is shared would copy more than a few words.
    #[inline(always)]
    pub fn is_bulky(&self) -> bool {
        const SHORT_TEXT: usize = 32;
        match self {
            Self::Array(_) | Self::Record(_) | Self::Dictionary(_) => true,
            Self::Text(text) => text.len() > SHORT_TEXT,
            _ => false,
        }
    }

    /// Whether it is a text or a container that can be written to without being copied.
    #[inline(always)]
    pub fn is_sole_holder(&self) -> bool {
        1 == match self {
            Self::Text(text) => Rc::strong_count(text),
            Self::Array(array) => Rc::strong_count(array),
            Self::Record(record) => Rc::strong_count(record),
            Self::Dictionary(dictionary) => Rc::strong_count(dictionary),
            _ => 0,
        }
    }

    /// A number as a real; infinite too for an integer beyond the range of reals.
    pub fn to_f64(&self) -> Option<f64> {
        match self {
            Self::Int(number) => Some(*number as f64),
            Self::Real(real) => Some(real.get()),
            Self::Big(big) => Some(big.to_f64()),
            Self::Infinity => Some(f64::INFINITY),
            Self::MinusInfinity => Some(f64::NEG_INFINITY),
            _ => None,
        }
    }

    /// An integer, or a whole real as an integer.
    pub fn to_whole(&self) -> Option<Self> {
        match self {
            Self::Int(_) | Self::Big(_) => Some(self.clone()),
            Self::Real(real) if real.get().fract() == 0.0 => {
                Some(integer::from_whole_real(real.get()))
            }
            _ => None,
        }
    }

    /// A whole number, brought within `i64`. That is enough to find an index or a size out of
    /// range.
    pub fn to_clamped(&self) -> Option<i64> {
        match self.to_whole()? {
            Self::Int(number) => Some(number),
            big => Some(if big.to_f64()? < 0.0 { i64::MIN } else { i64::MAX }),
        }
    }

    /// The value as a message quotes it.
    pub fn sample(&self) -> Sample {
        let sort = match self {
            Self::Unset => Sort::Unset,
            Self::False | Self::True => Sort::Boolean,
            Self::Int(_) | Self::Big(_) => Sort::Integer,
            Self::Real(_) => Sort::Real,
            Self::Char(_) | Self::Text(_) => Sort::Text,
            Self::Array(_) => Sort::Array,
            Self::Record(_) => Sort::Record,
            Self::Null => Sort::Null,
            Self::Infinity | Self::MinusInfinity => Sort::Infinity,
            Self::Dictionary(_) => Sort::Dictionary,
            Self::Several(_) => Sort::Several,
            Self::Pointer(_) => Sort::Pointer,
            Self::File(_) => Sort::File,
        };
        Sample { sort, text: print::abbreviated(self, 40) }
    }
}

/// Drops nested values in a loop: `t ← [t]` can nest them deeper than any stack.
#[inline(always)]
fn drop_without_recursion<'v>(parts: impl IntoIterator<Item = &'v mut Value>) {
    let mut orphans = Vec::new();
    detach(parts, &mut orphans);
    if !orphans.is_empty() {
        drop_all(orphans);
    }
}

/// Leaves only scalars among some parts, and keeps the containers that nothing else holds.
#[inline(always)]
fn detach<'v>(parts: impl IntoIterator<Item = &'v mut Value>, orphans: &mut Vec<Value>) {
    for part in parts.into_iter().filter(|part| part.is_on_heap()) {
        if let Value::Array(_) | Value::Record(_) | Value::Dictionary(_) = part {
            orphans.extend(Some(std::mem::take(part)).filter(Value::is_sole_holder));
        } else {
            std::mem::take(part).let_go();
        }
    }
}

fn drop_all(mut orphans: Vec<Value>) {
    while let Some(mut orphan) = orphans.pop() {
        match &mut orphan {
            Value::Array(it) => Rc::get_mut(it).map(|it| detach(it.cells_mut(), &mut orphans)),
            Value::Record(it) => Rc::get_mut(it).map(|it| detach(&mut it.fields, &mut orphans)),
            Value::Dictionary(it) => {
                Rc::get_mut(it).map(|it| detach(it.values_mut(), &mut orphans))
            }
            _ => None,
        };
    }
}
