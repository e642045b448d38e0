//! A program in the course's spelling, row by row. The formatter and every export start from it.

mod declarations;
mod expressions;
mod names;
mod remarks;
mod row;
mod statements;

use std::collections::VecDeque;

pub use self::row::{Class, Node, Role, Row, nest};

use self::names::OwnNames;
use self::remarks::Remark;
use self::row::Piece;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::french::without_accents;
use crate::base::source::{Source, Span};
use crate::compile::symbols::Symbols;
use crate::run::Written;
use crate::syntax::Notation;
use crate::syntax::ast::{Aside, Module, Routine, Stmt};
use crate::value::builtins::Builtin;

#[derive(Clone, Copy, Default)]
pub struct Style {
    /// Whether the language's own words and signs keep to ASCII.
    pub is_ascii: bool,
    /// Whether `Début` and `Fin` are left out.
    pub is_unframed: bool,
}

/// The rows of one of the figure's texts.
pub fn rows(written: Written, source: &Source, style: Style) -> Vec<Row> {
    let Written { module, figure, symbols, .. } = written;
    let whole = source.span(0..source.text.len());
    let mut asides =
        Vec::from_iter(module.asides.iter().filter(|it| whole.contains(it.0)).copied());
    asides.sort_by_key(|(span, _)| *span);

    let mut items: Vec<(Span, Item)> = Vec::new();
    items.extend(module.routines.iter().map(|routine| (routine.span, Item::Routine(routine))));
    // The rows of a table come first, wherever it stands.
    let start = module.main.iter().map(|stmt| stmt.span).min().unwrap_or_default();
    let place = |stmt: &Stmt| {
        if module.is_in_a_table(stmt) { Span::new(start.start, start.start) } else { stmt.span }
    };
    items.extend(module.main.iter().map(|stmt| (place(stmt), Item::Statement(stmt))));
    items.retain(|(span, _)| whole.contains(*span));
    items.extend(frame(&asides, style).map(|(span, aside)| (span, Item::Frame(aside))));
    // A `Pour` in three parts gives a loop that starts before its first statement.
    items.sort_by_key(|(span, _)| span.end);

    let mut writer = Writer {
        source,
        module,
        symbols,
        names: OwnNames::new(symbols),
        style,
        remarks: remarks::all(source, &asides),
        first_index: written.program.first_index,
        has_pointers: written.program.calls(|builtin| builtin == Builtin::Allocate),
        tells_line_ends: module.text.has_line_verb
            && figure.directives.notation == Some(Notation::Tunisia)
            && written.program.calls(|builtin| builtin == Builtin::WriteLine),
        rows: Vec::new(),
        depth: 0,
        reached: source.base,
        brackets: 0,
    };
    // The course's spelling has none of the words that gave the notation away.
    let is_recognised = |said: &Diagnostic| said.code == Code::Notation && said.is_within(whole);
    if let Some(notation) = figure.directives.notation
        && figure.diagnostics.iter().any(is_recognised)
    {
        writer.add_row(Role::Directive, source.span(0..0));
        writer.push(Class::Comment, &notation.directive());
    }
    items.into_iter().for_each(|(span, item)| writer.item(span, item));
    writer.remarks_before(u32::MAX);
    writer.rows
}

/// The rows that a reader is shown: no directive, and no comment on the claims that end a file.
pub fn shown_rows(written: Written, source: &Source) -> Vec<Row> {
    let mut rows = rows(written, source, Style::default());
    let is_code = |row: &Row| !matches!(row.role, Role::Comment | Role::Directive);
    let end = rows.iter().rposition(is_code).map_or(rows.len(), |last| last + 1);
    let last = rows.split_off(end);
    let paragraphs = Vec::from_iter(
        last.chunk_by(|_, next| !next.follows_blank)
            .map(|it| (it.len(), it.iter().any(|row| row.role == Role::Directive))),
    );
    let mut last = last.into_iter();
    for (length, has_claims) in paragraphs {
        rows.extend(last.by_ref().take(length).filter(|_| !has_claims));
    }
    let mut owes_blank = false;
    rows.retain_mut(|row| {
        row.follows_blank |= owes_blank;
        owes_blank = row.role == Role::Directive && row.follows_blank;
        row.role != Role::Directive
    });
    rows
}

enum Item<'f> {
    Routine(&'f Routine),
    Statement(&'f Stmt),
    Frame(Aside),
}

/// The title, and `Début` and `Fin` if they make one pair.
fn frame(asides: &[(Span, Aside)], style: Style) -> impl Iterator<Item = (Span, Aside)> {
    let ends = asides.iter().map(|it| it.1).filter(|it| matches!(it, Aside::Begin | Aside::End));
    let is_framed = ends.eq([Aside::Begin, Aside::End]) && !style.is_unframed;
    asides.iter().copied().filter(move |(_, aside)| match aside {
        Aside::Title(_) => true,
        Aside::Begin | Aside::End => is_framed,
        Aside::Comment | Aside::Prose => false,
    })
}

struct Writer<'f> {
    source: &'f Source,
    module: &'f Module,
    symbols: &'f Symbols,
    names: OwnNames<'f>,
    style: Style,
    first_index: i64,
    /// Whether `Vide` goes by the name that pointers give it.
    has_pointers: bool,
    /// Whether only `Écrire_nl` ends a line, as it must in a Tunisian program that writes files.
    tells_line_ends: bool,
    /// The remarks that are not written yet.
    remarks: VecDeque<Remark>,
    rows: Vec<Row>,
    depth: usize,
    /// How far the source has been followed.
    reached: u32,
    /// How many brackets of the current row are open, with a line break after them.
    brackets: usize,
}

impl Writer<'_> {
    fn item(&mut self, span: Span, item: Item) {
        match item {
            Item::Routine(routine) => self.routine(routine),
            Item::Statement(stmt) => self.statement(stmt),
            Item::Frame(Aside::Title(name)) => {
                self.start(Role::Frame, span).keyword("Algorithme");
                let name = self.source.slice(name).trim().trim_start_matches(':').trim_start();
                if !name.is_empty() {
                    self.space().push(Class::Name, name);
                }
            }
            Item::Frame(Aside::Begin) => {
                self.start(Role::Begin, span).keyword("Début");
                self.depth += 1;
            }
            Item::Frame(_) => _ = self.divide(Role::Close, span).keyword("Fin"),
        }
    }

    /// Starts a row for what is written at `span`.
    fn start(&mut self, role: Role, span: Span) -> &mut Self {
        self.remarks_before(span.start);
        self.add_row(role, span);
        self
    }

    /// Starts a row one level out. A comment that is indented as the keyword is goes with it.
    fn divide(&mut self, role: Role, span: Span) -> &mut Self {
        let source = self.source;
        let is_outer = |remark: &&Remark| {
            role != Role::Close
                && !remark.follows_code
                && source.column(remark.span.start) <= source.column(span.start)
        };
        let before = self.remarks.iter().take_while(|remark| remark.span.start < span.start);
        let outer = before.clone().find(is_outer).map_or(span.start, |remark| remark.span.start);
        self.remarks_before(outer);
        if span.start == span.end {
            self.last_remarks_of_block();
        }
        self.depth -= 1;
        self.start(role, span)
    }

    /// Where no closer is written, the comments that are indented under the header are inside.
    fn last_remarks_of_block(&mut self) {
        let source = self.source;
        let margin = |offset: u32| {
            let blanks = source.line_before(offset).chars().take_while(|c| c.is_whitespace());
            blanks.map(|blank| if blank == '\t' { 4 } else { 1 }).sum::<usize>()
        };
        let Some(header) = self.rows.iter().rfind(|row| row.depth < self.depth) else { return };
        let (outer, mut end) = (margin(header.span.start), self.reached);
        for Remark { span, follows_code, .. } in &self.remarks {
            let is_next =
                span.start >= end && source.slice(Span::new(end, span.start)).trim().is_empty();
            let is_inline =
                header.span.start < end && self.line(header.span.start) == self.line(span.start);
            if !is_next || !(is_inline || *follows_code || margin(span.start) > outer) {
                break;
            }
            end = span.end;
        }
        self.remarks_before(end);
    }

    fn add_row(&mut self, role: Role, span: Span) {
        let lines = self.line(self.reached) + 1..self.line(span.start);
        let has_blank =
            lines.filter_map(|number| self.source.line(number)).any(|line| line.trim().is_empty());
        let follows_blank = self.rows.last().is_some_and(|last| match role {
            Role::Close | Role::Until => false,
            _ if self.depth > last.depth => false,
            _ => has_blank || last.role == Role::RoutineEnd,
        }) && role != Role::RoutineEnd;
        self.rows.push(Row::new(role, self.depth, span, follows_blank));
        self.reached = self.reached.max(span.end);
    }

    fn remarks_before(&mut self, offset: u32) {
        while let Some(remark) = self.remarks.pop_front_if(|remark| remark.span.start < offset) {
            let is_beside = self.line(remark.span.start) <= self.line(self.reached);
            // After a block on one line, it is about the whole.
            let line = self.line(remark.span.start);
            let on_its_line = self
                .rows
                .iter()
                .rev()
                .take_while(|row| self.source.line_number(row.span.start) == line)
                .count();
            let first = self.rows.len().saturating_sub(on_its_line.max(1));
            let owner = (first..self.rows.len()).find(|&at| {
                self.rows.get(at + 1).is_none_or(|next| next.depth > self.rows[at].depth)
            });
            match (owner.map(|at| &mut self.rows[at]), &remark.lines[..]) {
                (Some(last), [only])
                    if is_beside && remark.follows_code && last.takes_comment() =>
                {
                    last.pieces.extend(Remark::beside(only));
                    self.reached = self.reached.max(remark.span.end);
                }
                _ => {
                    for line in remark.alone() {
                        let is_directive = line.starts_with("//@");
                        self.add_row(
                            if is_directive { Role::Directive } else { Role::Comment },
                            remark.span,
                        );
                        self.push(Class::Comment, &line);
                    }
                }
            }
        }
    }

    /// Goes on below if the source does between two offsets, and returns whether it does.
    fn break_between(&mut self, from: u32, to: u32, levels: usize) -> bool {
        let breaks = self.line(from) < self.line(to);
        if breaks {
            self.break_line(from, to, levels);
        }
        breaks
    }

    /// With the comments that come before `to`.
    fn break_line(&mut self, from: u32, to: u32, levels: usize) {
        // The rest of a header must not look like the body under it.
        let is_header = matches!(
            self.row().role,
            Role::If | Role::ElseIf | Role::For | Role::While | Role::Routine
        );
        let levels = levels + usize::from(is_header);
        let (line, margin) =
            (self.line(from), |levels| format!("\n{}", row::INDENT.repeat(levels)));
        let mut may_be_beside = true;
        while let Some(remark) = self.remarks.pop_front_if(|remark| remark.span.start < to) {
            match &remark.lines[..] {
                [only] if may_be_beside && self.line(remark.span.start) <= line => {
                    self.row().pieces.extend(Remark::beside(only))
                }
                _ => remark.alone().for_each(|text| {
                    let margin = margin(self.depth + self.brackets.max(1));
                    self.push(Class::Break, &margin).push(Class::Comment, &text);
                }),
            }
            may_be_beside = false;
        }
        self.push(Class::Break, &margin(self.depth + levels));
    }

    fn line(&self, offset: u32) -> usize {
        self.source.line_number(offset)
    }

    fn row(&mut self) -> &mut Row {
        self.rows.last_mut().expect("a row is started before it is written")
    }

    fn push(&mut self, class: Class, text: &str) -> &mut Self {
        self.row().pieces.push(Piece { class, text: text.into() });
        self
    }

    /// A word of the language.
    fn word(&mut self, class: Class, word: &str) -> &mut Self {
        match self.style.is_ascii {
            true => self.push(class, &String::from_iter(without_accents(word.chars()))),
            false => self.push(class, word),
        }
    }

    fn keyword(&mut self, word: &str) -> &mut Self {
        self.word(Class::Keyword, word)
    }

    fn space(&mut self) -> &mut Self {
        self.push(Class::Space, " ")
    }

    fn sign(&mut self, sign: &str) -> &mut Self {
        let typed = [("←", "<-"), ("≤", "<="), ("≥", ">="), ("≠", "<>")];
        let typed = typed.into_iter().find(|(own, _)| self.style.is_ascii && *own == sign);
        let class =
            if sign.starts_with(char::is_alphabetic) { Class::Keyword } else { Class::Sign };
        self.word(class, typed.map_or(sign, |(_, typed)| typed))
    }

    /// A sign or a word between two spaces.
    fn link(&mut self, sign: &str) -> &mut Self {
        self.space().sign(sign).space()
    }
}
