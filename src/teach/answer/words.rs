//! Reads a part of an answer that is a choice among a few, such as `pair` or `non premier`.

use super::expected::{Part, Wanted};
use super::labels::mentions;
use super::phrase::{Judge, Phrase, Stance, is_negation, is_yes_or_no};
use super::tokens::words_in;
use super::{Case, Reading, shows};

/// The answers that only deny, whatever it is that a program denies.
const NONE: [&str; 5] = ["aucun", "aucune", "absent", "introuvable", "rien"];

pub fn read(case: &Case, part: &Part, wanted: &[String]) -> Reading {
    let Case { said, reader, .. } = case;
    let is_named = |line: &String| !mentions(std::slice::from_ref(part), line).is_empty();
    let is_named = !part.name.is_empty() && said.lines.iter().any(is_named);
    let phrase = |words: &[String]| match words {
        // « 7 n'est pas premier » says `premier = non`.
        [word] if is_named && is_yes_or_no(word) => {
            Phrase::new(&part.given_name(), is_negation(word))
        }
        _ => Phrase::of(words),
    };
    let answer = phrase(wanted);
    let mut others: Vec<Phrase> = Vec::new();
    for known in reader.known.iter().filter(|it| it.name == part.name) {
        let Wanted::Words(words) = &known.wanted else { continue };
        let known = phrase(words);
        if !others.iter().chain([&answer]).any(|other| other.has_the_words_of(&known)) {
            others.push(known);
        }
    }
    let mut rivals = [others.clone(), answer.opposites()].concat();
    rivals.retain(|rival| !rival.words.iter().all(|word| said.input_words.contains(word)));
    let judge = Judge {
        answer: &answer,
        rivals: &rivals,
        wording: reader.wording,
        is_trusting: reader.is_trusting,
    };
    let stances = Vec::from_iter(said.lines.iter().filter_map(|it| Some((it, judge.stance(it)?))));
    let having = |wanted| stances.iter().rfind(|(_, stance)| *stance == wanted).map(|it| it.0);

    let Some(&(last, _)) = stances.last() else {
        let is_only_denial = others.is_empty() && matches!(wanted, [it] if NONE.contains(&&**it));
        return unnamed(case, part, is_only_denial);
    };
    // A title may name the answer, and a later line say what it is.
    let mut later = said.lines.iter().rev().take_while(|line| !std::ptr::eq(*line, last));
    let is_title = said.lines.last() != Some(last) && reader.news(said).iter().all(|it| it != last);
    if is_title || later.any(|line| words_in(line).iter().any(|word| is_yes_or_no(word))) {
        return case.in_other_words(part).into();
    }
    // `A+` and `A-` have the same words.
    let signs = |text: &str| {
        String::from_iter(
            text.split(' ').filter_map(|it| it.chars().last()).filter(|it| "+-−<>".contains(*it)),
        )
    };
    let has_signs = reader.known.iter().any(|it| !signs(&it.text).is_empty());
    match [Stance::For, Stance::Against, Stance::Unclear].map(having) {
        [Some(line), None, None]
            if !has_signs || reader.is_trusting || signs(line) == signs(&part.text) =>
        {
            Reading::Right
        }
        [None, Some(line), None] => shows([line.as_str()].into_iter()),
        // It says one thing and its contrary, in the same terms.
        [Some(own), Some(other), None] if judge.frame(said, own) == judge.frame(said, other) => {
            shows(stances.iter().map(|it| it.0.as_str()))
        }
        // Of two answers, to deny one is to give the other.
        [None, None, None] if others.len() == 1 && reader.knows_only_words(part) => Reading::Right,
        _ => case.in_other_words(part).into(),
    }
}

/// Reads an output that names no answer at all.
fn unnamed(case: &Case, part: &Part, is_only_denial: bool) -> Reading {
    let Case { said, reader, output, .. } = case;
    let denials = reader.news(said).into_iter().flat_map(words_in).filter(|it| is_negation(it));
    match output.results().next_back().filter(|_| case.parts.len() == 1) {
        // It gives a number where it does when one is wanted, and not one that may mean « none ».
        Some((at, printed))
            if printed.line + 1 == said.lines.len()
                && !printed.number.is_small()
                && reader.habits.answers_in(printed.place) > 0 =>
        {
            shows(output.lines_of([at]))
        }
        None if is_only_denial && denials.count() == 1 => Reading::Right,
        _ => case.in_other_words(part).into(),
    }
}
