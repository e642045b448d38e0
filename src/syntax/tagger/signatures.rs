//! Tags the header of a routine: its parameters with their modes, and its result.

use super::Cursor;
use crate::syntax::token::{Tok, Token, kind_at};
use crate::syntax::words::Hint;

/// How many tokens spell a parameter's mode, and whether it is copied back.
type Mode = (usize, bool);

impl Cursor<'_> {
    /// Tags what follows `Fonction` or `Procédure`.
    pub(super) fn signature(&mut self) {
        self.skip_if(Tok::Colon);
        self.name();
        if self.peek() == Tok::OpenParen {
            self.take(1, Tok::OpenParen);
            while !matches!(self.peek(), Tok::CloseParen | Tok::Newline) {
                self.parameter();
                if !matches!(self.peek(), Tok::Comma | Tok::Semicolon) {
                    break;
                }
                self.take(1, self.peek());
            }
            if self.peek() == Tok::CloseParen {
                self.take(1, Tok::CloseParen);
            }
        }
        self.results();
        self.skip_hint(Hint::AsFollows);
        self.skip_if(Tok::Colon);
    }

    /// `: entier, réel`, with or without brackets.
    fn results(&mut self) {
        let is_wrapped = matches!(self.peek(), Tok::Colon | Tok::RightArrow)
            && kind_at(self.rest, 1) == Tok::OpenParen
            && kind_at(self.rest, 2) == Tok::Word;
        if is_wrapped {
            self.take(2, Tok::Colon);
            self.ty(0);
        } else {
            self.result();
        }
        while self.peek() == Tok::Comma && kind_at(self.rest, 1) == Tok::Word {
            self.take(1, Tok::Comma);
            self.ty(0);
        }
        if is_wrapped {
            self.skip_if(Tok::CloseParen);
        }
    }

    fn result(&mut self) {
        let gives = |index| {
            self.words.is(self.ahead(index), Hint::Gives)
                && self.words.names_a_type(self.ahead(index + 1))
        };
        if self.peek() == Tok::Colon && gives(1) {
            self.skip(1);
        }
        let announces_result = self.peek() == Tok::RightArrow
            || self.words.kind(self.rest) == Some(Tok::Return)
            || self.at(Hint::Gives);
        if self.rest.len() == 2 && self.words.is(self.ahead(1), Hint::Nothing) {
            self.skip(2);
        } else if announces_result && self.rest.len() > 1 {
            self.take(1, Tok::Colon);
            self.article();
            self.ty(0);
        } else {
            self.type_after_name();
        }
    }

    fn parameter(&mut self) {
        let start = self.tagged.len();
        match self.leading_mode() {
            Some((length, true)) => self.take(length, Tok::ByCopyBack),
            Some((length, false)) => self.take(length, Tok::ByCopy),
            None => {}
        }
        self.item();
        // `n : entier par référence`.
        // Right after a name, a single word is more likely the name, after an unknown mode.
        let is_typed = self.tagged.len() > start + 1;
        if let Some((length, is_copied_back)) = self.mode(self.rest)
            && (is_typed || length > 1)
        {
            self.take(length, if is_copied_back { Tok::ByCopyBack } else { Tok::ByCopy });
            let mode = self.tagged.pop();
            self.tagged.splice(start..start, mode);
        }
    }

    fn leading_mode(&self) -> Option<Mode> {
        match self.peek() {
            Tok::At | Tok::Ampersand => Some((1, true)),
            Tok::OpenParen => {
                let (length, is_copied_back) = self.mode(self.ahead(1))?;
                (kind_at(self.rest, length + 1) == Tok::CloseParen)
                    .then_some((length + 2, is_copied_back))
            }
            _ => self.mode(self.rest).filter(|&(length, _)| self.marks_a_parameter(length)),
        }
    }

    fn mode(&self, tokens: &[Token]) -> Option<Mode> {
        let (copy, back) =
            (self.words.hint(tokens, Hint::ByCopy), self.words.hint(tokens, Hint::ByCopyBack));
        // `E/S`.
        if let Some(length) = copy.filter(|&length| kind_at(tokens, length) == Tok::Slash) {
            return Some((
                length + 1 + self.words.hint(&tokens[length + 1..], Hint::ByCopyBack)?,
                true,
            ));
        }
        back.map(|length| (length, true)).or(copy.map(|length| (length, false)))
    }

    /// Whether a mode of that length comes before a parameter, rather than being one as in
    /// `ref entier`, or its type as in `Donnée d`.
    fn marks_a_parameter(&self, length: usize) -> bool {
        let (words, rest) = (self.words, self.ahead(length));
        let is_linked = words.hint(rest, Hint::Is).is_some_and(|at| kind_at(rest, at) == Tok::Word)
            || words.hint(rest, Hint::Of).is_some_and(|at| words.names_a_type(&rest[at..]));
        let type_length = match words.is(self.rest, Hint::PascalMode) {
            true => words.hint(rest, Hint::PlainType),
            false => words.type_length(rest),
        };
        let lacks_name = type_length.map(|length| &rest[length..]).is_some_and(|after| {
            let next = kind_at(after, 0);
            next != Tok::Colon && (next != Tok::Word || words.is(after, Hint::Of))
        });
        let is_own_type = !words.is(self.rest, Hint::PascalMode) && self.at_type();
        kind_at(rest, 0) == Tok::Word && !is_linked && !is_own_type && !lacks_name
    }
}
