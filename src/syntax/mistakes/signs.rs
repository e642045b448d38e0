//! Guesses about quotes, brackets and stray signs.

use super::refused::Refused;
use crate::base::diagnostic::{Diagnostic, Edit, SyntaxError, Wording};
use crate::base::source::Span;
use crate::syntax::token::{Tok, Token, span_of, splits_decimal};

impl Refused<'_> {
    pub(super) fn quotes(&self) -> Option<Diagnostic> {
        let opening = self.find(Tok::UnclosedText)?.span.start;
        if let Some(error) = self.unopened_text() {
            return Some(error);
        }
        let text = self.words.text(self.find(Tok::UnclosedText)?);
        let quote = text.chars().next()?;
        let mut inside = text.trim_end_matches([' ', '\t', ';']);
        if self.find(Tok::OpenParen).is_some() {
            inside = inside.strip_suffix(')').unwrap_or(inside);
        }
        // After a comma, a variable may have been meant. With another text, any quote may be lost.
        let is_sure = self.find(Tok::Text).is_none()
            && !inside[quote.len_utf8()..].contains([',', '+', '&', '/', '"', '”', '»'])
            && inside.len() > quote.len_utf8() + 1;
        let closer = if quote == '«' { '»' } else { quote };
        let error =
            SyntaxError::UnclosedText.at(Span::new(opening, opening + quote.len_utf8() as u32));
        Some(error.with_mend(is_sure, [Edit::insert(opening + inside.len() as u32, closer)]))
    }

    /// `Écrire(Le total est ", n)`.
    fn unopened_text(&self) -> Option<Diagnostic> {
        let is_quoted = |token: &Token| matches!(token.kind, Tok::Text | Tok::UnclosedText);
        let before = &self.tokens[..self.tokens.iter().position(is_quoted)?];
        let start = before.iter().rposition(|token| {
            matches!(token.kind, Tok::Write | Tok::Arrow | Tok::Comma | Tok::OpenParen)
        })?;
        let text = &before[start + 1..];
        let is_prose = text.len() > 1 && text[..2].iter().all(|word| word.kind == Tok::Name);
        is_prose.then(|| {
            let start = text[0].span.start;
            let error = SyntaxError::UnopenedText { written: self.quoted(text) };
            error.at(span_of(text)).replacing(Span::new(start, start), "\"")
        })
    }

    /// `x ? 3`: saving as ANSI ate a sign that stood between two values.
    pub(super) fn lost_sign(&self) -> Option<Diagnostic> {
        let at = self.tokens.iter().position(|token| token.kind == Tok::Unknown)?;
        let (before, sign, after) = (&self.tokens[..at], self.tokens[at], &self.tokens[at + 1..]);
        let (previous, next) = (before.last()?.kind, after.first()?.kind);
        let is_between_values = (previous.ends_value() || previous == Tok::TypeName)
            && (next.is_literal()
                || next.opens()
                || matches!(next, Tok::Name | Tok::Minus | Tok::Not));
        // As in C: `condition ? a : b`.
        let is_choice = after.windows(2).any(|pair| pair[0].kind == Tok::Colon);
        let is_arrow =
            matches!(self.head(), Tok::Name | Tok::For | Tok::Variables | Tok::Constants)
                && !before.iter().any(|token| token.kind.assigns());
        (is_between_values
            && !is_choice
            && matches!(self.words.source.slice(sign.span), "?" | "�" | "¬"))
        .then(|| {
            let error = SyntaxError::LostSign { written: self.text(sign), is_arrow }.at(sign.span);
            match is_arrow {
                true => error.replacing(sign.span, "<-"),
                false => error.read_as(["<=", ">=", "<>"].map(String::from)),
            }
        })
    }

    pub(super) fn unknown_character(&self) -> Option<Diagnostic> {
        let token = self.find(Tok::Unknown).or(self.find(Tok::Bar))?;
        let character = self.words.source.slice(token.span).chars().next()?;
        // The first of the bytes that UTF-8 gives to a sign or an accent, read as a letter.
        let follows_first_byte =
            self.words.source.line_before(token.span.start).ends_with(['â', 'Ã']);
        let error = match character {
            '†' | '‰' | '©' | '¨' if follows_first_byte => SyntaxError::TwiceEncoded,
            _ => SyntaxError::UnknownCharacter(character),
        };
        Some(error.at(token.span))
    }

    pub(super) fn brackets(&self) -> Option<Diagnostic> {
        let sign = |token: Token| self.words.source.slice(token.span).chars().next().unwrap_or('(');
        let mut open: Vec<Token> = Vec::new();
        for &token in self.tokens {
            if token.kind.opens() {
                open.push(token);
            } else if token.kind.closes() {
                let Some(opener) = open.pop() else {
                    return Some(SyntaxError::UnopenedBracket(sign(token)).at(token.span));
                };
                if !matches!(
                    (sign(opener), sign(token)),
                    ('(', ')') | ('[', ']') | ('{', '}') | ('⌊', '⌋') | ('⌈', '⌉') | ('|', '|')
                ) {
                    return Some(SyntaxError::UnclosedBracket(sign(opener)).at(opener.span));
                }
            }
        }
        open.pop().map(|opener| SyntaxError::UnclosedBracket(sign(opener)).at(opener.span))
    }

    pub(super) fn decimal_comma(&self) -> Option<Diagnostic> {
        let comma = Some(self.at).filter(|&index| splits_decimal(self.tokens, index))?;
        let number = &self.tokens[comma - 1..=comma + 1];
        let written = self.quoted(number);
        let reading = written.replace(',', ".");
        Some(SyntaxError::DecimalComma { written }.at(span_of(number)).read_as([reading]))
    }
}
