//! The `table` view: the trace table that students draw on paper, a column for each variable.

use std::collections::HashMap;
use std::io;

use super::columns::{Column, TracedBody};
use crate::base::french::shorten;
use crate::compile::ir::{Program, Slot, StmtKind, walk};
use crate::run::record::{Action, ActionKind, CallStack, Effect, Root, Shape, Variable, View};
use crate::run::{Frame, Script, Variables};
use crate::view::table::{Cell, Sheet};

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

impl Rows {
    /// What `--at` means on that line, and the body that holds it.
    pub fn at(script: Script, line: usize) -> Option<(Self, TracedBody)> {
        // No line of an included file can be asked for.
        let line_of = |span| script.sources.line(span).own().unwrap_or(usize::MAX);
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
            Some((at_header.or_else(|| find(&routine.body))?, TracedBody(Some(id))))
        });
        in_routine.or_else(|| Some((find(&script.program.main)?, TracedBody(None))))
    }
}

pub struct TraceTable<'p, S> {
    pub sheet: S,
    program: &'p Program,
    columns: Vec<Column<'p>>,
    rows: Rows,
    /// Whether the values and the output are left for a student to fill in.
    pub is_blank: bool,
    /// For each call in progress, the values of the columns that are expressions.
    derived: Vec<HashMap<usize, String>>,
    stack: CallStack,
    /// For each call in progress, whether it is inside the line or the turn that will give a row.
    has_pending_row: Vec<bool>,
    /// What was printed since the last row.
    output: String,
    output_is_number: bool,
}

pub fn heading(program: &Program, columns: &[Column]) -> Vec<String> {
    let leading = ["pas", "ligne"].into_iter().chain(program.routines.first().map(|_| "appel"));
    let names = columns.iter().map(|column| &*column.heading);
    leading.chain(names).chain(["sortie"]).map(String::from).collect()
}

impl<'p, S: Sheet> TraceTable<'p, S> {
    /// The sheet already has its [`heading`].
    pub fn new(sheet: S, program: &'p Program, columns: Vec<Column<'p>>, rows: Rows) -> Self {
        Self {
            sheet,
            program,
            columns,
            rows,
            is_blank: false,
            derived: Vec::new(),
            stack: CallStack::default(),
            has_pending_row: vec![false],
            output: String::new(),
            output_is_number: false,
        }
    }

    /// Follows an action without giving it a row.
    pub fn pass(&mut self, action: &Action) {
        self.stack.follow(action);
        self.has_pending_row.resize(action.frame.depth + 1, false);
        self.derived.resize(action.frame.depth + 1, HashMap::new());
    }

    fn has_pending_row(&mut self) -> &mut bool {
        &mut self.has_pending_row[self.stack.depth()]
    }

    /// The name of a variable of the innermost call.
    fn name(&self, slot: Slot) -> &'p str {
        self.program.variables_of(self.stack.innermost().routine)[slot].label()
    }

    fn row(&mut self, line: String, is_resumed: bool) -> io::Result<()> {
        let output = std::mem::take(&mut self.output).trim_end_matches('\n').replace('\n', " ⏎ ");
        let call = self.stack.innermost();
        let names = &self.program.variables;
        let is_hidden = |name: &str| {
            call.routine.is_some()
                && self.program.variables_of(call.routine).iter().any(|it| it.label() == name)
        };
        let globals = self.stack.calls()[0].variables.iter().filter(|it| names[it.slot].is_global);
        let globals = globals.map(|it| (names[it.slot].label(), it)).filter(|it| !is_hidden(it.0));
        let set = globals.chain(call.variables.iter().map(|it| (self.name(it.slot), it)));
        let set = set.filter(|(_, variable)| variable.value != Shape::Unset);
        // In a value that is cut short, the write that gives the row might not show.
        let shown = |Variable { value, last_parts, .. }: &Variable| {
            let is_hidden = value.text().contains('…') && matches!(self.rows, Rows::EachChange);
            match is_hidden && !last_parts.is_empty() {
                true => format!("…, {}, …", last_parts.join(", ")),
                false => value.text().to_owned(),
            }
        };
        let values: HashMap<&str, String> =
            set.map(|(name, variable)| (name, shown(variable))).collect();

        let mut cells = vec![format!("{}{}", if is_resumed { "↳ " } else { "" }, call.step), line];
        cells.extend(self.program.routines.first().map(|_| call.label.clone().unwrap_or_default()));
        if self.is_blank {
            cells.resize(cells.len() + self.columns.len() + 1, String::new());
            return self.sheet.add_row(cells.into_iter().map(Cell::from).collect());
        }
        cells.extend(self.columns.iter().enumerate().map(|(rank, column)| {
            let derived = self.derived.last().and_then(|values| values.get(&rank));
            derived.or(values.get(&*column.heading)).cloned().unwrap_or_default()
        }));
        let output = if self.output_is_number { output.into() } else { Cell::verbatim(output) };
        self.sheet.add_row(cells.into_iter().map(Cell::from).chain([output]).collect())
    }

    /// Writes the pending row of the innermost call, if `next` shows that it is due.
    fn write_pending_row(&mut self, next: Option<&Action>) -> io::Result<()> {
        let first_effect = next.and_then(|next| next.effects.first());
        let (line, is_due, is_left) = match (self.rows, next, first_effect) {
            (Rows::EachChange, ..) => return Ok(()),
            (Rows::AfterLine(line), _, Some(Effect::Call { from_line, .. }))
                if from_line.own() == Some(line) =>
            {
                *self.has_pending_row() = true;
                return Ok(());
            }
            (Rows::AfterLine(line), ..) => (line, true, true),
            (Rows::AfterTurn { .. }, None, _)
            | (Rows::AfterTurn { .. }, _, Some(Effect::Call { .. } | Effect::Return { .. })) => {
                return Ok(());
            }
            (Rows::AfterTurn { header, closer }, Some(next), _) => {
                let next = next.line.own().unwrap_or(0);
                (closer, next == header, !(header + 1..=closer).contains(&next))
            }
        };
        if is_left && std::mem::take(self.has_pending_row()) && is_due {
            self.row(line.to_string(), false)
        } else {
            Ok(())
        }
    }

    /// Returns whether the table shows the effect.
    fn note(&mut self, action: &Action, effect: &Effect) -> bool {
        let is_elsewhere =
            matches!(self.rows, Rows::AfterLine(line) if Some(line) != action.line.own());
        let is_column = |name: &str| self.columns.iter().any(|column| column.heading == name);
        let has_column = |slot| is_column(self.name(slot));
        match effect {
            Effect::Call { arguments, .. } => (0..arguments.len()).any(has_column),
            Effect::Store { root: Root::Variable(slot), .. } | Effect::Declare { slot, .. } => {
                has_column(*slot)
            }
            Effect::Store { root: Root::Global(slot), .. } => {
                is_column(self.program.variables[*slot].label())
            }
            Effect::Derived { rank, value } => {
                let former = self.derived[action.frame.depth].insert(*rank, value.clone());
                former.unwrap_or_default() != *value
            }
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

    fn add(&mut self, action: Action, _: Script) -> io::Result<()> {
        self.write_pending_row(Some(&action))?;
        self.pass(&action);
        let has_changed =
            action.effects.iter().filter(|effect| self.note(&action, effect)).count() > 0;
        let starts_turn =
            action.effects.iter().any(|effect| matches!(effect, Effect::Turn { again: true }));
        match self.rows {
            _ if action.kind == ActionKind::Declaration => {}
            Rows::EachChange if has_changed => {
                self.row(action.line.brief(), action.kind == ActionKind::Resume)?
            }
            Rows::AfterLine(line) if Some(line) == action.line.own() => {
                *self.has_pending_row() = true
            }
            Rows::AfterTurn { header, .. } if Some(header) == action.line.own() => {
                *self.has_pending_row() = starts_turn
            }
            _ => {}
        }
        Ok(())
    }

    fn derive(&self, frame: Frame, variables: Variables) -> Vec<Effect> {
        let derived = |(rank, column): (usize, &Column)| {
            let value =
                column.formula.as_ref()?.value(self.program, TracedBody(frame.routine), variables);
            Some(Effect::Derived { rank, value: value.unwrap_or_default() })
        };
        self.columns.iter().enumerate().filter_map(derived).collect()
    }

    fn finish(&mut self) -> io::Result<()> {
        self.write_pending_row(None)?;
        self.sheet.finish()
    }
}
