//! Warnings that need the whole resolved program: what is sure to fail, and what is done in vain.

mod braces;
mod conditions;
mod copies;
mod display;
mod paths;

pub use self::display::check_display;
use super::ir::{Block, Program, Routine};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Sources;

/// The main program, or a routine.
#[derive(Clone, Copy)]
struct LintedBody<'p> {
    program: &'p Program,
    sources: &'p Sources,
    /// Its index; `None` for the main program.
    id: Option<usize>,
    block: &'p Block,
}

impl<'p> LintedBody<'p> {
    fn routine(self) -> Option<&'p Routine> {
        self.id.map(|id| &self.program.routines[id])
    }
}

/// Checks what is defined from the offset `start` on. With `keeps_state`, earlier entries may
/// have set variables.
pub fn check(
    program: &Program,
    sources: &Sources,
    start: u32,
    keeps_state: bool,
) -> Vec<Diagnostic> {
    let is_new = |(_, routine): &(usize, &Routine)| routine.header.start >= start;
    let routines = program.routines.iter().enumerate().filter(is_new);
    let bodies =
        routines.map(|(id, routine)| (Some(id), &routine.body)).chain([(None, &program.main)]);
    let bodies =
        Vec::from_iter(bodies.map(|(id, block)| LintedBody { program, sources, id, block }));
    let (mut warnings, facts) = (Vec::new(), copies::facts(program, sources));
    warnings.extend(braces::check(program, sources, start));
    for &body in &bodies {
        if body.id.is_some() || !keeps_state {
            paths::early_reads(body, &mut warnings);
        }
        warnings.extend(paths::endless_recursion(body));
        conditions::check(body, &facts, &mut warnings);
    }
    warnings.extend(copies::check(&bodies, &facts, keeps_state));
    warnings
}
