//! Declared types, and their sizes.

use super::Value;
pub use crate::base::diagnostic::Leaf;

/// `depth` arrays around a leaf: `tableau de tableaux d'entiers` is two around [`Leaf::Integer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    pub depth: u8,
    pub leaf: Leaf,
}

impl Kind {
    pub const ANY: Self = Self::of(Leaf::Any);

    pub const fn of(leaf: Leaf) -> Self {
        Self { depth: 0, leaf }
    }

    /// Whether a declaration creates a value of this type, rather than leave its variable unset.
    #[inline(always)]
    pub fn is_container(self) -> bool {
        self.depth > 0
            || matches!(self.leaf, Leaf::Dictionary | Leaf::Record(_))
            || self.leaf.is_file()
    }

    /// The type of what lies that many indices inside a value of this type.
    pub fn below(self, indices: usize) -> Self {
        match usize::from(self.depth).checked_sub(indices) {
            Some(depth) => Self { depth: depth as u8, ..self },
            None => Self::ANY,
        }
    }

    /// Whether a value may stand where this type is declared. Having no value yet fits every type.
    ///
    /// An integer stays one inside an array of reals: converting it would copy the array at each
    /// call.
    pub fn admits(self, value: &Value) -> bool {
        match (value, self.depth, self.leaf) {
            (Value::Unset, ..) | (_, 0, Leaf::Any) => true,
            (Value::Array(array), 1.., _) => array.holds_only(self.below(1)),
            (Value::Int(_) | Value::Big(_), 0, Leaf::Integer | Leaf::Real)
            | (Value::Real(_), 0, Leaf::Real)
            | (Value::True | Value::False, 0, Leaf::Boolean)
            | (Value::Char(_), 0, Leaf::Character | Leaf::Text)
            | (Value::Text(_), 0, Leaf::Text) => true,
            (Value::Infinity | Value::MinusInfinity, 0, Leaf::Integer | Leaf::Real)
            | (Value::Dictionary(_), 0, Leaf::Dictionary)
            | (Value::Null, 0, Leaf::Record(_) | Leaf::Pointer(_)) => true,
            (Value::Pointer(address), 0, Leaf::Pointer(target)) => address.target() == target,
            (Value::File(_), 0, leaf) => leaf.is_file(),
            (Value::Record(record), 0, Leaf::Record(id)) => record.layout.id == id,
            _ => false,
        }
    }

    /// Whether a value that is no array has this type, and needs no conversion to it.
    #[inline(always)]
    pub fn holds_as_it_is(self, value: &Value) -> bool {
        if let (Value::Int(_), Leaf::Integer) = (value, self.leaf) {
            return self.depth == 0;
        }
        self.depth == 0
            && match self.leaf {
                Leaf::Any => true,
                Leaf::Real => matches!(value, Value::Real(_)) || value.is_infinite(),
                Leaf::Boolean => matches!(value, Value::True | Value::False),
                Leaf::Text => value.is_text(),
                Leaf::Character => matches!(value, Value::Char(_)),
                Leaf::Record(id) => match value {
                    Value::Record(record) => record.layout.id == id,
                    _ => matches!(value, Value::Null),
                },
                Leaf::Pointer(target) => match value {
                    Value::Pointer(address) => address.target() == target,
                    _ => matches!(value, Value::Null),
                },
                _ => self.admits(value),
            }
    }

    /// Whether every value of this type also has the other.
    pub(super) fn implies(self, other: Self) -> bool {
        match (self.leaf, other.leaf) {
            (_, Leaf::Any) => self.depth >= other.depth,
            (Leaf::Integer, Leaf::Real) | (Leaf::Character, Leaf::Text) => {
                self.depth == other.depth
            }
            _ => self == other,
        }
    }
}

/// The first index of a level of array, and its declared length, where they are set.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    pub low: Option<i64>,
    pub length: Option<usize>,
}

impl Extent {
    /// Whether it has all that `wanted` sets.
    pub fn meets(self, wanted: Self) -> bool {
        (wanted.low.is_none() || wanted.low == self.low)
            && (wanted.length.is_none() || wanted.length == self.length)
    }

    /// What two extents of the same rows say together.
    pub(super) fn and(self, other: Self) -> Self {
        Self { low: self.low.or(other.low), length: self.length.or(other.length) }
    }
}
