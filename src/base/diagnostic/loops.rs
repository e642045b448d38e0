//! The wording of mistakes in the header of a `Pour`.

use super::{Code, Diagnostic, Wording};
use crate::base::french::{quote, shorten};

/// The part of the header that is wrong.
#[derive(Debug)]
pub enum BadFor {
    Counter,
    /// What should lead from the counter to its first value.
    Start {
        counter: String,
    },
    /// `Pour chaque k, v dans d`.
    SeveralNames {
        counter: String,
    },
    FirstValue {
        counter: String,
    },
    LastValue {
        counter: String,
        first: String,
    },
    Step,
    /// `Répéter 3 fois`.
    Turns {
        turns: String,
    },
    /// Something that follows a whole header.
    Extra {
        written: String,
    },
    /// One of the three parts of `(i ← 1 ; i ≤ n ; i++)`, from 0.
    Part {
        index: usize,
        counter: String,
    },
}

impl Wording for BadFor {
    fn word(self) -> Diagnostic {
        let example = |counter: &str, first: &str| {
            format!(
                "Écrivez « Pour {} de {} à n Faire ».",
                shorten(counter, 30),
                shorten(first, 30)
            )
        };
        let (message, help) = match self {
            Self::Counter => {
                ("Il manque le nom du compteur après « Pour ».".into(), example("i", "1"))
            }
            Self::Start { counter } => (
                format!(
                    "Après le compteur {}, il faut « de » et sa première valeur.",
                    quote(&counter)
                ),
                format!(
                    "Écrivez « Pour {0} de 1 à n Faire », ou « Pour chaque {0} dans t Faire ».",
                    shorten(&counter, 30)
                ),
            ),
            Self::SeveralNames { counter } => (
                "« Pour chaque » ne donne qu'une valeur à chaque tour.".into(),
                format!(
                    "Écrivez « Pour chaque {0} dans d Faire » ; si d est un dictionnaire, lisez \
                     ensuite « d[{0}] ».",
                    shorten(&counter, 30)
                ),
            ),
            Self::FirstValue { counter } => (
                "Il manque la première valeur de cette boucle « Pour ».".into(),
                example(&counter, "1"),
            ),
            Self::LastValue { counter, first } => (
                format!(
                    "Après {}, il faut « à » et la dernière valeur du compteur.",
                    quote(&first)
                ),
                example(&counter, first.split(',').next().unwrap_or(&first)),
            ),
            Self::Turns { turns } => (
                "Une boucle qui compte ses tours s'écrit avec « Pour ».".into(),
                format!(
                    "Écrivez « Pour i de 1 à {} Faire », puis « FinPour ».",
                    shorten(&turns, 30)
                ),
            ),
            Self::Step => (
                "Il manque la valeur du pas de cette boucle « Pour ».".into(),
                "Écrivez par exemple « pas 2 », ou « pas -1 » pour descendre.".into(),
            ),
            Self::Extra { written } => (
                format!(
                    "{} n'a pas sa place à cet endroit de la boucle « Pour ».",
                    quote(&written)
                ),
                "L'en-tête complet est « Pour i de 1 à n Faire », ou « Pour i de 1 à n \
                 pas 2 Faire »."
                    .into(),
            ),
            Self::Part { index, counter } => {
                let (rank, role) = [
                    ("première", "donner sa première valeur au compteur"),
                    ("deuxième", "être une condition"),
                    ("troisième", "faire avancer le compteur"),
                ][index.min(2)];
                (
                    format!("La {rank} partie de cette boucle « Pour » doit {role}."),
                    format!(
                        "Écrivez « Pour ({0} ← 1 ; {0} ≤ n ; {0} ← {0} + 1) », ou « \
                         Pour {0} de 1 à n Faire ».",
                        shorten(&counter, 30)
                    ),
                )
            }
        };
        Code::BadFor.says(message).help(help)
    }
}

/// `Pour i de 0 à i < n`.
#[derive(Debug)]
pub struct ConditionAsBound {
    pub written: String,
    /// The last value that the condition lets through, if it tells one.
    pub last: Option<String>,
}

impl Wording for ConditionAsBound {
    fn word(self) -> Diagnostic {
        Code::IntegerWanted
            .says(format!(
                "Une borne de « Pour » est un nombre, et {} est une condition.",
                quote(&self.written)
            ))
            .help(match self.last {
                Some(last) => format!("Écrivez la dernière valeur du compteur : {}.", quote(&last)),
                None => "Pour répéter selon une condition, utilisez « TantQue ».".into(),
            })
    }
}
