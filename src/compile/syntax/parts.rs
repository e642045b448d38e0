//! Parses each clause of each line. A bad line gives one error, and still opens its block.

use std::collections::HashSet;
use std::sync::LazyLock;

use lalrpop_util::ParseError;

use super::ast::{Condition, Expr, ExprKind, Loop, StmtKind};
use super::clause::Clause;
use super::cursor::Cursor;
use super::grammar::ClauseParser;
use super::heads::{self, Vocabulary};
use super::lines::Line;
use super::tagger::Section;
use super::token::{Closer, Tok, Token, span_of};
use super::{mistakes, size};
use crate::base::diagnostic::{Diagnostic, Warning, Wording};
use crate::base::french::fold;
use crate::base::limits;
use crate::base::source::{Source, Span};

/// A clause in its place.
pub struct Part {
    /// The keyword that leads it; [`Tok::Name`] if none does.
    pub head: Tok,
    /// `None` for a keyword alone, and for a mistake.
    pub clause: Option<Clause>,
    pub is_broken: bool,
    pub span: Span,
    /// That of its line.
    pub indent: usize,
    pub starts_line: bool,
}

#[derive(Default)]
pub struct Parts {
    pub parts: Vec<Part>,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    pub doubtful_names: HashSet<String>,
    /// Whether reading stopped before the end, on too many errors or on a limit.
    pub gave_up: bool,
    pub last_line_is_broken: bool,
    /// Whether the text ends on the keyword of a section.
    pub awaits_declaration: bool,
    pub ends_in_constants: bool,
}

pub fn read(source: &Source, lines: &[Line], vocabulary: Vocabulary) -> Parts {
    let before_begin = lines_before_a_begin(source, lines, &vocabulary);
    let mut reader = Reader {
        source,
        vocabulary,
        section: None,
        else_with_condition: None,
        read: Parts::default(),
    };
    for (line, before_begin) in lines.iter().zip(before_begin) {
        if let Err(error) = size::check(source, &line.tokens) {
            reader.read.errors.push(error);
            reader.read.gave_up = true;
        }
        reader.read.gave_up |= reader.read.errors.len() >= limits::ERRORS;
        if reader.read.gave_up {
            break;
        }
        reader.line(line, before_begin);
    }
    reader.read.ends_in_constants = reader
        .section
        .is_some_and(|section| section.kind == Section::Constants && section.is_heading);
    reader.read.warnings.truncate(limits::WARNINGS);
    reader.read
}

/// For each line, whether only declarations stand between it and a `Début`.
fn lines_before_a_begin(source: &Source, lines: &[Line], vocabulary: &Vocabulary) -> Vec<bool> {
    let mut before_begin = false;
    let mut marks: Vec<bool> = Vec::with_capacity(lines.len());
    for line in lines.iter().rev() {
        match heads::keyword(source, &line.tokens, vocabulary).map(|keyword| keyword.kind) {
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

struct OpenSection {
    kind: Section,
    /// That of its keyword.
    indent: usize,
    /// Whether the keyword announces several declarations: it is alone, or in the plural.
    is_heading: bool,
    /// Whether a declaration stood deeper than the keyword.
    is_indented: bool,
    /// Where the last declaration ends.
    last_line: Option<usize>,
}

struct Reader<'s> {
    source: &'s Source,
    vocabulary: Vocabulary,
    section: Option<OpenSection>,
    /// A `Sinon x = 2` and its indent. If a block follows, the author meant `SinonSi`.
    else_with_condition: Option<(Span, usize)>,
    read: Parts,
}

impl Reader<'_> {
    fn line(&mut self, line: &Line, before_begin: bool) {
        let (mut rest, mut in_one_line_block, mut starts_line) = (&line.tokens[..], false, true);
        self.read.last_line_is_broken = false;
        while let Some(first) = rest.first() {
            if first.kind == Tok::Semicolon {
                rest = &rest[1..];
                continue;
            }
            let section = self.section_at(line, before_begin);
            let (source, vocabulary) = (self.source, &self.vocabulary);
            let mut cursor =
                Cursor { source, vocabulary, rest, tagged: Vec::new(), in_one_line_block };
            let head = cursor.clause(section);
            let (written, after) = rest.split_at(rest.len() - cursor.rest.len());
            let tagged = cursor.tagged;
            let span = span_of(
                written
                    .split_last()
                    .filter(|(last, _)| last.kind == Tok::Colon)
                    .map_or(written, |(_, start)| start),
            );

            let mut part = Part {
                head,
                clause: None,
                is_broken: false,
                span,
                indent: line.indent,
                starts_line,
            };
            self.parse(&mut part, written, &tagged);
            if let Some(before) = self
                .read
                .parts
                .last()
                .filter(|before| before.head == Tok::Else && before.starts_line)
            {
                let is_comparison = !starts_line
                    && after.is_empty()
                    && head == Tok::Name
                    && written.get(1).is_some_and(|sign| sign.kind == Tok::Equal);
                self.else_with_condition =
                    is_comparison.then(|| (before.span.to(span), line.indent));
            } else if let Some((span, indent)) = self.else_with_condition.take()
                && line.indent > indent
                && !matches!(head, Tok::End(_))
            {
                self.read.warnings.push(Warning::ElseWithCondition.at(span));
            }
            match (&part.clause, part.head) {
                (Some(Clause::Routine(header)), _) => {
                    self.vocabulary.awaiting_begin = Some(fold(&header.name.text))
                }
                (_, Tok::Begin | Tok::End(_)) => self.vocabulary.awaiting_begin = None,
                _ => {}
            }
            self.follow_sections(&part, &tagged);
            in_one_line_block |= part.head.leads_block();
            self.read.parts.push(part);
            (rest, starts_line) = (after, false);
        }
    }

    fn parse(&mut self, part: &mut Part, written: &[Token], tagged: &[Token]) {
        static PARSER: LazyLock<ClauseParser> = LazyLock::new(ClauseParser::new);
        if tagged.is_empty() {
            return;
        }
        let tokens = tagged.iter().map(|token| Ok((token.span.start, token.kind, token.span.end)));
        let size = size::check_shared_type(tagged)
            .map_err(|error| ParseError::User { error: Box::new(error) });
        let mistake = match size.and_then(|()| PARSER.parse(self.source, tokens)) {
            Ok(clause) => {
                let mistake = match clause {
                    Clause::Statement(StmtKind::Alone(_)) => {
                        mistakes::misspelt_head(self.source, tagged, &self.vocabulary)
                    }
                    _ => mistakes::misspelt_begin(self.source, tagged, &self.vocabulary),
                };
                let Some(mistake) = mistake else {
                    self.read.warnings.extend(mistakes::ambiguity(self.source, tagged));
                    if let Clause::Record(name) | Clause::Statement(StmtKind::Alias(name, _)) =
                        &clause
                    {
                        self.vocabulary.types.insert(fold(&name.text));
                    }
                    part.clause = Some(clause);
                    return;
                };
                mistake
            }
            Err(error) => mistakes::explain(self.source, tagged, &self.vocabulary, error),
        };
        if !std::mem::replace(&mut self.read.last_line_is_broken, true) {
            self.read.errors.push(mistake.error);
        }
        part.head = mistake.meant.unwrap_or(part.head);
        part.is_broken = true;
        part.clause = placeholder(part.head, part.span);
        for token in written
            .iter()
            .filter(|token| matches!(token.kind, Tok::Word | Tok::Text | Tok::UnclosedText))
        {
            let text = self.source.word(token.span);
            self.read
                .doubtful_names
                .extend(text.split(|c: char| !c.is_alphanumeric() && c != '_').map(fold));
        }
    }

    /// The section that a line without a keyword would continue.
    ///
    /// `N ← 8` is both a constant's definition and an assignment, so a section of constants needs a
    /// sign that it goes on: a `Début` ahead, or a heading with its lines grouped under it.
    fn section_at(&self, line: &Line, before_begin: bool) -> Option<Section> {
        let section = self.section.as_ref()?;
        let number = self.source.line_number(line.tokens[0].span.start);
        let is_grouped = line.indent > section.indent
            || (!section.is_indented && section.last_line.is_none_or(|last| number <= last + 1));
        (section.kind != Section::Constants || before_begin || (section.is_heading && is_grouped))
            .then_some(section.kind)
    }

    fn follow_sections(&mut self, part: &Part, tagged: &[Token]) {
        self.read.awaits_declaration = false;
        let kind = match part.head {
            Tok::Variables | Tok::Record => Section::Variables,
            Tok::Constants => Section::Constants,
            Tok::Types | Tok::End(Closer::Record) => Section::Types,
            _ => return self.section = None,
        };
        let keyword = tagged.first();
        let last_line = keyword.map(|_| self.source.line_number(part.span.end));
        self.read.awaits_declaration = keyword.is_none() && part.head != Tok::End(Closer::Record);
        if keyword.is_none_or(|keyword| !keyword.is_implied()) || part.head == Tok::Record {
            let is_heading =
                keyword.is_none_or(|keyword| self.source.slice(keyword.span).ends_with(['s', 'S']));
            self.section = Some(OpenSection {
                kind,
                indent: part.indent,
                is_heading,
                is_indented: false,
                last_line,
            });
        } else if let Some(section) = &mut self.section {
            section.is_indented |= part.indent > section.indent;
            section.last_line = last_line;
        }
    }
}

/// A header that stands in for a bad one, so that its block can still be checked.
fn placeholder(head: Tok, span: Span) -> Option<Clause> {
    let test = Expr { kind: ExprKind::Boolean(true), span };
    Some(match head {
        Tok::If => Clause::If(test),
        Tok::ElseIf => Clause::ElseIf(test),
        Tok::Switch => Clause::Switch(test),
        Tok::Case => Clause::Case(Vec::new()),
        Tok::For => Clause::For(Loop::While(Condition { expr: test, span })),
        Tok::While => Clause::While(test),
        Tok::Until => Clause::Until(test),
        _ => return None,
    })
}
