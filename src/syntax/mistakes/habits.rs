//! Guesses about other languages' ways, in a line that no repair makes right.

use super::Mistake;
use super::refused::Refused;
use crate::base::diagnostic::{Diagnostic, SyntaxError, Wording};
use crate::syntax::token::{Tok, Token, span_of, unmatched};
use crate::syntax::words::Hint;
use crate::value::builtins::Builtin;

impl Refused<'_> {
    /// `if`, `while`, or half a `TantQue`.
    pub(super) fn other_head(&self) -> Option<Mistake> {
        let (first, next) = (self.tokens[0], self.tokens.get(1).copied()?);
        let (meant, head) = match self.words.find_hint(&[first], |hint| match hint {
            Hint::Instead(head) => Some(head),
            _ => None,
        })? {
            Tok::If => ("Si", Tok::If),
            Tok::For => ("Pour", Tok::For),
            Tok::While => ("TantQue", Tok::While),
            _ => ("Écrire", Tok::Write),
        };
        let is_followed = matches!(next.kind, Tok::Name | Tok::OpenParen) || next.kind.is_literal();
        (is_followed && !self.words.knows(first) && !self.words.name(next).starts_with('q')).then(
            || Mistake { error: self.instead(&[first], meant.into(), true), meant: Some(head) },
        )
    }

    /// `Dépiler p`, `Ajouter 3 à t`.
    pub(super) fn call_without_brackets(&self) -> Option<Diagnostic> {
        let builtin = Builtin::named(self.words.text(self.tokens[0]))?;
        let is_call =
            self.at == 1 && builtin.acts() && !self.tokens.iter().any(|token| token.kind.assigns());
        is_call.then(|| self.instead(self.tokens, builtin.signature().into(), false))
    }

    /// `(i, j)` for `[i, j]`.
    pub(super) fn pair(&self) -> Option<Diagnostic> {
        let tokens = self.tokens;
        let start = unmatched(tokens, (0..self.at).rev(), Tok::opens, Tok::closes)?;
        let end = unmatched(tokens, self.at..tokens.len(), Tok::closes, Tok::opens)?;
        let before = tokens[..start].last()?.kind;
        let is_value = before.opens()
            || before.assigns()
            || before.is_binary_operator()
            || matches!(before, Tok::Comma | Tok::Colon | Tok::In | Tok::If | Tok::While);
        (self.found() == Tok::Comma && tokens[start].kind == Tok::OpenParen && is_value).then(
            || {
                let meant = format!("[{}]", self.quoted(&tokens[start + 1..end]));
                self.instead(&tokens[start..=end], meant.clone(), false).read_as([meant])
            },
        )
    }

    /// `dictionnaire d'entiers`.
    pub(super) fn typed_dictionary(&self) -> Option<Diagnostic> {
        let word = self.previous().filter(|word| word.kind == Tok::TypeName)?;
        let is_typed = self.words.name(word) == "dictionnaire"
            && self.tokens.get(self.at).is_some_and(|&of| self.words.name(of).starts_with('d'));
        is_typed.then(|| SyntaxError::TypedDictionary.at(word.span.to(self.place())))
    }

    /// `a < b & b < c`.
    pub(super) fn ampersand_for_and(&self) -> Option<Diagnostic> {
        let compares = |tokens: &[Token]| tokens.iter().any(|token| token.kind.compares());
        let at = self.tokens.iter().position(|token| token.kind == Tok::Ampersand)?;
        (compares(&self.tokens[..at]) && compares(&self.tokens[at..]))
            .then(|| self.instead(&self.tokens[at..=at], "ET".into(), true))
    }

    fn instead(&self, written: &[Token], meant: String, is_certain: bool) -> Diagnostic {
        let span = span_of(written);
        let error =
            SyntaxError::OtherSpelling { written: self.quoted(written), meant: meant.clone() };
        if is_certain { error.at(span).replacing(span, meant) } else { error.at(span) }
    }
}
