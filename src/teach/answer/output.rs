//! The numbers of an output, and which of them may be results.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::expected::Part;
use super::tokens::{Number, numbers_in, typed_numbers, words_in};
use super::{Said, Wording};
use crate::base::french::without_spaces;

/// The words around a number, and its rank among those that follow them. It is the same from one
/// case to the next.
pub type Place = u64;

pub struct Output<'s> {
    pub lines: &'s [String],
    pub numbers: Vec<Printed>,
}

pub struct Printed {
    pub number: Number,
    pub line: usize,
    pub place: Place,
    /// The numbers of a series have nothing but spaces, commas or the like between them.
    pub series: usize,
    /// Whether it is a part of one of the program's texts, as the 20 of `"/20"` is.
    pub is_written: bool,
    /// Whether it is a term of a sum that is shown with its result, as in `5 x 3 = 15`.
    pub is_operand: bool,
    /// Whether its line has already repeated it from the input, as in « max de 3 et 5 : 5 ».
    pub is_said_again: bool,
    /// Whether the dash before it may or may not be its sign.
    pub has_loose_dash: bool,
    /// Whether its place only ever repeats the input.
    pub is_echo: bool,
    /// Whether its series is an input of several numbers.
    pub is_in_input: bool,
    /// Whether it is known to be no result.
    pub is_aside: bool,
    /// Whether it is only taken for a result because the program never shows another.
    pub is_last_resort: bool,
    /// Whether another line is worded like its own, as the turns of a loop are.
    pub is_in_a_turn: bool,
    /// The ranks of the input's numbers that it equals, as bits.
    pub input_ranks: u128,
}

impl<'s> Output<'s> {
    pub fn new(wording: &Wording, parts: &[Part], said: &'s Said) -> Self {
        let wanted = || parts.iter().flat_map(Part::numbers);
        // Between whole results, a comma only keeps them apart.
        let has_decimal_commas = wanted().count() < 2 || wanted().any(Number::has_decimals);
        let (mut numbers, mut shapes) = (Vec::<Printed>::new(), Vec::new());
        for (line, text) in said.lines.iter().enumerate() {
            let (shape, found) = numbers_in(text, has_decimal_commas);
            let written = written_bytes(wording, text);
            let (mut from, mut words_so_far, mut rank) = (0, DefaultHasher::new(), 0);
            for (at, number) in found.iter().enumerate() {
                let Range { start, end } = number.range;
                let gap = &text[from..start];
                let words = words_in(gap);
                rank = if words.is_empty() { rank + 1 } else { 1 };
                words.iter().for_each(|word| stem(word).hash(&mut words_so_far));
                let next = found.get(at + 1).map_or(text.len(), |next| next.range.start);
                let mut place = words_so_far.clone();
                (rank, words_in(&text[end..next]).first().map(|it| stem(it))).hash(&mut place);
                let previous = numbers.last();
                let goes_on = previous.is_some_and(|it| match at {
                    0 => it.line + 1 == line && shape == "#" && shapes[it.line] == "#",
                    _ => {
                        it.is_written == written[end - 1]
                            && gap.chars().all(|c| " ,;|-\t".contains(c))
                    }
                });
                let is_glued = text[..start].ends_with(char::is_alphabetic);
                let ranks = said.input_numbers.iter().take(128).enumerate();
                numbers.push(Printed {
                    line,
                    place: place.finish(),
                    series: previous.map_or(0, |it| it.series + usize::from(!goes_on)),
                    is_written: written[end - 1],
                    has_loose_dash: (number.is_negative() && is_glued && written[start])
                        || (gap.ends_with("- ") && (at == 0 || gap.trim() != "-")),
                    input_ranks: ranks.filter(|it| it.1 == number).map(|it| 1 << it.0).sum(),
                    number: number.clone(),
                    is_operand: is_operand(&text[..start], &text[end..]),
                    is_said_again: false,
                    is_echo: false,
                    is_in_input: false,
                    is_aside: false,
                    is_last_resort: false,
                    is_in_a_turn: false,
                });
                from = end;
            }
            shapes.push(without_spaces(&shape));
        }
        let mut times: HashMap<&String, usize> = HashMap::new();
        shapes.iter().for_each(|shape| *times.entry(shape).or_default() += 1);
        numbers.iter_mut().for_each(|it| it.is_in_a_turn = times[&shapes[it.line]] > 1);
        let mut inputs = Vec::from_iter(said.input.iter().map(|line| typed_numbers(line)));
        inputs.extend(
            [&said.input_numbers[..], said.input_numbers.get(1..).unwrap_or_default()]
                .map(Vec::from),
        );
        for series in numbers.chunk_by_mut(|a, b| a.series == b.series) {
            let is_it = |input: &Vec<Number>| input.iter().eq(series.iter().map(|it| &it.number));
            let is_in_input = series.len() > 1 && inputs.iter().any(is_it);
            series.iter_mut().for_each(|it| it.is_in_input = is_in_input);
        }
        if wanted().count() == 1 {
            numbers.chunk_by_mut(|a, b| a.line == b.line).for_each(note_if_said_again);
        }
        Self { lines: &said.lines, numbers }
    }

    /// The numbers that may be results, each with its rank.
    pub fn results(&self) -> impl DoubleEndedIterator<Item = (usize, &Printed)> + Clone {
        self.numbers.iter().enumerate().filter(|(_, it)| !it.is_aside)
    }

    pub fn written(&self, printed: &Printed) -> &'s str {
        &self.lines[printed.line][printed.number.range.clone()]
    }

    pub fn on_line(&self, line: usize) -> &[Printed] {
        let start = self.numbers.partition_point(|it| it.line < line);
        &self.numbers[start..self.numbers.partition_point(|it| it.line <= line)]
    }

    pub fn has_result_on(&self, line: usize) -> bool {
        self.on_line(line).iter().any(|it| !it.is_aside)
    }

    /// Whether a line has several numbers of the input, which only its words tell apart, as in
    /// « 5 dépasse 3 ».
    pub fn compares_inputs(&self, line: usize) -> bool {
        let numbers = self.on_line(line);
        let is_input = |it: &&Printed| {
            it.input_ranks != 0 && !it.is_written && !(it.is_in_input && it.is_aside)
        };
        let mut inputs = numbers.iter().filter(is_input);
        let Some(first) = inputs.next() else { return false };
        inputs.any(|other| other.number != first.number)
            && numbers.iter().all(|it| it.is_aside || (is_input(&it) && !it.is_said_again))
    }

    /// The text before a number and the text after it, as far as the neighbouring results.
    pub fn beside(&self, at: usize) -> [&'s str; 2] {
        let Printed { line, number, .. } = &self.numbers[at];
        let (text, is_neighbour) =
            (&self.lines[*line], |it: &&Printed| it.line != *line || !it.is_aside);
        let range = |it: &Printed| (it.line == *line).then(|| it.number.range.clone());
        let start =
            self.numbers[..at].iter().rfind(is_neighbour).and_then(range).map_or(0, |it| it.end);
        let end =
            self.numbers[at + 1..].iter().find(is_neighbour).and_then(range).map(|it| it.start);
        [&text[start..number.range.start], &text[number.range.end..end.unwrap_or(text.len())]]
    }

    /// The lines that hold these numbers, each once.
    pub fn lines_of(
        &self,
        numbers: impl IntoIterator<Item = usize>,
    ) -> std::vec::IntoIter<&'s str> {
        let mut lines = Vec::from_iter(numbers.into_iter().map(|at| self.numbers[at].line));
        lines.sort_unstable();
        lines.dedup();
        Vec::from_iter(lines.into_iter().map(|line| &*self.lines[line])).into_iter()
    }
}

/// A word without what its plural changes.
fn stem(word: &str) -> &str {
    word.trim_end_matches(['s', 'x'])
}

/// Which bytes of a line are those of one of the program's texts.
fn written_bytes(wording: &Wording, line: &str) -> Vec<bool> {
    let mut written = vec![false; line.len()];
    let is_digit = |c: char| c.is_ascii_digit();
    for text in &wording.with_signs {
        for (at, _) in line.match_indices(text.as_str()) {
            let (before, after) = (&line[..at], &line[at + text.len()..]);
            // `"0 pièce"` is not what printed `10 pièces`.
            let runs_on = (text.starts_with(is_digit)
                && before.strip_suffix('.').unwrap_or(before).ends_with(is_digit))
                || (text.ends_with(is_digit)
                    && after.strip_prefix('.').unwrap_or(after).starts_with(is_digit));
            if !runs_on {
                written[at..at + text.len()].fill(true);
            }
        }
    }
    written
}

/// A line repeats each number of the input once at most.
fn note_if_said_again(line: &mut [Printed]) {
    let Some((last, earlier)) = line.split_last_mut() else { return };
    let times = earlier.iter().filter(|it| it.number == last.number && !it.is_written).count();
    last.is_said_again = (1..=times as u32).contains(&last.input_ranks.count_ones());
}

/// Whether an operator is beside a number, and only more of a sum stands between it and a `=`.
fn is_operand(before: &str, after: &str) -> bool {
    const OPERATORS: [char; 8] = ['+', '-', '*', '/', 'x', '×', '÷', '^'];
    let is_in_sum = |c: char| c.is_ascii_digit() || OPERATORS.contains(&c) || " .()".contains(c);
    let mut rest = after.chars().take(200).skip_while(|&c| is_in_sum(c));
    rest.next() == Some('=')
        && rest.find(|c| !" -".contains(*c)).is_some_and(|c| c.is_ascii_digit())
        && (before.trim_end().ends_with(OPERATORS) || after.trim_start().starts_with(OPERATORS))
}
