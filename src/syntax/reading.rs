//! The passes up to the clauses, which the parser, the colours and the indentation all read.

use super::lexer::{self, Lexed};
use super::lines::{self, Line};
use super::parts::{self, Parts};
use super::token::Tok;
use super::words::{Vocabulary, Words};
use crate::base::diagnostic::{Diagnostic, Wording};
use crate::base::source::Source;
use crate::syntax::directives::{self, Directives};

pub struct Reading {
    pub lexed: Lexed,
    pub directives: Directives,
    /// What is wrong with the directives.
    pub problems: Vec<Diagnostic>,
    pub lines: Vec<Line>,
    pub parts: Parts,
    /// With the text's own synonyms and names.
    pub vocabulary: Vocabulary,
}

pub fn read(source: &Source, mut vocabulary: Vocabulary) -> Reading {
    let mut lexed = lexer::lex(Words { source, vocabulary: &vocabulary });
    let mut problems = Vec::new();
    let directives = directives::read(source, &lexed.directives, &mut problems);
    for (synonym, span) in &directives.synonyms {
        problems.extend(vocabulary.synonyms.add(synonym).err().map(|error| error.at(*span)));
    }
    let words = Words { source, vocabulary: &vocabulary };
    if !vocabulary.synonyms.list.is_empty() {
        // A quote or a brace is read according to the word before it.
        lexed = lexer::lex(words);
        lexed.tokens = vocabulary.synonyms.join(source, &lexed.tokens);
    }
    // In the REPL, `fin` alone asks for the value of the variable of that name.
    let is_variable = matches!(lexed.tokens[..], [word]
        if word.kind == Tok::Word && words.has_earlier_variable(word));
    if is_variable {
        lexed.tokens[0].kind = Tok::Name;
    }
    let lines = lines::split(words, &lexed.tokens);
    let parts = parts::read(source, &lines, &mut vocabulary);
    Reading { lexed, directives, problems, lines, parts, vocabulary }
}
