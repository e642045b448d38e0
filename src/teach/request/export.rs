//! What a figure is exported to, and which part of it.

use super::options::{Rules, one_of};
use crate::base::french::{fold, nearest, printable, quote, suggest};
use crate::compile::session::Settings;
use crate::export::Target;
use crate::run::Written;

#[derive(clap::Args)]
pub struct Request {
    /// python, latex (pour algorithm2e) ou svg (un organigramme)
    #[arg(long = "to", value_name = "FORMAT", value_parser = one_of(&TARGETS))]
    pub target: Target,
    /// Ne garde que cette fonction ou cette procédure, en LaTeX et en SVG
    #[arg(long, value_name = "NOM")]
    function: Option<String>,
    #[command(flatten)]
    rules: Rules,
}

const TARGETS: [(&str, Target); 3] =
    [("python", Target::Python), ("latex", Target::Latex), ("svg", Target::Svg)];

impl Request {
    pub fn settings(&self) -> Settings {
        Settings { skips_optimiser: true, ..self.rules.settings() }
    }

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
