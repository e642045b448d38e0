//! A trace table that a student fills in.

use std::io;

use super::Judgement;
use super::typed::{self, Likeness};
use crate::base::french::count;
use crate::base::limits;
use crate::run::record::Detail;
use crate::run::{Input, Runnable};
use crate::syntax::directives::Budget;
use crate::teach::request::trace::layout;
use crate::view::table::{Cell, Sheet};
use crate::view::trace::table::TraceTable;

pub struct Table {
    /// The titles of what says where each row stands, then those of its values.
    pub heading: Vec<String>,
    pub rows: Vec<Row>,
}

pub struct Row {
    /// Its line or its rank, then its call if the program has routines.
    pub place: Vec<String>,
    /// A variable that has no value yet has an empty text, and no field.
    pub values: Vec<String>,
    step: u64,
}

/// The rows of a trace, unless they are too many to look at.
#[derive(Default)]
struct FewRows(Vec<Vec<String>>);

impl Sheet for FewRows {
    fn add_row(&mut self, cells: Vec<Cell>) -> io::Result<()> {
        match self.0.len() < limits::HISTORY_ROWS {
            true => self.0.add_row(cells),
            false => Err(io::ErrorKind::QuotaExceeded.into()),
        }
    }
}

pub fn too_long() -> String {
    format!(
        "La réponse aurait plus de {} lignes : prenez une entrée plus petite.",
        limits::QUIZ_LINES
    )
}

impl Table {
    /// The error is in French.
    pub(super) fn record(
        runnable: Runnable,
        input: &Input,
        vars: &[String],
        at: Option<usize>,
        budget: Budget,
    ) -> Result<Self, String> {
        let (program, (columns, when)) = (runnable.script.program, layout(runnable, vars, at)?);
        let first = if at.is_some() { "passage" } else { "ligne" };
        let places =
            Vec::from_iter([first].into_iter().chain(program.routines.first().map(|_| "appel")));
        let names = columns.iter().map(|column| &*column.heading);
        let heading = places.iter().copied().chain(names).map(String::from).collect();
        let mut trace = TraceTable::new(FewRows::default(), program, columns, when);
        let run = runnable.run().within(budget).impatient().keeping_output(false);
        let detail = Detail::Text(2 * limits::QUIZ_VALUE);
        run.record(&mut input.clone(), &mut trace, detail).map_err(|_| too_long())?;

        let mut rows = Vec::<Row>::new();
        for mut cells in trace.sheet.0 {
            // A row of the trace has its step first, and its output last.
            cells.pop();
            let step = cells.remove(0).trim_start_matches(|c: char| !c.is_numeric()).parse();
            let (values, mut place) = (cells.split_off(places.len()), cells);
            if at.is_some() {
                place[0] = (rows.len() + 1).to_string();
            }
            let is_news = at.is_some() || rows.last().is_none_or(|last| last.values != values);
            if is_news && values.iter().any(|value| !value.is_empty()) {
                rows.push(Row { place, values, step: step.unwrap_or(0) });
            }
        }
        Ok(Self { heading, rows })
    }

    /// What each field must hold, row after row.
    pub(super) fn values(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().flat_map(|row| &row.values).map(String::as_str).filter(|it| !it.is_empty())
    }

    /// As on paper, a value that has not changed need not be written again.
    pub(super) fn judge(&self, fields: &[String]) -> Judgement {
        let mut fields = fields.iter().map(|field| field.trim());
        let (mut cells, mut missing, mut agreed, mut advice) = (Vec::new(), 0_usize, None, None);
        let mut previous: Option<&Row> = None;
        for row in &self.rows {
            for (column, value) in row.values.iter().enumerate().filter(|it| !it.1.is_empty()) {
                let field = fields.next().filter(|field| !field.is_empty());
                let likeness = field.map(|field| typed::value(value, field));
                match likeness {
                    None if previous.is_some_and(|it| it.values[column] == *value) => {}
                    None => missing += 1,
                    Some(Likeness::Same) => {}
                    Some(Likeness::Near(near)) => advice = Some(near),
                    Some(Likeness::Other) => {
                        _ = agreed.get_or_insert(previous.map_or(0, |it| it.step))
                    }
                }
                cells.push(likeness.map(|likeness| likeness == Likeness::Same));
            }
            previous = Some(row);
        }
        let wrong = cells.iter().filter(|cell| **cell == Some(false)).count();
        let judgement = match (agreed, advice) {
            (Some(step), _) if wrong == 1 => Judgement::wrong("Une case est fausse.", step),
            (Some(step), _) => Judgement::wrong(format!("{wrong} cases sont fausses."), step),
            (None, Some(advice)) => Judgement::unfinished(advice),
            (None, None) if missing == 0 => Judgement::right(),
            (None, None) => {
                Judgement::unfinished(format!("Il reste {} à remplir.", count(missing, "case")))
            }
        };
        Judgement { cells, ..judgement }
    }
}

/// Each value that an expression takes in the main program, with the step that gives it.
pub fn changes(
    runnable: Runnable,
    input: &Input,
    text: &str,
    budget: Budget,
) -> Vec<(u64, String)> {
    let table = Table::record(runnable, input, &[text.into()], None, budget);
    let rows = table.into_iter().flat_map(|table| table.rows);
    let in_main = rows.filter(|row| row.place.get(1).is_none_or(String::is_empty));
    let mut changes = Vec::from_iter(in_main.map(|row| (row.step, row.values.concat())));
    changes.dedup_by(|later, earlier| later.1 == earlier.1);
    changes
}
