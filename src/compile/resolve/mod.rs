//! Names to slots, and the mistakes that can be found without running.
//!
//! A file is a session of one entry. Each entry starts from the [`Definitions`] that the earlier
//! ones left, and the routines that it reaches are resolved again, to see what was redefined.

mod apply;
mod call;
mod cases;
mod copy_back;
mod declare;
mod definitions;
mod drawing;
mod expr;
mod globals;
mod input;
mod lints;
mod missing;
mod notation;
mod place;
mod references;
mod routine;
mod scope;
mod several;
mod shared;
mod sharing;
mod sizes;
mod stmt;
mod types;
mod unknown;
mod uses;

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

pub use self::definitions::Definitions;
use self::definitions::NamedType;
pub use self::globals::mark_globals;
use self::scope::Scope;
use crate::base::diagnostic::{Departure, Diagnostic, NameError, Severity, Wording};
use crate::base::french::fold;
use crate::base::limits;
use crate::base::source::{Sources, Span};
use crate::compile::ir::{self, Program, Slot};
use crate::compile::symbols::Symbols;
use crate::syntax::Notation;
use crate::syntax::ast::{self, BodyText, Damage};

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub first_index: i64,
    /// `None` if nothing names one. It is then the course's, but a word of two meanings is refused.
    pub notation: Option<Notation>,
    /// Whether to refuse what departs from the course's rules.
    pub strict: bool,
    /// Whether the source is an entry of the REPL: an expression alone is shown, and a routine may
    /// use what a later entry will define.
    pub is_entry: bool,
    /// Whether what the main program defines outlives the run.
    pub keeps_state: bool,
}

pub struct Resolved {
    /// It must not run if there is an error, here or in the syntax.
    pub program: Program,
    pub symbols: Symbols,
    pub problems: Vec<Diagnostic>,
}

/// Resolves a module on top of `definitions`, and adds its own to them.
pub fn resolve(
    module: &ast::Module,
    definitions: &mut Definitions,
    sources: &Sources,
    options: Options,
) -> Resolved {
    let scope = std::mem::take(&mut definitions.main);
    let mut resolver = Resolver {
        definitions,
        sources,
        options,
        module,
        symbols: Symbols::default(),
        body: BodyState { scope, ..BodyState::default() },
        copied_back: HashSet::new(),
        called: Vec::new(),
        departures: Vec::new(),
        problems: Vec::new(),
        errors: 0,
    };
    let new_routines = resolver.define_routines(&module.routines);
    resolver.copied_back = copy_back::parameters(resolver.definitions);
    let main = resolver.main(module);
    let routines = resolver.routines(new_routines);

    let Resolver { definitions, problems, mut symbols, .. } = resolver;
    symbols.all.sort_by_key(|symbol| symbol.definition);
    let variable = |local: &scope::Local| ir::Variable {
        name: local.own_name().cloned(),
        is_also_in_main: false,
        is_global: local.global.is_some(),
    };
    let program = Program {
        routines,
        constants: definitions.constants.clone(),
        records: definitions.records.clone(),
        targets: definitions.targets.clone(),
        variables: definitions.main.locals.iter().map(variable).collect(),
        main,
        first_index: options.first_index,
    };
    definitions.main.settle();
    Resolved { program, symbols, problems }
}

struct Resolver<'a> {
    definitions: &'a mut Definitions,
    sources: &'a Sources,
    options: Options,
    module: &'a ast::Module,
    symbols: Symbols,
    body: BodyState,
    copied_back: HashSet<copy_back::Parameter>,
    /// The routines that the bodies resolved so far call.
    called: Vec<usize>,
    departures: Vec<Departure>,
    problems: Vec<Diagnostic>,
    errors: usize,
}

/// What is known about the body being resolved.
#[derive(Default)]
struct BodyState {
    scope: Scope,
    /// `None` in the main program.
    routine: Option<Rc<ast::Routine>>,
    /// The types that a routine defines for itself.
    types: HashMap<String, NamedType>,
    /// For the main program, the hidden constants that each type's definition evaluates.
    type_bounds: HashMap<Span, Vec<usize>>,
    blocks: usize,
    /// How many loops are around the current statement.
    loops: usize,
    /// The variable that holds the result of a function which has no `Retourner`.
    result: Option<ast::Name>,
    /// The declarations that wait for their size.
    awaiting_size: HashMap<Slot, sizes::Awaiting>,
    /// The variables named `lire` or `écrire` whose value is used.
    verbs_in_use: HashSet<String>,
    /// The undeclared variables that `Lire` fills with a text.
    texts: HashSet<Rc<str>>,
    /// The variables that are opened, closed or read as files.
    files: OnceCell<HashSet<Rc<str>>>,
    /// The slot of the places that lie in a global variable or in a cell, once there is one.
    shared_slot: Option<Slot>,
}

impl Resolver<'_> {
    fn main(&mut self, module: &ast::Module) -> ir::Block {
        let block = &module.main;
        self.name_constants(block);
        let constants = &self.definitions.constant_ids;
        self.body.scope.gather(block, false, |name| constants.contains_key(name));
        self.note_verbs(block);
        self.define_types(block);
        self.note_uses(block);
        self.note_texts(block);
        let main = self.statements(block);
        self.check_variables();
        self.record_the_rest(&module.text.mentions);
        self.definitions.main = std::mem::take(&mut self.body).scope;
        main
    }

    fn report(&mut self, problem: impl Wording, span: Span) {
        // A few more than are shown, as they are not found in the order of the text.
        if self.errors > 2 * limits::ERRORS || self.text().damage == Damage::Blocks {
            return;
        }
        let problem = problem.at(span);
        let is_error = problem.severity == Severity::Error;
        if is_error || self.problems.len() - self.errors < limits::WARNINGS {
            self.errors += usize::from(is_error);
            self.problems.push(problem);
        }
    }

    /// Notes what the course's rules leave out. `--strict` refuses it, once for each kind.
    fn depart(&mut self, departure: Departure, span: Span) {
        if self.options.strict && !self.departures.contains(&departure) {
            self.departures.push(departure);
            self.report(NameError::Strict(departure), span);
        }
    }

    /// Whether to keep quiet about a name: a line that did not parse holds it, or enough was said.
    fn is_doubtful(&self, name: &str) -> bool {
        let doubts = |text: &BodyText| text.doubtful_names.contains(&fold(name));
        self.errors > 2 * limits::ERRORS || doubts(self.text()) || doubts(&self.module.text)
    }

    fn text(&self) -> &BodyText {
        self.body.routine.as_ref().map_or(&self.module.text, |routine| &routine.text)
    }

    /// The statements of the body that is being resolved.
    fn block(&self) -> &ast::Block {
        self.body.routine.as_ref().map_or(&self.module.main, |routine| &routine.body)
    }
}
