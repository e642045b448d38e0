//! What a program's cases tell of each other.

use std::collections::{HashMap, HashSet};

use super::expected::Part;
use super::output::{Output, Place, Printed};
use super::tokens::Number;
use super::{Answer, Said, Wording};

/// What each place of a program's output holds, over all its cases.
#[derive(Default)]
pub struct Habits {
    places: HashMap<Place, Habit>,
    /// Whether it repeats a long input in every case that has one, and not by chance.
    repeats_long_inputs: bool,
    /// Whether any case shows something that may be a result.
    has_results: bool,
}

#[derive(Default)]
struct Habit {
    /// The ranks of the input's numbers that have always stood there. `None` until one has.
    input_ranks: Option<u128>,
    /// The first value that it held, until it holds another.
    only_value: Option<Option<Number>>,
    /// Whether it once held what was no part of the answer.
    has_strayed: bool,
    /// For each part by its name or its rank: the values that stood there last, while they ended
    /// that part. `None` once one was not.
    followed: HashMap<String, Option<Vec<Number>>>,
}

impl Habits {
    pub fn learn(wording: &Wording, cases: &[(&Answer, &Said)]) -> Self {
        let (mut habits, mut outputs) = (Self::default(), Vec::new());
        for (answer, said) in cases {
            let parts = answer.parts();
            let (output, mut seen) = (Output::new(wording, &parts, said), HashSet::new());
            for printed in output.numbers.iter().rev() {
                let habit = habits.places.entry(printed.place).or_default();
                let is = |wanted: &Number| printed.number.is_about(wanted, answer.tolerance);
                *habit.input_ranks.get_or_insert(u128::MAX) &= printed.input_ranks;
                let may_be_aside =
                    printed.input_ranks != 0 || printed.is_written || printed.is_operand;
                habit.has_strayed |= may_be_aside && !parts.iter().flat_map(Part::numbers).any(is);
                let value = habit.only_value.get_or_insert(Some(printed.number.clone()));
                value.take_if(|value| *value != printed.number);
                let is_last = seen.insert(printed.place);
                for (rank, part) in parts.iter().enumerate().filter(|_| is_last) {
                    let Some(wanted) = part.numbers().last() else { continue };
                    let values = habit.followed.entry(key(rank, part)).or_insert(Some(Vec::new()));
                    values.take_if(|_| !is(wanted));
                    values.iter_mut().for_each(|values| values.push(wanted.clone()));
                }
            }
            outputs.push((output, said.input_numbers.len() > 2));
        }
        let repeats = |output: &Output| output.numbers.iter().any(|it| it.is_in_input);
        habits.repeats_long_inputs = outputs.iter().all(|(it, is_long)| !is_long || repeats(it));
        outputs.iter_mut().for_each(|(output, _)| habits.explain(output));
        habits.has_results = outputs.iter().any(|(output, _)| output.results().next().is_some());
        habits
    }

    pub fn set_aside(&self, output: &mut Output) {
        self.explain(output);
        // A program that only ever shows its input, or a text, gives that as its answer.
        if output.results().next().is_none() && (!self.has_results || self.repeats_long_inputs) {
            let last = output.numbers.last().map(|it| (it.line, it.series)).unwrap_or_default();
            let is_answer = |it: &&mut Printed| {
                (it.line == last.0 || it.series == last.1) && (it.is_in_input || !self.has_results)
            };
            for printed in output.numbers.iter_mut().filter(is_answer) {
                (printed.is_aside, printed.is_last_resort) = (false, true);
            }
        }
    }

    fn explain(&self, output: &mut Output) {
        let habit = |printed: &Printed| self.places.get(&printed.place);
        // What is said again is a result, unless its place follows the input from case to case.
        let is_result = |it: &Printed| {
            it.is_said_again
                && habit(it).is_none_or(|habit| {
                    habit.input_ranks == Some(0) || habit.only_value != Some(None)
                })
        };
        let has_spent_its_input = output.numbers.iter().any(is_result);
        // A sum may take up an earlier result.
        let mut results = Vec::new();
        for printed in &mut output.numbers {
            let ranks = habit(printed).and_then(|it| it.input_ranks).unwrap_or(u128::MAX);
            let has_strayed = habit(printed).is_some_and(|it| it.has_strayed);
            printed.is_echo = ranks & printed.input_ranks != 0 && !is_result(printed);
            printed.is_aside = (printed.is_in_input && self.repeats_long_inputs)
                || (printed.is_echo && has_spent_its_input)
                || ((printed.is_echo || printed.is_written || printed.is_operand) && has_strayed)
                || (printed.is_operand && results.contains(&printed.number));
            results.extend(
                (!printed.is_aside && !printed.is_operand && results.len() < 100)
                    .then(|| printed.number.clone()),
            );
        }
    }

    /// Whether that part has stood in that place in every case, with more than one value.
    pub fn follows(&self, place: Place, rank: usize, part: &Part) -> bool {
        let values = self.followed(place).find(|it| *it.0 == key(rank, part));
        values.is_some_and(|(_, values)| values.iter().any(|value| *value != values[0]))
    }

    /// In how many cases the program has ended a part in that place. It is 0 if it once did not.
    pub fn answers_in(&self, place: Place) -> usize {
        self.followed(place).map(|(_, values)| values.len()).max().unwrap_or(0)
    }

    fn followed(&self, place: Place) -> impl Iterator<Item = (&String, &Vec<Number>)> {
        let followed = self.places.get(&place).into_iter().flat_map(|habit| &habit.followed);
        followed.filter_map(|(key, values)| Some((key, values.as_ref()?)))
    }
}

fn key(rank: usize, part: &Part) -> String {
    if part.name.is_empty() { rank.to_string() } else { part.name.clone() }
}
