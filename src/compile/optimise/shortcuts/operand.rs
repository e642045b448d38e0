//! A shortcut that is being built into another.
//!
//! Each node is generic over its operands, so that the usual ones cost it no call.

use std::rc::Rc;

use super::fields::{Field, Follow};
use super::items::{Item, Shifted};
use super::leaves::ReadOnly;
use crate::compile::ir::shortcut::{Part, Read, Root};
use crate::value::Value;

pub enum Operand {
    Variable(Root),
    Literal(Value),
    /// `t[i]` and `t[i + 1]`.
    Item(Item<Root, Shifted>),
    /// `p.x`.
    Field(Field<Root>),
    /// `p^`.
    Cell(Follow<Root>),
    /// `p^.x`.
    Link(Field<Follow<Root>>),
    OtherPart(Box<dyn Part>),
    Other(Box<dyn Read>),
}

pub enum Index {
    Shifted(Shifted),
    Other(Box<dyn Read>),
}

/// Repeats `$body` for each variant that is listed, where `$it` has that variant's own type, and
/// once for all the others, which `$boxed` makes one.
macro_rules! for_each_type {
    ($operand:expr, [$($variant:ident),*], $boxed:ident, |$it:ident| $body:expr) => {
        match $operand {
            $(Operand::$variant($it) => $body,)*
            other => {
                let $it = other.$boxed();
                $body
            }
        }
    };
}
pub(super) use for_each_type;

impl Operand {
    pub fn into_read(self) -> Box<dyn Read> {
        if let Self::Other(other) = self { other } else { self.into_part() }
    }

    pub fn into_part(self) -> Box<dyn Part> {
        match self {
            Self::Variable(it) => Box::new(it),
            Self::Item(it) => Box::new(it),
            Self::Field(it) => Box::new(it),
            Self::Cell(it) => Box::new(it),
            Self::Link(it) => Box::new(it),
            Self::OtherPart(it) => it,
            Self::Literal(it) => Box::new(ReadOnly(it)),
            Self::Other(it) => Box::new(ReadOnly(it)),
        }
    }

    pub fn cell(self) -> Self {
        match self {
            Self::Variable(pointer) => Self::Cell(Follow(pointer)),
            other => Self::OtherPart(Box::new(Follow(other.into_read()))),
        }
    }

    pub fn field(self, name: &Rc<str>) -> Self {
        match self {
            Self::Variable(base) => Self::Field(Field::new(base, name)),
            Self::Cell(base) => Self::Link(Field::new(base, name)),
            other => Self::OtherPart(for_each_type!(other, [Item], into_part, |base| {
                Box::new(Field::new(base, name))
            })),
        }
    }

    pub fn item(self, index: Index, takes_any_key: bool) -> Self {
        Self::OtherPart(match (self, index) {
            (Self::Variable(base), Index::Shifted(index)) => {
                return Self::Item(Item { base, index, takes_any_key });
            }
            (base, Index::Shifted(index)) => {
                for_each_type!(base, [Item, Field, Link], into_part, |base| {
                    Box::new(Item { base, index, takes_any_key })
                })
            }
            (base, Index::Other(index)) => for_each_type!(base, [Variable], into_part, |base| {
                Box::new(Item { base, index, takes_any_key })
            }),
        })
    }
}
