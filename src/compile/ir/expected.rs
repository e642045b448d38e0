//! What a declaration asks of the values that are stored under it.

use super::{Bounds, Type};
use crate::value::{Array, Kind, Value};

/// The type that a place must hold.
#[derive(Clone, Copy)]
pub struct Expected<'p> {
    pub kind: Kind,
    pub bounds: &'p [Bounds],
}

impl<'p> From<Option<&'p Type>> for Expected<'p> {
    #[inline(always)]
    fn from(ty: Option<&'p Type>) -> Self {
        ty.map_or(Self { kind: Kind::ANY, bounds: &[] }, Self::from)
    }
}

impl<'p> From<&'p Type> for Expected<'p> {
    #[inline(always)]
    fn from(ty: &'p Type) -> Self {
        Self { kind: ty.kind, bounds: &ty.bounds }
    }
}

impl Expected<'_> {
    #[inline(always)]
    pub fn of_cells(self) -> Self {
        Self { kind: self.kind.below(1), bounds: self.bounds.get(1..).unwrap_or_default() }
    }

    pub fn has_bounds(self) -> bool {
        self.bounds.iter().any(|bounds| *bounds != Bounds::Open)
    }

    /// Whether a value can be stored with no conversion, and no bounds to work out.
    #[inline(always)]
    pub fn plainly_takes(self, value: &Value) -> bool {
        match value {
            Value::Array(array) => self.takes_array(array),
            _ => self.kind.check().passes(value),
        }
    }

    #[inline(never)]
    fn takes_array(self, array: &Array) -> bool {
        let keeps_bounds = match self.bounds {
            [Bounds::From(low)] => *low == array.low,
            _ => !self.has_bounds(),
        };
        self.kind == Kind::ANY
            || keeps_bounds && self.kind.depth > 0 && array.holds_only(self.kind.below(1))
    }
}
