//! Says in French what a moment has just done.

use serde::Serialize;

use crate::base::french::{printable, shorten};
use crate::base::source::Sources;
use crate::run::record::{Action, Effect};
use crate::run::{Conclusion, Ending};
use crate::value::builtins::Change;

const CODE_WIDTH: usize = 70;

#[derive(Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Phrase {
    Prose(String),
    /// The program's own names and values.
    Code(String),
}

/// Describes a moment, which is followed by the `next` one or else by the run's `conclusion`.
pub fn describe(
    action: &Action,
    next: Option<&Action>,
    conclusion: Option<&Conclusion>,
    sources: &Sources,
) -> Vec<Phrase> {
    let mut clauses = clauses(&action.effects);
    match conclusion {
        Some(last) if last.lacks_input() => clauses.push(vec![prose("on attend une valeur")]),
        Some(Conclusion { ending: Ending::Failed(_), .. }) => {
            clauses.push(vec![prose("une erreur arrête le programme")])
        }
        _ => {}
    }
    // What a line has yet to do explains why it has not finished.
    match next.and_then(|next| next.effects.first()) {
        Some(Effect::Call { label, stands_alone: false, .. }) => {
            clauses.push(vec![prose("pour continuer, il faut appeler "), code(label)]);
        }
        Some(Effect::Return { label, result: Some(result) }) => {
            clauses.push(vec![code(label), prose(" retourne "), code(result)]);
        }
        _ if clauses.is_empty() => {
            clauses.push(vec![prose(&format!("on exécute la ligne {}", action.line))])
        }
        _ => {}
    }
    let joined =
        clauses.into_iter().flat_map(|clause| std::iter::once(prose("\u{a0}; ")).chain(clause));
    let mut sentence: Vec<_> = joined.skip(1).chain([prose(".")]).collect();
    // A name from the program keeps its own case.
    if let Some(Phrase::Prose(first)) = sentence.first_mut() {
        first[..1].make_ascii_uppercase();
    }
    // The editor cannot show this line.
    if action.line.file.is_some() {
        let place = prose(&format!("Ligne {} (", action.line));
        sentence.splice(..0, [place, code(&sources.excerpt(action.span)), prose("). ")]);
    }
    sentence
}

fn clauses(effects: &[Effect]) -> Vec<Vec<Phrase>> {
    let (mut clauses, mut resize) = (Vec::new(), None);
    for effect in effects {
        match (effect, resize) {
            (Effect::Resize { change, item }, _) => resize = Some((change, item)),
            (Effect::Store { place, .. }, Some((change, item))) => {
                let (verb, link) = match change {
                    Change::Push => ("on ajoute ", " à "),
                    Change::RemoveKey => ("on retire la clé ", " de "),
                    _ => ("on retire ", " de "),
                };
                clauses.push(vec![prose(verb), code(item), prose(link), code(place)]);
                resize = None;
            }
            _ => clauses.extend(clause(effect)),
        }
    }
    clauses
}

fn clause(effect: &Effect) -> Option<Vec<Phrase>> {
    let quoted = |verb: &str, text: &str| match text.trim() {
        "" => vec![prose(&format!("{verb} un blanc"))],
        text => vec![prose(&format!("{verb} «\u{a0}")), code(text), prose("\u{a0}»")],
    };
    Some(match effect {
        Effect::Call { label, times: 1, .. } => vec![prose("on appelle "), code(label)],
        Effect::Call { label, times, .. } => {
            vec![prose("on appelle "), code(label), prose(&format!(", pour la {times}e fois"))]
        }
        Effect::Return { label, result: None } => vec![prose("on revient de "), code(label)],
        Effect::Return { label, result: Some(result) } => {
            vec![code(label), prose(" a donné "), code(result)]
        }
        Effect::Store { place, value, .. } => vec![code(place), prose(" reçoit "), code(value)],
        Effect::Compare { text, holds } => {
            vec![code(text), prose(if *holds { " est vrai" } else { " est faux" })]
        }
        Effect::Test(true) => vec![prose("la condition est vraie")],
        Effect::Test(false) => vec![prose("la condition est fausse")],
        Effect::Turn { again: true } => vec![prose("la boucle fait un tour")],
        Effect::Turn { again: false } => vec![prose("la boucle est finie")],
        Effect::Choice(subject) => vec![prose("on choisit le cas selon "), code(subject)],
        Effect::Input { line, .. } => quoted("on lit", line),
        Effect::Output { text, .. } => quoted("on affiche", text),
        Effect::Extreme(text) => vec![prose("on calcule "), code(text)],
        Effect::Draw { said, .. } | Effect::Shared { said } => vec![prose(said)],
        Effect::Declare { .. }
        | Effect::Sum { .. }
        | Effect::Resize { .. }
        | Effect::Constant { .. }
        | Effect::Select { .. }
        | Effect::Heap(_)
        | Effect::File(_)
        | Effect::Derived { .. } => return None,
    })
}

pub fn prose(text: &str) -> Phrase {
    Phrase::Prose(text.into())
}

fn code(text: &str) -> Phrase {
    Phrase::Code(printable(&shorten(text, CODE_WIDTH)))
}
