//! Why a file cannot be read, for a program or for `//@ inclure`.

use crate::base::french::size;
use crate::base::limits;

#[derive(Clone, Debug)]
pub enum DataError {
    OutsideFolder,
    Missing,
    NotInPage,
    /// The file is kept from a copy that is being marked.
    Withheld,
    NotAFile,
    NotText,
    TooLarge,
    /// The system's reason, already in French.
    CannotRead(String),
}

impl DataError {
    pub(super) const HOW_TO_ADD: &str =
        "Vérifiez son nom, ou ajoutez-le par le menu « Fichier », puis « Ouvrir ».";

    /// Whether there is no such file for the program to see.
    pub fn is_absence(&self) -> bool {
        matches!(self, Self::OutsideFolder | Self::Missing | Self::NotInPage | Self::Withheld)
    }
}

impl std::fmt::Display for DataError {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(match self {
            Self::OutsideFolder => "il est hors du dossier du programme",
            Self::Missing => "ce fichier ou ce dossier n'existe pas",
            Self::NotInPage => "il n'est pas dans la liste des fichiers, à côté du programme",
            Self::Withheld => "une copie ne peut lire que les données de l'exercice",
            Self::NotAFile => "ce n'est pas un fichier ordinaire",
            Self::NotText => "ce n'est pas du texte brut",
            Self::TooLarge => {
                return write!(out, "il dépasse la limite de {}", size(limits::DATA_BYTES));
            }
            Self::CannotRead(reason) => reason,
        })
    }
}
