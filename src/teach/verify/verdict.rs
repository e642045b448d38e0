//! The verdict on one figure, as plain data that can leave the thread which ran it.

use serde::Serialize;

use super::changes::{self, Change};
use super::rewrite::{Correction, corrected};
use super::{BrokenClaim, Runs};
use crate::run::Figure;
use crate::teach::case::ending;
use crate::teach::snapshot::Format;
use crate::teach::snapshot::file::Stored;
use crate::teach::snapshot::folders::{Folders, Location, SnapshotFile};
use crate::view::look::Look;
use crate::view::message::render;
use crate::view::report::Problem;

pub const NEEDS_INPUT: &str = "Cette figure s'arrête sur un « Lire », faute d'entrée : son \
                               instantané ne voit rien de la suite. Donnez-lui un cas, comme \
                               « //@ cas : 6 ».";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finding {
    Ok,
    /// The snapshot has just been written.
    Recorded,
    Changed,
    Missing,
    /// The snapshot is there, under a name that it no longer has.
    Renamed,
    Damaged,
    Newer,
    BrokenClaim,
    /// It cannot run, or does not reach its end.
    #[default]
    Error,
    /// The figure or its snapshot cannot be read or written.
    Unreadable,
    /// A snapshot with no figure.
    Orphan,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Figure,
    Handout,
}

/// What may be recorded afterwards. A snapshot in another format takes a second run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Recording {
    Nothing,
    Changes,
    /// What has changed, and any snapshot that still holds in an older format.
    Latest,
}

#[derive(Debug, Default, Serialize)]
pub struct Verdict {
    pub file: String,
    pub kind: Kind,
    pub status: Finding,
    /// The steps of each case.
    pub steps: Vec<u64>,
    /// What is wrong with the snapshot's file, if anything.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// The cases that stop early although no claim says so.
    pub stops: Vec<String>,
    pub claims: Vec<BrokenClaim>,
    pub changes: Vec<Change>,
    pub diagnostics: Vec<Problem>,
    /// The errors, drawn for the terminal.
    #[serde(skip)]
    pub errors: String,
    /// The snapshot's new body, if recording it is allowed and would change something.
    #[serde(skip)]
    pub to_record: Option<String>,
}

impl Verdict {
    pub fn new(file: &str, status: Finding, message: Option<String>) -> Self {
        Self { file: file.into(), status, message, ..Self::default() }
    }

    pub fn orphan(snapshot: &str) -> Self {
        let message = "Cet instantané n'a plus de figure. Renommez-le avec elle, ou supprimez-le \
                       si elle a été retirée.";
        Self::new(snapshot, Finding::Orphan, Some(message.into()))
    }

    /// Also gives the snapshot under another name that recording would replace, if there is one.
    pub fn at<F: SnapshotFile>(
        figure: &Figure,
        at: &Location<F>,
        folders: &Folders<F>,
        look: Look,
        recording: Recording,
    ) -> (Self, Option<F>) {
        let present = at.present();
        let mut verdict = Self::of(figure, present.stored(), &present.shown(), look, recording);
        let held = |format| Some(Runs::of(figure, format)?.fingerprint());
        if verdict.status == Finding::Missing
            && let Some(orphan) = folders.left_behind(&at.own, held)
        {
            verdict.was_renamed(&orphan.shown());
            return (verdict, Some(orphan));
        }
        // Another file may be what it really belongs to.
        let replaced = at.former.clone().filter(|_| verdict.passes());
        (verdict, replaced)
    }

    /// `shown` is the name by which messages call the snapshot.
    fn of(figure: &Figure, stored: Stored, shown: &str, look: Look, recording: Recording) -> Self {
        let status = if figure.is_unreadable() { Finding::Unreadable } else { Finding::Error };
        let mut verdict = Self::new(&figure.name, status, None);
        verdict.diagnostics =
            figure.diagnostics.iter().map(|found| Problem::new(found, &figure.sources)).collect();
        let Some(mut runs) = Runs::of(figure, stored.format().unwrap_or(Format::LATEST)) else {
            let errors = figure.diagnostics.iter().filter(|found| found.is_error());
            verdict.errors = errors.map(|error| render(error, &figure.sources, look)).collect();
            return verdict;
        };
        verdict.steps = runs.cases.iter().map(|run| run.steps).collect();
        verdict.claims = std::mem::take(&mut runs.broken);
        for (case, run) in figure.directives.cases.iter().zip(&runs.cases) {
            if run.stop.is_some() && case.claims.is_empty() {
                let ending = ending(run.stop.as_ref(), run.steps, &figure.sources);
                verdict.stops.push(format!("{} : {ending}", run.name));
            }
        }
        verdict.compare(figure, &runs, stored, shown);

        let is_recordable =
            matches!(verdict.status, Finding::Changed | Finding::Missing | Finding::Damaged);
        let is_latest = runs.format == Format::LATEST;
        let is_wanted = match recording {
            Recording::Nothing => false,
            Recording::Changes => is_recordable,
            Recording::Latest => is_recordable || !is_latest,
        };
        if !is_recordable && verdict.status != Finding::Ok {
            return verdict;
        }
        if !verdict.claims.is_empty() {
            verdict.message.take_if(|_| verdict.status == Finding::Missing);
            let is_written = verdict.claims.iter().any(|claim| claim.directive.is_some());
            verdict.status = if is_written { Finding::BrokenClaim } else { Finding::Error };
        } else if runs.lack_input(figure) && figure.directives.checks.is_empty() {
            verdict.status = Finding::Error;
            verdict.message = Some(NEEDS_INPUT.into());
        } else if is_wanted && is_latest {
            verdict.to_record = Some(runs.body());
        } else if is_wanted {
            verdict.to_record = Runs::of(figure, Format::LATEST).map(|runs| runs.body());
        }
        verdict
    }

    fn compare(&mut self, figure: &Figure, runs: &Runs, stored: Stored, shown: &str) {
        let update = self.update_command();
        let (status, message) = match stored {
            Stored::Cases(_, stored) => {
                self.changes = changes::between(stored, &runs.cases, &figure.sources);
                self.status = if self.changes.is_empty() { Finding::Ok } else { Finding::Changed };
                return;
            }
            Stored::Missing => (
                Finding::Missing,
                format!("Cette figure n'a pas encore d'instantané. Pour l'enregistrer : {update}"),
            ),
            Stored::Damaged => (
                Finding::Damaged,
                format!(
                    "L'instantané « {shown} » est abîmé. Restaurez-le, ou refaites-le : {update}"
                ),
            ),
            Stored::Unreadable(message) => (Finding::Unreadable, message),
            Stored::Newer(format) => (
                Finding::Newer,
                format!(
                    "L'instantané « {shown} » est au format {format}, plus récent que le format \
                     {} de cette version. Mettez algo à jour.",
                    Format::LATEST as u32
                ),
            ),
        };
        (self.status, self.message) = (status, Some(message));
    }

    /// Takes note that the snapshot called `shown`, which has no figure, is this one's.
    fn was_renamed(&mut self, shown: &str) {
        let update = self.update_command();
        self.status = Finding::Renamed;
        self.message = Some(format!(
            "Elle fait exactement ce que garde « {shown} ». Pour renommer cet instantané : {update}"
        ));
    }

    /// Takes note that the file is written. `moved` are the old and the new name of its snapshot.
    pub fn was_recorded(&mut self, moved: Option<[String; 2]>) {
        self.message = match (moved, self.status) {
            (Some([old, new]), _) => Some(format!("« {old} » devient « {new} ».")),
            (None, Finding::Ok) => {
                Some(format!("Son instantané passe au format {}.", Format::LATEST as u32))
            }
            (None, _) => None,
        };
        self.status = Finding::Recorded;
    }

    /// The broken claims that can be corrected, in order, each with its correction.
    pub fn corrections(&self) -> Vec<(&BrokenClaim, &Correction)> {
        // A run that stops early has nothing right to say.
        let has_ended = self.claims.iter().all(|claim| claim.directive.is_some());
        let claims =
            self.claims.iter().filter(|_| self.status == Finding::BrokenClaim && has_ended);
        let mut corrections =
            Vec::from_iter(claims.filter_map(|claim| Some((claim, claim.correction.as_ref()?))));
        corrections.sort_by_key(|(claim, _)| claim.line);
        corrections
    }

    /// The figure's file with its [`Self::corrections`]. `None` if it cannot take them.
    pub fn corrected(&self, file: Vec<u8>) -> Option<Vec<u8>> {
        // From the end, as a line may go.
        let mut corrections = self.corrections().into_iter().rev();
        corrections.try_fold(file, |file, (claim, it)| corrected(&file, claim.line, it))
    }

    pub fn label(&self) -> &'static str {
        match self.status {
            Finding::Ok => "conforme",
            Finding::Recorded if self.kind == Kind::Handout => "mis à jour",
            Finding::Changed if self.kind == Kind::Handout => "PAS À JOUR",
            Finding::Recorded => "enregistrée",
            Finding::Changed => "MODIFIÉE",
            Finding::Missing => "SANS INSTANTANÉ",
            Finding::Renamed => "RENOMMÉE",
            Finding::Damaged => "INSTANTANÉ ABÎMÉ",
            Finding::Newer => "INSTANTANÉ TROP RÉCENT",
            Finding::BrokenClaim => "AFFIRMATION FAUSSE",
            Finding::Error | Finding::Unreadable => "ERREUR",
            Finding::Orphan => "SANS FIGURE",
        }
    }

    pub fn update_command(&self) -> String {
        format!("algo test --update {}", shell_word(&self.file))
    }

    pub fn passes(&self) -> bool {
        matches!(self.status, Finding::Ok | Finding::Recorded)
    }
}

/// A path as it can be pasted into a command.
fn shell_word(path: &str) -> String {
    if path.chars().all(|c| c.is_alphanumeric() || "/\\._-:".contains(c)) {
        path.into()
    } else {
        format!("\"{path}\"")
    }
}
