//! Reads, writes and finds files, with the system's errors put into French.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use crate::base::diagnostic::DataError;
use crate::base::french::printable;
use crate::base::limits;

/// A path as a message shows it.
pub fn shown(path: &Path) -> String {
    printable(&path.strip_prefix(".").ok().filter(|rest| *rest != Path::new("")).unwrap_or(path).to_string_lossy())
}

pub fn reason(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "ce fichier ou ce dossier n'existe pas",
        ErrorKind::PermissionDenied => "l'accès est refusé",
        ErrorKind::IsADirectory => "c'est un dossier, pas un fichier",
        ErrorKind::NotADirectory => "un fichier se trouve à la place d'un dossier",
        ErrorKind::AlreadyExists => "un fichier de ce nom existe déjà",
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "le disque est plein",
        ErrorKind::FileTooLarge => "le fichier dépasse la taille permise",
        ErrorKind::ReadOnlyFilesystem => "le disque est en lecture seule",
        ErrorKind::InvalidFilename | ErrorKind::InvalidInput => "ce nom de fichier n'est pas valable",
        _ => {
            return error
                .raw_os_error()
                .map_or("erreur du système".into(), |code| format!("erreur {code} du système"));
        }
    }
    .into()
}

pub fn cannot_read(path: &Path, error: &io::Error) -> String {
    format!("Impossible de lire « {} » : {}.", shown(path), reason(error))
}

pub fn cannot_write(path: &Path, error: &io::Error) -> String {
    format!("Impossible d'écrire « {} » : {}.", shown(path), reason(error))
}

/// Reads one byte more than `limit` at most, so that the caller can tell a file that is too large.
pub fn read_up_to(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    // Windows reports a folder as a denied access.
    if path.is_dir() {
        return Err(ErrorKind::IsADirectory.into());
    }
    drain_up_to(File::open(path)?, limit)
}

pub fn drain_up_to(reader: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// A regular file in or under `folder`, links resolved: all that a program can reach.
pub fn read_data(folder: Option<&Path>, name: &str) -> Result<Vec<u8>, DataError> {
    let unreadable = |error: io::Error| DataError::CannotRead(reason(&error));
    let folder = folder.ok_or(DataError::OutsideFolder)?.canonicalize().map_err(unreadable)?;
    // By the name first, so that the answer does not tell what exists outside.
    let mut path = folder.clone();
    for component in Path::new(name).components() {
        if component == Component::ParentDir { _ = path.pop() } else { path.push(component) }
    }
    if !path.starts_with(&folder) {
        return Err(DataError::OutsideFolder);
    }
    let path = path.canonicalize().map_err(unreadable)?;
    if !path.starts_with(&folder) {
        return Err(DataError::OutsideFolder);
    }
    if !path.is_file() {
        return Err(DataError::NotAFile);
    }
    let bytes = read_up_to(&path, limits::DATA_BYTES).map_err(unreadable)?;
    if bytes.len() > limits::DATA_BYTES { Err(DataError::TooLarge) } else { Ok(bytes) }
}

/// Replaces a file whole or not at all, keeping its permissions and any link to it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        // A device or a pipe must be written to, not replaced.
        return fs::write(&path, bytes);
    }
    let create = |temporary: &Path| File::create_new(temporary);
    let mut file = tempfile::Builder::new().prefix(".algo-").suffix(".tmp").make_in(folder_of(&path), create)?;
    file.write_all(bytes)?;
    if let Some(metadata) = existing {
        file.as_file().set_permissions(metadata.permissions())?;
        // Only what is being replaced can be lost to a power cut.
        file.as_file().sync_all()?;
    }
    file.persist(&path).map(drop).map_err(|failure| failure.error)
}

/// What lies under some paths.
#[derive(Default)]
pub struct Found {
    /// The files that were named, and the `*.algo` under the folders that were, each once.
    pub programs: Vec<PathBuf>,
    /// The `snapshots/*.snap` under the folders.
    pub snapshots: Vec<PathBuf>,
    /// A message for each path that could not be looked at.
    pub failures: Vec<String>,
}

pub fn find(paths: &[PathBuf]) -> Found {
    let mut found = Found::default();
    for root in paths {
        if root != Path::new("-") && root.is_dir() {
            found.search(root);
        } else {
            found.programs.push(root.clone());
        }
    }
    for paths in [&mut found.programs, &mut found.snapshots] {
        let mut seen = std::collections::HashSet::new();
        paths.retain(|path| {
            seen.insert(path.components().filter(|part| *part != Component::CurDir).collect::<PathBuf>())
        });
    }
    found
}

impl Found {
    fn search(&mut self, root: &Path) {
        let is_visible =
            |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        for entry in WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_visible) {
            let path = match entry {
                Ok(entry) => entry.into_path(),
                Err(error) => {
                    let path = error.path().unwrap_or(root).to_owned();
                    self.failures.push(cannot_read(&path, &error.into()));
                    continue;
                }
            };
            let has_extension =
                |wanted| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted));
            // A broken link is kept, to be reported; a pipe is not, as reading it could hang.
            if has_extension("algo") && (path.is_file() || !path.exists()) {
                self.programs.push(path);
            } else if has_extension("snap") && folder_of(&path).ends_with("snapshots") {
                self.snapshots.push(path);
            }
        }
    }
}
