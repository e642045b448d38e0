//! Tags expressions.

use super::Cursor;
use crate::base::source::Span;
use crate::syntax::notation::Notation;
use crate::syntax::token::{
    Closer, Tok, Token, kind_at, outside_brackets, past_brackets, splits_decimal,
};
use crate::syntax::words::{Among, Found, Hint};
use crate::value::builtins::Builtin;

/// Where an expression stands, which decides the words that end it or take a role in it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Context {
    Statement,
    Write,
    /// After `Si` or `TantQue`.
    Header,
    /// After `Selon`.
    Subject,
    For,
    Case,
    /// After `Affecter`.
    Assigned,
    /// A declared name's initial value, up to the next comma.
    Initial,
    /// After `Ouvrir` without brackets.
    Opening,
    /// One pair of brackets in a type.
    Dimensions,
}

impl Context {
    fn heads_a_block(self) -> bool {
        matches!(self, Self::Header | Self::Subject | Self::For)
    }
}

impl Cursor<'_> {
    /// Tags tokens up to the end of the clause, or of the part of it that `context` covers.
    pub(super) fn expression(&mut self, context: Context) {
        let (mut depth, mut open_bars, mut open_braces) = (0_usize, 0_usize, 0_usize);
        while let Some(&token) = self.rest.first() {
            let after_value = self.tagged.last().is_some_and(|last| last.kind.ends_value());
            match token.kind {
                _ if depth == 0 && self.ends_expression(context, after_value) => return,
                Tok::Semicolon if self.parts_an_interval() => self.take(1, Tok::Range),
                Tok::Semicolon if context != Context::For => self.take(1, Tok::Comma),
                Tok::Colon if depth == 0 && self.fills_a_list() => self.take(1, Tok::Fill),
                Tok::Colon
                    if context == Context::Write
                        && open_braces == 0
                        && after_value
                        && self.gives_a_width() =>
                {
                    self.take(1, Tok::Width)
                }
                Tok::Arrow if self.words.text(token).starts_with('<') => {
                    self.less_than_negative(token)
                }
                // `Si n = 2, Alors`.
                Tok::Comma if context.heads_a_block() && self.links_at(1) => self.skip(1),
                Tok::Bar | Tok::Or => self.bars(token, after_value, &mut open_bars),
                Tok::Unknown if context == Context::Write && self.is_final_backslash() => {
                    self.take(1, Tok::NoNewline)
                }
                Tok::Word if after_value => self.operator(context),
                Tok::Word => self.operand(context),
                kind => self.take(1, kind),
            }
            depth = (depth + usize::from(token.kind.opens()))
                .saturating_sub(token.kind.closes().into());
            open_braces = (open_braces + usize::from(token.kind == Tok::OpenBrace))
                .saturating_sub((token.kind == Tok::CloseBrace).into());
            if depth == 0 && context == Context::Dimensions {
                return;
            }
        }
    }

    fn ends_expression(&self, context: Context, after_value: bool) -> bool {
        match self.peek() {
            Tok::Semicolon | Tok::BlockBrace | Tok::CloseBrace => true,
            Tok::Colon => context.heads_a_block() || context == Context::Case,
            Tok::Word => self.starts_clause(context, after_value),
            kind => context == Context::Initial && (kind.closes() || self.ends_initial_value()),
        }
    }

    /// The `;` of `x ∈ [1 ; 5]`.
    fn parts_an_interval(&self) -> bool {
        const LONGEST: usize = 30;
        let before = &self.tagged[self.tagged.len().saturating_sub(LONGEST)..];
        let is_opening = |[test, open]: &[Token; 2]| {
            matches!(test.kind, Tok::In | Tok::NotIn) && open.kind == Tok::OpenBracket
        };
        let Some(test) = before.array_windows().rposition(is_opening) else { return false };
        let list = [&before[test + 1..], &self.rest[..self.rest.len().min(LONGEST)]].concat();
        let Some(end) = past_brackets(&list, 0) else { return false };
        let (inside, own) = (&list[1..end - 1], before.len() - test - 2);
        let parts_items = |&at: &usize| match inside[at].kind {
            Tok::Comma => !splits_decimal(inside, at),
            kind => matches!(kind, Tok::Semicolon | Tok::Range | Tok::Text),
        };
        self.words.is_mathematical(before[test])
            && kind_at(&self.tagged, 0) != Tok::For
            && outside_brackets(inside).filter(parts_items).eq([own])
    }

    /// AlgoBox's `L[1] PREND_LA_VALEUR 4:7:9`.
    fn fills_a_list(&self) -> bool {
        self.words.notation() == Notation::AlgoBox
            && kind_at(&self.tagged, 1) == Tok::OpenBracket
            && self.rest.len() > 1
    }

    /// Pascal's `Écrire x:8:2`. After a text, the colon is more likely a misplaced part of it.
    fn gives_a_width(&self) -> bool {
        let next = kind_at(self.rest, 2);
        kind_at(self.rest, 1) == Tok::Integer
            && (next.ends_statement()
                || matches!(next, Tok::Colon | Tok::Comma | Tok::CloseParen | Tok::Word))
            && self
                .tagged
                .last()
                .is_some_and(|last| last.kind != Tok::Text || last.touches(self.rest[0]))
    }

    fn links_at(&self, index: usize) -> bool {
        matches!(self.words.kind(self.ahead(index)), Some(Tok::Then | Tok::Do))
    }

    /// A comma does, as another name follows; no name starts with a digit.
    fn ends_initial_value(&self) -> bool {
        self.peek() == Tok::Comma && kind_at(self.rest, 1) != Tok::Integer
    }

    fn is_final_backslash(&self) -> bool {
        self.rest.len() == 1 && self.words.text(self.rest[0]) == "\\"
    }

    /// A `|` opens an absolute value before a value, and closes one after. `||` may be two of them.
    fn bars(&mut self, token: Token, after_value: bool, open: &mut usize) {
        let Span { start, end } = token.span;
        let count = (end - start) as usize;
        if !self.words.text(token).starts_with('|') || (after_value && *open < count) {
            return self.take(1, token.kind);
        }
        *open = if after_value { *open - count } else { *open + count };
        let kind = if after_value { Tok::CloseBar } else { Tok::OpenBar };
        self.tagged.extend((start..end).map(|at| Token { kind, span: Span::new(at, at + 1) }));
        self.skip(1);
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
        let is_reserved = self.words.reserved(self.rest[0]).is_some();
        let follows_head =
            matches!(self.tagged[..], [Token { kind: Tok::Return | Tok::Write, .. }]);
        match keyword.kind {
            Tok::Then | Tok::Do | Tok::Else | Tok::ElseIf => true,
            Tok::End(_) if is_reserved => true,
            Tok::End(Closer::Any) => after_value && self.around.in_one_line_block,
            Tok::End(_) => (after_value || follows_head) && self.around.in_one_line_block,
            _ if !after_value => false,
            Tok::Until if context == Context::For => false,
            Tok::Until | Tok::While | Tok::Case | Tok::Default => self.around.in_one_line_block,
            Tok::Write | Tok::WriteLine | Tok::Read | Tok::Return | Tok::Break | Tok::Begin => {
                context.heads_a_block() && self.words.head(self.rest, Among::Statements).is_some()
            }
            _ => false,
        }
    }

    /// Tags a word where a value starts. Some words only announce the one that follows.
    fn operand(&mut self, context: Context) {
        let previous = self.tagged.last().map(|last| last.kind);
        if self.allocates() {
            self.take(1, Tok::Name);
            self.imply(Tok::OpenParen);
            self.name();
            return self.imply_after(Tok::CloseParen);
        }
        let is_idle = match self.words.kind(self.rest) {
            _ if !self.starts_value(1) => false,
            // `Cas 1, Cas 2`.
            Some(Tok::Case) => context == Context::Case && previous == Some(Tok::Comma),
            Some(Tok::Call) => self.words.has_routine(self.rest[1]),
            // `P(var x)`.
            _ => {
                matches!(previous, Some(Tok::OpenParen | Tok::Comma))
                    && !matches!(context, Context::Write | Context::For | Context::Case)
                    && self.tagged.first().is_some_and(|first| first.kind != Tok::Read)
                    && self.marks_an_argument()
            }
        };
        if is_idle {
            return self.skip(1);
        }
        let length_of = self.length_of();
        self.name();
        if let Some(length) = length_of {
            self.take(length, Tok::Of);
        }
    }

    /// `p ← Nouveau Maillon`.
    fn allocates(&self) -> bool {
        self.words.type_length(self.ahead(1)) == Some(1)
            && Builtin::named(&self.words.spelling(self.rest[0])) == Some(Builtin::Allocate)
    }

    /// Few modes do, besides synonyms: `F(a, valeur b)` more likely lacks a comma.
    fn marks_an_argument(&self) -> bool {
        let (word, words) = (&self.rest[..1], self.words);
        let is_synonym = words.spelling(word[0]) != words.name(word[0]);
        words.is(word, Hint::ArgumentMode)
            || (is_synonym && (words.is(word, Hint::ByCopy) || words.is(word, Hint::ByCopyBack)))
    }

    /// Whether the token at `index` is a literal, or a word that cannot follow a value.
    pub(super) fn starts_value(&self, index: usize) -> bool {
        let rest = self.ahead(index);
        match kind_at(rest, 0) {
            Tok::Word => self.words.operator(rest).is_none() || kind_at(rest, 1).closes(),
            kind => kind.is_literal(),
        }
    }

    /// The length of the `de` in `longueur de t`.
    fn length_of(&self) -> Option<usize> {
        let length = self.words.hint(self.ahead(1), Hint::Of)?;
        let builtin = Builtin::named(&self.words.spelling(self.rest[0]))?;
        (builtin == Builtin::Length && kind_at(self.rest, 1 + length) == Tok::Word)
            .then_some(length)
    }

    /// Tags a word that follows a value.
    fn operator(&mut self, context: Context) {
        use Tok::*;
        let is_idle = match context {
            Context::For => self.skip_hint(Hint::Up) || self.skip_hint(Hint::Included),
            Context::Subject => self.ends_header_at(1) && self.skip_hint(Hint::Among),
            Context::Opening if self.at(Hint::On) => return self.take(1, Comma),
            _ => false,
        };
        if is_idle {
            return;
        }
        let Some(Found { kind, length }) = self.words.operator(self.rest) else {
            return self.name();
        };
        match (kind, context) {
            // `Tant que c répéter`.
            (Repeat, Context::Header | Context::For)
                if self.rest.len() == 1 && self.heads_a_loop() =>
            {
                self.skip(1)
            }
            (Not, _) if kind_at(self.rest, 1) == Equal => self.take(2, NotEqual),
            (And | Or | Xor | Div | Mod | Divisible | NotDivisible | Even | Odd, _)
            | (NoNewline, Context::Write)
            | (From | To | In, Context::For) => self.take(length, kind),
            _ if kind.compares() => self.take(length, kind),
            (Until, Context::For) => self.take(length, To),
            (Step, Context::For) => self.step(length),
            // It moves to the start of the header, wherever it was written.
            (Down, Context::For) => {
                self.take(length, Down);
                let down = self.tagged.pop();
                self.tagged.splice(1..1, down);
            }
            (To, Context::Case | Context::Dimensions) => self.take(length, Range),
            (To | In, Context::Assigned) => {
                self.take(length, To);
                self.skip_hint(Hint::TheVariable);
            }
            (In | NotIn | Empty | NotEmpty, _) => self.take(length, kind),
            _ => self.name(),
        }
    }

    fn heads_a_loop(&self) -> bool {
        matches!(kind_at(&self.tagged, 0), Tok::While | Tok::For)
    }

    /// Whether a header ends before the token at `index`.
    pub(super) fn ends_header_at(&self, index: usize) -> bool {
        matches!(kind_at(self.rest, index), Tok::Newline | Tok::Colon | Tok::BlockBrace)
            || self.words.kind(self.ahead(index)) == Some(Tok::Do)
    }

    /// `pas`, `par pas de`, `pas =`. With nothing after it, the `de` of `pas de` is a variable.
    fn step(&mut self, length: usize) {
        let next =
            self.rest.get(length).map(|&next| self.words.reserved(next).unwrap_or(next.kind));
        let has_value =
            matches!(next, Some(Tok::Word | Tok::Integer | Tok::Real | Tok::Minus | Tok::Plus))
                || matches!(next, Some(Tok::OpenParen | Tok::Equal));
        self.take(if has_value { length } else { length.saturating_sub(1).max(1) }, Tok::Step);
        self.skip_if(Tok::Equal);
    }
}
