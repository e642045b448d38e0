//! The colours of a text, from the same passes that parse it: `fin` is a keyword only where it is
//! one.

use std::ops::Range;

use super::lessons::{self, Lesson};
use super::reading::{self, Reading};
use super::token::{Tok, Token};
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
    /// As a style sheet calls it, given the text that comes before.
    pub fn name(self, before: &str) -> &'static str {
        let line = before.trim_end_matches([' ', '\t']);
        match self {
            Self::Comment if !(line.is_empty() || line.ends_with('\n')) => "comment aside",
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
    Tokens::of(&reading::read(source, Vocabulary::with(synonyms.clone()))).colours(source)
}

/// The tokens of a text in the roles that the parser saw, and its plain language.
#[derive(Debug, Default)]
pub struct Tokens {
    code: Vec<Token>,
    prose: Vec<Span>,
}

impl Tokens {
    pub(super) fn of(Reading { lexed, parts, .. }: &Reading) -> Self {
        let code = parts.parts.iter().flat_map(|part| &part.tokens);
        Self {
            code: code.copied().filter(|token| !token.is_implied()).collect(),
            prose: [&lexed.comments[..], &parts.descriptions].concat(),
        }
    }

    /// The ranges that take a colour, in order.
    pub fn colours(&self, source: &Source) -> Vec<(Range<usize>, Class)> {
        let mut spans: Vec<(Span, Class)> = (self.code.iter())
            .filter_map(|token| Some((token.span, class(token.kind, source.slice(token.span))?)))
            .chain(self.prose.iter().map(|&span| (span, Class::Comment)))
            .collect();
        spans.sort_by_key(|(span, _)| *span);
        spans.dedup_by(|(next, _), (previous, _)| next.start < previous.end);
        spans.into_iter().map(|(span, class)| (source.range(span), class)).collect()
    }

    /// The keyword or the sign that holds an offset, and what there is to say of it.
    pub fn lesson_at(&self, offset: usize) -> Option<(Span, Lesson)> {
        let holds = |it: &&Token| it.span.touches(offset) && offset < it.span.end as usize;
        let token = self.code.iter().find(holds)?;
        Some((token.span, lessons::on_keyword(token.kind)?))
    }
}

fn class(kind: Tok, text: &str) -> Option<Class> {
    match kind {
        Tok::Text | Tok::UnclosedText => Some(Class::Text),
        _ if kind.is_literal() => Some(Class::Literal),
        Tok::TypeName | Tok::Array | Tok::File | Tok::Of => Some(Class::Type),
        Tok::Name | Tok::Word => None,
        _ => text.starts_with(char::is_alphabetic).then_some(Class::Keyword),
    }
}
