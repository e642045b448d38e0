//! Finds what a text says in plain language, which a formatter must not lose.

use super::part::Part;
use super::parts::Parts;
use super::token::Tok;
use super::words::{Hint, Words};
use crate::base::source::Span;

pub fn find(words: Words, read: &Parts) -> Vec<Span> {
    let declared = (0..read.parts.len()).filter_map(|at| said_of_variables(words, &read.parts, at));
    declared.chain(read.descriptions.iter().copied()).collect()
}

/// What a declaration says beyond its types: a sentence after a heading, or `entier positif`.
fn said_of_variables(words: Words, parts: &[Part], index: usize) -> Option<Span> {
    let part = Some(&parts[index]).filter(|part| part.head == Tok::Variables)?;
    let line = |offset| words.source.line_number(offset);
    if parts[..index]
        .last()
        .is_some_and(|it| it.head == Tok::Heading && line(it.span.start) == line(part.span.start))
    {
        return Some(part.span);
    }
    let last = part.tokens.last().filter(|token| token.kind == Tok::TypeName)?;
    let text = words.source.slice(Span::new(last.span.start, part.span.end));
    let is_qualifier = |word: &str| {
        word == "nul" || words.vocabulary.synonyms.hints(word).any(|it| it == Hint::Qualifier)
    };
    text.split_whitespace().any(is_qualifier).then_some(Span::new(last.span.start, part.span.end))
}
