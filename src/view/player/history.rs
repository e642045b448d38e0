//! What led to a position: the tree of calls, and the trace table.

use serde::Serialize;

use crate::base::limits;
use crate::run::Script;
use crate::run::record::{Action, Effect, View};
use crate::run::replay::Excerpt;
use crate::view::trace::columns;
use crate::view::trace::table::{Rows, TraceTable, heading};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Calls {
    /// The calls in the order in which they started, as in the tree. Early ones may be missing.
    rows: Vec<CallRow>,
    /// The row of the call that has just returned, or else of the innermost.
    current: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct CallRow {
    label: String,
    depth: usize,
    times: u64,
    is_open: bool,
    result: Option<String>,
}

impl Calls {
    pub fn new(excerpt: &Excerpt, position: u64) -> Self {
        let (mut rows, mut open, mut current) = (Vec::<CallRow>::new(), Vec::new(), None);
        for action in excerpt.up_to(position).filter(|action| action.is_moment()) {
            current = open.last().copied();
            match action.effects.first() {
                Some(&Effect::Call { ref label, times, .. }) => {
                    current = Some(rows.len());
                    open.push(rows.len());
                    let (label, depth) = (label.clone(), action.frame.depth - 1);
                    rows.push(CallRow { label, depth, times, is_open: true, result: None });
                }
                Some(Effect::Return { result, .. }) => {
                    if let Some(row) = open.pop() {
                        (rows[row].is_open, rows[row].result) = (false, result.clone());
                    }
                }
                _ => {}
            }
        }
        Self { rows, current }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Trace {
    heading: Vec<String>,
    rows: Vec<Vec<String>>,
    /// Whether earlier rows are missing.
    is_cut: bool,
}

impl Trace {
    /// A variable that none of the rows has a value for gets no column.
    pub fn new(excerpt: &Excerpt, position: u64, script: Script) -> Self {
        let names = columns::all(script, None);
        let heading = heading(script.program, &names);
        let mut table = TraceTable::new(Vec::new(), script.program, names, Rows::EachChange);
        excerpt.earlier.iter().for_each(|action| table.pass(action));
        for action in excerpt.split_at(position).0 {
            // Rows in memory cannot fail to be written.
            let _ = table.add(Action::clone(action), script);
        }
        let dropped = table.sheet.len().saturating_sub(limits::HISTORY_ROWS);
        let rows = table.sheet.split_off(dropped);
        let is_used =
            Vec::from_iter((0..heading.len()).map(|at| rows.iter().any(|row| !row[at].is_empty())));
        let narrow = |row: Vec<String>| {
            let cells = row.into_iter().zip(&is_used);
            cells.filter_map(|(cell, is_used)| is_used.then_some(cell)).collect()
        };
        Self {
            heading: narrow(heading),
            rows: rows.into_iter().map(narrow).collect(),
            is_cut: dropped > 0 || excerpt.position > 0,
        }
    }
}
