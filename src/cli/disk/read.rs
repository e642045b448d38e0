//! Reads programs and their data.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use super::{as_stored, cannot_read, folder_of, reason, shown};
use crate::base::diagnostic::DataError;
use crate::base::files::{Conf, Files};
use crate::base::limits;
use crate::cli::terminal::fresh_seed;
use crate::compile::session::{Mode, Settings};
use crate::run::Figure;

/// The path `-` is standard input.
pub fn load(path: &Path, settings: Settings) -> Figure {
    let (name, bytes) = read_program(path);
    match bytes {
        Ok(bytes) => Figure::new(&name, &bytes, Folder::of(path), settings, Mode::File),
        Err(message) => Figure::unreadable(&name, message),
    }
}

/// A figure for a user to run: without a seed, `Hasard` differs each time.
pub fn load_to_run(path: &Path, settings: Settings) -> Figure {
    load(path, settings).for_user(fresh_seed())
}

/// The name that messages give to a program, and its bytes. The error is in French.
pub fn read_program(path: &Path) -> (String, Result<Vec<u8>, String>) {
    let (name, bytes) = match path == Path::new("-") {
        true => ("entrée standard".into(), drain_up_to(io::stdin(), limits::SOURCE_BYTES)),
        false => (shown(path), read_up_to(path, limits::SOURCE_BYTES)),
    };
    (name, bytes.map_err(|error| cannot_read(path, &error)))
}

/// Refuses a pipe or a device, whose reading could hang. The error is in French.
pub fn refuse_device(path: &Path) -> Result<(), String> {
    if as_stored(path).metadata().is_ok_and(|it| !it.is_file() && !it.is_dir()) {
        let reason = "c'est un tube ou un périphérique, pas un fichier ordinaire";
        return Err(format!("Impossible de lire « {} » : {reason}.", shown(path)));
    }
    Ok(())
}

/// Reads one byte more than `limit` at most. The error is in French.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>, String> {
    read_up_to(path, limit).map_err(|error| cannot_read(path, &error))
}

/// Refuses a file of more than `limit` bytes. The error is in French.
pub fn read_whole(path: &Path, limit: usize) -> Result<Vec<u8>, String> {
    let bytes = read(path, limit)?;
    if bytes.len() > limit {
        Err(cannot_read(path, &ErrorKind::FileTooLarge.into()))
    } else {
        Ok(bytes)
    }
}

/// Reads one byte more than `limit` at most, so that the caller can tell a file that is too large.
pub fn read_up_to(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let path = as_stored(path);
    // Windows reports a folder as a denied access.
    if path.is_dir() {
        return Err(ErrorKind::IsADirectory.into());
    }
    drain_up_to(File::open(path)?, limit)
}

fn drain_up_to(reader: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The regular files in or under a folder, links resolved: all that a program can reach.
pub struct Folder {
    path: PathBuf,
}

impl Folder {
    pub fn of(program: &Path) -> Rc<Self> {
        Rc::new(Self { path: as_stored(folder_of(program)) })
    }

    pub fn current() -> Rc<Self> {
        Rc::new(Self { path: ".".into() })
    }

    /// The file that a program means by `name`, links resolved.
    pub fn locate(&self, name: &str) -> Result<PathBuf, DataError> {
        let folder = self.path.canonicalize().map_err(unreadable)?;
        // By the name first, so that the answer does not tell what exists outside.
        let mut path = folder.clone();
        for component in Path::new(name).components() {
            if component == Component::ParentDir { _ = path.pop() } else { path.push(component) }
        }
        if !path.starts_with(&folder) {
            return Err(DataError::OutsideFolder);
        }
        let path = as_stored(&path).canonicalize().map_err(unreadable)?;
        if !path.starts_with(&folder) {
            return Err(DataError::OutsideFolder);
        }
        if !path.is_file() {
            return Err(DataError::NotAFile);
        }
        Ok(path)
    }
}

impl Files for Folder {
    fn read(&self, name: &str) -> Result<Vec<u8>, DataError> {
        let path = self.locate(name)?;
        let bytes = read_up_to(&path, limits::DATA_BYTES).map_err(unreadable)?;
        if bytes.len() > limits::DATA_BYTES { Err(DataError::TooLarge) } else { Ok(bytes) }
    }

    /// The nearest settings, in the folder or above it.
    fn conf(&self) -> Option<Conf> {
        let folder = self.path.canonicalize().ok()?;
        let paths = folder.ancestors().map(|folder| folder.join(Conf::FILE_NAME));
        // A pipe is passed over, as reading it could hang.
        let (depth, path) = paths.enumerate().find(|(_, path)| path.is_file())?;
        let name = "../".repeat(depth) + Conf::FILE_NAME;
        Some(Conf { name, bytes: read(&path, limits::SOURCE_BYTES) })
    }
}

fn unreadable(error: io::Error) -> DataError {
    match error.kind() {
        ErrorKind::NotFound => DataError::Missing,
        _ => DataError::CannotRead(reason(&error)),
    }
}
