//! The arguments of a built-in, read as the types that it needs.

use super::{Builtin, Context};
use crate::base::diagnostic::{Fallible, Fault, Wanted};
use crate::value::{Array, Chars, Dictionary, Value};

pub struct Arguments<'v, 'r> {
    pub builtin: Builtin,
    /// As many as the built-in accepts: the resolver has checked.
    pub values: &'v mut [Value],
    pub context: Context<'r>,
}

impl Arguments<'_, '_> {
    /// An argument to make the result of. It can no longer be quoted in an error.
    pub fn take(&mut self, position: usize) -> Value {
        std::mem::take(&mut self.values[position])
    }

    #[cold]
    pub fn refuse(&self, position: usize, wanted: Wanted) -> Box<Fault> {
        let (signature, found) = (self.builtin.signature(), self.values[position].sample());
        Fault::Argument { signature, wanted, found }.into()
    }

    pub fn number(&self, position: usize) -> Fallible<&Value> {
        Some(&self.values[position])
            .filter(|value| value.is_number())
            .ok_or_else(|| self.refuse(position, Wanted::Number))
    }

    pub fn real(&self, position: usize) -> Fallible<f64> {
        if self.values[position].is_infinite() {
            return Err(self.refuse(position, Wanted::Finite));
        }
        self.number(position)?
            .to_f64()
            .filter(|real| real.is_finite())
            .ok_or_else(|| Fault::RealTooLarge.into())
    }

    #[inline]
    pub fn integer(&self, position: usize) -> Fallible<i64> {
        let value = &self.values[position];
        value
            .as_int()
            .or_else(|| value.to_clamped())
            .ok_or_else(|| self.refuse(position, Wanted::Integer))
    }

    /// An integer of zero or more.
    pub fn count(&self, position: usize) -> Fallible<usize> {
        let count = u64::try_from(self.integer(position)?)
            .map_err(|_| self.refuse(position, Wanted::Count))?;
        Ok(count.try_into().unwrap_or(usize::MAX))
    }

    pub fn text(&self, position: usize) -> Fallible<Chars<'_>> {
        self.values[position].chars().ok_or_else(|| self.refuse(position, Wanted::Text))
    }

    pub fn dictionary(&self, position: usize) -> Fallible<&Dictionary> {
        match &self.values[position] {
            Value::Dictionary(dictionary) => Ok(dictionary),
            _ => Err(self.refuse(position, Wanted::Dictionary)),
        }
    }

    pub fn array(&self, position: usize) -> Fallible<&Array> {
        match &self.values[position] {
            Value::Array(array) => Ok(array),
            _ => Err(self.refuse(position, Wanted::Array)),
        }
    }
}
