//! One case of a model, and what it asks of a submission.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::method::Rule;
use crate::compile::query::Signature;
use crate::syntax::directives::Scoring;
use crate::teach::answer::Answer;
use crate::value::canvas::Canvas;
use crate::view::picture::Picture;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trial {
    pub name: String,
    pub task: Task,
    pub budget: u64,
    pub points: f64,
    /// The submission's own steps, past which it fails.
    pub most_steps: Option<u64>,
    pub rules: Vec<Rule>,
    /// What it costs the model, in steps and bulk work.
    pub effort: u64,
    /// Whether it was added to those of the model's file.
    pub is_unseen: bool,
    pub is_hidden: bool,
    /// Whether the model only passes it with its own seed.
    pub depends_on_chance: bool,
    /// The doubts that the model itself raises there: its own way of answering is right.
    pub accepted: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Task {
    Program(Expectation),
    Check(Condition),
}

/// What a run of the main program must print or draw.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Expectation {
    pub input: Vec<String>,
    pub shows: Vec<String>,
    pub answer: Option<Answer>,
    /// What the model leaves drawn, if a submission must draw the same.
    pub picture: Option<Canvas>,
    /// Where the model itself stops early, only the output counts.
    pub may_stop: bool,
}

/// A `vérifie`, with all that it needs of the model.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Condition {
    pub text: String,
    pub tolerance: Option<f64>,
    /// The routines that it takes from the submission. A built-in must not stand in for one.
    pub routines: Vec<Signature>,
    /// The model's notation, and the helpers, constants and types that it uses.
    pub definitions: Arc<str>,
    pub helpers: Vec<Helper>,
    /// The folded name of each of the model's records, then those of its fields.
    pub records: Vec<Vec<String>>,
}

/// A routine of the model's that a check calls.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Helper {
    pub name: String,
    /// Whether it serves to give a verdict.
    pub judges: bool,
    /// Whether the routines that are asked for call it too.
    pub is_in_the_solution: bool,
}

impl Expectation {
    pub fn expected_picture(&self) -> Option<Picture> {
        let picture = Picture::of_canvas(self.picture.as_ref()?)?;
        Some(Picture { name: "dessin attendu".into(), ..picture })
    }

    pub fn is_empty(&self) -> bool {
        self.shows.is_empty() && self.answer.is_none() && self.picture.is_none()
    }
}

impl Trial {
    pub fn new(name: String, task: Task, budget: u64, scoring: Scoring) -> Self {
        let most_steps = scoring.most_steps.map(|(steps, _)| steps);
        Self {
            name,
            task,
            budget: budget.max(most_steps.map_or(0, |steps| steps.saturating_add(1))),
            points: scoring.points.unwrap_or(1.0),
            most_steps,
            rules: Vec::new(),
            effort: 0,
            is_unseen: false,
            is_hidden: scoring.is_hidden,
            depends_on_chance: false,
            accepted: Vec::new(),
        }
    }

    pub fn expectation(&self) -> Option<&Expectation> {
        if let Task::Program(expectation) = &self.task { Some(expectation) } else { None }
    }

    pub fn condition(&self) -> Option<&Condition> {
        if let Task::Check(condition) = &self.task { Some(condition) } else { None }
    }

    pub fn answer(&self) -> Option<&Answer> {
        self.expectation()?.answer.as_ref()
    }

    pub fn answer_mut(&mut self) -> Option<&mut Answer> {
        if let Task::Program(it) = &mut self.task { it.answer.as_mut() } else { None }
    }

    /// A case that expects nothing only gives its steps: it is no part of the mark.
    pub fn is_judged(&self) -> bool {
        !self.expectation().is_some_and(Expectation::is_empty)
    }
}
