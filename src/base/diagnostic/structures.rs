//! The wording of errors about keys, stacks, `Vide`, `∞`, several values and assertions.

use super::{Code, Diagnostic, Sample, Sort};
use crate::base::french::{count, list, quote, shorten};

pub fn missing_key(name: Option<&str>, key: &Sample, keys: &[String], total: usize) -> Diagnostic {
    let which =
        name.map_or("ce dictionnaire".into(), |name| format!("le dictionnaire {}", quote(name)));
    let others = (total > keys.len()).then(|| count(total - keys.len(), "autre"));
    let test = format!("Si {} dans {} Alors", key.text, shorten(name.unwrap_or("d"), 40));
    let help = if keys.contains(&key.text) && key.sort == Sort::Real {
        "Un arrondi sépare deux réels qui s'affichent pareil. Prenez pour clé un entier.".into()
    } else if key.sort != Sort::Array && keys.first().is_some_and(|key| key.starts_with('[')) {
        "Si la clé est un tableau, elle a ses propres crochets : « d[[i, j]] ».".into()
    } else {
        format!("Vérifiez d'abord qu'elle y est : « {test} ».")
    };
    Code::MissingKey
        .says(format!("La clé {} n'est pas dans {which}.", key.text))
        .note(match keys {
            [] => "Il est vide.".into(),
            [only] => format!("Sa seule clé est {only}."),
            _ => format!("Ses clés sont {}.", list(keys.iter().cloned().chain(others))),
        })
        .help(help)
}

pub fn missing_row(name: &str, key: &Sample) -> Diagnostic {
    Code::MissingKey
        .says(format!("La clé {} n'est pas dans le dictionnaire {}.", key.text, quote(name)))
        .note("Une affectation ne crée que sa dernière clé, et « d[i, j] » veut dire « d[i][j] ».")
        .help(format!(
            "Donnez d'abord une valeur à {}, ou prenez un couple pour clé : « d[[i, j]] ».",
            quote(&format!("{name}[{}]", key.text))
        ))
}

pub fn repeated_key(key: &Sample) -> Diagnostic {
    Code::BadKey
        .says(format!("La clé {} figure deux fois dans ce dictionnaire.", key.text))
        .help("Une clé n'a qu'une valeur. Pour en garder plusieurs, donnez-lui un tableau.")
}

pub fn dictionary_as_key() -> Diagnostic {
    Code::BadKey
        .says("Une clé ne peut ni être un dictionnaire, ni en contenir un.")
        .help("Prenez pour clé un nombre, un texte, ou un tableau comme [i, j].")
}

pub fn nothing_to_take(function: &str) -> Diagnostic {
    let (noun, name) = if function == "Défiler" { ("file", "f") } else { ("pile", "p") };
    Code::EmptyArray
        .says(format!("« {function} » n'a rien à donner : cette {noun} est vide."))
        .help(format!(
            "Vérifiez d'abord qu'il y reste un élément : « Si NON EstVide({name}) Alors »."
        ))
}

pub fn fixed_length(function: &str, length: usize) -> Diagnostic {
    Code::WrongType
        .says(format!(
            "« {function} » ne peut pas changer la taille d'un tableau déclaré avec {}.",
            count(length, "case")
        ))
        .help("Déclarez-le sans taille, « tableau d'entiers », ou partez de « t ← [] ».")
}

pub fn field_of_null(name: &str, field: &str) -> Diagnostic {
    Code::NoRecord
        .says(format!("{} vaut Vide, et n'a donc pas de champ {}.", quote(name), quote(field)))
        .help(format!(
            "Traitez d'abord le cas où il n'y a rien : « Si {} = Vide Alors ».",
            shorten(name, 40)
        ))
}

pub fn value_count(call: &str, found: usize, wanted: usize) -> Diagnostic {
    let names = Vec::from_iter(["a", "b", "c", "…"].into_iter().take(found)).join(", ");
    let wanted = if wanted == 1 { "une seule".into() } else { wanted.to_string() };
    let help = if found == 1 {
        "Pour en donner plusieurs, une fonction finit par « Retourner a, b », sans crochets.".into()
    } else {
        format!("Rangez chacune dans sa variable : {}.", quote(&format!("{names} ← {call}")))
    };
    Code::ValueCount
        .says(format!("{} donne {}, et il en faut {wanted}.", quote(call), count(found, "valeur")))
        .help(help)
}

pub fn assertion(text: &str, values: &[(String, String)]) -> Diagnostic {
    let facts = list(values.iter().map(|(term, value)| format!("{} vaut {value}", quote(term))));
    let colon = if values.is_empty() { "" } else { " : " };
    Code::Assertion
        .says(format!("L'affirmation {} est fausse{colon}{facts}.", quote(text)))
        .help("Cherchez d'où viennent ces valeurs : une entrée, un argument ou un calcul.")
}

pub fn undetermined(sign: &str, left: &Sample, right: &Sample) -> Diagnostic {
    Code::NoRealResult
        .says(format!("Le calcul « {} {sign} {} » n'a pas de résultat.", left.text, right.text))
        .help("Mettez à part le cas de l'infini, avec un test comme « Si x ≠ ∞ Alors ».")
}
