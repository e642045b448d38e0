//! A file has one notation, as some communities give the same words another meaning.
//!
//! The parser only reads the shapes that a notation adds. The resolver turns its meanings into
//! built-ins, so the evaluator knows of none.

use std::str::FromStr;

use crate::base::diagnostic::Edit;
use crate::base::french::fold;
use crate::base::source::Source;
use crate::base::table::table;
use crate::value::builtins::Builtin;

pub struct Row {
    pub name: &'static str,
    /// What it changes, for someone who did not ask for it.
    pub rules: &'static str,
    /// Its own functions, without case, accents or `_`. They hide the course's.
    functions: &'static [(&'static str, Builtin)],
}

table! {
    pub enum Notation: Row {
        Course = Row { name: "cours", rules: "", functions: &[] },
        Tunisia = Row {
            name: "tunisie",
            rules: "les indices commencent à 0, et « Sous_chaine » s'arrête avant son \
                    dernier indice.",
            functions: &[
                ("souschaine", Builtin::Between),
                ("effacer", Builtin::Erase),
                ("estnum", Builtin::IsNumber),
                ("valeur", Builtin::Number),
                ("ent", Builtin::ToInteger),
            ],
        },
        AlgoBox = Row {
            name: "algobox",
            rules: "les calculs, les listes et « POUR » suivent les règles d'AlgoBox.",
            functions: &[
                ("round", Builtin::RoundHalfUp),
                ("algoboxarrondir", Builtin::RoundHalfUp),
                ("log", Builtin::Ln),
                ("acos", Builtin::ArcCos),
                ("asin", Builtin::ArcSin),
                ("atan", Builtin::ArcTan),
                ("fromcharcode", Builtin::Character),
                ("algoboxfactorielle", Builtin::Factorial),
                ("algoboxcoeffbinomial", Builtin::Binomial),
                ("algoboxsomme", Builtin::ListSum),
                ("algoboxmoyenne", Builtin::ListMean),
                ("algoboxminimum", Builtin::ListMin),
                ("algoboxmaximum", Builtin::ListMax),
            ],
        },
    }
}

impl Default for Notation {
    fn default() -> Self {
        Self::ALL[0]
    }
}

impl FromStr for Notation {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = Self::ALL.iter().find(|notation| notation.row().name == fold(text));
        named.copied().ok_or("« cours », « tunisie » ou « algobox »")
    }
}

impl Notation {
    pub fn directive(self) -> String {
        format!("//@ notation : {}", self.row().name)
    }

    /// The edit that names it at the top of a text.
    pub fn stated_in(self, source: &Source) -> Edit {
        Edit::at_top(source, &self.directive())
    }

    /// The function that it gives this name to.
    pub fn builtin(self, name: &str) -> Option<Builtin> {
        let functions = Some(self.row().functions).filter(|all| !all.is_empty())?;
        let name = fold(name).replace('_', "");
        functions.iter().find(|(own, _)| *own == name).map(|found| found.1)
    }
}
