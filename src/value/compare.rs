//! Equality at every depth, and the order of numbers and of texts.

use std::cmp::Ordering;
use std::iter::Zip;
use std::rc::Rc;
use std::slice::Iter;

use smallvec::SmallVec;

use super::dictionary::Entries;
use super::integer::is_exact_as_real;
use super::meter::{self, Visit};
use super::{Dictionary, Hashed, Kind, Text, Value, integer, parse};
use crate::base::diagnostic::{Fallible, Fault};
use crate::base::limits;

/// A comparison. Its three low bits say whether it holds for less, equal and greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Less = 0b001,
    Equal = 0b010,
    LessOrEqual = 0b011,
    Greater = 0b100,
    NotEqual = 0b101,
    GreaterOrEqual = 0b110,
}

impl Comparison {
    #[inline(always)]
    pub fn holds(self, ordering: Ordering) -> bool {
        (self as u8 >> (ordering as i8 + 1)) & 1 == 1
    }

    /// The answer for two values that give no error, no warning and next to no work.
    #[inline(always)]
    pub fn at_sight(self, left: &Value, right: &Value) -> Option<bool> {
        use Value::*;
        if let (Int(left), Int(right)) = (left, right) {
            return Some(self.holds(left.cmp(right)));
        }
        if let (Text(left), Text(right)) = (left, right) {
            return self.on_short_texts(left, right);
        }
        if !self.is_order() {
            // Two reals that differ may earn a warning.
            let is_same = match (left, right) {
                (Record(_) | Pointer(_), Null)
                | (Null, Pointer(_))
                | (True, False)
                | (False, True) => false,
                (Null, Null) | (True, True) | (False, False) | (Infinity, Infinity) => true,
                (Char(left), Char(right)) => left == right,
                (Pointer(left), Pointer(right)) => left == right,
                (Text(_), Char(_)) | (Char(_), Text(_)) | (Int(_) | Real(_), Infinity) => false,
                _ => return None,
            };
            return Some(is_same == (self == Self::Equal));
        }
        Some(self.holds(match (left, right) {
            (Real(left), Real(right)) => left.get().partial_cmp(&right.get())?,
            (Real(left), &Int(right)) if is_exact_as_real(right) => {
                left.get().partial_cmp(&(right as f64))?
            }
            (&Int(left), Real(right)) if is_exact_as_real(left) => {
                (left as f64).partial_cmp(&right.get())?
            }
            (Char(left), Char(right)) => left.cmp(right),
            (Int(_) | Real(_), Infinity) => Ordering::Less,
            (Infinity, Int(_) | Real(_)) => Ordering::Greater,
            (Infinity, Infinity) => Ordering::Equal,
            _ => return None,
        }))
    }

    #[inline(always)]
    pub fn on_short_texts(self, left: &Text, right: &Text) -> Option<bool> {
        const SHORT: usize = 1_000;
        match self {
            _ if left.len() >= SHORT => None,
            Self::Equal | Self::NotEqual => Some(left.equals(right) == (self == Self::Equal)),
            _ => Some(self.holds(left.chars().cmp(right.chars()))),
        }
    }

    /// Whether it is neither `=` nor `≠`.
    #[inline(always)]
    pub fn is_order(self) -> bool {
        !matches!(self, Self::Equal | Self::NotEqual)
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Less => Self::GreaterOrEqual,
            Self::Equal => Self::NotEqual,
            Self::LessOrEqual => Self::Greater,
            Self::Greater => Self::LessOrEqual,
            Self::NotEqual => Self::Equal,
            Self::GreaterOrEqual => Self::Less,
        }
    }

    pub fn sign(self) -> &'static str {
        match self {
            Self::Less => "<",
            Self::Equal => "=",
            Self::LessOrEqual => "≤",
            Self::Greater => ">",
            Self::NotEqual => "≠",
            Self::GreaterOrEqual => "≥",
        }
    }
}

/// The order of two numbers or of two texts. Nothing else has one.
#[inline(always)]
pub fn order(left: &Value, right: &Value) -> Option<Ordering> {
    match (left, right) {
        (Value::Int(left), Value::Int(right)) => Some(left.cmp(right)),
        (Value::Real(left), Value::Real(right)) => left.get().partial_cmp(&right.get()),
        (Value::Real(real), &Value::Int(small)) if is_exact_as_real(small) => {
            real.get().partial_cmp(&(small as f64))
        }
        _ => order_mixed(left, right),
    }
}

fn order_mixed(left: &Value, right: &Value) -> Option<Ordering> {
    match (left, right) {
        _ if left.is_infinite() || right.is_infinite() => {
            let side = |number: &Value| match number {
                Value::Infinity => Some(1),
                Value::MinusInfinity => Some(-1),
                _ => number.is_number().then_some(0),
            };
            Some(side(left)?.cmp(&side(right)?))
        }
        (&Value::Int(small), Value::Real(real)) if is_exact_as_real(small) => {
            (small as f64).partial_cmp(&real.get())
        }
        (_, Value::Real(real)) => {
            Some(integer::compare_with_real(&*integer::widen(left)?, real.get()))
        }
        (Value::Real(_), _) => order(right, left).map(Ordering::reverse),
        (Value::Int(_) | Value::Big(_), _) => {
            Some(integer::widen(left)?.cmp(&integer::widen(right)?))
        }
        _ => {
            let (left, right) = (left.chars()?, right.chars()?);
            meter::work(left.len().min(right.len()) / 2);
            Some(left.cmp(&right))
        }
    }
}

/// Fails on two unequal values that their author surely takes for the same: 1 and `"1"`, `VRAI`
/// and 1, `Vide` and `[]`.
pub fn refuse_lookalikes(left: &Value, right: &Value) -> Fallible<()> {
    let is_empty = |value: &Value| match value {
        Value::Array(_) | Value::Dictionary(_) => value.length() == Some(0),
        value => matches!(value, Value::Null),
    };
    let stands_for = |spelling: &Value, value: &Value| match (spelling, value) {
        (Value::Int(1), Value::True) | (Value::Int(0), Value::False) => true,
        _ if value.is_number() || matches!(value, Value::True | Value::False) => {
            let text = spelling.chars().filter(|chars| chars.len() <= limits::SPELT_NUMBER);
            let read =
                text.and_then(|it| parse::input(&String::from_iter(it.iter()), Kind::ANY, 0));
            read.is_some_and(|read| equal(&read, value).unwrap_or(false))
        }
        _ => false,
    };
    if stands_for(left, right) || stands_for(right, left) {
        Err(Fault::Lookalikes { left: left.sample(), right: right.sample() }.into())
    } else if is_empty(left) && is_empty(right) {
        Err(Fault::OtherEmptiness { left: left.sample(), right: right.sample() }.into())
    } else {
        Ok(())
    }
}

pub fn equal(left: &Value, right: &Value) -> Fallible<bool> {
    equal_within(left, right, &mut Visit::new())
}

/// Works in a loop, as a list may be deeper than any stack.
pub fn equal_within(left: &Value, right: &Value, visit: &mut Visit) -> Fallible<bool> {
    let mut open = match likeness(left, right, visit)? {
        Likeness::Known(is_equal) => return Ok(is_equal),
        Likeness::AsParts(pairs) => SmallVec::from_buf([(pairs, left.depth_of_parts(0)?)]),
    };
    while let Some((pairs, depth)) = open.last_mut() {
        let depth = *depth;
        let Some((left, right)) = pairs.next() else {
            open.pop();
            continue;
        };
        let Some(right) = right else { return Ok(false) };
        visit.count(1)?;
        match likeness(left, right, visit)? {
            Likeness::Known(true) => {}
            Likeness::Known(false) => return Ok(false),
            Likeness::AsParts(pairs) => open.push((pairs, left.depth_of_parts(depth)?)),
        }
    }
    Ok(true)
}

impl Hashed {
    #[inline(always)]
    pub(super) fn is(&self, hash: u64, key: &Value) -> bool {
        self.hash == hash
            && match (self.value(), key) {
                (Value::Int(own), Value::Int(other)) => own == other,
                (Value::Char(own), Value::Char(other)) => own == other,
                (Value::Text(own), Value::Text(other)) if Rc::ptr_eq(own, other) => true,
                (own, _) => is_same_key(own, key),
            }
    }
}

impl PartialEq for Hashed {
    fn eq(&self, other: &Self) -> bool {
        self.is(other.hash, other.value())
    }
}

#[inline(never)]
fn is_same_key(first: &Value, second: &Value) -> bool {
    match (first, second) {
        (Value::Text(own), Value::Text(other)) => own.chars() == other.chars(),
        // The usual key of a memo.
        (Value::Array(own), Value::Array(other))
            if let ([Value::Int(i), Value::Int(j)], [Value::Int(k), Value::Int(l)]) =
                (own.cells(), other.cells()) =>
        {
            (i, j) == (k, l)
        }
        // What could be hashed is small enough to be compared.
        _ => equal(first, second).unwrap_or(false),
    }
}

enum Likeness<'v> {
    Known(bool),
    AsParts(Pairs<'v>),
}

/// The parts of one container, each with its counterpart in another if there is one.
enum Pairs<'v> {
    Cells(Zip<Iter<'v, Value>, Iter<'v, Value>>),
    Entries(Entries<'v>, &'v Dictionary),
}

impl<'v> Pairs<'v> {
    fn next(&mut self) -> Option<(&'v Value, Option<&'v Value>)> {
        match self {
            Self::Cells(cells) => cells.next().map(|(left, right)| (left, Some(right))),
            Self::Entries(entries, other) => entries.next().map(|(key, own)| (own, other.get(key))),
        }
    }
}

#[inline(always)]
fn likeness<'v>(left: &'v Value, right: &'v Value, visit: &mut Visit) -> Fallible<Likeness<'v>> {
    let as_cells = |left: &'v [Value], right: &'v [Value]| match left.len() == right.len() {
        true => Likeness::AsParts(Pairs::Cells(left.iter().zip(right))),
        false => Likeness::Known(false),
    };
    Ok(Likeness::Known(match (left, right) {
        (Value::Int(left), Value::Int(right)) => left == right,
        (Value::Char(left), Value::Char(right)) => left == right,
        (Value::Pointer(left), Value::Pointer(right)) => left == right,
        (Value::File(left), Value::File(right)) => left == right,
        (Value::Unset, Value::Unset)
        | (Value::Null, Value::Null)
        | (Value::True, Value::True)
        | (Value::False, Value::False) => true,
        (Value::Text(left), Value::Text(right)) => {
            visit.count(left.chars().len().min(right.chars().len()) / 16)?;
            left.chars() == right.chars()
        }
        (Value::Big(left), Value::Big(right)) => {
            visit.count(left.digits() / 64)?;
            left.get() == right.get()
        }
        (Value::Array(left), Value::Array(right)) => {
            return Ok(as_cells(left.cells(), right.cells()));
        }
        (Value::Record(left), Value::Record(right))
            if Rc::ptr_eq(&left.layout, &right.layout)
                || left.layout.fields == right.layout.fields =>
        {
            return Ok(as_cells(&left.fields, &right.fields));
        }
        (Value::Dictionary(left), Value::Dictionary(right)) if left.len() == right.len() => {
            return Ok(Likeness::AsParts(Pairs::Entries(left.entries(), right)));
        }
        _ => order(left, right) == Some(Ordering::Equal),
    }))
}
