//! A clause that the grammar refuses, and what to say of it when no guess fits.

use crate::base::diagnostic::{Diagnostic, Edit, Expected, SyntaxError, Wording};
use crate::base::source::Span;
use crate::syntax::command::Command;
use crate::syntax::lexer;
use crate::syntax::token::{Tok, Token, kind_at, span_of};
use crate::syntax::words::Words;

pub struct Refused<'a> {
    pub words: Words<'a>,
    pub tokens: &'a [Token],
    /// The index of the first token that the grammar could not place.
    pub at: usize,
}

impl Refused<'_> {
    pub fn head(&self) -> Tok {
        self.tokens[0].kind
    }

    pub fn found(&self) -> Tok {
        kind_at(self.tokens, self.at)
    }

    pub fn previous(&self) -> Option<Token> {
        self.tokens[..self.at].iter().rfind(|token| !token.is_implied()).copied()
    }

    pub fn text(&self, token: Token) -> String {
        self.words.source.slice(token.span).into()
    }

    pub fn find(&self, kind: Tok) -> Option<Token> {
        self.tokens.iter().find(|token| token.kind == kind).copied()
    }

    /// The refused token, or the last one if the clause ends too soon.
    pub fn place(&self) -> Span {
        self.tokens.get(self.at).copied().or(self.previous()).unwrap_or(self.tokens[0]).span
    }

    /// The text of some tokens, as it was written.
    pub fn quoted(&self, tokens: &[Token]) -> String {
        let Span { start, end } = span_of(tokens);
        self.words.source.slice(Span::new(start.min(end), end)).into()
    }

    /// Whether a word stands more than once in the text, as a variable's name does.
    pub fn is_used_elsewhere(&self, word: Token) -> bool {
        let (text, written) = (&self.words.source.text, self.words.text(word));
        let all = text.split(|c: char| !c.is_alphanumeric() && c != '_');
        self.words.knows(word) || all.filter(|other| *other == written).nth(1).is_some()
    }

    /// Replaces some words wherever they stand in the code.
    pub fn everywhere(&self, written: &str, meant: &str) -> Vec<Edit> {
        let (source, tokens) = (self.words.source, lexer::lex(self.words).tokens);
        let places = source.text.match_indices(written);
        let spans = places.map(|(at, _)| source.span(at..at + written.len()));
        let is_code = |span: &Span| {
            tokens.binary_search_by_key(&span.start, |token| token.span.start).is_ok()
                && tokens.binary_search_by_key(&span.end, |token| token.span.end).is_ok()
        };
        spans.filter(is_code).map(|span| Edit::new(span, meant)).collect()
    }

    pub fn unexpected(&self) -> Diagnostic {
        let previous = self.previous();
        let found = self.tokens.get(self.at).copied();
        let reserved = [
            found,
            self.tokens.first().copied().filter(|_| self.found().assigns() && self.at == 1),
        ]
        .into_iter()
        .flatten()
        .find(|token| {
            self.words.reserved(token.tagged(Tok::Word)).is_some()
                && !token.kind.is_binary_operator()
        });
        if let Some(word) = reserved {
            return SyntaxError::ReservedWord { written: self.text(word) }.at(word.span);
        }
        let expected = match (self.head(), previous.map(|token| token.kind)) {
            (Tok::Function | Tok::Procedure, _) => Expected::Header,
            (Tok::Variables | Tok::Constants, _) => Expected::Declaration,
            (Tok::Types | Tok::Record, _) => Expected::TypeDefinition,
            (_, None) => Expected::Statement,
            (
                _,
                Some(
                    Tok::If | Tok::ElseIf | Tok::While | Tok::Until | Tok::Command(Command::Assert),
                ),
            ) => Expected::Condition,
            (_, Some(kind)) if kind.ends_value() || kind == Tok::Break => Expected::Operator,
            _ => Expected::Value,
        };
        let (after, found) =
            (previous.map(|token| self.text(token)), found.map(|token| self.text(token)));
        SyntaxError::Unexpected { after, found, expected }.at(self.place())
    }
}
