//! What the text of each routine, and of the main program, holds beyond its statements.

use std::collections::HashSet;

use super::ast::{BodyText, Damage, Mention, Position};
use super::blocks::Outline;
use super::part::Part;
use super::token::{Closer, Tok, kind_at};
use super::words::{Hint, Words};
use crate::base::french::fold;
use crate::base::source::Span;

/// Returns the text of each routine, and that of the main program.
pub fn gather(words: Words, parts: &[Part], outline: &Outline) -> (Vec<BodyText>, BodyText) {
    let (mut main_parts, mut shared_doubts, mut end) = (Vec::new(), HashSet::new(), 0);
    let (source, mut routines) = (words.source, Vec::new());
    for (range, &damage) in outline.routines.iter().zip(&outline.damages) {
        main_parts.extend(&parts[end..range.start]);
        end = range.end;
        let (header, text) =
            (&parts[range.start], of(words, &Vec::from_iter(&parts[range.clone()]), damage));
        if text.damage == Damage::Blocks {
            // Some of its lines may belong to the main program.
            shared_doubts.extend(text.doubtful_names.iter().cloned());
        } else if header.is_broken {
            let title = source.word(header.span);
            shared_doubts.extend(words_of(title.split('(').next().unwrap_or_default()));
        }
        routines.push(text);
    }
    main_parts.extend(&parts[end..]);
    let mut main = of(words, &main_parts, outline.damages[routines.len()]);
    main.doubtful_names.extend(shared_doubts);
    let has_line_verb = parts.iter().any(|part| part.head == Tok::WriteLine);
    routines.iter_mut().chain([&mut main]).for_each(|text| text.has_line_verb = has_line_verb);
    (routines, main)
}

fn of(words: Words, parts: &[&Part], damage: Damage) -> BodyText {
    let (source, notation) = (words.source, words.vocabulary.notation);
    let mut text = BodyText { damage, notation, ..BodyText::default() };
    for (index, part) in parts.iter().enumerate() {
        text.given.extend(given(words, &parts[index..]).into_iter().flat_map(words_of));
        if part.is_broken || damage == Damage::Blocks {
            text.damage = text.damage.max(Damage::Lines);
            text.doubtful_names.extend(words_of(&source.word(part.span)));
        }
        for (at, token) in part.tokens.iter().enumerate() {
            if matches!(token.kind, Tok::Name | Tok::Word | Tok::TypeName) {
                text.mentions.push(Mention { span: token.span, position: position(part, at) });
            }
        }
    }
    text
}

pub fn starts_with(words: Words, part: &Part, hint: Hint) -> bool {
    let keyword =
        part.tokens.first().filter(|_| matches!(part.head, Tok::Variables | Tok::Heading));
    keyword.is_some_and(|keyword| {
        let spelling = words.text(*keyword);
        let first = spelling.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        [spelling, first].iter().any(|it| words.vocabulary.synonyms.hints(it).any(|it| it == hint))
    })
}

/// The text that the first part announces as given, if it does.
fn given<'w>(words: Words<'w>, parts: &[&Part]) -> Option<&'w str> {
    let (first, rest) = parts.split_first()?;
    if first.head == Tok::Program {
        return Some(words.source.slice(first.span).split_once('(')?.1);
    }
    let is_listed = |part: &&&Part| part.head == Tok::Variables && part.tokens[0].is_implied();
    let next =
        starts_with(words, first, Hint::Given).then(|| rest.iter().find(|it| !is_listed(it)))??;
    Some(words.source.slice(Span::new(first.tokens[0].span.end, next.span.start)))
}

fn words_of(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').map(fold)
}

fn position(Part { head, tokens, .. }: &Part, at: usize) -> Position {
    let before = at.checked_sub(1).map_or(Tok::Newline, |before| tokens[before].kind);
    match (before, kind_at(tokens, at + 1)) {
        _ if tokens[at].kind == Tok::TypeName => Position::Type,
        (Tok::Dot, _) => Position::Field,
        _ if *head == Tok::End(Closer::For) => Position::Value,
        _ if matches!(head, Tok::Begin | Tok::End(_)) => Position::Label,
        (_, Tok::OpenParen) => Position::Callee,
        (Tok::Newline | Tok::Semicolon | Tok::For | Tok::Each, Tok::Arrow | Tok::From) => {
            Position::Target
        }
        _ => Position::Value,
    }
}
