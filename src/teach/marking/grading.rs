//! Grades all the attempts of one program together, as each tells how to read the others.

use super::attempt::Attempt;
use super::mark::{CaseMark, Grade, Mark};
use super::marker::Marker;
use super::trial::Trial;
use crate::base::limits;
use crate::compile::symbols::Meaning;
use crate::run::Figure;
use crate::syntax::Notation;
use crate::teach::answer::{Reader, Wording};
use crate::teach::doubt::Doubt;
use crate::value::builtins::Builtin;

pub struct Grading<'g> {
    figure: &'g Figure,
    marker: Marker<'g>,
    pub attempts: Vec<Attempt>,
    notes: Vec<String>,
}

impl<'g> Grading<'g> {
    pub fn new(figure: &'g Figure, mut marker: Marker<'g>, trials: &[Trial]) -> Self {
        let attempt = |trial| Attempt { output: String::new(), ..marker.attempt(trial) };
        Self { figure, attempts: trials.iter().map(attempt).collect(), marker, notes: Vec::new() }
    }

    /// Doubts a required feature that may only be there for show.
    pub fn doubt_the_method(&mut self, trials: &[Trial]) {
        for (trial, attempt) in trials.iter().zip(&mut self.attempts) {
            for rule in trial.rules.iter().filter(|rule| rule.is_required) {
                let what = if !self.marker.reached.contains(&rule.feature) {
                    format!("{} dans le programme, sans qu'aucun cas y passe", rule.name)
                } else if rule.is_recursion() && self.marker.uses(trial).loops_in_a_routine {
                    "une boucle en plus de la récursion".into()
                } else {
                    continue;
                };
                let reason = format!("le résultat est juste, mais il y a {what}");
                attempt.doubts.push(Doubt::about_code(self.figure.text(), &what, reason));
            }
        }
    }

    /// Excuses a wrong result that other draws, or another first index than the model's, explain.
    pub fn excuse(&mut self, trials: &[Trial], first_index: i64) {
        let (figure, text) = (self.figure, self.figure.text());
        let own_index = self.marker.library().map_or(first_index, |library| library.first_index());
        let shift =
            format!("ses indices partent de {own_index}, et ceux du modèle de {first_index}");
        let is_shifted = own_index != first_index && text.contains('[');
        let is_tunisian = figure.directives.notation == Some(Notation::Tunisia);
        if is_shifted {
            let why = if is_tunisian { ", car il est lu en notation tunisienne" } else { "" };
            self.notes.push(format!("{shift}{why}"));
        }
        for (trial, attempt) in trials.iter().zip(&mut self.attempts) {
            let (what, reason) =
                if trial.depends_on_chance && draws(figure) && attempt.why_unfinished().is_none() {
                    (
                        "un programme qui tire au hasard autrement que le modèle",
                        "ce cas dépend du hasard",
                    )
                } else if is_shifted
                    && (is_tunisian || trial.condition().is_some())
                    && attempt.steps.is_some()
                {
                    ("un programme dont les indices partent d'ailleurs que ceux du modèle", &*shift)
                } else {
                    continue;
                };
            if trial.rules.is_empty()
                || trial.rules.iter().all(|it| self.marker.uses(trial).obeys(it))
            {
                attempt.excuse = Some(Doubt::about_code(text, what, reason.into()));
            }
        }
    }

    pub fn grades(&self, trials: &[Trial], reader: &Reader) -> Vec<CaseMark> {
        let judged = trials.iter().zip(&self.attempts).filter(|(trial, _)| trial.is_judged());
        judged.map(|(trial, attempt)| attempt.grade(trial, reader)).collect()
    }

    /// The grades as a student's program gets them.
    pub fn strict_grades(&self, trials: &[Trial]) -> Vec<CaseMark> {
        let wording = Wording::of(self.figure);
        let finished = trials.iter().zip(&self.attempts).filter(|(_, it)| it.has_result());
        let answers = finished.filter_map(|(trial, it)| Some((trial.answer()?, &it.said)));
        let others = trials.iter().filter_map(Trial::answer);
        self.grades(trials, &Reader::new(&wording, answers).knowing(others))
    }

    /// `is_accepted` says whether the model raises a doubt too.
    pub fn mark(self, trials: &[Trial], is_accepted: impl Fn(&Doubt) -> bool) -> Mark {
        let (figure, mut verdicts) = (self.figure, self.strict_grades(trials));
        verdicts.iter_mut().for_each(|it| it.settle(|doubt| is_accepted(doubt).then_some(true)));
        let judged = || trials.iter().zip(&self.attempts).filter(|(trial, _)| trial.is_judged());
        let error = figure.first_error().map(|error| self.marker.placed(error));
        let runs_main = judged().any(|(trial, _)| trial.expectation().is_some());
        let mut mark =
            Mark::new(figure.name.clone(), verdicts, error.clone().filter(|_| runs_main));
        mark.steps = self.attempts.iter().filter_map(|attempt| attempt.steps).collect();
        let fed = || {
            judged().filter(|(trial, _)| trial.expectation().is_some_and(|it| !it.input.is_empty()))
        };
        if fed().any(|(_, it)| it.why_unfinished().is_none()) && !fed().any(|(_, it)| it.has_read) {
            mark.notes.push("ce programme ne lit jamais son entrée".into());
        }
        if let Some(error) = error.filter(|_| mark.grade() != Grade::Failed) {
            mark.notes.push(format!("une erreur hors de ce qui est vérifié, {error}"));
        }
        mark.notes.extend(self.notes);
        mark.diagnostics = figure.diagnostics.iter().cloned().chain(self.marker.warnings).collect();
        mark
    }
}

/// Whether the model, whose marker and reader these are, fails a trial with another seed.
pub fn depends_on_chance(
    model: &Figure,
    marker: &mut Marker,
    reader: &Reader,
    trial: &Trial,
) -> bool {
    let own = marker.seed;
    let fails = |other| {
        marker.seed = own.wrapping_add(other);
        marker.attempt(trial).result(trial, reader) != Ok(Vec::new())
    };
    let depends = draws(model) && (1..=limits::OTHER_SEEDS).any(fails);
    marker.seed = own;
    depends
}

fn draws(figure: &Figure) -> bool {
    let is_random = |meaning: &Meaning| *meaning == Meaning::Builtin(Builtin::Random);
    figure.tree.as_ref().is_some_and(|tree| tree.symbols.mentions.values().any(is_random))
}
