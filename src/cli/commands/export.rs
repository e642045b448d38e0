//! `algo export`.

use std::io::Write;
use std::path::PathBuf;

use crate::cli::destination::{Destination, files_of};
use crate::cli::disk;
use crate::cli::exit::{Exit, Outcome, Stop};
use crate::cli::report::require_written;
use crate::cli::terminal;
use crate::export::export;
use crate::teach::request::export::Request;

#[derive(clap::Args)]
pub struct Arguments {
    /// Le programme, ou « - » pour le lire sur l'entrée standard
    #[arg(value_name = "FICHIER")]
    file: PathBuf,
    #[command(flatten)]
    request: Request,
    #[command(flatten)]
    destination: Destination,
}

pub fn main(arguments: Arguments) -> Outcome {
    let figure = disk::load(&arguments.file, arguments.request.settings());
    let written = require_written(&figure)?;
    let routine = arguments.request.routine(written)?;
    let text = export(written, arguments.request.target, routine).map_err(|error| {
        terminal::report([&*error], &figure.sources);
        Stop::Quietly(Exit::Failed)
    })?;
    let used = || files_of(&arguments.file, &figure);
    let write = |out: &mut dyn Write| Ok(out.write_all(text.as_bytes())?);
    arguments.destination.deliver(used, write)?;
    Ok(Exit::Done)
}
