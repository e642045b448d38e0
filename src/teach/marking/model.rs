//! What a model asks of each submission.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::draft::{Draft, has_code};
use super::effort::Effort;
use super::excuses::Excuses;
use super::grading::{Grading, depends_on_chance};
use super::mark::{Grade, Mark, SubmissionStatus};
use super::marker::Marker;
use super::replay::Replay;
use super::trial::Trial;
use super::unseen::{CaseMaker, LeftOut};
use crate::base::files::Conf;
use crate::base::french::{fold, printable};
use crate::base::limits;
use crate::compile::query::Signature;
use crate::compile::session::Settings;
use crate::run::Figure;
use crate::syntax::Notation;
use crate::syntax::directives::{Budget, Scoring};
use crate::teach::answer::{Reader, Wording};
use crate::teach::case::capped;
use crate::teach::doubt::Doubt;
use crate::view::picture::Picture;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Model {
    trials: Vec<Trial>,
    /// The routines that come from a submission.
    asked: Vec<Signature>,
    budget: u64,
    seed: u64,
    first_index: i64,
    /// The settings of the model's folder and its synonyms, which hold for each submission too.
    conf: String,
}

/// Why nothing can be marked against a file.
pub enum Unusable {
    Mistake,
    NoClaim,
    /// The model does not pass these cases of its own.
    FailsItself(Vec<String>),
    /// What is wrong with its directives about the method.
    Method(Vec<String>),
    /// Nothing says whether students are to write the routine of this name.
    Undecided(String),
    /// It has only claims, and so cannot answer an unseen case.
    NoCode,
    /// It leaves no case to a student's page.
    AllHidden,
    /// No comment follows its `départ`.
    NoStart,
    /// Its `départ` passes every case, and so is a solution.
    StartIsRight,
}

impl fmt::Display for Unusable {
    /// What follows the model's name, in a sentence.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Mistake => out.write_str("est inutilisable."),
            Self::NoClaim => out.write_str(
                "n'a aucune ligne « //@ vérifie : … », « //@ réponse : … », « //@ affiche : … » \
                 ou « //@ dessin » : il n'y a rien à vérifier.",
            ),
            Self::FailsItself(failures) => {
                write!(out, "ne réussit pas ses propres cas.\n  {}", failures.join("\n  "))
            }
            Self::Method(faults) => {
                write!(out, "a une directive à revoir.\n  {}", faults.join("\n  "))
            }
            Self::Undecided(name) => write!(
                out,
                "ne dit pas si les élèves doivent écrire « {name} ». Nommez les fonctions \
                 demandées, dans l'énoncé ou ainsi : « //@ exercice : Tri, Fusion »."
            ),
            Self::NoCode => out.write_str("n'a pas de programme pour répondre à d'autres entrées."),
            Self::AllHidden => out.write_str(
                "n'a aucun cas à montrer aux élèves : chacun est caché, ou appelle une fonction \
                 qui pourrait donner le corrigé.",
            ),
            Self::NoStart => out.write_str(
                "n'a rien sous « //@ départ » : écrivez-y le programme de départ, en commentaire.",
            ),
            Self::StartIsRight => out.write_str(
                "a un programme de départ qui réussit déjà tous les cas montrés : ajoutez un cas \
                 où il se trompe.",
            ),
        }
    }
}

impl Model {
    pub fn new(figure: &Figure) -> Result<Self, Unusable> {
        let library = figure.runnable().and_then(|_| figure.library()).ok_or(Unusable::Mistake)?;
        let Draft { trials, breaches, undecided, .. } = Draft::new(figure, &library);
        if let Some(name) = undecided {
            return Err(Unusable::Undecided(name));
        }
        let mut asked: Vec<Signature> = Vec::new();
        for routine in trials.iter().filter_map(Trial::condition).flat_map(|it| &it.routines) {
            asked.extend((!asked.contains(routine)).then(|| routine.clone()));
        }
        let mut model = Self {
            trials,
            asked,
            budget: capped(figure.budget).steps(),
            seed: figure.seed.unwrap_or(0),
            first_index: figure.settings.first_index(&figure.directives),
            conf: conf(figure),
        };
        if model.cases().next().is_none() {
            return Err(Unusable::NoClaim);
        }
        if !breaches.is_empty() {
            let line = |span| figure.sources.line_number(span);
            let faults = breaches
                .iter()
                .map(|it| format!("ligne {} : {}", line(it.directive), it.reason.trim_end()));
            return Err(Unusable::Method(faults.collect()));
        }
        if has_code(figure) {
            model.try_on_itself(figure)?;
        }
        Ok(model)
    }

    fn try_on_itself(&mut self, figure: &Figure) -> Result<(), Unusable> {
        let (trials, wording) = (&mut self.trials, Wording::of(figure));
        let mut grading = Grading::new(figure, Marker::of_model(figure), trials);
        let answers = trials.iter_mut().zip(&grading.attempts);
        let answers =
            answers.filter_map(|(trial, attempt)| Some((trial.answer_mut()?, &attempt.said)));
        let reader = Reader::of_author(&wording, &mut Vec::from_iter(answers));
        let mut failures = grading.grades(trials, &reader);
        failures.retain(|verdict| verdict.status != Grade::Ok);
        if !failures.is_empty() {
            return Err(Unusable::FailsItself(failures.iter().map(|it| it.in_words()).collect()));
        }
        grading.doubt_the_method(trials);
        let verdicts = grading.strict_grades(trials);
        for (trial, verdict) in trials.iter_mut().filter(|trial| trial.is_judged()).zip(verdicts) {
            trial.accepted = verdict.doubts.iter().map(kind_of).collect();
        }
        let mut marker = Marker::of_model(figure);
        for (trial, attempt) in trials.iter_mut().zip(&grading.attempts) {
            trial.effort = attempt.effort;
            trial.depends_on_chance = depends_on_chance(figure, &mut marker, &reader, trial);
        }
        Ok(())
    }

    /// Adds a case for each input, which the model answers. Unless the budget is an option's, a
    /// submission has more steps there than the model needs.
    pub fn add_unseen(
        &mut self,
        figure: &Figure,
        inputs: &[(Vec<Vec<String>>, Scoring)],
    ) -> Result<Vec<LeftOut>, Unusable> {
        if inputs.iter().all(|(inputs, _)| inputs.is_empty()) {
            return Ok(Vec::new());
        }
        if !has_code(figure) {
            return Err(Unusable::NoCode);
        }
        let (has_fixed_budget, wording) = (figure.settings.budget.is_some(), Wording::of(figure));
        let most =
            if has_fixed_budget { self.budget } else { self.budget.max(limits::COMPARE_BUDGET) };
        let mut maker = CaseMaker::new(figure, &wording, &self.trials, most);
        let mut left_out = Vec::new();
        for (inputs, scoring) in inputs {
            for input in inputs {
                match maker.answer(input, figure.directives.marking.of(*scoring)) {
                    Ok(trials) => self.trials.extend(trials.into_iter().map(|trial| {
                        let roomy = trial.budget.saturating_mul(limits::SUBMISSION_SLACK);
                        let budget = if has_fixed_budget { 0 } else { roomy };
                        Trial {
                            budget: budget.max(self.budget).max(trial.most_steps.unwrap_or(0)),
                            ..trial
                        }
                    })),
                    Err(reason) => left_out.push(LeftOut { input: input.join(" ; "), reason }),
                }
            }
        }
        Ok(left_out)
    }

    /// Drops what no student's page may hold: the hidden cases, and those that need a helper
    /// which `may_show` refuses, given its name and whether it only judges. Returns those helpers.
    pub fn hide(
        &mut self,
        may_show: impl Fn(&str, bool) -> bool,
    ) -> Result<BTreeSet<String>, Unusable> {
        let mut refused = BTreeSet::new();
        self.trials.retain(|trial| !trial.is_hidden);
        self.trials.retain(|trial| {
            let helpers = trial.condition().into_iter().flat_map(|it| &it.helpers);
            let own = Vec::from_iter(
                helpers.filter(|it| !may_show(&it.name, it.judges && !it.is_in_the_solution)),
            );
            refused.extend(own.iter().map(|helper| helper.name.clone()));
            own.is_empty()
        });
        if self.cases().next().is_none() { Err(Unusable::AllHidden) } else { Ok(refused) }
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
        let trials = &self.trials;
        let effort = Effort::new(trials.iter().map(|trial| trial.effort).sum(), trials.len());
        let asked = Vec::from_iter(self.asked.iter().map(|routine| fold(&routine.name)));
        let mut grading = Grading::new(submission, Marker::new(submission, &asked, effort), trials);
        grading.doubt_the_method(trials);
        grading.excuse(&Excuses::new(submission, self.first_index), trials);
        let accepted = BTreeSet::from_iter(trials.iter().flat_map(|trial| &trial.accepted));
        grading.mark(trials, |doubt| accepted.contains(&kind_of(doubt)))
    }

    /// The names of the cases that count towards a mark.
    pub fn cases(&self) -> impl Iterator<Item = &str> {
        self.trials.iter().filter(|trial| trial.is_judged()).map(|trial| trial.name.as_str())
    }

    /// The case that has this rank among them, on a submission.
    pub fn replay(&self, rank: usize, submission: &Figure) -> Option<Replay> {
        Some(Replay::new(self.trials.iter().filter(|it| it.is_judged()).nth(rank)?, submission))
    }

    /// For each case that asks for a picture: its input, and that picture.
    pub fn pictures(&self) -> impl Iterator<Item = (&[String], Picture)> {
        let expectations = self.trials.iter().filter_map(Trial::expectation);
        expectations.filter_map(|it| Some((&*it.input, it.expected_picture()?)))
    }

    /// The picture that the case of this rank asks for, and that of a submission.
    pub fn both_pictures(&self, rank: usize, submission: &Figure) -> Option<[Option<Picture>; 2]> {
        let trial = self.trials.iter().filter(|it| it.is_judged()).nth(rank)?;
        let expected = trial.expectation()?.expected_picture()?;
        let attempt = Marker::new(submission, &[], Effort::new(trial.effort, 1)).attempt(trial);
        let own = Picture::of_canvas(&attempt.canvas);
        Some([Some(expected), own.map(|own| Picture { name: "votre dessin".into(), ..own })])
    }

    /// The inputs of the cases of its file.
    pub fn inputs(&self) -> impl Iterator<Item = &Vec<String>> {
        let seen = self.trials.iter().filter(|trial| !trial.is_unseen);
        seen.filter_map(|trial| Some(&trial.expectation()?.input))
    }

    /// The routines that come from a submission.
    pub fn asked(&self) -> &[Signature] {
        &self.asked
    }

    /// The names of the model's routines that its checks bring along.
    pub fn helpers(&self) -> BTreeSet<&str> {
        let helpers = self.trials.iter().filter_map(Trial::condition).flat_map(|it| &it.helpers);
        helpers.map(|helper| &*helper.name).collect()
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

/// What a doubt is about, whichever program raises it.
fn kind_of(doubt: &Doubt) -> String {
    if doubt.meaning.is_empty() { doubt.question.clone() } else { doubt.key() }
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
