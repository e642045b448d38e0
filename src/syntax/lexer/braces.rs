//! What a `{` opens: an array, a dictionary, a comment or a block.

use logos::Logos;

use super::{Lexeme, Scanner};
use crate::base::limits;
use crate::base::source::Span;
use crate::syntax::token::{Tok, Token};

impl Scanner<'_> {
    pub(super) fn brace(&mut self) {
        if self.opens_a_value() {
            self.open_braces += 1;
            self.push(Tok::OpenBrace);
        } else if let Some(length) = self.brace_comment_length() {
            self.lexer.bump(length);
            self.lexed.comments.push(self.span());
        } else {
            self.push(Tok::BlockBrace);
        }
    }

    fn opens_a_value(&self) -> bool {
        use Tok::*;
        let Some(previous) = self.previous() else { return self.opens_a_value_on_a_new_line() };
        let starts_with_word =
            self.lexer.remainder().trim_start_matches(' ').starts_with(char::is_alphabetic);
        match previous.kind {
            Word => match self.words.any_head(&[previous]).map(|head| head.kind) {
                _ if matches!(self.keyword(previous), Some(Write | Return | In)) => true,
                Some(Command(_)) => !starts_with_word || self.holds_entries(),
                Some(If | ElseIf | While | And | Or | Not) => {
                    self.holds_entries() && self.is_closed()
                }
                _ => self.follows_membership(),
            },
            // `{premier terme}` is a comment, and `{1, 2}` a value.
            Comma => self.open_braces > 0 || !starts_with_word || self.holds_entries(),
            Colon => self.open_braces > 0,
            In | NotIn => !starts_with_word || self.is_last_of_its_value(),
            kind => kind.assigns() || kind.opens() || kind.is_binary_operator(),
        }
    }

    fn opens_a_value_on_a_new_line(&self) -> bool {
        let last_within = |tokens| {
            self.lexed
                .tokens
                .iter()
                .rev()
                .take(tokens)
                .map(|token| token.kind)
                .find(|kind| *kind != Tok::Newline)
        };
        let awaits_value =
            |last: Tok| last == Tok::Comma || last.opens() || last.is_binary_operator();
        let starts_entry = self.words.vocabulary.is_entry && self.lexed.tokens.is_empty();
        self.open_braces > 0
            || last_within(2).is_some_and(Tok::assigns)
            || (((starts_entry && self.inside().contains(':'))
                || last_within(limits::BRACE_LOOKAROUND).is_some_and(awaits_value))
                && self.holds_entries())
    }

    /// `appartient à`, in all its lengths.
    fn follows_membership(&self) -> bool {
        let tokens = &self.lexed.tokens;
        (2..=tokens.len().min(5)).any(|length| {
            self.words.operator(&tokens[tokens.len() - length..]).is_some_and(|found| {
                found.length == length && matches!(found.kind, Tok::In | Tok::NotIn)
            })
        })
    }

    /// The text up to the next brace, or to the end of the line.
    fn inside(&self) -> &str {
        let rest = self.lexer.remainder();
        &rest[..rest.find(['{', '}', '\n']).unwrap_or(rest.len())]
    }

    fn is_closed(&self) -> bool {
        self.lexer.remainder()[self.inside().len()..].starts_with(['{', '}'])
    }

    /// Whether a brace that could open a comment, as in `{x : abscisse}`, opens a dictionary.
    fn holds_entries(&self) -> bool {
        let inside = self.inside();
        if !self.lexer.remainder()[inside.len()..].starts_with('}') {
            return inside.contains(':') || inside.trim().is_empty();
        }
        let tokens = self.tokens_from(0, inside);
        let is_name = |token: &Token| {
            token.kind == Tok::Word
                && self.words.reserved(*token).is_none()
                && self.keyword(*token) != Some(Tok::In)
        };
        let is_prose = tokens.windows(2).any(|pair| pair.iter().all(is_name));
        let is_quoted = inside.trim_start().starts_with(['"', '\'']);
        inside.contains(':') && (is_quoted || (!is_prose && self.is_last_of_its_value()))
    }

    /// Whether nothing after the closing brace could be the value that is awaited, as there would
    /// be after a comment.
    fn is_last_of_its_value(&self) -> bool {
        use Tok::*;
        let rest = self.lexer.remainder();
        let after = rest.get(self.inside().len() + 1..).unwrap_or_default();
        let next = after.trim_start();
        let line = next[..next.floor_char_boundary(limits::BRACE_LOOKAROUND)]
            .lines()
            .next()
            .unwrap_or_default();
        let tokens = self.tokens_from(rest.len() - next.len(), line);
        let starts_value = match tokens.first().map(|first| first.kind) {
            None => line.starts_with(['"', '\'', '«', '“', '{']),
            Some(OpenBracket) => after.len() > next.len(),
            Some(Word) => self.words.any_head(&tokens).is_none_or(|head| {
                matches!(head.kind, To | From | Step | Each | True | False | Not)
            }),
            Some(kind) => kind.is_literal() || kind.opens() || kind == Minus,
        };
        let is_on_next_line = after[..after.len() - next.len()].contains('\n');
        !starts_value || (is_on_next_line && tokens.iter().any(|token| token.kind == Arrow))
    }

    /// The plain tokens that start `text`, which stands at that offset of the remainder.
    fn tokens_from(&self, offset: usize, text: &str) -> Vec<Token> {
        let at = |within: usize| self.span().end + (offset + within) as u32;
        let plain = Lexeme::lexer(text).spanned().map_while(|(lexeme, range)| match lexeme {
            Ok(Lexeme::Plain(kind)) => {
                Some(Token { kind, span: Span::new(at(range.start), at(range.end)) })
            }
            _ => None,
        });
        plain.collect()
    }

    fn brace_comment_length(&mut self) -> Option<usize> {
        let (start, rest) = (self.lexer.span().end, self.lexer.remainder());
        if start < self.no_brace_before {
            return None;
        }
        let end = rest.find(['}', '\n']).unwrap_or(rest.len());
        self.no_brace_before = start + end;
        rest[end..].starts_with('}').then_some(end + 1)
    }
}
