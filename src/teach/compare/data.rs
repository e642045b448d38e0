//! Turns a size into the input of a program that reads an array.

use crate::base::french::grouped;
use crate::base::limits;
use crate::base::table::table;
use crate::run::{Figure, Input, Runnable, Status};
use crate::syntax::directives::Budget;
use crate::value::builtins::Chance;
use crate::value::parse;

table! {
    /// How the numbers from 1 to the size are arranged, with the words for it.
    pub enum Order: &'static str {
        Random = "au hasard",
        Sorted = "déjà trié",
        Reversed = "à l'envers",
    }
}

/// What a program makes of one number of a range.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Number,
    /// An array of that size, on one line.
    Array,
    /// The size, then that many lines.
    Counted,
}

pub struct Feed<'f> {
    form: Form,
    /// An input of the program's own, which gives the lines that the size does not.
    sample: &'f [String],
}

impl<'f> Feed<'f> {
    /// Finds the form by trying each, as a declaration may be missing, or stand in a routine.
    pub fn new(runnable: Runnable<'f>, sizes: &[i64]) -> Self {
        let sample = sample(runnable.figure);
        let [number, array, counted] =
            [Form::Number, Form::Array, Form::Counted].map(|form| Self { form, sample });
        // How many lines it leaves, unless it fails.
        let unread = |feed: &Self, size: i64| {
            let run = runnable.run().within(Budget::Steps(limits::COMPARE_SMALL_BUDGET));
            let run = run.working_at_most(limits::REPLAY_WORK).keeping_output(false);
            let mut input = Input::given(&feed.lines(size, Order::Sorted));
            (run.play(&mut input).status() != Status::Error).then(|| input.unread().lines.len())
        };
        // A smaller size could be filled with the lines of the sample, or with none.
        let beyond = sample.len() as i64 + 2;
        let tried =
            [sizes.iter().find(|&&size| size >= beyond), sizes.last().filter(|it| **it != 0)];
        let takes_a_number = tried.into_iter().flatten().any(|&it| unread(&number, it).is_some());
        match sample.iter().any(is_array) {
            false if takes_a_number => number,
            false if unread(&counted, beyond + 3) == Some(0) => counted,
            false if unread(&array, beyond + 3).is_none() => number,
            _ => array,
        }
    }

    pub fn takes_an_array(&self) -> bool {
        self.form != Form::Number
    }

    /// The error is in French.
    pub fn check(&self, size: i64) -> Result<(), String> {
        let most = limits::COMPARE_CELLS;
        match self.takes_an_array() && !(0..=most as i64).contains(&size) {
            true => Err(format!("La taille d'un tableau va de 0 à {}.", grouped(most as u64))),
            false => Ok(()),
        }
    }

    pub fn lines(&self, size: i64, order: Order) -> Vec<String> {
        let cells = || Vec::from_iter(arranged(size as usize, order).iter().map(usize::to_string));
        let (replaced, lines) = match self.form {
            Form::Number => (0..1, vec![size.to_string()]),
            Form::Array => {
                let line = self.sample.iter().position(is_array).unwrap_or(0);
                (line..line + 1, vec![format!("[{}]", cells().join(", "))])
            }
            Form::Counted => {
                let own = self.sample.first().and_then(|size| size.parse::<usize>().ok());
                (0..own.unwrap_or(0).saturating_add(1), [vec![size.to_string()], cells()].concat())
            }
        };
        let after = self.sample.get(replaced.end..).unwrap_or_default();
        [&self.sample[..replaced.start], &lines, after].concat()
    }
}

/// The range to try first. `None` if no number can stand for its input, a word or a game.
pub fn usual_range(runnable: Runnable) -> Option<&'static str> {
    let (program, sample) = (runnable.script.program, sample(runnable.figure));
    let is_game = program.converses() && sample.len() > 1;
    let is_sized = sample.first().is_none_or(|first| parse::number(first).is_some());
    match sample.iter().any(is_array) {
        _ if !program.reads_input() => None,
        true => Some("8..512:x2"),
        false => (is_sized && !is_game).then_some("1..20"),
    }
}

fn sample(figure: &Figure) -> &[String] {
    let first = figure.directives.cases.iter().map(|case| &case.input).find(|it| !it.is_empty());
    figure.directives.default_input.as_ref().or(first).map_or(&[], Vec::as_slice)
}

fn is_array(line: &impl AsRef<str>) -> bool {
    line.as_ref().starts_with('[')
}

/// Every program gets the same shuffle for a size, on every machine.
fn arranged(size: usize, order: Order) -> Vec<usize> {
    let (mut cells, mut chance) = (Vec::from_iter(1..=size), Chance(size as u64));
    match order {
        Order::Sorted => {}
        Order::Reversed => cells.reverse(),
        Order::Random => (1..size).rev().for_each(|last| {
            cells.swap(last, (chance.next() % (last as u64 + 1)) as usize);
        }),
    }
    cells
}
