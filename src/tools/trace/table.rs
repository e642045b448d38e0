//! The `table` view: the trace table that students draw on paper, a column for each variable.

use std::collections::{HashMap, HashSet};
use std::io;

use crate::base::french::{fold, nearest, shorten};
use crate::compile::ir::{Program, Slot, StmtKind, walk};
use crate::run::Script;
use crate::run::record::{CallStack, Effect, Entry, Moment, Shape, View};
use crate::tools::table::{Cell, Sheet};

/// When the table gets a row.
#[derive(Clone, Copy)]
pub enum Rows {
    EachChange,
    /// Each time this line has run, the calls that it makes included.
    AfterLine(usize),
    /// Each time the body of the loop between these lines has run to its end.
    AfterTurn {
        header: usize,
        closer: usize,
    },
}

/// A routine, or with `None` the main program.
#[derive(Clone, Copy)]
pub struct Body(Option<usize>);

impl Rows {
    /// What `--at` means on that line, and the body that holds it.
    pub fn at(script: Script, line: usize) -> Option<(Self, Body)> {
        let line_of = |span| script.sources.line_number(span);
        let find = |block| {
            let mut found = None;
            walk::visit(block, &mut |stmt| {
                let has_step = match &stmt.kind {
                    StmtKind::If { branches, .. } => {
                        branches.iter().any(|(condition, _)| line_of(condition.span) == line)
                    }
                    StmtKind::Loop(repeated)
                        if line_of(repeated.span) != line && line_of(repeated.closer) == line =>
                    {
                        found.get_or_insert(Self::AfterTurn {
                            header: line_of(repeated.span),
                            closer: line,
                        });
                        false
                    }
                    StmtKind::Loop(repeated) => line_of(repeated.span) == line,
                    StmtKind::Declare(..) | StmtKind::Define(..) | StmtKind::Constant(_) => false,
                    _ => line_of(stmt.span) == line,
                };
                found = has_step.then_some(Self::AfterLine(line)).or(found);
            });
            found
        };
        let in_routine = script.program.routines.iter().enumerate().find_map(|(id, routine)| {
            let at_header = (line_of(routine.header) == line).then_some(Self::AfterLine(line));
            Some((at_header.or_else(|| find(&routine.body))?, Body(Some(id))))
        });
        in_routine.or_else(|| Some((find(&script.program.main)?, Body(None))))
    }
}

/// The columns: those asked for, or else every variable, in the order of the text.
/// `only` narrows the latter to one body. The error is a name, and the nearest that exists.
pub fn columns(
    program: &Program,
    only: Option<Body>,
    asked: &[String],
) -> Result<Vec<String>, (String, Option<String>)> {
    let everywhere = std::iter::once(None).chain((0..program.routines.len()).map(Some));
    let mut names: Vec<&str> = Vec::new();
    for body in
        everywhere.filter(|body| !asked.is_empty() || only.is_none_or(|Body(only)| only == *body))
    {
        names.extend(
            program.variables_of(body).iter().filter_map(|variable| variable.name.as_deref()),
        );
    }
    let mut seen = HashSet::new();
    names.retain(|name| seen.insert(*name));
    if asked.is_empty() {
        return Ok(names.into_iter().map(String::from).collect());
    }
    let find = |wanted: &String| {
        let found = names
            .iter()
            .find(|name| **name == wanted.trim())
            .or(names.iter().find(|name| fold(name) == fold(wanted.trim())));
        found.map(|name| (*name).to_owned()).ok_or_else(|| {
            (wanted.clone(), nearest(wanted, names.iter().copied()).map(String::from))
        })
    };
    asked.iter().map(find).collect()
}

pub struct TraceTable<'p, S> {
    pub sheet: S,
    program: &'p Program,
    columns: Vec<String>,
    rows: Rows,
    stack: CallStack,
    /// For each call in progress, whether it is inside the line or the turn that will give a row.
    owes_row: Vec<bool>,
    /// What was printed since the last row.
    output: String,
    output_is_number: bool,
}

pub fn heading(program: &Program, columns: &[String]) -> Vec<String> {
    let leading = ["pas", "ligne"].into_iter().chain(program.routines.first().map(|_| "appel"));
    leading.chain(columns.iter().map(String::as_str)).chain(["sortie"]).map(String::from).collect()
}

impl<'p, S: Sheet> TraceTable<'p, S> {
    /// The sheet already has its [`heading`].
    pub fn new(sheet: S, program: &'p Program, columns: Vec<String>, rows: Rows) -> Self {
        let (stack, output) = Default::default();
        Self {
            sheet,
            program,
            columns,
            rows,
            stack,
            owes_row: vec![false],
            output,
            output_is_number: false,
        }
    }

    /// Follows an entry without giving it a row.
    pub fn pass(&mut self, entry: &Entry) {
        self.stack.follow(entry);
        self.owes_row.resize(entry.frame.depth + 1, false);
    }

    fn owes_row(&mut self) -> &mut bool {
        &mut self.owes_row[self.stack.depth()]
    }

    /// That of a variable of the innermost call.
    fn name(&self, slot: Slot) -> &'p str {
        self.program.variables_of(self.stack.innermost().routine)[slot].label()
    }

    fn row(&mut self, line: usize, is_resumed: bool) -> io::Result<()> {
        let output = std::mem::take(&mut self.output).trim_end_matches('\n').replace('\n', " ⏎ ");
        let call = self.stack.innermost();
        let set = call.variables.iter().filter(|variable| variable.value != Shape::Unset);
        let values: HashMap<&str, &str> =
            set.map(|variable| (self.name(variable.slot), variable.value.text())).collect();

        let mut cells =
            vec![format!("{}{}", if is_resumed { "↳ " } else { "" }, call.step), line.to_string()];
        cells.extend(self.program.routines.first().map(|_| call.label.clone().unwrap_or_default()));
        cells.extend(
            self.columns.iter().map(|name| values.get(&**name).copied().unwrap_or_default().into()),
        );
        let output = if self.output_is_number { output.into() } else { Cell::verbatim(output) };
        self.sheet.add_row(cells.into_iter().map(Cell::from).chain([output]).collect())
    }

    /// Writes the row that the innermost call owes, if `next` shows that it is due.
    fn settle(&mut self, next: Option<&Entry>) -> io::Result<()> {
        let first_effect = next.and_then(|next| next.effects.first());
        let (line, is_due, is_left) = match (self.rows, next, first_effect) {
            (Rows::EachChange, ..) => return Ok(()),
            (Rows::AfterLine(line), _, Some(&Effect::Call { from_line, .. }))
                if from_line == line =>
            {
                *self.owes_row() = true;
                return Ok(());
            }
            (Rows::AfterLine(line), ..) => (line, true, true),
            (Rows::AfterTurn { .. }, None, _)
            | (Rows::AfterTurn { .. }, _, Some(Effect::Call { .. } | Effect::Return { .. })) => {
                return Ok(());
            }
            (Rows::AfterTurn { header, closer }, Some(next), _) => {
                (closer, next.line == header, !(header + 1..=closer).contains(&next.line))
            }
        };
        if is_left && std::mem::take(self.owes_row()) && is_due {
            self.row(line, false)
        } else {
            Ok(())
        }
    }

    /// Returns whether the table shows the effect.
    fn note(&mut self, entry: &Entry, effect: &Effect) -> bool {
        let is_elsewhere = matches!(self.rows, Rows::AfterLine(line) if line != entry.line);
        let has_column = |slot| self.columns.iter().any(|column| column == self.name(slot));
        match effect {
            Effect::Call { arguments, .. } => (0..arguments.len()).any(has_column),
            Effect::Store { slot, .. } | Effect::Declare { slot, .. } => has_column(*slot),
            Effect::Output { text, is_number } if !is_elsewhere => {
                self.output_is_number = *is_number && self.output.is_empty();
                // A turn may print without end; a cell cannot.
                self.output = shorten(&(std::mem::take(&mut self.output) + text), 400);
                true
            }
            _ => false,
        }
    }
}

impl<S: Sheet> View for TraceTable<'_, S> {
    type Error = io::Error;

    fn add(&mut self, entry: Entry, _: Script) -> io::Result<()> {
        self.settle(Some(&entry))?;
        self.pass(&entry);
        let has_changed =
            entry.effects.iter().filter(|effect| self.note(&entry, effect)).count() > 0;
        let starts_turn =
            entry.effects.iter().any(|effect| matches!(effect, Effect::Turn { again: true }));
        match self.rows {
            _ if entry.moment == Moment::Declaration => {}
            Rows::EachChange if has_changed => {
                self.row(entry.line, entry.moment == Moment::Resume)?
            }
            Rows::AfterLine(line) if line == entry.line => *self.owes_row() = true,
            Rows::AfterTurn { header, .. } if header == entry.line => {
                *self.owes_row() = starts_turn
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(&mut self) -> io::Result<()> {
        self.settle(None)?;
        self.sheet.finish()
    }
}
