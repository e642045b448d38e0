//! Tells a program, right or wrong, from prose and from data.

use super::ast::StmtKind;
use super::clause::Clause;
use super::part::Part;
use super::reading;
use super::token::Tok;
use super::words::Vocabulary;
use crate::base::files::is_program_name;
use crate::base::source::Source;

/// How many lines are looked at, from the start.
const LINES: usize = 300;
const LINE_CHARACTERS: usize = 400;

/// Whether a file is a program, from its name or its text.
pub fn is_program(name: &str, text: &str) -> bool {
    is_program_name(name) || looks_like_code(text)
}

pub fn looks_like_code(text: &str) -> bool {
    let lines = text.lines().filter(|line| !line.trim().is_empty()).take(LINES);
    let start: String =
        lines.flat_map(|line| line.chars().take(LINE_CHARACTERS).chain(['\n'])).collect();
    let parts = reading::read(&Source::detached(&start), Vocabulary::default()).parts.parts;
    let is_keyword = |part: &&Part| part.starts_line && part.head != Tok::Name;
    let (statements, keywords) =
        (parts.iter().filter(is_statement), parts.iter().filter(is_keyword));
    let lines = parts.iter().filter(|part| part.starts_line).count();
    let statements = statements.count();
    statements > 0 && 3 * statements.max(keywords.count()) >= lines
}

/// A word alone is none, as a list of words holds `lire` and `retourner`.
fn is_statement(part: &&Part) -> bool {
    let does_something = match &part.clause {
        None | Some(Clause::Statement(StmtKind::Alone(_))) => false,
        Some(_) => part.tokens.len() > 1,
    };
    does_something && !part.is_broken
}
