//! Writes files without ever leaving half of one, or losing what was saved meanwhile.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::Xxh3Default;

use super::messages::Refusal;
use super::{as_stored, cannot_write, folder_of};
use crate::cli::terminal::interrupt;

/// A file to be written, as it was when it was looked at. Writing fails if it has changed since,
/// so a target is made before its file is read, or a question is asked about it.
pub struct Target {
    path: PathBuf,
    seen: Contents,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Contents {
    /// No file, an empty one, a device or a pipe.
    Nothing,
    Digest(u128),
    Unreadable,
}

impl Target {
    pub fn new(path: &Path) -> Self {
        let path = as_stored(path);
        Self { seen: Contents::at(&path), path }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it held something, and not just what `contents` gives.
    pub fn holds_other_than(&self, contents: impl Read) -> bool {
        self.seen != Contents::Nothing && self.seen != Contents::of(contents)
    }

    /// Replaces the file whole or not at all, and keeps its owner, its permissions and any
    /// symbolic link to it. The error is in French.
    pub fn write(&self, mut contents: impl Read) -> Result<(), String> {
        self.try_write(&mut contents).map_err(|error| cannot_write(&self.path, &error))
    }

    /// Returns whether it did.
    pub fn remove(&self) -> bool {
        self.require_unchanged().and_then(|()| fs::remove_file(&self.path)).is_ok()
    }

    fn try_write(&self, contents: &mut dyn Read) -> io::Result<()> {
        let real = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
        let existing = fs::metadata(&real).ok();
        match &existing {
            // A device or a pipe must be written to, not replaced.
            Some(metadata) if !metadata.is_file() => {
                return io::copy(contents, &mut File::create(&real)?).map(drop);
            }
            Some(metadata) if metadata.permissions().readonly() => {
                return Err(io::Error::other(Refusal("ce fichier est en lecture seule")));
            }
            // A rename only asks the folder, and would replace a file that is not ours to change.
            Some(_) => drop(File::options().write(true).open(&real)?),
            None => {}
        }
        interrupt::uninterrupted(|| self.replace(&real, contents, existing))
    }

    fn replace(
        &self,
        real: &Path,
        contents: &mut dyn Read,
        existing: Option<Metadata>,
    ) -> io::Result<()> {
        let create = |temporary: &Path| File::create_new(temporary);
        let mut file = tempfile::Builder::new()
            .prefix(".algo-")
            .suffix(".tmp")
            .make_in(folder_of(real), create)?;
        io::copy(contents, &mut file)?;
        if let Some(metadata) = existing {
            if !take_owner(file.as_file(), &metadata) {
                self.require_unchanged()?;
                return overwrite(real, file.as_file_mut());
            }
            file.as_file().set_permissions(metadata.permissions())?;
            // Only what is being replaced can be lost to a power cut.
            file.as_file().sync_all()?;
        }
        self.require_unchanged()?;
        file.persist(real).map(drop).map_err(|failure| failure.error)
    }

    fn require_unchanged(&self) -> io::Result<()> {
        let changed = Refusal("il a changé entre-temps, et reste tel quel ; relancez la commande");
        if Contents::at(&self.path) == self.seen { Ok(()) } else { Err(io::Error::other(changed)) }
    }
}

impl Contents {
    fn at(path: &Path) -> Self {
        // Reading a pipe could hang.
        if !path.is_file() {
            return Self::Nothing;
        }
        File::open(path).map_or(Self::Unreadable, Self::of)
    }

    fn of(mut reader: impl Read) -> Self {
        let mut hasher = Xxh3Default::new();
        match io::copy(&mut reader, &mut hasher) {
            Ok(0) => Self::Nothing,
            Ok(_) => Self::Digest(hasher.digest128()),
            Err(_) => Self::Unreadable,
        }
    }
}

/// Gives a new file the owner and the group of the one that it replaces, if the system allows it.
#[cfg(unix)]
fn take_owner(file: &File, old: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};

    file.metadata().is_ok_and(|new| (new.uid(), new.gid()) == (old.uid(), old.gid()))
        || fchown(file, Some(old.uid()), Some(old.gid())).is_ok()
}

#[cfg(not(unix))]
fn take_owner(_file: &File, _old: &Metadata) -> bool {
    true
}

/// A colleague's file only stays theirs if it is written in place. `whole` has shown that the
/// disk has room for it.
fn overwrite(path: &Path, whole: &mut File) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    whole.rewind()?;
    let length = io::copy(whole, &mut file)?;
    file.set_len(length)?;
    file.sync_all()
}
