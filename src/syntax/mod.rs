//! Text to tree, in a few passes around one small grammar.
//!
//! 1. [`lexer`] cuts the text into words and signs, and [`lines`] groups them into logical lines.
//! 2. [`tagger`] cuts a line into clauses and gives each word its role, from [`words`].
//! 3. The grammar parses one clause, in [`parts`]; [`mistakes`] explains it when that fails.
//! 4. [`blocks`] finds where blocks open and close, and [`tree`] nests the clauses accordingly.

pub mod algobox;
pub mod ast;
mod blocks;
mod clause;
pub mod conf;
pub mod directives;
mod doubts;
mod headings;
pub mod highlight;
pub mod indent;
pub mod lessons;
mod lexer;
mod lines;
mod mistakes;
mod part;
mod parts;
mod prose;
mod reading;
mod resemblance;
pub mod salvage;
mod sections;
mod size;
pub mod survey;
mod tagger;
mod token;
mod tree;
mod words;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, unused_imports)]
    grammar,
    "/line.rs"
);

use std::collections::HashSet;

pub use blocks::Closers;
pub use resemblance::{is_program, looks_like_code};
pub use words::{Earlier, Hint, Synonyms, Vocabulary, course};

use self::directives::Directives;
use self::reading::Reading;
use self::token::Tok;
use self::words::Words;
use crate::base::diagnostic::{Diagnostic, SyntaxError, Wording};
use crate::base::source::{Source, Span};

#[derive(Default)]
pub struct Parsed {
    /// `None` when mistakes leave the program's structure in doubt.
    pub module: Option<ast::Module>,
    pub directives: Directives,
    /// Those that it started with, and its own.
    pub synonyms: Synonyms,
    /// Where its first line of code is.
    pub first_line: Option<Span>,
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
pub fn parse(source: &Source, vocabulary: Vocabulary, closers: Closers) -> Parsed {
    let Reading { lexed, directives, problems, lines, mut parts, vocabulary } =
        reading::read(source, vocabulary);
    let (words, synonyms) =
        (Words { source, vocabulary: &vocabulary }, vocabulary.synonyms.clone());
    let first_line = lines.first().map(|line| token::span_of(&line.tokens));
    let mut parsed = Parsed { directives, synonyms, first_line, problems, ..Parsed::default() };
    if let Some(opening) = lexed.open_comment {
        parsed.problems.push(SyntaxError::UnclosedComment.at(opening));
        parsed.completeness = Completeness::Unfinished;
        return parsed;
    }
    let outline = blocks::outline(source, &parts.parts, closers);

    let has_mistakes = !parts.errors.is_empty() || !outline.errors.is_empty();
    if has_mistakes && let Some(error) = mistakes::foreign_text(words, &lines) {
        parsed.problems.push(error);
        return parsed;
    }
    parsed.completeness = match parts.errors.len() {
        _ if parts.gave_up => Completeness::Complete,
        0 if outline.only_lacks_closers || parts.awaits_declaration => Completeness::Unfinished,
        0 if parts.ends_in_constants => Completeness::MayGoOn,
        1 if parts.last_line_is_broken && lines.last().is_some_and(|line| line.goes_on) => {
            Completeness::Unfinished
        }
        _ if outline.only_lacks_closers => Completeness::UnfinishedAndWrong,
        _ => Completeness::Complete,
    };
    let prose = prose::find(words, &parts);
    parsed.problems.extend(doubts::find(words, &parts.parts, &lexed.comments));
    parsed.problems.extend(lexed.warnings.into_iter().chain(parts.errors));
    if !parts.gave_up {
        if outline.is_sure {
            parsed.module = tree::build(&mut parts.parts, &outline.marks);
        }
        if let Some(module) = &mut parsed.module {
            module.frame.extend(&parts.descriptions);
            module.asides.extend(prose.into_iter().map(|span| (span, ast::Aside::Prose)));
            module.asides.extend(lexed.comments.iter().map(|&span| (span, ast::Aside::Comment)));
        }
        parsed.problems.extend(outline.errors.into_iter().chain(outline.warnings));
    }
    parsed.doubtful_names = parts.doubtful_names;
    parsed
}

/// The files that a source includes, which are needed before it can be parsed.
pub fn inclusions(source: &Source) -> Vec<(String, Span)> {
    directives_of(source).inclusions
}

/// Whether a text is marked as an exercise's model, whatever is wrong with the rest of it.
pub fn is_model(text: &str) -> bool {
    text.contains("//@") && directives_of(&Source::detached(text)).is_model
}

fn directives_of(source: &Source) -> Directives {
    if !source.text.contains("//@") {
        return Directives::default();
    }
    let lexed = lexer::lex(Words { source, vocabulary: &Vocabulary::default() });
    directives::read(source, &lexed.directives, &mut Vec::new())
}

/// The pieces of a line between the `;` that no bracket or text holds, comments left out.
pub fn statements(line: &str) -> Vec<&str> {
    pieces(line, Tok::Semicolon)
}

/// The same between commas.
pub fn items(line: &str) -> Vec<&str> {
    pieces(line, Tok::Comma)
}

fn pieces(line: &str, separator: Tok) -> Vec<&str> {
    let source = Source::detached(line);
    let tokens = lexer::lex(Words { source: &source, vocabulary: &Vocabulary::default() }).tokens;
    let cuts = token::outside_brackets(&tokens).filter(|&at| tokens[at].kind == separator);
    let mut start = 0;
    let pieces = cuts.chain([tokens.len()]).map(|end| {
        let piece = &tokens[start..end];
        start = end + 1;
        piece
    });
    let written = pieces.filter(|piece| !piece.is_empty());
    written.map(|piece| &line[source.range(token::span_of(piece))]).collect()
}
