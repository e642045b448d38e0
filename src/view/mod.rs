//! What is shown of a run, as text or as data: messages, traces, tables, the player, the REPL.

pub mod drawing;
pub mod look;
pub mod message;
pub mod paint;
pub mod picture;
pub mod player;
pub mod repl;
pub mod report;
pub mod state;
pub mod stepper;
pub mod table;
pub mod trace;
