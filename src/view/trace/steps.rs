//! The `steps` view: each step with its line and what it did, indented by call.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::indent;
use crate::base::french::printable;
use crate::base::source::Sources;
use crate::run::Script;
use crate::run::record::{Action, ActionKind, View};
use crate::view::look::{DIM, Look};
use crate::view::table::{Format, Table};

/// Where the effects start, unless the code is longer.
const CODE_WIDTH: usize = 44;

/// Written line by line, with no table to measure, so that it keeps pace with the run.
pub struct StepLines<W: Write> {
    out: W,
    look: Look,
    has_heading: bool,
}

impl<W: Write> StepLines<W> {
    pub fn new(out: W, look: Look) -> Self {
        Self { out, look, has_heading: false }
    }
}

impl<W: Write> View for StepLines<W> {
    type Error = io::Error;

    fn add(&mut self, action: Action, script: Script) -> io::Result<()> {
        if action.kind == ActionKind::Declaration {
            return Ok(());
        }
        if !std::mem::replace(&mut self.has_heading, true) {
            let heading = format!("  pas ligne  {:<CODE_WIDTH$}  effet", "instruction");
            writeln!(self.out, "{}", self.look.paint(DIM, heading))?;
        }
        let step = action.step().map_or(String::new(), |number| number.to_string());
        let file = action.line.file.as_ref().map_or(String::new(), |file| format!("[{file}] "));
        let (bars, code) =
            (indent(action.frame.depth), printable(&(file + &code(&action, script.sources))));
        let padding = " ".repeat(CODE_WIDTH.saturating_sub(bars.width() + code.width()));
        let margin = self.look.paint(DIM, format_args!("{:>5}  {bars}", action.line.number));
        let row = format!("{step:>5} {margin}{code}{padding}  {}", action.summary());
        writeln!(self.out, "{}", row.trim_end())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Writes each step as a row of Markdown or CSV.
pub struct StepRows<W: Write> {
    table: Table<W>,
}

impl<W: Write> StepRows<W> {
    pub fn new(out: W, format: Format) -> io::Result<Self> {
        let heading = ["pas", "ligne", "profondeur", "instruction", "effet"];
        Ok(Self { table: Table::new(out, format, heading)? })
    }
}

impl<W: Write> View for StepRows<W> {
    type Error = io::Error;

    fn add(&mut self, action: Action, script: Script) -> io::Result<()> {
        if action.kind == ActionKind::Declaration {
            return Ok(());
        }
        let step = action.step().map_or(String::new(), |number| number.to_string());
        let (depth, code) = (action.frame.depth.to_string(), code(&action, script.sources));
        self.table.row([step, action.line.brief(), depth, code, action.summary()])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.table.flush()
    }
}

fn code(action: &Action, sources: &Sources) -> String {
    let arrow = if action.kind == ActionKind::Resume { "↳ " } else { "" };
    format!("{arrow}{}", sources.excerpt(action.span))
}
