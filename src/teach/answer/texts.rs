//! Reads a part of an answer that is a computed text, where a letter more is a mistake.

use super::expected::Part;
use super::tokens::words_in;
use super::{Case, Reading, Said, excerpt, shows};
use crate::teach::doubt::Doubt;

/// Whether an output repeats the input, in a case where that is not the answer.
pub fn shows_input(answer: &str, said: &Said) -> bool {
    words_in(answer) != said.input_words
        && said.lines.iter().any(|line| position(&words_in(line), &said.input_words).is_some())
}

pub fn read(case: &Case, part: &Part, wanted: &[String]) -> Reading {
    let Case { said, reader, .. } = case;
    let mut lines = Vec::from_iter(said.lines.iter().map(|line| words_in(line)));
    // `"est" & mot` leaves no space between the program's text and the answer.
    for words in &mut lines {
        let is_joined = |word: &String| {
            word.strip_suffix(&*wanted[0])
                .is_some_and(|it| it.len() > 2 && reader.wording.words.contains(it))
        };
        words
            .iter_mut()
            .filter(|word| is_joined(word))
            .for_each(|word| word.clone_from(&wanted[0]));
    }
    let is_the_input = wanted == said.input_words;
    let is_twice = lines.concat().windows(wanted.len()).filter(|it| *it == wanted).count() > 1;
    let has_echo = (!is_the_input || reader.echoes_texts || is_twice)
        && take_echo(&mut lines, &said.input_words, wanted);
    let is_computed = |word: &&String| {
        !reader.wording.words.contains(*word) && word.contains(char::is_alphabetic)
    };
    let Some(line) = lines.iter().rposition(|words| position(words, wanted).is_some()) else {
        let computed = Vec::from_iter(lines.iter().flatten().filter(is_computed).cloned());
        let mut own = case.answer.computed.iter().filter(|word| wanted.contains(word));
        let is_worded_otherwise = wanted.iter().any(|it| !case.answer.computed.contains(it))
            && own.all(|word| computed.contains(word));
        let is_spread = computed.len() > wanted.len() && computed.concat() == wanted.concat()
            || lines.len() > 1 && lines.concat().concat() == wanted.concat();
        return match (is_the_input && has_echo && computed.is_empty()) || is_worded_otherwise {
            true => case.in_other_words(part).into(),
            false if is_spread => written_otherwise("aux espaces et aux fins de ligne près", said),
            false => shows(said.last_line()),
        };
    };
    let at = position(&lines[line], wanted).unwrap_or(0);
    lines[line].drain(at..at + wanted.len());
    let has_more = lines[line..].iter().flatten().any(|word| is_computed(&word));
    let has_rival =
        has_more && case.parts.iter().all(|it| std::ptr::eq(it, part) || it.number().is_some());
    match said.lines[line].contains(part.text.trim_matches(['"', ' '])) {
        _ if reader.is_trusting => Reading::Right,
        _ if has_rival => case.in_other_words(part).into(),
        true => Reading::Right,
        false => written_otherwise("aux majuscules, aux accents et à la ponctuation près", said),
    }
}

/// Removes the first repetition of the input, unless it is only a piece of the answer there.
fn take_echo(lines: &mut [Vec<String>], input: &[String], wanted: &[String]) -> bool {
    let is_piece = |words: &[String], at: usize| {
        wanted.len() > input.len()
            && position(words, wanted)
                .is_some_and(|start| (start..start + wanted.len()).contains(&at))
    };
    lines.iter_mut().any(|words| {
        let at = position(words, input).filter(|&at| !is_piece(words, at));
        at.map(|at| words.drain(at..at + input.len())).is_some()
    })
}

fn written_otherwise(how: &str, said: &Said) -> Reading {
    let shown = excerpt(said.lines.iter().map(String::as_str));
    let reason = format!("il ne l'écrit pas tout à fait ainsi : {shown}");
    Doubt::about(format!("le texte attendu, {how}"), reason).into()
}

fn position(words: &[String], wanted: &[String]) -> Option<usize> {
    words.windows(wanted.len().max(1)).position(|window| window == wanted)
}
