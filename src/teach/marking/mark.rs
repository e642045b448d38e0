//! The mark of one submission, as plain data.

use serde::Serialize;

use super::decisions::Decisions;
use super::trial::Trial;
use crate::base::diagnostic::Diagnostic;
use crate::teach::doubt::Doubt;
use crate::teach::moodle::Participant;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Mark {
    pub file: String,
    pub student: String,
    pub id: Option<Participant>,
    pub status: SubmissionStatus,
    pub passed: usize,
    /// The cases that the teacher must read. They are not passed.
    pub review: usize,
    pub cases: usize,
    /// The mark out of 20, by the points of the cases. There is none while a case is to be read.
    pub out_of_20: Option<f64>,
    /// The steps of each case that ran, whether it counts or not.
    pub steps: Vec<u64>,
    pub failure: Option<String>,
    /// The grade of each case that counts.
    pub verdicts: Vec<CaseMark>,
    /// What the teacher should know, whatever the mark.
    pub notes: Vec<String>,
    /// The error that keeps its main program from running, if a case needs that.
    #[serde(skip)]
    pub(super) refusal: Option<String>,
    /// The submission's own errors and warnings, then the warnings of its runs.
    #[serde(skip)]
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SubmissionStatus {
    Ok,
    Failed,
    /// What was handed in holds no program.
    #[default]
    Missing,
}

#[derive(Clone, Debug, Serialize)]
pub struct CaseMark {
    pub case: String,
    pub status: Grade,
    pub unseen: bool,
    pub points: f64,
    pub message: Option<String>,
    /// What the teacher has yet to settle.
    #[serde(skip)]
    pub doubts: Vec<Doubt>,
    /// What it has in common with other submissions that fail alike.
    #[serde(skip)]
    pub cause: Option<String>,
    /// What stopped the run, with its place in the submission.
    #[serde(skip)]
    pub stop: Option<Diagnostic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Ok,
    Failed,
    Review,
}

impl Grade {
    pub fn sign(self) -> &'static str {
        match self {
            Self::Ok => "✓",
            Self::Failed => "✗",
            Self::Review => "?",
        }
    }
}

/// Why a case certainly fails. Each text is in French.
#[derive(Clone)]
pub struct Fault {
    pub cause: String,
    pub reason: String,
}

impl Fault {
    pub fn new(cause: &str, reason: &str) -> Self {
        Self { cause: cause.into(), reason: reason.into() }
    }
}

impl CaseMark {
    pub(super) fn new(
        trial: &Trial,
        outcome: Result<Vec<Doubt>, Fault>,
        stop: Option<Diagnostic>,
    ) -> Self {
        let (unseen, points) = (trial.is_unseen, trial.points);
        Self { unseen, points, stop, ..Self::of(trial.name.clone(), outcome) }
    }

    /// A case of one point.
    pub fn of(case: String, outcome: Result<Vec<Doubt>, Fault>) -> Self {
        let (unseen, message, doubts, cause, stop) = Default::default();
        let mut mark =
            Self { case, status: Grade::Ok, unseen, points: 1.0, message, doubts, cause, stop };
        mark.conclude(outcome);
        mark
    }

    fn conclude(&mut self, outcome: Result<Vec<Doubt>, Fault>) {
        (self.status, self.message, self.cause, self.doubts) = match outcome {
            Ok(doubts) => match doubts.first() {
                Some(doubt) => (Grade::Review, Some(doubt.reason.clone()), None, doubts),
                None => (Grade::Ok, None, None, doubts),
            },
            Err(Fault { cause, reason }) => (Grade::Failed, Some(reason), Some(cause), Vec::new()),
        };
    }

    /// `decision` says whether a doubt is accepted, if that is known.
    pub(super) fn settle(&mut self, decision: impl Fn(&Doubt) -> Option<bool>) {
        if self.status == Grade::Review {
            let mut doubts = std::mem::take(&mut self.doubts);
            doubts.retain(|doubt| decision(doubt) != Some(true));
            let refused = doubts.iter().find(|doubt| decision(doubt) == Some(false));
            let fault = refused.map(|it| {
                Fault::new(&it.question, &format!("{} (refusé à la relecture)", it.reason))
            });
            self.conclude(fault.map_or(Ok(doubts), Err));
        }
    }

    pub fn in_words(&self) -> String {
        let review = if self.status == Grade::Review { ", à relire" } else { "" };
        let message =
            self.message.as_ref().map_or(String::new(), |message| format!(" : {message}"));
        format!("{}{review}{message}", self.case)
    }
}

impl Mark {
    pub fn new(file: String, verdicts: Vec<CaseMark>, refusal: Option<String>) -> Self {
        let mut mark = Self { file, cases: verdicts.len(), verdicts, refusal, ..Self::default() };
        mark.add_up();
        mark
    }

    pub fn settle(&mut self, decisions: &Decisions) {
        if self.review > 0 {
            self.verdicts.iter_mut().for_each(|it| it.settle(|doubt| decisions.on(doubt)));
            self.add_up();
        }
    }

    /// Leaves its failed cases to the teacher, each with its own reason.
    pub fn doubt_its_failures(&mut self, doubt: &Doubt) {
        for verdict in self.verdicts.iter_mut().filter(|it| it.status == Grade::Failed) {
            let reason = verdict.message.take().unwrap_or_default();
            verdict.conclude(Ok(vec![Doubt { reason, ..doubt.clone() }]));
        }
        self.add_up();
    }

    fn add_up(&mut self) {
        let having = |grade| self.verdicts.iter().filter(move |verdict| verdict.status == grade);
        (self.passed, self.review) = (having(Grade::Ok).count(), having(Grade::Review).count());
        let first = having(Grade::Failed).chain(having(Grade::Review)).next();
        self.failure = self.refusal.clone().or(first.map(CaseMark::in_words));
        let is_right = self.passed == self.cases;
        self.status = if is_right { SubmissionStatus::Ok } else { SubmissionStatus::Failed };
        self.out_of_20 = self.out_of(20.0);
    }

    /// Its mark on that scale, to the hundredth. There is none while a case is to be read.
    pub fn out_of(&self, top: f64) -> Option<f64> {
        let (won, all) = (self.points(|grade| grade == Grade::Ok), self.points(|_| true));
        (self.is_given() && self.review == 0).then(|| (100.0 * top * won / all).round() / 100.0)
    }

    pub fn points(&self, counts: impl Fn(Grade) -> bool) -> f64 {
        let counted = self.verdicts.iter().filter(|verdict| counts(verdict.status));
        counted.fold(0.0, |sum, verdict| sum + verdict.points)
    }

    /// The mark of a file or a folder that gave no program. `reason` is in French.
    pub fn missing(file: String, cases: usize, reason: String) -> Self {
        Self { file, cases, failure: Some(reason), ..Self::default() }
    }

    /// Without a program there is no mark, which is not a mark of zero.
    pub fn is_given(&self) -> bool {
        !self.verdicts.is_empty()
    }

    /// Orders the marks of one student. A file that may yet be the best is the one to read.
    pub fn merit(&self) -> (bool, [u64; 2]) {
        let points = [self.points(|it| it != Grade::Failed), self.points(|it| it == Grade::Ok)];
        (self.is_given(), points.map(f64::to_bits))
    }

    /// The worst that a case got.
    pub fn grade(&self) -> Grade {
        match self.cases - self.passed {
            0 => Grade::Ok,
            left if left == self.review => Grade::Review,
            _ => Grade::Failed,
        }
    }
}
