//! A `réponse`, and what its model shows of how to read it.

use serde::{Deserialize, Serialize};

use super::tokens::{Number, agree, has_digit, is_filler, typed_numbers, words_in};
use crate::syntax::directives::answer_parts;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Answer {
    pub text: String,
    pub tolerance: Option<f64>,
    /// For an answer without names, the words that the model prints beside each of its numbers.
    pub(super) labels: Vec<Vec<String>>,
    /// Its words that the model computes, and does not pick among its own texts.
    pub(super) computed: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) struct Part {
    /// Empty unless the teacher gave one.
    pub name: String,
    /// The words by which an output may call it.
    pub labels: Vec<String>,
    pub wanted: Wanted,
    pub text: String,
}

#[derive(Clone, Debug)]
pub(super) enum Wanted {
    Number(Number),
    List(Vec<Number>),
    Words(Vec<String>),
}

impl Answer {
    pub fn new(text: &str, tolerance: Option<f64>) -> Self {
        Self { text: text.into(), tolerance, ..Self::default() }
    }

    pub(super) fn parts(&self) -> Vec<Part> {
        let mut parts = Vec::new();
        for (name, text) in answer_parts(&self.text) {
            let (mut numbers, mut words) = split(&text);
            let part = |wanted| Part::new(&name, &text, wanted);
            // A unit that the model prints is a label, and the words of a named number are one.
            if !numbers.is_empty() && (!name.is_empty() || self.labels.len() > 1) {
                let labels = self.labels.concat();
                words.retain(|word| name.is_empty() && !labels.iter().any(|it| agree(it, word)));
            }
            words.retain(|word| numbers.is_empty() || !is_filler(word));
            if numbers.len() == self.labels.len() {
                parts.extend(numbers.into_iter().zip(&self.labels).map(|(number, labels)| {
                    let text = text[number.range.clone()].into();
                    Part { labels: labels.clone(), text, ..part(Wanted::Number(number)) }
                }));
            } else if numbers.len() == 1 && !text.contains('[') {
                parts.extend(numbers.pop().map(|number| part(Wanted::Number(number))));
            } else if !numbers.is_empty() {
                parts.push(part(Wanted::List(numbers)));
            }
            if !words.is_empty() {
                let text =
                    if parts.is_empty() || !name.is_empty() { text } else { words.join(" ") };
                parts.push(Part::new(&name, &text, Wanted::Words(words)));
            }
        }
        // In `notes paires` and `notes impaires`, `notes` tells nothing.
        let names = parts.iter().filter(|part| !part.name.is_empty()).map(Part::given_name);
        for (part, labels) in distinct(names).into_iter().flatten().enumerate() {
            parts[part].labels = labels;
        }
        parts
    }

    /// How many things it says.
    pub fn size(&self) -> usize {
        self.parts().len()
    }

    pub fn has_single_number(&self) -> bool {
        self.parts().iter().any(|part| part.number().is_some())
    }

    /// Its text, with other values for its single numbers.
    pub(super) fn with_numbers(&self, numbers: &[&str]) -> String {
        let mut numbers = numbers.iter();
        let named = answer_parts(&self.text).into_iter().map(|(name, mut text)| {
            let own = split(&text).0;
            if own.len() == 1 || name.is_empty() {
                let edits = Vec::from_iter(own.into_iter().zip(numbers.by_ref()));
                edits.into_iter().rev().for_each(|(old, new)| text.replace_range(old.range, new));
            }
            (name, text)
        });
        Self::joined(named)
    }

    /// The text of an answer that has these names and values.
    pub fn joined(parts: impl IntoIterator<Item = (String, String)>) -> String {
        let written = |(name, value): (String, String)| match name.is_empty() {
            true => value,
            false => format!("{name} = {value}"),
        };
        Vec::from_iter(parts.into_iter().map(written)).join(" ; ")
    }
}

impl Part {
    pub fn new(name: &str, text: &str, wanted: Wanted) -> Self {
        Self { name: name.into(), labels: words_in(name), wanted, text: text.into() }
    }

    pub fn number(&self) -> Option<&Number> {
        if let Wanted::Number(number) = &self.wanted { Some(number) } else { None }
    }

    pub fn numbers(&self) -> &[Number] {
        match &self.wanted {
            Wanted::Number(number) => std::slice::from_ref(number),
            Wanted::List(numbers) => numbers,
            Wanted::Words(_) => &[],
        }
    }

    /// The words of its name, without those that mean nothing unless it has no other.
    pub fn given_name(&self) -> Vec<String> {
        let all = words_in(&self.name);
        let telling = Vec::from_iter(all.iter().filter(|word| !is_filler(word)).cloned());
        if telling.is_empty() { all } else { telling }
    }

    /// `min = 8`.
    pub fn whole(&self) -> String {
        let name = if self.name.is_empty() { self.labels.join(" ") } else { self.name.clone() };
        Answer::joined([(name, self.text.clone())])
    }
}

impl Wanted {
    pub fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}

/// Each group of words, less those that another has too. `None` if that empties one.
pub(super) fn distinct(groups: impl Iterator<Item = Vec<String>>) -> Option<Vec<Vec<String>>> {
    let groups = Vec::from_iter(groups);
    let holders =
        |word: &str| groups.iter().filter(|it| it.iter().any(|it| agree(it, word))).count();
    let own = |group: &Vec<String>| {
        let own = Vec::from_iter(group.iter().filter(|word| holders(word) == 1).cloned());
        (!own.is_empty()).then_some(own)
    };
    groups.iter().map(own).collect()
}

/// The numbers and the words of a value. `e2e4` and `1A3F` are words, but `7h05` is two numbers.
pub(super) fn split(value: &str) -> (Vec<Number>, Vec<String>) {
    let mut words = words_in(value);
    let is_code = |word: &String| {
        let letters = word.replace(|c: char| c.is_ascii_digit(), "");
        has_digit(word) && !matches!(&*letters, "" | "h" | "min" | "hmin" | "hmins")
    };
    if words.iter().any(is_code) && value.trim().parse::<f64>().is_err() {
        return (Vec::new(), words);
    }
    words.retain(|word| !has_digit(word));
    (typed_numbers(value), words)
}
