//! `algo repl`.

use std::path::PathBuf;

use super::options::Running;
use super::{Exit, Outcome, Stop};
use crate::compile::session::Mode;
use crate::run::repl::Repl;

#[derive(clap::Args)]
pub struct Arguments {
    /// Un programme à exécuter d'abord
    #[arg(value_name = "FICHIER")]
    file: Option<PathBuf>,
    #[command(flatten)]
    running: Running,
}

pub fn main(arguments: Arguments) -> Outcome {
    let mut repl = Repl::new(arguments.running.settings(), arguments.running.input);
    if let Some(file) = &arguments.file {
        repl.load(file, Mode::Loaded)?.map_err(Stop::Because)?;
    }
    Ok(if repl.run()? { Exit::Done } else { Exit::Failed })
}
