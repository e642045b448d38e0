//! Reads a part of an answer that is several numbers in a row.

use super::forms::{nearness, spelt_otherwise};
use super::output::Printed;
use super::tokens::{Number, is_filler, numbers_in, words_in};
use super::{Case, Reading, excerpt, quoted, shows};
use crate::base::french::fold;
use crate::teach::doubt::Doubt;

pub fn read(case: &Case, wanted: &[Number]) -> Reading {
    let Case { output, said, .. } = case;
    let numbers = &output.numbers;
    let is =
        |&at: &usize, wanted: &Number| numbers[at].number.is_about(wanted, case.answer.tolerance);
    let is_it = |found: &[usize]| {
        found.len() == wanted.len() && found.iter().zip(wanted).all(|(at, wanted)| is(at, wanted))
    };
    // An echo is only set aside where it stands by itself: in a series, it may be a wrong item.
    let all = Vec::from_iter(0..numbers.len());
    let mut series = Vec::from_iter(all.chunk_by(|&a, &b| numbers[a].series == numbers[b].series));
    let letters =
        |line: usize| output.lines.get(line).map(|it| it.replace(|c: char| !c.is_alphabetic(), ""));
    let is_heading = |it: &Printed| {
        let own = letters(it.line).filter(|letters| !letters.is_empty());
        it.is_aside
            || (it.is_echo && !it.is_in_a_turn && own.is_some() && own != letters(it.line + 1))
    };
    let first_result = numbers.iter().position(|it| !is_heading(it)).unwrap_or(numbers.len());
    series.retain(|series| match &numbers[series[0]] {
        first if series.len() == 1 => {
            let ends_a_sum =
                series[0] > 0 && numbers[series[0] - 1].is_operand && !first.is_operand;
            series[0] >= first_result && (!first.is_aside || (first.is_echo && !ends_a_sum))
        }
        first => !first.is_in_input || is_it(series),
    });
    let results = series.concat();
    let headings = (0..first_result).filter(|&at| !numbers[at].is_aside);
    let with_headings = Vec::from_iter(headings.chain(results.iter().copied()));
    let shown = || excerpt(output.lines_of(all.iter().copied()));
    let ask = |meaning: &str, reason: &str| {
        let shape =
            |line| numbers_in(&fold(line), false).0.replace(|c| "#,;| 0123456789".contains(c), "");
        let mut shapes = Vec::from_iter(output.lines_of(results.iter().copied()).map(shape));
        shapes.dedup();
        let doubt =
            Doubt::of_numbers(&shapes.join(" / "), meaning, format!("{reason} {}", shown()));
        Reading::from(doubt.shown_as(shown(), quoted(&case.answer.text)))
    };
    let among_others = || ask("la suite, parmi d'autres", "elle n'est pas seule dans");
    let checked = |found: &[usize]| {
        let each =
            found.iter().zip(wanted).map(|(&at, wanted)| nearness(case, &numbers[at], wanted));
        each.fold(Reading::Right, Reading::and)
    };

    if let [only] = wanted
        && let Some(&at) = results.iter().rfind(|at| is(at, only))
    {
        // One item shows no series, so only the program's other cases tell where its lists are.
        let is_alone = |&other: &usize| other == at || numbers[other].place != numbers[at].place;
        let is_column = case.reader.habits.answers_in(numbers[at].place) > 1;
        let is_in_series = series.iter().any(|it| it.len() > 1 && it.contains(&at));
        return match results.iter().all(is_alone) {
            false if results.len() > 2 => shows(output.lines_of(results.iter().copied())),
            true if is_column || (!is_in_series && results.iter().all(|at| is(at, only))) => {
                checked(&[at])
            }
            _ if case.reader.is_trusting && results.last() == Some(&at) => checked(&[at]),
            _ => among_others(),
        };
    }
    let columns = columns(numbers, &results);
    let whole = || series.iter().copied().chain(columns.iter().map(Vec::as_slice));
    if let Some(found) = whole().filter(|it| is_it(it)).max_by_key(|it| it.last().copied()) {
        let last = &numbers[found[found.len() - 1]];
        let mut later = series.iter().filter(|it| numbers[it[0]].series > last.series);
        let is_rival = |it: &&[usize]| {
            let first = &numbers[it[0]];
            !(first.line == last.line && last.is_in_a_turn) && (it.len() > 1 || first.is_in_a_turn)
        };
        return checked(found).and(match later.any(is_rival) && case.parts.len() == 1 {
            true => among_others(),
            false => Reading::Right,
        });
    }
    if case.reader.is_trusting && is_it(&with_headings) {
        return checked(&with_headings);
    }
    if is_it(&results) {
        let words = |&at: &usize| {
            // The rank in `u3` is no name.
            let mut words = words_in(&output.beside(at)[0].replace(char::is_numeric, " "));
            words.retain(|word| !is_filler(word));
            words
        };
        // Words that differ from one number to the next are names, which may be the wrong ones.
        let labels = Vec::from_iter(results.iter().map(words));
        let is_row = |at: usize| numbers[results[at]].line == numbers[results[0]].line;
        let has_names = (1..labels.len()).any(|at| {
            let is_link =
                is_row(at) && matches!(&labels[at][..], [it] if it == "x" || it == "puis");
            !labels[at].is_empty() && labels[at] != labels[0] && !is_link
        });
        return checked(&results).and(match has_names && !case.reader.is_trusting {
            true => ask("la suite", "rien ne dit sûrement quelle valeur est laquelle dans"),
            false => Reading::Right,
        });
    }

    // In one series, a number too many is a mistake, unless it is the input.
    let is_own = |&at: &usize| !numbers[at].is_echo;
    let holds_it = |found: &[usize]| {
        let mut rest = found.iter();
        wanted.iter().all(|wanted| rest.any(|at| is(at, wanted)))
    };
    let is_shuffled = |found: &[usize]| {
        let times = |number: &Number| wanted.iter().filter(|it| *it == number).count();
        found.len() == wanted.len()
            && wanted.iter().all(|it| found.iter().filter(|at| is(at, it)).count() == times(it))
    };
    // Where the answer is made of the input, as in a sort, the order is the point.
    let count = Number::from(wanted.len() as i32);
    let items = said.input_numbers.strip_prefix(&[count]).filter(|it| it.len() == wanted.len());
    let items = items.unwrap_or(&said.input_numbers);
    let is_about_order = items.len() == wanted.len() && wanted.iter().all(|it| items.contains(it));
    let starts_with_input = |it: &[usize]| !is_own(&it[0]) && is_it(&it[1..]);
    if whole().any(starts_with_input)
        || is_it(&with_headings)
        || (holds_it(&results) && !whole().any(holds_it))
    {
        among_others()
    } else if !is_about_order && whole().chain([&results[..], &with_headings]).any(is_shuffled) {
        ask("la suite, dans un autre ordre", "l'ordre n'est pas le même dans")
    } else if let Some(doubt) = spelt_otherwise(case, wanted) {
        doubt.into()
    } else if results.is_empty() && wanted.len() == 1 {
        case.in_other_words(&case.parts[0]).into()
    } else {
        shows(output.lines.iter().map(String::as_str))
    }
}

/// The numbers that stand in one place of several lines, as a loop prints them.
fn columns(numbers: &[Printed], results: &[usize]) -> Vec<Vec<usize>> {
    let mut in_turns =
        Vec::from_iter(results.iter().copied().filter(|&at| numbers[at].is_in_a_turn));
    in_turns.sort_by_key(|&at| numbers[at].place);
    in_turns.chunk_by(|&a, &b| numbers[a].place == numbers[b].place).map(Vec::from).collect()
}
