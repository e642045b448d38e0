//! A file's routines, constants, types and global variables. A mistake only matters to the
//! questions that reach it.

use std::collections::HashMap;
use std::rc::Rc;

use crate::base::diagnostic::Diagnostic;
use crate::base::french::fold;
use crate::base::limits;
use crate::base::source::{Sources, Span};
use crate::compile::ir::{Program, Slot};
use crate::compile::optimise::optimise;
use crate::compile::resolve::{Definitions, Options, Resolved, mark_globals, resolve};
use crate::compile::session::{Settings, Tree};
use crate::compile::symbols::Symbols;
use crate::syntax::ast::{self, Damage, StmtKind};
use crate::syntax::directives::Directives;
use crate::syntax::{self, Closers};

#[derive(Clone)]
pub struct Library {
    pub(super) sources: Sources,
    pub(super) definitions: Definitions,
    /// The definitions before the unsound ones were dropped, if any was. An editor needs them all.
    with_unsound: Option<Definitions>,
    /// The main program's statements that define something, and are sound.
    pub statements: ast::Block,
    /// Why a routine cannot run, by the span of its header.
    mistakes: HashMap<Span, Diagnostic>,
    pub(super) options: Options,
    skips_optimiser: bool,
}

impl Library {
    /// `sources` holds the tree's file and those that it includes. `settings` beat `directives`.
    pub fn new(
        tree: &Tree,
        sources: &Sources,
        settings: Settings,
        directives: &Directives,
    ) -> Self {
        let Settings { strict, skips_optimiser, .. } = settings;
        let (first_index, notation) = (settings.first_index(directives), directives.notation);
        let options =
            Options { first_index, notation, strict, is_entry: false, keeps_state: false };
        let ast::Module { routines, main, text, errors: syntax_errors, .. } = &tree.module;
        let mut module = ast::Module { routines: routines.clone(), ..Default::default() };
        let mut keep = |stmt: &ast::Stmt| {
            if stmt.defines() && within(syntax_errors, stmt.span).is_none() {
                module.main.push(stmt.clone());
            }
        };
        if text.damage == Damage::None {
            main.iter().for_each(keep);
        } else {
            // A block that lacks its closer may have swallowed definitions.
            ast::visit(main, &mut keep);
        }
        let (mut rounds, mut with_unsound) = (0..limits::ERRORS, None);
        let (definitions, errors) = loop {
            let mut definitions = Definitions::default();
            definitions.synonyms = tree.synonyms.clone();
            let mut errors = resolve(&module, &mut definitions, sources, options).problems;
            errors.retain(Diagnostic::is_error);
            let before = module.main.len();
            module.main.retain(|stmt| within(&errors, stmt.span).is_none());
            if module.main.len() == before {
                definitions.note_words();
                break (definitions, errors);
            }
            with_unsound.get_or_insert(definitions);
            // Each definition that goes may break another, and each round reads the whole file.
            if rounds.next().is_none() {
                module.main.clear();
            }
        };
        let mistake = |routine: &Rc<ast::Routine>| {
            // Past a number of errors, the parser no longer reports those that it meets.
            let unreported = syntax_errors.first().filter(|_| routine.text.damage != Damage::None);
            let error = within(syntax_errors, routine.span).or(unreported);
            Some((routine.header.span, error.or(within(&errors, routine.span))?.clone()))
        };
        let mistakes = routines.iter().filter_map(mistake).collect();
        let (sources, statements) = (sources.clone(), module.main);
        Self { sources, definitions, with_unsound, statements, mistakes, options, skips_optimiser }
    }

    /// The library for the questions of another file, whose own definitions are `text`. Such a
    /// question only sees this file's types, and the routines that [`Definitions::seal`] shows.
    pub fn for_other_file(&self, text: &str, shown: &[(String, String)]) -> Self {
        let mut library = self.clone();
        let Self { sources, definitions, options, .. } = &mut library;
        definitions.seal(shown);
        let source = sources.add_unseen("modèle", text.into());
        let syntax::Parsed { mut module, directives, synonyms, .. } =
            syntax::parse(source, definitions.vocabulary(), Closers::Optional);
        module.main.retain(|stmt| match &stmt.kind {
            StmtKind::Alias(name, _) | StmtKind::Record(name, _) => {
                !definitions.has_type(&fold(&name.text))
            }
            StmtKind::Variables(all) => {
                !all.iter().any(|it| definitions.has_variable(&it.name.text))
            }
            _ => true,
        });
        mark_globals(&mut module, false, true);
        definitions.synonyms = synonyms;
        *options = Options { notation: directives.notation, strict: false, ..*options };
        resolve(&module, definitions, sources, *options);
        definitions.note_words();
        library.statements.extend(module.main.into_iter().filter(declares_globals));
        library
    }

    /// The declarations that a question needs to have run before it.
    pub fn globals(&self) -> impl Iterator<Item = &ast::Stmt> {
        self.statements.iter().filter(|stmt| declares_globals(stmt))
    }

    /// The routines whose header parses.
    pub fn routines(&self) -> impl Iterator<Item = &ast::Routine> + Clone {
        self.definitions.routines().iter().map(|own| &**own).filter(|own| !own.header.is_broken)
    }

    /// `name` has no case or accents.
    pub fn routine(&self, name: &str) -> Option<&ast::Routine> {
        self.routines().find(|own| fold(&own.header.name.text) == name)
    }

    /// The mistake in the header of the routine of that name.
    pub fn lost(&self, name: &str) -> Option<&Diagnostic> {
        let header = &self.definitions.routine(name)?.header;
        if header.is_broken { self.mistakes.get(&header.span) } else { None }
    }

    /// What the names of a module would refer to, if it ran on this library.
    pub(super) fn symbols_of(&self, module: &ast::Module, sources: &Sources) -> Symbols {
        // As for an entry of the REPL, the routines that it cannot reach are left alone.
        let options = Options { is_entry: true, ..self.options };
        let mut definitions = self.with_unsound.as_ref().unwrap_or(&self.definitions).clone();
        resolve(module, &mut definitions, sources, options).symbols
    }

    /// In the program, a routine that has a mistake fails when it is called. The slots are those of
    /// `variables`.
    pub(super) fn resolve(
        &self,
        module: &ast::Module,
        sources: &Sources,
        variables: &[Rc<str>],
    ) -> Result<(Program, Vec<Slot>), Box<Diagnostic>> {
        let mut definitions = self.definitions.clone();
        let given = variables.iter().map(|name| definitions.assume(name)).collect();
        let Resolved { mut program, problems, .. } =
            resolve(module, &mut definitions, sources, self.options);
        if let Some(error) = problems.into_iter().find(Diagnostic::is_error) {
            return Err(error.into());
        }
        for routine in &mut program.routines {
            if let Some(error) = self.mistakes.get(&routine.header) {
                routine.fail_with(error);
            }
        }
        Ok((program, given))
    }

    pub(super) fn optimise(&self, program: &mut Program) {
        if !self.skips_optimiser {
            optimise(program, true);
        }
    }
}

fn declares_globals(stmt: &ast::Stmt) -> bool {
    matches!(stmt.kind, StmtKind::Variables(_))
}

fn within(errors: &[Diagnostic], span: Span) -> Option<&Diagnostic> {
    errors.iter().find(|error| error.is_within(span))
}
