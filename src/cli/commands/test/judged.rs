//! A verdict on a file of the disk, with what recording it would write.

use std::fs;
use std::path::{Path, PathBuf};

use crate::cli::disk::{self, snapshots};
use crate::compile::session::{Mode, Settings};
use crate::run::Figure;
use crate::tools::look::Look;
use crate::tools::snapshot::file::{Stored, with_header};
use crate::tools::snapshot::{Format, Section};
use crate::tools::verify::{Finding, Recording, Runs, Verdict};

pub struct Judged {
    pub verdict: Verdict,
    /// What is to be written, if the verdict allows that and it would change something.
    pub pending: Option<Vec<u8>>,
    /// The figure's snapshot, or the handout itself.
    pub target: PathBuf,
    /// The file that it then replaces, under another name.
    pub replaced: Option<PathBuf>,
}

impl Judged {
    pub fn figure(path: &Path, settings: Settings, look: Look, recording: Recording) -> Self {
        let figure = disk::load(path, settings, Mode::File);
        let at = match snapshots::find(path) {
            Ok(at) => at,
            Err(clash) => return Verdict::new(&figure.name, Finding::Error, Some(clash)).into(),
        };
        let (stored, shown) = (snapshots::read(at.stored()), disk::shown(at.stored()));
        let mut verdict = Verdict::of(&figure, stored, &shown, look, recording);
        // Another file may be what it really belongs to.
        let mut replaced = at.former.filter(|_| verdict.passes());
        if verdict.status == Finding::Missing {
            replaced = left_behind(&figure, &at.own);
            replaced.iter().for_each(|orphan| verdict.was_renamed(&disk::shown(orphan)));
        }
        let pending = verdict.to_record.take().map(|body| with_header(&body).into_bytes());
        Self { verdict, pending, target: at.own, replaced }
    }

    pub fn record(&mut self) {
        let Self { verdict, pending, target, replaced } = self;
        let Some(bytes) = pending.take() else { return };
        let written = fs::create_dir_all(disk::folder_of(target))
            .and_then(|()| disk::write_atomically(target, &bytes));
        if let Err(error) = written {
            verdict.message = Some(disk::cannot_write(target, &error));
            return verdict.status = Finding::Unreadable;
        }
        let removed = replaced.as_ref().filter(|former| fs::remove_file(former).is_ok());
        verdict.message = match (removed, verdict.status) {
            (Some(former), _) => {
                Some(format!("« {} » devient « {} ».", disk::shown(former), disk::shown(target)))
            }
            (None, Finding::Ok) => {
                Some(format!("Son instantané passe au format {}.", Format::LATEST as u32))
            }
            (None, _) => None,
        };
        verdict.status = Finding::Recorded;
    }
}

impl From<Verdict> for Judged {
    fn from(verdict: Verdict) -> Self {
        Self { verdict, pending: None, target: PathBuf::new(), replaced: None }
    }
}

/// The snapshot with no figure that holds just what this figure does.
fn left_behind(figure: &Figure, own: &Path) -> Option<PathBuf> {
    let mut made: [Option<Vec<Section>>; 2] = Default::default();
    snapshots::orphans_beside(own).into_iter().find(|orphan| {
        let Stored::Cases(format, stored) = snapshots::read(orphan) else { return false };
        let sections = || {
            let cases = Runs::of(figure, format).into_iter().flat_map(|runs| runs.cases);
            cases.map(|case| case.section).collect()
        };
        *made[format as usize - 1].get_or_insert_with(sections) == stored
    })
}
