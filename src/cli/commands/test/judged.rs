//! A verdict on a file of the disk, with what recording it would write.

use std::path::{Path, PathBuf};

use crate::cli::disk::{self, Target, snapshots};
use crate::compile::session::Settings;
use crate::teach::snapshot::file::with_header;
use crate::teach::snapshot::folders::Folders;
use crate::teach::verify::{Finding, Kind, Recording, Verdict};
use crate::view::look::Look;

pub struct Judged {
    pub verdict: Verdict,
    /// The figure's snapshot or the handout itself, and its new contents, if the verdict allows a
    /// change.
    pub pending: Option<(Target, Vec<u8>)>,
    /// The snapshot that it then replaces, under another name.
    pub replaced: Option<Target>,
    /// The figure as it was judged, for its claims to be rewritten.
    pub source: Option<Target>,
}

impl Judged {
    pub fn figure(
        path: &Path,
        folders: &Folders<PathBuf>,
        settings: Settings,
        look: Look,
        recording: Recording,
    ) -> Self {
        let source = Some(Target::new(path));
        let figure = disk::load(path, settings);
        let at = match folders.find(&disk::as_stored(path)) {
            Ok(at) => at,
            Err(clash) => return Verdict::new(&figure.name, Finding::Error, Some(clash)).into(),
        };
        let (target, former) = (Target::new(&at.own), at.former.as_deref().map(Target::new));
        let (mut verdict, replaced) = Verdict::at(&figure, &at, folders, look, recording);
        let replaced = replaced.map(|other| former.unwrap_or_else(|| Target::new(&other)));
        let pending = verdict.to_record.take().map(|body| (target, with_header(&body).into()));
        Self { verdict, pending, replaced, source }
    }

    pub fn record(&mut self) {
        let Self { verdict, pending, replaced, .. } = self;
        let Some((target, bytes)) = pending.take() else { return };
        let written = match verdict.kind {
            Kind::Figure => snapshots::write(&target, &bytes),
            Kind::Handout => target.write(&bytes[..]),
        };
        if let Err(message) = written {
            verdict.message = Some(message);
            return verdict.status = Finding::Unreadable;
        }
        let removed = replaced.as_ref().filter(|former| former.remove());
        verdict
            .was_recorded(removed.map(|old| [old, &target].map(|file| disk::shown(file.path()))));
    }
}

impl From<Verdict> for Judged {
    fn from(verdict: Verdict) -> Self {
        Self { verdict, pending: None, replaced: None, source: None }
    }
}
