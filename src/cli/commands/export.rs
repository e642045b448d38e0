//! `algo export`.

use std::io::Write;
use std::path::PathBuf;

use crate::cli::destination::{Destination, files_of};
use crate::cli::disk;
use crate::cli::exit::{Exit, Outcome, Stop};
use crate::cli::options::{Rules, one_of};
use crate::cli::report::require_written;
use crate::cli::terminal;
use crate::compile::session::Settings;
use crate::export::{Target, export};
use crate::teach::request::export::Request;

#[derive(clap::Args)]
pub struct Arguments {
    /// Le programme, ou « - » pour le lire sur l'entrée standard
    #[arg(value_name = "FICHIER")]
    pub(super) file: PathBuf,
    /// python, latex (pour algorithm2e) ou svg (un organigramme)
    #[arg(long, value_name = "FORMAT", value_parser = one_of(&TARGETS))]
    to: Target,
    /// Ne garde que cette fonction ou cette procédure, en LaTeX et en SVG
    #[arg(long, value_name = "NOM")]
    function: Option<String>,
    #[command(flatten)]
    pub(super) destination: Destination,
    #[command(flatten)]
    rules: Rules,
}

const TARGETS: [(&str, Target); 3] =
    [("python", Target::Python), ("latex", Target::Latex), ("svg", Target::Svg)];

pub fn main(arguments: Arguments) -> Outcome {
    let figure = disk::load(&arguments.file, arguments.settings());
    let written = require_written(&figure)?;
    let routine = arguments.request().routine(written)?;
    let text = export(written, arguments.to, routine).map_err(|error| {
        terminal::report([&*error], &figure.sources);
        Stop::Quietly(Exit::Failed)
    })?;
    let used = || files_of(&arguments.file, &figure);
    let write = |out: &mut dyn Write| Ok(out.write_all(text.as_bytes())?);
    arguments.destination.deliver(used, write)?;
    Ok(Exit::Done)
}

impl Arguments {
    pub(super) fn settings(&self) -> Settings {
        Settings { skips_optimiser: true, ..self.rules.settings() }
    }

    pub(super) fn request(&self) -> Request {
        Request { target: self.to, function: self.function.clone() }
    }
}
