//! Runs the entries of the REPL, one after the other, on what the earlier ones left.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::transcript::Transcript;
use crate::base::diagnostic::{Code, Remedy};
use crate::base::french::printable;
use crate::base::source::Span;
use crate::cli::disk;
use crate::cli::terminal::{self, Console, DIM, Keyboard, Output};
use crate::compile::directives::{Budget, Directives};
use crate::compile::ir::{Program, StmtKind};
use crate::compile::session::{Compiled, Mode, Session, Settings};
use crate::compile::syntax::ast;
use crate::run::diagnosis::{self, Replay};
use crate::run::eval::{Ending, Script, State};
use crate::run::record::{Detail, Recorder};
use crate::tools::trace::steps::StepLines;
use crate::value::builtins::Chance;

pub struct Engine {
    pub session: Session,
    pub state: State,
    /// That of each entry.
    pub budget: Budget,
    pub is_tracing: bool,
    /// The files that `:enregistrer` has written, and may write again without asking.
    pub saved_files: Vec<String>,
    options: Settings,
    /// What is left of the input given on the command line.
    input: Vec<String>,
    /// Where data files are: beside the last file that was loaded.
    folder: PathBuf,
    transcript: Transcript,
    entries: usize,
    has_explained_equals: bool,
}

impl Engine {
    pub fn new(options: Settings, input: Vec<String>) -> Self {
        Self {
            session: Session::new(options),
            state: State { chance: Chance(options.seed.unwrap_or_else(terminal::fresh_seed)), ..State::default() },
            budget: options.budget.unwrap_or_default(),
            is_tracing: false,
            saved_files: Vec::new(),
            options,
            input,
            folder: ".".into(),
            transcript: Transcript::default(),
            entries: 0,
            has_explained_equals: false,
        }
    }

    pub fn clear(&mut self) {
        self.session = Session::new(self.options);
        self.state = State { chance: self.state.chance, ..State::default() };
        self.transcript = Transcript::default();
    }

    pub fn budget_sentence(&self) -> String {
        match self.budget {
            Budget::Steps(steps) => format!("Budget : {steps} pas par saisie."),
            Budget::Unlimited => "Budget : illimité. Ctrl-C arrête un calcul.".into(),
        }
    }

    /// The session as a program.
    pub fn program_text(&self) -> String {
        self.transcript.program(&self.session)
    }

    pub fn enter(&mut self, text: &str, keyboard: &mut Keyboard) -> io::Result<()> {
        self.entries += 1;
        let compiled = self.session.compile_bytes(&format!("saisie {}", self.entries), text.as_bytes(), Mode::Entry);
        self.run(compiled, Mode::Entry, keyboard)
    }

    pub fn load(&mut self, path: &Path, bytes: &[u8], mode: Mode, keyboard: &mut Keyboard) -> io::Result<()> {
        let compiled = self.session.compile_bytes(&disk::shown(path), bytes, mode);
        if compiled.program.is_some() {
            self.folder = disk::folder_of(path).into();
        }
        self.run(compiled, mode, keyboard)
    }

    /// Reports the mistakes of a block that is still being typed.
    pub fn report_wrong_lines(&mut self, text: &str) {
        let mut errors =
            self.session.compile(&format!("saisie {}", self.entries + 1), text.into(), Mode::Entry).diagnostics;
        errors.retain(|error| error.is_error() && error.code != Code::UnclosedBlock);
        terminal::report(&errors, &self.session.sources);
    }

    fn run(&mut self, compiled: Compiled, mode: Mode, keyboard: &mut Keyboard) -> io::Result<()> {
        terminal::report(&compiled.diagnostics, &self.session.sources);
        let (Some(program), Some(module)) = (compiled.program, compiled.module) else { return Ok(()) };
        self.adopt(&compiled.directives, mode);
        let shows_value = program.main.iter().any(|stmt| matches!(stmt.kind, StmtKind::Show(_)));
        let default_input = compiled.directives.default_input.unwrap_or_default();
        let (steps, status) = self.play(&program, &default_input, keyboard)?;

        if status == Played::Whole {
            self.transcript.add(&module, &program, mode, steps, &self.session.sources);
            if mode == Mode::Entry {
                self.echo_assignment(&module)?;
            }
        }
        if status != Played::Counted && (steps > 1 || (shows_value && status == Played::Whole)) {
            terminal::say_line(terminal::stderr_look().paint(DIM, format_args!("{steps} pas")));
        }
        Ok(())
    }

    /// An entry's settings last for the session, but a file's do not beat the options.
    fn adopt(&mut self, directives: &Directives, mode: Mode) {
        let is_typed = mode == Mode::Entry;
        if let Some(budget) = directives.budget.filter(|&budget| {
            budget != self.budget && (is_typed || (mode == Mode::Loaded && self.options.budget.is_none()))
        }) {
            self.budget = budget;
            terminal::say_line(self.budget_sentence());
        }
        if let Some(seed) = directives.seed.filter(|_| is_typed || self.options.seed.is_none()) {
            self.state.chance = Chance(seed);
        }
        if let Some((first, _)) = directives.first_index {
            self.session.settings.from_zero = first == 0 || self.options.from_zero;
        }
    }

    fn play(
        &mut self,
        program: &Program,
        default_input: &[String],
        keyboard: &mut Keyboard,
    ) -> io::Result<(u64, Played)> {
        let script = Script { program, sources: &self.session.sources };
        let (start, budget) = (self.state.clone(), self.budget.steps());
        let output = if self.is_tracing { Output::Kept } else { Output::Stdout };
        let mut console = Console::new(output, keyboard, &[], default_input, Some(&self.folder));
        console.input = std::mem::take(&mut self.input);
        let outcome = if self.is_tracing {
            console = console.without_progress();
            let mut view = StepLines::new(terminal::stdout(), script.sources, terminal::stdout_look());
            let mut recorder = Recorder::new(script, &mut view, Detail::None);
            let outcome = script.watch(&mut self.state, budget, &mut console, &mut recorder);
            recorder.finish()?;
            outcome
        } else {
            script.run(&mut self.state, budget, &mut console)
        };
        let kept = console.finish()?;
        io::stdout().write_all(kept.as_bytes()).and_then(|()| io::stdout().flush())?;

        let status = match outcome.ending {
            Ending::Done => Played::Whole,
            Ending::Budget(_) | Ending::Interrupted(_) => Played::Counted,
            _ => Played::Failed,
        };
        let replay = Replay { script, start, host: console.replay(), remedy: Remedy::ReplCommand };
        let conclusion = diagnosis::conclude(outcome, Some(replay));
        terminal::report(&conclusion.diagnostics, script.sources);
        self.input = console.unread_input().to_vec();
        Ok((conclusion.steps, status))
    }

    /// `x = 5` assigns, as it does in a file. Someone who meant to compare must not be left wondering.
    fn echo_assignment(&mut self, module: &ast::Module) -> io::Result<()> {
        let [ast::Stmt { kind: ast::StmtKind::Assign(target, value), .. }] = &module.main[..] else { return Ok(()) };
        let sources = &self.session.sources;
        let sign =
            (target.span.end < value.span.start).then(|| sources.slice(Span::new(target.span.end, value.span.start)));
        if sign.is_some_and(|sign| sign.trim() == "=") {
            let [target, value] = [target, value].map(|expr| printable(&sources.excerpt(expr.span)));
            writeln!(io::stdout(), "{target} ← {value}")?;
            if !std::mem::replace(&mut self.has_explained_equals, true) {
                terminal::say_line(format!(
                    "En début de ligne, « = » donne une valeur. Pour comparer, tapez « ({target} = {value}) » ou « \
                     {target} == {value} »."
                ));
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Played {
    Whole,
    Failed,
    /// Stopped with a message that already gives the steps.
    Counted,
}
