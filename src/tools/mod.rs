//! What is made of runs: traces, snapshots, marks, comparisons and pages, as data or as text.

pub mod compare;
pub mod message;
pub mod page;
pub mod report;
pub mod snapshot;
pub mod table;
pub mod trace;
pub mod verify;
