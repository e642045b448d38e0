//! Grades all the attempts of one program together, as each tells how to read the others.

use super::attempt::Attempt;
use super::excuses::{Excuses, draws};
use super::mark::{CaseMark, Grade, Mark};
use super::marker::Marker;
use super::trial::Trial;
use crate::base::limits;
use crate::run::Figure;
use crate::teach::answer::{Reader, Wording};
use crate::teach::doubt::Doubt;

pub struct Grading<'g> {
    figure: &'g Figure,
    marker: Marker<'g>,
    pub attempts: Vec<Attempt>,
    notes: Vec<String>,
}

impl<'g> Grading<'g> {
    pub fn new(figure: &'g Figure, mut marker: Marker<'g>, trials: &[Trial]) -> Self {
        let attempt = |trial| {
            let (output, canvas) = Default::default();
            Attempt { output, canvas, ..marker.attempt(trial) }
        };
        Self { figure, attempts: trials.iter().map(attempt).collect(), marker, notes: Vec::new() }
    }

    /// Doubts a required feature that may only be there for show.
    pub fn doubt_the_method(&mut self, trials: &[Trial]) {
        for (trial, attempt) in trials.iter().zip(&mut self.attempts) {
            for rule in trial.rules.iter().filter(|rule| rule.is_required) {
                let what = if !self.marker.reached.contains(&rule.feature) {
                    format!("un emploi de {} par lequel aucun cas ne passe", rule.name)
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

    pub fn excuse(&mut self, excuses: &Excuses, trials: &[Trial]) {
        self.notes.extend(excuses.shift.clone());
        for (trial, attempt) in trials.iter().zip(&mut self.attempts) {
            if trial.rules.iter().all(|rule| self.marker.uses(trial).obeys(rule)) {
                attempt.excuse = excuses.of(trial, attempt);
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
