//! A walk over one line that copies its tokens out with their roles, and tags expressions.

use super::heads::{self, Vocabulary};
use super::keywords::{self, Found};
use super::token::{Closer, Tok, Token, kind_at, span_of};
use crate::base::source::{Source, Span};

/// Where an expression stands, which decides the words that end it or take a role in it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Context {
    Statement,
    Write,
    /// After `Si`, `TantQue` or `Selon`.
    Header,
    For,
    Case,
    /// A declared name's initial value, up to the next comma.
    Initial,
    /// One pair of brackets in a type.
    Dimensions,
}

pub struct Cursor<'a> {
    pub source: &'a Source,
    pub vocabulary: &'a Vocabulary,
    /// What is left of the line.
    pub rest: &'a [Token],
    pub tagged: Vec<Token>,
    /// Whether a block opened on this line, so that a soft word such as `fin` may close it.
    pub in_one_line_block: bool,
}

impl Cursor<'_> {
    pub fn peek(&self) -> Tok {
        kind_at(self.rest, 0)
    }

    pub fn at_end(&self) -> bool {
        matches!(self.peek(), Tok::Newline | Tok::Semicolon)
    }

    pub fn at_word(&self, words: &str) -> bool {
        keywords::is_word(self.source, self.rest.first(), words)
    }

    pub fn keyword(&self) -> Option<Found<Tok>> {
        keywords::find(self.source, self.rest)
    }

    pub fn skip(&mut self, count: usize) {
        self.rest = &self.rest[count..];
    }

    pub fn skip_if(&mut self, kind: Tok) -> bool {
        let found = self.peek() == kind;
        self.skip(found.into());
        found
    }

    /// Copies `count` tokens out as one of the given kind.
    pub fn take(&mut self, count: usize, kind: Tok) {
        self.tagged.push(Token { kind, span: span_of(&self.rest[..count]) });
        self.skip(count);
    }

    /// Adds a token that the author left out.
    pub fn imply(&mut self, kind: Tok) {
        let after_last = || self.tagged.last().map_or(0, |last| last.span.end);
        let at = self.rest.first().map_or_else(after_last, |next| next.span.start);
        self.tagged.push(Token { kind, span: Span::new(at, at) });
    }

    /// Takes a word as a name, unless it is reserved.
    pub fn name(&mut self) {
        if self.peek() == Tok::Word {
            self.take(1, keywords::reserved(self.source, self.rest[0]).unwrap_or(Tok::Name));
        }
    }

    /// Tags tokens up to the end of the clause, or of the part of it that `context` covers.
    pub fn expression(&mut self, context: Context) {
        let mut depth = 0_usize;
        while let Some(&token) = self.rest.first() {
            let after_value = self.tagged.last().is_some_and(|last| last.kind.ends_value());
            match token.kind {
                Tok::Semicolon if depth == 0 => return,
                Tok::Comma if depth == 0 && context == Context::Initial => return,
                Tok::Colon
                    if depth == 0
                        && matches!(context, Context::Header | Context::For | Context::Case) =>
                {
                    return;
                }
                kind if kind.closes() && depth == 0 && context == Context::Initial => return,
                Tok::Semicolon if context != Context::For => self.take(1, Tok::Comma),
                Tok::Arrow if self.source.slice(token.span).starts_with('<') => {
                    self.less_than_negative(token)
                }
                Tok::Word if depth == 0 && self.starts_clause(context, after_value) => return,
                Tok::Word if after_value => self.operator(context),
                Tok::Word => self.name(),
                kind => self.take(1, kind),
            }
            depth = (depth + usize::from(token.kind.opens()))
                .saturating_sub(token.kind.closes().into());
            if depth == 0 && context == Context::Dimensions {
                return;
            }
        }
    }

    /// In an expression, `x<-1` is `x < -1`.
    fn less_than_negative(&mut self, arrow: Token) {
        let Span { start, end } = arrow.span;
        let spaced = self.rest.get(1).is_none_or(|next| !arrow.touches(*next));
        if end - start != 2
            || (spaced && !self.tagged.last().is_some_and(|last| last.touches(arrow)))
        {
            // `Si x <- 1` is more likely an assignment out of place.
            return self.take(1, Tok::Arrow);
        }
        self.tagged.push(Token { kind: Tok::Less, span: Span::new(start, start + 1) });
        self.tagged.push(Token { kind: Tok::Minus, span: Span::new(start + 1, end) });
        self.skip(1);
    }

    /// Whether the next word starts another clause on the same line.
    fn starts_clause(&self, context: Context, after_value: bool) -> bool {
        let Some(keyword) = self.keyword() else { return false };
        let is_reserved = keywords::reserved(self.source, self.rest[0]).is_some();
        let follows_head =
            matches!(self.tagged[..], [Token { kind: Tok::Return | Tok::Write, .. }]);
        match keyword.kind {
            Tok::Then | Tok::Do | Tok::Else | Tok::ElseIf => true,
            Tok::End(_) if is_reserved => true,
            Tok::End(Closer::Any) => after_value && self.in_one_line_block,
            Tok::End(_) => (after_value || follows_head) && self.in_one_line_block,
            _ if !after_value => false,
            Tok::Until if context == Context::For => false,
            Tok::Until | Tok::While | Tok::Case | Tok::Default => self.in_one_line_block,
            Tok::Write | Tok::Read | Tok::Return | Tok::Break => {
                matches!(context, Context::Header | Context::For)
                    && heads::keyword(self.source, self.rest, self.vocabulary).is_some()
            }
            _ => false,
        }
    }

    /// Tags a word that follows a value.
    fn operator(&mut self, context: Context) {
        let Some(Found { kind, length }) = self.keyword() else { return self.name() };
        match (kind, context) {
            (Tok::And | Tok::Or | Tok::Div | Tok::Mod, _)
            | (Tok::NoNewline, Context::Write)
            | (Tok::From | Tok::To | Tok::In, Context::For) => self.take(length, kind),
            (Tok::Until, Context::For) => self.take(length, Tok::To),
            (Tok::Step, Context::For) => self.step(length),
            (Tok::To, Context::Case | Context::Dimensions) => self.take(length, Tok::Range),
            _ => self.name(),
        }
    }

    /// `pas`, `par pas de`, `pas =`. With nothing after it, the `de` of `pas de` is a variable.
    fn step(&mut self, length: usize) {
        let next = self
            .rest
            .get(length)
            .map(|&next| keywords::reserved(self.source, next).unwrap_or(next.kind));
        let has_value =
            matches!(next, Some(Tok::Word | Tok::Integer | Tok::Real | Tok::Minus | Tok::Plus))
                || matches!(next, Some(Tok::OpenParen | Tok::Equal));
        self.take(if has_value { length } else { length.saturating_sub(1).max(1) }, Tok::Step);
        self.skip_if(Tok::Equal);
    }
}
