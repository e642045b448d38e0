//! How messages name values and types.

use std::fmt;
use std::rc::Rc;

use crate::base::french::shorten;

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
    Null,
    Infinity,
    Dictionary,
    Several,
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
            Sort::Null | Sort::Infinity => "la valeur",
            Sort::Dictionary => "le dictionnaire",
            Sort::Several => "les valeurs",
        };
        write!(out, "{noun} {}", self.text)
    }
}

/// A declared type. It prints as `un entier` or `un tableau de réels`.
#[derive(Clone, Debug)]
pub struct TypeName {
    /// The arrays around the leaf.
    pub depth: u8,
    pub leaf: LeafName,
}

#[derive(Clone, Debug)]
pub enum LeafName {
    Any,
    Integer,
    Real,
    Boolean,
    Text,
    Character,
    Dictionary,
    Record(Rc<str>),
}

impl fmt::Display for TypeName {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (one, many) = match self.leaf {
            LeafName::Any => ("une valeur", ""),
            LeafName::Integer => ("un entier", " d'entiers"),
            LeafName::Real => ("un réel", " de réels"),
            LeafName::Boolean => ("un booléen", " de booléens"),
            LeafName::Text => ("une chaîne", " de chaînes"),
            LeafName::Character => ("un seul caractère", " de caractères"),
            LeafName::Dictionary => ("un dictionnaire", " de dictionnaires"),
            LeafName::Record(_) => ("un enregistrement", " d'enregistrements"),
        };
        match self.depth {
            0 => out.write_str(one)?,
            depth => write!(
                out,
                "un tableau{}{many}",
                " de tableaux".repeat(usize::from(depth.min(4)) - 1)
            )?,
        }
        match &self.leaf {
            LeafName::Record(name) => write!(out, " {}", shorten(name, 60)),
            _ => Ok(()),
        }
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
    Finite,
    Dictionary,
    Container,
    Separator,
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
            Self::Finite => "un nombre fini",
            Self::Dictionary => "un dictionnaire",
            Self::Container => "un tableau, un texte ou un dictionnaire",
            Self::Separator => "un séparateur d'au moins un caractère",
            Self::SeveralValues => "plusieurs valeurs, ou un tableau non vide",
        })
    }
}
