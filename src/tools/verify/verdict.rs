//! The verdict on one figure, as plain data that can leave the thread which ran it.

use serde::Serialize;

use super::changes::{self, Change};
use super::claims::ending;
use super::{BrokenClaim, broken_claims, case_name, run_cases};
use crate::run::Figure;
use crate::tools::look::Look;
use crate::tools::message::render;
use crate::tools::report::Problem;
use crate::tools::snapshot::file::Stored;
use crate::tools::snapshot::{self, CaseRun, FORMAT};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finding {
    Ok,
    /// Its snapshot has just been written.
    Recorded,
    Changed,
    Missing,
    Damaged,
    Newer,
    BrokenClaim,
    /// It cannot run, or does not reach its end.
    Error,
    /// The figure or its snapshot cannot be read or written.
    Unreadable,
    /// A snapshot with no figure.
    Orphan,
}

#[derive(Debug, Serialize)]
pub struct Verdict {
    pub file: String,
    pub status: Finding,
    /// Those of each case.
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
    fn new(file: &str, status: Finding, message: Option<String>) -> Self {
        let (steps, stops, claims, changes, diagnostics, errors) = Default::default();
        Self {
            file: file.into(),
            status,
            steps,
            message,
            stops,
            claims,
            changes,
            diagnostics,
            errors,
            to_record: None,
        }
    }

    pub fn orphan(snapshot: &str) -> Self {
        let message = "Cet instantané n'a plus de figure. Renommez-le avec elle, ou supprimez-le \
                       si elle a été retirée.";
        Self::new(snapshot, Finding::Orphan, Some(message.into()))
    }

    /// `shown` is the name by which messages call the snapshot.
    pub fn of(figure: &Figure, stored: Stored, shown: &str, look: Look) -> Self {
        let mut verdict = Self::new(
            &figure.name,
            if figure.is_unreadable() { Finding::Unreadable } else { Finding::Error },
            None,
        );
        verdict.diagnostics =
            figure.diagnostics.iter().map(|found| Problem::new(found, &figure.sources)).collect();
        let Some(runs) = run_cases(figure) else {
            let errors = figure.diagnostics.iter().filter(|found| found.is_error());
            verdict.errors = errors.map(|error| render(error, &figure.sources, look)).collect();
            return verdict;
        };
        verdict.steps = runs.iter().map(|run| run.steps).collect();
        verdict.claims = broken_claims(figure, &runs);
        let unclaimed = runs.iter().enumerate().filter(|(index, run)| {
            run.stop.is_some() && figure.directives.cases[*index].claims.is_empty()
        });
        let stop = |(index, run): (usize, &CaseRun)| {
            format!(
                "{} : {}",
                case_name(index, &run.input),
                ending(run.stop.as_ref(), run.steps, &figure.sources)
            )
        };
        verdict.stops = unclaimed.map(stop).collect();

        let update = format!("algo test --update {}", shell_word(&verdict.file));
        (verdict.status, verdict.message) = match stored {
            Stored::Cases(stored) => {
                verdict.changes = changes::between(stored, &runs, &figure.sources);
                (if verdict.changes.is_empty() { Finding::Ok } else { Finding::Changed }, None)
            }
            Stored::Missing => (
                Finding::Missing,
                Some(format!(
                    "Cette figure n'a pas encore d'instantané. Pour l'enregistrer : {update}"
                )),
            ),
            Stored::Damaged => (
                Finding::Damaged,
                Some(format!(
                    "L'instantané « {shown} » est abîmé. Restaurez-le, ou refaites-le : {update}"
                )),
            ),
            Stored::Unreadable(message) => (Finding::Unreadable, Some(message)),
            Stored::Newer(format) => {
                let message = format!(
                    "L'instantané « {shown} » est au format {format}, plus récent que le format \
                     {FORMAT} de cette version. Mettez algo à jour."
                );
                (Finding::Newer, Some(message))
            }
        };
        let is_recordable =
            matches!(verdict.status, Finding::Changed | Finding::Missing | Finding::Damaged);
        if !verdict.claims.is_empty() && (is_recordable || verdict.status == Finding::Ok) {
            verdict.message.take_if(|_| verdict.status == Finding::Missing);
            let is_written = verdict.claims.iter().any(|claim| claim.directive.is_some());
            verdict.status = if is_written { Finding::BrokenClaim } else { Finding::Error };
        } else if is_recordable {
            verdict.to_record = Some(snapshot::body(&runs));
        }
        verdict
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
