//! `algo repl`: reads what is typed, hands it to the engine, and shows what comes back.

mod history;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use self::history::History;
use crate::base::french::{fold, printable};
use crate::base::limits;
use crate::base::source::normalize;
use crate::cli::disk::{self, Folder};
use crate::cli::exit::{Exit, Outcome, Stop};
use crate::cli::options::Running;
use crate::cli::report::tell_steps;
use crate::cli::terminal::{self, Console, Keyboard, Output, Typed, interrupt};
use crate::compile::session::{Mode, Session};
use crate::run::Input;
use crate::run::repl::{Checked, Echo, Engine, Ran, Request};
use crate::tools::look::BOLD;
use crate::tools::repl::{Reply, budget_sentence, command, words};
use crate::tools::trace::steps::StepLines;

const PROMPT: &str = "algo> ";
const CONTINUATION: &str = "  ... ";
/// A line that is complete this soon after its prompt was pasted, by a terminal that does not say
/// so.
const PASTE_DELAY: Duration = Duration::from_millis(3);

#[derive(clap::Args)]
pub struct Arguments {
    /// Un programme à exécuter d'abord
    #[arg(value_name = "FICHIER")]
    file: Option<PathBuf>,
    #[command(flatten)]
    running: Running,
}

struct Repl {
    engine: Engine,
    keyboard: Keyboard,
    history: History,
    /// The files that `:enregistrer` has written, and may write again without asking.
    saved_files: Vec<String>,
    has_quit: bool,
}

pub fn main(Arguments { file, running }: Arguments) -> Outcome {
    let mut keyboard = Keyboard::new();
    if keyboard.is_terminal {
        let name = terminal::stderr_look().paint(BOLD, concat!("algo ", env!("CARGO_PKG_VERSION")));
        terminal::say_line(format!(
            "{name} · tapez un calcul, une instruction, :aide ou :quitter."
        ));
    }
    let engine = Engine::new(
        running.settings(),
        terminal::fresh_seed(),
        Input::given(&running.input),
        Folder::current(),
    );
    let history = History::open(&mut keyboard);
    let mut repl = Repl { engine, keyboard, history, saved_files: Vec::new(), has_quit: false };
    if let Some(file) = &file {
        let checked = repl.check_file(file, Mode::Loaded).map_err(Stop::Because)?;
        repl.play(checked)?;
    }
    Ok(repl.converse()?)
}

impl Repl {
    fn converse(mut self) -> io::Result<Exit> {
        // Between two runs too, Ctrl-C must not end the session.
        let _catches = interrupt::catch();
        while !self.has_quit {
            let is_between_entries = self.engine.draft.is_empty();
            let words = if self.keyboard.is_terminal { words(&self.engine) } else { Vec::new() };
            let asked = Instant::now();
            match self
                .keyboard
                .read_code(if is_between_entries { PROMPT } else { CONTINUATION }, words)
            {
                Typed::Line(line) => {
                    let is_attended = self.keyboard.is_terminal && asked.elapsed() > PASTE_DELAY;
                    self.take(&normalize(&line), is_attended)?;
                }
                Typed::Interrupted => {
                    if is_between_entries {
                        terminal::say_line("Pour sortir, tapez :quitter ou Ctrl-D.");
                    }
                    self.history.add(&self.engine.draft.take(), &mut self.keyboard);
                }
                Typed::End | Typed::TooLong if is_between_entries => break,
                Typed::End | Typed::TooLong => {
                    let is_whole = self.engine.draft.may_end(&self.engine.session);
                    let entry = self.engine.draft.take();
                    self.enter(&entry)?;
                    return Ok(if is_whole || self.keyboard.is_terminal {
                        Exit::Done
                    } else {
                        Exit::Failed
                    });
                }
            }
        }
        Ok(Exit::Done)
    }

    fn take(&mut self, typed: &str, is_attended: bool) -> io::Result<()> {
        for request in self.engine.draft.add(typed, is_attended, &self.engine.session) {
            match request {
                Request::Entry(entry) => self.enter(&entry)?,
                Request::Command { line, rest } => {
                    self.history.add(&line, &mut self.keyboard);
                    self.command(&line)?;
                    if !self.has_quit && !rest.is_empty() {
                        self.take(&rest, is_attended)?;
                    }
                }
                Request::WrongLine { block } => {
                    terminal::report(
                        &self.engine.check_unfinished(&block),
                        &self.engine.session.sources,
                    );
                    self.history.add(typed, &mut self.keyboard);
                    if !self.engine.draft.is_empty() {
                        terminal::say_line(
                            "Retapez cette ligne : le bloc reste ouvert. Ctrl-C l'abandonne.",
                        );
                    }
                }
            }
        }
        Ok(())
    }

    fn enter(&mut self, entry: &str) -> io::Result<()> {
        self.history.add(entry, &mut self.keyboard);
        let checked = self.engine.check_entry(entry);
        self.play(checked)
    }

    fn command(&mut self, line: &str) -> io::Result<()> {
        let answer = match command(&mut self.engine, line) {
            Ok(Reply::Answer(answer)) => Ok(answer),
            Ok(Reply::Save { file, program }) => self.save(file, program),
            Ok(Reply::Load { file, mode }) => match self.check_file(Path::new(&file), mode) {
                Ok(checked) => return self.play(checked),
                Err(refusal) => Err(refusal),
            },
            Ok(Reply::Quit) => {
                self.has_quit = true;
                return Ok(());
            }
            Err(refusal) => Err(refusal),
        };
        match answer {
            Ok(answer) => writeln!(io::stdout(), "{}", answer.trim_end())?,
            Err(refusal) => terminal::say_line(format!("Erreur : {refusal}")),
        }
        Ok(())
    }

    fn check_file(&mut self, path: &Path, mode: Mode) -> Result<Checked, String> {
        let bytes = disk::read_up_to(path, limits::SOURCE_BYTES)
            .map_err(|error| disk::cannot_read(path, &error))?;
        Ok(self.engine.check_file(&disk::shown(path), &bytes, Folder::of(path), mode))
    }

    fn play(&mut self, checked: Checked) -> io::Result<()> {
        terminal::report(&checked.diagnostics, &self.engine.session.sources);
        if checked.sets_budget {
            terminal::say_line(budget_sentence(self.engine.budget));
        }
        let Some(ready) = checked.ready else { return Ok(()) };
        let (keyboard, default_input) = (Some(&mut self.keyboard), ready.default_input.clone());
        let mut console = match self.engine.is_tracing {
            true => Console::new(Output::Later, keyboard, &default_input).without_progress(),
            false => Console::new(Output::Stdout, keyboard, &default_input),
        };
        let mut trace = StepLines::new(terminal::stdout(), terminal::stdout_look());
        let Ran { conclusion, echo, tells_steps } =
            self.engine.run(ready, &mut console, &mut trace)?;
        console.finish()?;

        let mut out = io::stdout();
        out.write_all(conclusion.output.as_bytes()).and_then(|()| out.flush())?;
        terminal::report(conclusion.diagnostics(), &self.engine.session.sources);
        if let Some(Echo { target, value, is_first }) = echo {
            let (target, value) = (printable(&target), printable(&value));
            writeln!(out, "{target} ← {value}")?;
            if is_first {
                terminal::say_line(format!(
                    "En début de ligne, « = » donne une valeur. Pour comparer, tapez « ({target} \
                     = {value}) » ou « {target} == {value} »."
                ));
            }
        }
        if tells_steps {
            tell_steps(conclusion.steps);
        }
        Ok(())
    }

    fn save(&mut self, file: String, program: String) -> Result<String, String> {
        let path = Path::new(&file);
        let shown = disk::shown(path);
        if path.is_file() && !self.saved_files.contains(&file) {
            let question = format!("« {shown} » existe déjà. Le remplacer ? [o]ui, [n]on : ");
            let answer = self.keyboard.is_terminal.then(|| self.keyboard.read(&question, ""));
            let is_yes = |answer: &str| matches!(&*fold(answer.trim()), "o" | "oui");
            if !matches!(answer, Some(Typed::Line(answer)) if is_yes(&answer)) {
                return Err(format!(
                    "« {shown} » existe déjà, et reste tel quel. Choisissez un autre nom."
                ));
            }
        }
        disk::write_atomically(path, program.as_bytes())
            .map_err(|error| disk::cannot_write(path, &error))?;
        self.saved_files.push(file);
        let runs = Session::default().compile(&shown, program, Mode::File).program.is_some();
        Ok(format!(
            "Enregistré dans « {shown} », avec la dernière définition de chaque fonction.{}",
            if runs { "" } else { " Il demande une retouche : « algo check » dit laquelle." }
        ))
    }
}
