//! What a program printed, and the texts that it had to print it with.

use std::collections::{BTreeSet, HashSet};

use super::tokens::{Number, has_digit, numbers_in, typed_numbers, words_in};
use crate::base::french::shorten;
use crate::base::limits;
use crate::run::Figure;
use crate::syntax::ast::{self, ExprKind};

/// What one run printed after its last `Lire`.
#[derive(Clone, Debug, Default)]
pub struct Said {
    /// The last lines that are not blank.
    pub lines: Vec<String>,
    /// Those that came before that `Lire`.
    pub(super) earlier: Vec<String>,
    pub input: Vec<String>,
    pub(super) input_numbers: Vec<Number>,
    pub(super) input_words: Vec<String>,
}

impl Said {
    pub fn new(output: &str, last_read_at: Option<usize>, input: &[String]) -> Self {
        let (before, after) = output.split_at(last_read_at.unwrap_or(0));
        let (earlier, lines) = (last_lines(before), last_lines(after));
        let input_numbers = input.iter().flat_map(|line| typed_numbers(line)).collect();
        let input_words = input.iter().flat_map(|line| words_in(line)).collect();
        Self { lines, earlier, input: input.into(), input_numbers, input_words }
    }

    /// What a line says, in a form that other cases and other programs may share: its words and its
    /// signs, with `#2` for the second number of the input and `§2` for its second word.
    pub(super) fn gist(&self, line: &str) -> Vec<String> {
        let (mut gist, mut from, numbers) = (Vec::new(), 0, numbers_in(line, true).1);
        let words = |text: &str| {
            let rank = |word: &String| self.input_words.iter().position(|it| it == word);
            let words = words_in(text)
                .into_iter()
                .map(|it| rank(&it).map_or(it, |at| format!("§{}", at + 1)));
            let is_sign =
                |c: &char| !c.is_alphanumeric() && !" \t\u{a0}.,;:!'’\"«»()-*_".contains(*c);
            Vec::from_iter(words.chain(text.chars().filter(is_sign).map(String::from)))
        };
        let rank = |number: &Number| self.input_numbers.iter().position(|it| it == number);
        // Several numbers are grounds for a verdict, but one may be the verdict itself.
        let has_one = numbers.iter().filter(|it| rank(it).is_none()).count() == 1;
        for number in &numbers {
            gist.extend(words(&line[from..number.range.start]));
            from = number.range.end;
            gist.push(match rank(number) {
                Some(at) => format!("#{}", at + 1),
                None if has_one => number.to_string(),
                None => "#".into(),
            });
        }
        gist.extend(words(&line[from..]));
        gist.dedup();
        if gist.is_empty() { vec![line.into()] } else { gist }
    }

    /// The words of a line that are not the input's.
    pub(super) fn words_of(&self, line: &str) -> Vec<String> {
        let mut words = self.gist(line);
        words.retain(|word| word.starts_with(char::is_alphabetic));
        words
    }

    pub(super) fn last_line(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.lines.last().map(String::as_str).into_iter()
    }
}

fn last_lines(output: &str) -> Vec<String> {
    let mut room = limits::ANSWER_BYTES;
    let lines = output.lines().rev().map(str::trim).filter(|line| !line.is_empty());
    let mut lines = Vec::from_iter(lines.map_while(|line| {
        let kept = (room > 0).then(|| shorten(line, limits::ANSWER_BYTES));
        room = room.saturating_sub(line.len());
        kept
    }));
    lines.reverse();
    lines
}

/// The texts that are written in a program. What it prints beyond them, it has computed.
#[derive(Default)]
pub struct Wording {
    pub(super) words: HashSet<String>,
    /// The texts that have a digit or end on a dash, and are more than a number.
    pub(super) with_signs: Vec<String>,
}

impl Wording {
    pub fn of(figure: &Figure) -> Self {
        let mut texts = Vec::new();
        for module in figure.tree.iter().map(|tree| &tree.module) {
            for block in module.routines.iter().map(|routine| &routine.body).chain([&module.main]) {
                ast::visit_exprs(block, &mut |expr| {
                    if let ExprKind::Text(text) = &expr.kind {
                        texts.push(text.as_str());
                    }
                });
            }
        }
        Self::new(texts)
    }

    pub(super) fn new<'t>(texts: impl IntoIterator<Item = &'t str>) -> Self {
        let texts = BTreeSet::from_iter(texts.into_iter().flat_map(str::lines).map(str::trim));
        let has_sign =
            |text: &&str| (has_digit(text) || text.ends_with('-')) && text.parse::<f64>().is_err();
        let with_signs = texts.iter().copied().filter(has_sign).take(limits::ANSWER_TEXTS);
        let words = texts.iter().flat_map(|text| words_in(text)).collect();
        Self { words, with_signs: with_signs.map(String::from).collect() }
    }
}
