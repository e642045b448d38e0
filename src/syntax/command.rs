//! The statements that are a keyword followed by values, and that neither store nor jump.
//!
//! A row here gives the statement its parsing, its help, its formatting and its place in traces.
//! The compiler then asks for what it does, in `run/eval/command.rs`, and for its Python.

use std::ops::RangeInclusive;

use crate::base::table::table;

pub struct Row {
    /// The keyword in the course's spelling.
    pub word: &'static str,
    /// Every spelling of the keyword, written as in `words/table.rs`.
    pub spellings: &'static str,
    /// How many values follow it.
    pub arity: RangeInclusive<usize>,
    /// The whole statement, as the help shows it.
    pub form: &'static str,
    pub summary: &'static str,
    /// Whether it prints, which gives it the shape of an output in a flowchart.
    pub prints: bool,
    /// What snapshots call its step, in French. Users keep them, so it never changes.
    pub snapshot_name: &'static str,
    /// What JSON traces call its step, in English. It never changes either.
    pub json_name: &'static str,
}

table! {
    pub enum Command: Row {
        Assert = Row {
            word: "Affirmer",
            spellings: "affirmer",
            arity: 1..=1,
            form: "Affirmer condition",
            summary: "Arrête le programme si la condition est fausse.",
            prints: false,
            snapshot_name: "assertion",
            json_name: "assert",
        },
    }
}
