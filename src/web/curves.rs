//! A comparison, as a page draws it.

use serde::{Deserialize, Serialize};

use super::program::{Program, refusal};
use crate::base::french::quote;
use crate::base::limits;
use crate::base::range::Range;
use crate::run::Figure;
use crate::syntax::directives::Budget;
use crate::teach::compare::{Comparison, Given, Method};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CompareRequest {
    programs: Vec<Program>,
    range: String,
    /// The names of the functions whose steps count, between commas.
    functions: String,
}

/// One program on one order of data, each of which has its rank.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Curve {
    name: String,
    colour: usize,
    dashes: usize,
    points: Vec<(f64, f64)>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Curves {
    curves: Vec<Curve>,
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

        let sizes = Vec::from_iter(range.numbers().iter().map(|&size| Given::Size(size)));
        let mut all = Curves::default();
        for (dashes, comparison) in
            Comparison::run(&programs, &sizes, &method, |_, _| {})?.iter().enumerate()
        {
            let order = comparison.order.map_or(String::new(), |it| format!(" ({})", it.row()));
            all.curves.extend(comparison.names.iter().enumerate().map(|(colour, name)| Curve {
                name: format!("{name}{order}"),
                colour,
                dashes,
                points: comparison.points(colour),
            }));
            let lead =
                comparison.order.map(|it| format!("Tableau {}. ", it.row())).unwrap_or_default();
            all.findings
                .extend(comparison.findings("").map(|(title, it)| (lead.clone() + &title, it)));
            all.heading = comparison.heading();
            all.rows.extend(comparison.table().map(|mut row| {
                row[0] += &order;
                row
            }));
        }
        Ok(all)
    }
}
