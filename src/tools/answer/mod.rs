//! Finds a `réponse` in what a program printed, however that is worded.
//!
//! A wrong mark is worse than none: what a teacher could read either way is [`Reading::Doubtful`].

mod numbers;
#[cfg(test)]
mod tests;
pub mod tokens;
mod words;

use self::numbers::Echoes;
use self::tokens::{Number, numbers_in, words_in};
use crate::base::french::{printable, quote, shorten};
use crate::base::limits;

/// From the best to the worst. A reason follows « mais ».
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reading {
    Right,
    Doubtful(String),
    Wrong(String),
}

/// What one run printed after its last `Lire`.
#[derive(Clone, Debug, Default)]
pub struct Said {
    /// The last ones that are not blank.
    lines: Vec<String>,
    input: Vec<String>,
}

impl Said {
    pub fn new(output: &str, last_read_at: Option<usize>, input: &[String]) -> Self {
        let lines = output[last_read_at.unwrap_or(0)..].lines().map(str::trim).rev();
        let mut room = limits::ANSWER_BYTES;
        let lines = lines.filter(|line| !line.is_empty()).map_while(|line| {
            let kept = (room > 0).then(|| shorten(line, limits::ANSWER_BYTES));
            room = room.saturating_sub(line.len());
            kept
        });
        let mut lines: Vec<String> = lines.collect();
        lines.reverse();
        Self { lines, input: input.into() }
    }

    pub fn lines(&self) -> &[String] {
        &self.lines
    }

    pub fn input(&self) -> &[String] {
        &self.input
    }

    fn input_numbers(&self) -> Vec<Number> {
        // In an array, a comma is no decimal one.
        let numbers = |line: &String| numbers_in(line, !line.contains('[')).1;
        self.input.iter().flat_map(numbers).collect()
    }
}

/// Reads one program's answers to all its cases, as each case tells how to read the others.
pub struct Reader<'r> {
    answers: Vec<&'r str>,
    echoes: Echoes,
}

impl<'r> Reader<'r> {
    /// Each answer that is expected, with what was said in its case.
    pub fn new(cases: impl IntoIterator<Item = (&'r str, &'r Said)>) -> Self {
        let cases: Vec<(&str, &Said)> = cases.into_iter().take(limits::ANSWER_CASES).collect();
        Self { answers: cases.iter().map(|case| case.0).collect(), echoes: Echoes::learn(&cases) }
    }

    pub fn read(&self, answer: &str, said: &Said) -> Reading {
        if said.lines.is_empty() {
            let when = if said.input.is_empty() { "" } else { " après la lecture de l'entrée" };
            return Reading::Wrong(format!("rien n'est affiché{when}"));
        }
        let (numbers, words) = parts_of(answer);
        let by_words = || words::read(&words, &self.rivals(), said);
        if numbers.is_empty() {
            return by_words();
        }
        match numbers::read(&numbers, said, &self.echoes) {
            // A unit may be left out, but the words may as well be the heart of the answer.
            Reading::Right if !words.is_empty() => match by_words() {
                Reading::Wrong(reason) => Reading::Doubtful(reason),
                reading => reading,
            },
            reading => reading,
        }
    }

    /// What seems to be the answer now, where `former` was.
    pub fn guess(&self, former: &str, said: &Said) -> Option<String> {
        let wanted = parts_of(former).0.len();
        let lines = said.lines.iter().rev();
        let in_line = |line: &String| -> Vec<String> {
            let numbers =
                numbers_in(line, false).1.into_iter().map(|number| line[number.range].to_owned());
            match wanted {
                0 => line.split_whitespace().next_back().map(String::from).into_iter().collect(),
                1 => numbers.rev().collect(),
                _ => vec![numbers.collect::<Vec<_>>().join(" ")],
            }
        };
        let known = self.answers.iter().filter(|_| wanted == 0).map(|answer| (*answer).to_owned());
        let mut guesses = known.chain(lines.take(3).flat_map(in_line).take(limits::ANSWER_CASES));
        guesses.find(|guess| {
            guess.contains(char::is_alphanumeric) && self.read(guess, said) == Reading::Right
        })
    }

    fn rivals(&self) -> Vec<Vec<String>> {
        self.answers.iter().map(|answer| parts_of(answer).1).collect()
    }
}

/// Its numbers and its words. `e2e4` and `1A3F` are words.
fn parts_of(answer: &str) -> (Vec<Number>, Vec<String>) {
    let mut words = words_in(answer);
    let has_digit = |word: &String| word.contains(|c: char| c.is_ascii_digit());
    let numbers = numbers_in(answer, !answer.contains('[')).1;
    let is_code = |word: &String| has_digit(word) && word.contains(char::is_alphabetic);
    if words.iter().any(is_code) && answer.trim().parse::<f64>().is_err() {
        return (Vec::new(), words);
    }
    words.retain(|word| !has_digit(word));
    (numbers, words)
}

fn quoted(line: &str) -> String {
    quote(&printable(line))
}

fn shows(line: &str) -> Reading {
    Reading::Wrong(format!("il affiche {}", quoted(line)))
}

fn among_others(line: &str) -> Reading {
    Reading::Doubtful(format!("elle n'est pas seule dans {}", quoted(line)))
}

fn not_last(earlier: &str, last: &str) -> Reading {
    Reading::Doubtful(format!("il affiche {}, puis {}", quoted(earlier), quoted(last)))
}
