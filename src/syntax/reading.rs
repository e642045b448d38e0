//! The passes up to the clauses, which the parser, the colours and the indentation all read.

use super::blocks::{self, Closers};
use super::lexer::{self, Lexed};
use super::lines::{self, Line};
use super::part::Part;
use super::parts::{self, Parts};
use super::token::Tok;
use super::whole_file::tables::{self, Table};
use super::words::{OwnType, Vocabulary, Words};
use super::{margins, whole_file};
use crate::base::diagnostic::{Diagnostic, Wording};
use crate::base::source::{Source, Span};
use crate::syntax::directives::{self, Directives};

pub struct Reading {
    pub lexed: Lexed,
    pub directives: Directives,
    /// What there is to say of the directives, and of the notation.
    pub problems: Vec<Diagnostic>,
    pub lines: Vec<Line>,
    pub parts: Parts,
    pub tables: Vec<Table>,
    /// With the text's own synonyms and names.
    pub vocabulary: Vocabulary,
}

pub fn read(source: &Source, mut vocabulary: Vocabulary) -> Reading {
    let mut lexed = lexer::lex(Words { source, vocabulary: &vocabulary });
    let mut problems = Vec::new();
    let mut directives = directives::read(source, &lexed.directives, &mut problems);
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
    let (tables, prose) = tables::rewrite(words, &mut lexed.tokens);
    let lines = lines::split(words, &lexed.tokens);
    vocabulary.learn_routines(source, &Vec::from_iter(lines.iter().map(|it| &it.tokens[..])));
    let words = Words { source, vocabulary: &vocabulary };
    problems.extend(whole_file::settle_notation(words, &lexed.tokens, &tables, &mut directives));
    vocabulary.notation = directives.notation.or(vocabulary.notation);
    let earlier_types = vocabulary.types.clone();
    let mut parts = parts::read(source, &lines, &mut vocabulary);
    // A type is known above its definition, and only within the routine that defines it.
    if parts.parts.iter().any(|part| part.defined_type().is_some()) {
        vocabulary.types = earlier_types;
        define_types(source, &parts.parts, &mut vocabulary);
        parts = parts::read(source, &lines, &mut vocabulary);
    }
    margins::comment_out_prose(Words { source, vocabulary: &vocabulary }, &mut parts);
    parts.descriptions.extend(prose);
    Reading { lexed, directives, problems, lines, parts, tables, vocabulary }
}

fn define_types(source: &Source, parts: &[Part], vocabulary: &mut Vocabulary) {
    let routines = blocks::outline(source, parts, Closers::Optional).routines;
    for (index, part) in parts.iter().enumerate() {
        let Some((name, own)) = part.defined_type() else { continue };
        let visible = match routines.get(routines.partition_point(|it| it.end <= index)) {
            Some(it) if it.contains(&index) => parts[it.start].span.to(parts[it.end - 1].span),
            _ => Span::new(0, u32::MAX),
        };
        vocabulary.define_type(name, OwnType { visible, ..own });
    }
}
