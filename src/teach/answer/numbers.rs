//! Reads an answer that is a number, or several.

use std::collections::HashMap;

use super::tokens::{Number, numbers_in};
use super::{Reading, Said, among_others, not_last, parts_of, quoted, shows};

/// A line's wording, and the rank of a number in it.
type Position = (String, usize);

/// Where a program repeats its input. That settles the cases whose answer is one of its numbers.
#[derive(Default)]
pub struct Echoes(HashMap<Position, Echo>);

struct Echo {
    /// The ranks of the input's numbers that have always stood there.
    ranks: Vec<usize>,
    /// Whether that was once not the answer.
    is_proved: bool,
}

impl Echoes {
    pub fn learn(cases: &[(&str, &Said)]) -> Self {
        /// How many numbers are followed in a long input, and in a long line.
        const NUMBERS: usize = 32;
        let mut echoes: HashMap<Position, Echo> = HashMap::new();
        for (answer, said) in cases {
            let (answer, input) = (parts_of(answer).0, said.input_numbers());
            for line in Line::all(said, true, &Self::default()) {
                for (rank, number) in line.numbers.iter().enumerate().take(NUMBERS) {
                    let fresh = || Echo { ranks: (0..NUMBERS).collect(), is_proved: false };
                    let echo = echoes.entry((line.shape.clone(), rank)).or_insert_with(fresh);
                    echo.ranks.retain(|&rank| input.get(rank) == Some(number));
                    echo.is_proved |= answer.get(rank.min(answer.len().max(1) - 1)) != Some(number);
                }
            }
        }
        echoes.retain(|_, echo| echo.is_proved && !echo.ranks.is_empty());
        Self(echoes)
    }
}

/// A line that has a number.
struct Line<'s> {
    text: &'s str,
    shape: String,
    numbers: Vec<Number>,
}

impl<'s> Line<'s> {
    /// The lines that have a number, without the numbers that are known to repeat the input.
    fn all(said: &'s Said, has_decimal_commas: bool, echoes: &Echoes) -> Vec<Self> {
        let line = |text: &'s String| {
            let (shape, mut numbers) = numbers_in(text, has_decimal_commas);
            let mut position = (shape.clone(), 0);
            numbers.retain(|_| {
                let is_echo = !echoes.0.is_empty() && echoes.0.contains_key(&position);
                position.1 += 1;
                !is_echo
            });
            Self { text, shape, numbers }
        };
        said.lines.iter().map(line).filter(|line| !line.numbers.is_empty()).collect()
    }

    /// Whether other lines are worded like it, as the turns of a loop are.
    fn is_one_of_several(&self, lines: &[Line]) -> bool {
        lines.iter().filter(|other| other.shape == self.shape).nth(1).is_some()
    }
}

pub fn read(answer: &[Number], said: &Said, echoes: &Echoes) -> Reading {
    let (input, plain) = (said.input_numbers(), Echoes::default());
    let lines = Line::all(said, true, &plain);
    if lines.is_empty() {
        let last = said.lines.last().map_or(String::new(), |line| quoted(line));
        return Reading::Wrong(format!("il finit sur {last}, sans afficher de nombre"));
    }
    let [only] = answer else {
        let ways = [(true, &plain), (false, &plain), (true, echoes), (false, echoes)];
        let read = |(commas, echoes)| several(answer, said, &Line::all(said, commas, echoes));
        return ways.into_iter().filter_map(read).min().unwrap_or_else(|| shows(lines[0].text));
    };
    if !input.contains(only) {
        return apart_from_input(only, &input, &lines);
    }
    match &Line::all(said, true, echoes)[..] {
        [] => within_input(only, &input, &lines),
        known => within_input(only, &input, known),
    }
}

/// The answer is none of the input's numbers, so those can all be set aside.
fn apart_from_input(answer: &Number, input: &[Number], lines: &[Line]) -> Reading {
    let own = |line: &Line| -> Vec<Number> {
        line.numbers.iter().filter(|number| !input.contains(number)).cloned().collect()
    };
    let last = &lines[lines.len() - 1];
    let Some(at) = lines.iter().rposition(|line| !own(line).is_empty()) else {
        return shows(last.text);
    };
    let (line, later) = (&lines[at], &lines[at + 1..]);
    if later.iter().any(|echo| echo.shape == line.shape) {
        return shows(last.text);
    }
    match among(answer, &own(line), &lines[..=at]) {
        // The last line may be a wrong result that happens to be in the input.
        Reading::Right if !later.is_empty() && line.is_one_of_several(lines) => {
            not_last(line.text, last.text)
        }
        reading => reading,
    }
}

/// The answer is in the input too: each of the input's numbers is set aside once at most.
/// The lines may have lost those that other cases have shown to be echoes.
fn within_input(answer: &Number, input: &[Number], lines: &[Line]) -> Reading {
    let last = &lines[lines.len() - 1];
    let written = numbers_in(last.text, true).1;
    let mut left = written.clone();
    for number in input {
        if let Some(at) = left.iter().position(|candidate| candidate == number) {
            left.remove(at);
        }
    }
    let candidates = match &left[..] {
        [] => &written,
        _ if left.contains(answer) => &left,
        _ => &last.numbers,
    };
    among(answer, candidates, lines)
}

/// `candidates` are those of the last line.
fn among(answer: &Number, candidates: &[Number], lines: &[Line]) -> Reading {
    let (line, earlier) = (&lines[lines.len() - 1], &lines[..lines.len() - 1]);
    let is_near = |number: &Number| {
        number.rounds_like(answer) || (answer.is_opposite_of(number) && line.text.contains("- "))
    };
    let tells_it =
        |other: &&Line| other.numbers.contains(answer) && !other.is_one_of_several(lines);
    // `Écrire "x = -", 3` puts a space after the sign.
    let may_be_negative = |number: &Number| {
        ["= - ", ": - "].iter().any(|sign| line.text[..number.range.start].ends_with(sign))
    };
    if candidates.iter().all(|number| number == answer) && !candidates.iter().any(may_be_negative) {
        Reading::Right
    } else if candidates.iter().all(|number| number == answer) {
        Reading::Doubtful(format!("un « - » la précède dans {}", quoted(line.text)))
    } else if candidates.contains(answer) {
        among_others(line.text)
    } else if candidates.iter().any(is_near) {
        Reading::Doubtful(format!("il affiche une valeur voisine : {}", quoted(line.text)))
    } else {
        let told = earlier.iter().rfind(tells_it);
        told.map_or_else(|| shows(line.text), |it| not_last(it.text, line.text))
    }
}

/// The numbers must come in order, on the last line or on the last few. `None` without a line.
fn several(answer: &[Number], said: &Said, lines: &[Line]) -> Option<Reading> {
    let (last, input) = (lines.last()?, &said.input_numbers()[..]);
    let is_own = |number: &&Number| answer.contains(number) || !input.contains(number);
    let (mut tail, mut start) = (Vec::new(), lines.len());
    while tail.len() < answer.len() && start > 0 {
        start -= 1;
        tail.extend(lines[start].numbers.iter().rev().filter(is_own).cloned());
    }
    tail.reverse();
    let is_cut =
        start > 0 && start + 1 < lines.len() && lines[start - 1].shape == lines[start].shape;
    // The input, then the answer, as in « [3, 1] donne [1, 3] ».
    let after_input = last.numbers.strip_prefix(input).is_some_and(|rest| rest == answer);
    if (tail == answer && !is_cut) || after_input {
        return Some(Reading::Right);
    }
    let all: Vec<Number> = lines.iter().flat_map(|line| line.numbers.clone()).collect();
    let mut rest = tail.iter();
    let is_inside = answer.iter().all(|number| rest.any(|other| other == number))
        || all.windows(answer.len()).any(|window| window == answer);
    // Two results may be given in either order, but the order of the input's numbers is the point.
    let is_shuffled = tail.len() == answer.len()
        && answer.len() <= 3
        && answer.iter().all(|number| tail.contains(number))
        && !(answer.len() == input.len() && answer.iter().all(|number| input.contains(number)));
    let end = if last.numbers.len() < answer.len() {
        said.ending(answer.len() + 1)
    } else {
        last.text.into()
    };
    Some(if is_inside {
        among_others(&end)
    } else if is_shuffled {
        Reading::Doubtful(format!("l'ordre n'est pas le même dans {}", quoted(&end)))
    } else {
        shows(&end)
    })
}
