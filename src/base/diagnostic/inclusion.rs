//! The wording of what keeps a file from being included.

use super::{Code, DataError, problems};
use crate::base::french::{quote, size};
use crate::base::limits;

problems! {
    pub enum InclusionError {
        Unreadable { name: String, error: DataError } => Code::Inclusion
            .says(format!("Impossible d'inclure {} : {error}.", quote(&name)))
            .help(match error {
                DataError::NotInPage => DataError::HOW_TO_ADD,
                DataError::Withheld => {
                    "Recopiez dans ce fichier les fonctions dont il a besoin."
                }
                _ => {
                    "Placez ce fichier dans le dossier du programme, ou dans un de ses \
                      sous-dossiers, et donnez son nom entier : « //@ inclure : outils.algo »."
                }
            }),
        TooMuch => Code::Inclusion
            .says(format!(
                "Un programme inclut au plus {} fichiers, et {} en tout.",
                limits::INCLUDED_FILES,
                size(limits::SOURCE_BYTES)
            ))
            .help("N'incluez que ceux dont il se sert."),
        /// The file asks for another first index than the program's.
        OtherFirstIndex { name: String, own: i64 } => Code::Inclusion
            .says(format!(
                "{} compte les indices à partir de {own}, et ce programme à partir de {}.",
                quote(&name),
                1 - own
            ))
            .help("Donnez aux deux fichiers la même directive « indices »."),
        /// The file asks for no first index, and the program asks for an unusual one.
        ShiftedIndices { name: String, first_index: i64 } => Code::OtherFirstIndex
            .says(format!(
                "Ce programme compte les indices à partir de {first_index} : il en ira de même \
                 dans {}.",
                quote(&name)
            ))
            .help(format!(
                "Si ce fichier est écrit pour cela, ajoutez-y « //@ indices : {first_index} »."
            )),
    }
}
