//! Which snapshot goes with which figure.
//!
//! `DIR/NAME.algo` has `DIR/snapshots/NAME.snap`, and `NAME` is its key. Any other file keeps its
//! extension in its key, although a snapshot named without it is still read.

use crate::teach::handle::{FileHandle, FileKind};

/// The key to try if the figure's own gives no snapshot. `folder` is the figure's. The error, in
/// French, names another file that has a better right to the same snapshot.
pub fn former_key<F: FileHandle>(figure: &F, folder: &F) -> Result<Option<String>, String> {
    let own = key_of(figure);
    let is_usual = |file: &F| file.name() == file.stem() + ".algo";
    if is_usual(figure) && own.is_ascii() {
        return Ok(None);
    }
    let (real, mut others) = (figure.resolved(), files_in(folder));
    others.retain(|other| real.is_some() && other.resolved() != real);
    let is_rival = |other: &&F| {
        key_of(*other) == own && (is_usual(other) || !is_usual(figure)) && other.holds_code()
    };
    if let Some(rival) = others.iter().find(is_rival) {
        let rival = rival.shown();
        return Err(format!(
            "Cette figure aurait le même instantané que « {rival} » : renommez-la."
        ));
    }
    let stem = figure.stem();
    let is_free = !others.iter().any(|other| key_of(other) == stem && other.holds_code());
    Ok(is_free.then_some(stem))
}

/// Whether no file of `folder` may be the figure of the snapshot that has this key. `is_stored`
/// says whether a key has a snapshot.
pub fn is_orphan<F: FileHandle>(key: &str, folder: &F, is_stored: impl Fn(&str) -> bool) -> bool {
    let is_former_owner = |file: &F| {
        file.stem() == key
            && !file.is_backup()
            && !file.has_extension(&["html"])
            && !file.is_markdown()
            && !is_stored(&key_of(file))
            && file.holds_code()
    };
    !files_in(folder).iter().any(|file| key_of(file) == key || is_former_owner(file))
}

pub fn key_of(figure: &impl FileHandle) -> String {
    if figure.has_extension(&["algo"]) { figure.stem() } else { figure.name() }
}

fn files_in<F: FileHandle>(folder: &F) -> Vec<F> {
    let mut files = folder.entries().unwrap_or_default();
    files.retain(|file| file.kind() == FileKind::File);
    files
}
