//! What is wrong with a command line, in French: clap has no translations.

use clap::error::{ContextKind, ErrorKind};

use crate::base::french::quote;

pub fn in_french(error: &clap::Error) -> String {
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
