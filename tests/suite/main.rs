//! End-to-end tests, in one binary so that they link once.

mod cases;
mod commands;
mod compare;
mod figures;
#[cfg(unix)]
mod handout;
mod hostile;
mod inclusion;
mod layers;
mod manual;
mod marking;
mod page;
mod properties;
mod repl;
mod settings;
mod support;
mod teacher;
#[cfg(unix)]
mod terminal;
mod trace;
