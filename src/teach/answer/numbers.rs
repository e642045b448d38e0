//! Reads the parts of an answer that are one number each.

use super::expected::Part;
use super::forms::{missing, nearness};
use super::labels::{self, Label, names_the_contrary};
use super::output::{Output, Printed};
use super::tokens::{Number, has_digit, is_filler, numbers_in, words_in};
use super::{Answer, Case, Reading, excerpt, quoted, shows};
use crate::base::french::{fold, list};
use crate::teach::doubt::Doubt;

struct Search<'c> {
    case: &'c Case<'c>,
    output: &'c Output<'c>,
    labels: Vec<Label>,
}

/// A part, by its rank, and the rank of the number that seems to give it.
type Found = (usize, usize);

pub fn read(case: &Case) -> Reading {
    let search = Search::new(case);
    let (mut reading, mut named, mut unnamed) = (Reading::Right, Vec::new(), Vec::<Found>::new());
    let singles = case.parts.iter().enumerate().filter_map(|(rank, it)| Some((rank, it.number()?)));
    for (rank, wanted) in singles {
        let holders = Vec::from_iter(search.holders(wanted));
        let is_free = |&&at: &&usize| !search.labels[at].is_sure;
        let is_untaken = |&&at: &&usize| unnamed.iter().all(|found| found.1 != at);
        let free = || holders.iter().filter(is_free);
        let followed = free().rfind(|&&at| search.follows((rank, at)));
        let in_turn = if case.parts.len() > 1 { free().find(is_untaken) } else { None };
        let at = if let Some(&at) = holders.iter().rfind(|&&at| search.labels[at].names(rank)) {
            named.push((rank, at));
            at
        } else if let Some(&at) = followed.or(in_turn).or(free().next_back()) {
            unnamed.push((rank, at));
            at
        } else if let Some(&at) = holders.last().filter(|_| search.may_be_called_otherwise(rank)) {
            unnamed.push((rank, at));
            at
        } else {
            reading = reading.and(missing(case, &search.labels, rank, holders.last().copied()));
            continue;
        };
        reading = reading.and(nearness(case, &case.output.numbers[at], wanted));
    }
    let all = [&named[..], &unnamed].concat();
    let is_sure = !named.iter().any(|&found| search.is_named_again(found))
        && !all.iter().any(|&found| search.is_denied(found))
        && search.are_sure(&unnamed, &all);
    let is_in_a_loop = |&(_, at): &Found| all.len() == 1 && case.output.numbers[at].is_in_a_turn;
    reading.and(match &all[..] {
        [only] if is_in_a_loop(only) => search.in_a_loop(*only),
        _ if is_sure => Reading::Right,
        _ => search.ask_which(all).into(),
    })
}

/// The rank of the number that gives each single number, in a program that is known to be right.
pub fn places(case: &Case) -> Option<Vec<usize>> {
    let search = Search::new(case);
    let mut places = Vec::new();
    for (rank, part) in case.parts.iter().enumerate().rev() {
        let Some(wanted) = part.number() else { continue };
        let free = search.holders(wanted).filter(|at| !places.contains(at));
        let merit = |&at: &usize| (search.labels[at].names(rank), search.follows((rank, at)));
        places.push(free.max_by_key(merit)?);
    }
    places.reverse();
    (!places.is_empty()).then_some(places)
}

impl<'c> Search<'c> {
    fn new(case: &'c Case<'c>) -> Self {
        Self { case, output: case.output, labels: labels::of(case.parts, case.output) }
    }

    /// The ranks of the results that are, or may be, that number.
    fn holders(&self, wanted: &Number) -> impl Iterator<Item = usize> {
        let tolerance = self.case.answer.tolerance;
        let is_exact = move |it: &Printed| it.number.is_within(wanted, tolerance);
        let has_exact = self.output.results().any(|it| is_exact(it.1));
        let holds = move |it: &Printed| match has_exact {
            true => is_exact(it),
            false if it.has_loose_dash && it.number.is_opposite_of(wanted) => true,
            false => it.number.is_about(wanted, tolerance),
        };
        self.output.results().filter(move |it| holds(it.1)).map(|it| it.0)
    }

    /// Whether a part's only name is the model's word for it, and the output does not use that.
    fn may_be_called_otherwise(&self, rank: usize) -> bool {
        let Part { name, labels, .. } = &self.case.parts[rank];
        // Which root is `x1` is the student's choice.
        let is_numbered = labels.iter().any(|word| has_digit(word));
        name.is_empty()
            && (is_numbered || !self.labels.iter().any(|it| it.is_sure && it.names(rank)))
    }

    fn follows(&self, (rank, at): Found) -> bool {
        self.case.reader.habits.follows(self.output.numbers[at].place, rank, &self.case.parts[rank])
    }

    /// Whether another value goes by that part's name, and may be the one that the program means.
    fn is_named_again(&self, (rank, at): Found) -> bool {
        let is_rival = |(other, it): (usize, &Printed)| {
            // A loop may show the values that lead to it.
            let is_settled = self.labels[at].names(rank)
                && (other < at && it.is_in_a_turn && !self.output.numbers[at].is_in_a_turn);
            self.labels[other].names(rank)
                && it.number != self.output.numbers[at].number
                && !is_settled
        };
        !self.case.reader.is_trusting && self.output.results().any(is_rival)
    }

    /// Whether its line may say that the part is not this number.
    fn is_denied(&self, (rank, at): Found) -> bool {
        let printed = &self.output.numbers[at];
        let line = &self.output.lines[printed.line];
        let before = words_in(&line[..printed.number.range.start]);
        let has = |words: [&str; 2]| before.iter().any(|word| words.contains(&&**word));
        !self.case.reader.is_trusting
            && ((has(["ne", "n"]) && has(["pas", "jamais"]))
                || (self.labels[at].is_empty() && names_the_contrary(&self.case.parts[rank], line)))
    }

    /// Whether the parts that the output does not name can only be these numbers.
    fn are_sure(&self, unnamed: &[Found], all: &[Found]) -> bool {
        let Self { case, output, labels } = self;
        let is_spare = |&(at, it): &(usize, &Printed)| {
            labels[at].is_empty()
                && all.iter().all(|found| output.numbers[found.1].number != it.number)
        };
        let spare = || output.results().filter(is_spare);
        let ends_the_output = |at: usize| spare().all(|(_, it)| it.line < output.numbers[at].line);
        let is_bare = |at: usize| words_in(output.beside(at)[0]).iter().all(|it| is_filler(it));
        let is_misnamed =
            |&found: &Found| !labels[found.1].is_empty() || self.is_named_again(found);
        let is_ordered = all.iter().all(|a| all.iter().all(|b| a.0 >= b.0 || a.1 < b.1));
        match *unnamed {
            [] => true,
            _ if case.reader.is_trusting && is_ordered && ends_the_output(unnamed[0].1) => true,
            _ if unnamed.iter().any(is_misnamed) => false,
            [found @ (_, at)] => {
                let printed = &output.numbers[at];
                let may_be_a_title = printed.is_written && at + 1 < output.numbers.len();
                let is_other_echo = |(it, label): (&Printed, &Label)| {
                    it.is_echo && label.is_empty() && it.number != printed.number
                };
                let may_be_an_echo = printed.is_echo
                    && ((printed.is_last_resort && !is_bare(at))
                        || output.numbers.iter().zip(labels).any(is_other_echo));
                !may_be_an_echo
                    && (!may_be_a_title || self.follows(found))
                    && ends_the_output(at)
                    && spare().all(|it| it.1.is_in_a_turn)
            }
            _ => {
                let value = |found: &Found| &output.numbers[found.1].number;
                // Words between them would be names that are not known.
                spare().next().is_none()
                    && (unnamed.iter().all(|found| value(found) == value(&unnamed[0]))
                        || (is_ordered && unnamed[1..].iter().all(|found| is_bare(found.1))))
            }
        }
    }

    /// Reads a number that a loop printed among others.
    fn in_a_loop(&self, found @ (_, at): Found) -> Reading {
        let Self { output, case, .. } = self;
        let printed = &output.numbers[at];
        let later = || output.results().filter(|it| it.1.line > printed.line);
        let is_left = later().any(|it| it.1.place == printed.place);
        let shown = || output.lines_of(output.results().map(|it| it.0));
        let few = if output.lines[printed.line].contains(char::is_alphabetic) { 2 } else { 4 };
        match later().next() {
            _ if output.results().all(|it| it.1.number == printed.number) => Reading::Right,
            None if case.reader.is_trusting => Reading::Right,
            None => self.ask_which(vec![found]).into(),
            // A few results may be worded alike, as bare numbers are.
            Some(_)
                if (is_left && output.results().count() <= few)
                    || (self.follows(found) && !is_left) =>
            {
                self.ask_which(vec![found]).into()
            }
            Some(_) => shows(shown()),
        }
    }

    /// Asks whether these numbers are the parts.
    fn ask_which(&self, mut found: Vec<Found>) -> Doubt {
        let Self { case, output, .. } = self;
        found.sort_unstable();
        let lines = output.lines_of(output.results().map(|it| it.0));
        let mut shapes = Vec::from_iter(lines.clone().map(|line| numbers_in(&fold(line), true).0));
        shapes.dedup();
        // From the end, a rank does not depend on the turns of a loop.
        let rank = |&(part, at): &Found| {
            let later = output.results().filter(|it| it.0 > at).count();
            Answer::joined([(case.parts[part].given_name().join(" "), format!("n° {}", later + 1))])
        };
        let meaning = format!("{}, en comptant depuis la fin", list(found.iter().map(rank)));
        let shown = excerpt(lines);
        let reason = match found.len() {
            1 => format!("elle n'est pas seule dans {shown}"),
            _ => format!("rien ne dit sûrement quelle valeur est laquelle dans {shown}"),
        };
        let wanted = list(found.iter().map(|&(part, _)| case.parts[part].whole()));
        Doubt::of_numbers(&shapes.join(" / "), &meaning, reason).shown_as(shown, quoted(&wanted))
    }
}
