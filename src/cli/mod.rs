//! The `algo` command. Only this layer knows the terminal, the disk and the environment.

mod commands;
mod destination;
mod disk;
mod exit;
mod library;
mod report;
mod shell;
mod terminal;
mod usage;

use std::path::Path;
use std::process::ExitCode;

use self::exit::{Exit, Stop};
pub use self::library::{SnapshotError, snapshot};

/// Runs the `algo` command on the process's arguments.
#[must_use]
pub fn main() -> ExitCode {
    let is_dropped = was_dropped_on();
    let exit = match usage::parse(std::env::args_os()).and_then(commands::Command::run) {
        Ok(exit) | Err(Stop::Quietly(exit)) => exit,
        Err(Stop::Because(message)) => {
            terminal::say_line(format!("Erreur : {message}"));
            Exit::Usage
        }
    };
    if is_dropped {
        terminal::say("\nAppuyez sur Entrée pour fermer cette fenêtre.");
        let _ = std::io::stdin().read_line(&mut String::new());
    }
    ExitCode::from(exit as u8)
}

/// Whether files were dragged onto the program: its window would close on their result.
fn was_dropped_on() -> bool {
    let paths = || std::env::args_os().skip(1);
    terminal::has_own_window()
        && paths().next().is_some()
        && paths().all(|path| Path::new(&path).is_absolute())
}
