//! Marks a student's file on the cases of a model.
//!
//! A [`Model`] is plain data without the solution's code: it can go to another thread, or into a
//! page. A case passes only if it is certainly right, and fails only if it is certainly wrong. Any
//! other has doubts, which [`decisions`] settle.

mod attempt;
pub mod decisions;
mod draft;
mod effort;
mod excuses;
pub mod feedback;
mod grading;
mod mark;
mod marker;
mod method;
mod model;
pub mod questions;
pub mod reading;
mod replay;
mod routines;
pub mod sheet;
pub mod statement;
pub mod support;
mod tally;
mod trial;
mod unseen;

pub use draft::breaches;
pub use mark::{CaseMark, Fault, Grade, Mark, SubmissionStatus};
pub use model::{Model, Unusable};
pub use replay::Replay;
