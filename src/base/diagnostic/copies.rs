//! The wording of changes that are made to a copy, and so are lost.

use std::rc::Rc;

use super::{Code, problems};
use crate::base::french::{quote, shorten};

problems! {
    pub enum Lost {
        Parameter { parameter: Rc<str> } => Code::LostCopy
            .says(format!(
                "{} est une copie : cette modification sera perdue à la fin de la procédure.",
                quote(&parameter)
            ))
            .help(format!(
                "Faites une fonction qui finit par « Retourner {0} », ou marquez le paramètre \
                 : « var {0} ».",
                shorten(&parameter, 40)
            )),
        Result { function: Rc<str>, argument: String, targets: String } => Code::LostCopy
            .says(format!(
                "{} ne change que sa copie de {}, et son résultat n'est rangé nulle part.",
                quote(&function),
                quote(&argument)
            ))
            .help(format!("Écrivez {}.", quote(&format!("{targets} ← {function}(…)")))),
        Alias { copy: Rc<str>, original: String } => Code::LostCopy
            .says(format!(
                "{} n'est qu'une copie : {} ne change pas, et cette modification est perdue.",
                quote(&copy),
                quote(&original)
            ))
            .help(
                "Modifiez l'original, ou rangez-y la copie. Pour une liste ou un arbre, \
                 écrivez une fonction récursive : « l.suivant ← F(l.suivant) ».",
            ),
    }
}
