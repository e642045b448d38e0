//! Marks a student's file on the cases of a model.
//!
//! A [`Model`] is plain data without the model's code: it can go to another thread, or into a page.

mod attempt;
mod effort;
pub mod feedback;
mod mark;
mod marker;
mod model;
mod routines;
pub mod sheet;
mod trial;
mod unseen;

pub use mark::{Grade, Mark, SubmissionStatus};
pub use model::{Model, Unusable};
