//! The REPL's conversation, the same at a terminal and in a page: what is said of each line.

mod commands;
mod enter;
mod help;
mod typing;

use std::rc::Rc;

use self::commands::{Reply, budget_sentence, command, is_bare_command, is_command};
pub use self::commands::{file_being_named, words};
pub use self::enter::Enter;
use self::enter::on_enter;
pub use self::typing::Typing;
use crate::base::diagnostic::Diagnostic;
use crate::base::files::{Files, NoFiles};
use crate::base::french::printable;
use crate::base::source::Sources;
use crate::compile::session::{Mode, Session};
use crate::run::repl::{CheckedEntry, Echo, Engine, EntryOutcome, ReadyEntry};
use crate::syntax::conf::Defaults;
use crate::view::picture::Picture;

pub const PROMPT: &str = "algo> ";
pub const CONTINUATION: &str = "  ... ";

/// Whoever shows the conversation. A `String` error is a refusal, in French.
pub trait ReplHost {
    /// What cuts the conversation short.
    type Error;

    /// Shows what was asked for.
    fn answer(&mut self, text: &str) -> Result<(), Self::Error>;
    /// Shows a remark that was not asked for.
    fn remark(&mut self, text: &str);
    fn refuse(&mut self, refusal: &str);
    fn report(&mut self, diagnostics: &[&Diagnostic], sources: &Sources);
    /// Shows what has been drawn so far. A terminal can only describe it.
    fn show_picture(&mut self, picture: Picture) {
        self.remark(&picture.drawing.title);
    }
    fn tell_steps(&mut self, steps: u64);
    /// Keeps an entry to be recalled.
    fn remember(&mut self, entry: &str);
    /// Runs an entry, and shows what it prints.
    fn run(&mut self, engine: &mut Engine, ready: ReadyEntry) -> Result<EntryOutcome, Self::Error>;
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

pub struct Conversation<H> {
    pub engine: Engine,
    pub host: H,
    pub has_quit: bool,
    /// The line that was just refused. If it was the start of a paste, the rest needs it.
    refused: Option<String>,
}

impl<H: ReplHost> Conversation<H> {
    pub fn new(engine: Engine, host: H) -> Self {
        Self { engine, host, has_quit: false, refused: None }
    }

    pub fn is_in_block(&self) -> bool {
        !self.has_quit && !self.engine.draft.is_empty()
    }

    pub fn prompt(&self) -> &'static str {
        if self.is_in_block() { CONTINUATION } else { PROMPT }
    }

    /// Drops the open block, whose lines can still be recalled.
    pub fn give_up_block(&mut self) {
        self.host.remember(&std::mem::take(&mut self.engine.draft));
    }

    /// Takes one line, or several at once: the code between two commands is then one entry.
    /// `has_user` tells whether someone is there to type a wrong line again.
    pub fn take(&mut self, typed: &str, has_user: bool) -> Result<(), H::Error> {
        let refused = self.refused.take();
        if !has_user && let Some(line) = refused {
            self.add_line(&line);
        }
        for line in typed.split('\n') {
            let may_be_command =
                line.trim_start().starts_with(':') || is_bare_command(line, &self.engine.session);
            if may_be_command && self.is_draft_whole() {
                self.run_draft()?;
            } else if !is_command(line) {
                self.add_line(line);
                continue;
            }
            self.host.remember(line);
            self.command(line)?;
            if self.has_quit {
                return Ok(());
            }
        }
        match on_enter(&self.engine.draft, self.engine.session.entry_vocabulary(), has_user) {
            Enter::Run => self.run_draft()?,
            Enter::Mistake(mistake, sources) if has_user => self.refuse_line(&mistake, &sources),
            // With nobody to correct it, the rest of a wrong block must not run on its own.
            Enter::Wait | Enter::Mistake(..) => {}
        }
        Ok(())
    }

    /// Whether an empty line would end the draft, as a command or the end of the input does.
    pub fn is_draft_whole(&self) -> bool {
        let ended = format!("{}\n", self.engine.draft);
        matches!(on_enter(&ended, self.engine.session.entry_vocabulary(), false), Enter::Run)
    }

    fn add_line(&mut self, line: &str) {
        let draft = &mut self.engine.draft;
        if !draft.is_empty() {
            draft.extend(["\n", line]);
        } else if !line.trim().is_empty() {
            draft.push_str(line);
        }
    }

    /// Drops the last line of the draft, so that it can be typed again.
    fn refuse_line(&mut self, mistake: &Diagnostic, sources: &Sources) {
        let draft = std::mem::take(&mut self.engine.draft);
        let (above, line) = draft.rsplit_once('\n').unwrap_or(("", &draft));
        self.host.report(&[mistake], sources);
        self.host.remember(line);
        if !above.is_empty() {
            self.host.remark("Retapez cette ligne : le bloc reste ouvert. Ctrl-C l'abandonne.");
        }
        (self.engine.draft, self.refused) = (above.into(), Some(line.into()));
    }

    /// Runs the draft as an entry, finished or not.
    pub fn run_draft(&mut self) -> Result<(), H::Error> {
        let draft = std::mem::take(&mut self.engine.draft);
        let entry = draft.trim_end();
        if entry.is_empty() {
            return Ok(());
        }
        self.host.remember(entry);
        let checked = self.engine.check_entry(entry);
        self.play(checked)
    }

    pub fn run_file(&mut self, file: Loaded, mode: Mode) -> Result<(), H::Error> {
        let checked = self.engine.check_file(&file.name, &file.bytes, file.files, mode);
        self.play(checked)
    }

    fn command(&mut self, line: &str) -> Result<(), H::Error> {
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

    fn play(&mut self, checked: CheckedEntry) -> Result<(), H::Error> {
        self.report(&checked.diagnostics);
        if checked.sets_budget {
            self.host.remark(&budget_sentence(self.engine.budget));
        }
        let Some(ready) = checked.ready else { return Ok(()) };
        let drawn = self.engine.drawing();
        let EntryOutcome { conclusion, echo, tells_steps } =
            self.host.run(&mut self.engine, ready)?;
        if let Some(picture) = Picture::of_canvas(&conclusion.canvas)
            && self.engine.drawing() != drawn
        {
            self.host.show_picture(picture);
        }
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
        let compiled =
            Session::default().compile(&shown, program, &NoFiles, Defaults::default(), Mode::File);
        let runs = compiled.program.is_some();
        Ok(format!(
            "Enregistré dans « {shown} », avec la dernière définition de chaque fonction.{}",
            if runs { "" } else { " Il demande une retouche : exécutez-le pour savoir laquelle." }
        ))
    }
}
