//! Follows the section of declarations that a line without a keyword would continue.

use super::body_text;
use super::lines::Line;
use super::part::Part;
use super::tagger::Section;
use super::token::{Closer, Tok, Token};
use super::words::{Hint, Words};

pub struct OpenSection {
    pub kind: Section,
    /// The indent of its keyword.
    pub indent: usize,
    /// Whether the keyword announces several declarations: it is alone, or in the plural.
    pub is_heading: bool,
    /// Whether a declaration stood deeper than the keyword.
    is_indented: bool,
    /// Where the last declaration ends.
    last_line: Option<usize>,
}

impl OpenSection {
    pub fn under_heading(indent: usize) -> Self {
        let kind = Section::Variables;
        Self { kind, indent, is_heading: true, is_indented: false, last_line: None }
    }

    /// `N ← 8` is both a constant's definition and an assignment, so a section of constants needs a
    /// sign that it goes on: a `Début` ahead, or a heading with its lines grouped under it.
    pub fn holds(&self, words: Words, line: &Line, before_begin: bool) -> bool {
        let number = words.source.line_number(line.tokens[0].span.start);
        let is_grouped = line.indent > self.indent
            || (!self.is_indented && self.last_line.is_none_or(|last| number <= last + 1));
        self.kind != Section::Constants || before_begin || (self.is_heading && is_grouped)
    }

    /// Whether a further declaration would mean something else on its own. It ends `parts`.
    pub fn may_go_on(&self, words: Words, parts: &[Part]) -> bool {
        let has_keyword = |part: &&Part| part.tokens.first().is_some_and(|it| !it.is_implied());
        let is_global = |keyword| body_text::starts_with(words, keyword, Hint::Global);
        self.is_heading
            && (self.kind == Section::Constants
                || parts.iter().rev().find(has_keyword).is_some_and(is_global))
    }

    /// The section that is open after a clause, which `head` leads.
    pub fn after(
        open: Option<Self>,
        words: Words,
        (head, tokens): (Tok, &[Token]),
        indent: usize,
    ) -> Option<Self> {
        let (keyword, is_bare) = (*tokens.first()?, tokens.len() == 1);
        let kind = match head {
            Tok::Variables if words.is(&[keyword.tagged(Tok::Word)], Hint::Glossary) => {
                Section::Glossary
            }
            Tok::Variables => Section::Variables,
            Tok::Record => Section::Fields,
            Tok::Constants => Section::Constants,
            Tok::Types | Tok::End(Closer::Record) => Section::Types,
            _ => return None,
        };
        let end = tokens[tokens.len() - 1].span.end;
        let last_line = (!is_bare).then(|| words.source.line_number(end));
        if keyword.is_implied() && head != Tok::Record {
            return open.map(|open| Self {
                is_indented: open.is_indented || indent > open.indent,
                last_line,
                ..open
            });
        }
        let is_heading = is_bare || words.text(keyword).ends_with(['s', 'S']);
        Some(Self { kind, indent, is_heading, is_indented: false, last_line })
    }
}

/// For each line, whether only declarations stand between it and a `Début`.
pub fn lines_before_a_begin(words: Words, lines: &[Line]) -> Vec<bool> {
    let mut before_begin = false;
    let mut marks: Vec<bool> = Vec::with_capacity(lines.len());
    for line in lines.iter().rev() {
        match words.course_head(&line.tokens).map(|keyword| keyword.kind) {
            Some(Tok::Begin) => before_begin = true,
            None
            | Some(Tok::Variables | Tok::Constants | Tok::Types | Tok::Function | Tok::Procedure) =>
                {}
            Some(Tok::Record | Tok::End(Closer::Record)) => {}
            Some(_) => before_begin = false,
        }
        marks.push(before_begin);
    }
    marks.reverse();
    marks
}
