//! Which snapshot goes with which figure.
//!
//! `DIR/NAME.algo` has `DIR/snapshots/NAME.snap`. Any other file keeps its extension in that name,
//! although a snapshot named without it is still read.

use std::ffi::OsStr;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::kinds::{holds_code, is_backup, is_markdown, name_of};
use super::{
    Target, as_stored, cannot_read, cannot_write, folder_of, has_extension, read_up_to, shown,
};
use crate::base::limits;
use crate::teach::snapshot::file::Stored;

pub struct Location {
    /// Where it is written.
    pub own: PathBuf,
    /// Where it is for now, if that is under the name without an extension.
    pub former: Option<PathBuf>,
}

impl Location {
    pub fn stored(&self) -> &Path {
        self.former.as_ref().unwrap_or(&self.own)
    }
}

/// The error, in French, names another file that has a better right to the same snapshot.
pub fn find(figure: &Path) -> Result<Location, String> {
    let (folder, key) = (folder_of(figure), key_of(figure));
    let at = |name: Option<&OsStr>| {
        let mut name = name.unwrap_or_default().to_owned();
        name.push(".snap");
        as_stored(&folder.join("snapshots").join(name))
    };
    let own =
        at(if has_extension(figure, "algo") { figure.file_stem() } else { figure.file_name() });
    let is_usual = |path: &Path| path.extension().is_some_and(|extension| extension == "algo");
    if is_usual(figure) && key.is_ascii() {
        return Ok(Location { own, former: None });
    }
    let stored = as_stored(figure).canonicalize().ok();
    let mut others = files_in(folder);
    others.retain(|other| stored.is_some() && other.canonicalize().ok() != stored);
    let is_rival = |other: &&PathBuf| {
        key_of(other) == key && (is_usual(other) || !is_usual(figure)) && holds_code(other)
    };
    if let Some(rival) = others.iter().find(is_rival) {
        let rival = shown(rival);
        return Err(format!(
            "Cette figure aurait le même instantané que « {rival} » : renommez-la."
        ));
    }
    let stem = stem_of(figure);
    let is_free = !others.iter().any(|other| key_of(other) == stem && holds_code(other));
    let former =
        Some(at(figure.file_stem())).filter(|former| is_free && !own.exists() && former.exists());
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
    let (folder, key) = (folder_of(snapshot).join(".."), stem_of(snapshot));
    let has_its_own =
        |path: &Path| as_stored(&snapshot.with_file_name(key_of(path) + ".snap")).exists();
    let is_former_owner = |path: &Path| {
        stem_of(path) == key
            && !is_backup(path)
            && !has_extension(path, "html")
            && !is_markdown(path)
            && !has_its_own(path)
            && holds_code(path)
    };
    !folder.join(format!("{key}.algo")).exists()
        && !files_in(&folder).iter().any(|path| key_of(path) == key || is_former_owner(path))
}

/// The snapshots beside this one that have no figure.
pub fn orphans_beside(snapshot: &Path) -> Vec<PathBuf> {
    let mut files = files_in(folder_of(snapshot));
    files.retain(|path| has_extension(path, "snap") && is_orphan(path));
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

/// The name of a figure's snapshot, less `.snap`.
fn key_of(figure: &Path) -> String {
    if has_extension(figure, "algo") { stem_of(figure) } else { name_of(figure) }
}

fn stem_of(path: &Path) -> String {
    name_of(Path::new(path.file_stem().unwrap_or_default()))
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> =
        entries.map(|entry| entry.path()).filter(|path| path.is_file()).collect();
    files.sort();
    files
}
