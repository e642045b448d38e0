//! Learns from a model's own cases where it prints what they claim.

use std::ops::Range;

use crate::base::french::fold;
use crate::teach::answer::Said;
use crate::teach::answer::tokens::{agree, numbers_in};

/// Lines searched, from the end.
const LINES: usize = 30;

/// A claim's place: its line from the end, and the tokens before and after it on that line.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Place {
    line: usize,
    before: usize,
    after: usize,
}

/// What a run prints in the place of the known claims, from the likeliest. Where the model has
/// several ways to word its result, a few words may also stand where those of one case did.
pub fn find(known: &[(&str, &Said)], said: &Said) -> Vec<String> {
    let in_words = known.iter().filter(|(claim, _)| !shape(claim).contains(&"#".into()));
    let mut likes: Vec<String> = in_words
        .flat_map(|case| {
            let found = Pattern::learn(&[*case]).apply(said).into_iter();
            found.filter(|text| words(text).len() <= words(case.0).len() + 1)
        })
        .collect();
    likes.sort_by_key(String::len);
    [Pattern::learn(known).apply(said), likes].concat()
}

/// The places that hold the claim in every case, and what the lines looked like there.
#[derive(Default)]
struct Pattern {
    places: Vec<Place>,
    /// The last lines of each case, last first.
    examples: Vec<Vec<Vec<String>>>,
}

impl Pattern {
    fn learn(cases: &[(&str, &Said)]) -> Self {
        let mut pattern = Self::default();
        for (claim, said) in cases {
            let lines = || said.lines.iter().rev().take(LINES);
            let places: Vec<Place> =
                lines().enumerate().flat_map(|(line, text)| places_of(claim, line, text)).collect();
            if pattern.examples.is_empty() {
                pattern.places = places;
            } else {
                pattern.places.retain(|place| places.contains(place));
            }
            pattern.examples.push(lines().map(|line| shape(line)).collect());
        }
        pattern
    }

    /// What stands in those places, if the line is worded as it was. An echo comes last.
    fn apply(&self, said: &Said) -> Vec<String> {
        let input: Vec<String> = said.input.iter().flat_map(|line| words(line)).collect();
        let at = |place: &Place| {
            let line = said.lines.iter().rev().nth(place.line)?;
            let (tokens, shape) = (tokens(line), shape(line));
            let inside = tokens.get(place.before..tokens.len().checked_sub(place.after)?)?;
            let is_alike = |lines: &Vec<Vec<String>>| {
                is_worded_alike(&lines[place.line], &shape, *place, &input)
            };
            let text = &line[inside.first()?.start..inside.last()?.end];
            self.examples.iter().any(is_alike).then(|| text.to_owned())
        };
        let mut found: Vec<String> = self.places.iter().filter_map(at).collect();
        found.sort_by_key(|text| said.input.contains(text));
        found
    }
}

fn places_of(claim: &str, line: usize, text: &str) -> Vec<Place> {
    let (wanted, found) = (words(claim), words(text));
    let starts = found.windows(wanted.len().max(1)).enumerate().rev();
    (starts.filter(|(_, window)| *window == wanted))
        .map(|(before, _)| Place { line, before, after: found.len() - before - wanted.len() })
        .collect()
}

/// Around the claim, the words are the same or the input's; inside, a number stays one.
fn is_worded_alike(known: &[String], new: &[String], place: Place, input: &[String]) -> bool {
    let inside =
        |line: &[String]| line[place.before..line.len() - place.after].contains(&"#".into());
    let (before, after) = (known.iter().zip(new), known.iter().rev().zip(new.iter().rev()));
    let mut around = before.take(place.before).chain(after.take(place.after));
    inside(known) == inside(new)
        && around.all(|(known, new)| agree(known, new) || input.contains(new))
}

/// Numbers and runs of letters. Signs do not count.
fn tokens(line: &str) -> Vec<Range<usize>> {
    let mut tokens: Vec<_> =
        numbers_in(line, false).1.into_iter().map(|number| number.range).collect();
    let (numbers, mut word) = (tokens.clone(), None);
    for (at, character) in line.char_indices().chain([(line.len(), ' ')]) {
        let number = numbers.get(numbers.partition_point(|number| number.end <= at));
        let is_letter = character.is_alphabetic() && !number.is_some_and(|it| it.contains(&at));
        match word {
            None if is_letter => word = Some(at),
            Some(start) if !is_letter => {
                tokens.push(start..at);
                word = None;
            }
            _ => {}
        }
    }
    tokens.sort_by_key(|token| token.start);
    tokens
}

fn words(line: &str) -> Vec<String> {
    tokens(line).into_iter().map(|token| fold(&line[token]).replace(',', ".")).collect()
}

/// The words of a line, with `#` for each number.
fn shape(line: &str) -> Vec<String> {
    let is_word = |word: &String| word.starts_with(char::is_alphabetic);
    words(line).into_iter().map(|word| if is_word(&word) { word } else { "#".into() }).collect()
}
