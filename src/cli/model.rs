//! Loads the model that copies are marked against, or that an exercise is made from.

use std::path::Path;

use super::exit::Stop;
use super::report::require_runnable;
use super::{disk, terminal};
use crate::base::french::{list, printable, quote, shorten};
use crate::compile::session::{Mode, Settings};
use crate::run::Figure;
use crate::tools::marking::{Model, Unusable};

/// `unseen` are more inputs, for the model to answer.
pub fn load(
    path: &Path,
    settings: Settings,
    unseen: &[Vec<String>],
) -> Result<(Figure, Model), Stop> {
    let figure = disk::load(path, Settings { strict: false, ..settings }, Mode::File);
    let refusal = |why: &str| Stop::Because(format!("Le modèle « {} » {why}", figure.name));
    require_runnable(&figure).map_err(|_| refusal("est inutilisable."))?;
    let unusable = |reason| match reason {
        Unusable::NoClaim => refusal(
            "n'a aucune ligne « //@ vérifie : … », « //@ réponse : … » ou « //@ affiche : … » : \
             il n'y a rien à vérifier.",
        ),
        Unusable::FailsItself(failures) => {
            refusal(&format!("ne réussit pas ses propres cas.\n  {}", failures.join("\n  ")))
        }
        Unusable::NoCode => refusal("n'a pas de programme pour répondre à d'autres entrées."),
    };
    let mut model = Model::new(&figure).map_err(unusable)?;
    let left_out =
        model.add_unseen(&figure, unseen, settings.budget.is_some()).map_err(unusable)?;
    if let Some((input, reason)) = left_out.first() {
        let inputs = shorten(&list(left_out.iter().map(|(input, _)| quote(input))), 100);
        let scope =
            if left_out.len() > 1 { format!(". Pour {}", quote(input)) } else { String::new() };
        let message = printable(&format!(
            "ne répond pas à {inputs}{scope} : {}.",
            reason.trim_end_matches('.')
        ));
        if left_out.len() == unseen.len() {
            return Err(refusal(&message));
        }
        terminal::say_line(format!(
            "Attention : le modèle {message}\nCe qui est sans réponse ne compte pas.\n"
        ));
    }
    Ok((figure, model))
}
