//! The colours of a text, from the same passes that parse it: `fin` is a keyword only where it is
//! one.

use std::ops::Range;

use super::reading::{self, Reading};
use super::token::Tok;
use super::words::{Synonyms, Vocabulary};
use crate::base::source::{Source, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Keyword,
    Type,
    Literal,
    Text,
    Comment,
}

impl Class {
    /// As a style sheet calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Keyword => "keyword",
            Self::Type => "type",
            Self::Literal => "literal",
            Self::Text => "text",
            Self::Comment => "comment",
        }
    }
}

/// The ranges of `text` that take a colour, in order.
pub fn classify(text: &str, synonyms: &Synonyms) -> Vec<(Range<usize>, Class)> {
    let source = &Source::detached(text);
    of(source, &reading::read(source, Vocabulary::with(synonyms.clone())))
}

pub(super) fn of(source: &Source, reading: &Reading) -> Vec<(Range<usize>, Class)> {
    let prose = reading.lexed.comments.iter().chain(&reading.parts.descriptions);
    let tokens = reading.parts.parts.iter().flat_map(|part| &part.tokens);
    let mut spans: Vec<(Span, Class)> = (tokens.filter(|token| !token.is_implied()))
        .filter_map(|token| Some((token.span, class(token.kind, source.slice(token.span))?)))
        .chain(prose.map(|&span| (span, Class::Comment)))
        .collect();
    spans.sort_by_key(|(span, _)| *span);
    spans.dedup_by(|(next, _), (previous, _)| next.start < previous.end);
    spans.into_iter().map(|(span, class)| (source.range(span), class)).collect()
}

fn class(kind: Tok, text: &str) -> Option<Class> {
    match kind {
        Tok::Text | Tok::UnclosedText => Some(Class::Text),
        _ if kind.is_literal() => Some(Class::Literal),
        Tok::TypeName | Tok::Array | Tok::Of => Some(Class::Type),
        Tok::Name | Tok::Word => None,
        _ => text.starts_with(char::is_alphabetic).then_some(Class::Keyword),
    }
}
