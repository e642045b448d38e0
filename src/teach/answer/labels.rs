//! Which part of an answer an output says that each of its numbers is.

use std::collections::HashSet;
use std::ops::Range;

use super::Said;
use super::expected::Part;
use super::output::{Output, Printed};
use super::tokens::{is_filler, placed_words, words_in};
use crate::base::limits;

/// Starts of words that call one thing, as results are usually named. The first two rows are
/// contraries.
const SYNONYMS: [&[&str]; 6] = [
    &["min", "petit", "bas", "faible", "pire", "court", "froid"],
    &["max", "grand", "haut", "eleve", "meilleur", "long", "chaud"],
    &["somme", "total"],
    &["position", "indice", "rang", "case"],
    &["min", "mn"],
    &["seconde", "sec"],
];

/// The parts that a number is called by.
#[derive(Clone, Default)]
pub struct Label {
    parts: Vec<usize>,
    /// Whether its line has as many results as names, so that it can be nothing else.
    pub is_sure: bool,
}

impl Label {
    pub fn names(&self, part: usize) -> bool {
        self.parts.contains(&part)
    }

    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }
}

/// A label for each number of the output.
pub fn of(parts: &[Part], output: &Output) -> Vec<Label> {
    let (mut labels, mut waiting) = (vec![Label::default(); output.numbers.len()], Vec::new());
    let mut results = output.results().peekable();
    for (line, text) in output.lines.iter().enumerate() {
        let own = Vec::from_iter(std::iter::from_fn(|| results.next_if(|it| it.1.line == line)));
        let mut names = mentions(parts, text);
        names.retain(|(part, at)| {
            parts[*part].number().is_some()
                && own.binary_search_by_key(&at.start, |it| it.1.number.range.start).is_err()
        });
        // A line without a result may be the heading of the next.
        let heading = std::mem::take(&mut waiting);
        if own.is_empty() {
            waiting = names;
            continue;
        }
        let is_bare = !text.contains(char::is_alphabetic);
        let mut in_order =
            Vec::from_iter(if is_bare { &heading } else { &names }.iter().map(|it| it.0));
        // Only the last mention counts in « 3725 secondes font 1 h 2 min 5 s ».
        let mut seen = HashSet::new();
        in_order.reverse();
        in_order.retain(|&part| seen.insert(part));
        in_order.reverse();
        if in_order.len() == 1 && output.compares_inputs(line) && !is_announced(text, &own) {
            continue;
        } else if in_order.len() == own.len() {
            for (part, (at, _)) in in_order.into_iter().zip(&own) {
                labels[*at] = Label { parts: vec![part], is_sure: true };
            }
        } else {
            for (part, word) in names.into_iter().rev().take(limits::ANSWER_CASES) {
                let numbers = own.iter().map(|(at, it)| (*at, &it.number.range));
                neighbour(text, &word, numbers)
                    .into_iter()
                    .for_each(|at| labels[at].parts.push(part));
            }
        }
    }
    labels
}

/// Whether a line's only result follows what announces one, as in « le max des 3 notes est 5 ».
fn is_announced(line: &str, results: &[(usize, &Printed)]) -> bool {
    let [(_, only)] = results else { return false };
    let before = line[..only.number.range.start].trim_end();
    [":", "=", " est", " vaut"].iter().any(|sign| before.ends_with(sign))
}

/// Whether a line calls the smallest what a part calls the largest, or the other way round.
pub fn names_the_contrary(part: &Part, line: &str) -> bool {
    let words = words_in(line);
    let has = |words: &[String], row: usize| words.iter().any(|it| is_in(SYNONYMS[row], it));
    [(0, 1), (1, 0)]
        .into_iter()
        .any(|(own, other)| has(&part.labels, own) && has(&words, other) && !has(&words, own))
}

/// The number that a word is the unit of, as in « 3 voyelles », or else the one that it announces.
fn neighbour<'n>(
    line: &str,
    word: &Range<usize>,
    mut numbers: impl DoubleEndedIterator<Item = (usize, &'n Range<usize>)> + Clone,
) -> Option<usize> {
    let before = numbers.clone().rfind(|(_, number)| number.end <= word.start);
    let after = numbers.find(|(_, number)| number.start >= word.end);
    let is_unit = |(_, number): &(usize, &Range<usize>)| {
        let gap = line[number.end..word.start].trim();
        gap != "et"
            && gap.chars().all(char::is_alphabetic)
            && !line[word.end..].trim_start().starts_with([':', '='])
    };
    before.filter(is_unit).or(after).map(|(at, _)| at)
}

/// Each word of a line that calls one part and no other, with that part's rank.
pub fn mentions(parts: &[Part], line: &str) -> Vec<(usize, Range<usize>)> {
    let mention = |(word, at): (String, Range<usize>)| {
        let word = word.strip_prefix("nb").filter(|it| it.len() > 2).unwrap_or(&word).to_owned();
        // « Le moins élevé » is no maximum, and « plus grand que » names nothing.
        let is_compared =
            line[..at.start].trim_end().ends_with("moins") || line[at.end..].starts_with(" qu");
        let is_plural = line[..at.start].ends_with('(') && word == "s";
        // `a` is a name in « a = 3 », and no more than a verb elsewhere.
        let is_slight = is_plural
            || is_compared
            || is_filler(&word) && !line[at.end..].trim_start().starts_with([':', '=']);
        let ways: [fn(&str, &str) -> bool; 3] = [|a, b| a == b, is_short_for, is_synonym];
        let called = ways[..if is_filler(&word) { 1 } else { 3 }].iter().find_map(|is_called| {
            let has = |part: &usize| parts[*part].labels.iter().any(|it| is_called(it, &word));
            Some(Vec::from_iter((0..parts.len()).filter(has))).filter(|it| !it.is_empty())
        });
        if let (false, [only]) = (is_slight, &called?[..]) { Some((*only, at)) } else { None }
    };
    placed_words(line).into_iter().filter_map(mention).collect()
}

/// Whether one word starts the other, or both are forms of one, as `positifs` and `positives` are.
fn is_short_for(first: &str, second: &str) -> bool {
    let shared = first.chars().zip(second.chars()).take_while(|(a, b)| a == b).count();
    let shortest = first.chars().count().min(second.chars().count());
    first.starts_with(char::is_alphabetic)
        && (shared == shortest || shared >= 5.max(shortest.saturating_sub(2)))
}

fn is_synonym(first: &str, second: &str) -> bool {
    SYNONYMS.iter().any(|row| is_in(row, first) && is_in(row, second))
}

fn is_in(synonyms: &[&str], word: &str) -> bool {
    synonyms.iter().any(|start| word.strip_prefix(start).is_some_and(|end| end.len() <= 5))
}

/// What is said from each mention of a part to the next mention of another.
pub fn section(parts: &[Part], part: &Part, said: &Said) -> Said {
    let (mut lines, mut is_open) = (Vec::new(), false);
    for line in &said.lines {
        let mentions = mentions(parts, line);
        let is_own = |it: &&(usize, Range<usize>)| std::ptr::eq(&parts[it.0], part);
        match mentions.iter().find(is_own) {
            Some((_, own)) => {
                let others = || mentions.iter().filter(|it| !is_own(it)).map(|it| it.1.start);
                let start = if others().any(|at| at < own.start) {
                    clause_start(line, own.start)
                } else {
                    0
                };
                let end = others()
                    .find(|&at| at > own.start)
                    .map(|at| clause_start(line, at).max(own.end));
                lines.push(line[start..end.unwrap_or(line.len())].to_owned());
                is_open = end.is_none();
            }
            None if is_open && mentions.is_empty() => lines.push(line.clone()),
            None => is_open = false,
        }
    }
    Said { lines, ..said.clone() }
}

/// Where the clause that holds an offset starts, or else the offset itself.
fn clause_start(line: &str, at: usize) -> usize {
    let breaks = [",", ";", " et ", " mais "].into_iter();
    breaks.filter_map(|it| Some(line[..at].rfind(it)? + it.len())).max().unwrap_or(at)
}
