//! Finds, reads and writes the snapshots of figures.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::{Target, as_stored, cannot_read, cannot_write, folder_of, read_up_to, shown};
use crate::base::limits;
use crate::teach::handle::FileHandle;
use crate::teach::snapshot::file::Stored;
use crate::teach::snapshot::names;

pub struct Location {
    /// Where the snapshot is written.
    pub own: PathBuf,
    /// Where the snapshot is for now, if that is under the name without an extension.
    pub former: Option<PathBuf>,
}

impl Location {
    pub fn stored(&self) -> &Path {
        self.former.as_ref().unwrap_or(&self.own)
    }
}

/// The error, in French, names another file that has a better right to the same snapshot.
pub fn find(figure: &Path) -> Result<Location, String> {
    let (figure, folder) = (figure.to_owned(), folder_of(figure).to_owned());
    let stored = as_stored(&figure);
    let former = names::former_key(&stored, &folder)?;
    let at = |key: String| {
        // The disk's own spelling is kept, as a name may not be Unicode.
        let name = if key == figure.name() { figure.file_name() } else { figure.file_stem() };
        let mut name = name.unwrap_or_default().to_owned();
        name.push(".snap");
        as_stored(&folder.join("snapshots").join(name))
    };
    let own = at(names::key_of(&stored));
    let former = former.map(at).filter(|former| !own.exists() && former.exists());
    Ok(Location { own, former })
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

/// Whether no file may be the figure that it is the snapshot of.
pub fn is_orphan(snapshot: &Path) -> bool {
    let (folder, key) = (folder_of(snapshot).join(".."), snapshot.to_owned().stem());
    let is_stored = |key: &str| as_stored(&snapshot.with_file_name(format!("{key}.snap"))).exists();
    !folder.join(format!("{key}.algo")).exists() && names::is_orphan(&key, &folder, is_stored)
}

/// The snapshots beside this one that have no figure.
pub fn orphans_beside(snapshot: &Path) -> Vec<PathBuf> {
    let mut files = folder_of(snapshot).to_owned().entries().unwrap_or_default();
    files.retain(|path| path.is_file() && path.has_extension(&["snap"]) && is_orphan(path));
    files
}

pub fn read(snapshot: &Path) -> Stored {
    if snapshot.exists() && !snapshot.is_file() {
        return Stored::Damaged;
    }
    match read_up_to(snapshot, limits::SNAPSHOT_BYTES) {
        Ok(bytes) => Stored::parse(&bytes),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Stored::Missing
        }
        Err(error) => Stored::Unreadable(cannot_read(snapshot, &error)),
    }
}
