//! Runs programs.

pub mod diagnosis;
pub mod eval;
pub mod figure;
pub mod record;
pub mod repl;
pub mod scripted;
pub mod stepper;
