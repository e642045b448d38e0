//! Guesses about words that are nearly keywords or types, or that another course may use as such.

use super::Mistake;
use super::refused::Refused;
use crate::base::diagnostic::{Diagnostic, Edit, SyntaxError, Wording};
use crate::base::french::{fold, nearest};
use crate::syntax::token::{Tok, Token, kind_at, span_of};
use crate::syntax::words::{Hint, Words, course};
use crate::value::builtins::Builtin;

/// `Ecrir n`, `Tant qe x < 3`, `FinSii`.
pub fn misspelt_head(words: Words, tokens: &[Token]) -> Option<Mistake> {
    let first = *tokens.first().filter(|token| token.kind == Tok::Name)?;
    if tokens.iter().take(2).any(|token| token.kind.assigns())
        || words.knows(first)
        || words.is(tokens, Hint::FileVerb)
        || Builtin::named(words.text(first)).is_some()
    {
        return None;
    }
    let is_word = |token: Token| words.text(token).starts_with(char::is_alphabetic);
    let two_words =
        tokens.get(..2).filter(|pair| is_word(pair[1]) && words.text(pair[1]).len() > 1);
    [Some(&tokens[..1]), two_words].into_iter().flatten().find_map(|written| {
        let glued: String = written.iter().map(|&word| words.name(word)).collect();
        let keyword = nearest(&glued, course::heads().map(|head| head.0))?;
        let meant = course::heads().find(|head| head.0 == keyword).map(|head| head.1);
        // A short word is near too many others.
        let error = || misspelt(words, written, keyword, glued.chars().count() > 4);
        // A keyword that is rightly spelt but read as a name is another mistake.
        (fold(keyword) != glued).then(|| Mistake { error: error(), meant })
    })
}

fn misspelt(words: Words, tokens: &[Token], keyword: &'static str, is_certain: bool) -> Diagnostic {
    let span = span_of(tokens);
    let written = words.source.slice(span).into();
    let error = SyntaxError::MisspeltKeyword { written, keyword, is_certain };
    error.at(span).with_mend(is_certain, [Edit::new(span, keyword)])
}

impl Refused<'_> {
    /// `Si x > 0 Alor`, `Pour i de 1 à 3 Fair`.
    pub(super) fn misspelt_link(&self) -> Option<Diagnostic> {
        let links: &[&'static str] = match self.head() {
            Tok::If | Tok::ElseIf => &["Alors"],
            Tok::While | Tok::Switch => &["Faire"],
            Tok::For => &["Faire", "dans", "allant", "variant", "chaque", "jusqu'à"],
            _ => return None,
        };
        let word = *self.tokens.get(self.at).filter(|token| token.kind == Tok::Name)?;
        let keyword = nearest(self.words.text(word), links.iter().copied())?;
        (fold(keyword) != self.words.name(word))
            .then(|| misspelt(self.words, &[word], keyword, true))
    }

    /// `ville : chaien de caractères`, `Variable x entir`.
    pub(super) fn misspelt_type(&self) -> Option<Diagnostic> {
        if self.head() != Tok::Variables && !self.head().starts_routine() {
            return None;
        }
        let candidates = self.tokens.iter().enumerate().filter(|&(index, token)| {
            (token.kind == Tok::TypeName && index + 1 == self.at)
                || (token.kind == Tok::Name && index == self.at)
        });
        candidates.into_iter().find_map(|(_, &word)| {
            let written = self.words.text(word);
            let meant = nearest(written, course::TYPES.iter().copied())?;
            let error = SyntaxError::MisspeltType { written: written.into(), meant };
            (self.words.primitive(word).is_none()
                && !self.words.names_a_type(&[word.tagged(Tok::Word)]))
            .then(|| error.at(word.span).replacing(word.span, meant))
        })
    }

    /// `montrer x`.
    pub(super) fn unknown_head(&self) -> Option<Diagnostic> {
        let (word, next) = (self.tokens[0], kind_at(self.tokens, 1));
        let leads =
            word.kind == Tok::Name && self.at == 1 && (next == Tok::Name || next.is_literal());
        let assigns = self.tokens.iter().any(|token| token.kind == Tok::Arrow);
        let is_name_of_two_words = kind_at(self.tokens, 2).assigns();
        (leads && !assigns && !is_name_of_two_words).then(|| {
            let verb = course::likely_verb(self.words.text(word));
            let (written, likely) = (self.text(word), verb.unwrap_or("…"));
            let error = SyntaxError::UnknownHead { written, likely }.at(word.span);
            error.mended_by(verb.map(|verb| Edit::new(word.span, verb)))
        })
    }

    /// `Procédure P(entF n : entier)`.
    pub(super) fn unknown_mode(&self) -> Option<Diagnostic> {
        let word = self.previous().filter(|_| self.head().starts_routine() && self.at > 3)?;
        let starts_parameter =
            matches!(self.tokens[self.at - 2].kind, Tok::OpenParen | Tok::Comma | Tok::Semicolon);
        (starts_parameter && word.kind == Tok::Name && self.found() == Tok::Name).then(|| {
            let likely = if self.words.name(word).starts_with("sor") { "var" } else { "val" };
            let error = SyntaxError::UnknownMode { written: self.text(word), likely };
            error.at(word.span).read_as(["val", "var"].map(String::from))
        })
    }
}
