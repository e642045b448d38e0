//! The terminal and the disk, as the REPL's conversation sees them.

use std::io::{self, Write};
use std::path::Path;

use super::history::History;
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::base::source::Sources;
use crate::cli::disk::{self, Folder, Target};
use crate::cli::report::tell_steps;
use crate::cli::terminal::{self, Console, Keyboard, Output};
use crate::run::repl::{Engine, EntryOutcome, ReadyEntry};
use crate::view::repl::{Loaded, ReplHost, already_exists};
use crate::view::trace::steps::StepLines;

pub struct Terminal {
    pub keyboard: Keyboard,
    history: History,
    /// What `:enregistrer` has written, and may replace without asking.
    saved: Vec<String>,
}

impl Terminal {
    pub fn new(mut keyboard: Keyboard) -> Self {
        Self { history: History::open(&mut keyboard), keyboard, saved: Vec::new() }
    }
}

pub fn load(path: &Path) -> Result<Loaded, String> {
    let bytes = disk::read(path, limits::SOURCE_BYTES)?;
    Ok(Loaded { name: disk::shown(path), bytes, files: Folder::of(path) })
}

impl ReplHost for Terminal {
    type Error = io::Error;

    fn answer(&mut self, text: &str) -> io::Result<()> {
        writeln!(io::stdout(), "{}", terminal::stdout_look().wrap(text))
    }

    fn remark(&mut self, text: &str) {
        terminal::say_line(text);
    }

    fn refuse(&mut self, refusal: &str) {
        terminal::say_line(refusal);
    }

    fn report(&mut self, diagnostics: &[&Diagnostic], sources: &Sources) {
        terminal::report(diagnostics.iter().copied(), sources);
    }

    fn tell_steps(&mut self, steps: u64) {
        tell_steps(steps);
    }

    fn remember(&mut self, entry: &str) {
        self.history.add(entry, &mut self.keyboard);
    }

    fn run(&mut self, engine: &mut Engine, ready: ReadyEntry) -> io::Result<EntryOutcome> {
        let (keyboard, default_input) = (Some(&mut self.keyboard), ready.default_input.clone());
        let mut console = match engine.is_tracing {
            true => Console::new(Output::Later, keyboard, &default_input).without_progress(),
            false => Console::new(Output::Stdout, keyboard, &default_input),
        };
        let mut trace = StepLines::new(terminal::stdout(), terminal::stdout_look());
        let ran = engine.run(ready, &mut console, &mut trace)?;
        console.finish()?;
        let mut out = io::stdout();
        out.write_all(ran.conclusion.output.as_bytes()).and_then(|()| out.flush())?;
        Ok(ran)
    }

    fn load(&mut self, file: &str) -> Result<Loaded, String> {
        let path = disk::from_home(file);
        // A terminal escapes the name of a file that is dragged onto it.
        let unescaped = disk::from_home(&file.replace(r"'\''", "'").replace('\\', ""));
        let exists = |path: &Path| disk::as_stored(path).exists();
        let path = if !exists(&path) && exists(&unescaped) { unescaped } else { path };
        disk::refuse_device(&path)?;
        load(&path)
    }

    fn save(&mut self, file: &str, program: &str) -> Result<String, String> {
        let target = Target::new(&disk::from_home(file));
        let shown = disk::shown(target.path());
        let differs = |text: &str| target.holds_other_than(text.as_bytes());
        if differs(program)
            && self.saved.iter().all(|text| differs(text))
            && !self.keyboard.confirm(&format!("« {shown} » existe déjà. Le remplacer ?"))
        {
            return Err(already_exists(&shown));
        }
        target.write(program.as_bytes())?;
        self.saved.push(program.into());
        Ok(shown)
    }
}
