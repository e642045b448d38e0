//! Carries a figure elsewhere: to Python, to LaTeX, or to a flowchart.

pub mod flowchart;
mod latex;
mod python;

use serde::Deserialize;

use crate::base::diagnostic::Diagnostic;
use crate::run::Written;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Target {
    Python,
    Latex,
    Svg,
}

/// `only` picks one of the program's routines, except for Python, which must run.
pub fn export(
    written: Written,
    target: Target,
    only: Option<usize>,
) -> Result<String, Box<Diagnostic>> {
    Ok(match target {
        Target::Python => python::translate(written)?,
        Target::Latex => latex::typeset(written, only),
        Target::Svg => flowchart::draw(written, only).svg(),
    })
}
