//! Paths and the system's errors, in French.

use std::fmt;
use std::io::{self, ErrorKind};
use std::path::Path;

use super::paths::with_slashes;
use super::patterns::{expand, has_wildcard};
use crate::base::french::printable;

/// A path as a message shows it: with `/` on every system, as programs and handouts write it.
pub fn shown(path: &Path) -> String {
    let inside = path.strip_prefix(".").ok().filter(|rest| *rest != Path::new(""));
    printable(&with_slashes(inside.unwrap_or(path)))
}

/// A refusal that the system would not always make by itself, with its reason in French.
#[derive(Debug)]
pub struct Refusal(pub &'static str);

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.0)
    }
}

impl std::error::Error for Refusal {}

pub fn reason(error: &io::Error) -> String {
    if let Some(refusal) = error.get_ref().filter(|inner| inner.is::<Refusal>()) {
        return refusal.to_string();
    }
    let reason = match error.kind() {
        ErrorKind::NotFound => "ce fichier ou ce dossier n'existe pas",
        ErrorKind::PermissionDenied => "l'accès est refusé",
        ErrorKind::IsADirectory => "c'est un dossier, pas un fichier",
        ErrorKind::NotADirectory => "un fichier se trouve à la place d'un dossier",
        ErrorKind::AlreadyExists => "un fichier de ce nom existe déjà",
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "le disque est plein",
        ErrorKind::FileTooLarge => "le fichier dépasse la taille permise",
        ErrorKind::ReadOnlyFilesystem => "le disque est en lecture seule",
        ErrorKind::InvalidFilename | ErrorKind::InvalidInput => {
            "ce nom de fichier n'est pas valable"
        }
        _ => match error.raw_os_error() {
            Some(code) => return format!("erreur {code} du système"),
            None => "erreur du système",
        },
    };
    reason.into()
}

pub fn cannot_read(path: &Path, error: &io::Error) -> String {
    let reason = match error.kind() {
        ErrorKind::NotFound | ErrorKind::InvalidFilename if has_wildcard(path) => {
            match path.to_str().map(expand).is_some_and(|found| found != [path]) {
                true => "il faut ici le nom d'un seul fichier, sans « * » ni « ? »".into(),
                false => "aucun fichier n'a un nom de cette forme".into(),
            }
        }
        _ => reason(error),
    };
    format!("Impossible de lire « {} » : {reason}.", shown(path))
}

pub fn cannot_write(path: &Path, error: &io::Error) -> String {
    format!("Impossible d'écrire « {} » : {}.", shown(path), reason(error))
}

/// The last name of a path, as a page shows it.
pub fn last_name(path: &Path) -> String {
    shown(Path::new(path.file_name().unwrap_or_default()))
}

/// The name of a folder, even if its path is `.`.
pub fn folder_name(path: &Path) -> String {
    last_name(&path.canonicalize().unwrap_or_else(|_| path.into()))
}
