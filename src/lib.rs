//! An interpreter for the pseudo-code of a French algorithms course.
//!
//! ```
//! let report = algo::run("Lire n\nÉcrire n * 2", &algo::Options::default().input(["21"]));
//! assert_eq!((report.output.as_str(), report.steps), ("42\n", 2));
//! ```
//!
//! `docs/architecture.md` is the map of the code.

mod api;
mod builtins;
mod cli;
mod compare;
mod diagnosis;
mod diagnostic;
mod digest;
mod eval;
mod figure;
mod files;
mod french;
mod limits;
mod page;
mod repl;
mod report;
mod resolve;
mod scripted;
mod session;
mod snapshot;
mod source;
mod stack;
mod stepper;
mod syntax;
mod terminal;
mod trace;
mod value;
mod verify;

pub use api::{Options, SnapshotError, run, snapshot};
pub use cli::main;
pub use report::{Problem, Report, Status};
