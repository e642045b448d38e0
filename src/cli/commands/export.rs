//! `algo export`.

use std::io::Write;
use std::path::PathBuf;

use clap::ValueEnum;

use crate::base::french::{fold, nearest, printable, quote, suggest};
use crate::cli::destination::{Destination, files_of};
use crate::cli::disk;
use crate::cli::exit::{Exit, Outcome, Stop};
use crate::cli::options::Rules;
use crate::cli::report::require_written;
use crate::cli::terminal;
use crate::compile::session::{Mode, Settings};
use crate::export::{Target, export};
use crate::run::Written;

#[derive(clap::Args)]
pub struct Arguments {
    /// Le programme, ou « - » pour le lire sur l'entrée standard
    #[arg(value_name = "FICHIER")]
    pub(super) file: PathBuf,
    /// python, latex (pour algorithm2e) ou svg (un organigramme)
    #[arg(long, value_name = "FORMAT")]
    to: TargetName,
    /// Ne garde que cette fonction ou cette procédure, en LaTeX et en SVG
    #[arg(long, value_name = "NOM")]
    function: Option<String>,
    #[command(flatten)]
    pub(super) destination: Destination,
    #[command(flatten)]
    rules: Rules,
}

#[derive(Clone, Copy, ValueEnum)]
enum TargetName {
    Python,
    Latex,
    Svg,
}

pub fn main(arguments: Arguments) -> Outcome {
    let figure = disk::load(&arguments.file, arguments.settings(), Mode::File);
    let written = require_written(&figure)?;
    let text =
        export(written, arguments.target(), arguments.routine(written)?).map_err(|error| {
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

    pub(super) fn target(&self) -> Target {
        match self.to {
            TargetName::Python => Target::Python,
            TargetName::Latex => Target::Latex,
            TargetName::Svg => Target::Svg,
        }
    }

    /// The one that `--function` names.
    pub(super) fn routine(&self, written: Written) -> Result<Option<usize>, Stop> {
        let Some(wanted) = &self.function else { return Ok(None) };
        if self.target() == Target::Python {
            return Err(Stop::Because(
                "« --function » ne va pas avec Python, qui est traduit en entier.".into(),
            ));
        }
        let names = written.program.routines.iter().map(|routine| &*routine.name);
        names.clone().position(|name| fold(name) == fold(wanted)).map(Some).ok_or_else(|| {
            let message =
                format!("Ce programme n'a pas de fonction {}.", quote(&printable(wanted)));
            Stop::Because(
                [message]
                    .into_iter()
                    .chain(suggest(nearest(wanted, names)))
                    .collect::<Vec<_>>()
                    .join(" "),
            )
        })
    }
}
