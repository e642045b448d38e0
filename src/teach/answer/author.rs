//! Reads the program that the answers were written for, and learns from it.

use super::expected::{Part, Wanted, distinct, split};
use super::phrase::is_yes_or_no;
use super::tokens::{is_filler, words_in};
use super::{Answer, Case, Reader, Reading, Said, Wording, labels, numbers};
use crate::base::limits;
use crate::syntax::directives::answer_parts;

impl<'r> Reader<'r> {
    /// The reader of the program that the answers were written for. Each learns from it.
    pub fn of_author(wording: &'r Wording, cases: &mut [(&mut Answer, &Said)]) -> Self {
        let reader = |cases: &[(&mut Answer, &Said)]| Self {
            is_trusting: true,
            ..Self::new(wording, cases.iter().map(|(answer, said)| (&**answer, *said)))
        };
        let first = reader(cases);
        cases.iter_mut().for_each(|(answer, said)| answer.learn(&first, said));
        reader(cases)
    }

    /// The answer that the program gives in `said`, if it has the form of `known`, which is what
    /// it answered in `there`. Only single numbers are looked for.
    pub fn answer_like(&self, known: &Answer, there: &Said, said: &Said) -> Option<String> {
        let parts = self.parts(known);
        let (before, now) = (self.output(&parts, there), self.output(&parts, said));
        let places = numbers::places(&Case {
            reader: self,
            answer: known,
            parts: &parts,
            said: there,
            output: &before,
        })?;
        let in_place = |&at: &usize| {
            let place = before.numbers[at].place;
            Some(now.written(now.numbers.iter().rfind(|it| it.place == place)?))
        };
        Some(known.with_numbers(&places.iter().map(in_place).collect::<Option<Vec<_>>>()?))
    }

    /// What seems to be the answer now, where `former` was.
    pub fn guess(&self, former: &Answer, said: &Said) -> Option<String> {
        let parts = self.parts(former);
        let output = self.output(&parts, said);
        let labels = labels::of(&parts, &output);
        let named =
            |part: usize| Some(&output.numbers[labels.iter().rposition(|it| it.names(part))?]);
        let singles = (0..parts.len()).filter(|&part| parts[part].number().is_some());
        let named = singles.map(|part| named(part).map(|it| output.written(it)));
        let named = named.collect::<Option<Vec<_>>>().filter(|numbers| !numbers.is_empty());
        let on_line = |line: usize| -> Vec<String> {
            let numbers = output.on_line(line).iter().map(|it| output.written(it).to_owned());
            match &parts[0].wanted {
                Wanted::Words(_) => Vec::from_iter(
                    said.lines[line].split_whitespace().next_back().map(String::from),
                ),
                Wanted::Number(_) if parts.len() == 1 => numbers.rev().collect(),
                _ => vec![numbers.collect::<Vec<_>>().join(" ")],
            }
        };
        let choices = self.known.iter().filter(|it| matches!(it.wanted, Wanted::Words(_)));
        let choices = choices.filter(|_| matches!(parts[0].wanted, Wanted::Words(_)));
        let last_lines = (0..said.lines.len()).rev().take(3).flat_map(on_line);
        let mut guesses = (named.map(|numbers| former.with_numbers(&numbers)).into_iter())
            .chain(choices.map(|choice| choice.text.clone()))
            .chain(last_lines.take(limits::ANSWER_CASES));
        guesses.find(|text| {
            let guess = Answer::new(text, None);
            text.contains(char::is_alphanumeric) && self.read(&guess, said) == Reading::Right
        })
    }
}

impl Answer {
    /// Takes note of how the model, whose reader this is, gives it.
    pub fn learn(&mut self, reader: &Reader, said: &Said) {
        *self = Self::new(&self.text, self.tolerance);
        let is_computed =
            |word: &String| !reader.wording.words.contains(word) && !is_yes_or_no(word);
        let words = self.parts().into_iter().flat_map(|part| match part.wanted {
            Wanted::Words(words) => words,
            _ => Vec::new(),
        });
        self.computed = words.filter(is_computed).collect();
        let whole = answer_parts(&self.text).swap_remove(0);
        if !whole.0.is_empty() {
            return;
        }
        let single = |number| Part::new("", &whole.1, Wanted::Number(number));
        let parts = Vec::from_iter(split(&whole.1).0.into_iter().map(single));
        let output = reader.output(&parts, said);
        let case = Case { reader, answer: self, parts: &parts, said, output: &output };
        let Some(places) = numbers::places(&case) else { return };
        let is_label = |word: &String| !is_filler(word) && reader.wording.words.contains(word);
        let sides = |side: usize| {
            let beside = |&at: &usize| words_in(output.beside(at)[side]);
            distinct(places.iter().map(beside).map(|it| it.into_iter().filter(is_label).collect()))
        };
        self.labels = match (sides(0), sides(1)) {
            (Some(before), Some(after)) if places.len() == 1 => {
                vec![[before, after].concat().concat()]
            }
            (before, after) => before.or(after).unwrap_or_default(),
        };
    }
}
