//! Writes files without ever leaving half of one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::folder_of;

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
