//! Other notations for things that the language has, and how the course writes each.
//!
//! They are refused rather than accepted because each means something else somewhere. This is only
//! asked about a clause that makes no sense as it is.

use super::Mistake;
use super::refused::Refused;
use crate::base::diagnostic::{Diagnostic, SyntaxError, Wording};
use crate::syntax::token::{Tok, Token, kind_at, place_length, span_of};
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

    pub(super) fn other_notation(&self) -> Option<Diagnostic> {
        let Self { words, tokens, .. } = *self;
        let text = |index: usize| tokens.get(index).map_or("", |&token| words.text(token));
        if self.head() == Tok::Name && words.is(&tokens[1..], Hint::Becomes) {
            return Some(
                SyntaxError::AssignmentInWords { name: text(0).into() }.at(tokens[1].span),
            );
        }
        (0..tokens.len()).find_map(|at| {
            let (token, next) = (tokens[at], kind_at(tokens, at + 1));
            let after_value = at > 0 && tokens[at - 1].kind.ends_value();
            let touches_next = tokens.get(at + 1).is_some_and(|next| token.touches(*next));
            let before_value =
                matches!(next, Tok::Name | Tok::Integer | Tok::Real | Tok::OpenParen);
            let is_text = |index: usize| kind_at(tokens, index) == Tok::Text;
            let (length, meant, is_certain) = match (token.kind, next) {
                (Tok::Equal, Tok::Less) if touches_next => (2, "≤".into(), true),
                (Tok::Equal, Tok::Greater) if touches_next => (2, "≥".into(), true),
                (Tok::Less | Tok::Greater | Tok::Not, Tok::Equal) if after_value => {
                    (2, format!("{}=", text(at)), true)
                }
                (Tok::Dot, Tok::Integer) if touches_next && !after_value => {
                    (2, format!("0.{}", text(at + 1)), true)
                }
                (Tok::Dot, _) if after_value && (is_text(at - 1) || is_text(at + 1)) => {
                    (1, "&".into(), false)
                }
                (Tok::Integer, Tok::Integer) if text(at + 1).len() == 3 => {
                    (2, format!("{}{}", text(at), text(at + 1)), false)
                }
                (Tok::Mod | Tok::Div, Tok::OpenParen) if !after_value => {
                    (1, format!("a {} b", text(at)), false)
                }
                (Tok::Colon, _) if at == self.at && self.types_a_value() => {
                    (tokens.len() - at, format!("{} : {} ← …", text(0), text(at + 1)), false)
                }
                (Tok::Unknown, _) if text(at) == "/=" => {
                    let assigns = self.head() == Tok::Name && at == place_length(tokens);
                    (1, if assigns { "x ← x / y" } else { "≠" }.into(), false)
                }
                (Tok::Name, _)
                    if at == self.at && after_value && before_value && !is_text(at - 1) =>
                {
                    words.is(&[token], Hint::Times).then(|| (1, "*".into(), true))?
                }
                (Tok::Range, _)
                    if at == self.at
                        && self.head() != Tok::For
                        && self.find(Tok::In).is_some()
                        && !next.closes() =>
                {
                    (1, "a ≤ x ET x ≤ b".into(), false)
                }
                (Tok::And | Tok::Or, _) if next.compares() => {
                    let subject = self.last_subject(at).unwrap_or("x".into());
                    (2, format!("{} {subject} {} …", text(at), text(at + 1)), false)
                }
                _ => return None,
            };
            Some(self.instead(&tokens[at..at + length], meant, is_certain))
        })
    }

    /// `Dépiler p`, `Ajouter 3 à t`.
    pub(super) fn call_without_brackets(&self) -> Option<Diagnostic> {
        let builtin = Builtin::named(self.words.text(self.tokens[0]))?;
        let is_call = self.at == 1
            && builtin.change().is_some()
            && !self.tokens.iter().any(|token| token.kind.assigns());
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
                self.instead(&tokens[start..=end], meant, false)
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

    /// `i ← 0 : entier`.
    fn types_a_value(&self) -> bool {
        let ty = self.tokens.get(self.at + 1).map(|word| word.tagged(Tok::Word));
        (self.head(), kind_at(self.tokens, 1)) == (Tok::Name, Tok::Arrow)
            && self.words.names_a_type(ty.as_slice())
    }

    /// `a < b & b < c`.
    pub(super) fn ampersand_for_and(&self) -> Option<Diagnostic> {
        let compares = |tokens: &[Token]| tokens.iter().any(|token| token.kind.compares());
        let at = self.tokens.iter().position(|token| token.kind == Tok::Ampersand)?;
        (compares(&self.tokens[..at]) && compares(&self.tokens[at..]))
            .then(|| self.instead(&self.tokens[at..=at], "ET".into(), false))
    }

    /// The variable that was last compared before the token at `index`.
    fn last_subject(&self, index: usize) -> Option<String> {
        let is_compared = |pair: &&[Token]| pair[0].kind == Tok::Name && pair[1].kind.compares();
        self.tokens[..index].windows(2).rfind(is_compared).map(|pair| self.text(pair[0]))
    }

    fn instead(&self, written: &[Token], meant: String, is_certain: bool) -> Diagnostic {
        let span = span_of(written);
        let error =
            SyntaxError::OtherNotation { written: self.quoted(written), meant: meant.clone() };
        if is_certain { error.at(span).replacing(span, meant) } else { error.at(span) }
    }
}

/// The first bracket on the way that is `wanted`, and answers none of the `opposite` ones.
fn unmatched(
    tokens: &[Token],
    mut way: impl Iterator<Item = usize>,
    wanted: fn(Tok) -> bool,
    opposite: fn(Tok) -> bool,
) -> Option<usize> {
    let mut depth = 0;
    way.find(|&at| {
        depth += i32::from(opposite(tokens[at].kind)) - i32::from(wanted(tokens[at].kind));
        depth < 0
    })
}
