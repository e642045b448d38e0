//! Snapshots on disk: judges a figure by its own, and records it.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::base::limits;
use crate::base::source::normalize;
use crate::cli::disk;
use crate::compile::session::{Mode, Settings};
use crate::tools::look::Look;
use crate::tools::snapshot::file::{Stored, with_header};
use crate::tools::verify::{Finding, Verdict};

pub fn judge(figure: &Path, settings: Settings, look: Look) -> Verdict {
    let snapshot = path_for(figure);
    Verdict::of(
        &disk::load(figure, settings, Mode::File),
        read(&snapshot),
        &disk::shown(&snapshot),
        look,
    )
}

/// Writes the figure's snapshot, if its verdict allows that.
pub fn record(figure: &Path, verdict: &mut Verdict) {
    let Some(body) = verdict.to_record.take() else { return };
    let snapshot = path_for(figure);
    let written = fs::create_dir_all(disk::folder_of(&snapshot))
        .and_then(|()| disk::write_atomically(&snapshot, with_header(&body).as_bytes()));
    (verdict.status, verdict.message) = match written {
        Ok(()) => (Finding::Recorded, None),
        Err(error) => (Finding::Unreadable, Some(disk::cannot_write(&snapshot, &error))),
    };
}

/// Whether no file beside its folder has the snapshot's name, whatever the extension.
pub fn is_orphan(snapshot: &Path) -> bool {
    let folder = disk::folder_of(snapshot).join("..");
    let mut usual = snapshot.file_stem().unwrap_or_default().to_owned();
    usual.push(".algo");
    let stem = |path: &Path| normalize(&path.file_stem().unwrap_or_default().to_string_lossy());
    let name = stem(snapshot);
    let is_figure = |entry: fs::DirEntry| {
        let path = entry.path();
        stem(&path) == name
            && path.is_file()
            && path.extension().is_some_and(|extension| extension != "html")
    };
    !folder.join(usual).exists()
        && !fs::read_dir(folder).is_ok_and(|entries| entries.flatten().any(is_figure))
}

/// `DIR/NAME.algo` is locked by `DIR/snapshots/NAME.snap`.
fn path_for(figure: &Path) -> PathBuf {
    let mut name = figure.file_stem().unwrap_or_default().to_owned();
    name.push(".snap");
    disk::as_stored(&disk::folder_of(figure).join("snapshots").join(name))
}

fn read(snapshot: &Path) -> Stored {
    if snapshot.exists() && !snapshot.is_file() {
        return Stored::Damaged;
    }
    match disk::read_up_to(snapshot, limits::SNAPSHOT_BYTES) {
        Ok(bytes) => Stored::parse(&bytes),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Stored::Missing
        }
        Err(error) => Stored::Unreadable(disk::cannot_read(snapshot, &error)),
    }
}
