//! What is made of runs: traces, snapshots, marks, comparisons and pages, as data or as text.

pub mod compare;
pub mod editor;
pub mod live;
pub mod look;
pub mod message;
pub mod page;
pub mod repl;
pub mod report;
pub mod snapshot;
pub mod stepper;
pub mod table;
pub mod trace;
pub mod verify;
