//! Tests that need more than the command shows.

mod agreement;
mod costs;
mod excerpts;
mod files;
pub mod generator;
