//! Tables for a terminal, a handout or a spreadsheet. In each, a cell's text stays text.

mod cell;
mod csv;
mod markdown;

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

pub use self::cell::Cell;
use self::cell::is_number;
pub use self::markdown::markdown;
use crate::base::french::printable;

/// Rows held back to choose the columns' widths. Later rows are written as they come.
const MEASURED_ROWS: usize = 500;
const WIDEST_COLUMN: usize = 60;
const ROOM_TO_WRITE: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Markdown,
    /// For scripts: commas, and no byte-order mark.
    Csv,
    /// For a French spreadsheet: semicolons, decimal commas, and a byte-order mark.
    FrenchCsv,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Text => "txt",
            Self::Markdown => "md",
            Self::Csv | Self::FrenchCsv => "csv",
        }
    }
}

/// Where rows go.
pub trait Sheet {
    fn add_row(&mut self, cells: Vec<Cell>) -> io::Result<()>;

    fn finish(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<W: Write> Sheet for Table<W> {
    fn add_row(&mut self, cells: Vec<Cell>) -> io::Result<()> {
        self.row(cells)
    }

    fn finish(&mut self) -> io::Result<()> {
        self.flush()
    }
}

impl Sheet for Vec<Vec<String>> {
    fn add_row(&mut self, cells: Vec<Cell>) -> io::Result<()> {
        self.push(cells.into_iter().map(|cell| cell.text).collect());
        Ok(())
    }
}

pub struct Table<W: Write> {
    out: W,
    format: Format,
    /// Whether a column of text that is empty is made wide enough to write in.
    pub leaves_room: bool,
    /// The heading and the first rows, until `layout` is known.
    held: Vec<Vec<String>>,
    /// For each column, its width and whether it holds only numbers.
    layout: Option<Vec<(usize, bool)>>,
}

impl<W: Write> Table<W> {
    pub fn new(
        out: W,
        format: Format,
        heading: impl IntoIterator<Item: ToString>,
    ) -> io::Result<Self> {
        let mut table = Self { out, format, leaves_room: false, held: Vec::new(), layout: None };
        let heading = Vec::from_iter(heading.into_iter().map(|title| title.to_string()));
        let columns = heading.len();
        if format == Format::FrenchCsv {
            table.out.write_all("\u{feff}".as_bytes())?;
        }
        table.row(heading)?;
        if format == Format::Markdown {
            writeln!(table.out, "{}|", "| --- ".repeat(columns))?;
        }
        Ok(table)
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item: Into<Cell>>) -> io::Result<()> {
        let cells: Vec<Cell> = cells.into_iter().map(Into::into).collect();
        match self.format {
            Format::Markdown => {
                let cells = Vec::from_iter(cells.iter().map(|cell| markdown(&cell.text)));
                writeln!(self.out, "| {} |", cells.join(" | "))
            }
            Format::Csv => self.out.write_all(&csv::for_script(&cells)?),
            Format::FrenchCsv => self.out.write_all(&csv::for_spreadsheet(&cells)?),
            Format::Text => {
                self.held.push(cells.iter().map(|cell| printable(&cell.text)).collect());
                if self.layout.is_some() || self.held.len() > MEASURED_ROWS {
                    self.write_held()
                } else {
                    Ok(())
                }
            }
        }
    }

    /// Writes the rows that were held back.
    pub fn flush(&mut self) -> io::Result<()> {
        self.write_held()?;
        self.out.flush()
    }

    fn write_held(&mut self) -> io::Result<()> {
        let rows = std::mem::take(&mut self.held);
        let Some(heading) = rows.first() else { return Ok(()) };
        let is_start = self.layout.is_none();
        let layout = self.layout.get_or_insert_with(|| {
            let width = |column: usize| {
                let is_to_fill =
                    self.leaves_room && rows[1..].iter().all(|row| row[column].is_empty());
                let widest = rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
                widest.clamp(if is_to_fill { ROOM_TO_WRITE } else { 0 }, WIDEST_COLUMN)
            };
            let is_numeric = |column: usize| {
                rows[1..].iter().all(|row| row[column].is_empty() || is_number(&row[column]))
            };
            (0..heading.len()).map(|column| (width(column), is_numeric(column))).collect()
        });
        for (index, row) in rows.iter().enumerate() {
            let padded = row.iter().zip(layout.iter()).map(|(cell, &(width, is_numeric))| {
                let padding = " ".repeat(width.saturating_sub(cell.width()));
                if is_numeric { padding + cell } else { format!("{cell}{padding}") }
            });
            writeln!(self.out, "{}", padded.collect::<Vec<_>>().join(" │ ").trim_end())?;
            if is_start && index == 0 {
                let rules = Vec::from_iter(layout.iter().map(|&(width, _)| "─".repeat(width)));
                writeln!(self.out, "{}", rules.join("─┼─"))?;
            }
        }
        Ok(())
    }
}
