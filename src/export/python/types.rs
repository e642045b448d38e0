//! What an expression may be worth. Python differs from the course on some values only, so the less
//! a type allows, the plainer its translation.

use std::collections::BTreeSet;

use crate::value::Value;
use crate::value::print::{is_tight_end, is_tight_start};

pub type Sorts = u16;

pub const INTEGER: Sorts = 1;
pub const REAL: Sorts = 1 << 1;
pub const INFINITE: Sorts = 1 << 2;
pub const BOOLEAN: Sorts = 1 << 3;
pub const TEXT: Sorts = 1 << 4;
pub const NULL: Sorts = 1 << 5;
pub const UNSET: Sorts = 1 << 6;
pub const ARRAY: Sorts = 1 << 7;
pub const DICTIONARY: Sorts = 1 << 8;
pub const RECORD: Sorts = 1 << 9;
/// A text before which, or after which, `Écrire` may put no space.
pub const TIGHT_START: Sorts = 1 << 10;
pub const TIGHT_END: Sorts = 1 << 11;
/// An array that is not declared with a size.
pub const GROWS: Sorts = 1 << 12;

pub const POINTER: Sorts = 1 << 13;
pub const TEXT_FILE: Sorts = 1 << 14;
pub const VALUE_FILE: Sorts = 1 << 15;

pub const FILE: Sorts = TEXT_FILE | VALUE_FILE;
pub const NUMBER: Sorts = INTEGER | REAL | INFINITE;
pub const ANY_TEXT: Sorts = TEXT | TIGHT_START | TIGHT_END;
pub const CONTAINER: Sorts = ARRAY | DICTIONARY | RECORD;
/// The sorts that Python needs changed to be a key.
pub const ODD_KEY: Sorts = ARRAY | BOOLEAN | RECORD;
const DETAILS: Sorts = TIGHT_START | TIGHT_END | GROWS | UNSET;

pub fn when(condition: bool, sorts: Sorts) -> Sorts {
    if condition { sorts } else { 0 }
}

/// Past this many levels, a type stands for its own parts too. That ends `t ← [t]`.
const DEEPEST: usize = 4;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Type {
    pub sorts: Sorts,
    /// The first index of its arrays.
    pub lows: BTreeSet<i64>,
    pub records: BTreeSet<usize>,
    /// What its pointers lead to, or its files hold.
    pub targets: BTreeSet<u32>,
    parts: Parts,
}

#[derive(Clone, Debug, Default, PartialEq)]
enum Parts {
    #[default]
    None,
    /// The cells or values, and the keys.
    Known(Box<[Type; 2]>),
    LikeItself,
}

impl From<Sorts> for Type {
    fn from(sorts: Sorts) -> Self {
        Self { sorts, ..Self::default() }
    }
}

impl Type {
    pub fn array(cells: Self, low: i64, grows: bool) -> Self {
        let sorts = if grows { ARRAY | GROWS } else { ARRAY };
        Self { lows: [low].into(), ..Self::from(sorts) }.holding(cells, Self::default())
    }

    pub fn record(id: usize) -> Self {
        Self { records: [id].into(), ..RECORD.into() }
    }

    pub fn leading_to(sort: Sorts, target: u32) -> Self {
        Self { targets: [target].into(), ..sort.into() }
    }

    /// What a line of input may look like.
    pub fn typed_in(low: i64) -> Self {
        let sorts = INTEGER | REAL | BOOLEAN | ANY_TEXT | ARRAY | GROWS;
        Self { lows: [low].into(), parts: Parts::LikeItself, ..sorts.into() }
    }

    pub fn of_literal(value: &Value) -> Self {
        Self::from(match value {
            Value::Int(_) | Value::Big(_) => INTEGER,
            Value::Real(_) => REAL,
            Value::Infinity | Value::MinusInfinity => INFINITE,
            Value::True | Value::False => BOOLEAN,
            Value::Null => NULL,
            _ => value.chars().map_or(0, |text| {
                let start = text.first().is_none_or(|&first| is_tight_start(first, true));
                let end = text.last().is_none_or(|&last| is_tight_end(last));
                TEXT | when(start, TIGHT_START) | when(end, TIGHT_END)
            }),
        })
    }

    /// Widens a container's type, so that it may also hold these cells and keys.
    pub fn holding(self, cells: Self, keys: Self) -> Self {
        self.or(&Self { parts: Parts::Known(Box::new([cells, keys])), ..Self::default() })
    }

    pub fn may_be(&self, sorts: Sorts) -> bool {
        self.sorts & sorts != 0
    }

    /// Whether it can only be of these sorts, which is also true of what never has a value.
    pub fn is(&self, sorts: Sorts) -> bool {
        !self.may_be(!(sorts | DETAILS))
    }

    /// Whether an index into it may be a key as well as a position.
    pub fn is_mixed(&self) -> bool {
        self.may_be(DICTIONARY) && self.may_be(ARRAY | TEXT)
    }

    /// The type without these sorts.
    pub fn but(mut self, sorts: Sorts) -> Self {
        if self.parts == Parts::LikeItself {
            self.parts = Parts::Known(Box::new([self.clone(), self.clone()]));
        }
        self.sorts &= !sorts;
        if !self.may_be(ARRAY) {
            self.lows.clear();
        }
        if !self.may_be(ARRAY | DICTIONARY) {
            self.parts = Parts::None;
        }
        if !self.may_be(RECORD) {
            self.records.clear();
        }
        self
    }

    pub fn cells(&self) -> Self {
        self.part(0)
    }

    pub fn keys(&self) -> Self {
        if self.may_be(DICTIONARY) { self.part(1).but(DICTIONARY) } else { Self::default() }
    }

    fn part(&self, rank: usize) -> Self {
        match &self.parts {
            Parts::None => Self::default(),
            Parts::Known(parts) => parts[rank].clone(),
            Parts::LikeItself => self.clone(),
        }
    }

    /// What an index gives.
    pub fn item(&self) -> Self {
        self.cells().or(&when(self.may_be(TEXT), ANY_TEXT).into()).but(UNSET)
    }

    /// All that it may be or hold, fields apart.
    pub fn flat(&self) -> Self {
        let mut all = Self { parts: Parts::None, ..self.clone() };
        if let Parts::Known(parts) = &self.parts {
            for part in parts.iter().map(Self::flat) {
                all.sorts |= part.sorts;
                all.lows.extend(part.lows);
                all.records.extend(part.records);
                all.targets.extend(part.targets);
            }
        }
        all
    }

    pub fn or(self, other: &Self) -> Self {
        self.joined(other, DEEPEST)
    }

    fn joined(mut self, other: &Self, room: usize) -> Self {
        let own = self.clone();
        self.sorts |= other.sorts;
        self.lows.extend(&other.lows);
        self.records.extend(&other.records);
        self.targets.extend(&other.targets);
        let has_parts = |it: &Self| it.parts != Parts::None;
        if !has_parts(&self) && !has_parts(other) {
            return self;
        }
        if room == 0 {
            let all = self.flat().joined(&other.flat(), 0);
            return Self { parts: Parts::LikeItself, ..all };
        }
        let cells = own.cells().joined(&other.cells(), room - 1);
        let keys = match self.may_be(DICTIONARY) {
            true => own.part(1).joined(&other.part(1), room - 1),
            false => Self::default(),
        };
        Self { parts: Parts::Known(Box::new([cells, keys])), ..self }
    }

    /// The levels of it that Python could share: 0, 1, or 2 for more.
    pub fn levels(&self, fields: &[Vec<Self>]) -> u8 {
        let in_fields =
            self.records.iter().flat_map(|&id| &fields[id]).any(|it| it.may_be(CONTAINER));
        u8::from(self.may_be(CONTAINER)) + u8::from(in_fields || self.cells().may_be(CONTAINER))
    }
}
