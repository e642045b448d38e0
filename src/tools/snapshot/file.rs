//! Snapshot files: a body under the header that insta reads too.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::{FORMAT, Section, sections};
use crate::base::limits;
use crate::cli::disk;

pub enum Stored {
    Missing,
    Unreadable(io::Error),
    Damaged,
    Newer(u32),
    Cases(Vec<Section>),
}

/// `DIR/NAME.algo` is locked by `DIR/snapshots/NAME.snap`.
pub fn path_for(figure: &Path) -> PathBuf {
    let mut name = figure.file_stem().unwrap_or_default().to_owned();
    name.push(".snap");
    disk::folder_of(figure).join("snapshots").join(name)
}

pub fn read(path: &Path) -> Stored {
    if path.exists() && !path.is_file() {
        return Stored::Damaged;
    }
    let bytes = match disk::read_up_to(path, 4 * limits::DATA_BYTES) {
        Ok(bytes) => bytes,
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => return Stored::Missing,
        Err(error) => return Stored::Unreadable(error),
    };
    // An editor or git may have added a byte-order mark, or changed the line ends.
    let Ok(text) = String::from_utf8(bytes).map(|text| text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
    else {
        return Stored::Damaged;
    };
    let Some((_, body)) = text.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---\n")) else {
        return Stored::Damaged;
    };
    let body = body.trim();
    match body.lines().next().and_then(|line| line.strip_prefix("format ")?.trim().parse().ok()) {
        Some(FORMAT) => sections(body).map_or(Stored::Damaged, Stored::Cases),
        Some(format) if format > FORMAT => Stored::Newer(format),
        _ => Stored::Damaged,
    }
}

pub fn write(path: &Path, body: &str) -> io::Result<()> {
    fs::create_dir_all(disk::folder_of(path))?;
    disk::write_atomically(path, format!("---\nsource: algo\n---\n{body}\n").as_bytes())
}

/// Whether no file beside its folder has the snapshot's name, whatever the extension.
pub fn is_orphan(snapshot: &Path) -> bool {
    let folder = disk::folder_of(snapshot).join("..");
    let mut usual = snapshot.file_stem().unwrap_or_default().to_owned();
    usual.push(".algo");
    let is_figure = |entry: fs::DirEntry| {
        entry.path().file_stem() == snapshot.file_stem()
            && entry.path().is_file()
            && entry.path().extension().is_some_and(|extension| extension != "html")
    };
    !folder.join(usual).exists() && !fs::read_dir(folder).is_ok_and(|entries| entries.flatten().any(is_figure))
}
