//! What is made of runs: traces, snapshots, marks, comparisons and pages, as data or as text.

pub mod answer;
pub mod case;
pub mod check;
pub mod compare;
pub mod drawing;
pub mod editor;
pub mod export;
pub mod format;
pub mod listing;
pub mod live;
pub mod look;
pub mod marking;
pub mod message;
pub mod page;
pub mod range;
pub mod repl;
pub mod report;
pub mod shown;
pub mod snapshot;
pub mod stepper;
pub mod table;
pub mod trace;
pub mod verify;
