//! Finds, reads and writes the snapshots of figures.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::{Target, as_stored, cannot_read, cannot_write, folder_of, read_up_to, shown};
use crate::base::limits;
use crate::teach::handle::FileHandle;
use crate::teach::snapshot::file::Stored;
use crate::teach::snapshot::names::{self, Listing};
use crate::teach::snapshot::{Format, fingerprint};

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

/// The snapshots of one folder that have no figure, by their format and what they hold.
type Orphans = BTreeMap<Format, HashMap<u128, VecDeque<PathBuf>>>;

/// What one command has learnt of each folder, so that it reads none again for each figure.
#[derive(Default)]
pub struct Folders {
    listings: Mutex<HashMap<PathBuf, Arc<Listing<PathBuf>>>>,
    orphans: Mutex<HashMap<PathBuf, Orphans>>,
}

impl Folders {
    /// The error, in French, names another file that has a better right to the same snapshot.
    pub fn find(&self, figure: &Path) -> Result<Location, String> {
        let (figure, folder) = (figure.to_owned(), folder_of(figure));
        let stored = as_stored(&figure);
        let former = if names::is_plain(&stored) {
            None
        } else {
            self.listing(folder).former_key(&stored)?
        };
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

    /// Whether no file may be the figure that it is the snapshot of.
    pub fn is_orphan(&self, snapshot: &Path) -> bool {
        let (folder, key) = (folder_of(snapshot).join(".."), snapshot.to_owned().stem());
        let is_stored =
            |key: &str| as_stored(&snapshot.with_file_name(format!("{key}.snap"))).exists();
        !folder.join(format!("{key}.algo")).exists()
            && self.listing(&folder).is_orphan(&key, is_stored)
    }

    /// The snapshot with no figure, beside `own`, that holds just what a figure does. `held` gives
    /// the fingerprint of that in a format. Figures that do the same get each in turn.
    pub fn left_behind(
        &self,
        own: &Path,
        held: impl Fn(Format) -> Option<u128>,
    ) -> Option<PathBuf> {
        let (folder, lock) =
            (folder_of(own), || self.orphans.lock().unwrap_or_else(PoisonError::into_inner));
        let formats = Vec::from_iter(
            lock().entry(folder.into()).or_insert_with(|| self.orphans_in(folder)).keys().copied(),
        );
        formats.into_iter().find_map(|format| {
            let (held, mut orphans) = (held(format)?, lock());
            let alike = orphans.get_mut(folder)?.get_mut(&format)?.get_mut(&held)?;
            alike.rotate_left(1);
            alike.back().filter(|orphan| orphan.exists()).cloned()
        })
    }

    fn orphans_in(&self, folder: &Path) -> Orphans {
        let mut orphans = Orphans::new();
        for path in folder.to_owned().entries().unwrap_or_default() {
            if path.has_extension(&["snap"])
                && self.is_orphan(&path)
                && let Stored::Cases(format, cases) = read(&path)
            {
                orphans
                    .entry(format)
                    .or_default()
                    .entry(fingerprint(&cases))
                    .or_default()
                    .push_back(path);
            }
        }
        orphans
    }

    fn listing(&self, folder: &Path) -> Arc<Listing<PathBuf>> {
        let mut listings = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        listings
            .entry(folder.into())
            .or_insert_with_key(|folder| Listing::of(folder).into())
            .clone()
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
