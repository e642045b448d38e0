//! Text to tree, in a few passes around one small grammar.
//!
//! 1. [`lexer`] cuts the text into words and signs.
//! 2. [`lines`] groups them into logical lines.
//! 3. [`tagger`] cuts a line into clauses and gives each word its role, from [`keywords`].
//! 4. The grammar parses one clause; [`mistakes`] explains it when that fails.
//! 5. [`blocks`] matches openers with closers, and [`tree`] nests the clauses accordingly.

pub mod ast;
mod blocks;
mod clause;
mod cursor;
mod declarations;
mod foreign;
mod heads;
pub mod highlight;
pub mod indent;
pub mod keywords;
mod lexer;
mod lines;
mod mistakes;
mod notations;
mod parts;
mod size;
mod tagger;
mod token;
mod tree;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, unused_imports)]
    grammar,
    "/line.rs"
);

use std::collections::HashSet;

pub use foreign::function_of_another_language;
pub use heads::Vocabulary;

use crate::base::diagnostic::{Diagnostic, SyntaxError, Wording};
use crate::base::source::Source;
use crate::compile::directives::{self, Directives};

#[derive(Default)]
pub struct Parsed {
    /// `None` when mistakes leave the program's structure in doubt.
    pub module: Option<ast::Module>,
    pub directives: Directives,
    pub problems: Vec<Diagnostic>,
    /// The words of the lines that did not parse. Nothing can be concluded about these names.
    pub doubtful_names: HashSet<String>,
    pub completeness: Completeness,
}

/// Whether the REPL should wait for more lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Completeness {
    /// Right or wrong, more lines would change nothing.
    #[default]
    Complete,
    /// It ends in a section of constants, which the next line may continue.
    MayGoOn,
    /// It is sound so far.
    Unfinished,
    /// A block is still open, and a line in it is wrong.
    UnfinishedAndWrong,
}

/// Parses a source. `vocabulary` holds the names that exist before it.
pub fn parse(source: &Source, mut vocabulary: Vocabulary) -> Parsed {
    let mut lexed = lexer::lex(source);
    let mut parsed = Parsed::default();
    parsed.directives = directives::read(source, &lexed.directives, &mut parsed.problems);
    if let Some(opening) = lexed.open_comment {
        parsed.problems.push(SyntaxError::UnclosedComment.at(opening));
        parsed.completeness = Completeness::Unfinished;
        return parsed;
    }

    // In the REPL, `fin` alone asks for the value of the variable of that name.
    if let [word] = &mut lexed.tokens[..]
        && word.kind == token::Tok::Word
        && vocabulary.variables.contains(&crate::base::french::fold(source.slice(word.span)))
    {
        word.kind = token::Tok::Name;
    }
    let lines = lines::split(source, &lexed.tokens, &vocabulary);
    vocabulary.learn_routines(source, lines.iter().map(|line| &line.tokens[..]));
    let parts = parts::read(source, &lines, vocabulary);
    let matched = blocks::match_closers(source, &parts.parts);

    let has_mistakes = !parts.errors.is_empty() || !matched.errors.is_empty();
    if has_mistakes && let Some(error) = foreign::recognize(source, &lines) {
        parsed.problems.push(error);
        return parsed;
    }
    parsed.completeness = match parts.errors.len() {
        _ if parts.gave_up => Completeness::Complete,
        0 if matched.only_lacks_closers || parts.awaits_declaration => Completeness::Unfinished,
        0 if parts.ends_in_constants => Completeness::MayGoOn,
        1 if parts.last_line_is_broken && lines.last().is_some_and(|line| line.goes_on) => {
            Completeness::Unfinished
        }
        _ if matched.only_lacks_closers => Completeness::UnfinishedAndWrong,
        _ => Completeness::Complete,
    };
    if matched.is_balanced && !parts.gave_up {
        parsed.module = tree::build(parts.parts, &matched.roles);
    }
    parsed.problems.append(&mut lexed.warnings);
    parsed.problems.extend(parts.errors.into_iter().chain(parts.warnings));
    if !parts.gave_up {
        parsed.problems.extend(matched.errors);
    }
    parsed.doubtful_names = parts.doubtful_names;
    parsed
}
