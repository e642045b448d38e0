//! Mistakes in the header of a `Pour`.

use super::{Code, problems};
use crate::base::french::{quote, shorten};

problems! {
    pub enum BadFor {
        Counter => Code::BadFor
            .says("Il manque le nom du compteur après « Pour ».")
            .help(example("i", "1")),
        Start { counter: String } => Code::BadFor
            .says(format!(
                "Après le compteur {}, il faut « de » et sa première valeur.",
                quote(&counter)
            ))
            .help(format!(
                "Écrivez « Pour {0} de 1 à n Faire », ou « Pour chaque {0} dans t Faire ».",
                shorten(&counter, 30)
            )),
        /// `Pour chaque k, v dans d`.
        SeveralNames { counter: String } => Code::BadFor
            .says("« Pour chaque » ne donne qu'une valeur à chaque tour.")
            .help(format!(
                "Écrivez « Pour chaque {0} dans d Faire » ; si d est un dictionnaire, lisez \
                 ensuite « d[{0}] ».",
                shorten(&counter, 30)
            )),
        FirstValue { counter: String } => Code::BadFor
            .says("Il manque la première valeur de cette boucle « Pour ».")
            .help(example(&counter, "1")),
        LastValue { counter: String, first: String } => Code::BadFor
            .says(format!(
                "Après {}, il faut « à » et la dernière valeur du compteur.",
                quote(&first)
            ))
            .help(example(&counter, first.split(',').next().unwrap_or(&first))),
        Step => Code::BadFor
            .says("Il manque la valeur du pas de cette boucle « Pour ».")
            .help("Écrivez par exemple « pas 2 », ou « pas -1 » pour descendre."),
        /// Something follows a whole header.
        Extra { written: String } => Code::BadFor
            .says(format!(
                "{} n'a pas sa place à cet endroit de la boucle « Pour ».",
                quote(&written)
            ))
            .help(
                "L'en-tête complet est « Pour i de 1 à n Faire », ou « Pour i de 1 à n pas 2 \
                 Faire ».",
            ),
        /// One of the three parts of `(i ← 1 ; i ≤ n ; i++)` is wrong. They count from 0.
        Part { index: usize, counter: String } => {
            let (rank, role) = [
                ("première", "donner sa première valeur au compteur"),
                ("deuxième", "être une condition"),
                ("troisième", "faire avancer le compteur"),
            ][index.min(2)];
            Code::BadFor
                .says(format!("La {rank} partie de cette boucle « Pour » doit {role}."))
                .help(format!(
                    "Écrivez « Pour ({0} ← 1 ; {0} ≤ n ; {0} ← {0} + 1) », ou « Pour {0} de 1 à n \
                     Faire ».",
                    shorten(&counter, 30)
                ))
        },
        /// `Pour i de 0 à i < n`. `last` is the last value that the condition lets through.
        ConditionAsBound { written: String, last: Option<String> } => Code::IntegerWanted
            .says(format!(
                "Une borne de « Pour » est un nombre, et {} est une condition.",
                quote(&written)
            ))
            .help(match last {
                Some(last) => format!("Écrivez la dernière valeur du compteur : {}.", quote(&last)),
                None => "Pour répéter selon une condition, utilisez « TantQue ».".into(),
            }),
    }
}

fn example(counter: &str, first: &str) -> String {
    format!("Écrivez « Pour {} de {} à n Faire ».", shorten(counter, 30), shorten(first, 30))
}
