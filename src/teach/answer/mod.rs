//! Finds a `réponse` in what a program printed, however that is worded.
//!
//! A wrong mark is worse than none: what a teacher could read either way is [`Reading::Doubtful`].

mod numbers;
#[cfg(test)]
mod tests;
pub mod tokens;
mod words;

use self::numbers::Echoes;
use self::tokens::{Number, has_digit, numbers_in, typed_numbers, words_in};
use crate::base::french::{fold, printable, quote, shorten};
use crate::base::limits;

/// Lines searched for titles, from the start.
const TITLES: usize = 10;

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
    /// The last lines that are not blank.
    pub lines: Vec<String>,
    pub input: Vec<String>,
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

    /// The last lines of the output, joined into one.
    fn ending(&self, lines: usize) -> String {
        self.lines[self.lines.len().saturating_sub(lines)..].join(" ⏎ ")
    }

    fn input_numbers(&self) -> Vec<Number> {
        self.input.iter().flat_map(|line| typed_numbers(line)).collect()
    }
}

/// Reads one program's answers to all its cases, as each case tells how to read the others.
pub struct Reader<'r> {
    answers: Vec<&'r str>,
    echoes: Echoes,
    /// The lines that it prints whatever the answer.
    titles: Vec<&'r String>,
}

impl<'r> Reader<'r> {
    /// Each answer that is expected, with what was said in its case.
    pub fn new(cases: impl IntoIterator<Item = (&'r str, &'r Said)>) -> Self {
        let cases: Vec<(&str, &Said)> = cases.into_iter().take(limits::ANSWER_CASES).collect();
        let answers: Vec<&str> = cases.iter().map(|case| case.0).collect();
        let varies = answers.iter().any(|answer| *answer != answers[0]);
        let lines = if varies { &cases[0].1.lines[..] } else { &[] };
        let is_everywhere = |line: &&String| cases.iter().all(|case| case.1.lines.contains(line));
        let titles = lines.iter().take(TITLES).filter(is_everywhere).collect();
        Self { answers, echoes: Echoes::learn(&cases), titles }
    }

    pub fn read(&self, answer: &str, said: &Said) -> Reading {
        if said.lines.is_empty() {
            let when = if said.input.is_empty() { "" } else { " après la lecture de l'entrée" };
            return Reading::Wrong(format!("rien n'est affiché{when}"));
        }
        let reading = self.read_all(answer, said);
        if self.titles.is_empty() {
            return reading;
        }
        // A title may hold an answer too, as « Exercice 2 » and « Test de nombre premier » do.
        let mut rest = said.clone();
        rest.lines.retain(|line| !self.titles.contains(&line));
        if rest.lines.is_empty() || self.titles.contains(&&said.lines[said.lines.len() - 1]) {
            return reading;
        }
        match (reading, self.read_all(answer, &rest)) {
            (Reading::Right, Reading::Doubtful(reason) | Reading::Wrong(reason))
            | (Reading::Wrong(_), Reading::Doubtful(reason)) => Reading::Doubtful(reason),
            (reading, _) => reading,
        }
    }

    fn read_all(&self, answer: &str, said: &Said) -> Reading {
        let (numbers, words) = parts_of(answer);
        let by_words = || words::read(&words, &self.answers, said);
        if numbers.is_empty() {
            return reconsidered(by_words(), answer, said);
        }
        match numbers::read(&numbers, said, &self.echoes) {
            // A unit may be left out, but the words may as well be the heart of the answer.
            Reading::Right if !words.is_empty() => match by_words() {
                Reading::Wrong(reason) => Reading::Doubtful(reason),
                reading => reading,
            },
            Reading::Wrong(reason) if numbers.len() > 1 && is_run_together(answer, said) => {
                Reading::Doubtful(reason)
            }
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
        let known = if wanted == 0 { &self.answers[..] } else { &[] };
        let known = known.iter().map(|answer| (*answer).to_owned());
        let mut guesses = known.chain(lines.take(3).flat_map(in_line).take(limits::ANSWER_CASES));
        guesses.find(|guess| {
            guess.contains(char::is_alphanumeric) && self.read(guess, said) == Reading::Right
        })
    }
}

/// Doubts a reading of words where the way they are written may be the point.
fn reconsidered(reading: Reading, answer: &str, said: &Said) -> Reading {
    let (letters, whole) = (words_in(answer).concat(), said.lines.concat());
    let is_the_input = |line: &String| line != answer && words_in(line).concat() == letters;
    let spelt: String =
        said.lines.iter().filter(|line| line.chars().count() == 1).map(|it| fold(it)).collect();
    match reading {
        Reading::Right if said.input.iter().any(is_the_input) && !whole.contains(answer) => {
            Reading::Doubtful(format!(
                "il ne l'écrit pas tout à fait ainsi : {}",
                quoted(&said.ending(1))
            ))
        }
        Reading::Wrong(_) if spelt.ends_with(&letters) => {
            Reading::Doubtful("il l'affiche à raison d'une lettre par ligne".into())
        }
        reading => reading,
    }
}

/// Whether the last line has the digits of several numbers, with nothing between them.
fn is_run_together(answer: &str, said: &Said) -> bool {
    words_in(&said.ending(1)).contains(&words_in(answer).concat())
}

/// The numbers and the words of an answer. `e2e4` and `1A3F` are words.
fn parts_of(answer: &str) -> (Vec<Number>, Vec<String>) {
    let mut words = words_in(answer);
    let is_code = |word: &String| has_digit(word) && word.contains(char::is_alphabetic);
    if words.iter().any(is_code) && answer.trim().parse::<f64>().is_err() {
        return (Vec::new(), words);
    }
    words.retain(|word| !has_digit(word));
    (typed_numbers(answer), words)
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
