//! `algo test` on a Markdown file.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::judged::Judged;
use crate::base::limits;
use crate::cli::disk::{self, Target};
use crate::compile::session::Settings;
use crate::teach::handle::FileHandle;
use crate::teach::handout::{self, MarkerRunner};
use crate::teach::verify::{Finding, Kind, Verdict};

pub fn has_markers(path: &Path) -> bool {
    read(path).is_ok_and(|bytes| handout::has_markers(&bytes))
}

pub fn is_handout(path: &Path) -> bool {
    let file = path.to_owned();
    file.is_document() || (file.is_markdown() && has_markers(path))
}

/// `tested` are the files that the same command checks, links resolved.
pub fn judge(path: &Path, settings: Settings, tested: &HashSet<PathBuf>) -> Judged {
    let target = Target::new(path);
    let runner = MarkerRunner::new(path.into(), settings, tested.clone());
    let (verdict, refreshed) = match read(path) {
        Ok(bytes) => handout::judge(&bytes, runner),
        Err(message) => {
            let unreadable = Verdict::new(&disk::shown(path), Finding::Unreadable, Some(message));
            (Verdict { kind: Kind::Handout, ..unreadable }, None)
        }
    };
    Judged { pending: refreshed.map(|bytes| (target, bytes)), ..verdict.into() }
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    disk::read_whole(path, limits::DATA_BYTES)
}
