//! Parses the command line, with its help in French.

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, FromArgMatches, Subcommand};

use super::commands::Command;
use super::exit::{Exit, Stop};
use super::{shell, terminal};
use crate::base::french::{nearest, printable, quote};
use crate::teach::request::misuse::in_french;

const OVERVIEW: &str = "\
Exécute, montre et vérifie le pseudo-code d'un cours d'algorithmique.

Utilisation :
  algo FICHIER [OPTIONS]    exécute un programme, comme « algo run »
  algo                      ouvre le mode interactif, comme « algo repl »
  algo COMMANDE --help      décrit une commande

Commandes :
{subcommands}

Options :
{options}

Pour commencer :
  algo examples cours
  algo cours/monnaie/glouton.algo
";

fn definition() -> clap::Command {
    let help =
        Arg::new("help").long("help").short('h').action(ArgAction::Help).help("Affiche cette aide");
    let version = Arg::new("version")
        .long("version")
        .short('V')
        .action(ArgAction::Version)
        .help("Affiche la version");
    let root = clap::Command::new("algo").bin_name("algo").version(env!("CARGO_PKG_VERSION"));
    Command::augment_subcommands(root)
        .disable_help_flag(true)
        .disable_version_flag(true)
        .disable_help_subcommand(true)
        .args([help.clone(), version])
        .help_template(OVERVIEW)
        .mut_subcommands(|subcommand| {
            let has_options = subcommand.get_arguments().any(|argument| !argument.is_positional());
            let has_arguments = subcommand.get_positionals().next().is_some();
            let template = format!(
                "{{about}}.\n\nUtilisation : {{usage}}\n{}{}",
                if has_arguments { "\nArguments :\n{positionals}\n" } else { "" },
                if has_options { "\nOptions :\n{options}\n" } else { "" }
            );
            let hide = |argument: Arg| match argument.get_action().takes_values() {
                true => argument.hide_default_value(true).hide_possible_values(true),
                false => argument,
            };
            subcommand
                .help_template(template)
                .args_override_self(true)
                .mut_args(hide)
                .arg(help.clone())
        })
}

pub fn parse(arguments: impl Iterator<Item = OsString>) -> Result<Command, Stop> {
    let definition = definition();
    let mut arguments: Vec<OsString> = arguments.collect();
    arguments.resize(arguments.len().max(1), "algo".into());
    let first = arguments.get(1).map(|first| first.to_string_lossy().into_owned());
    let is_implied = match first.as_deref() {
        Some("-h" | "--help" | "-V" | "--version") => false,
        Some("help" | "aide") => {
            arguments.remove(1);
            arguments.push("--help".into());
            false
        }
        Some(word) if definition.find_subcommand(word).is_some() => false,
        Some(word) => {
            let names = definition.get_subcommands().map(clap::Command::get_name);
            if let Some(meant) = nearest(word, names)
                && !word.starts_with('-')
                && !Path::new(word).exists()
            {
                let word = quote(&printable(word));
                return Err(Stop::Because(format!(
                    "{word} n'est ni une commande ni un fichier. Vouliez-vous écrire « algo \
                     {meant} » ?"
                )));
            }
            true
        }
        None => true,
    };
    let named = if is_implied { Some("run") } else { first.as_deref() };
    if let Some(command) = named.and_then(|name| definition.find_subcommand(name)) {
        let own = arguments.split_off(2 - usize::from(is_implied));
        arguments.extend(shell::repair(own, command));
    }
    let attempt = |implied: Option<&str>| {
        let (program, rest) = arguments.split_at(1);
        let arguments =
            program.iter().cloned().chain(implied.map(OsString::from)).chain(rest.iter().cloned());
        Command::from_arg_matches(&definition.clone().try_get_matches_from(arguments)?)
    };
    let parsed = match attempt(is_implied.then_some("run")) {
        // Options alone, or nothing: there is no file to run.
        Err(error) if is_implied && error.kind() == ErrorKind::MissingRequiredArgument => {
            attempt(Some("repl")).or(Err(error))
        }
        parsed => parsed,
    };
    parsed.map_err(|error| match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => {
            let help = terminal::stdout_look().wrap(error.to_string().trim_end());
            writeln!(std::io::stdout(), "{help}")
                .map_or_else(Stop::from, |()| Stop::Quietly(Exit::Done))
        }
        _ => {
            let command = first
                .filter(|word| definition.find_subcommand(word).is_some())
                .map_or(String::new(), |word| word + " ");
            Stop::Because(format!(
                "{}\n« algo {command}--help » décrit les arguments et les options.",
                printable(&in_french(&error))
            ))
        }
    })
}
