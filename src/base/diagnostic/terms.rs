//! How messages name values and types.

use std::fmt;
use std::rc::Rc;

use crate::base::french::shorten;
use crate::base::limits;
use crate::base::table::table;

/// A value quoted in a message. It prints as `l'entier 5` or `le texte "a"`.
#[derive(Clone, Debug)]
pub struct Sample {
    pub sort: Sort,
    /// Abbreviated.
    pub text: String,
}

table! {
    /// What a value is, with the noun that a message puts before it.
    pub enum Sort: &'static str {
        Unset = "une case sans valeur",
        Boolean = "le booléen",
        Integer = "l'entier",
        Real = "le réel",
        Text = "le texte",
        Array = "le tableau",
        Record = "l'enregistrement",
        Null = "la valeur",
        Infinity = "la valeur",
        Dictionary = "le dictionnaire",
        Several = "les valeurs",
        Pointer = "le pointeur",
        File = "le",
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.sort {
            Sort::Unset => out.write_str(self.sort.row()),
            sort => write!(out, "{} {}", sort.row(), self.text),
        }
    }
}

/// A declared type. It prints as `un entier` or `un tableau de réels`.
#[derive(Clone, Debug)]
pub struct TypeName {
    /// The arrays around the leaf.
    pub depth: u8,
    pub leaf: Leaf,
    /// The name of the leaf's record, or of what it leads to.
    pub record: Option<Rc<str>>,
}

/// What a declared type has inside its arrays, if it has any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaf {
    Any,
    Integer,
    Real,
    Boolean,
    Text,
    Character,
    Dictionary,
    /// The index of the record's type in its program.
    Record(u32),
    /// The index of its cell's type, among the program's targets.
    Pointer(u32),
    /// A file of either kind.
    File,
    TextFile,
    /// The index of its values' type, among the program's targets.
    FileOf(u32),
}

impl Leaf {
    pub fn is_file(self) -> bool {
        matches!(self, Self::File | Self::TextFile | Self::FileOf(_))
    }
}

impl fmt::Display for TypeName {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (one, many) = match self.leaf {
            Leaf::Any => ("une valeur", ""),
            Leaf::Integer => ("un entier", " d'entiers"),
            Leaf::Real => ("un réel", " de réels"),
            Leaf::Boolean => ("un booléen", " de booléens"),
            Leaf::Text => ("une chaîne", " de chaînes"),
            Leaf::Character => ("un seul caractère", " de caractères"),
            Leaf::Dictionary => ("un dictionnaire", " de dictionnaires"),
            Leaf::Record(_) => ("un enregistrement", " d'enregistrements"),
            Leaf::Pointer(_) => ("un pointeur vers", " de pointeurs vers"),
            Leaf::File | Leaf::TextFile | Leaf::FileOf(_) => ("un fichier", " de fichiers"),
        };
        match self.depth {
            0 => out.write_str(one)?,
            depth => write!(
                out,
                "un tableau{}{many}",
                " de tableaux".repeat(usize::from(depth.min(4)) - 1)
            )?,
        }
        self.record.iter().try_for_each(|name| write!(out, " {}", shorten(name, 60)))
    }
}

table! {
    /// What a built-in needs as an argument.
    pub enum Wanted: &'static str {
        Number = "un nombre",
        NumberOrItsText = "un nombre, ou un texte qui représente un nombre",
        NotNegative = "un nombre positif ou nul",
        Positive = "un nombre strictement positif",
        Integer = "un entier",
        Count = "un entier positif ou nul",
        Decimals = "un entier de 0 à 400",
        Text = "un texte",
        Character = "un seul caractère",
        CodePoint = "le numéro Unicode d'un caractère",
        Array = "un tableau",
        ArrayOrText = "un tableau ou un texte",
        Finite = "un nombre fini",
        Dictionary = "un dictionnaire",
        Container = "un tableau, un texte ou un dictionnaire",
        Separator = "un séparateur d'au moins un caractère",
        SeveralValues = "plusieurs valeurs, ou un tableau non vide",
    }
}

const _: () = assert!(limits::DECIMALS == 400, "`Wanted::Decimals` spells this limit");
