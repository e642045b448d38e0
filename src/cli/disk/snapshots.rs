//! Reads and writes the snapshots of figures.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use super::{Target, as_stored, cannot_read, cannot_write, folder_of, read_up_to, shown};
use crate::base::limits;
use crate::teach::snapshot::file::Stored;
use crate::teach::snapshot::folders::{FOLDER, SnapshotFile};

impl SnapshotFile for PathBuf {
    fn in_snapshots(&self, keeps_extension: bool) -> Self {
        // The disk's own spelling is kept, as a name may not be Unicode.
        let name = if keeps_extension { self.file_name() } else { self.file_stem() };
        let mut name = name.unwrap_or_default().to_owned();
        name.push(".snap");
        as_stored(&folder_of(self).join(FOLDER).join(name))
    }

    fn stored(&self) -> Stored {
        if self.exists() && !self.is_file() {
            return Stored::Damaged;
        }
        match read_up_to(self, limits::SNAPSHOT_BYTES) {
            Ok(bytes) => Stored::parse(&bytes),
            Err(it) if matches!(it.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                Stored::Missing
            }
            Err(error) => Stored::Unreadable(cannot_read(self, &error)),
        }
    }
}

/// Refuses to go through a link, which could lead to anyone's file. The error is in French.
pub fn write(snapshot: &Target, body: &[u8]) -> Result<(), String> {
    let (path, folder) = (snapshot.path(), folder_of(snapshot.path()));
    if let Some(link) = [folder, path].into_iter().find(|path| path.is_symlink()) {
        return Err(format!(
            "« {} » est un lien, qui peut mener à un tout autre fichier : supprimez-le pour que \
             l'instantané soit enregistré.",
            shown(link)
        ));
    }
    fs::create_dir_all(folder).map_err(|error| cannot_write(path, &error))?;
    snapshot.write(body)
}
