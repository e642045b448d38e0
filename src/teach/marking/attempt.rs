//! What a submission did in one trial, and the grade that follows.

use super::mark::{CaseMark, Fault};
use super::trial::Trial;
use crate::base::diagnostic::Diagnostic;
use crate::base::french::{printable, quote};
use crate::teach::answer::{Reader, Reading, Said};
use crate::teach::doubt::Doubt;
use crate::value::canvas::Canvas;

#[derive(Default)]
pub struct Attempt {
    /// `None` if it did not run.
    pub steps: Option<u64>,
    /// The steps of the submission's own code, where the trial bounds them.
    pub own_steps: u64,
    pub effort: u64,
    pub end: End,
    /// What stopped it, in full.
    pub stop: Option<Diagnostic>,
    /// Whether it came to a `Lire`.
    pub has_read: bool,
    /// Whether it has global variables, but not all those that the check names.
    pub has_other_globals: bool,
    pub output: String,
    pub canvas: Canvas,
    pub said: Said,
    /// The text that it did not show, or the value that it should not have computed.
    pub failure: Option<String>,
    /// What must be settled even if its result is right.
    pub doubts: Vec<Doubt>,
    /// What excuses a wrong result, if the teacher accepts it.
    pub excuse: Option<Doubt>,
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
    Failed(Fault),
    /// It could not be tried to the end, for lack of time or of a way to call it.
    Unknown(Doubt),
}

impl Attempt {
    pub fn ended(end: End) -> Self {
        Self { end, ..Self::default() }
    }

    /// Why it did not end within its budget.
    pub fn why_unfinished(&self) -> Option<&str> {
        match &self.end {
            End::Normal => None,
            End::Late(reason)
            | End::Waiting(reason)
            | End::Failed(Fault { reason, .. })
            | End::Unknown(Doubt { reason, .. }) => Some(reason),
        }
    }

    /// Whether what it printed is to be read.
    pub fn has_result(&self) -> bool {
        !matches!(self.end, End::Failed(_) | End::Unknown(_))
    }

    pub fn excess_of_steps(&self, trial: &Trial) -> Option<String> {
        let most = trial.most_steps.filter(|&most| self.own_steps > most)?;
        Some(format!("il fait {} pas, pour {most} au plus", self.own_steps))
    }

    pub fn grade(&self, trial: &Trial, reader: &Reader) -> CaseMark {
        let outcome = match (self.doubts(trial, reader), &self.excuse) {
            (Err(fault), Some(excuse)) => {
                let reason = format!("{} ; {}", fault.reason.trim_end_matches('.'), excuse.reason);
                Ok(vec![Doubt { reason, ..excuse.clone() }])
            }
            (outcome, _) => outcome,
        };
        CaseMark::new(trial, outcome, self.stop.clone())
    }

    fn doubts(&self, trial: &Trial, reader: &Reader) -> Result<Vec<Doubt>, Fault> {
        let right_but = |subject: &str, reserve: &str| {
            let reason = format!("le résultat est juste, mais {reserve}");
            Doubt::about(format!("un résultat juste, {subject}"), reason)
        };
        let result = || self.result(trial, reader);
        let mut doubts = match &self.end {
            End::Failed(fault) => return Err(fault.clone()),
            End::Unknown(doubt) => return Ok(vec![doubt.clone()]),
            End::Waiting(reason) => {
                result().map_err(|_| Fault::new("une entrée de trop", reason))?
            }
            End::Normal | End::Late(_) => result().map_err(|it| Fault::new(&trial.name, &it))?,
        };
        match (&self.end, self.excess_of_steps(trial)) {
            (_, Some(excess)) => return Err(Fault::new("trop de pas", &excess)),
            (End::Late(reason), _) if trial.most_steps.is_none() => {
                doubts.push(right_but("mais au-delà du budget", reason));
            }
            (End::Waiting(_), _) => doubts.push(right_but(
                "après lequel le programme attend une autre entrée",
                "il attend ensuite une autre entrée",
            )),
            _ => {}
        }
        Ok([doubts, self.doubts.clone()].concat())
    }

    /// What is doubtful in its result. The error says what is wrong.
    pub fn result(&self, trial: &Trial, reader: &Reader) -> Result<Vec<Doubt>, String> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        let Some(answer) = trial.answer() else { return Ok(Vec::new()) };
        let but = |reason| {
            format!("la réponse {} est attendue, mais {reason}", quote(&printable(&answer.text)))
        };
        match reader.read(answer, &self.said) {
            Reading::Right => Ok(Vec::new()),
            Reading::Doubtful(doubts) => {
                Ok(doubts.into_iter().map(|it| Doubt { reason: but(it.reason), ..it }).collect())
            }
            Reading::Wrong(reason) => Err(but(reason)),
        }
    }
}
