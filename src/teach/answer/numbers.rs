//! Reads the parts of an answer that are one number each.

use super::expected::Part;
use super::labels::{self, Label, is_among_echoes};
use super::output::{Output, Printed};
use super::tokens::{Number, has_digit, is_filler, numbers_in, words_in};
use super::{Case, Reading, excerpt, quoted, shows};
use crate::base::french::{IN_LETTERS, count, fold, list};
use crate::teach::doubt::Doubt;

struct Search<'c> {
    case: &'c Case<'c>,
    output: &'c Output<'c>,
    labels: Vec<Label>,
}

/// A part, by its rank, and the rank of the number that seems to give it.
type Found = (usize, usize);

pub fn read(case: &Case) -> Reading {
    let search = Search { case, output: case.output, labels: labels::of(case.parts, case.output) };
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
            reading = reading.and(search.missing(rank, wanted, holders.last().copied()));
            continue;
        };
        reading = reading.and(nearness(case, &case.output.numbers[at], wanted));
    }
    let all = [&named[..], &unnamed].concat();
    let is_sure =
        !named.iter().any(|&found| search.is_named_again(found)) && search.are_sure(&unnamed, &all);
    let is_in_a_loop = |&(_, at): &Found| all.len() == 1 && case.output.numbers[at].is_in_a_turn;
    reading.and(match &all[..] {
        [only] if is_in_a_loop(only) => search.in_a_loop(*only),
        _ if is_sure => Reading::Right,
        _ => search.ask_which(all).into(),
    })
}

/// The rank of the number that gives each single number, in a program that is known to be right.
pub fn places(case: &Case) -> Option<Vec<usize>> {
    let search = Search { case, output: case.output, labels: labels::of(case.parts, case.output) };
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

/// What must be settled for a printed number to be the one that is wanted, which it is about.
pub fn nearness(case: &Case, printed: &Printed, wanted: &Number) -> Reading {
    let line = &case.output.lines[printed.line];
    let is_exact = printed.number.is_within(wanted, case.answer.tolerance);
    let is_bullet = line[..printed.number.range.start].trim() == "-";
    if printed.has_loose_dash && !(is_exact && is_bullet) {
        let sign = if wanted.is_negative() { "un signe moins" } else { "un tiret" };
        let reason = format!("le sens du « - » n'est pas sûr dans {}", quoted(line));
        let doubt = Doubt::of_numbers(&case.said.words_of(line).join(" "), sign, reason);
        return doubt.shown_as(format!("le « - » de {}", quoted(line)), sign.into()).into();
    }
    let reason = format!("il affiche une valeur voisine : {}", quoted(line));
    match printed.number.shortening_of(wanted) {
        _ if is_exact => Reading::Right,
        Some((decimals, is_rounded)) => {
            let how = if is_rounded { "arrondie" } else { "tronquée" };
            Doubt::about(format!("une valeur {how} à {}", count(decimals, "décimale")), reason)
                .into()
        }
        None => {
            let meaning = quoted(&wanted.to_string());
            Doubt::of_numbers(case.output.written(printed), &meaning, reason).into()
        }
    }
}

/// Whether the numbers, side by side, spell the wanted ones, as `1 0 1` does `101`.
pub fn spelt_otherwise(case: &Case, wanted: &[Number]) -> Option<Doubt> {
    let Case { output, .. } = case;
    let (_, last) = output.results().next_back()?;
    let digits = |text: &str| String::from_iter(text.chars().filter(char::is_ascii_digit));
    let is_one = wanted.len() == 1;
    let wanted = digits(&String::from_iter(wanted.iter().map(Number::to_string)));
    let line = &output.lines[last.line];
    let has_unit = ["%", "centime"].iter().any(|unit| fold(line).contains(unit));
    let spell = |is_kept: &dyn Fn(&Printed) -> bool| {
        let kept = Vec::from_iter(output.results().filter(|it| is_kept(it.1)));
        let spelt = digits(&String::from_iter(kept.iter().map(|it| output.written(it.1))));
        let is_split = kept.len() != case.parts.iter().flat_map(Part::numbers).count();
        (is_split && (spelt == wanted || (is_one && spelt.trim_start_matches('0') == wanted)))
            || (has_unit && spelt.trim_matches('0') == wanted.trim_matches('0'))
    };
    (spell(&|it| it.line == last.line) || spell(&|_| true)).then(|| {
        let shown = excerpt(output.lines_of(output.results().map(|it| it.0)));
        let meaning = "la réponse, découpée ou dans une autre unité";
        let reason = format!("il l'écrit peut-être autrement : {shown}");
        Doubt::of_numbers(&case.said.words_of(line).join(" "), meaning, reason)
            .shown_as(shown, quoted(&case.answer.text))
    })
}

/// Whether two numbers of a line make the wanted one, as euros and cents or hours and minutes do.
fn in_two_units(case: &Case, wanted: &Number) -> Option<Doubt> {
    let results = Vec::from_iter(case.output.results());
    let (at, _) = results.windows(2).find_map(|pair| {
        let [(at, large), (_, small)] = pair else { return None };
        let has_unit =
            case.output.beside(*at)[1].contains(|c: char| c.is_alphabetic() || "€:".contains(c));
        (large.line == small.line && has_unit && wanted.is_made_of(&large.number, &small.number))
            .then_some((*at, small))
    })?;
    let line = &case.output.lines[case.output.numbers[at].line];
    let reason = format!("il l'écrit peut-être autrement : {}", quoted(line));
    let doubt =
        Doubt::of_numbers(&case.said.words_of(line).join(" "), "un nombre en deux unités", reason);
    Some(doubt.shown_as(quoted(line), quoted(&wanted.to_string())))
}

impl Search<'_> {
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
    fn is_named_again(&self, found @ (rank, at): Found) -> bool {
        let is_rival = |(other, it): (usize, &Printed)| {
            // The model's words beside a number may each call something else.
            let is_given = !self.case.parts[rank].name.is_empty();
            let is_settled = self.labels[at].names(rank)
                && (it.is_in_a_turn || (is_given && (other < at || self.follows(found))));
            self.labels[other].names(rank)
                && it.number != self.output.numbers[at].number
                && !is_settled
        };
        !self.case.reader.is_trusting && self.output.results().any(is_rival)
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
                !is_among_echoes(output, printed)
                    && (!may_be_a_title || self.follows(found))
                    && ends_the_output(at)
                    && spare().all(|it| it.1.is_in_a_turn)
            }
            _ => {
                let value = |found: &Found| &output.numbers[found.1].number;
                // Words between them would be names that are not known.
                let is_bare = |found: &Found| {
                    words_in(output.beside(found.1)[0]).iter().all(|it| is_filler(it))
                };
                spare().next().is_none()
                    && (unnamed.iter().all(|found| value(found) == value(&unnamed[0]))
                        || (is_ordered && unnamed[1..].iter().all(is_bare)))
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
        match later().next() {
            _ if output.results().all(|it| it.1.number == printed.number) => Reading::Right,
            None if case.reader.is_trusting => Reading::Right,
            None => {
                let reason =
                    format!("elle finit une suite de lignes semblables : {}", excerpt(shown()));
                Doubt::about("la réponse, à la fin d'une suite de lignes semblables", reason).into()
            }
            // Two results may be worded alike, as bare numbers are.
            Some(_)
                if (is_left && output.results().count() == 2)
                    || self.follows(found) && !is_left =>
            {
                self.ask_which(vec![found]).into()
            }
            Some(_) => shows(shown()),
        }
    }

    /// Reads a part whose number is nowhere, unless `elsewhere` under another part's name.
    fn missing(&self, rank: usize, wanted: &Number, elsewhere: Option<usize>) -> Reading {
        let Self { case, output, labels } = self;
        let named = output.results().map(|it| it.0).rfind(|&at| labels[at].names(rank));
        let is_wanted = |it: &Printed| {
            case.parts
                .iter()
                .flat_map(Part::numbers)
                .any(|wanted| it.number.is_about(wanted, case.answer.tolerance))
        };
        let is_spare = |(at, it): (usize, &Printed)| labels[at].is_empty() && !is_wanted(it);
        let in_letters = IN_LETTERS.iter().zip(0..).find(|it| *wanted == Number::from(it.1));
        let is_spelt = in_letters.is_some_and(|(word, _)| {
            output.lines.iter().any(|line| words_in(line).contains(&fold(word)))
        });
        let alone = case.parts.iter().flat_map(Part::numbers).count() == 1;
        let mentions =
            |line: &String| labels::mentions(case.parts, line).iter().any(|it| it.0 == rank);
        let is_in_words =
            |(at, line)| mentions(line) && !output.results().any(|it| it.1.line == at);
        let is_unsaid = named.is_none() && !output.results().any(is_spare);
        if let Some(doubt) =
            in_two_units(case, wanted)
                .or(spelt_otherwise(case, std::slice::from_ref(wanted)).filter(|_| alone))
        {
            return doubt.into();
        } else if is_unsaid
            && !alone
            && *wanted == Number::from(0)
            && !output.lines.iter().any(mentions)
        {
            let reason = format!("il ne dit rien de {}", quoted(&case.parts[rank].whole()));
            return Doubt::about("un résultat nul, qui n'est pas affiché", reason).into();
        } else if (is_unsaid || (!alone && output.lines.iter().enumerate().any(is_in_words)))
            && (wanted.is_small() || is_spelt)
        {
            // « Aucune voyelle » and « Livraison offerte » give a number.
            return case.in_other_words(&case.parts[rank]).into();
        }
        match (named, output.results().next_back()) {
            (Some(at), _) => shows(output.lines_of([at].into_iter().chain(elsewhere))),
            (None, Some((last, _))) if alone => shows(output.lines_of([last])),
            _ if output.numbers.is_empty() => Reading::Wrong(format!(
                "il finit sur {}, sans afficher de nombre",
                excerpt(case.said.last_line())
            )),
            _ => shows(output.lines.iter().map(String::as_str)),
        }
    }

    /// Asks whether these numbers are the parts.
    fn ask_which(&self, mut found: Vec<Found>) -> Doubt {
        let Self { case, output, .. } = self;
        found.sort_unstable();
        let mut lines = Vec::from_iter(output.results().map(|it| it.1.line));
        lines.dedup();
        let shape = |&line: &usize| numbers_in(&fold(&output.lines[line]), true).0;
        let mut shapes = Vec::from_iter(lines.iter().map(shape));
        shapes.dedup();
        // From the end, a rank does not depend on the turns of a loop.
        let rank = |&(part, at): &Found| {
            let later = output.results().filter(|it| it.0 > at).count();
            format!("{}{}", case.parts[part].given_name().concat(), -1 - later as i64)
        };
        let meaning = format!("les nombres {}", Vec::from_iter(found.iter().map(rank)).join(" "));
        let shown = excerpt(lines.iter().map(|&line| &*output.lines[line]));
        let reason = match found.len() {
            1 => format!("elle n'est pas seule dans {shown}"),
            _ => format!("rien ne dit sûrement quelle valeur est laquelle dans {shown}"),
        };
        let wanted = list(found.iter().map(|&(part, _)| case.parts[part].whole()));
        Doubt::of_numbers(&shapes.join(" / "), &meaning, reason).shown_as(shown, quoted(&wanted))
    }
}
