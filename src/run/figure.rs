//! A program file, read and checked, and ready to be run any number of times.

use std::path::{Path, PathBuf};

use crate::base::diagnostic::{Code, Diagnostic, Remedy, SourceError, Wording};
use crate::base::limits;
use crate::base::source::Sources;
use crate::cli::disk;
use crate::compile::directives::{Budget, Directives};
use crate::compile::ir::Program;
use crate::compile::session::{Compiled, Mode, Session, Settings};
use crate::run::diagnosis::{self, Conclusion, Replay};
use crate::run::eval::{Host, Observer, Outcome, Script, State};
use crate::run::scripted::Scripted;
use crate::value::builtins::Chance;

pub struct Figure {
    pub name: String,
    pub sources: Sources,
    /// `None` if it has an error.
    pub program: Option<Program>,
    pub parses: bool,
    pub directives: Directives,
    /// What was found before running.
    pub diagnostics: Vec<Diagnostic>,
    /// Where its data files are.
    pub folder: Option<PathBuf>,
    pub budget: Budget,
    pub seed: Option<u64>,
}

impl Figure {
    /// The path `-` is standard input.
    pub fn load(path: &Path, settings: Settings, mode: Mode) -> Self {
        let (name, bytes) = if path == Path::new("-") {
            ("entrée standard".into(), disk::drain_up_to(std::io::stdin(), limits::SOURCE_BYTES))
        } else {
            (disk::shown(path), disk::read_up_to(path, limits::SOURCE_BYTES))
        };
        let folder = Some(disk::folder_of(path).to_owned());
        let mut figure = Self::from_bytes(&name, bytes.as_deref().unwrap_or_default(), folder, settings, mode);
        if let Err(error) = bytes {
            figure.program = None;
            figure.parses = false;
            figure.diagnostics = vec![SourceError::CannotRead(disk::cannot_read(path, &error)).word()];
        }
        figure
    }

    pub fn from_bytes(name: &str, bytes: &[u8], folder: Option<PathBuf>, settings: Settings, mode: Mode) -> Self {
        let mut session = Session::new(settings);
        let Compiled { program, module, directives, diagnostics } = session.compile_bytes(name, bytes, mode);
        let parses = module.is_some();
        let (budget, seed) =
            (settings.budget.or(directives.budget).unwrap_or_default(), settings.seed.or(directives.seed));
        Self {
            name: name.into(),
            sources: session.sources,
            program,
            parses,
            directives,
            diagnostics,
            folder,
            budget,
            seed,
        }
    }

    pub fn is_unreadable(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.code == Code::UnreadableFile)
    }

    pub fn first_error(&self) -> Option<&Diagnostic> {
        self.diagnostics.iter().find(|diagnostic| diagnostic.is_error())
    }

    pub fn script(&self) -> Option<Script<'_>> {
        Some(Script { program: self.program.as_ref()?, sources: &self.sources })
    }

    pub fn default_input(&self) -> &[String] {
        self.directives.default_input.as_deref().unwrap_or_default()
    }

    /// A host that gives this input, and keeps the output.
    pub fn host<'f>(&'f self, input: &'f [String]) -> Scripted<'f> {
        Scripted::new(input, self.folder.as_deref())
    }

    pub fn start(&self) -> State {
        State { chance: Chance(self.seed.unwrap_or(0)), ..State::default() }
    }

    /// Runs it from the start; `None` if it has an error.
    pub fn play(&self, host: &mut dyn Host, observer: Option<&mut dyn Observer>) -> Option<Outcome> {
        let (script, budget) = (self.script()?, self.budget.steps());
        Some(match observer {
            Some(observer) => script.watch(&mut self.start(), budget, host, observer),
            None => script.run(&mut self.start(), budget, host),
        })
    }

    /// Explains how a run on `input` ended.
    pub fn conclude(&self, outcome: Outcome, input: &[String]) -> Conclusion {
        self.conclude_replaying(outcome, self.host(input))
    }

    pub fn conclude_replaying(&self, outcome: Outcome, host: Scripted) -> Conclusion {
        let replay = self.script().map(|script| Replay { script, start: self.start(), host, remedy: Remedy::Option });
        diagnosis::conclude(outcome, replay)
    }
}
