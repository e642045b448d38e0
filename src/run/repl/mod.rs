//! The interactive mode: reads entries, each a line or a whole block, and hands them to the [`Engine`].

mod commands;
mod engine;
mod transcript;

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use self::commands::Next;
use self::engine::Engine;
use crate::base::limits;
use crate::base::source::normalize;
use crate::cli::disk;
use crate::cli::terminal::{self, BOLD, Keyboard, Typed};
use crate::compile::session::{Mode, Settings};
use crate::compile::syntax::{Completeness, keywords};
use crate::value::builtins;

const PROMPT: &str = "algo> ";
const CONTINUATION: &str = "  ... ";
/// Parsing a block again at each line is quadratic, so in a longer one only unindented lines may end it.
const SHORT_BLOCK_BYTES: usize = 20_000;

/// A line that is complete this soon after its prompt was pasted, by a terminal that does not say so.
const PASTE_DELAY: Duration = Duration::from_millis(3);

pub struct Repl {
    engine: Engine,
    keyboard: Keyboard,
    history: Option<PathBuf>,
    /// The lines of an entry that is not finished.
    pending: String,
    /// The same with the line that was just refused. A paste that goes on must not run without it.
    refused: Option<String>,
}

impl Repl {
    /// `input` serves the first `Lire`s, before the keyboard does.
    pub fn new(settings: Settings, input: Vec<String>) -> Self {
        let mut keyboard = Keyboard::new();
        let history = history_file().filter(|_| keyboard.is_terminal);
        if keyboard.is_terminal {
            let name = terminal::stderr_look().paint(BOLD, concat!("algo ", env!("CARGO_PKG_VERSION")));
            terminal::say_line(format!("{name} · tapez un calcul, une instruction, :aide ou :quitter."));
        }
        if let Some((editor, path)) = keyboard.editor().zip(history.as_ref()) {
            // There is none the first time.
            let _ = editor.load_history(path);
        }
        Self { engine: Engine::new(settings, input), keyboard, history, pending: String::new(), refused: None }
    }

    /// Runs a file in the session. The outer error is that of standard output, the inner one a message.
    pub fn load(&mut self, path: &Path, mode: Mode) -> io::Result<Result<(), String>> {
        match disk::read_up_to(path, limits::SOURCE_BYTES) {
            Ok(bytes) => self.engine.load(path, &bytes, mode, &mut self.keyboard).map(Ok),
            Err(error) => Ok(Err(disk::cannot_read(path, &error))),
        }
    }

    /// Returns whether the input ended between two entries, rather than inside a block.
    pub fn run(mut self) -> io::Result<bool> {
        // Between two runs too, Ctrl-C must not end the session.
        let _catches = terminal::interrupt::catch();
        loop {
            let prompt = if self.pending.is_empty() { PROMPT } else { CONTINUATION };
            let words = if self.keyboard.is_terminal { self.words() } else { Vec::new() };
            let asked = Instant::now();
            let typed = self.keyboard.read_code(prompt, words);
            let is_attended = self.keyboard.is_terminal && asked.elapsed() > PASTE_DELAY;
            if let Some(refused) = self.refused.take().filter(|_| !is_attended && matches!(typed, Typed::Line(_))) {
                self.pending = refused;
            }
            match typed {
                Typed::Line(line) => {
                    if self.take(&normalize(&line), is_attended)? == Next::Quit {
                        return Ok(true);
                    }
                }
                Typed::Interrupted if self.pending.is_empty() => {
                    terminal::say_line("Pour sortir, tapez :quitter ou Ctrl-D.")
                }
                Typed::Interrupted => {
                    let abandoned = std::mem::take(&mut self.pending);
                    self.remember(&abandoned);
                }
                Typed::End | Typed::TooLong if self.pending.is_empty() => return Ok(true),
                Typed::End | Typed::TooLong => {
                    let is_whole = self.may_end();
                    self.submit()?;
                    return Ok(is_whole || self.keyboard.is_terminal);
                }
            }
        }
    }

    /// Takes one line, or several if they were pasted or recalled.
    fn take(&mut self, typed: &str, is_attended: bool) -> io::Result<Next> {
        let (first, rest) = typed.split_once('\n').unwrap_or((typed, ""));
        let is_command =
            first.trim_start().starts_with(':') || (self.pending.is_empty() && self.is_bare_command(first.trim()));
        if (is_command || typed.trim().is_empty()) && self.may_end() {
            self.submit()?;
        }
        if is_command {
            self.remember(first);
            let next = self.command(first.trim().trim_start_matches(':'))?;
            return if next == Next::Quit || rest.is_empty() { Ok(next) } else { self.take(rest, is_attended) };
        }
        if self.pending.is_empty() && typed.trim().is_empty() {
            return Ok(Next::Continue);
        }
        let before = self.pending.len();
        self.pending.extend([if before == 0 { "" } else { "\n" }, typed]);
        if (SHORT_BLOCK_BYTES..limits::SOURCE_BYTES).contains(&before) && typed.starts_with([' ', '\t']) {
            return Ok(Next::Continue);
        }
        match self.engine.session.completeness(&self.pending) {
            Completeness::Unfinished => {}
            Completeness::MayGoOn if rest.is_empty() => {}
            // Nobody is there to correct it, and the rest of the block must not run on its own.
            Completeness::UnfinishedAndWrong if !is_attended => {}
            Completeness::UnfinishedAndWrong if rest.is_empty() => {
                self.engine.report_wrong_lines(&self.pending);
                self.remember(typed);
                if before > 0 {
                    terminal::say_line("Retapez cette ligne : le bloc reste ouvert. Ctrl-C l'abandonne.");
                }
                self.refused = Some(self.pending.clone());
                self.pending.truncate(before);
            }
            _ => self.submit()?,
        }
        Ok(Next::Continue)
    }

    /// Whether the pending lines are a section, which an empty line ends.
    fn may_end(&self) -> bool {
        self.pending.len() < SHORT_BLOCK_BYTES
            && self.engine.session.completeness(&self.pending) == Completeness::MayGoOn
    }

    fn submit(&mut self) -> io::Result<()> {
        let entry = std::mem::take(&mut self.pending);
        self.remember(&entry);
        self.engine.enter(&entry, &mut self.keyboard)
    }

    /// Saved at once, so that nothing is lost if the terminal is closed.
    fn remember(&mut self, entry: &str) {
        let Some(editor) = self.keyboard.editor() else { return };
        let _ = editor.add_history_entry(entry.trim_end());
        let Some(path) = &self.history else { return };
        if std::fs::create_dir_all(disk::folder_of(path)).is_err() || editor.append_history(path).is_err() {
            terminal::say_line(format!("L'historique ne peut pas être enregistré dans « {} ».", disk::shown(path)));
            self.history = None;
        }
    }

    /// What Tab can complete.
    fn words(&self) -> Vec<String> {
        let keywords = keywords::HEADS.iter().map(|(spelling, _)| *spelling).chain(keywords::INNER.iter().copied());
        let names = builtins::ALL.iter().map(|builtin| builtin.name()).chain(self.engine.session.definitions.names());
        let commands = commands::ALL.iter().map(|command| command.name());
        keywords.chain(names).chain(commands).map(String::from).collect()
    }
}

fn history_file() -> Option<PathBuf> {
    match std::env::var_os("ALGO_HISTORY") {
        Some(path) => (!path.is_empty()).then(|| path.into()),
        None => Some(dirs::data_dir()?.join("algo").join("historique")),
    }
}
