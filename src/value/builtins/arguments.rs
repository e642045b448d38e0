//! The arguments of a built-in, read as the types that it needs.

use super::{Builtin, Context};
use crate::base::diagnostic::{Fallible, Fault, Wanted};
use crate::value::{Array, Chars, Value};

pub struct Arguments<'v, 'r> {
    pub builtin: &'static Builtin,
    /// As many as the built-in accepts: the resolver has checked.
    pub values: &'v [Value],
    pub context: Context<'r>,
}

impl<'v> Arguments<'v, '_> {
    pub fn refuse(&self, position: usize, wanted: Wanted) -> Box<Fault> {
        Fault::Argument {
            signature: self.builtin.signature,
            wanted,
            found: self.values[position].sample(),
        }
        .into()
    }

    pub fn number(&self, position: usize) -> Fallible<&'v Value> {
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

    pub fn integer(&self, position: usize) -> Fallible<i64> {
        self.values[position].to_clamped().ok_or_else(|| self.refuse(position, Wanted::Integer))
    }

    /// An integer of zero or more.
    pub fn count(&self, position: usize) -> Fallible<usize> {
        let count = u64::try_from(self.integer(position)?)
            .map_err(|_| self.refuse(position, Wanted::Count))?;
        Ok(count.try_into().unwrap_or(usize::MAX))
    }

    pub fn text(&self, position: usize) -> Fallible<Chars<'v>> {
        self.values[position].chars().ok_or_else(|| self.refuse(position, Wanted::Text))
    }

    pub fn array(&self, position: usize) -> Fallible<&'v Array> {
        match &self.values[position] {
            Value::Array(array) => Ok(array),
            _ => Err(self.refuse(position, Wanted::Array)),
        }
    }
}
