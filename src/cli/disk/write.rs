//! Writes files without ever leaving half of one.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use super::folder_of;
use super::messages::ReadOnly;
use crate::cli::terminal::interrupt;

/// Replaces a file whole or not at all, keeping its permissions and any link to it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    copy_atomically(path, bytes)
}

pub fn copy_atomically(path: &Path, mut contents: impl Read) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(&path).ok();
    match &existing {
        // A device or a pipe must be written to, not replaced.
        Some(metadata) if !metadata.is_file() => {
            return io::copy(&mut contents, &mut File::create(&path)?).map(drop);
        }
        Some(metadata) if metadata.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, ReadOnly));
        }
        // A rename only asks the folder, and would replace a file that is not ours to change.
        Some(_) => drop(File::options().write(true).open(&path)?),
        None => {}
    }
    interrupt::uninterrupted(|| replace(&path, &mut contents, existing))
}

fn replace(path: &Path, contents: &mut dyn Read, existing: Option<Metadata>) -> io::Result<()> {
    let create = |temporary: &Path| File::create_new(temporary);
    let mut file = tempfile::Builder::new()
        .prefix(".algo-")
        .suffix(".tmp")
        .make_in(folder_of(path), create)?;
    io::copy(contents, &mut file)?;
    if let Some(metadata) = existing {
        file.as_file().set_permissions(metadata.permissions())?;
        // Only what is being replaced can be lost to a power cut.
        file.as_file().sync_all()?;
    }
    file.persist(path).map(drop).map_err(|failure| failure.error)
}
