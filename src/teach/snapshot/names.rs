//! Which snapshot goes with which figure.
//!
//! `DIR/NAME.algo` has `DIR/snapshots/NAME.snap`, and `NAME` is its key. Any other file keeps its
//! extension in its key, although a snapshot named without it is still read.

use std::collections::HashMap;

use crate::teach::handle::{FileHandle, FileKind};

/// The files of a folder, which is listed once however many figures it has.
pub struct Listing<F> {
    by_key: HashMap<String, Vec<F>>,
    by_stem: HashMap<String, Vec<F>>,
}

impl<F: FileHandle> Listing<F> {
    pub fn of(folder: &F) -> Self {
        let mut listing = Self { by_key: HashMap::new(), by_stem: HashMap::new() };
        let files = folder.entries().unwrap_or_default().into_iter();
        for file in files.filter(|file| file.kind() == FileKind::File) {
            listing.by_stem.entry(file.stem()).or_default().push(file.clone());
            listing.by_key.entry(key_of(&file)).or_default().push(file);
        }
        listing
    }

    /// The key to try if a figure's own gives no snapshot. The error, in French, names another
    /// file that has a better right to the same snapshot.
    pub fn former_key(&self, figure: &F) -> Result<Option<String>, String> {
        let real = figure.resolved();
        let others = |key: &str| {
            let files = self.by_key.get(key).into_iter().flatten();
            files.filter(|other| real.is_some() && other.resolved() != real && other.holds_code())
        };
        if let Some(rival) = others(&key_of(figure)).find(|it| is_usual(*it) || !is_usual(figure)) {
            let rival = rival.shown();
            return Err(format!(
                "Cette figure aurait le même instantané que « {rival} » : renommez-la."
            ));
        }
        let stem = figure.stem();
        Ok(others(&stem).next().is_none().then_some(stem))
    }

    /// Whether no file may be the figure of the snapshot that has this key. `is_stored` says
    /// whether a key has a snapshot.
    pub fn is_orphan(&self, key: &str, is_stored: impl Fn(&str) -> bool) -> bool {
        let is_former_owner = |file: &F| {
            !file.is_backup()
                && !file.has_extension(&["html"])
                && !file.is_markdown()
                && !is_stored(&key_of(file))
                && file.holds_code()
        };
        !self.by_key.contains_key(key)
            && !self.by_stem.get(key).into_iter().flatten().any(is_former_owner)
    }
}

/// Whether no other file can have a right to its key, nor it to another.
pub fn is_plain(figure: &impl FileHandle) -> bool {
    is_usual(figure) && figure.name().is_ascii()
}

fn is_usual(file: &impl FileHandle) -> bool {
    file.name() == file.stem() + ".algo"
}

pub fn key_of(figure: &impl FileHandle) -> String {
    if figure.has_extension(&["algo"]) { figure.stem() } else { figure.name() }
}
