//! The REPL's conversation, the same at a terminal and in a page: what is said of each line.

mod commands;
mod help;
mod typing;

use std::rc::Rc;

use self::commands::{Reply, budget_sentence, command, is_command};
pub use self::commands::{file_being_named, words};
pub use self::typing::{Entered, Typing};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::Files;
use crate::base::files::NoFiles;
use crate::base::french::printable;
use crate::base::source::Sources;
use crate::compile::session::{Mode, Session};
use crate::run::repl::{Checked, Echo, Engine, Ran, Ready, Request, is_bare_command};
use crate::syntax::Completeness;
use crate::syntax::conf::Defaults;

pub const PROMPT: &str = "algo> ";
pub const CONTINUATION: &str = "  ... ";

/// Whoever shows the conversation. A `String` error is a refusal, in French.
pub trait ReplHost {
    /// What cuts the conversation short.
    type Error;

    /// Shows what was asked for.
    fn answer(&mut self, text: &str) -> Result<(), Self::Error>;
    /// Shows a word beside it.
    fn remark(&mut self, text: &str);
    fn refuse(&mut self, refusal: &str);
    fn report(&mut self, diagnostics: &[&Diagnostic], sources: &Sources);
    fn tell_steps(&mut self, steps: u64);
    /// Keeps an entry to be recalled.
    fn remember(&mut self, entry: &str);
    /// Runs an entry, and shows what it prints.
    fn run(&mut self, engine: &mut Engine, ready: Ready) -> Result<Ran, Self::Error>;
    fn load(&mut self, file: &str) -> Result<Loaded, String>;
    /// Returns the name to show.
    fn save(&mut self, file: &str, program: &str) -> Result<String, String>;
}

/// The refusal of a host that will not replace a file.
pub fn already_exists(shown: &str) -> String {
    format!("« {shown} » existe déjà, et reste tel quel. Choisissez un autre nom.")
}

pub struct Loaded {
    pub name: String,
    pub bytes: Vec<u8>,
    pub files: Rc<dyn Files>,
}

pub struct Conversation<D> {
    pub engine: Engine,
    pub host: D,
    pub has_quit: bool,
}

impl<D: ReplHost> Conversation<D> {
    pub fn new(engine: Engine, host: D) -> Self {
        Self { engine, host, has_quit: false }
    }

    pub fn is_in_block(&self) -> bool {
        !self.has_quit && !self.engine.draft.is_empty()
    }

    pub fn prompt(&self) -> &'static str {
        if self.is_in_block() { CONTINUATION } else { PROMPT }
    }

    /// Its lines can still be recalled.
    pub fn give_up_block(&mut self) {
        self.host.remember(&self.engine.draft.take());
    }

    /// Takes one line, or several that were pasted. `has_user` tells whether someone is there to
    /// correct a mistake.
    pub fn take(&mut self, typed: &str, has_user: bool) -> Result<(), D::Error> {
        for request in self.engine.draft.add(typed, has_user, &self.engine.session) {
            match request {
                Request::Entry(entry) => self.enter(&entry)?,
                Request::Command { line, rest } => {
                    self.host.remember(&line);
                    self.command(&line)?;
                    if !self.has_quit && !rest.is_empty() {
                        self.take(&rest, has_user)?;
                    }
                }
                Request::WrongLine { block } => {
                    let mistakes = self.engine.check_unfinished(&block);
                    self.report(&mistakes);
                    self.host.remember(typed);
                    if !self.engine.draft.is_empty() {
                        self.host.remark(
                            "Retapez cette ligne : le bloc reste ouvert. Ctrl-C l'abandonne.",
                        );
                    }
                }
            }
        }
        Ok(())
    }

    /// Takes all that an editor has sent. The code between two commands is one entry.
    pub fn take_whole(&mut self, text: &str) -> Result<(), D::Error> {
        let mut code = String::new();
        for line in text.lines() {
            let session = &self.engine.session;
            let is_command = is_command(line)
                || (line.trim_start().starts_with(':') && code.trim().is_empty())
                || (is_bare_command(line, session)
                    && session.completeness(&code) == Completeness::Complete);
            if !is_command {
                code.extend([line, "\n"]);
                continue;
            }
            self.enter_unless_blank(&std::mem::take(&mut code))?;
            self.host.remember(line);
            self.command(line)?;
            if self.has_quit {
                return Ok(());
            }
        }
        self.enter_unless_blank(&code)
    }

    fn enter_unless_blank(&mut self, code: &str) -> Result<(), D::Error> {
        if code.trim().is_empty() { Ok(()) } else { self.enter(code.trim_end()) }
    }

    pub fn enter(&mut self, entry: &str) -> Result<(), D::Error> {
        self.host.remember(entry);
        let checked = self.engine.check_entry(entry);
        self.play(checked)
    }

    pub fn run_file(&mut self, file: Loaded, mode: Mode) -> Result<(), D::Error> {
        let checked = self.engine.check_file(&file.name, &file.bytes, file.files, mode);
        self.play(checked)
    }

    fn command(&mut self, line: &str) -> Result<(), D::Error> {
        let answer = match command(&mut self.engine, line) {
            Ok(Reply::Answer(answer)) => Ok(answer),
            Ok(Reply::Save { file, program }) => self.save(&file, program),
            Ok(Reply::Load { file, mode }) => match self.host.load(&file) {
                Ok(file) => return self.run_file(file, mode),
                Err(refusal) => Err(refusal),
            },
            Ok(Reply::Quit) => {
                self.has_quit = true;
                return Ok(());
            }
            Err(refusal) => Err(refusal),
        };
        match answer {
            Ok(answer) => self.host.answer(answer.trim_end())?,
            Err(refusal) => self.host.refuse(&format!("Erreur : {refusal}")),
        }
        Ok(())
    }

    fn play(&mut self, checked: Checked) -> Result<(), D::Error> {
        self.report(&checked.diagnostics);
        if checked.sets_budget {
            self.host.remark(&budget_sentence(self.engine.budget));
        }
        let Some(ready) = checked.ready else { return Ok(()) };
        let Ran { conclusion, echo, tells_steps } = self.host.run(&mut self.engine, ready)?;
        self.report(conclusion.diagnostics());
        if let Some(Echo { target, value, is_first }) = echo {
            let (target, value) = (printable(&target), printable(&value));
            self.host.answer(&format!("{target} ← {value}"))?;
            if is_first {
                self.host.remark(&format!(
                    "En début de ligne, « = » donne une valeur. Pour comparer, tapez « ({target} \
                     = {value}) » ou « {target} == {value} »."
                ));
            }
        }
        if tells_steps {
            self.host.tell_steps(conclusion.steps);
        }
        Ok(())
    }

    fn report<'d>(&mut self, diagnostics: impl IntoIterator<Item = &'d Diagnostic>) {
        self.host.report(&Vec::from_iter(diagnostics), &self.engine.session.sources);
    }

    fn save(&mut self, file: &str, program: String) -> Result<String, String> {
        let shown = self.host.save(file, &program)?;
        let runs = Session::default()
            .compile(&shown, program, &NoFiles, Defaults::default(), Mode::File)
            .program
            .is_some();
        Ok(format!(
            "Enregistré dans « {shown} », avec la dernière définition de chaque fonction.{}",
            if runs { "" } else { " Il demande une retouche : exécutez-le pour savoir laquelle." }
        ))
    }
}
