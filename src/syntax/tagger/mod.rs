//! Cuts a line into clauses, and brings each to the one shape that the grammar knows.
//!
//! `Si x > 0 Alors Écrire x FinSi` is four clauses, so a block on one line needs no rule of its
//! own. One file holds each family of clauses, all on one [`Cursor`].

mod decimals;
mod declarations;
mod expressions;
mod loops;
mod signatures;
mod statements;

use self::expressions::Context;
use super::token::{Closer, Tok, Token, kind_at, span_of};
use super::words::{Among, Found, Hint, Words};
use crate::base::source::Span;

/// The kind of declarations that lines without a keyword continue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Variables,
    /// Variables, each of which may be followed by what it is for.
    Glossary,
    /// The fields of a record, among which no call can stand.
    Fields,
    Constants,
    Types,
}

/// A clause whose words have their roles.
pub struct Tagged<'a> {
    /// The keyword that leads it; [`Tok::Name`] if none does.
    pub head: Tok,
    pub tokens: Vec<Token>,
    /// Whether it is a keyword alone, such as `Alors` or a closer, and so nothing for the grammar.
    pub is_bare: bool,
    /// What it says of a variable in plain language.
    pub description: Option<Span>,
    /// What is left of the line.
    pub rest: &'a [Token],
}

/// What the earlier clauses of its routine say of a clause. Names have no case or accents here.
#[derive(Clone, Copy, Default)]
pub struct Around<'a> {
    pub section: Option<Section>,
    /// Whether a block opened on this line, so that a soft word such as `fin` may close it.
    pub in_one_line_block: bool,
    /// The routine whose name may follow a `Début`.
    pub unbegun: Option<&'a str>,
    /// The variable of each open `Pour`, which may precede a `Suivant`.
    pub counters: &'a [String],
}

/// Tags the clause that starts `tokens`.
pub fn clause<'a>(words: Words<'a>, tokens: &'a [Token], around: Around<'a>) -> Tagged<'a> {
    let (section, tagged) = (around.section, Vec::new());
    let mut cursor = Cursor { words, rest: tokens, tagged, section, around, description: None };
    let (head, is_bare) = cursor.clause();
    let Cursor { tagged, description, rest, .. } = cursor;
    Tagged { head, tokens: decimals::join(words, tagged), is_bare, description, rest }
}

/// A walk over one line that copies its tokens out with their roles.
struct Cursor<'a> {
    words: Words<'a>,
    rest: &'a [Token],
    tagged: Vec<Token>,
    section: Option<Section>,
    around: Around<'a>,
    description: Option<Span>,
}

impl<'a> Cursor<'a> {
    /// Returns its head, and whether it is bare.
    fn clause(&mut self) -> (Tok, bool) {
        let among = match self.section {
            Some(Section::Variables | Section::Glossary | Section::Fields) => Among::Declarations,
            _ => Among::Statements,
        };
        let brace = match self.peek() {
            Tok::BlockBrace => Some(Tok::Begin),
            Tok::CloseBrace => Some(Tok::End(Closer::Any)),
            _ => None,
        };
        if let Some(head) = brace {
            self.take(1, head);
            return (head, true);
        }
        // A row of a table of objects.
        if let keyword @ (Tok::Variables | Tok::Constants | Tok::Types) = self.peek() {
            self.take(1, keyword);
            return (self.declaration(keyword), false);
        }
        let found = self.head_by_what_follows().or_else(|| self.words.head(self.rest, among));
        let is_counter = || self.around.counters.contains(&self.words.name(self.rest[0]));
        let found = if self.next_length().is_some() && is_counter() { None } else { found };
        let Some(Found { kind: head, length }) = found else {
            let head = self.clause_without_keyword();
            return (head, head == Tok::End(Closer::For));
        };
        if self.at(Hint::Glossary) {
            self.section = Some(Section::Glossary);
        }
        self.take(length, head);
        match head {
            Tok::Program => self.skip(self.rest.len()),
            Tok::End(Closer::Program) => {
                self.skip(self.rest.iter().take_while(|token| token.kind != Tok::Semicolon).count())
            }
            Tok::Begin | Tok::End(_) => self.label(head),
            // It is refused, as the `Pour` that it should be.
            Tok::Repeat if self.counts_turns() => {
                self.tagged[0].kind = Tok::For;
                self.expression(Context::For);
                return (Tok::For, false);
            }
            Tok::Then | Tok::Do | Tok::Else => _ = self.skip_if(Tok::Comma),
            Tok::Default | Tok::Repeat => {}
            Tok::Variables | Tok::Constants | Tok::Types => {
                self.skip_if(Tok::Colon);
                if !self.at_end() {
                    return (self.declaration(head), false);
                }
            }
            _ => return (self.operands(head), false),
        }
        self.skip_if(Tok::Colon);
        (head, true)
    }

    /// `Si non` with no condition, `Suivant x Faire` and `Cas x vaut`.
    fn head_by_what_follows(&self) -> Option<Found<Tok>> {
        let reserved = |index| self.words.reserved(*self.rest.get(index)?);
        let is_else = reserved(0) == Some(Tok::If)
            && reserved(1) == Some(Tok::Not)
            && (matches!(kind_at(self.rest, 2), Tok::Newline | Tok::Colon)
                || matches!(reserved(2), Some(Tok::If | Tok::Then)));
        if is_else {
            return Some(Found { kind: Tok::Else, length: 2 });
        }
        let is_switch = kind_at(self.rest, 1) == Tok::Word
            && match self.words.kind(self.rest) {
                Some(Tok::Case) => {
                    self.words.is(self.ahead(2), Hint::Among) && self.ends_header_at(3)
                }
                _ => self.at(Hint::Next) && reserved(2) == Some(Tok::Do),
            };
        is_switch.then_some(Found { kind: Tok::Switch, length: 1 })
    }

    fn operands(&mut self, mut head: Tok) -> Tok {
        match head {
            Tok::Function | Tok::Procedure => {
                self.signature();
                if !matches!(self.words.kind(self.rest), Some(Tok::Begin | Tok::Return)) {
                    self.expression(Context::Statement);
                }
            }
            Tok::Record => {
                self.skip_if(Tok::Colon);
                self.expression(Context::Header);
            }
            Tok::If | Tok::ElseIf | Tok::While => self.expression(Context::Header),
            Tok::Switch => self.expression(Context::Subject),
            Tok::Case => self.expression(Context::Case),
            Tok::For => self.for_header(),
            Tok::Write | Tok::WriteLine => head = self.write(head),
            Tok::Read => self.read(),
            Tok::Command(command) if command.row().arity != (1..=1) => {
                self.expression(Context::Statement);
                self.unwrap_items()
            }
            Tok::Assign => self.assignment_in_words(),
            _ => self.expression(Context::Statement),
        }
        self.skip_if(Tok::Colon);
        head
    }

    /// Takes the name in `Fin Somme`, `FinPour i` or `Début Si`, and the point in `Fin.`.
    fn label(&mut self, keyword: Tok) {
        use Tok::*;
        let next = self.keyword();
        let length = match next {
            Some(Found { kind: While, length }) if keyword == Begin => length,
            _ => 1,
        };
        let is_call = self.rest.first().is_some_and(|&word| {
            self.words.has_routine(word)
                && self.around.unbegun != Some(&self.words.name(word))
                && !matches!(keyword, End(Closer::Any | Closer::Routine))
        });
        let is_last = matches!(kind_at(self.rest, length), Newline | Semicolon | Dot);
        let is_clause = next.is_some_and(|next| match next.kind {
            Else => keyword != Begin,
            kind => matches!(kind, End(_) | Write | WriteLine | Return | Break | Do | Repeat),
        });
        let is_followed = kind_at(self.rest, length + 1) == Word;
        if self.peek() == Word && is_last && !is_clause && !is_call && !is_followed {
            self.take(length, next.map_or(Name, |next| next.kind));
        }
        self.skip_if(Dot);
    }

    fn clause_without_keyword(&mut self) -> Tok {
        if self.is_case_label() {
            self.imply(Tok::Case);
            return self.operands(Tok::Case);
        }
        let is_bullet = self.peek() == Tok::Minus
            && kind_at(self.rest, 1) == Tok::Word
            && (matches!(kind_at(self.rest, 2), Tok::Colon | Tok::Comma)
                || self.words.is(&self.rest[2..], Hint::Is));
        self.skip((is_bullet && self.section.is_some()).into());
        if let Some(keyword) = self.implied_declaration() {
            self.imply(keyword);
            return self.declaration(keyword);
        }
        if let Some(length) = self.next_length() {
            for _ in 0..length {
                self.take(1, if self.at(Hint::Next) { Tok::End(Closer::For) } else { Tok::Name });
            }
            return Tok::End(Closer::For);
        }
        self.assignment_or_call();
        Tok::Name
    }

    /// `3 fois`, `n fois`.
    fn counts_turns(&self) -> bool {
        self.words.is(self.ahead(1), Hint::Turns)
            && self.ends_header_at(2)
            && self.words.any_head(self.rest).is_none()
    }

    /// `1, 2 :` without its `Cas`.
    fn is_case_label(&self) -> bool {
        let in_label = |token: &&Token| {
            token.kind.is_literal() || matches!(token.kind, Tok::Comma | Tok::Range | Tok::Minus)
        };
        let length = self.rest.iter().take_while(in_label).count();
        length > 0 && kind_at(self.rest, length) == Tok::Colon
    }

    /// The length of `i Suivant`, `Suivant i` or `Suivant`, which close a `Pour`.
    fn next_length(&self) -> Option<usize> {
        let length = self.rest.iter().take(3).take_while(|token| token.kind == Tok::Word).count();
        let says_next = |at: usize| self.words.is(&self.rest[at..], Hint::Next);
        let closes = (1..=2).contains(&length)
            && kind_at(self.rest, length).ends_statement()
            && (0..length).any(says_next)
            && !self.words.has_routine(self.rest[0]);
        closes.then_some(length)
    }

    fn peek(&self) -> Tok {
        kind_at(self.rest, 0)
    }

    /// The tokens from the one at `index` on.
    fn ahead(&self, index: usize) -> &'a [Token] {
        self.rest.get(index..).unwrap_or_default()
    }

    fn at_end(&self) -> bool {
        self.peek().ends_statement()
    }

    fn at(&self, hint: Hint) -> bool {
        self.words.is(self.rest, hint)
    }

    fn keyword(&self) -> Option<Found<Tok>> {
        self.words.keyword(self.rest)
    }

    fn skip(&mut self, count: usize) {
        self.rest = &self.rest[count..];
    }

    fn skip_if(&mut self, kind: Tok) -> bool {
        let found = self.peek() == kind;
        self.skip(found.into());
        found
    }

    fn skip_hint(&mut self, hint: Hint) -> bool {
        let length = self.words.hint(self.rest, hint);
        self.skip(length.unwrap_or(0));
        length.is_some()
    }

    /// Copies `count` tokens out as one of the given kind.
    fn take(&mut self, count: usize, kind: Tok) {
        self.tagged.push(Token { kind, span: span_of(&self.rest[..count]) });
        self.skip(count);
    }

    /// Adds a token that the author left out.
    fn imply(&mut self, kind: Tok) {
        let after_last = || self.tagged.last().map_or(0, |last| last.span.end);
        let at = self.rest.first().map_or_else(after_last, |next| next.span.start);
        self.tagged.push(Token { kind, span: Span::new(at, at) });
    }

    /// Adds one that goes with what was just tagged.
    fn imply_after(&mut self, kind: Tok) {
        let end = self.tagged.last().map_or(0, |last| last.span.end);
        self.tagged.push(Token { kind, span: Span::new(end, end) });
    }

    /// Takes a word as a name, unless it is reserved.
    fn name(&mut self) {
        if self.peek() == Tok::Word {
            self.take(1, self.words.reserved(self.rest[0]).unwrap_or(Tok::Name));
        }
    }

    /// Runs `tag` on the next `count` tokens alone.
    fn within(&mut self, count: usize, tag: impl FnOnce(&mut Self)) {
        let whole = self.rest;
        self.rest = &whole[..count];
        tag(self);
        self.rest = &whole[count - self.rest.len()..];
    }
}
