//! `algo step`.

use std::path::PathBuf;

use super::options::Running;
use super::{Exit, Outcome, require_runnable};
use crate::cli::terminal::{Console, Keyboard, Output};
use crate::run::stepper::Stepper;

#[derive(clap::Args)]
pub struct Arguments {
    /// Le programme
    #[arg(value_name = "FICHIER")]
    file: PathBuf,
    #[command(flatten)]
    running: Running,
}

pub fn main(arguments: Arguments) -> Outcome {
    let figure = arguments.running.load(&arguments.file);
    let script = require_runnable(&figure)?;
    let mut keyboard = Keyboard::new();
    // On a pipe, standard input holds the commands: the file's own input comes before it.
    let given = if arguments.running.input.is_empty() && !keyboard.is_terminal {
        figure.default_input()
    } else {
        &arguments.running.input
    };
    let console = Console::new(Output::Dropped, &mut keyboard, given, figure.default_input(), figure.folder.as_deref());
    Stepper::new(&figure, script, console).run()?;
    Ok(Exit::Done)
}
