//! One case of a model, and what it asks of a submission.

use serde::{Deserialize, Serialize};

use crate::compile::query::Signature;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trial {
    pub name: String,
    pub task: Task,
    pub budget: u64,
    /// What it costs the model, in steps and bulk work.
    pub effort: u64,
    /// Whether it was added to those of the model's file.
    pub is_unseen: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Task {
    Program(Expectation),
    Check {
        text: String,
        /// The model's routines that it names. A built-in must not stand in for one.
        routines: Vec<Signature>,
    },
}

/// What a run of the main program must print.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Expectation {
    pub input: Vec<String>,
    pub shows: Vec<String>,
    pub answer: Option<String>,
    /// Where the model itself stops early, only the output counts.
    pub may_stop: bool,
}

impl Expectation {
    pub fn is_empty(&self) -> bool {
        self.shows.is_empty() && self.answer.is_none()
    }
}

impl Trial {
    pub fn expectation(&self) -> Option<&Expectation> {
        if let Task::Program(expectation) = &self.task { Some(expectation) } else { None }
    }

    pub fn answer(&self) -> Option<&str> {
        self.expectation()?.answer.as_deref()
    }

    /// A case that expects nothing only gives its steps: it is no part of the mark.
    pub fn is_judged(&self) -> bool {
        !self.expectation().is_some_and(Expectation::is_empty)
    }
}
