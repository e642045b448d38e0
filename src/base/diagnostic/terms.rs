//! How messages name values and types.

use std::fmt;
use std::rc::Rc;

use crate::value::{Kind, Leaf};

/// A value quoted in a message. It prints as `l'entier 5` or `le texte "a"`.
#[derive(Clone, Debug)]
pub struct Sample {
    pub sort: Sort,
    /// Abbreviated.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Unset,
    Boolean,
    Integer,
    Real,
    Text,
    Array,
    Record,
}

impl fmt::Display for Sample {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let noun = match self.sort {
            Sort::Unset => return out.write_str("une case sans valeur"),
            Sort::Boolean => "le booléen",
            Sort::Integer => "l'entier",
            Sort::Real => "le réel",
            Sort::Text => "le texte",
            Sort::Array => "le tableau",
            Sort::Record => "l'enregistrement",
        };
        write!(out, "{noun} {}", self.text)
    }
}

/// A declared type. It prints as `un entier` or `un tableau de réels`.
#[derive(Clone, Debug)]
pub struct TypeName {
    pub kind: Kind,
    pub record: Option<Rc<str>>,
}

impl fmt::Display for TypeName {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (one, many) = match self.kind.leaf {
            Leaf::Any => ("une valeur", ""),
            Leaf::Integer => ("un entier", " d'entiers"),
            Leaf::Real => ("un réel", " de réels"),
            Leaf::Boolean => ("un booléen", " de booléens"),
            Leaf::Text => ("une chaîne", " de chaînes"),
            Leaf::Character => ("un seul caractère", " de caractères"),
            Leaf::Record(_) => ("un enregistrement", " d'enregistrements"),
        };
        match self.kind.depth {
            0 => out.write_str(one)?,
            depth => write!(out, "un tableau{}{many}", " de tableaux".repeat(usize::from(depth.min(4)) - 1))?,
        }
        self.record.iter().try_for_each(|name| write!(out, " {}", crate::base::french::shorten(name, 60)))
    }
}

/// What a built-in needs as an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Number,
    NumberOrItsText,
    NotNegative,
    Positive,
    Integer,
    Count,
    AtMost(i64),
    Text,
    Character,
    CodePoint,
    Array,
    ArrayOrText,
    SeveralValues,
}

impl fmt::Display for Wanted {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Number => "un nombre",
            Self::NumberOrItsText => "un nombre, ou un texte qui représente un nombre",
            Self::NotNegative => "un nombre positif ou nul",
            Self::Positive => "un nombre strictement positif",
            Self::Integer => "un entier",
            Self::Count => "un entier positif ou nul",
            Self::AtMost(most) => return write!(out, "un entier de 0 à {most}"),
            Self::Text => "un texte",
            Self::Character => "un seul caractère",
            Self::CodePoint => "le numéro Unicode d'un caractère",
            Self::Array => "un tableau",
            Self::ArrayOrText => "un tableau ou un texte",
            Self::SeveralValues => "plusieurs valeurs, ou un tableau non vide",
        })
    }
}
