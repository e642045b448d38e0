//! A program as a page sends it.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::files::{Folder, Texts};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::{Conf, joined};
use crate::base::french::{printable, quote};
use crate::compile::session::{Mode, Settings};
use crate::export::{Target, export};
use crate::ide::mend::{Mended, mend};
use crate::ide::{self, Document, Lines, Offer};
use crate::run::{Figure, Input, Written};
use crate::syntax::ast::Routine;
use crate::syntax::directives::{Budget, split_input};
use crate::teach::compare;
use crate::teach::marking::{Model, Replay};
use crate::teach::page::{self, Rules};
use crate::teach::quiz::{Judgement, Quiz};
use crate::view::player::Message;

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Program {
    /// The program's path among the files.
    pub name: String,
    pub text: String,
    files: Rc<Texts>,
    rules: Rules,
    /// What the input field holds.
    input: String,
    /// The inputs that the page suggests besides the cases.
    pub inputs: Vec<Vec<String>>,
}

/// All that decides a run.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Job {
    pub program: Program,
    /// The answers to its questions.
    pub typed: Vec<String>,
    /// The seed to use, unless the rules or the program set one.
    seed: u32,
    /// The step at which the user has stopped the run.
    most_steps: Option<u64>,
}

/// What is known of a program without running it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Checked {
    problems: Vec<([usize; 2], Message, Vec<Offer>)>,
    spoilers: Vec<Lines>,
    suggestions: Vec<String>,
    has_claims: bool,
    is_model: bool,
    /// Whether its claims could mark a class, so that its code may be a solution.
    could_be_model: bool,
    /// A call to each of its routines, with the names of their parameters.
    calls: Vec<String>,
    has_main: bool,
    reads: bool,
    /// The inputs to draw its steps against, unless they have no size.
    range: Option<&'static str>,
    /// The paths of the files that it includes, whether they were sent or not.
    includes: Vec<String>,
    budget: String,
}

pub fn refusal(text: &str, expected: &str) -> String {
    format!("{} ne convient pas : il faut {expected}.", quote(&printable(text)))
}

pub fn budget(text: &str) -> Result<Budget, String> {
    text.parse().map_err(|expected| format!("Le budget {}", refusal(text, expected)))
}

pub fn settings(rules: &Rules) -> Result<Settings, String> {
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
    /// One case of a submission, with the files and the settings that it was marked with.
    pub fn replaying(Replay { text, input, budget }: Replay, submission: &Figure) -> Self {
        let (name, settings) = ("copie.algo".into(), submission.settings);
        let mut offer = page::Offer::new(submission.retyped(&text), Vec::new(), input.clone());
        offer.find_data();
        let conf = submission.defaults.text();
        let files = offer.texts().skip(1).chain([(Conf::FILE_NAME, &*conf)]);
        let files = files.map(|(path, text)| (joined("", path), text.into())).collect::<Texts>();
        let rules = Rules::from(Settings { budget: Some(Budget::Steps(budget)), ..settings });
        let (input, inputs) = (page::label(&input), vec![input]);
        Self { name, text, files: files.into(), rules, input, inputs }
    }

    pub fn folder(&self) -> Folder {
        Folder::of(&self.name, self.files.clone())
    }

    fn load(&self, folder: Rc<Folder>, settings: Settings, mode: Mode) -> Figure {
        Figure::new(&self.name, self.text.as_bytes(), folder, settings, mode)
    }

    pub fn figure(&self) -> Result<Figure, String> {
        Ok(self.load(self.folder().into(), settings(&self.rules)?, Mode::File))
    }

    fn as_written(&self) -> Result<Figure, String> {
        let settings = Settings { skips_optimiser: true, ..settings(&self.rules)? };
        Ok(self.load(self.folder().into(), settings, Mode::File))
    }

    pub fn mended(&self) -> Result<Option<Mended>, String> {
        Ok(mend(&self.as_written()?))
    }

    /// Makes something of the program as it is written, unless it has an error.
    pub fn convert<T>(&self, make: impl FnOnce(Written) -> Result<T, String>) -> Result<T, String> {
        let figure = self.as_written()?;
        make(figure.written().ok_or("Ce programme a une erreur : corrigez-la d'abord.")?)
    }

    pub fn export(&self, target: Target) -> Result<String, String> {
        self.convert(|written| {
            export(written, target, None).map_err(|error| {
                let line = error.span.map(|span| written.figure.sources.line(span));
                let line = line.map_or(String::new(), |line| format!("Ligne {line} : "));
                format!("{line}{} {}", error.message, error.help.unwrap_or_default())
            })
        })
    }

    /// Loads the program as `algo test --against` does.
    pub fn submission(&self, model: &Model) -> Result<Figure, String> {
        let mut folder = self.folder();
        folder.conf = model.conf();
        Ok(self.load(folder.into(), model.settings(settings(&self.rules)?), Mode::Submission))
    }

    /// Works out the answer to a question about this program, and compares a student's with it.
    pub fn judge(&self, quiz: &Quiz, fields: &[String]) -> Result<Judgement, String> {
        quiz.judge(self.as_written()?, &self.given(), fields)
    }

    /// The lines of the field. A suggestion keeps its own, which may hold a `;`.
    pub fn given(&self) -> Vec<String> {
        let suggestion = self.inputs.iter().find(|lines| page::label(lines) == self.input);
        suggestion.cloned().unwrap_or_else(|| split_input(self.input.trim_end_matches(';')))
    }

    pub fn check(&self) -> Result<Checked, String> {
        let (folder, document) = (Rc::new(self.folder()), Document::new(&self.text));
        let figure = self.load(folder.clone(), settings(&self.rules)?, Mode::File);
        let program = figure.runnable().map(|runnable| runnable.script.program);
        let (sources, suggestions) = (&figure.sources, page::suggestions(&figure, &self.inputs));
        let problem = |found: &Diagnostic| {
            let range = ide::range(&document, sources, found.span);
            (range, Message::new(found, sources), ide::offers(&document, sources, found))
        };
        let cases = &figure.directives.cases;
        let call = |routine: &Rc<Routine>| {
            let header = &routine.header;
            let names = Vec::from_iter(header.parameters.iter().map(|it| &*it.name.text));
            format!("{}({})", header.name.text, names.join(", "))
        };
        Ok(Checked {
            problems: figure.diagnostics.iter().map(problem).collect(),
            spoilers: ide::spoilers(&figure),
            suggestions: suggestions.iter().map(|lines| page::label(lines)).collect(),
            has_claims: !figure.directives.checks.is_empty()
                || cases.iter().any(|case| !case.claims.is_empty()),
            is_model: figure.directives.is_model,
            could_be_model: !figure.directives.checks.is_empty()
                || cases.iter().any(|case| {
                    case.answer().is_some() || case.shows().count() > 0 || case.draws()
                }),
            calls: figure.tree.iter().flat_map(|it| &it.module.routines).map(call).collect(),
            has_main: figure.tree.iter().flat_map(|it| &it.module.main).any(|it| !it.defines()),
            range: figure.runnable().and_then(compare::usual_range),
            reads: program.is_some_and(|program| program.reads_input()),
            includes: folder.asked.take().into_iter().collect(),
            budget: figure.budget.to_string(),
        })
    }
}

impl Job {
    pub fn figure(&self) -> Result<Figure, String> {
        let mut figure = self.program.figure()?.for_user(self.seed.into());
        figure.budget = self.most_steps.map_or(figure.budget, Budget::Steps);
        Ok(figure)
    }

    /// The answers that `later` adds to this job, once it has had `typed`. None if it is another.
    pub fn continued_by<'j>(&self, typed: &[String], later: &'j Self) -> &'j [String] {
        let is_same = (&self.program, self.seed, self.most_steps)
            == (&later.program, later.seed, later.most_steps);
        later.typed.strip_prefix(typed).filter(|_| is_same).unwrap_or_default()
    }

    pub fn input(&self) -> Input {
        let mut input = Input::given(&[self.program.given(), self.typed.clone()].concat());
        input.is_typed = !self.typed.is_empty();
        input
    }
}
