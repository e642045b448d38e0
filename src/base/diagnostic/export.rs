//! The wording of what cannot be carried over to Python.

use std::rc::Rc;

use super::{Code, Diagnostic, Wording};
use crate::base::french::quote;

#[derive(Debug)]
pub enum Untranslatable {
    ChangingCase,
    Conversion,
    EarlyConstant,
    FieldName(Rc<str>),
    FirstIndex,
    /// With how the built-in is written.
    Form(&'static str),
    Input,
    Mistake,
    Nesting,
    RecordAsKey,
}

impl Wording for Untranslatable {
    fn word(self) -> Diagnostic {
        let (what, help) = match self {
            Self::ChangingCase => (
                "un « Cas » qui modifie un paramètre « var »".into(),
                "Faites cet appel avant le « Selon ».",
            ),
            Self::Conversion => (
                "la conversion que le type déclaré ferait subir à ces nombres".into(),
                "Déclarez le même type, entier ou réel, des deux côtés.",
            ),
            Self::EarlyConstant => (
                "une constante calculée qui peut servir avant sa ligne".into(),
                "Remontez sa définition en tête du programme.",
            ),
            Self::FieldName(name) => (
                format!("le nom du champ {}", quote(&name)),
                "Écrivez-le partout de la même façon, sans apostrophe ni « _ » final.",
            ),
            Self::FirstIndex => (
                "un tableau dont le premier indice n'est pas connu d'avance".into(),
                "Donnez le même premier indice, 0 ou 1, à tous les tableaux qui passent par ici.",
            ),
            Self::Form(signature) => (
                format!("cet emploi de {}", quote(signature)),
                "Écrivez-le avec une boucle, ou avec les opérateurs du cours.",
            ),
            Self::Input => (
                "la lecture d'un dictionnaire ou d'un enregistrement".into(),
                "Lisez ses valeurs une à une.",
            ),
            Self::Mistake => ("une ligne qui ne peut qu'échouer".into(), "Corrigez-la d'abord."),
            Self::Nesting => (
                "autant de blocs emboîtés, de cas ou de termes".into(),
                "Mettez-en une partie dans une fonction.",
            ),
            Self::RecordAsKey => (
                "des clés de deux types d'enregistrements qui ont les mêmes champs".into(),
                "Nommez autrement les champs de l'un des deux.",
            ),
        };
        Code::Untranslatable
            .says(format!("La traduction en Python ne sait pas rendre {what}."))
            .help(help)
    }
}
