//! Cases that the model's file does not hold, answered by running the model.

mod listing;
mod pattern;

use std::collections::HashSet;

use super::attempt::Attempt;
use super::grading::depends_on_chance;
use super::marker::Marker;
use super::method::Rule;
use super::trial::{Condition, Expectation, Task, Trial};
use crate::base::french::without_spaces;
use crate::base::limits;
use crate::compile::query::Library;
use crate::run::Figure;
use crate::syntax::ast::{Expr, ExprKind};
use crate::syntax::directives::{Scoring, answer_parts};
use crate::teach::answer::tokens::has_digit;
use crate::teach::answer::{Answer, Reader, Reading, Said, Wording};
use crate::teach::case::{check_name, input_name};
use crate::teach::check::literal;
use crate::teach::exact;
use crate::teach::shown::Shown;
use crate::value::{self, Kind, Value};

const UNREADABLE: &str = "ce qu'il affiche ne ressemble à aucun de ses cas. Ajoutez-lui un « //@ \
                          cas » pour cette entrée, avec sa réponse";
const NO_PLACE: &str = "il faut un « vérifie » de la forme « F(…) = valeur », où cette entrée \
                        puisse remplacer une donnée";
const CHANCE: &str = "son résultat dépend du hasard, et une copie juste peut en donner un autre";

/// An input that the model does not answer.
pub struct LeftOut {
    pub input: String,
    pub reason: String,
}

impl LeftOut {
    /// Whether no change to the model would make it answer.
    pub fn is_by_chance(&self) -> bool {
        self.reason == CHANCE
    }
}

pub struct CaseMaker<'m> {
    model: &'m Figure,
    marker: Marker<'m>,
    reader: Reader<'m>,
    most_steps: u64,
    /// The model's cases that expect something, with what it printed and what it said there.
    known: Vec<(Expectation, Said, Said)>,
    /// The rules of one of those cases, which hold for the new ones.
    rules: Vec<Rule>,
    /// Its checks, the hidden ones last.
    checks: Vec<Trial>,
    /// The inputs and the checks that are already cases, without their spaces.
    taken: HashSet<String>,
}

impl<'m> CaseMaker<'m> {
    pub fn new(model: &'m Figure, wording: &'m Wording, trials: &[Trial], most_steps: u64) -> Self {
        let (mut marker, mut known, mut taken) =
            (Marker::of_model(model), Vec::new(), HashSet::new());
        let judged = trials.iter().filter(|trial| trial.is_judged()).cloned();
        let (mut checks, programs): (Vec<_>, Vec<_>) =
            judged.partition(|it| it.condition().is_some());
        for (trial, expectation) in programs.iter().filter_map(|it| Some((it, it.expectation()?))) {
            let Attempt { output, said, .. } = marker.attempt(trial);
            taken.insert(without_spaces(&expectation.input.join(";")));
            known.push((expectation.clone(), Said::new(&output, None, &[]), said));
        }
        taken.extend(checks.iter().filter_map(Trial::condition).map(|it| without_spaces(&it.text)));
        checks.sort_by_key(|trial| trial.is_hidden);
        let answers =
            known.iter_mut().filter_map(|(it, _, said)| Some((it.answer.as_mut()?, &*said)));
        let reader = Reader::of_author(wording, &mut Vec::from_iter(answers));
        let rules = programs.into_iter().next().map(|trial| trial.rules).unwrap_or_default();
        Self { model, marker, reader, most_steps, known, rules, checks, taken }
    }

    /// The trials for an input, each with the model's own steps as its budget. The error says why
    /// the model gives none.
    pub fn answer(&mut self, input: &[String], scoring: Scoring) -> Result<Vec<Trial>, String> {
        if self.known.is_empty() {
            return self.by_checks(input, scoring);
        }
        let trial = self.by_program(input, scoring)?;
        Ok(trial.into_iter().chain(self.by_checks(input, scoring).unwrap_or_default()).collect())
    }

    fn by_program(&mut self, input: &[String], scoring: Scoring) -> Result<Option<Trial>, String> {
        if !self.taken.insert(without_spaces(&input.join(";"))) {
            return Ok(None);
        }
        let mut expectation = Expectation { input: input.into(), ..Expectation::default() };
        // Any claim makes the run count, and tell why it stops.
        let probe = Expectation { answer: Some(Answer::default()), ..expectation.clone() };
        let (mut trial, attempt) = self.run(input_name(input), Task::Program(probe), scoring)?;
        let tolerance = self.known.iter().find_map(|(known, ..)| known.answer.as_ref()?.tolerance);
        expectation.answer = self.find_answer(&attempt.said, scoring.tolerance.or(tolerance));
        let draws = self.known.iter().any(|(it, ..)| it.picture.is_some());
        expectation.picture = draws.then(|| attempt.canvas.finished());
        if self
            .known
            .iter()
            .all(|(it, ..)| matches!(&it.shows[..], [only] if exact::is_exact(only)))
        {
            let claim = exact::claim_of_last(attempt.said.lines.len(), &attempt.output);
            expectation.shows.extend((!claim.is_empty()).then_some(claim));
        } else if expectation.answer.is_none() {
            expectation.shows = self.find_texts(&attempt.output, input);
        }
        if expectation.is_empty() {
            return Err(UNREADABLE.into());
        }
        trial.task = Task::Program(expectation);
        trial.rules = self.rules.clone();
        self.finish(trial, &attempt).map(Some)
    }

    fn run(
        &mut self,
        name: String,
        task: Task,
        scoring: Scoring,
    ) -> Result<(Trial, Attempt), String> {
        let trial = Trial::new(name, task, self.most_steps, scoring);
        let attempt = self.marker.attempt(&trial);
        let refusal =
            attempt.why_unfinished().map(String::from).or(attempt.excess_of_steps(&trial));
        refusal.map_or(Ok((trial, attempt)), Err)
    }

    fn finish(&mut self, trial: Trial, model: &Attempt) -> Result<Trial, String> {
        if depends_on_chance(self.model, &mut self.marker, &self.reader, &trial) {
            return Err(CHANCE.into());
        }
        Ok(Trial {
            budget: model.steps.unwrap_or(0),
            effort: model.effort,
            is_unseen: true,
            ..trial
        })
    }

    fn find_answer(&self, said: &Said, tolerance: Option<f64>) -> Option<Answer> {
        let known = self.known.iter().filter_map(|(it, _, said)| Some((it.answer.as_ref()?, said)));
        let mut known = Vec::from_iter(known);
        // An answer of more parts may hold one of fewer.
        known.sort_by_key(|(answer, _)| std::cmp::Reverse(answer.size()));
        let texts = Vec::from_iter(known.iter().map(|(answer, said)| (&*answer.text, *said)));
        let alike = known.iter().filter_map(|(it, there)| self.reader.answer_like(it, there, said));
        let alike = alike.flat_map(|like| with_other_values(&like, &texts, said));
        let unnamed = known.iter().filter(|(answer, _)| answer_parts(&answer.text)[0].0.is_empty());
        let unnamed = Vec::from_iter(unnamed.map(|(answer, said)| (&*answer.text, *said)));
        let named = known.iter().filter(|(answer, _)| !answer.has_single_number());
        let named = named.flat_map(|(answer, _)| with_other_values(&answer.text, &texts, said));
        let mut found = alike.chain(values(&unnamed, said)).chain(named).map(|text| {
            let mut answer = Answer::new(&text, tolerance);
            answer.learn(&self.reader, said);
            answer
        });
        found.find(|answer| self.reader.read(answer, said) == Reading::Right)
    }

    /// Finds a text to expect for each of the last `affiche` claims that all the cases have.
    fn find_texts(&self, output: &str, input: &[String]) -> Vec<String> {
        let said = Said::new(output, None, input);
        let known = || self.known.iter().filter(|(it, ..)| !it.shows.is_empty());
        let shared = known().map(|(it, ..)| it.shows.len()).min().unwrap_or(0);
        let mut shown = Shown::new(output);
        let text = |rank: usize| {
            let claims =
                || known().map(|(it, printed, _)| (&*it.shows[it.shows.len() - rank], printed));
            let mut words: Vec<&str> =
                claims().map(|(text, _)| text).filter(|it| !has_digit(it)).collect();
            // « pas premier » before « premier ».
            words.sort_by_key(|text| std::cmp::Reverse(text.len()));
            let found = pattern::find(&Vec::from_iter(claims()), &said).into_iter();
            found.chain(words.into_iter().map(String::from)).find(|text| shown.expect(text).is_ok())
        };
        (1..=shared).rev().map(text).collect::<Option<_>>().unwrap_or_default()
    }

    /// For each set of routines, its first check that can take the input.
    fn by_checks(&mut self, input: &[String], scoring: Scoring) -> Result<Vec<Trial>, String> {
        let (mut trials, mut served, mut refusal) = (Vec::new(), Vec::new(), NO_PLACE.to_owned());
        for known in self.checks.clone() {
            let Some(condition) = known.condition().filter(|it| !served.contains(&it.routines))
            else {
                continue;
            };
            let scoring = Scoring { is_hidden: scoring.is_hidden || known.is_hidden, ..scoring };
            match self.by_check(condition, input, scoring) {
                Ok(Some(trial)) => {
                    let is_new = trial
                        .condition()
                        .is_some_and(|it| self.taken.insert(without_spaces(&it.text)));
                    trials.extend(is_new.then(|| Trial { rules: known.rules.clone(), ..trial }));
                    served.push(condition.routines.clone());
                }
                Ok(None) => {}
                Err(reason) => refusal = reason,
            }
        }
        if served.is_empty() { Err(refusal) } else { Ok(trials) }
    }

    /// `None` if the check cannot take the input, or its result cannot be written as a literal.
    fn by_check(
        &mut self,
        known: &Condition,
        input: &[String],
        scoring: Scoring,
    ) -> Result<Option<Trial>, String> {
        let task = |text: String| Task::Check(Condition { text, ..known.clone() });
        let fed = self.marker.library().and_then(|library| with_input(library, &known.text, input));
        let Some(fed) = fed else { return Ok(None) };
        let Some(text) = self.run(String::new(), task(fed), scoring)?.1.restated else {
            return Ok(None);
        };
        match self.run(check_name(&text), task(text), scoring) {
            Ok((trial, attempt)) if attempt.failure.is_none() => {
                self.finish(trial, &attempt).map(Some)
            }
            _ => Ok(None),
        }
    }
}

/// What may stand in `said` for a value that the known cases give, from the likeliest.
fn values(known: &[(&str, &Said)], said: &Said) -> Vec<String> {
    let words = known.iter().map(|case| case.0.to_owned()).filter(|it| !has_digit(it));
    listing::find(known, said).into_iter().chain(pattern::find(known, said)).chain(words).collect()
}

/// The answers that have the single numbers of this one, and any likely value for its other named
/// parts.
fn with_other_values(answer: &str, known: &[(&str, &Said)], said: &Said) -> Vec<String> {
    let mut answers = vec![Vec::new()];
    for (name, value) in answer_parts(answer) {
        let part = |text| Some(answer_parts(text).into_iter().find(|part| part.0 == name)?.1);
        let known = known.iter().filter_map(|&(text, said)| Some((part(text)?, said)));
        let known = Vec::from_iter(known);
        let is_found =
            name.is_empty() || known.iter().all(|it| Answer::new(&it.0, None).has_single_number());
        let values = match is_found {
            true => vec![value],
            false => {
                values(&Vec::from_iter(known.iter().map(|(text, said)| (&**text, *said))), said)
            }
        };
        let longer = answers.iter().flat_map(|parts: &Vec<_>| {
            values.iter().map(|value| [&parts[..], &[(name.clone(), value.clone())]].concat())
        });
        answers = longer.take(limits::ANSWER_CASES).collect();
    }
    answers.into_iter().map(Answer::joined).collect()
}

/// A check in which each line of the input, from the last, replaces the last literal of its sort.
fn with_input(library: &Library, check: &str, input: &[String]) -> Option<String> {
    let question = library.read(check).ok()?;
    let (mut free, mut edits) = (question.data(), Vec::new());
    free.retain(|expr| expr.is_literal());
    for line in input.iter().map(String::as_str).rev().chain(input.is_empty().then_some("")) {
        let value = match line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(text) => Value::text(text).ok()?,
            None => value::parse::input(line, Kind::ANY, 1)?,
        };
        let at = free.iter().rposition(|literal| is_of_the_sort(literal, &value))?;
        edits.push((free.remove(at).span, literal(&value)?));
    }
    Some(question.with(edits))
}

fn is_of_the_sort(literal: &Expr, value: &Value) -> bool {
    match &literal.kind {
        ExprKind::Array(_) => matches!(value, Value::Array(_)),
        ExprKind::Text(_) => value.is_text(),
        ExprKind::Boolean(_) => matches!(value, Value::True | Value::False),
        _ => value.is_number(),
    }
}
