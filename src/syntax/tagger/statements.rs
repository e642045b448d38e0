//! Tags assignments, calls, `Lire` and `Écrire`.

use super::Cursor;
use super::expressions::Context;
use crate::syntax::token::{
    Tok, Token, increment, kind_at, past_brackets, place_length, places_length,
};
use crate::syntax::words::Hint;
use crate::value::builtins::{Builtin, Nature};

impl Cursor<'_> {
    pub(super) fn assignment_or_call(&mut self) {
        if let Some(kind) = increment(self.rest).filter(|_| kind_at(self.rest, 2) == Tok::Word)
            && self.ends_at(2 + place_length(self.ahead(2)))
            && !self.words.has_earlier_variable(self.rest[2])
        {
            self.take(2, kind);
        }
        let places = places_length(self.rest);
        let is_place = places.is_some()
            || (self.peek() == Tok::Word && self.words.reserved(self.rest[0]).is_none());
        let place = places.unwrap_or_else(|| place_length(self.rest));
        let (sign, after) = (kind_at(self.rest, place), self.ahead(place));
        let increment = increment(after).filter(|_| self.ends_at(place + 2));
        let in_words = self.words.operator(after).filter(|keyword| keyword.kind == Tok::Arrow);
        if is_place && (sign.assigns() || increment.is_some() || in_words.is_some()) {
            self.within(place, |cursor| cursor.expression(Context::Statement));
            self.rest = after;
            match (increment, in_words) {
                (Some(kind), _) => self.take(2, kind),
                (_, Some(words)) => {
                    self.take(words.length, Tok::Arrow);
                    self.skip_of();
                }
                _ => self.take(1, if sign == Tok::Equal { Tok::Arrow } else { sign }),
            }
        } else if self.lacks_brackets() {
            let (rest, start) = (self.rest, self.tagged.len());
            self.call_without_brackets();
            if is_one_call(&self.tagged[start..]) {
                return;
            }
            // Its error must not speak of a bracket that the author did not write.
            self.rest = rest;
            self.tagged.truncate(start);
        }
        let before = self.rest.len();
        self.expression(Context::Statement);
        if self.tagged.is_empty() && self.rest.len() == before {
            self.take(1, self.peek());
        }
    }

    /// Whether a call that draws, or acts on a cell or a file, starts here, and has more to it than
    /// one pair of brackets.
    fn lacks_brackets(&self) -> bool {
        let Some(&word) = self.rest.first().filter(|it| it.kind == Tok::Word) else { return false };
        let has_more = match kind_at(self.rest, 1) {
            Tok::OpenParen => past_brackets(self.rest, 1).is_some_and(|end| {
                let next = kind_at(self.rest, end);
                next == Tok::RightArrow || next.is_binary_operator()
            }),
            Tok::Word if self.words.is(self.ahead(1), Hint::Of) => true,
            kind => (kind == Tok::Minus || self.starts_value(1)) && !self.ends_at(1),
        };
        let builtin = || Builtin::named(&self.words.spelling(word));
        has_more
            && !(self.words.has_routine(word) || self.words.has_earlier_variable(word))
            && (self.at(Hint::ColouredPlot)
                || builtin()
                    .is_some_and(|it| matches!(it.nature(), Nature::Drawing | Nature::Shared)))
    }

    /// `Avancer de 100`, `Fermer f`, or AlgoBox's `TRACER_SEGMENT (a, b)->(c, d)`.
    fn call_without_brackets(&mut self) {
        let opens = Builtin::named(&self.words.spelling(self.rest[0])) == Some(Builtin::Open);
        self.take(1, Tok::Name);
        let arrow = past_brackets(self.rest, 0).filter(|&end| {
            [0, end, end + 1].map(|at| kind_at(self.rest, at))
                == [Tok::OpenParen, Tok::RightArrow, Tok::OpenParen]
        });
        let second = arrow.and_then(|arrow| past_brackets(self.rest, arrow + 1));
        if let Some((arrow, end)) = arrow.zip(second) {
            self.take(1, Tok::OpenParen);
            self.within(arrow - 2, |cursor| cursor.expression(Context::Statement));
            self.take(3, Tok::Comma);
            self.within(end - arrow - 3, |cursor| cursor.expression(Context::Statement));
            return self.take(1, self.peek());
        }
        if kind_at(self.rest, 1) == Tok::Minus || kind_at(self.rest, 1) == Tok::OpenParen {
            self.skip_hint(Hint::Of);
        }
        self.skip_of();
        self.imply(Tok::OpenParen);
        self.expression(if opens { Context::Opening } else { Context::Statement });
        self.imply_after(Tok::CloseParen);
    }

    /// The `de` of `x prend la valeur de y`, unless it is the value.
    fn skip_of(&mut self) {
        let length = self.words.hint(self.rest, Hint::Of).unwrap_or(0);
        let is_last_word = kind_at(self.rest, length) == Tok::Word && self.rest.len() == length + 1;
        if self.starts_value(length) || (is_last_word && !self.ends_at(length)) {
            self.skip(length);
        }
    }

    /// Whether the statement ends before the token at `index`.
    fn ends_at(&self, index: usize) -> bool {
        use Tok::*;
        matches!(kind_at(self.rest, index), Newline | Semicolon | CloseBrace)
            || matches!(
                self.words.kind(self.ahead(index)),
                Some(End(_) | Else | ElseIf | Until | While)
            )
    }

    /// What follows `Affecter`: `à N la valeur 0`, or `la valeur 0 à N`.
    pub(super) fn assignment_in_words(&mut self) {
        let start = 1 + self.words.hint(self.ahead(1), Hint::TheVariable).unwrap_or(0);
        let value = start + place_length(self.ahead(start));
        if self.words.kind(self.rest) == Some(Tok::To)
            && self.words.is(self.ahead(value), Hint::TheValue)
        {
            self.skip(start);
            self.within(value - start, |cursor| cursor.expression(Context::Statement));
            self.take(self.words.hint(self.rest, Hint::TheValue).unwrap_or(0), Tok::Arrow);
        } else {
            self.skip_hint(Hint::TheValue);
        }
        self.expression(Context::Assigned);
    }

    /// Returns the head, which AlgoBox's star turns into [`Tok::WriteLine`].
    pub(super) fn write(&mut self, head: Tok) -> Tok {
        self.tagged[0].kind = Tok::Write;
        let head = if self.skip_if(Tok::Star) { Tok::WriteLine } else { head };
        self.items(Context::Write);
        head
    }

    pub(super) fn read(&mut self) {
        self.items(Context::Statement);
    }

    /// What comes before the name in `Saisir un entier positif n`.
    fn skip_type(&mut self) {
        let Some(mut length) = self.words.hint(self.rest, Hint::Article) else { return };
        let Some(ty) = self.words.built_in_type(self.ahead(length)) else { return };
        length += ty.length;
        length += self.words.hint(self.ahead(length), Hint::Qualifier).unwrap_or(0);
        if kind_at(self.rest, length) == Tok::Word {
            self.skip(length);
        }
    }

    fn items(&mut self, context: Context) {
        self.skip_if(Tok::Colon);
        if context != Context::Write {
            // In one word, it is a variable's name.
            let the_user = self.words.hint(self.rest, Hint::TheUser).filter(|&length| length > 1);
            self.skip(the_user.unwrap_or(0));
            self.skip_type();
        }
        let the_value = self.words.hint(self.rest, Hint::TheValue).unwrap_or(0);
        if the_value > 1 && kind_at(self.rest, the_value) == Tok::Word {
            self.skip(the_value);
        }
        self.expression(context);
        self.unwrap_items();
        if context != Context::Write {
            // `Saisir a et b`.
            let joiners = self.tagged.iter_mut().filter(|token| token.kind == Tok::And);
            joiners.for_each(|token| token.kind = Tok::Comma);
        }
    }

    /// Drops the parentheses of `Écrire(a, b)`, which wrap the items only if they close at the end.
    pub(super) fn unwrap_items(&mut self) {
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
}

/// Whether a name is followed by one pair of brackets, in which no value follows another.
fn is_one_call(tokens: &[Token]) -> bool {
    let follows = |[left, right]: &[Token; 2]| {
        left.kind.ends_value() && (right.kind == Tok::Name || right.kind.is_literal())
    };
    past_brackets(tokens, 1) == Some(tokens.len()) && !tokens.array_windows().any(follows)
}
