//! Reads the model that submissions are marked against, or that an exercise is made from.

use std::fmt::Display;

use super::exit::Stop;
use super::report::require_runnable;
use super::terminal;
use crate::base::french::{list, printable, quote, shorten};
use crate::run::Figure;
use crate::syntax::directives::Scoring;
use crate::teach::marking::{LeftOut, Model, Unusable};

/// `unseen` are more inputs, for the model to answer.
pub fn read(
    figure: Figure,
    unseen: &[(Vec<Vec<String>>, Scoring)],
) -> Result<(Figure, Model), Stop> {
    let figure = figure.lenient();
    require_runnable(&figure).map_err(|_| refusal(&figure, Unusable::Mistake))?;
    let mut model = Model::new(&figure).map_err(|flaw| refusal(&figure, flaw))?;
    let helpers = model.helpers();
    if !helpers.is_empty() {
        let asked = list(model.asked().iter().map(|routine| quote(&routine.name)));
        let helpers = list(helpers.into_iter().map(quote));
        terminal::say_line(printable(&format!(
            "Pris dans chaque copie : {asked}. Pris dans le modèle, pour vérifier : {helpers}."
        )));
    }
    let left_out = model.add_unseen(&figure, unseen).map_err(|flaw| refusal(&figure, flaw))?;
    if let Some(LeftOut { input, reason }) = left_out.first() {
        let inputs = shorten(&list(left_out.iter().map(|it| quote(&it.input))), 100);
        let scope =
            if left_out.len() > 1 { format!(". Pour {}", quote(input)) } else { String::new() };
        let message = printable(&format!(
            "ne répond pas à {inputs}{scope} : {}.",
            reason.trim_end_matches('.')
        ));
        let unanswered = left_out.iter().filter(|it| !it.is_by_chance()).count();
        if unanswered == unseen.iter().map(|(inputs, _)| inputs.len()).sum::<usize>() {
            return Err(refusal(&figure, message));
        }
        terminal::say_line(format!(
            "Attention : le modèle {message}\nCe qui est sans réponse ne compte pas.\n"
        ));
    }
    Ok((figure, model))
}

pub fn refusal(model: &Figure, why: impl Display) -> Stop {
    Stop::Because(format!("Le modèle « {} » {why}", model.name))
}
