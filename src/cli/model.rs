//! Reads the model that submissions are marked against, or that an exercise is made from.

use super::exit::Stop;
use super::report::require_runnable;
use super::terminal;
use crate::base::french::{list, printable, quote, shorten};
use crate::run::Figure;
use crate::teach::marking::{Model, Unusable};

/// `unseen` are more inputs, for the model to answer.
pub fn read(figure: Figure, unseen: &[Vec<String>]) -> Result<(Figure, Model), Stop> {
    let figure = figure.lenient();
    let has_fixed_budget = figure.settings.budget.is_some();
    let refusal = |why: &str| Stop::Because(format!("Le modèle « {} » {why}", figure.name));
    let unusable = |reason: Unusable| refusal(&reason.to_string());
    require_runnable(&figure).map_err(|_| unusable(Unusable::Mistake))?;
    let mut model = Model::new(&figure).map_err(unusable)?;
    let left_out = model.add_unseen(&figure, unseen, has_fixed_budget).map_err(unusable)?;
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
