//! Declared types, and their sizes.

use std::rc::Rc;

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
    pub fn is_created_by_declaration(self) -> bool {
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
    #[inline]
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

    #[inline]
    pub fn check(self) -> Check {
        use sort::*;
        let mut check = Check { sorts: UNSET, ..Check::default() };
        check.sorts |= match self.leaf {
            _ if self.depth > 0 => 0,
            Leaf::Any => u32::MAX,
            Leaf::Integer => INT | BIG | INFINITY | MINUS_INFINITY,
            Leaf::Real => REAL | INFINITY | MINUS_INFINITY,
            Leaf::Boolean => FALSE | TRUE,
            Leaf::Text => CHAR | TEXT,
            Leaf::Character => CHAR,
            Leaf::Dictionary => DICTIONARY,
            Leaf::File | Leaf::TextFile | Leaf::FileOf(_) => FILE,
            Leaf::Record(id) => {
                check.record = id;
                NULL
            }
            Leaf::Pointer(target) => {
                check.target = target;
                NULL
            }
        };
        check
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

/// The quick test for a type: what passes has it, and needs no conversion. An array never passes a
/// type of array, whose cells and bounds must be looked at.
#[derive(Clone, Copy, Debug)]
pub struct Check {
    /// A bit for each variant of [`Value`] that passes whatever it holds.
    sorts: u32,
    /// The type of cell that a pointer may lead to, and the type that a record may have.
    target: u32,
    record: u32,
}

/// Nothing passes it.
impl Default for Check {
    fn default() -> Self {
        Self { sorts: 0, target: u32::MAX, record: u32::MAX }
    }
}

impl Check {
    #[inline(always)]
    pub fn passes(&self, value: &Value) -> bool {
        if self.sorts & sort::of(value) != 0 {
            return true;
        }
        std::hint::cold_path();
        if let Value::Pointer(address) = value {
            return address.target() == self.target;
        }
        std::hint::cold_path();
        matches!(value, Value::Record(record) if record.layout.id == self.record)
    }
}

impl Value {
    /// Whether both plainly have one type, so that one can replace the other unchecked.
    #[inline(always)]
    pub fn has_type_of(&self, other: &Self) -> bool {
        use sort::*;
        let (own, others) = (of(self), of(other));
        if own & others & (INT | REAL | CHAR | TEXT) != 0 || (own | others) & !(FALSE | TRUE) == 0 {
            return true;
        }
        std::hint::cold_path();
        match (self, other) {
            (Self::Pointer(own), Self::Pointer(other)) => own.target() == other.target(),
            (Self::Record(own), Self::Record(other)) => Rc::ptr_eq(&own.layout, &other.layout),
            _ => false,
        }
    }
}

/// The bits are in the order of the variants, so that one shift finds a value's.
mod sort {
    use super::Value;

    macro_rules! sorts {
        ($($variant:ident $name:ident = $rank:literal),*) => {
            $(pub const $name: u32 = 1 << $rank;)*

            #[inline(always)]
            pub fn of(value: &Value) -> u32 {
                1 << match value {
                    $(Value::$variant { .. } => $name.ilog2(),)*
                }
            }
        };
    }

    sorts! {
        Unset UNSET = 0, False FALSE = 1, True TRUE = 2, Null NULL = 3, Infinity INFINITY = 4,
        MinusInfinity MINUS_INFINITY = 5, Int INT = 6, Real REAL = 7, Char CHAR = 8,
        Pointer POINTER = 9, File FILE = 10, Big BIG = 11, Text TEXT = 12, Array ARRAY = 13,
        Record RECORD = 14, Dictionary DICTIONARY = 15, Several SEVERAL = 16
    }
}

/// The first index of a level of array, and its declared length, where they are set.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    pub low: Option<i64>,
    pub length: Option<usize>,
}

impl Extent {
    /// Reads `[low, length]`, which is missing if its declaration was in a branch not taken.
    #[inline(always)]
    pub fn of_pair(kept: &Value) -> Self {
        if let Value::Array(pair) = kept
            && let &[Value::Int(low), Value::Int(length)] = pair.cells()
        {
            return Self { low: Some(low), length: usize::try_from(length).ok() };
        }
        Self::default()
    }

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
