//! The `table` view: the trace table that students draw on paper, a column for each variable.

use std::io::{self, Write};

use super::{Effect, Entry, Moment, View};
use crate::french::{fold, nearest};
use crate::resolve::ir::Program;
use crate::terminal::table::{Format, Table};

pub struct TraceTable<'p, W: Write> {
    table: Table<W>,
    program: &'p Program,
    columns: Vec<String>,
    has_calls: bool,
    /// With a line, a row each time that line has run; without, a row for each change.
    at: Option<usize>,
    frames: Vec<Frame>,
    /// What was printed since the last row.
    output: String,
}

#[derive(Default)]
struct Frame {
    label: String,
    /// One for each column.
    values: Vec<String>,
    /// The step of the chosen line that has yet to finish.
    awaited: Option<u64>,
    /// Its step in progress, which a call may have interrupted, and that step's line.
    step: Option<u64>,
    line: usize,
}

/// The columns: those asked for, or else every variable, in the order of the text.
/// With a `routine`, only its variables are offered. The error is a name, and the nearest that exists.
pub fn columns(
    program: &Program,
    routine: Option<Option<usize>>,
    asked: &[String],
) -> Result<Vec<String>, (String, Option<String>)> {
    let everywhere = std::iter::once(None).chain((0..program.routines.len()).map(Some));
    let mut names: Vec<&str> = Vec::new();
    for body in everywhere.filter(|body| !asked.is_empty() || routine.is_none_or(|routine| routine == *body)) {
        names.extend(program.variables_of(body).iter().map(|variable| &*variable.name).filter(|name| !name.is_empty()));
    }
    let mut seen = std::collections::HashSet::new();
    names.retain(|name| seen.insert(*name));
    if asked.is_empty() {
        return Ok(names.into_iter().map(String::from).collect());
    }
    let find = |wanted: &String| {
        let found = names
            .iter()
            .find(|name| **name == wanted.trim())
            .or(names.iter().find(|name| fold(name) == fold(wanted.trim())));
        found
            .map(|name| (*name).to_owned())
            .ok_or_else(|| (wanted.clone(), nearest(wanted, names.iter().copied()).map(String::from)))
    };
    asked.iter().map(find).collect()
}

impl<'p, W: Write> TraceTable<'p, W> {
    pub fn new(
        out: W,
        format: Format,
        program: &'p Program,
        columns: Vec<String>,
        at: Option<usize>,
    ) -> io::Result<Self> {
        let has_calls = !program.routines.is_empty();
        let leading = ["pas", "ligne"].into_iter().chain(has_calls.then_some("appel")).map(String::from);
        let table = Table::new(out, format, leading.chain(columns.iter().cloned()).chain(["sortie".into()]).collect())?;
        let main = Frame { values: vec![String::new(); columns.len()], ..Frame::default() };
        Ok(Self { table, program, columns, has_calls, at, frames: vec![main], output: String::new() })
    }

    /// Returns whether the variable has a column.
    fn set(&mut self, routine: Option<usize>, slot: usize, text: &str) -> bool {
        let name = &self.program.variables_of(routine)[slot].name;
        let (Some(column), Some(frame)) =
            (self.columns.iter().position(|column| **column == **name), self.frames.last_mut())
        else {
            return false;
        };
        frame.values[column] = if text == "?" { String::new() } else { text.into() };
        true
    }

    fn row(&mut self, step: Option<u64>, line: usize) -> io::Result<()> {
        let Some(frame) = self.frames.last() else { return Ok(()) };
        let leading = [step.map_or(String::new(), |step| step.to_string()), line.to_string()];
        let output = std::mem::take(&mut self.output).trim_end_matches('\n').replace('\n', " ⏎ ");
        let cells =
            leading.into_iter().chain(self.has_calls.then(|| frame.label.clone())).chain(frame.values.iter().cloned());
        self.table.row(cells.chain([output]).collect())
    }

    /// Writes the row of the chosen line, if the innermost frame was running it.
    fn complete(&mut self) -> io::Result<()> {
        let awaited = self.frames.last_mut().and_then(|frame| frame.awaited.take());
        awaited.zip(self.at).map_or(Ok(()), |(step, line)| self.row(Some(step), line))
    }
}

impl<W: Write> View for TraceTable<'_, W> {
    fn add(&mut self, entry: Entry) -> io::Result<()> {
        // A line has run once its frame moves on; the calls that it makes are part of it.
        let goes_on_into_call =
            matches!(entry.effects.first(), Some(&Effect::Call { from_line, .. }) if Some(from_line) == self.at);
        if !goes_on_into_call {
            self.complete()?;
        }
        let mut has_changed = false;
        for effect in &entry.effects {
            match effect {
                Effect::Call { label, arguments, .. } => {
                    if let Some(caller) = self.frames.last_mut().filter(|_| goes_on_into_call) {
                        caller.awaited = caller.awaited.or(entry.step());
                    }
                    self.frames.push(Frame {
                        label: label.clone(),
                        values: vec![String::new(); self.columns.len()],
                        ..Frame::default()
                    });
                    for (slot, argument) in arguments.iter().enumerate() {
                        has_changed |= self.set(entry.routine, slot, argument.text());
                    }
                }
                Effect::Return { .. } => drop(self.frames.pop()),
                Effect::Store { slot, whole, .. } => has_changed |= self.set(entry.routine, *slot, whole.text()),
                Effect::Declare { slot, whole } => _ = self.set(entry.routine, *slot, whole.text()),
                Effect::Output(text) if self.at.is_none_or(|line| line == entry.line) => {
                    self.output.push_str(text);
                    has_changed = true;
                }
                _ => {}
            }
        }
        match (self.at, self.frames.last_mut()) {
            (None, Some(frame)) if entry.moment != Moment::Declaration => {
                let step = entry.step().or(frame.step.filter(|_| frame.line == entry.line));
                (frame.step, frame.line) = (step, entry.line);
                if has_changed {
                    self.row(step, entry.line)?;
                }
            }
            (Some(line), Some(frame)) if line == entry.line => frame.awaited = entry.step().or(frame.awaited),
            _ => {}
        }
        Ok(())
    }

    fn finish(&mut self) -> io::Result<()> {
        self.complete()?;
        self.table.flush()
    }
}
