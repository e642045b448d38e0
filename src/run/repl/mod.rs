//! The REPL's engine: it runs entries one after the other, on what the earlier ones left.

mod transcript;

use std::rc::Rc;

use self::transcript::Transcript;
use super::conclusion::{Conclusion, Ending};
use super::eval::{Script, State};
use super::play::Run;
use super::record::{Detail, View};
use super::world::{Input, RunHost};
use crate::base::diagnostic::{Diagnostic, Remedy};
use crate::base::files::Files;
use crate::base::source::Span;
use crate::compile::ir::{Program, StmtKind};
use crate::compile::session::{Compiled, Mode, Session, Settings};
use crate::syntax::ast;
use crate::syntax::conf::Defaults;
use crate::syntax::directives::{Budget, Choices, Directives};
use crate::value::Value;
use crate::value::builtins::{Chance, DataFiles};
use crate::value::canvas::Progress;

#[derive(Clone)]
pub struct Engine {
    pub session: Session,
    /// The lines of an entry that is not finished.
    pub draft: String,
    /// The budget of each entry.
    pub budget: Budget,
    pub is_tracing: bool,
    state: State,
    options: Settings,
    /// What is left of the input given at the start.
    input: Input,
    /// The files beside the last one that was loaded.
    pub files: Rc<dyn Files>,
    transcript: Transcript,
    entries: usize,
    has_echoed: bool,
}

/// An entry that has been checked. What was found is to be shown before it runs.
pub struct CheckedEntry {
    pub diagnostics: Vec<Diagnostic>,
    /// Whether one of its directives has changed the session's budget.
    pub sets_budget: bool,
    /// `None` if it has an error.
    pub ready: Option<ReadyEntry>,
}

pub struct ReadyEntry {
    pub default_input: Vec<String>,
    pub choices: Vec<Choices>,
    program: Program,
    module: ast::Module,
    mode: Mode,
}

pub struct EntryOutcome {
    pub conclusion: Conclusion,
    pub echo: Option<Echo>,
    /// Whether its steps are worth telling, and not already in its message.
    pub tells_steps: bool,
}

/// `x = 5` assigns, as it does in a file. Someone who meant to compare must not be left wondering.
pub struct Echo {
    pub target: String,
    pub value: String,
    pub is_first: bool,
}

impl Engine {
    /// `seed` serves if the options set none.
    pub fn new(options: Settings, seed: u64, input: Input, files: Rc<dyn Files>) -> Self {
        let mut engine = Self {
            session: Session::new(options),
            draft: String::new(),
            budget: options.budget.unwrap_or_default(),
            is_tracing: false,
            state: State { chance: Chance(options.seed.unwrap_or(seed)), ..State::default() },
            options,
            input,
            files,
            transcript: Transcript::default(),
            entries: 0,
            has_echoed: false,
        };
        let mut directives = Directives::default();
        let defaults = engine.adopt_folder();
        defaults.complete(&mut directives);
        engine.adopt(&directives, Mode::Loaded);
        engine
    }

    /// Takes the words and the first index of the folder's settings, if they can be read.
    fn adopt_folder(&mut self) -> Defaults {
        let defaults = Defaults::read(self.files.conf().as_ref()).unwrap_or_default();
        self.session.definitions.synonyms = defaults.synonyms.clone();
        self.session.counts_from_zero = defaults.first_index == Some(0);
        self.session.notation = defaults.notation;
        self.session.makes_globals = defaults.makes_globals;
        defaults
    }

    /// Replaces the budget of the options, which a page lets the user change at any time.
    pub fn set_budget_option(&mut self, budget: Option<Budget>) {
        if std::mem::replace(&mut self.options.budget, budget) != budget {
            let folder = Defaults::read(self.files.conf().as_ref()).unwrap_or_default();
            self.budget = budget.or(folder.budget).unwrap_or_default();
        }
    }

    pub fn clear(&mut self) {
        self.session = Session::new(self.options);
        self.adopt_folder();
        self.draft.clear();
        self.state = State { chance: self.state.chance, ..State::default() };
        self.transcript = Transcript::default();
    }

    /// The variables that have a value, or are declared.
    pub fn variables(&self) -> impl Iterator<Item = (&str, &Value)> {
        let definitions = &self.session.definitions;
        named(definitions.variables(), &self.state.variables)
            .filter(|(name, value)| !value.is_unset() || definitions.declares(name))
    }

    pub fn constants(&self) -> impl Iterator<Item = (&str, &Value)> {
        named(self.session.definitions.constants(), &self.state.constants)
            .filter(|(_, value)| !value.is_unset())
    }

    pub fn drawing(&self) -> Progress {
        self.state.canvas.progress()
    }

    /// The session as a program.
    pub fn program_text(&self) -> String {
        self.transcript.program(&self.session)
    }

    pub fn check_entry(&mut self, text: &str) -> CheckedEntry {
        self.entries += 1;
        let name = format!("saisie {}", self.entries);
        let compiled =
            self.session.compile_bytes(&name, text.as_bytes(), &*self.files, Mode::Entry);
        self.accept(compiled, Mode::Entry)
    }

    pub fn check_file(
        &mut self,
        name: &str,
        bytes: &[u8],
        files: Rc<dyn Files>,
        mode: Mode,
    ) -> CheckedEntry {
        let compiled = self.session.compile_bytes(name, bytes, &*files, mode);
        if compiled.program.is_some() {
            self.files = files;
        }
        self.accept(compiled, mode)
    }

    /// While tracing, the steps go to `trace`, and the output is kept to be shown after them.
    pub fn run<E>(
        &mut self,
        ready: ReadyEntry,
        host: &mut dyn RunHost,
        trace: &mut dyn View<Error = E>,
    ) -> Result<EntryOutcome, E> {
        let ReadyEntry { program, module, mode, .. } = ready;
        // A file may have been edited since the last entry.
        let mut data = DataFiles::new(self.files.clone());
        data.finds_saved = true;
        let script = Script { program: &program, sources: &self.session.sources };
        let run = Run::new(script, &data, self.budget, 0)
            .continuing(&mut self.state)
            .hosted_by(host)
            .keeping_output(self.is_tracing)
            .diagnosed(Remedy::ReplCommand);
        let conclusion = if self.is_tracing {
            run.record(&mut self.input, trace, Detail::None)?
        } else {
            run.play(&mut self.input)
        };
        self.input = self.input.unread();

        let shows_value = program.main.iter().any(|stmt| matches!(stmt.kind, StmtKind::Show(_)));
        let (tells_steps, echo) = match conclusion.ending {
            Ending::Done => {
                self.transcript.add(&module, &program, mode, conclusion.steps, script.sources);
                (conclusion.steps > 1 || shows_value, self.echo(&module, mode))
            }
            Ending::Failed(_) | Ending::Stopped => (conclusion.steps > 1, None),
            Ending::Budget { .. } | Ending::Interrupted(_) => (false, None),
        };
        Ok(EntryOutcome { conclusion, echo, tells_steps })
    }

    fn accept(&mut self, compiled: Compiled, mode: Mode) -> CheckedEntry {
        let Compiled { program, tree, directives, diagnostics, .. } = compiled;
        let (Some(program), Some(module)) = (program, tree.map(|tree| tree.module)) else {
            return CheckedEntry { diagnostics, sets_budget: false, ready: None };
        };
        let budget = self.budget;
        self.adopt(&directives, mode);
        let default_input = directives.default_input.unwrap_or_default();
        let ready =
            ReadyEntry { default_input, choices: directives.choices, program, module, mode };
        CheckedEntry { diagnostics, sets_budget: self.budget != budget, ready: Some(ready) }
    }

    /// An entry's settings last for the session, but a file's do not beat the options.
    fn adopt(&mut self, directives: &Directives, mode: Mode) {
        let is_typed = mode == Mode::Entry;
        if is_typed || (mode == Mode::Loaded && self.options.budget.is_none()) {
            self.budget = directives.budget.unwrap_or(self.budget);
        }
        if let Some(seed) = directives.seed
            && (is_typed || self.options.seed.is_none())
        {
            self.state.chance = Chance(seed);
        }
        if let Some((first, _)) = directives.first_index {
            self.session.counts_from_zero = first == 0;
        }
    }

    fn echo(&mut self, module: &ast::Module, mode: Mode) -> Option<Echo> {
        let [ast::Stmt { kind: ast::StmtKind::Assign(target, value), .. }] = &module.main[..]
        else {
            return None;
        };
        // `Affecter 1 à x` has its value first.
        let between = Span::new(target.span.end, value.span.start.max(target.span.end));
        let sources = &self.session.sources;
        (mode == Mode::Entry && sources.slice(between).trim() == "=").then(|| Echo {
            target: sources.excerpt(target.span),
            value: sources.excerpt(value.span),
            is_first: !std::mem::replace(&mut self.has_echoed, true),
        })
    }
}

fn named<'e>(
    names: impl Iterator<Item = Option<&'e str>>,
    values: &'e [Value],
) -> impl Iterator<Item = (&'e str, &'e Value)> {
    names.zip(values).filter_map(|(name, value)| Some((name?, value)))
}
