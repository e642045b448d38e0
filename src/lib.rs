//! An interpreter for the pseudo-code of a French algorithms course.
//!
//! ```
//! let report = algo::run("Lire n\nÉcrire n * 2", &algo::Options::default().input(["21"]));
//! assert_eq!((report.output.as_str(), report.steps), ("42\n", 2));
//! ```
//!
//! The default feature `cli` adds the command, and all that needs a terminal or a disk.
//! `docs/architecture.md` is the map of the code.

#![cfg_attr(
    not(feature = "cli"),
    allow(
        dead_code,
        unused_imports,
        reason = "some modules only serve the command, whose build finds what is unused"
    )
)]

mod api;
mod base;
#[cfg(feature = "cli")]
mod cli;
mod compile;
mod export;
mod ide;
mod run;
mod syntax;
mod teach;
mod value;
mod view;
mod web;

pub use api::{Options, run};
#[cfg(feature = "cli")]
pub use cli::{SnapshotError, main, snapshot};
pub use run::Status;
pub use view::report::{Problem, Report};
