//! The numbers of an output, and which of them may be results.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::expected::Part;
use super::tokens::{Number, numbers_in, typed_numbers, words_in};
use super::{Answer, Said, Wording};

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
    is_operand: bool,
    /// Whether its line has already repeated it from the input, as in « max de 3 et 5 : 5 ».
    is_said_again: bool,
    /// Whether the dash before it may or may not be its sign.
    pub has_loose_dash: bool,
    /// Whether its place only ever repeats the input.
    pub is_echo: bool,
    /// Whether its series is an input of several numbers.
    pub is_in_input: bool,
    /// Whether it is known to be no result.
    pub is_aside: bool,
    /// Whether another line is worded like its own, as the turns of a loop are.
    pub is_in_a_turn: bool,
    /// The ranks of the input's numbers that it equals, as bits.
    input_ranks: u128,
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
                    is_in_a_turn: false,
                });
                from = end;
            }
            shapes.push(shape.split_whitespace().collect::<String>());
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

    /// The text before a number and the text after it, as far as the neighbouring results.
    pub fn beside(&self, at: usize) -> [&'s str; 2] {
        let Printed { line, number, .. } = &self.numbers[at];
        let (text, is_neighbour) =
            (&self.lines[*line], |it: &&Printed| it.line == *line && !it.is_aside);
        let start =
            self.numbers[..at].iter().rfind(is_neighbour).map_or(0, |it| it.number.range.end);
        let end = self.numbers[at + 1..].iter().find(is_neighbour).map(|it| it.number.range.start);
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

/// What each place of a program's output holds, over all its cases.
#[derive(Default)]
pub struct Habits {
    places: HashMap<Place, Habit>,
    /// Whether it repeats a long input in every case that has one, and not by chance.
    repeats_long_inputs: bool,
    /// Whether any case shows something that may be a result.
    has_results: bool,
}

#[derive(Default)]
struct Habit {
    /// The ranks of the input's numbers that have always stood there. `None` until one has.
    input_ranks: Option<u128>,
    /// The first value that it held, until it holds another.
    only_value: Option<Option<Number>>,
    /// Whether it once held what was no part of the answer.
    has_strayed: bool,
    /// For each part by its name or its rank: the values that stood there last, while they ended
    /// that part. `None` once one was not.
    followed: HashMap<String, Option<Vec<Number>>>,
}

impl Habits {
    pub fn learn(wording: &Wording, cases: &[(&Answer, &Said)]) -> Self {
        let (mut habits, mut outputs) = (Self::default(), Vec::new());
        for (answer, said) in cases {
            let parts = answer.parts();
            let (output, mut seen) = (Output::new(wording, &parts, said), HashSet::new());
            for printed in output.numbers.iter().rev() {
                let habit = habits.places.entry(printed.place).or_default();
                let is = |wanted: &Number| printed.number.is_about(wanted, answer.tolerance);
                *habit.input_ranks.get_or_insert(u128::MAX) &= printed.input_ranks;
                let may_be_aside =
                    printed.input_ranks != 0 || printed.is_written || printed.is_operand;
                habit.has_strayed |= may_be_aside && !parts.iter().flat_map(Part::numbers).any(is);
                let value = habit.only_value.get_or_insert(Some(printed.number.clone()));
                value.take_if(|value| *value != printed.number);
                let is_last = seen.insert(printed.place);
                for (rank, part) in parts.iter().enumerate().filter(|_| is_last) {
                    let Some(wanted) = part.numbers().last() else { continue };
                    let values = habit.followed.entry(key(rank, part)).or_insert(Some(Vec::new()));
                    values.take_if(|_| !is(wanted));
                    values.iter_mut().for_each(|values| values.push(wanted.clone()));
                }
            }
            outputs.push((output, said.input_numbers.len() > 2));
        }
        let repeats = |output: &Output| output.numbers.iter().any(|it| it.is_in_input);
        habits.repeats_long_inputs = outputs.iter().all(|(it, is_long)| !is_long || repeats(it));
        outputs.iter_mut().for_each(|(output, _)| habits.explain(output));
        habits.has_results = outputs.iter().any(|(output, _)| output.results().next().is_some());
        habits
    }

    pub fn set_aside(&self, output: &mut Output) {
        self.explain(output);
        // A program that only ever shows its input, or a text, gives that as its answer.
        if output.results().next().is_none() && (!self.has_results || self.repeats_long_inputs) {
            let last = output.numbers.last().map(|it| it.line);
            let is_answer =
                |it: &&mut Printed| Some(it.line) == last && (it.is_in_input || !self.has_results);
            output.numbers.iter_mut().filter(is_answer).for_each(|it| it.is_aside = false);
        }
    }

    fn explain(&self, output: &mut Output) {
        let habit = |printed: &Printed| self.places.get(&printed.place);
        // An echo that follows the input from case to case needs no other proof.
        let is_result = |it: &Printed| {
            it.is_said_again
                && habit(it).is_none_or(|habit| {
                    habit.input_ranks == Some(0) || habit.only_value != Some(None)
                })
        };
        let has_spent_its_input = output.numbers.iter().any(is_result);
        // A sum may take up an earlier result.
        let mut results = Vec::new();
        for printed in &mut output.numbers {
            let ranks = habit(printed).and_then(|it| it.input_ranks).unwrap_or(u128::MAX);
            let has_strayed = habit(printed).is_some_and(|it| it.has_strayed);
            printed.is_echo = ranks & printed.input_ranks != 0 && !is_result(printed);
            printed.is_aside = (printed.is_in_input && self.repeats_long_inputs)
                || (printed.is_echo && has_spent_its_input)
                || ((printed.is_echo || printed.is_written || printed.is_operand) && has_strayed)
                || (printed.is_operand && results.contains(&printed.number));
            results
                .extend((!printed.is_aside && results.len() < 100).then(|| printed.number.clone()));
        }
    }

    /// Whether that part has stood in that place in every case, with more than one value.
    pub fn follows(&self, place: Place, rank: usize, part: &Part) -> bool {
        let values = self.followed(place).find(|it| *it.0 == key(rank, part));
        values.is_some_and(|(_, values)| values.iter().any(|value| *value != values[0]))
    }

    /// In how many cases the program has ended a part in that place. It is 0 if it once did not.
    pub fn answers_in(&self, place: Place) -> usize {
        self.followed(place).map(|(_, values)| values.len()).max().unwrap_or(0)
    }

    fn followed(&self, place: Place) -> impl Iterator<Item = (&String, &Vec<Number>)> {
        let followed = self.places.get(&place).into_iter().flat_map(|habit| &habit.followed);
        followed.filter_map(|(key, values)| Some((key, values.as_ref()?)))
    }
}

fn key(rank: usize, part: &Part) -> String {
    if part.name.is_empty() { rank.to_string() } else { part.name.clone() }
}
