//! What a submission did in one trial, and the grade that follows.

use super::mark::{CaseMark, Grade};
use super::trial::Trial;
use crate::base::diagnostic::Diagnostic;
use crate::base::french::{printable, quote};
use crate::teach::answer::{Reader, Reading, Said};

#[derive(Default)]
pub struct Attempt {
    /// `None` if it did not run.
    pub steps: Option<u64>,
    pub effort: u64,
    pub end: End,
    /// What stopped it, in full.
    pub stop: Option<Diagnostic>,
    /// Whether it came to a `Lire`.
    pub has_read: bool,
    pub output: String,
    pub said: Said,
    /// The text that it did not show, or the value that it should not have computed.
    pub failure: Option<String>,
    /// For the model, a check with what was obtained in the place of what it expects.
    pub restated: Option<String>,
}

/// Each text is in French.
#[derive(Default)]
pub enum End {
    #[default]
    Normal,
    /// It finished, but past its budget.
    Late(String),
    /// On a `Lire` too many, which may only wait for a key or offer to start again.
    Waiting(String),
    /// Nothing that it printed counts.
    Settled(Grade, String),
}

impl Attempt {
    pub fn settled(grade: Grade, reason: String) -> Self {
        Self { end: End::Settled(grade, reason), ..Self::default() }
    }

    /// Why it did not end within its budget.
    pub fn why_unfinished(&self) -> Option<&str> {
        match &self.end {
            End::Normal => None,
            End::Late(reason) | End::Waiting(reason) | End::Settled(_, reason) => Some(reason),
        }
    }

    pub fn grade(&self, trial: &Trial, reader: &Reader) -> CaseMark {
        let right_but =
            |reserve| Some((Grade::Review, format!("le résultat est juste, mais {reserve}")));
        let outcome = match (&self.end, self.fault(trial, reader)) {
            (End::Settled(grade, reason), _) => Some((*grade, reason.clone())),
            (End::Late(reason), None) => right_but(reason.as_str()),
            (End::Waiting(_), None) => right_but("il attend ensuite une autre entrée"),
            (End::Waiting(reason), Some((Grade::Failed, _))) => {
                Some((Grade::Failed, reason.clone()))
            }
            (_, fault) => fault,
        };
        let (status, message) = outcome.unzip();
        let (case, unseen, stop) = (trial.name.clone(), trial.is_unseen, self.stop.clone());
        CaseMark { case, status: status.unwrap_or(Grade::Ok), unseen, message, stop }
    }

    /// What is wrong or doubtful in its result.
    fn fault(&self, trial: &Trial, reader: &Reader) -> Option<(Grade, String)> {
        if let Some(failure) = &self.failure {
            return Some((Grade::Failed, failure.clone()));
        }
        let answer = trial.answer()?;
        let (grade, reason) = match reader.read(answer, &self.said) {
            Reading::Right => return None,
            Reading::Doubtful(reason) => (Grade::Review, reason),
            Reading::Wrong(reason) => (Grade::Failed, reason),
        };
        Some((
            grade,
            format!("la réponse {} est attendue, mais {reason}", quote(&printable(answer))),
        ))
    }
}
