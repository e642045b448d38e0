//! Cases that the model's file does not hold, answered by running the model.

mod listing;
mod pattern;

use std::collections::HashSet;

use super::attempt::Attempt;
use super::marker::Marker;
use super::trial::{Expectation, Task, Trial};
use crate::compile::query::{Library, Signature};
use crate::run::Figure;
use crate::syntax::ast::{Expr, ExprKind};
use crate::teach::answer::tokens::has_digit;
use crate::teach::answer::{Reader, Reading, Said};
use crate::teach::case::{check_name, input_name};
use crate::teach::check::literal;
use crate::teach::shown::Shown;
use crate::value::{self, Kind, Value};

const UNREADABLE: &str = "ce qu'il affiche ne ressemble à aucun de ses cas. Ajoutez-lui un « //@ \
                          cas » pour cette entrée, avec sa réponse";
const NO_PLACE: &str = "il faut un « vérifie » de la forme « F(…) = valeur », où cette entrée \
                        puisse remplacer une donnée";

pub struct CaseMaker<'o> {
    marker: Marker<'o>,
    most_steps: u64,
    /// The model's cases that expect something, with what it printed and what it said there.
    known: Vec<(Expectation, Said, Said)>,
    checks: Vec<(String, Vec<Signature>)>,
    /// The inputs and the checks that are already cases, without their spaces.
    taken: HashSet<String>,
}

impl<'o> CaseMaker<'o> {
    pub fn new(model: &'o Figure, trials: &[Trial], most_steps: u64) -> Self {
        let marker = Marker::of_model(model);
        let (known, checks, taken) = Default::default();
        let mut maker = Self { marker, most_steps, known, checks, taken };
        for trial in trials.iter().filter(|trial| trial.is_judged()) {
            match &trial.task {
                Task::Program(expectation) => {
                    let Attempt { output, said, .. } = maker.marker.attempt(trial);
                    maker.is_new(&expectation.input.join(";"));
                    maker.known.push((expectation.clone(), Said::new(&output, None, &[]), said));
                }
                Task::Check { text, routines } => {
                    maker.is_new(text);
                    maker.checks.push((text.clone(), routines.clone()));
                }
            }
        }
        maker
    }

    fn is_new(&mut self, case: &str) -> bool {
        self.taken.insert(case.split_whitespace().collect())
    }

    /// The trials for an input, each with the model's own steps as its budget. The error says why
    /// the model gives none.
    pub fn answer(&mut self, input: &[String]) -> Result<Vec<Trial>, String> {
        if self.known.is_empty() {
            return self.by_checks(input);
        }
        Ok([self.by_program(input)?, self.by_checks(input).unwrap_or_default()].concat())
    }

    fn by_program(&mut self, input: &[String]) -> Result<Vec<Trial>, String> {
        if !self.is_new(&input.join(";")) {
            return Ok(Vec::new());
        }
        let mut expectation = Expectation { input: input.into(), ..Expectation::default() };
        // Any claim makes the run count, and tell why it stops.
        let probe = Expectation { answer: Some(String::new()), ..expectation.clone() };
        let attempt = self.run(Task::Program(probe))?;
        expectation.answer = self.find_answer(&attempt.said);
        if expectation.answer.is_none() {
            expectation.shows = self.find_texts(&attempt.output, input);
        }
        if expectation.is_empty() {
            return Err(UNREADABLE.into());
        }
        Ok(vec![unseen(input_name(input), Task::Program(expectation), &attempt)])
    }

    fn run(&mut self, task: Task) -> Result<Attempt, String> {
        let (name, budget) = (String::new(), self.most_steps);
        let attempt =
            self.marker.attempt(&Trial { name, task, budget, effort: 0, is_unseen: true });
        attempt.why_unfinished().map_or(Ok(()), |reason| Err(reason.to_owned()))?;
        Ok(attempt)
    }

    fn find_answer(&self, said: &Said) -> Option<String> {
        let known =
            self.known.iter().filter_map(|(it, _, said)| Some((it.answer.as_deref()?, said)));
        let known: Vec<(&str, &Said)> = known.collect();
        let reader = Reader::new(known.iter().copied());
        let words = known.iter().map(|case| case.0.to_owned()).filter(|it| !has_digit(it));
        let found = listing::find(&known, said).into_iter().chain(pattern::find(&known, said));
        found.chain(words).find(|answer| reader.read(answer, said) == Reading::Right)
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
    fn by_checks(&mut self, input: &[String]) -> Result<Vec<Trial>, String> {
        let (mut trials, mut served, mut refusal) = (Vec::new(), Vec::new(), NO_PLACE.to_owned());
        for (text, routines) in self.checks.clone() {
            if served.contains(&routines) {
                continue;
            }
            let fed = self.marker.library().and_then(|library| with_input(library, &text, input));
            let Some(text) = fed else { continue };
            let task = |text: &str| Task::Check { text: text.into(), routines: routines.clone() };
            let restated = self.run(task(&text)).map_err(|reason| refusal = reason);
            let Some(text) = restated.ok().and_then(|attempt| attempt.restated) else { continue };
            // Not every value can be written as a literal.
            let Some(attempt) = self.run(task(&text)).ok().filter(|it| it.failure.is_none()) else {
                continue;
            };
            trials.extend(
                self.is_new(&text).then(|| unseen(check_name(&text), task(&text), &attempt)),
            );
            served.push(routines);
        }
        if served.is_empty() { Err(refusal) } else { Ok(trials) }
    }
}

fn unseen(name: String, task: Task, model: &Attempt) -> Trial {
    Trial { name, task, budget: model.steps.unwrap_or(0), effort: model.effort, is_unseen: true }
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
