//! What a figure is exported to, and which part of it.

use crate::base::french::{fold, nearest, printable, quote, suggest};
use crate::export::Target;
use crate::run::Written;

pub struct Request {
    pub target: Target,
    pub function: Option<String>,
}

impl Request {
    /// The rank of the routine that `function` names. The error is in French.
    pub fn routine(&self, written: Written) -> Result<Option<usize>, String> {
        let Some(wanted) = &self.function else { return Ok(None) };
        if self.target == Target::Python {
            return Err("« --function » ne va pas avec Python, qui est traduit en entier.".into());
        }
        let names = written.program.routines.iter().map(|routine| &*routine.name);
        names.clone().position(|name| fold(name) == fold(wanted)).map(Some).ok_or_else(|| {
            let message =
                format!("Ce programme n'a pas de fonction {}.", quote(&printable(wanted)));
            Vec::from_iter([message].into_iter().chain(suggest(nearest(wanted, names)))).join(" ")
        })
    }
}
