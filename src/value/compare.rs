//! Equality at every depth, and the order of numbers and of texts.

use std::cmp::Ordering;

use super::meter::{self, Visit};
use super::{Value, integer};
use crate::base::diagnostic::Fallible;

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
#[inline]
pub fn order(left: &Value, right: &Value) -> Option<Ordering> {
    match (left, right) {
        (Value::Int(left), Value::Int(right)) => Some(left.cmp(right)),
        (Value::Real(left), Value::Real(right)) => left.get().partial_cmp(&right.get()),
        (Value::Real(real), &Value::Int(small)) if integer::is_exact_as_real(small) => {
            real.get().partial_cmp(&(small as f64))
        }
        _ => order_mixed(left, right),
    }
}

fn order_mixed(left: &Value, right: &Value) -> Option<Ordering> {
    match (left, right) {
        (&Value::Int(small), Value::Real(real)) if integer::is_exact_as_real(small) => {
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

pub fn equal(left: &Value, right: &Value) -> Fallible<bool> {
    equal_within(left, right, &mut Visit::new())
}

pub fn equal_within(left: &Value, right: &Value, visit: &mut Visit) -> Fallible<bool> {
    let (left, right) = match (left, right) {
        (Value::Int(left), Value::Int(right)) => return Ok(left == right),
        (Value::Char(left), Value::Char(right)) => return Ok(left == right),
        (Value::Unset, Value::Unset)
        | (Value::True, Value::True)
        | (Value::False, Value::False) => return Ok(true),
        (Value::Text(left), Value::Text(right)) => {
            visit.count(left.chars().len().min(right.chars().len()) / 16)?;
            return Ok(left.chars() == right.chars());
        }
        (Value::Big(left), Value::Big(right)) => {
            visit.count(left.digits() / 64)?;
            return Ok(left.get() == right.get());
        }
        (Value::Array(left), Value::Array(right)) => (left.cells(), right.cells()),
        (Value::Record(left), Value::Record(right))
            if left.layout.fields == right.layout.fields =>
        {
            (&left.fields[..], &right.fields[..])
        }
        _ => return Ok(order(left, right) == Some(Ordering::Equal)),
    };
    if left.len() != right.len() {
        return Ok(false);
    }
    visit.enter(0, |visit| {
        for (left, right) in left.iter().zip(right) {
            visit.count(1)?;
            if !equal_within(left, right, visit)? {
                return Ok(false);
            }
        }
        Ok(true)
    })
}
