//! The wording of errors that are foreseen before running. They are warnings, as a run may never
//! reach their line.

use std::rc::Rc;

use super::{Code, problems};
use crate::base::french::{quote, shorten};

problems! {
    pub enum Forecast {
        NoValueYet { name: String } => Code::Forecast
            .says(format!("{} sert ici avant d'avoir reçu une valeur.", quote(&name)))
            .help(as_first_value(&name)),
        NotACondition { text: String, is_text: bool } => Code::Forecast
            .says(format!(
                "{} ne vaut jamais VRAI ou FAUX : ce n'est pas une condition.",
                quote(&text)
            ))
            .help(as_condition(&text, is_text)),
        NoResult { function: Rc<str> } => Code::Forecast
            .says(format!("La fonction {} ne donne jamais de résultat.", quote(&function)))
            .help("Terminez-la par « Retourner », suivi d'une valeur."),
        NoBaseCase { routine: Rc<str> } => Code::Forecast
            .says(format!(
                "{} s'appelle elle-même dans tous les cas : elle ne peut pas finir.",
                quote(&routine)
            ))
            .help("Il lui faut un cas d'arrêt : un « Si » dont une branche évite cet appel."),
    }
}

/// What to write above a variable that has no value.
pub(super) fn as_first_value(name: &str) -> String {
    let name = shorten(name, 40);
    format!("Rien ne vaut 0 au départ : écrivez plus haut « {name} ← … » ou « Lire {name} ».")
}

/// What to write in the place of a condition that is none.
pub(super) fn as_condition(written: &str, is_text: bool) -> String {
    match is_text {
        true if written.contains('&') => {
            "« & » met deux textes bout à bout : pour relier deux conditions, écrivez ET.".into()
        }
        true => format!("Écrivez une comparaison complète, par exemple « {written} = \"oui\" »."),
        false => format!("Écrivez une comparaison complète, par exemple « {written} ≠ 0 »."),
    }
}
