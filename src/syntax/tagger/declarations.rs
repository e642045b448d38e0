//! Tags declarations, bringing all their spellings to `name : type` or `type name`.

use super::expressions::Context;
use super::{Cursor, Section};
use crate::base::limits;
use crate::syntax::token::{Tok, kind_at, place_length, span_of};
use crate::syntax::words::{Hint, TypeWord};

impl Cursor<'_> {
    /// Tags what follows `Variable`, `Constante` or `Type`, and returns the clause's head.
    pub(super) fn declaration(&mut self, keyword: Tok) -> Tok {
        let mut head = keyword;
        if keyword != Tok::Types {
            self.declarations(true);
        } else if self.type_definition() {
            head = Tok::Record;
        }
        if self.is_described() && !self.at_end() && self.has_type() {
            self.description = Some(span_of(std::mem::take(&mut self.rest)));
        }
        if self.words.kind(self.rest) != Some(Tok::Begin) {
            self.expression(Context::Statement);
        }
        head
    }

    /// The keyword that a declaration written without one stands for.
    pub(super) fn implied_declaration(&mut self) -> Option<Tok> {
        if self.peek() != Tok::Word {
            return None;
        }
        let place = place_length(self.rest);
        let sign = kind_at(self.rest, place);
        let defines = place == 1 && matches!(sign, Tok::Equal | Tok::Arrow | Tok::Colon);
        let defined = self.ahead(2);
        let is_record = defined.len() == 1 && self.words.kind(defined) == Some(Tok::Record);
        let is_alias = self.section == Some(Section::Types)
            && sign == Tok::Equal
            && (self.words.type_length(defined).is_some() || self.starts_shared_type(2));
        if defines && ((is_record && sign != Tok::Arrow) || is_alias) {
            return Some(Tok::Types);
        }
        let in_words = self.words.operator(self.ahead(place));
        if in_words
            .is_some_and(|arrow| arrow.kind == Tok::Arrow && self.rest.len() > place + arrow.length)
        {
            return None;
        }
        // `N : 8` under `Constantes`.
        let has_value = sign == Tok::Colon && kind_at(defined, 0).is_literal();
        if sign.assigns() || (has_value && self.section == Some(Section::Constants)) {
            return (defines && self.section == Some(Section::Constants)).then_some(Tok::Constants);
        }

        let (rest, lists) =
            (self.rest, matches!(self.section, Some(Section::Variables | Section::Fields)));
        self.declarations(self.section.is_some());
        let (is_whole, has_type) = (self.at_end(), self.has_type());
        let tagged = std::mem::take(&mut self.tagged);
        self.rest = rest;
        let only_names = tagged.iter().all(|token| matches!(token.kind, Tok::Name | Tok::Comma));
        if self.section == Some(Section::Constants)
            && tagged.iter().any(|token| token.kind == Tok::Arrow)
        {
            return Some(Tok::Constants);
        }
        let is_list = (lists || self.is_described()) && is_whole && only_names;
        let is_call = self.words.has_routine(rest[0]) && self.section != Some(Section::Fields);
        (has_type || (is_list && !is_call)).then_some(Tok::Variables)
    }

    fn is_described(&self) -> bool {
        self.section == Some(Section::Glossary)
    }

    fn has_type(&self) -> bool {
        self.tagged.iter().any(|token| matches!(token.kind, Tok::TypeName | Tok::Array | Tok::File))
    }

    /// Tags `a, b : entier, t[3] : réel`. `is_announced` tells whether a keyword says that it is
    /// one.
    fn declarations(&mut self, is_announced: bool) {
        loop {
            self.item_among(is_announced);
            let goes_on = match self.peek() {
                Tok::Comma => !self.is_described() || !self.describes_from(1),
                Tok::Word => is_announced && self.words.reserved(self.rest[0]) == Some(Tok::And),
                _ => false,
            };
            if !goes_on {
                return;
            }
            self.take(1, Tok::Comma);
        }
    }

    /// Whether plain words start at `index`, as in `i : entier, indice en cours`.
    fn describes_from(&self, index: usize) -> bool {
        let (words, rest) = (self.words, self.ahead(index));
        let after = &rest[rest.len().min(1)..];
        let link = words.hint(after, Hint::Is).unwrap_or(0);
        let link = link + words.hint(&after[link..], Hint::Article).unwrap_or(0);
        self.has_type()
            && kind_at(rest, 1) == Tok::Word
            && !words.names_a_type(&after[link..])
            && !(words.is(rest, Hint::PlainType))
    }

    /// Tags `V = tableau[3] de réels` or `Point = Enregistrement`, after `Type`.
    /// Returns whether fields follow.
    fn type_definition(&mut self) -> bool {
        let at_record = |cursor: &Self| cursor.words.kind(cursor.rest) == Some(Tok::Record);
        if at_record(self) && kind_at(self.rest, 1) == Tok::Word {
            self.skip(1);
        }
        self.name();
        if matches!(self.peek(), Tok::Equal | Tok::Arrow | Tok::Colon) || self.at(Hint::Is) {
            self.take(self.words.hint(self.rest, Hint::Is).unwrap_or(1), Tok::Arrow);
            self.article();
        } else {
            self.imply(Tok::Arrow);
        }
        if at_record(self) {
            self.take(1, Tok::Record);
        } else if self.at_end() {
            self.imply(Tok::Record);
        } else {
            self.ty(0);
            return false;
        }
        true
    }

    pub(super) fn item(&mut self) {
        self.item_among(true);
    }

    fn item_among(&mut self, is_announced: bool) {
        let is_typed = self.type_before_name(is_announced);
        self.name();
        if self.is_described() && self.type_in_brackets() {
            return;
        }
        self.dimensions();
        // `a, b, : entier` and `n, un entier`.
        let has_article = self.words.is(self.ahead(1), Hint::Article)
            && self.words.is(self.ahead(2), Hint::PlainType);
        if self.peek() == Tok::Comma && (kind_at(self.rest, 1) == Tok::Colon || has_article) {
            self.skip(1);
        }
        let is_array = self.tagged.iter().rev().take(8).any(|token| token.kind == Tok::Array);
        if !(is_typed && self.is_described() && !is_array) {
            if is_announced && self.link_length().is_none() && self.at_dialect_type() {
                self.imply(Tok::Colon);
                self.ty(0);
            } else {
                self.type_after_name();
            }
        }
        let is_constant = kind_at(&self.tagged, 0) == Tok::Constants;
        let has_value =
            is_constant && self.peek() == Tok::Colon && kind_at(self.rest, 1).is_literal();
        if matches!(self.peek(), Tok::Arrow | Tok::Equal) || has_value {
            self.take(1, Tok::Arrow);
            self.expression(Context::Initial);
        }
    }

    /// `n (entier) : le nombre de notes`.
    fn type_in_brackets(&mut self) -> bool {
        let is_type = self.peek() == Tok::OpenParen
            && self.words.type_length(self.ahead(1)).is_some()
            && (self.words.is(self.ahead(1), Hint::PlainType)
                || self.words.is(self.ahead(1), Hint::LeadingType));
        if is_type {
            self.take(1, Tok::Colon);
            self.ty(0);
            self.skip_if(Tok::CloseParen);
        }
        is_type
    }

    /// Takes the type of `entier x` or `entier : x`, if the item has that shape.
    fn type_before_name(&mut self, is_announced: bool) -> bool {
        let is_name = kind_at(self.rest, 1) == Tok::Colon || self.words.is(self.ahead(1), Hint::Is);
        let is_dialect = is_announced && !is_name && self.at_dialect_type();
        if !self.at_type() && !is_dialect {
            return false;
        }
        let (rest, start) = (self.rest, self.tagged.len());
        let is_plain = self.at(Hint::PlainType);
        let may_flip = is_plain || self.at(Hint::LeadingType);
        self.bare_type(0);
        let has_cells = self.tagged[start..].iter().any(|token| {
            token.kind == Tok::Of && self.words.text(*token).starts_with(char::is_alphabetic)
        });
        let flipped = (may_flip || has_cells) && self.skip_if(Tok::Colon);
        let names_type =
            if is_plain && !flipped { self.at(Hint::PlainType) } else { self.at_type() };
        let is_array_name = self.tagged.len() == start + 1 && self.tagged[start].kind == Tok::Array;
        let is_sized_name = is_array_name
            && !is_dialect
            && matches!(kind_at(self.rest, 1), Tok::OpenParen | Tok::OpenBracket);
        let is_type = self.peek() == Tok::Word
            && (!names_type || is_sized_name)
            && self.link_length().is_none()
            && self.words.reserved(self.rest[0]) != Some(Tok::And);
        if !is_type {
            self.rest = rest;
            self.tagged.truncate(start);
        }
        is_type
    }

    pub(super) fn type_after_name(&mut self) {
        match self.link_length() {
            Some(length) => self.take(length, Tok::Colon),
            None if self.at_type() || self.at_article_and_type() => self.imply(Tok::Colon),
            None => return,
        }
        self.article();
        self.ty(0);
    }

    /// The length of the `:`, `en`, `est`, `de type` or `d'` that leads to a type.
    fn link_length(&self) -> Option<usize> {
        let words = self.words;
        let before_word =
            |&length: &usize| matches!(kind_at(self.rest, length), Tok::Word | Tok::Caret);
        let before_type = |&length: &usize| match kind_at(self.rest, 1) {
            Tok::Apostrophe => true,
            _ => words.type_length(self.ahead(length)).is_some() || self.starts_shared_type(length),
        };
        let colon = (self.peek() == Tok::Colon).then_some(1);
        (colon.or(words.hint(self.rest, Hint::Is)).filter(before_word))
            .or(words.hint(self.rest, Hint::Of).filter(before_type))
    }

    pub(super) fn article(&mut self) {
        if kind_at(self.rest, 1) == Tok::Word {
            self.skip_hint(Hint::Article);
        }
    }

    pub(super) fn at_type(&self) -> bool {
        self.words.type_length(self.rest).is_some()
    }

    fn at_article_and_type(&self) -> bool {
        self.at(Hint::Article) && self.words.type_length(self.ahead(1)).is_some()
    }

    fn at_dialect_type(&self) -> bool {
        !self.at_type() && self.words.awaited_type(self.rest).is_some()
    }

    pub(super) fn ty(&mut self, depth: usize) {
        self.bare_type(depth);
        while self.skip_hint(Hint::Qualifier) {}
    }

    fn bare_type(&mut self, depth: usize) {
        let has_cells = || {
            self.words.is(self.ahead(1), Hint::Of) && self.rest.len() > 2 && !self.is_described()
        };
        if self.starts_shared_type(0) && depth < limits::NESTING {
            return self.shared_type(depth);
        }
        match self.words.awaited_type(self.rest) {
            // `pile d'entiers`.
            None if self.at(Hint::ArrayType) && has_cells() && depth < limits::NESTING => {
                self.array_type(depth)
            }
            Some(found) if found.kind == TypeWord::Array && depth < limits::NESTING => {
                self.array_type(depth)
            }
            Some(found) => self.take(found.length, Tok::TypeName),
            None if self.peek() == Tok::Word => self.take(1, Tok::TypeName),
            None => return,
        }
        self.dimensions();
    }

    /// Whether the type of a pointer or of a file starts at that index.
    fn starts_shared_type(&self, index: usize) -> bool {
        let (words, rest) = (self.words, self.ahead(index));
        kind_at(rest, 0) == Tok::Caret
            || (words.is_type_word(rest, Hint::PointerType) && kind_at(rest, 1) == Tok::Word)
            || words.is_type_word(rest, Hint::FileType)
    }

    /// `^T`, `pointeur vers T`, `Fichier Texte` or `Fichier de T`.
    fn shared_type(&mut self, depth: usize) {
        let link = |hint| self.words.hint(self.ahead(1), hint).unwrap_or(0);
        if !self.at(Hint::FileType) {
            let link = if self.peek() == Tok::Caret { 0 } else { link(Hint::Towards) };
            self.take(1 + link, Tok::Caret);
            self.article();
            return self.bare_type(depth + 1);
        }
        let link = link(Hint::Of);
        self.take(1, Tok::File);
        if link > 0 {
            self.take(link, Tok::Of);
            self.bare_type(depth + 1);
        } else if self.at_type() {
            self.take(1, Tok::TypeName);
        }
    }

    fn array_type(&mut self, depth: usize) {
        let start = self.tagged.len();
        self.take(1, Tok::Array);
        let is_matrix = self.rows_and_columns();
        let has_dimensions = is_matrix || self.dimensions();
        match self.link_length() {
            Some(length) => self.take(length, Tok::Of),
            None if self.at(Hint::Of)
                && self.rest.len() > 1
                && self.words.text(self.rest[0]).len() > 1 =>
            {
                self.take(1, Tok::Of)
            }
            None if self.at(Hint::PlainType) || (is_matrix && self.peek() == Tok::Word) => {
                self.imply(Tok::Of)
            }
            None => return,
        }
        // `tableau de 5 entiers`, `tableau de n réels`.
        let counted = !has_dimensions
            && !self.at_type()
            && !self.starts_shared_type(0)
            && matches!(kind_at(self.rest, 1), Tok::Word | Tok::Caret);
        if counted && self.peek() == Tok::Integer {
            self.take(1, Tok::Integer);
        } else if counted && self.words.type_length(self.ahead(1)).is_some() {
            self.name();
        }
        // `tableau d'entiers[5]` has one dimension, like `entiers[5]`.
        let sized_after = self.at(Hint::PlainType)
            && matches!(kind_at(self.rest, 1), Tok::OpenBracket | Tok::OpenParen);
        if sized_after && self.tagged.len() == start + 2 {
            self.tagged.truncate(start);
        }
        self.bare_type(depth + 1);
    }

    /// `de 2 lignes * 3 colonnes`.
    fn rows_and_columns(&mut self) -> bool {
        let says = |at: usize, start| {
            self.rest.get(at).is_some_and(|it| self.words.name(*it).starts_with(start))
        };
        if !(self.at(Hint::Of) && says(2, "ligne") && says(5, "colon")) {
            return false;
        }
        for sign in [Tok::OpenBracket, Tok::Comma] {
            self.take(1, sign);
            self.within(1, |cursor| cursor.expression(Context::Statement));
            self.skip(1);
        }
        self.imply(Tok::CloseBracket);
        true
    }

    fn dimensions(&mut self) -> bool {
        let before = self.tagged.len();
        while matches!(self.peek(), Tok::OpenBracket | Tok::OpenParen) {
            self.expression(Context::Dimensions);
        }
        self.tagged.len() > before
    }
}
