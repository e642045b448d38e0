//! The wording of warnings, which never stop a run.

use std::rc::Rc;

use super::{Code, problems};
use crate::base::french::{quote, suggest};

problems! {
    pub enum Warning {
        NotTheMainVariable { name: Rc<str> } => Code::NotTheMainVariable
            .says(format!(
                "Cette ligne ne change pas la variable {} du programme principal, mais une \
                 autre du même nom.",
                quote(&name)
            ))
            .help(
                "Retournez la valeur, ou passez la variable dans un paramètre marqué « var ».",
            ),
        RepeatedCase { label: String, line: usize } => Code::RepeatedCase
            .says(format!(
                "Ce cas {} ne sert jamais : celui de la ligne {line} passe avant lui.",
                quote(&label)
            ))
            .help("Seul le premier cas qui convient est exécuté : vérifiez cette valeur."),
        CloseReals { shown: String } => Code::CloseReals
            .says(format!(
                "Ces deux réels s'affichent tous deux {shown}, mais un arrondi les rend \
                 différents."
            ))
            .help("Comparez-les à une petite marge près : « Abs(a - b) < 0.000001 »."),
        /// `Plancher(19.99 * 100)`.
        NearlyWhole { shown: String, result: String } => Code::CloseReals
            .says(format!(
                "Ce réel s'affiche {shown}, mais un arrondi l'en écarte : le résultat est {result}."
            ))
            .help("Pour l'entier le plus proche, écrivez « Arrondi(x) »."),
        Truncated { name: String, real: String, whole: String } => Code::Truncated
            .says(format!("{} est un entier : {real} y devient {whole}.", quote(&name)))
            .help(
                "Pour une division entière, écrivez « div » ; pour garder les décimales, \
                 déclarez un réel.",
            ),
        UnknownInDirective { name: String, nearest: Option<String> } => Code::NothingToShow
            .says(format!("Cette ligne nomme {}, que le programme n'a pas.", quote(&name)))
            .help(suggest(nearest).unwrap_or_else(|| "Mettez-y le nom d'une variable.".into())),
        LostCharacter => Code::Encoding
            .says("Dans ce texte, « � » tient la place d'un caractère mal enregistré.")
            .help("Retapez ce caractère, puis enregistrez le fichier en UTF-8."),
    }
}
