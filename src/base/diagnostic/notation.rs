//! The wording of what depends on a file's notation.

use super::{Code, problems};
use crate::base::french::quote;

problems! {
    pub enum NotationProblem {
        /// `sign` gave it away, and `rules` says what it changes.
        Recognised { name: &'static str, sign: String, rules: &'static str } => Code::Notation
            .says(format!(
                "D'après {}, ce programme est lu dans la notation « {name} » : {rules}",
                quote(&sign)
            ))
            .help(format!(
                "La ligne « //@ notation : {name} » le confirme ; « //@ notation : cours » \
                 revient aux règles habituelles."
            )),
        /// `Sous_chaine` or `Pos`, with what it gives in Tunisia and in other courses.
        TwoMeanings { written: String, meant: &'static str, meanings: [&'static str; 2] } =>
            Code::AmbiguousFunction
                .says(format!(
                    "{} a deux sens : en Tunisie, {} ; ailleurs, {}.",
                    quote(&written),
                    meanings[0],
                    meanings[1]
                ))
                .help(format!(
                    "Pour le premier, ajoutez la ligne « //@ notation : tunisie » ; pour le \
                     second, écrivez « {meant} »."
                )),
    }
}
