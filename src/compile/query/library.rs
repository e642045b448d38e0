//! A file's routines, constants and types. A mistake only matters to the questions that reach it.

use std::collections::HashSet;
use std::rc::Rc;

use crate::base::diagnostic::Diagnostic;
use crate::base::french::fold;
use crate::base::limits;
use crate::base::source::Sources;
use crate::compile::ir::Program;
use crate::compile::optimise::optimise;
use crate::compile::resolve::{Definitions, Options, resolve};
use crate::compile::session::Settings;
use crate::syntax::conf::Defaults;
use crate::syntax::salvage::{self, Broken};
use crate::syntax::{Closers, Vocabulary, ast};

pub struct Library {
    pub(super) sources: Sources,
    pub(super) definitions: Definitions,
    /// Those of the main program's statements that define, and are sound.
    pub statements: ast::Block,
    broken: Vec<Broken>,
    options: Options,
    skips_optimiser: bool,
}

impl Library {
    /// `sources` holds one file and those that it includes. Its indices start at `first_index`
    /// unless `settings` say otherwise.
    pub fn new(
        sources: &Sources,
        defaults: &Defaults,
        settings: Settings,
        first_index: i64,
    ) -> Self {
        let Settings { from_zero, strict, skips_optimiser, .. } = settings;
        let closers = if strict { Closers::Required } else { Closers::Optional };
        let mut vocabulary = Vocabulary::with(defaults.synonyms.clone());
        let (mut module, mut broken) = (ast::Module::default(), Vec::new());
        for file in sources.included().chain([sources.first()]) {
            let salvaged = salvage::definitions(file, vocabulary.clone(), closers);
            vocabulary.adopt(&salvaged.module, salvaged.synonyms);
            module.append(salvaged.module);
            broken.extend(salvaged.broken);
        }
        let first_index = if from_zero { 0 } else { first_index };
        let options = Options { first_index, strict, is_entry: false, keeps_state: false };

        let mut rounds = 0..limits::ERRORS;
        let (definitions, errors) = loop {
            let mut definitions = Definitions::default();
            definitions.synonyms = vocabulary.synonyms.clone();
            let (_, mut errors) =
                resolve(&module, &mut definitions, sources, options, &HashSet::new());
            errors.retain(Diagnostic::is_error);
            let before = module.main.len();
            module.main.retain(|stmt| !errors.iter().any(|error| error.is_within(stmt.span)));
            if module.main.len() == before {
                definitions.note_words();
                break (definitions, errors);
            }
            // Each definition that goes may break another, and each round reads the whole file.
            if rounds.next().is_none() {
                module.main.clear();
            }
        };
        broken.extend(module.routines.iter().filter_map(|routine| {
            let error = errors.iter().find(|error| error.is_within(routine.span))?.clone();
            Some(Broken { name: fold(&routine.header.name.text), error })
        }));
        let (sources, statements) = (sources.clone(), module.main);
        Self { sources, definitions, statements, broken, options, skips_optimiser }
    }

    pub fn routines(&self) -> &[Rc<ast::Routine>] {
        self.definitions.routines()
    }

    /// `name` has no case or accents.
    pub fn routine(&self, name: &str) -> Option<&ast::Routine> {
        self.routines().iter().map(|own| &**own).find(|own| fold(&own.header.name.text) == name)
    }

    /// The mistake in the header of the routine of that name.
    pub fn lost(&self, name: &str) -> Option<&Diagnostic> {
        self.mistake_in(name).filter(|_| self.routine(name).is_none())
    }

    fn mistake_in(&self, name: &str) -> Option<&Diagnostic> {
        self.broken.iter().find(|broken| broken.name == name).map(|broken| &broken.error)
    }

    /// In the program, a routine that has a mistake fails when it is called.
    pub(super) fn resolve(
        &self,
        module: &ast::Module,
        sources: &Sources,
        variables: &[Rc<str>],
    ) -> Result<Program, Box<Diagnostic>> {
        let mut definitions = self.definitions.clone();
        definitions.assume(variables);
        let (mut program, problems) =
            resolve(module, &mut definitions, sources, self.options, &HashSet::new());
        if let Some(error) = problems.into_iter().find(Diagnostic::is_error) {
            return Err(error.into());
        }
        for routine in &mut program.routines {
            if let Some(error) = self.mistake_in(&fold(&routine.name)) {
                routine.fail_with(error);
            }
        }
        Ok(program)
    }

    pub(super) fn optimise(&self, program: &mut Program) {
        if !self.skips_optimiser {
            optimise(program, true);
        }
    }
}
