//! The mark of one submission, as plain data.

use serde::Serialize;

use crate::base::diagnostic::Diagnostic;

#[derive(Debug, Default, Serialize)]
pub struct Mark {
    pub file: String,
    pub student: String,
    pub status: SubmissionStatus,
    pub passed: usize,
    /// The cases that the teacher must read. They are not passed.
    pub review: usize,
    pub cases: usize,
    /// The steps of each case that ran, whether it counts or not.
    pub steps: Vec<u64>,
    pub failure: Option<String>,
    /// The grade of each case that counts.
    pub verdicts: Vec<CaseMark>,
    /// What the teacher should know, whatever the mark.
    pub notes: Vec<String>,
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

#[derive(Debug, Serialize)]
pub struct CaseMark {
    pub case: String,
    pub status: Grade,
    pub unseen: bool,
    pub message: Option<String>,
    /// What stopped the run, with its place in the submission.
    #[serde(skip)]
    pub stop: Option<Diagnostic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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

impl CaseMark {
    pub fn in_words(&self) -> String {
        let review = if self.status == Grade::Review { ", à relire" } else { "" };
        let message =
            self.message.as_ref().map_or(String::new(), |message| format!(" : {message}"));
        format!("{}{review}{message}", self.case)
    }
}

impl Mark {
    pub fn new(file: String, cases: usize, verdicts: Vec<CaseMark>) -> Self {
        let having = |grade| verdicts.iter().filter(move |verdict| verdict.status == grade);
        let (passed, review) = (having(Grade::Ok).count(), having(Grade::Review).count());
        let failure = having(Grade::Failed).chain(having(Grade::Review)).next();
        let failure = failure.map(CaseMark::in_words);
        let status = if passed == cases { SubmissionStatus::Ok } else { SubmissionStatus::Failed };
        Self { file, status, passed, review, cases, failure, verdicts, ..Self::default() }
    }

    /// The mark of a file or a folder that gave no program. `reason` is in French.
    pub fn missing(file: String, cases: usize, reason: String) -> Self {
        Self { file, cases, failure: Some(reason), ..Self::default() }
    }

    /// Without a program there is no mark, which is not a mark of zero.
    pub fn is_given(&self) -> bool {
        !self.verdicts.is_empty()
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
