//! The columns of a trace table: variables, and expressions of them.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::rc::Rc;

use crate::base::french::{fold, nearest, printable, quote, suggest};
use crate::base::limits;
use crate::compile::ir::{Program, Variable};
use crate::compile::query::Query;
use crate::run::{Figure, Input, Runnable, Script, Shared, Variables};
use crate::syntax;
use crate::syntax::directives::Budget;
use crate::value::{Value, print};

/// A routine, or with `None` the main program.
#[derive(Clone, Copy)]
pub struct TracedBody(pub(super) Option<usize>);

pub struct Column<'f> {
    pub heading: String,
    /// `None` for the variable of that name.
    pub(super) formula: Option<Formula<'f>>,
}

pub(super) struct Formula<'f> {
    figure: &'f Figure,
    query: Query,
    /// The variables that the query is given.
    names: Vec<Rc<str>>,
}

/// Every variable, or those of one body, in the order of the text.
pub fn all<'f>(script: Script, only: Option<TracedBody>) -> Vec<Column<'f>> {
    let column = |name: Rc<str>| Column { heading: name.to_string(), formula: None };
    names(script, only).into_iter().map(column).collect()
}

/// The columns that `lists` name, between commas. The error is in French.
pub fn asked<'f>(runnable: Runnable<'f>, lists: &[String]) -> Result<Vec<Column<'f>>, String> {
    let (figure, names) = (runnable.figure, names(runnable.script, None));
    // Only an expression needs it.
    let library = LazyCell::new(|| figure.library());
    let column = |wanted: &str| {
        let exactly = names.iter().find(|name| ***name == *wanted);
        if let Some(name) = exactly.or(names.iter().find(|name| fold(name) == fold(wanted))) {
            return Ok(Column { heading: name.to_string(), formula: None });
        }
        let query = library.as_ref().ok_or_else(String::new)?.formula(wanted, &names);
        let query = query.map_err(|error| refusal(wanted, &error.message, &names))?;
        let formula = Formula { figure, query, names: names.clone() };
        Ok(Column { heading: wanted.into(), formula: Some(formula) })
    };
    lists.iter().flat_map(|list| syntax::items(list)).map(column).collect()
}

/// Why a column is refused: a mere name is taken for a misspelt variable.
fn refusal(wanted: &str, error: &str, names: &[Rc<str>]) -> String {
    let shown = quote(&printable(wanted));
    let refusal = if wanted.chars().all(|c| c.is_alphanumeric() || c == '_') {
        let suggestion = suggest(nearest(wanted, names.iter().map(|name| &**name)));
        format!("Ce programme n'a pas de variable {shown}. {}", suggestion.unwrap_or_default())
    } else {
        format!("La colonne {shown} ne convient pas. {}", printable(error))
    };
    refusal.trim_end().into()
}

fn names(script: Script, only: Option<TracedBody>) -> Vec<Rc<str>> {
    let program = script.program;
    let everywhere =
        std::iter::once(None).chain(program.routines_in_use(script.sources).into_iter().map(Some));
    let bodies = everywhere.filter(|body| only.is_none_or(|TracedBody(only)| only == *body));
    let globals = program.variables.iter().filter(|it| it.is_global && only.is_some());
    let variables = bodies.flat_map(|body| program.variables_of(body)).chain(globals);
    let names = variables.filter_map(|it| it.name.clone());
    let mut seen = HashSet::new();
    names.filter(|name| seen.insert(name.clone())).collect()
}

impl Formula<'_> {
    /// The value in a body that has these variables. It runs apart, and leaves the trace alone.
    pub fn value(&self, program: &Program, body: TracedBody, values: Variables) -> Option<String> {
        let value_of = |name: &Rc<str>| {
            let has_name = |it: &Variable| it.name.as_ref() == Some(name);
            match program.variables_of(body.0).iter().position(has_name) {
                Some(slot) => values.own.get(slot),
                None => values
                    .main
                    .get(program.variables.iter().position(|it| it.is_global && has_name(it))?),
            }
        };
        let asked = &self.query.program;
        let mut variables = vec![Value::Unset; asked.variables.len()];
        for (name, &slot) in self.names.iter().zip(&self.query.given) {
            variables[slot] = value_of(name).cloned().unwrap_or_default();
        }
        if !values.heap.cells().is_empty() && self.query.mistakes_cells_of(program) {
            return None;
        }
        let heap = if self.query.may_follow() { values.heap.clone() } else { Default::default() };
        let mut shared = Shared { heap, ..Shared::default() };
        let run =
            self.figure.asking(&self.query).run().within(Budget::Steps(limits::FORMULA_STEPS));
        let run = run.working_at_most(limits::REPLAY_WORK).among(&mut shared);
        run.on(&mut variables).play(&mut Input::default());
        let value = variables.get(self.query.slots.start).filter(|value| !value.is_unset())?;
        Some(print::abbreviated(value, 100))
    }
}
