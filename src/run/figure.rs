//! A program file, checked, and ready to be run any number of times.

use std::rc::Rc;

use super::conclusion::Conclusion;
use super::eval::Script;
use super::play::Run;
use super::world::Input;
use crate::base::diagnostic::{Code, Diagnostic, SourceError, Wording};
use crate::base::files::{Files, NoFiles};
use crate::base::source::Sources;
use crate::compile::ir::Program;
use crate::compile::query::{Library, Query};
use crate::compile::session::{Compiled, Mode, Session, Settings, Tree};
use crate::compile::symbols::Symbols;
use crate::syntax::ast::Module;
use crate::syntax::conf::Defaults;
use crate::syntax::directives::{Budget, Directives};
use crate::value::builtins::DataFiles;

pub struct Figure {
    pub name: String,
    pub sources: Sources,
    /// `None` if it has an error.
    program: Option<Program>,
    /// `None` if the file holds no text to parse.
    pub tree: Option<Tree>,
    pub parses: bool,
    pub directives: Directives,
    /// What its folder sets.
    pub defaults: Defaults,
    /// What was found before running.
    pub diagnostics: Vec<Diagnostic>,
    pub data: DataFiles,
    pub budget: Budget,
    pub seed: Option<u64>,
    pub settings: Settings,
}

/// A figure that has no error, or a query of its definitions.
#[derive(Clone, Copy)]
pub struct Runnable<'f> {
    pub figure: &'f Figure,
    pub script: Script<'f>,
}

/// A figure that has no error, as its author wrote it: what is formatted or exported.
#[derive(Clone, Copy)]
pub struct Written<'f> {
    pub figure: &'f Figure,
    pub module: &'f Module,
    pub symbols: &'f Symbols,
    pub program: &'f Program,
}

impl Figure {
    pub fn new(
        name: &str,
        bytes: &[u8],
        files: Rc<dyn Files>,
        settings: Settings,
        mode: Mode,
    ) -> Self {
        let mut session = Session::new(settings);
        let Compiled { program, tree, parses, directives, defaults, diagnostics } =
            session.compile_bytes(name, bytes, &*files, mode);
        Self {
            name: name.into(),
            sources: session.sources,
            program,
            tree,
            parses,
            budget: settings.budget.or(directives.budget).unwrap_or_default(),
            seed: settings.seed.or(directives.seed),
            directives,
            defaults,
            diagnostics,
            data: DataFiles::new(files),
            settings,
        }
    }

    /// What stands for a file that could not be read. `message` is in French.
    pub fn unreadable(name: &str, message: String) -> Self {
        let empty = Self::new(name, &[], Rc::new(NoFiles), Settings::default(), Mode::File);
        Self {
            program: None,
            tree: None,
            parses: false,
            diagnostics: vec![SourceError::CannotRead(message).word()],
            ..empty
        }
    }

    /// As a user runs it, rather than a test: `Hasard` starts from `seed` unless another is set,
    /// and it finds the files that earlier runs have saved.
    pub fn for_user(mut self, seed: u64) -> Self {
        self.seed.get_or_insert(seed);
        self.data.finds_saved = true;
        self
    }

    pub fn rename(&mut self, name: String) {
        self.sources.rename(&name);
        self.name = name;
    }

    pub fn is_unreadable(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.code == Code::UnreadableFile)
    }

    pub fn first_error(&self) -> Option<&Diagnostic> {
        self.diagnostics.iter().find(|diagnostic| diagnostic.is_error())
    }

    /// All that there is to say after a run, if there was one.
    pub fn messages<'f>(
        &'f self,
        ran: Option<&'f Conclusion>,
    ) -> impl Iterator<Item = &'f Diagnostic> {
        let is_news = move |found: &&Diagnostic| ran.is_none_or(|ran| !ran.fulfils(found));
        self.diagnostics
            .iter()
            .filter(is_news)
            .chain(ran.into_iter().flat_map(Conclusion::diagnostics))
    }

    pub fn default_input(&self) -> &[String] {
        self.directives.default_input.as_deref().unwrap_or_default()
    }

    /// The lines that are given or, without any, those of its `entrée`.
    pub fn input(&self, given: &[String]) -> Input {
        Input::given(if given.is_empty() { self.default_input() } else { given })
    }

    /// Empty if the file is not text.
    pub fn text(&self) -> &str {
        if self.sources.is_empty() { "" } else { &self.sources.first().text }
    }

    /// Its definitions, whatever is wrong with the rest. `None` if it is not text.
    pub fn library(&self) -> Option<Library> {
        Some(Library::new(self.tree.as_ref()?, &self.sources, self.settings, &self.directives))
    }

    /// A query of its [`Self::library`], as a program with the figure's budget, seed and files.
    pub fn asking<'q>(&'q self, query: &'q Query) -> Runnable<'q> {
        let script = Script { program: &query.program, sources: &query.sources };
        Runnable { figure: self, script }
    }

    /// `None` if it has an error, or unless its settings skip the optimiser.
    pub fn written(&self) -> Option<Written<'_>> {
        let (Tree { module, symbols, .. }, program) = (self.tree.as_ref()?, self.program.as_ref()?);
        self.settings.skips_optimiser.then_some(Written { figure: self, module, symbols, program })
    }

    /// Another text in its place, with the same files and settings.
    pub fn retyped(&self, text: &str) -> Self {
        Self::new(&self.name, text.as_bytes(), self.data.files(), self.settings, Mode::File)
    }

    /// The figure without the strict rules, which bind the students and not their teacher's model.
    pub fn lenient(self) -> Self {
        if !self.settings.strict || self.sources.is_empty() {
            return self;
        }
        let settings = Settings { strict: false, ..self.settings };
        Self::new(&self.name, self.text().as_bytes(), self.data.files(), settings, Mode::File)
    }

    pub fn runnable(&self) -> Option<Runnable<'_>> {
        let script = Script { program: self.program.as_ref()?, sources: &self.sources };
        Some(Runnable { figure: self, script })
    }
}

impl<'f> Runnable<'f> {
    /// A run from the start, with the figure's budget, seed and files.
    pub fn run(self) -> Run<'f> {
        Run::new(self.script, &self.figure.data, self.figure.budget, self.figure.seed.unwrap_or(0))
    }
}
