//! Why a model is no exercise yet, in the words of its form.

use crate::base::french::printable;
use crate::run::Figure;
use crate::teach::marking::{Model, Unusable};

/// `None` if it is one.
pub fn flaw(model: &Figure) -> Option<String> {
    if let Some(error) = model.first_error() {
        return Some(format!("Il y a une erreur : {}", printable(error.with_help().trim_end())));
    }
    Some(match Model::new(model).err()? {
        Unusable::NoClaim => "Il manque un cas : essayez le corrigé, et gardez cet essai.".into(),
        Unusable::FailsItself(cases) => format!(
            "Le corrigé ne réussit pas ses propres cas : corrigez-le, ou recalculez-les.\n  {}",
            cases.join("\n  ")
        ),
        Unusable::Method(faults) => {
            let reasons = faults.iter().map(|it| it.split_once(" : ").map_or(&**it, |it| it.1));
            format!(
                "Le corrigé doit suivre la méthode demandée. {}",
                Vec::from_iter(reasons).join(" ")
            )
        }
        Unusable::Undecided(name) => format!(
            "Les élèves doivent-ils écrire « {name} » ? Nommez les fonctions qu'ils écrivent."
        ),
        other => format!("Cet exercice {other}"),
    })
}
