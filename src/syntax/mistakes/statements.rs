//! Guesses about lists, assignments and lines that are no statement at all.

use super::refused::Refused;
use crate::base::diagnostic::{Diagnostic, Edit, SyntaxError, Wording};
use crate::base::french::nearest;
use crate::base::source::Span;
use crate::syntax::command::Command;
use crate::syntax::token::{Tok, Token, kind_at, span_of};
use crate::syntax::words::{Hint, course};

impl Refused<'_> {
    /// A title or a sentence: words in a row, on a line that no keyword leads and nothing assigns.
    pub(super) fn sentence(&self) -> Option<Diagnostic> {
        let is_led = !self.tokens[0].is_implied() && self.head() != Tok::Name;
        let is_code =
            self.tokens.iter().any(|token| token.kind.assigns() || matches!(token.kind, Tok::Text));
        let is_word = |token: &Token| {
            matches!(token.kind, Tok::Name | Tok::TypeName | Tok::Apostrophe)
                || matches!(
                    token.kind,
                    Tok::For | Tok::And | Tok::In | Tok::NotIn | Tok::Empty | Tok::NotEmpty
                )
        };
        let in_a_row = self.tokens.windows(3).any(|words| words.iter().all(is_word));
        let is_title = self.head() == Tok::Name
            && matches!(kind_at(self.tokens, 1), Tok::Integer | Tok::Colon)
            && matches!(kind_at(self.tokens, 2), Tok::Colon | Tok::Minus | Tok::Newline)
            && self.words.text(self.tokens[0]).chars().count() > 3
            && nearest(self.words.text(self.tokens[0]), course::heads().map(|head| head.0))
                .is_none();
        let is_heading = (self.words.heading(self.tokens))
            .is_some_and(|heading| kind_at(self.tokens, heading.length) == Tok::Colon);
        let is_rule = self.tokens.len() > 3
            && self.tokens[..3].iter().all(|token| token.kind.is_binary_operator());
        let is_prose =
            !is_led && !is_code && (in_a_row || is_title) && self.foreign_construct().is_none();
        (is_prose || is_heading || is_rule).then(|| SyntaxError::Sentence.at(span_of(self.tokens)))
    }

    pub(super) fn read(&self) -> Option<Diagnostic> {
        let is_list = self.found() == Tok::Name && self.at > 1;
        (self.head() == Tok::Read && !is_list).then(|| SyntaxError::BadRead.at(self.place()))
    }

    /// `Écrire(il fait beau)`: words in a row, not all of which are variables.
    pub(super) fn unquoted_text(&self) -> Option<Diagnostic> {
        let is_word = |token: &&Token| {
            token.kind == Tok::Apostrophe
                || (token.kind != Tok::Write
                    && self.words.text(**token).starts_with(char::is_alphabetic))
        };
        let start = self.at - self.tokens[..self.at].iter().rev().take_while(is_word).count();
        let end = self.at + self.tokens[self.at..].iter().take_while(is_word).count();
        let text = &self.tokens[start..end];
        let is_stranger = |word: &Token| {
            word.kind == Tok::Name
                && !self.words.is(&[*word], Hint::Times)
                && !self.is_used_elsewhere(*word)
        };
        let is_prose =
            start < self.at && self.at < end && (text.len() > 3 || text.iter().any(is_stranger));
        (self.head() == Tok::Write && is_prose && kind_at(self.tokens, end) != Tok::OpenParen).then(
            || {
                let written = self.quoted(text);
                let reading = format!("\"{written}\"");
                SyntaxError::UnquotedText { written }.at(span_of(text)).read_as([reading])
            },
        )
    }

    /// `prix-total ← 4`.
    pub(super) fn hyphen_in_name(&self) -> Option<Diagnostic> {
        let start = usize::from(self.head() != Tok::Name);
        let is_joined = |at: usize| match self.tokens.get(at..at + 3) {
            Some(&[left, hyphen, right]) => {
                [left.kind, hyphen.kind, right.kind] == [Tok::Name, Tok::Minus, Tok::Name]
                    && left.touches(hyphen)
                    && hyphen.touches(right)
            }
            _ => false,
        };
        let hyphens = (start..).step_by(2).take_while(|&at| is_joined(at)).count();
        let name = self.tokens.get(start..=start + 2 * hyphens).filter(|_| hyphens > 0)?;
        let is_named = match self.head() {
            Tok::Name => matches!(kind_at(self.tokens, name.len()), Tok::Arrow | Tok::Colon),
            head => head == Tok::Read || head.declares() || head.starts_routine(),
        };
        is_named.then(|| {
            let written = self.quoted(name);
            let mend = self.everywhere(&written, &written.replace('-', "_"));
            SyntaxError::HyphenInName { written }.at(span_of(name)).mended_by(mend)
        })
    }

    pub(super) fn missing_comma(&self) -> Option<Diagnostic> {
        let (before, after) = (self.previous()?, *self.tokens.get(self.at)?);
        let starts_value = after.kind.is_literal() || after.kind == Tok::Name;
        if !before.kind.ends_value() || !starts_value {
            return None;
        }
        let span = before.span.to(after.span);
        let are_names = (before.kind, after.kind) == (Tok::Name, Tok::Name);
        if self.head() == Tok::Variables && are_names && !self.are_used_apart(before, after) {
            let is_typed = self.tokens.iter().any(|token| token.kind == Tok::Colon);
            let is_name = is_typed || !self.is_used_elsewhere(before);
            return is_name.then(|| self.space_in_name(span))?;
        }
        let depth: i32 = (self.tokens[..self.at].iter())
            .map(|token| {
                i32::from(token.kind == Tok::OpenBracket)
                    - i32::from(token.kind == Tok::CloseBracket)
            })
            .sum();
        let is_list =
            matches!(self.head(), Tok::Write | Tok::Read | Tok::Variables | Tok::Case) || depth > 0;
        is_list.then(|| {
            let error =
                SyntaxError::MissingComma { before: self.text(before), after: self.text(after) };
            let is_certain = before.kind == Tok::Text || after.kind == Tok::Text || are_names;
            let comma = if before.touches(after) { ", " } else { "," };
            error.at(after.span).with_mend(is_certain, [Edit::insert(before.span.end, comma)])
        })
    }

    /// Whether two words in a row each stand elsewhere, and never together.
    fn are_used_apart(&self, first: Token, second: Token) -> bool {
        let together = self.quoted(&[first, second]);
        self.is_used_elsewhere(first)
            && self.is_used_elsewhere(second)
            && self.words.source.text.matches(&together).nth(1).is_none()
    }

    fn space_in_name(&self, span: Span) -> Option<Diagnostic> {
        // In `nombre de jours ← 3`, the first word was taken for a type.
        let leads = self.tokens[0].is_implied() && kind_at(self.tokens, 1) == Tok::TypeName;
        let first = if leads && self.at == 3 { self.tokens[1] } else { self.previous()? };
        let written = self.quoted(&[first, *self.tokens.get(self.at)?]);
        let mend = self.everywhere(&written, &written.replace(' ', "_"));
        // Only its other uses show that the words go together.
        Some(SyntaxError::SpaceInName { written }.at(span).with_mend(mend.len() > 1, mend))
    }

    pub(super) fn assignment(&self) -> Option<Diagnostic> {
        let error = match (self.head(), self.found()) {
            (
                Tok::If | Tok::ElseIf | Tok::While | Tok::Until | Tok::Command(Command::Assert),
                Tok::Arrow,
            ) => SyntaxError::ArrowInCondition,
            (Tok::Name, Tok::Comma)
                if self.tokens[self.at..].iter().any(|token| token.kind.assigns()) =>
            {
                SyntaxError::SeveralTargets
            }
            (_, Tok::Arrow)
                if self.tokens[..self.at].iter().any(|token| token.kind == Tok::Arrow) =>
            {
                SyntaxError::SeveralTargets
            }
            (Tok::Name | Tok::Integer | Tok::OpenParen, Tok::Arrow) => SyntaxError::NotAPlace,
            (Tok::Name, Tok::Name) if self.at == 1 && kind_at(self.tokens, 2).assigns() => {
                return self.space_in_name(self.place());
            }
            (Tok::Case, found) if found.is_binary_operator() => SyntaxError::ConditionAsLabel,
            _ => return None,
        };
        Some(error.at(self.place()))
    }
}
