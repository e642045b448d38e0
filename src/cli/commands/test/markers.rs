//! Reads the command of a handout's marker, with the options of the command itself.

use std::path::PathBuf;

use clap::{FromArgMatches, Subcommand};

use crate::base::french::{printable, quote};
use crate::cli::commands::run::Plain;
use crate::cli::commands::{compare, export, trace};
use crate::cli::disk;
use crate::cli::misuse::in_french;
use crate::compile::session::Settings;
use crate::teach::handout::{Action, Marker};

#[derive(Subcommand)]
enum Command {
    Steps(Plain),
    Run(Plain),
    Source {
        #[arg(value_name = "FICHIER")]
        file: PathBuf,
        #[arg(long)]
        whole: bool,
    },
    Trace(trace::Arguments),
    Compare(compare::Arguments),
    Format {
        #[arg(value_name = "FICHIER")]
        file: PathBuf,
        #[arg(long)]
        ascii: bool,
    },
    Export(export::Arguments),
}

/// The error is in French.
pub fn parse(line: &str) -> Result<Marker, String> {
    let (files, settings, action) = match command(line)? {
        Command::Trace(trace::Arguments { destination, .. })
        | Command::Compare(compare::Arguments { destination, .. })
        | Command::Export(export::Arguments { destination, .. })
            if destination.file().is_some() =>
        {
            return Err("Une marque n'écrit pas de fichier : retirez « -o ».".into());
        }
        Command::Steps(Plain { file, running, .. }) => {
            (vec![file], running.settings(), Action::Steps { input: running.input })
        }
        Command::Run(Plain { file, running, .. }) => {
            (vec![file], running.settings(), Action::Run { input: running.input })
        }
        Command::Source { file, whole } => {
            (vec![file], Settings::default(), Action::Source { whole })
        }
        Command::Trace(it) => {
            let action = Action::Trace { input: it.running.input.clone(), request: it.request() };
            (vec![it.file], it.running.settings(), action)
        }
        Command::Compare(it) => (it.files.clone(), it.settings(), Action::Compare(it.request()?)),
        Command::Format { file, ascii } => {
            let settings = Settings { skips_optimiser: true, ..Settings::default() };
            (vec![file], settings, Action::Format { ascii })
        }
        Command::Export(it) => (vec![it.file.clone()], it.settings(), Action::Export(it.request())),
    };
    Ok(Marker { files: files.iter().map(|file| disk::shown(file)).collect(), settings, action })
}

fn command(line: &str) -> Result<Command, String> {
    // A word processor makes some spaces unbreakable.
    let line = line.replace(char::is_whitespace, " ");
    let words = shlex::split(&line).ok_or("Un guillemet ou une apostrophe n'est pas refermé.")?;
    if !words.first().is_some_and(|name| Command::has_subcommand(name)) {
        let name = quote(&printable(words.first().map_or("", String::as_str)));
        return Err(format!(
            "{name} n'est pas possible ici : il faut steps, source, run, trace, compare, \
             format ou export."
        ));
    }
    let root = clap::Command::new("algo").no_binary_name(true).disable_help_flag(true);
    let definition = Command::augment_subcommands(root).args_override_self(true);
    let parsed =
        definition.try_get_matches_from(words).and_then(|it| Command::from_arg_matches(&it));
    parsed.map_err(|error| printable(&in_french(&error)))
}
