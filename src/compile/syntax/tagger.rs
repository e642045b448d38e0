//! Cuts a line into clauses, and brings each to the one shape that the grammar knows.
//!
//! `Si x > 0 Alors Écrire x FinSi` is four clauses, so a block on one line needs no rule of its
//! own.

use super::cursor::{Context, Cursor};
use super::token::{Closer, Tok, Token, kind_at, past_brackets, place_length};
use super::{heads, keywords};
use crate::base::french::fold;

/// The kind of declarations that lines without a keyword continue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Variables,
    Constants,
    Types,
}

/// Words that head a part of a specification.
pub const HEADINGS: &str = "donnee donnees entree entrees sorties sortie resultats role but \
                            traitement initialisation auteur";

impl Cursor<'_> {
    /// Tags the next clause, and returns the keyword that leads it; [`Tok::Name`] if none does.
    ///
    /// A clause that is only a keyword, such as `Alors` or a closer, leaves no tagged token.
    pub fn clause(&mut self, section: Option<Section>) -> Tok {
        let Some(keyword) = heads::keyword(self.source, self.rest, self.vocabulary) else {
            return self.clause_without_keyword(section);
        };
        let head = keyword.kind;
        self.take(keyword.length, head);
        match head {
            Tok::Program => self.skip(self.rest.len()),
            Tok::End(Closer::Program) => {
                self.skip(self.rest.iter().take_while(|token| token.kind != Tok::Semicolon).count())
            }
            Tok::Begin | Tok::End(_) => self.label(head),
            Tok::Then | Tok::Do | Tok::Else | Tok::Default | Tok::Repeat => {}
            Tok::Variables | Tok::Constants | Tok::Types => {
                self.skip_if(Tok::Colon);
                if !self.at_end() {
                    return self.declaration(head);
                }
            }
            _ => return self.operands(head),
        }
        self.skip_if(Tok::Colon);
        self.tagged.clear();
        head
    }

    fn operands(&mut self, head: Tok) -> Tok {
        match head {
            Tok::Function | Tok::Procedure => {
                self.signature();
                if self.keyword().is_none_or(|next| !matches!(next.kind, Tok::Begin | Tok::Return))
                {
                    self.expression(Context::Statement);
                }
            }
            Tok::Record => {
                self.skip_if(Tok::Colon);
                self.expression(Context::Header);
            }
            Tok::If | Tok::ElseIf | Tok::While | Tok::Switch => self.expression(Context::Header),
            Tok::Case => self.expression(Context::Case),
            Tok::For => self.for_header(),
            Tok::Write | Tok::Read => {
                self.skip_if(Tok::Colon);
                self.expression(if head == Tok::Write {
                    Context::Write
                } else {
                    Context::Statement
                });
                self.unwrap_items();
            }
            _ => self.expression(Context::Statement),
        }
        self.skip_if(Tok::Colon);
        head
    }

    /// Skips the name in `Fin Somme` or `FinPour i`, and the point in `Fin.`.
    fn label(&mut self, keyword: Tok) {
        let is_call = self.rest.first().is_some_and(|&word| {
            let is_own_name =
                self.vocabulary.awaiting_begin == Some(fold(&self.source.word(word.span)));
            self.vocabulary.has_routine(self.source, word)
                && !is_own_name
                && !matches!(keyword, Tok::End(Closer::Any | Closer::Routine))
        });
        let is_last = matches!(kind_at(self.rest, 1), Tok::Newline | Tok::Semicolon | Tok::Dot);
        let is_clause = self.keyword().is_some_and(|next| {
            matches!(
                next.kind,
                Tok::End(_)
                    | Tok::Else
                    | Tok::Write
                    | Tok::Return
                    | Tok::Break
                    | Tok::Do
                    | Tok::Repeat
            )
        });
        if self.peek() == Tok::Word
            && is_last
            && !is_clause
            && !is_call
            && kind_at(self.rest, 2) != Tok::Word
        {
            self.skip(1);
        }
        self.skip_if(Tok::Dot);
    }

    fn declaration(&mut self, keyword: Tok) -> Tok {
        let mut head = keyword;
        if keyword != Tok::Types {
            self.declarations();
        } else if self.type_definition() {
            head = Tok::Record;
        }
        if !self.keyword().is_some_and(|next| next.kind == Tok::Begin) {
            self.expression(Context::Statement);
        }
        head
    }

    fn clause_without_keyword(&mut self, section: Option<Section>) -> Tok {
        if self.is_case_label() {
            self.imply(Tok::Case);
            return self.operands(Tok::Case);
        }
        let is_bullet = self.peek() == Tok::Minus
            && kind_at(self.rest, 1) == Tok::Word
            && matches!(kind_at(self.rest, 2), Tok::Colon | Tok::Comma);
        self.skip((is_bullet && section.is_some()).into());
        if let Some(keyword) = self.implied_declaration(section) {
            self.imply(keyword);
            return self.declaration(keyword);
        }
        if let Some(length) = self.next_length() {
            self.skip(length);
            return Tok::End(Closer::For);
        }
        self.assignment_or_call();
        Tok::Name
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
        let ends = matches!(kind_at(self.rest, length), Tok::Newline | Tok::Semicolon);
        let says_next = self.rest[..length]
            .iter()
            .any(|word| keywords::is_word(self.source, Some(word), "suivant"));
        (ends
            && length <= 2
            && says_next
            && !self.vocabulary.has_routine(self.source, self.rest[0]))
        .then_some(length)
    }

    /// The keyword that a declaration written without one stands for.
    fn implied_declaration(&mut self, section: Option<Section>) -> Option<Tok> {
        if self.peek() != Tok::Word || self.is_heading() {
            return None;
        }
        let place = place_length(self.rest);
        let sign = kind_at(self.rest, place);
        let defines = place == 1 && matches!(sign, Tok::Equal | Tok::Arrow | Tok::Colon);
        let defined = self.rest.get(2..).unwrap_or_default();
        let is_record = matches!(defined, [_])
            && keywords::is_word(self.source, defined.first(), "enregistrement structure");
        let is_alias = section == Some(Section::Types)
            && sign == Tok::Equal
            && self.vocabulary.type_length(self.source, defined).is_some();
        if defines && ((is_record && sign != Tok::Arrow) || is_alias) {
            return Some(Tok::Types);
        }
        if sign.assigns() {
            return (defines && section == Some(Section::Constants)).then_some(Tok::Constants);
        }

        let rest = self.rest;
        self.declarations();
        let is_whole = self.at_end();
        let tagged = std::mem::take(&mut self.tagged);
        self.rest = rest;
        let has = |kind| tagged.iter().any(|token| token.kind == kind);
        let only_names = tagged.iter().all(|token| matches!(token.kind, Tok::Name | Tok::Comma));
        if section == Some(Section::Constants) && has(Tok::Arrow) {
            Some(Tok::Constants)
        } else if has(Tok::TypeName) || has(Tok::Array) {
            Some(Tok::Variables)
        } else {
            let is_call = self.vocabulary.has_routine(self.source, rest[0]);
            (section == Some(Section::Variables) && is_whole && only_names && !is_call)
                .then_some(Tok::Variables)
        }
    }

    /// `Entrées : a, b`, which describes the program rather than declares a variable of type `a`.
    fn is_heading(&self) -> bool {
        self.at_word(HEADINGS)
            && kind_at(self.rest, 1) == Tok::Colon
            && self.vocabulary.type_length(self.source, &self.rest[2..]).is_none()
    }

    fn assignment_or_call(&mut self) {
        let is_place =
            self.peek() == Tok::Word && keywords::reserved(self.source, self.rest[0]).is_none();
        let place = place_length(self.rest);
        let sign = kind_at(self.rest, place);
        let increment = heads::increment(self.rest.get(place..).unwrap_or_default())
            .filter(|_| self.ends_at(place + 2));
        let in_words = keywords::find(self.source, &self.rest[place..])
            .filter(|keyword| keyword.kind == Tok::Arrow);
        if is_place && (sign.assigns() || increment.is_some() || in_words.is_some()) {
            let after = &self.rest[place..];
            self.rest = &self.rest[..place];
            self.expression(Context::Statement);
            self.rest = after;
            match (increment, in_words) {
                (Some(kind), _) => self.take(2, kind),
                (_, Some(words)) => self.take(words.length, Tok::Arrow),
                _ => self.take(1, if sign == Tok::Equal { Tok::Arrow } else { sign }),
            }
        }
        let before = self.rest.len();
        self.expression(Context::Statement);
        if self.tagged.is_empty() && self.rest.len() == before {
            self.take(1, self.peek());
        }
        self.read_as_function();
    }

    /// Whether the statement ends before the token at `index`.
    fn ends_at(&self, index: usize) -> bool {
        let next = keywords::find(self.source, self.rest.get(index..).unwrap_or_default());
        matches!(kind_at(self.rest, index), Tok::Newline | Tok::Semicolon)
            || next.is_some_and(|next| {
                matches!(next.kind, Tok::End(_) | Tok::Else | Tok::ElseIf | Tok::Until | Tok::While)
            })
    }

    /// `x ← Lire()` as `Lire x`.
    fn read_as_function(&mut self) {
        if let [.., arrow, verb, open, close] = self.tagged[..]
            && [arrow.kind, open.kind, close.kind] == [Tok::Arrow, Tok::OpenParen, Tok::CloseParen]
            && keywords::is_word(self.source, Some(&verb), "lire saisir")
            && !self.vocabulary.has_routine(self.source, verb)
        {
            self.tagged.truncate(self.tagged.len() - 4);
            self.tagged.insert(0, verb.tagged(Tok::Read));
        }
    }

    /// Drops the parentheses of `Écrire(a, b)`, which wrap the items only if they close at the end.
    fn unwrap_items(&mut self) {
        let end = self.tagged.len()
            - usize::from(self.tagged.last().is_some_and(|last| last.kind == Tok::NoNewline));
        if kind_at(&self.tagged, 1) == Tok::OpenParen
            && past_brackets(&self.tagged, 1) == Some(end)
            && self.tagged[end - 1].kind == Tok::CloseParen
        {
            self.tagged.remove(end - 1);
            self.tagged.remove(1);
        }
    }

    fn for_header(&mut self) {
        let parenthesized = self.peek() == Tok::OpenParen;
        if parenthesized {
            self.take(1, Tok::OpenParen);
        }
        let after_next = self.rest.get(2..).and_then(|rest| keywords::find(self.source, rest));
        let names_element = after_next.is_some_and(|next| matches!(next.kind, Tok::In | Tok::From))
            && !(keywords::is_word(self.source, self.rest.get(1), "de allant variant")
                && after_next.is_some_and(|next| next.kind == Tok::From));
        let each = names_element && self.keyword().is_some_and(|keyword| keyword.kind == Tok::Each);
        if each {
            self.take(1, Tok::Each);
        }
        self.name();
        if matches!(self.peek(), Tok::Arrow | Tok::Equal) {
            self.take(1, Tok::From);
        }
        self.expression(Context::For);
        if parenthesized && self.peek() == Tok::Semicolon {
            // The C form, which `mistakes` names. Its three parts are one mistake.
            while !matches!(self.peek(), Tok::Newline)
                && self.keyword().is_none_or(|next| next.kind != Tok::Do)
            {
                self.take(1, self.peek());
            }
            return;
        }
        self.unwrap_items();
        // `(pas = -1)`, which would otherwise read as an index of the last bound.
        let is_step = |words: &[Token]| {
            words[0].kind == Tok::OpenParen
                && keywords::is_word(self.source, words.get(1), "pas")
                && words[2].kind == Tok::Equal
        };
        if let Some(open) = self
            .tagged
            .windows(3)
            .position(is_step)
            .filter(|&open| past_brackets(&self.tagged, open) == Some(self.tagged.len()))
        {
            self.tagged.pop();
            self.tagged.splice(open..open + 3, [self.tagged[open + 1].tagged(Tok::Step)]);
        }
        let counts = self.tagged.iter().any(|token| matches!(token.kind, Tok::To | Tok::Range));
        for token in &mut self.tagged {
            token.kind = match token.kind {
                Tok::From if each && !counts => Tok::In,
                Tok::In if counts => Tok::From,
                Tok::Range => Tok::To,
                kind => kind,
            };
        }
    }
}
