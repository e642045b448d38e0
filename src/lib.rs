//! An interpreter for the pseudo-code of a French algorithms course.
//!
//! ```
//! let report = algo::run("Lire n\nÉcrire n * 2", &algo::Options::default().input(["21"]));
//! assert_eq!((report.output.as_str(), report.steps), ("42\n", 2));
//! ```
//!
//! `docs/architecture.md` is the map of the code.

mod api;
mod base;
mod cli;
mod compile;
mod run;
mod tools;
mod value;

pub use api::{Options, SnapshotError, run, snapshot};
pub use cli::main;
pub use tools::report::{Problem, Report, Status};
