//! The `algo` command. Only this layer knows the terminal, the disk and the environment.

mod commands;
mod disk;
mod exit;
mod library;
mod misuse;
mod model;
mod options;
mod report;
mod terminal;
mod usage;

use std::process::ExitCode;

use self::exit::{Exit, Stop};
pub use self::library::{SnapshotError, snapshot};

/// Runs the `algo` command on the process's arguments.
#[must_use]
pub fn main() -> ExitCode {
    ExitCode::from(match usage::parse(std::env::args_os()).and_then(commands::Command::run) {
        Ok(exit) | Err(Stop::Quietly(exit)) => exit,
        Err(Stop::Because(message)) => {
            terminal::say_line(format!("Erreur : {message}"));
            Exit::Usage
        }
    } as u8)
}
