//! Finds the names of `vue` and `choix` that the program does not have.

use crate::base::diagnostic::{Diagnostic, Warning, Wording};
use crate::base::french::{fold, nearest};
use crate::compile::ir::Program;
use crate::syntax::directives::Directives;

pub fn check_display(program: &Program, directives: &Directives) -> Vec<Diagnostic> {
    let variables = program.routines.iter().flat_map(|routine| &routine.variables);
    let variables = variables.chain(&program.variables).map(|variable| &variable.name);
    let constants = program.constants.iter().map(|constant| &constant.name);
    let known = variables.chain(constants).filter_map(Option::as_deref);
    let named = directives.displayed.iter();
    let unknown = named.filter(|(name, _)| known.clone().all(|known| fold(known) != fold(name)));
    let warning = |(name, span): &(String, _)| {
        let nearest = nearest(name, known.clone()).map(String::from);
        Warning::UnknownInDirective { name: name.clone(), nearest }.at(*span)
    };
    unknown.map(warning).collect()
}
