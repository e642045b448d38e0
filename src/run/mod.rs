//! The one way to run a program, [`play::Run`], and what is built on it without showing anything.

mod conclusion;
mod diagnosis;
mod eval;
mod figure;
mod play;
pub mod record;
mod repeats;
pub mod repl;
pub mod replay;
#[cfg(test)]
pub mod tests;
mod world;

pub use conclusion::{Conclusion, Ending, Status};
pub use eval::{Event, Frame, Holder, Key, Observer, Script, StepKind, Variables};
pub use figure::{Figure, Runnable, Written};
pub use play::Shared;
pub use world::{Input, Interruption, RunHost, SoFar};
