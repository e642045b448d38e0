//! Recognises other languages and what the course's language leaves out, to refuse them by name.

use super::keywords::is_word;
use super::lines::Line;
use super::token::{Tok, Token, kind_at, span_of};
use crate::base::diagnostic::{Diagnostic, SyntaxError, Wording};
use crate::base::french::fold;
use crate::base::source::Source;

const FILE_WORDS: &str = "ouvrir fermer lirefichier ecrirefichier ouvrirfichier fermerfichier \
                          fichier eof fdf findefichier";
const POINTER_WORDS: &str = "allouer liberer desallouer nouveau pointeur malloc";

/// One error for a whole text that is not in this language. Only asked of a text with mistakes.
pub fn recognize(source: &Source, lines: &[Line]) -> Option<Diagnostic> {
    let tokens = || lines.iter().flat_map(|line| &line.tokens);
    let algobox =
        "est_du_type debut_algorithme prend_la_valeur algobox debut_si debut_pour debut_tant_que";
    if let Some(token) = tokens().find(|token| is_word(source, Some(token), algobox)) {
        return Some(SyntaxError::AlgoBox.at(token.span));
    }
    if let Some(line) = lines.iter().find(|line| is_python(source, &line.tokens)) {
        return Some(SyntaxError::Python.at(span_of(&line.tokens)));
    }
    tokens()
        .find(|token| token.kind == Tok::BlockBrace)
        .map(|brace| SyntaxError::Braces.at(brace.span))
}

fn is_python(source: &Source, tokens: &[Token]) -> bool {
    let ends_with_colon = tokens.last().is_some_and(|last| last.kind == Tok::Colon);
    (ends_with_colon && is_word(source, tokens.first(), "def if elif while for class"))
        || (is_word(source, tokens.first(), "import") && kind_at(tokens, 1) == Tok::Word)
}

/// A pointer or a file in a clause that does not parse.
pub fn construct(source: &Source, tokens: &[Token]) -> Option<Diagnostic> {
    let declares =
        matches!(tokens[0].kind, Tok::Variables | Tok::Types | Tok::Function | Tok::Procedure);
    for (index, token) in tokens.iter().enumerate() {
        let before = index.checked_sub(1).map_or(Tok::Newline, |before| tokens[before].kind);
        let after = kind_at(tokens, index + 1);
        let leads = index == 0 || token.kind == Tok::TypeName || before == Tok::Arrow;
        let word = Some(&token.tagged(Tok::Word));
        let is_pointer = match token.kind {
            Tok::Caret => {
                declares
                    || before == Tok::Colon
                    || matches!(after, Tok::Dot | Tok::Arrow | Tok::Newline if before == Tok::Name)
            }
            Tok::Star | Tok::Ampersand => {
                after == Tok::Name && (declares || matches!(before, Tok::Newline | Tok::Arrow))
            }
            Tok::RightArrow => {
                index > 0
                    && tokens[index - 1].touches(*token)
                    && before == Tok::Name
                    && after == Tok::Name
            }
            Tok::Unknown => source.slice(token.span) == "↑",
            _ => leads && is_word(source, word, POINTER_WORDS) && (declares || after == Tok::Name),
        };
        if is_pointer {
            return Some(SyntaxError::Pointer.at(token.span));
        }
        if leads && is_word(source, word, FILE_WORDS) && !after.assigns() {
            return Some(SyntaxError::Files.at(token.span));
        }
    }
    None
}

/// Why the language has no function or type of that name, if it belongs to something left out.
pub fn function_of_another_language(name: &str) -> Option<SyntaxError> {
    let name = fold(name);
    let is_among = |words: &str| words.split(' ').any(|word| word == name);
    if is_among(FILE_WORDS) {
        Some(SyntaxError::Files)
    } else if is_among(POINTER_WORDS) {
        Some(SyntaxError::Pointer)
    } else {
        is_among("print input range").then_some(SyntaxError::Python)
    }
}
