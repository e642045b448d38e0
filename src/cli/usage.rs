//! Parses the command line, with help and errors in French: clap has no translations.

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, FromArgMatches, Subcommand};

use super::commands::Command;
use super::exit::{Exit, Stop};
use crate::base::french::{nearest, printable, quote};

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
            let template = format!(
                "{{about}}.\n\nUtilisation : {{usage}}\n\nArguments :\n{{positionals}}\n{}",
                if has_options { "\nOptions :\n{options}\n" } else { "" }
            );
            let hide = |argument: Arg| {
                if argument.get_action().takes_values() {
                    argument.hide_default_value(true).hide_possible_values(true)
                } else {
                    argument
                }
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
            if let Some(meant) =
                nearest(word, names).filter(|_| !word.starts_with('-') && !Path::new(word).exists())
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
            writeln!(std::io::stdout(), "{}", error.to_string().trim_end())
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

fn in_french(error: &clap::Error) -> String {
    let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let (argument, value) =
        (quote(&context(ContextKind::InvalidArg)), context(ContextKind::InvalidValue));
    let suggestion = match context(ContextKind::SuggestedArg) {
        meant if meant.is_empty() => meant,
        meant => format!(" Vouliez-vous écrire « {meant} » ?"),
    };
    let invalid = |expected| {
        format!("{} ne convient pas pour {argument} : il faut {expected}.", quote(&value))
    };
    match error.kind() {
        ErrorKind::UnknownArgument if context(ContextKind::InvalidArg).starts_with('-') => {
            format!("L'option {argument} n'existe pas.{suggestion}")
        }
        ErrorKind::UnknownArgument => format!(
            "L'argument {argument} est en trop. Pour donner une entrée au programme, écrivez « \
             --input VALEUR »."
        ),
        ErrorKind::InvalidSubcommand => {
            format!("La commande {} n'existe pas.", quote(&context(ContextKind::InvalidSubcommand)))
        }
        ErrorKind::InvalidValue if value.is_empty() => {
            format!("Il manque la valeur de {argument}.")
        }
        ErrorKind::InvalidValue => {
            invalid(format!("l'une de ces valeurs : {}", context(ContextKind::ValidValue)))
        }
        ErrorKind::ValueValidation => invalid(
            std::error::Error::source(error).map_or("une autre valeur".into(), ToString::to_string),
        ),
        ErrorKind::TooManyValues => format!("{argument} ne prend pas de valeur."),
        ErrorKind::MissingRequiredArgument => format!("Il manque {argument}."),
        ErrorKind::ArgumentConflict => {
            format!("{argument} ne va pas avec {}.", quote(&context(ContextKind::PriorArg)))
        }
        ErrorKind::InvalidUtf8 => "Un argument n'est pas du texte en UTF-8.".into(),
        _ => "Cette ligne de commande n'est pas valable.".into(),
    }
}
