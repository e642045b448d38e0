//! The colours of a text, from the same passes that parse it: `fin` is a keyword only where it is
//! one.

use std::ops::Range;

use super::cursor::Cursor;
use super::heads::Vocabulary;
use super::token::{Tok, span_of};
use super::{lexer, lines, size};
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
pub fn classify(text: &str) -> Vec<(Range<usize>, Class)> {
    let source = &Source::detached(text);
    let lexed = lexer::lex(source);
    let mut vocabulary = Vocabulary::default();
    let lines = lines::split(source, &lexed.tokens, &vocabulary);
    vocabulary.learn_routines(source, lines.iter().map(|line| &line.tokens[..]));

    let mut spans: Vec<(Span, Class)> =
        lexed.comments.iter().map(|&span| (span, Class::Comment)).collect();
    for line in lines.iter().filter(|line| size::check(source, &line.tokens).is_ok()) {
        let (mut rest, mut in_one_line_block) = (&line.tokens[..], false);
        while let Some(first) = rest.first() {
            if first.kind == Tok::Semicolon {
                rest = &rest[1..];
                continue;
            }
            let mut cursor = Cursor {
                source,
                vocabulary: &vocabulary,
                rest,
                tagged: Vec::new(),
                in_one_line_block,
            };
            let head = cursor.clause(None);
            let written = &rest[..rest.len() - cursor.rest.len()];
            if cursor.tagged.is_empty() {
                spans.push((
                    span_of(if head == Tok::Program { &written[..1] } else { written }),
                    Class::Keyword,
                ));
            }
            spans.extend(cursor.tagged.iter().filter(|token| !token.is_implied()).filter_map(
                |token| Some((token.span, class(token.kind, source.slice(token.span))?)),
            ));
            (rest, in_one_line_block) = (cursor.rest, in_one_line_block || head.leads_block());
        }
    }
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
