//! Reads a model for its teacher, and says what the teacher should know of it.

use std::fmt::Display;

use super::model::Model;
use super::unseen::LeftOut;
use crate::base::french::{list, printable, quote, shorten};
use crate::run::Figure;
use crate::syntax::directives::Scoring;
use crate::teach::case::line_in;

/// `unseen` are more inputs, for the model to answer. The error and the remarks are in French.
pub fn read(
    figure: &Figure,
    unseen: &[(Vec<Vec<String>>, Scoring)],
    remarks: &mut Vec<String>,
) -> Result<Model, String> {
    if let Some(error) = figure.first_error() {
        let line = line_in(&figure.sources, error.span).map(|line| format!(", ligne {line}"));
        let (line, message) = (line.unwrap_or_default(), printable(&error.message));
        return Err(refusal(figure, format!("a une erreur{line} : {message}")));
    }
    let mut model = Model::new(figure).map_err(|flaw| refusal(figure, flaw))?;
    let helpers = model.helpers();
    if !helpers.is_empty() {
        let asked = list(model.asked().iter().map(|routine| quote(&routine.name)));
        let helpers = list(helpers.into_iter().map(quote));
        remarks.push(printable(&format!(
            "Pris dans chaque copie : {asked}. Pris dans le modèle, pour vérifier : {helpers}."
        )));
    }
    let left_out = model.add_unseen(figure, unseen).map_err(|flaw| refusal(figure, flaw))?;
    if let Some(LeftOut { input, reason }) = left_out.first() {
        let inputs = shorten(&list(left_out.iter().map(|it| quote(&it.input))), 100);
        let scope =
            if left_out.len() > 1 { format!(". Pour {}", quote(input)) } else { String::new() };
        let reason = reason.trim_end_matches('.');
        let message = printable(&format!("ne répond pas à {inputs}{scope} : {reason}."));
        let unanswered = left_out.iter().filter(|it| !it.is_by_chance()).count();
        if unanswered == unseen.iter().map(|(inputs, _)| inputs.len()).sum::<usize>() {
            return Err(refusal(figure, message));
        }
        remarks.push(format!(
            "Attention : le modèle {message}\nCe qui est sans réponse ne compte pas.\n"
        ));
    }
    Ok(model)
}

pub fn refusal(model: &Figure, why: impl Display) -> String {
    format!("Le modèle « {} » {why}", model.name)
}
