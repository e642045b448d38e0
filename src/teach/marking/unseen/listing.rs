//! Learns from a model's own cases which of the numbers that it prints are an answer of several.

use crate::teach::answer::Said;
use crate::teach::answer::tokens::{Number, agree, numbers_in, typed_numbers, words_in};

#[derive(Clone, Copy)]
enum Rule {
    /// The numbers of the last line that has any, less the first few.
    OnLastLine(usize),
    /// The numbers of the last lines that are worded alike, as the turns of a loop are.
    OnePerLine,
    /// The last few numbers, whatever their lines.
    Last(usize),
}

/// The answer in `said`, by the first rule that gives the answer of each known case.
pub fn find(known: &[(&str, &Said)], said: &Said) -> Option<String> {
    let wanted: Vec<Vec<Number>> = known.iter().map(|case| typed_numbers(case.0)).collect();
    let most = wanted.iter().map(Vec::len).max().filter(|&most| most > 1)?;
    let holds = |rule: &Rule| {
        let found = |said| Vec::from_iter(rule.apply(said).into_iter().map(|(_, number)| number));
        known.iter().zip(&wanted).all(|(case, wanted)| found(case.1) == *wanted)
    };
    let mut rules = (0..4).map(Rule::OnLastLine).chain([Rule::OnePerLine, Rule::Last(most)]);
    let found = rules.find(holds)?.apply(said);
    // Another branch may print other numbers, for another reason.
    let known_words: Vec<String> = known.iter().flat_map(|case| words(case.1)).collect();
    let is_known = |word: &String| known_words.iter().any(|known| agree(known, word));
    let texts = found.iter().map(|(line, number)| &line[number.range.clone()]);
    (!found.is_empty() && words(said).iter().all(is_known)).then(|| Vec::from_iter(texts).join(" "))
}

/// The words of the last line.
fn words(said: &Said) -> Vec<String> {
    said.lines.last().map_or(Vec::new(), |line| words_in(&numbers_in(line, false).0))
}

impl Rule {
    /// Each number, with its line.
    fn apply(self, said: &Said) -> Vec<(&str, Number)> {
        let lines = said.lines.iter().map(|line| (line.as_str(), numbers_in(line, false)));
        let mut lines: Vec<_> = lines.filter(|(_, (_, numbers))| !numbers.is_empty()).collect();
        let shape = lines.last().map(|(_, (shape, _))| shape.clone());
        let kept = match self {
            Self::OnLastLine(_) => 1,
            Self::OnePerLine => {
                lines.iter().rev().take_while(|line| Some(&line.1.0) == shape.as_ref()).count()
            }
            Self::Last(_) => lines.len(),
        };
        let lines = lines.drain(lines.len().saturating_sub(kept)..);
        let numbers =
            lines.flat_map(|(line, (_, numbers))| numbers.into_iter().map(move |it| (line, it)));
        let mut numbers: Vec<_> = numbers.collect();
        let skipped = match self {
            Self::OnLastLine(skipped) => skipped,
            Self::OnePerLine => 0,
            Self::Last(count) => numbers.len().saturating_sub(count),
        };
        numbers.split_off(skipped.min(numbers.len()))
    }
}
