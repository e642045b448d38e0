//! The part of the library's exports that needs a disk.

use std::fmt;
use std::path::Path;

use super::disk;
use crate::base::stack;
use crate::compile::session::Settings;
use crate::teach::snapshot::Format;
use crate::teach::snapshot::folders::{Folders, SnapshotFile};
use crate::teach::verify::Runs;
use crate::view::look::Look;
use crate::view::message::render;

/// The body of the snapshot that locks the figure at `path`, as `algo test` records it.
///
/// It is in the format of the snapshot beside the figure. Without one, it is in the latest.
///
/// # Errors
///
/// If the figure cannot be read, has an error, or breaks one of its claims.
pub fn snapshot(path: impl AsRef<Path>) -> Result<String, SnapshotError> {
    let path = path.as_ref();
    stack::on_large_stack(|| {
        let figure = disk::load(path, Settings::default());
        let at = Folders::default().find(&disk::as_stored(path));
        let stored = at.ok().and_then(|at| at.present().stored().format());
        let Some(runs) = Runs::of(&figure, stored.unwrap_or(Format::LATEST)) else {
            let drawn = |error| render(error, &figure.sources, Look::default());
            return Err(SnapshotError(figure.diagnostics.iter().map(drawn).collect()));
        };
        match runs.broken.first() {
            Some(broken) => Err(SnapshotError(format!("{} : {broken}", disk::shown(path)))),
            None => Ok(runs.body()),
        }
    })
}

/// Why a figure has no snapshot. It prints in French.
#[derive(Clone, Debug)]
pub struct SnapshotError(String);

impl fmt::Display for SnapshotError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for SnapshotError {}
