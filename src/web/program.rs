//! A program as a page sends it.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::base::diagnostic::{Code, Diagnostic, SourceError, Wording};
use crate::base::files::{Bundle, NoFiles};
use crate::base::french::{printable, quote};
use crate::base::source::{self, Sources};
use crate::compile::directives::{Budget, split_input};
use crate::compile::session::{Mode, Settings};
use crate::run::{Figure, Input, Written};
use crate::tools::editor::{self, Change, Document, Lines};
use crate::tools::export::{Target, export};
use crate::tools::live::Message;
use crate::tools::marking::Model;
use crate::tools::page::{self, Offer, Rules};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Program {
    pub name: String,
    pub text: String,
    pub files: Bundle,
    rules: Rules,
    /// What the field holds.
    input: String,
    /// Those that the page suggests besides the cases.
    inputs: Vec<Vec<String>>,
}

/// All that decides a run.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Job {
    pub program: Program,
    /// The answers to its questions.
    pub typed: Vec<String>,
    /// Unless the rules or the program set one.
    seed: u32,
    /// For a run that the user has stopped there.
    most_steps: Option<u64>,
}

/// What is known of a program without running it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Checked {
    problems: Vec<([usize; 2], Message, Vec<Change>)>,
    spoilers: Vec<Lines>,
    suggestions: Vec<String>,
    has_claims: bool,
    reads: bool,
    budget: String,
}

#[derive(Serialize)]
pub struct Decoded {
    /// `None` if the file is refused.
    text: Option<String>,
    messages: Vec<Message>,
}

pub fn refusal(text: &str, expected: &str) -> String {
    format!("{} ne convient pas : il faut {expected}.", quote(&printable(text)))
}

pub fn settings(rules: &Rules) -> Result<Settings, String> {
    let budget = |text: &str| {
        text.parse().map_err(|expected| format!("Le budget {}", refusal(text, expected)))
    };
    let seed = |text: &str| {
        text.parse().map_err(|_| format!("La graine {}", refusal(text, "un entier positif")))
    };
    Ok(Settings {
        budget: rules.budget.as_deref().map(budget).transpose()?,
        seed: rules.seed.as_deref().map(seed).transpose()?,
        from_zero: rules.from_zero,
        strict: rules.strict,
        ..Settings::default()
    })
}

impl Program {
    pub fn figure(&self) -> Result<Figure, String> {
        let files = Rc::new(self.files.clone());
        Ok(Figure::new(&self.name, self.text.as_bytes(), files, settings(&self.rules)?, Mode::File))
    }

    /// What is made of it as it is written, unless it has an error.
    pub fn carried<T>(&self, make: impl FnOnce(Written) -> Result<T, String>) -> Result<T, String> {
        let settings = Settings { skips_optimiser: true, ..settings(&self.rules)? };
        let files = Rc::new(self.files.clone());
        let figure = Figure::new(&self.name, self.text.as_bytes(), files, settings, Mode::File);
        make(figure.written().ok_or("Ce programme a une erreur : corrigez-la d'abord.")?)
    }

    pub fn export(&self, target: Target) -> Result<String, String> {
        self.carried(|written| {
            export(written, target, None).map_err(|error| {
                let line = error.span.map(|span| written.figure.sources.line(span));
                let line = line.map_or(String::new(), |line| format!("Ligne {line} : "));
                format!("{line}{} {}", error.message, error.help.unwrap_or_default())
            })
        })
    }

    /// As `algo test --against` loads it.
    pub fn copy(&self, model: &Model) -> Result<Figure, String> {
        let (files, settings) =
            (Rc::new(self.files.clone()), model.settings(settings(&self.rules)?));
        Ok(Figure::new(&self.name, self.text.as_bytes(), files, settings, Mode::Submission))
    }

    /// The lines of the field. A suggestion keeps its own, which may hold a `;`.
    pub fn given(&self) -> Vec<String> {
        let suggestion = self.inputs.iter().find(|lines| page::label(lines) == self.input);
        suggestion.cloned().unwrap_or_else(|| split_input(self.input.trim_end_matches(';')))
    }

    pub fn offer(&self) -> Result<Offer, String> {
        let mut offer = Offer::new(self.figure()?, self.inputs.clone(), self.given());
        // Another program only travels if it is included.
        offer.attached = self.files.names();
        offer.attached.retain(|name| !name.to_lowercase().ends_with(".algo"));
        Ok(offer)
    }

    pub fn check(&self) -> Result<Checked, String> {
        let (figure, document) = (self.figure()?, Document::new(&self.text));
        let problem = |found: &Diagnostic| {
            let message = Message::new(found, &figure.sources);
            (
                editor::range(&document, &figure.sources, found.span),
                message,
                editor::fix(&document, &figure.sources, found),
            )
        };
        Ok(Checked {
            problems: figure.diagnostics.iter().map(problem).collect(),
            spoilers: editor::spoilers(&figure),
            suggestions: page::suggestions(&figure, &self.inputs)
                .iter()
                .map(|lines| page::label(lines))
                .collect(),
            has_claims: !figure.directives.checks.is_empty()
                || figure.directives.cases.iter().any(|case| !case.claims.is_empty()),
            reads: figure.runnable().is_some_and(|runnable| runnable.script.program.reads_input()),
            budget: figure.budget.to_string(),
        })
    }
}

impl Job {
    pub fn figure(&self) -> Result<Figure, String> {
        let mut figure = self.program.figure()?;
        figure.seed.get_or_insert(self.seed.into());
        figure.budget = self.most_steps.map_or(figure.budget, Budget::Steps);
        Ok(figure)
    }

    pub fn input(&self) -> Input {
        let mut input = Input::given(&[self.program.given(), self.typed.clone()].concat());
        input.is_typed = !self.typed.is_empty();
        input
    }
}

/// A program's mistakes are left to the editor; only those of its file are told.
pub fn decode(bytes: &[u8], is_program: bool) -> Decoded {
    if !is_program {
        let text = source::decode(bytes).map_err(|kind| SourceError::NotText(kind).word());
        let messages = text.as_ref().err().map(|error| Message::new(error, &Sources::default()));
        return Decoded { messages: messages.into_iter().collect(), text: text.ok() };
    }
    let figure = Figure::new("", bytes, Rc::new(NoFiles), Settings::default(), Mode::File);
    let said =
        figure.diagnostics.iter().filter(|said| said.span.is_none() || said.code == Code::Encoding);
    Decoded {
        text: (!figure.sources.is_empty()).then(|| figure.text().into()),
        messages: said.map(|said| Message::new(said, &figure.sources)).collect(),
    }
}
