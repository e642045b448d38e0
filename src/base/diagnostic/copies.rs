//! The wording of changes that are made to a copy, and so are lost.

use std::rc::Rc;

use super::{Code, problems};
use crate::base::french::{quote, shorten};
use crate::base::source::Line;

problems! {
    pub enum Lost {
        Parameter { parameter: String, is_function: bool } => Code::LostCopy
            .says(format!(
                "{} est une copie : cette modification sera perdue à la fin de la {}.",
                quote(&parameter),
                if is_function { "fonction" } else { "procédure" }
            ))
            .help(give_back(&parameter, is_function)),
        /// The caller reads its variable again.
        Argument { parameter: String, is_function: bool, argument: String, line: Line } =>
            Code::LostCopy
                .says(format!(
                    "{} est une copie : cette modification sera perdue, et {} n'aura pas changé \
                     après l'appel de la ligne {line}.",
                    quote(&parameter),
                    quote(&argument)
                ))
                .help(give_back(&parameter, is_function)),
        Result { function: Rc<str>, argument: String, targets: String } => Code::LostCopy
            .says(format!(
                "{} ne change que sa copie de {}, et son résultat n'est rangé nulle part.",
                quote(&function),
                quote(&argument)
            ))
            .help(format!("Écrivez {}.", quote(&format!("{targets} ← {function}(…)")))),
        Alias { copy: String, original: String } => Code::LostCopy
            .says(only_a_copy(&copy, &original))
            .help(format!(
                "Modifiez directement {}, ou rangez-y ensuite la copie : {}.",
                quote(&original),
                quote(&format!("{original} ← {copy}"))
            )),
        Element { copy: String, original: String } => Code::LostCopy
            .says(only_a_copy(&copy, &original))
            .help(format!(
                "Parcourez plutôt les indices, avec « Pour i de … à … », et modifiez {}.",
                quote(&format!("{original}[i]"))
            )),
        Walker { copy: String, original: String } => Code::LostCopy
            .says(only_a_copy(&copy, &original))
            .help(
                "Pour modifier une liste ou un arbre, écrivez une fonction récursive, et rangez \
                 son résultat : « l.suivant ← F(l.suivant) ».",
            ),
        Stored { variable: String, holder: String } => Code::LostCopy
            .says(format!(
                "{} n'a reçu qu'une copie de {}, et ne change plus : cette modification est \
                 perdue.",
                quote(&holder),
                quote(&variable)
            ))
            .help(format!(
                "Modifiez {} avant de le ranger dans {}.",
                quote(&variable),
                quote(&holder)
            )),
    }
}

fn only_a_copy(copy: &str, original: &str) -> String {
    let (copy, original) = (quote(copy), quote(original));
    format!(
        "{copy} n'est qu'une copie : {original} ne change pas, et cette modification est perdue."
    )
}

fn give_back(parameter: &str, is_function: bool) -> String {
    let name = shorten(parameter, 40);
    let advice = match is_function {
        true => format!("Retournez aussi « {name} » et rangez les deux résultats"),
        false => format!("Faites une fonction qui finit par « Retourner {name} »"),
    };
    format!("{advice}, ou marquez le paramètre : « var {name} ».")
}
