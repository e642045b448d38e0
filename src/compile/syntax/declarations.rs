//! Tags declarations, bringing all their spellings to `name : type` or `type name`.

use super::cursor::{Context, Cursor};
use super::keywords::{self, TypeWord};
use super::token::{Tok, kind_at};
use crate::base::limits;

/// The type names that nobody would give to a variable.
const PLAIN_TYPES: &str = "entier entiers reel reels booleen booleens flottant numerique int";

impl Cursor<'_> {
    /// Tags `a, b : entier, t[3] : réel`.
    pub fn declarations(&mut self) {
        loop {
            self.item();
            if self.peek() != Tok::Comma {
                return;
            }
            self.take(1, Tok::Comma);
        }
    }

    /// Tags what follows `Fonction` or `Procédure`.
    pub fn signature(&mut self) {
        self.skip_if(Tok::Colon);
        self.name();
        if self.peek() == Tok::OpenParen {
            self.take(1, Tok::OpenParen);
            while !matches!(self.peek(), Tok::CloseParen | Tok::Newline) {
                self.parameter_mode();
                self.item();
                if !matches!(self.peek(), Tok::Comma | Tok::Semicolon) {
                    break;
                }
                self.take(1, self.peek());
            }
            if self.peek() == Tok::CloseParen {
                self.take(1, Tok::CloseParen);
            }
        }
        let announces_result =
            self.peek() == Tok::RightArrow || self.keyword().is_some_and(|k| k.kind == Tok::Return);
        if self.rest.len() == 2 && keywords::is_word(self.source, self.rest.get(1), "vide rien") {
            self.skip(2);
        } else if announces_result && self.rest.len() > 1 {
            self.take(1, Tok::Colon);
            self.article();
            self.ty(0);
        } else {
            self.type_after_name();
        }
        self.skip_if(Tok::Colon);
    }

    /// Tags `V = tableau[3] de réels` or `Point = Enregistrement`, after `Type`.
    /// Returns whether fields follow.
    pub fn type_definition(&mut self) -> bool {
        let record_keyword =
            |cursor: &Self| cursor.keyword().filter(|keyword| keyword.kind == Tok::Record);
        if record_keyword(self).is_some() && kind_at(self.rest, 1) == Tok::Word {
            self.skip(1);
        }
        self.name();
        if matches!(self.peek(), Tok::Equal | Tok::Arrow | Tok::Colon) || self.at_word("est") {
            self.take(1, Tok::Arrow);
            self.article();
        } else {
            self.imply(Tok::Arrow);
        }
        if record_keyword(self).is_some() {
            self.take(1, Tok::Record);
        } else if self.at_end() {
            self.imply(Tok::Record);
        } else {
            self.ty(0);
            return false;
        }
        true
    }

    fn parameter_mode(&mut self) {
        let is_in_out = self.at_word("e") && kind_at(self.rest, 1) == Tok::Slash;
        let (length, copied_back) = match self.peek() {
            Tok::At => (1, true),
            _ if is_in_out && keywords::is_word(self.source, self.rest.get(2), "s") => (3, true),
            _ if self.at_word("var variable ref es s sortie") && self.marks_next_word() => {
                (1, true)
            }
            _ if self.at_word("val e entree") && self.marks_next_word() => (1, false),
            _ => return,
        };
        if copied_back { self.take(length, Tok::ByCopyBack) } else { self.skip(length) }
    }

    /// Whether this word comes before a parameter, rather than being one as in `ref entier`.
    fn marks_next_word(&self) -> bool {
        let rest = &self.rest[1..];
        if kind_at(rest, 0) != Tok::Word {
            return false;
        }
        let is_typed =
            keywords::is_word(self.source, rest.first(), "en") && kind_at(rest, 1) == Tok::Word;
        let is_last = matches!(kind_at(rest, 1), Tok::Comma | Tok::Semicolon | Tok::CloseParen);
        !(is_typed || (is_last && keywords::is_word(self.source, rest.first(), PLAIN_TYPES)))
    }

    fn item(&mut self) {
        self.type_before_name();
        self.name();
        self.dimensions();
        if self.peek() == Tok::Comma && kind_at(self.rest, 1) == Tok::Colon {
            self.skip(1);
        }
        self.type_after_name();
        if matches!(self.peek(), Tok::Arrow | Tok::Equal) {
            self.take(1, Tok::Arrow);
            self.expression(Context::Initial);
        }
    }

    /// Takes the type of `entier x` or `entier : x`, if the item has that shape.
    fn type_before_name(&mut self) {
        if !self.at_type() {
            return;
        }
        let (rest, tagged) = (self.rest, self.tagged.len());
        let is_plain = self.at_word(PLAIN_TYPES);
        let may_flip = is_plain || self.at_word("chaine caractere");
        self.ty(0);
        let flipped = may_flip && self.skip_if(Tok::Colon);
        let names_type =
            if is_plain && !flipped { self.at_word(PLAIN_TYPES) } else { self.at_type() };
        let is_array_name =
            self.tagged.len() == tagged + 1 && self.tagged[tagged].kind == Tok::Array;
        let is_sized_name =
            is_array_name && matches!(kind_at(self.rest, 1), Tok::OpenParen | Tok::OpenBracket);
        if self.peek() != Tok::Word
            || (names_type && !is_sized_name)
            || self.link_length().is_some()
        {
            self.rest = rest;
            self.tagged.truncate(tagged);
        }
    }

    fn type_after_name(&mut self) {
        match self.link_length() {
            Some(length) => self.take(length, Tok::Colon),
            None if self.at_type() => self.imply(Tok::Colon),
            None => return,
        }
        self.article();
        self.ty(0);
    }

    /// The length of the `:`, `en`, `est`, `de type` or `d'` that leads to a type.
    fn link_length(&self) -> Option<usize> {
        let type_at = |index: usize| {
            self.rest.get(index..).and_then(|rest| self.vocabulary.type_length(self.source, rest))
        };
        let word_at = |index, words| keywords::is_word(self.source, self.rest.get(index), words);
        match kind_at(self.rest, 1) {
            Tok::Word if self.peek() == Tok::Colon => Some(1),
            Tok::Apostrophe if word_at(0, "d") => Some(2),
            Tok::Word if word_at(0, "de") && word_at(1, "type") => Some(2),
            Tok::Word
                if word_at(0, "en est sont") || (word_at(0, "de") && type_at(1).is_some()) =>
            {
                Some(1)
            }
            _ => None,
        }
    }

    fn article(&mut self) {
        if self.at_word("un une des") && kind_at(self.rest, 1) == Tok::Word {
            self.skip(1);
        }
    }

    fn at_type(&self) -> bool {
        self.vocabulary.type_length(self.source, self.rest).is_some()
    }

    fn ty(&mut self, depth: usize) {
        match keywords::find_type(self.source, self.rest) {
            Some(found) if found.kind == TypeWord::Array && depth < limits::NESTING => {
                self.array_type(depth)
            }
            Some(found) => self.take(found.length, Tok::TypeName),
            None if self.peek() == Tok::Word => self.take(1, Tok::TypeName),
            None => return,
        }
        self.dimensions();
    }

    fn array_type(&mut self, depth: usize) {
        let start = self.tagged.len();
        self.take(1, Tok::Array);
        let has_dimensions = self.dimensions();
        match self.link_length() {
            Some(length) => self.take(length, Tok::Of),
            None if self.at_word("de") && self.rest.len() > 1 => self.take(1, Tok::Of),
            None if self.at_word(PLAIN_TYPES) => self.imply(Tok::Of),
            None => return,
        }
        // `tableau de 5 entiers`, `tableau de n réels`.
        let counted = !has_dimensions && !self.at_type() && kind_at(self.rest, 1) == Tok::Word;
        if counted && self.peek() == Tok::Integer {
            self.take(1, Tok::Integer);
        } else if counted && self.vocabulary.type_length(self.source, &self.rest[1..]).is_some() {
            self.name();
        }
        // `tableau d'entiers[5]` has one dimension, like `entiers[5]`.
        let sized_after = self.at_word(PLAIN_TYPES)
            && matches!(kind_at(self.rest, 1), Tok::OpenBracket | Tok::OpenParen);
        if sized_after && self.tagged.len() == start + 2 {
            self.tagged.truncate(start);
        }
        self.ty(depth + 1);
    }

    fn dimensions(&mut self) -> bool {
        let before = self.tagged.len();
        while matches!(self.peek(), Tok::OpenBracket | Tok::OpenParen) {
            self.expression(Context::Dimensions);
        }
        self.tagged.len() > before
    }
}
