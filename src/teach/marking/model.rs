//! What a model asks of each submission.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::effort::Effort;
use super::mark::{Grade, Mark, SubmissionStatus};
use super::marker::Marker;
use super::trial::{Expectation, Task, Trial};
use super::unseen::CaseMaker;
use crate::base::files::Conf;
use crate::base::french::{fold, printable};
use crate::base::limits;
use crate::compile::query::{Library, Question, Signature};
use crate::compile::session::Settings;
use crate::run::{Figure, Input};
use crate::syntax::Notation;
use crate::syntax::ast::{Expr, ExprKind};
use crate::syntax::directives::{Budget, Case};
use crate::teach::case::{capped, case_name, check_name};
use crate::teach::check::literal;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Model {
    trials: Vec<Trial>,
    budget: u64,
    seed: u64,
    /// The settings of the model's folder and its synonyms, which hold for each submission too.
    conf: String,
}

/// Why nothing can be marked against a file.
pub enum Unusable {
    Mistake,
    NoClaim,
    /// The model does not pass these cases of its own.
    FailsItself(Vec<String>),
    /// It has only claims, and so cannot answer an unseen case.
    NoCode,
}

impl fmt::Display for Unusable {
    /// What follows the model's name, in a sentence.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Mistake => out.write_str("est inutilisable."),
            Self::NoClaim => out.write_str(
                "n'a aucune ligne « //@ vérifie : … », « //@ réponse : … » ou « //@ affiche : … » \
                 : il n'y a rien à vérifier.",
            ),
            Self::FailsItself(failures) => {
                write!(out, "ne réussit pas ses propres cas.\n  {}", failures.join("\n  "))
            }
            Self::NoCode => out.write_str("n'a pas de programme pour répondre à d'autres entrées."),
        }
    }
}

impl Model {
    pub fn new(figure: &Figure) -> Result<Self, Unusable> {
        let library = figure.runnable().and_then(|_| figure.library()).ok_or(Unusable::Mistake)?;
        let budget = capped(figure.budget).steps();
        let (trials, seed) = (trials(figure, &library, budget), figure.seed.unwrap_or(0));
        let mut model = Self { trials, budget, seed, conf: conf(figure) };
        if model.cases().next().is_none() {
            return Err(Unusable::NoClaim);
        }
        if has_code(figure) {
            model.try_on_itself(figure)?;
        }
        Ok(model)
    }

    fn try_on_itself(&mut self, figure: &Figure) -> Result<(), Unusable> {
        let (Mark { verdicts, .. }, efforts) = Marker::of_model(figure).mark(&self.trials);
        self.trials.iter_mut().zip(efforts).for_each(|(trial, effort)| trial.effort = effort);
        let failures = verdicts.iter().filter(|verdict| verdict.status != Grade::Ok);
        let failures: Vec<String> = failures.map(|verdict| verdict.in_words()).collect();
        if failures.is_empty() { Ok(()) } else { Err(Unusable::FailsItself(failures)) }
    }

    /// Adds a case for each input, which the model answers. Unless `has_fixed_budget`, a submission
    /// has more steps there than the model needs. Returns the inputs that are left out, each with
    /// why.
    pub fn add_unseen(
        &mut self,
        figure: &Figure,
        inputs: &[Vec<String>],
        has_fixed_budget: bool,
    ) -> Result<Vec<(String, String)>, Unusable> {
        if inputs.is_empty() {
            return Ok(Vec::new());
        }
        if !has_code(figure) {
            return Err(Unusable::NoCode);
        }
        let most =
            if has_fixed_budget { self.budget } else { self.budget.max(limits::COMPARE_BUDGET) };
        let (mut maker, mut left_out) = (CaseMaker::new(figure, &self.trials, most), Vec::new());
        for input in inputs {
            match maker.answer(input) {
                Ok(trials) => self.trials.extend(trials.into_iter().map(|trial| {
                    let roomy =
                        self.budget.max(trial.budget.saturating_mul(limits::SUBMISSION_SLACK));
                    Trial { budget: if has_fixed_budget { self.budget } else { roomy }, ..trial }
                })),
                Err(reason) => left_out.push((input.join(" ; "), reason)),
            }
        }
        Ok(left_out)
    }

    pub fn mark(&self, submission: &Figure) -> Mark {
        if submission.text().trim().is_empty() {
            let reason =
                submission.first_error().map_or("ce fichier est vide", |error| &error.message);
            let mark =
                Mark::missing(submission.name.clone(), self.cases().count(), printable(reason));
            // Unlike a missing one, this file was handed in as a program.
            return Mark { status: SubmissionStatus::Failed, ..mark };
        }
        let effort = self.trials.iter().map(|trial| trial.effort).sum();
        let routines: Vec<String> = self.signatures().map(|it| fold(&it.name)).collect();
        let marker = Marker::new(submission, &routines, Effort::new(effort, self.trials.len()));
        marker.mark(&self.trials).0
    }

    /// The names of the cases that count towards a mark.
    pub fn cases(&self) -> impl Iterator<Item = &str> {
        self.trials.iter().filter(|trial| trial.is_judged()).map(|trial| trial.name.as_str())
    }

    /// The inputs of the cases of its file.
    pub fn inputs(&self) -> impl Iterator<Item = &Vec<String>> {
        let seen = self.trials.iter().filter(|trial| !trial.is_unseen);
        seen.filter_map(|trial| Some(&trial.expectation()?.input))
    }

    /// The routines that its checks call, each as often as it is called.
    pub fn signatures(&self) -> impl Iterator<Item = &Signature> {
        self.signatures_by_case().flatten()
    }

    pub fn signatures_by_case(&self) -> impl Iterator<Item = &[Signature]> {
        self.trials.iter().map(|trial| match &trial.task {
            Task::Check { routines, .. } => &routines[..],
            Task::Program(_) => &[],
        })
    }

    /// Whether a submission needs a main program.
    pub fn runs_programs(&self) -> bool {
        self.trials.iter().any(|trial| trial.is_judged() && trial.expectation().is_some())
    }

    /// The settings with which to load a submission, given the user's options.
    pub fn settings(&self, options: Settings) -> Settings {
        Settings { budget: Some(Budget::Steps(self.budget)), seed: Some(self.seed), ..options }
    }

    /// Gives every case another budget, and returns the one that the teacher set.
    pub fn replace_budget(&mut self, budget: u64) -> u64 {
        self.trials.iter_mut().for_each(|trial| trial.budget = budget);
        std::mem::replace(&mut self.budget, budget)
    }

    /// What replaces the settings of a submission's folder, if anything does.
    pub fn conf(&self) -> Option<Conf> {
        (!self.conf.is_empty()).then(|| Conf::of_text(&self.conf))
    }
}

fn has_code(figure: &Figure) -> bool {
    let program = figure.runnable().map(|runnable| runnable.script.program);
    program.is_some_and(|program| program.bodies().count() > 1 || !program.main.is_empty())
}

/// The cases and the checks of a model, in the order of its file.
fn trials(figure: &Figure, library: &Library, budget: u64) -> Vec<Trial> {
    let directives = &figure.directives;
    let trial = |name, task| Trial { name, task, budget, effort: 0, is_unseen: false };
    let of_case = |(index, case): (usize, &Case)| {
        let expectation = Expectation {
            input: case.input.clone(),
            shows: case.shows().map(String::from).collect(),
            answer: case.answer().map(String::from),
            may_stop: case.may_stop(),
        };
        Some((case.span?, trial(case_name(index, &case.input), Task::Program(expectation))))
    };
    let checks = directives.checks.iter().map(|check| {
        let question = library.read(&check.text).ok();
        let mut routines = Vec::new();
        for name in question.iter().flat_map(|question| question.names()) {
            let called = library.routine(&name).map(|routine| Signature::of(&routine.header));
            routines.extend(called.filter(|called| !routines.contains(called)));
        }
        let name = check_name(&question.as_ref().map_or(check.text.clone(), Question::whole));
        let text =
            question.map_or(check.text.clone(), |it| without_constants(figure, library, &it));
        (check.span, trial(name, Task::Check { text, routines }))
    });
    let mut trials: Vec<_> =
        directives.cases.iter().enumerate().filter_map(of_case).chain(checks).collect();
    trials.sort_by_key(|(span, _)| *span);
    trials.into_iter().map(|(_, trial)| trial).collect()
}

/// A check whose data are spelt out, as a submission need not have the model's constants.
fn without_constants(figure: &Figure, library: &Library, question: &Question) -> String {
    let value_of = |name: &Expr| {
        let (query, mut variables) =
            (library.formula(question.text(name.span), &[]).ok()?, Vec::new());
        figure.asking(&query).run().impatient().on(&mut variables).play(&mut Input::default());
        Some((name.span, literal(variables.get(query.slots.start)?)?))
    };
    let mut names = question.data();
    names.retain(|expr| match &expr.kind {
        ExprKind::Name(name) => library.routine(&fold(&name.text)).is_none(),
        _ => false,
    });
    question.with(names.into_iter().filter_map(value_of).collect())
}

fn conf(figure: &Figure) -> String {
    let mut defaults = figure.defaults.clone();
    // The model's own first index only overrules one that its folder or its notation gives.
    if defaults.first_index.is_some() || figure.directives.notation == Some(Notation::Tunisia) {
        defaults.first_index = Some(figure.directives.first_index.map_or(1, |it| it.0));
    }
    // AlgoBox's files say what they are, and a class may also write in the course's words.
    defaults.notation =
        figure.directives.notation.filter(|it| *it != Notation::AlgoBox).or(defaults.notation);
    let synonyms = figure.directives.synonyms.iter().map(|(synonym, _)| format!("{synonym}\n"));
    defaults.text() + &synonyms.collect::<String>()
}
