//! A comparison, as a page draws it.

use serde::{Deserialize, Serialize};

use super::program::{Program, refusal};
use crate::base::french::quote;
use crate::base::limits;
use crate::base::range::Range;
use crate::run::Figure;
use crate::syntax::directives::Budget;
use crate::teach::compare::{Comparison, Method};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CompareRequest {
    programs: Vec<Program>,
    range: String,
    /// The names of the functions whose steps count, between commas.
    functions: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Curves {
    /// For each program, its name and its points.
    curves: Vec<(String, Vec<(f64, f64)>)>,
    findings: Vec<(String, Vec<String>)>,
    heading: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl CompareRequest {
    pub fn curves(&self) -> Result<Curves, String> {
        let range =
            Range::parse(&self.range).map_err(|expected| refusal(&self.range, &expected))?;
        let mut figures =
            self.programs.iter().map(Program::figure).collect::<Result<Vec<_>, _>>()?;
        figures.iter_mut().for_each(|figure| figure.budget = Budget::Steps(limits::COMPARE_BUDGET));
        let mistake_in = |figure: &Figure| {
            format!("{} a une erreur : corrigez-la d'abord.", quote(&figure.name))
        };
        let programs =
            figures.iter().map(|figure| figure.runnable().ok_or_else(|| mistake_in(figure)));
        let programs = programs.collect::<Result<Vec<_>, _>>()?;
        let functions = self.functions.split(',').map(str::trim).filter(|name| !name.is_empty());
        let method =
            Method { functions: functions.map(String::from).collect(), ..Method::default() };

        let comparison =
            Comparison::run(&programs, &Vec::from_iter(range.inputs()), &method, |_| {})?;
        let curve = |(column, name): (usize, &String)| (name.clone(), comparison.points(column));
        Ok(Curves {
            curves: comparison.names.iter().enumerate().map(curve).collect(),
            findings: comparison.findings("").collect(),
            heading: comparison.heading(),
            rows: comparison.table().collect(),
        })
    }
}
