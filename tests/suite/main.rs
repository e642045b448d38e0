//! End-to-end tests, in one binary so that they link once.

mod cases;
mod chapters;
mod client;
mod commands;
mod compare;
mod drawings;
mod figures;
mod format;
#[path = "../../src/run/tests/generator.rs"]
mod generator;
mod handing_in;
#[cfg(unix)]
mod handout;
mod hostile;
mod inclusion;
#[cfg(unix)]
mod latex;
mod layers;
mod lsp;
mod manual;
mod marking;
mod mending;
#[cfg(unix)]
mod method;
mod moodle;
mod overwriting;
mod page;
mod pictures;
mod properties;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod python;
mod repl;
mod review;
mod saved_files;
mod settings;
mod shared_state;
mod shell;
mod solutions;
#[cfg(unix)]
mod stepper;
mod support;
mod teacher;
#[cfg(unix)]
mod terminal;
mod trace;
