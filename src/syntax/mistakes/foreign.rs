//! Recognises other languages and what the course's language leaves out, to refuse them by name.

use super::refused::Refused;
use crate::base::diagnostic::{Diagnostic, SyntaxError, Wording};
use crate::syntax::lines::Line;
use crate::syntax::token::{Tok, Token, kind_at, span_of};
use crate::syntax::words::{Hint, Words};
use crate::value::builtins::Builtin;

/// One error for a whole text that is not in this language. Only asked of a text with mistakes.
pub fn foreign_text(words: Words, lines: &[Line]) -> Option<Diagnostic> {
    if let Some(line) = lines.iter().find(|line| is_python(words, &line.tokens)) {
        return Some(SyntaxError::Python.at(span_of(&line.tokens)));
    }
    let opens_a_comment = |line: &&Line| {
        line.tokens[0].kind == Tok::BlockBrace
            && line.tokens.iter().skip(1).take(2).filter(|word| word.kind == Tok::Word).count() == 2
            && words.any_head(&line.tokens[1..]).is_none()
    };
    lines.iter().find(opens_a_comment).map(|line| SyntaxError::Braces.at(line.tokens[0].span))
}

fn is_python(words: Words, tokens: &[Token]) -> bool {
    let ends_with_colon = tokens.last().is_some_and(|last| last.kind == Tok::Colon);
    (ends_with_colon && words.is(tokens, Hint::PythonBlock))
        || (words.is(tokens, Hint::PythonImport) && kind_at(tokens, 1) == Tok::Word)
}

impl Refused<'_> {
    /// A pointer as C writes it, or a verb of files in another shape.
    pub(super) fn foreign_construct(&self) -> Option<Diagnostic> {
        let Self { words, tokens, .. } = *self;
        let declares =
            matches!(tokens[0].kind, Tok::Variables | Tok::Types | Tok::Function | Tok::Procedure);
        for (index, token) in tokens.iter().enumerate() {
            let before = index.checked_sub(1).map_or(Tok::Newline, |before| tokens[before].kind);
            let after = kind_at(tokens, index + 1);
            let is_pointer = match token.kind {
                Tok::Caret => declares,
                Tok::Star | Tok::Ampersand => {
                    let is_product = before == Tok::Name && self.find(Tok::Equal).is_some();
                    after == Tok::Name
                        && !is_product
                        && (declares || matches!(before, Tok::Newline | Tok::Arrow))
                }
                _ => false,
            };
            if is_pointer {
                return Some(SyntaxError::Pointer.at(token.span));
            }
        }
        let verb =
            Builtin::named(&words.spelling(tokens[0])).filter(|_| !words.has_routine(tokens[0]));
        let is_about_files =
            matches!(verb, Some(Builtin::Open | Builtin::ReadLine | Builtin::WriteLine));
        (is_about_files && !kind_at(tokens, 1).assigns())
            .then(|| SyntaxError::Files.at(tokens[0].span))
    }
}
