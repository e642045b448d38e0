//! Text to a tree. Every text has one, however wrong it is.
//!
//! 1. [`lexer`] cuts the text into words and signs, and [`lines`] groups them into logical lines.
//! 2. [`tagger`] cuts a line into clauses and gives each word its role, from [`words`].
//! 3. `line.lalrpop` parses each clause, in [`parts`]. When that fails, [`mistakes`] explains why,
//!    and [`recovery`] makes an error node.
//! 4. [`blocks`] finds where blocks open and close, and `program.lalrpop` nests the clauses.

pub mod algobox;
pub mod ast;
mod blocks;
mod body_text;
mod clause;
pub mod command;
pub mod conf;
pub mod directives;
mod doubts;
mod headings;
pub mod highlight;
pub mod indent;
pub mod lessons;
mod lexer;
mod lines;
mod margins;
mod mistakes;
pub mod notation;
mod part;
mod parts;
mod prose;
mod reading;
mod recovery;
mod resemblance;
mod sections;
mod size;
mod tagger;
mod token;
mod tree;
mod whole_file;
mod words;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, unused_imports)]
    line_grammar,
    "/line.rs"
);
lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, unused_imports)]
    program_grammar,
    "/program.rs"
);

pub use blocks::Closers;
pub use notation::Notation;
pub use resemblance::{is_program, looks_like_code};
pub use words::{Earlier, Hint, Synonyms, Vocabulary, course};

use self::directives::Directives;
use self::highlight::Tokens;
use self::reading::Reading;
use self::token::Tok;
use self::words::Words;
use crate::base::diagnostic::{Diagnostic, SyntaxError, Wording};
use crate::base::source::{Source, Span};

pub struct Parsed {
    pub module: ast::Module,
    pub directives: Directives,
    /// The synonyms that the text started with, and its own.
    pub synonyms: Synonyms,
    pub tokens: Tokens,
    /// Where its first line of code is.
    pub first_line: Option<Span>,
    /// Every error and warning, those of the directives included.
    pub problems: Vec<Diagnostic>,
    /// Whether so much was left unread that names may be missing from the tree.
    pub is_partial: bool,
    pub completeness: Completeness,
}

/// Whether the REPL should wait for more lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Completeness {
    /// Right or wrong, more lines would change nothing.
    #[default]
    Complete,
    /// It ends in a section of constants or of global variables, or still lacks a pointer's type.
    MayGoOn,
    /// It ends on a `Si` of one line, which a `Sinon` or a `FinSi` may still follow.
    MayBranch,
    /// It is sound so far.
    Unfinished,
    /// A block is still open, and a line in it is wrong.
    UnfinishedAndWrong,
}

/// Parses a source. `vocabulary` holds the names that exist before it.
pub fn parse(source: &Source, vocabulary: Vocabulary, closers: Closers) -> Parsed {
    let reading = reading::read(source, vocabulary);
    let tokens = Tokens::of(&reading);
    let Reading { lexed, directives, mut problems, lines, mut parts, tables, vocabulary } = reading;
    let words = Words { source, vocabulary: &vocabulary };
    let outline = blocks::outline(source, &parts.parts, closers);
    let has_mistakes = !parts.errors.is_empty() || !outline.errors.is_empty();
    // Either of these makes all the other problems mere echoes.
    let sole_error = match lexed.open_comment {
        Some(opening) => Some(SyntaxError::UnclosedComment.at(opening)),
        None if has_mistakes => mistakes::foreign_text(words, &lines),
        None => None,
    };
    let is_partial = parts.gave_up || sole_error.is_some();
    let completeness = match parts.errors.len() {
        _ if lexed.open_comment.is_some() => Completeness::Unfinished,
        _ if is_partial => Completeness::Complete,
        0 if outline.only_lacks_closers || parts.awaits_declaration => Completeness::Unfinished,
        0 if outline.ends_on_one_line_test => Completeness::MayBranch,
        0 if parts.may_go_on => Completeness::MayGoOn,
        1 if parts.last_line_is_broken && lines.last().is_some_and(|line| line.goes_on) => {
            Completeness::Unfinished
        }
        _ if outline.only_lacks_closers => Completeness::UnfinishedAndWrong,
        _ => Completeness::Complete,
    };
    let mut found = doubts::find(words, &parts.parts, &lexed);
    found.extend(lexed.problems.into_iter().chain(std::mem::take(&mut parts.errors)));
    let prose = prose::find(words, &parts);
    let mut module = tree::build(words, &mut parts.parts, &outline);
    whole_file::tables::hoist(source, &mut module, &tables);
    module.frame.extend(&parts.descriptions);
    module.asides.extend(prose.into_iter().map(|span| (span, ast::Aside::Prose)));
    module.asides.extend(lexed.comments.iter().map(|&span| (span, ast::Aside::Comment)));
    if let Some(error) = sole_error {
        found = vec![error];
    } else if !parts.gave_up {
        // On a line that is wrong, a block's error is an echo.
        let line = |problem: &Diagnostic| problem.span.map(|span| source.line_number(span.start));
        let wrong = Vec::from_iter(found.iter().filter(|it| it.is_error()).map(line));
        let errors = outline.errors.into_iter().filter(|error| !wrong.contains(&line(error)));
        found.extend(errors.chain(outline.warning));
    }
    module.errors = found.iter().filter(|problem| problem.is_error()).cloned().collect();
    problems.append(&mut found);
    let first_line = lines.first().map(|line| token::span_of(&line.tokens));
    let synonyms = vocabulary.synonyms;
    Parsed { module, directives, synonyms, tokens, first_line, problems, is_partial, completeness }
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

/// The pieces of a line between the commas that no bracket or text holds.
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
