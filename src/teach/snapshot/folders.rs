//! Finds the snapshot of a figure, and those that have lost theirs.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::{Arc, Mutex, PoisonError};

use super::file::Stored;
use super::names::{self, Listing};
use super::{Format, fingerprint};
use crate::teach::handle::FileHandle;
use crate::teach::memory::InMemory;

pub const FOLDER: &str = "snapshots";

pub trait SnapshotFile: FileHandle {
    /// The snapshot that is named after this figure.
    fn in_snapshots(&self, keeps_extension: bool) -> Self;
    /// What this snapshot holds.
    fn stored(&self) -> Stored;
}

impl SnapshotFile for InMemory {
    fn in_snapshots(&self, keeps_extension: bool) -> Self {
        let key = if keeps_extension { self.name() } else { self.stem() };
        self.folder().child(&format!("{FOLDER}/{key}.snap"))
    }

    fn stored(&self) -> Stored {
        self.bytes().map_or(Stored::Missing, Stored::parse)
    }
}

pub struct Location<F> {
    /// Where the snapshot is written.
    pub own: F,
    /// Where the snapshot is for now, if that is under the name without an extension.
    pub former: Option<F>,
}

impl<F> Location<F> {
    pub fn present(&self) -> &F {
        self.former.as_ref().unwrap_or(&self.own)
    }
}

/// The snapshots of one folder that have no figure, by their format and what they hold.
type Orphans<F> = BTreeMap<Format, HashMap<u128, VecDeque<F>>>;

/// What has been learnt of each folder, so that none is read again for each figure.
pub struct Folders<F> {
    listings: Mutex<HashMap<F, Arc<Listing<F>>>>,
    orphans: Mutex<HashMap<F, Orphans<F>>>,
}

impl<F> Default for Folders<F> {
    fn default() -> Self {
        Self { listings: Mutex::default(), orphans: Mutex::default() }
    }
}

impl<F: SnapshotFile> Folders<F> {
    /// The error, in French, names another file that has a better right to the same snapshot.
    pub fn find(&self, figure: &F) -> Result<Location<F>, String> {
        let former = match names::is_plain(figure) {
            true => None,
            false => self.listing(figure.folder()).former_key(figure)?,
        };
        let at = |key: String| figure.in_snapshots(key == figure.name());
        let own = at(names::key_of(figure));
        let former = former.map(at).filter(|former| !exists(&own) && exists(former));
        Ok(Location { own, former })
    }

    /// Whether no file may be the figure that it is the snapshot of.
    pub fn is_orphan(&self, snapshot: &F) -> bool {
        let (folder, key) = (snapshot.folder().child(".."), snapshot.stem());
        let is_stored = |key: &str| exists(&snapshot.folder().child(&format!("{key}.snap")));
        !exists(&folder.child(&format!("{key}.algo")))
            && self.listing(folder).is_orphan(&key, is_stored)
    }

    /// The snapshot with no figure, beside `own`, that holds just what a figure does. `held` gives
    /// the fingerprint of that in a format. Figures that do the same get each in turn.
    pub fn left_behind(&self, own: &F, held: impl Fn(Format) -> Option<u128>) -> Option<F> {
        let folder = own.folder();
        let lock = || self.orphans.lock().unwrap_or_else(PoisonError::into_inner);
        let formats = Vec::from_iter(
            lock()
                .entry(folder.clone())
                .or_insert_with_key(|it| self.orphans_in(it))
                .keys()
                .copied(),
        );
        formats.into_iter().find_map(|format| {
            let (held, mut orphans) = (held(format)?, lock());
            let alike = orphans.get_mut(&folder)?.get_mut(&format)?.get_mut(&held)?;
            alike.rotate_left(1);
            alike.back().filter(|orphan| exists(*orphan)).cloned()
        })
    }

    fn orphans_in(&self, folder: &F) -> Orphans<F> {
        let mut orphans = Orphans::new();
        for file in folder.entries().unwrap_or_default() {
            if file.has_extension(&["snap"])
                && self.is_orphan(&file)
                && let Stored::Cases(format, cases) = file.stored()
            {
                let alike = orphans.entry(format).or_default().entry(fingerprint(&cases));
                alike.or_default().push_back(file);
            }
        }
        orphans
    }

    fn listing(&self, folder: F) -> Arc<Listing<F>> {
        let mut listings = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        listings.entry(folder).or_insert_with_key(|folder| Listing::of(folder).into()).clone()
    }
}

fn exists(file: &impl FileHandle) -> bool {
    file.resolved().is_some()
}
