//! The host of a run that a user attends: real input, real output, progress and Ctrl-C.

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::path::Path;

use super::{Keyboard, Progress, Typed, interrupt, say, say_line};
use crate::base::diagnostic::{DataError, Diagnostic};
use crate::base::french::{grouped, printable};
use crate::cli::disk;
use crate::run::eval::{self, Host, Interruption};
use crate::run::scripted::Scripted;

/// Where what the program prints goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Output {
    Stdout,
    Kept,
    /// Something else shows it, from the events.
    Dropped,
}

pub struct Console<'a> {
    keyboard: &'a mut Keyboard,
    /// Whether all the input was given in advance.
    is_given: bool,
    /// The file's `//@ entrée`.
    default_input: &'a [String],
    /// Every line that is at hand: given, or read so far.
    pub input: Vec<String>,
    lines_read: usize,
    was_typed: bool,
    folder: Option<&'a Path>,
    stdout: Option<BufWriter<StdoutLock<'static>>>,
    shares_screen: bool,
    /// The output since the last end of line, which serves as the prompt.
    open_line: String,
    memory: Scripted<'a>,
    progress: Progress,
    failure: Option<io::Error>,
    _catches: interrupt::Guard,
}

impl<'a> Console<'a> {
    /// With any `given` input, the keyboard is never read.
    pub fn new(
        output: Output,
        keyboard: &'a mut Keyboard,
        given: &[String],
        default_input: &'a [String],
        folder: Option<&'a Path>,
    ) -> Self {
        interrupt::take_request();
        let mut memory = Scripted::new(&[], folder);
        memory.keeps_output = output == Output::Kept;
        Self {
            keyboard,
            is_given: !given.is_empty(),
            default_input,
            input: given.to_vec(),
            lines_read: 0,
            was_typed: false,
            folder,
            stdout: (output == Output::Stdout).then(super::stdout),
            shares_screen: output != Output::Kept && io::stdout().is_terminal(),
            open_line: String::new(),
            memory,
            progress: Progress::new(),
            failure: None,
            _catches: interrupt::catch(),
        }
    }

    /// For a command whose own output keeps the screen busy.
    pub fn without_progress(self) -> Self {
        Self { progress: if io::stdout().is_terminal() { Progress::hidden() } else { Progress::new() }, ..self }
    }

    pub fn keyboard(&mut self) -> &mut Keyboard {
        self.keyboard
    }

    pub fn unread_input(&self) -> &[String] {
        &self.input[self.lines_read..]
    }

    /// Starts the run again: the lines already read are given again without asking.
    pub fn rewind(&mut self) {
        self.lines_read = 0;
        self.open_line.clear();
        self.progress.clear();
        // A Ctrl-C from before this run is not meant for it.
        interrupt::take_request();
    }

    /// A host that replays this run unseen.
    pub fn replay(&self) -> Scripted<'_> {
        let mut host = Scripted::new(&self.input, self.folder);
        host.asks_again = self.was_typed;
        host
    }

    /// Ends the run's output, and returns what was kept of it.
    pub fn finish(&mut self) -> io::Result<String> {
        self.progress.clear();
        let _ = self.flush();
        if self.stdout.is_some() && !std::mem::take(&mut self.open_line).is_empty() {
            say("\n");
        }
        self.failure.take().map_or_else(|| Ok(std::mem::take(&mut self.memory.output)), Err)
    }

    fn flush(&mut self) -> Result<(), Interruption> {
        let flushed = self.stdout.as_mut().map_or(Ok(()), Write::flush);
        flushed.map_err(|error| self.fail(error))
    }

    fn fail(&mut self, error: io::Error) -> Interruption {
        self.failure.get_or_insert(error);
        Interruption::Quiet
    }

    fn ask(&mut self, name: &str) -> Result<(), Interruption> {
        self.flush()?;
        self.progress.clear();
        let keyboard = &mut *self.keyboard;
        // Once the user has typed something else, the rest of the file's input no longer fits.
        let offered =
            self.default_input.strip_prefix(&self.input[..]).and_then(<[String]>::first).map_or("", String::as_str);
        let question = if keyboard.is_terminal { std::mem::take(&mut self.open_line) } else { String::new() };
        let prompt = match question {
            question if question.is_empty() => format!("{} ? ", printable(name)),
            // The editor draws the line again from its start; a plain terminal already shows it.
            _ if self.stdout.is_some() && keyboard.editor().is_none() => String::new(),
            question => printable(&question),
        };
        match keyboard.read(&prompt, offered) {
            Typed::Line(line) => {
                self.was_typed = keyboard.is_terminal;
                self.input.push(line);
            }
            Typed::End if self.input.is_empty() && !keyboard.is_terminal => self.input = self.default_input.to_vec(),
            Typed::End => {}
            Typed::Interrupted => return Err(Interruption::User),
            Typed::TooLong => return Err(Interruption::LineTooLong),
        }
        self.progress.clear();
        Ok(())
    }
}

impl Host for Console<'_> {
    fn write(&mut self, text: &str) -> Result<(), Interruption> {
        const LONGEST_PROMPT: usize = 1_000;
        if self.shares_screen {
            self.progress.clear();
            if text.contains('\n') || self.open_line.len() > LONGEST_PROMPT {
                self.open_line.clear();
            }
            self.open_line.extend(text.rsplit('\n').next().unwrap_or_default().chars().take(LONGEST_PROMPT));
        }
        let Some(stdout) = &mut self.stdout else { return self.memory.write(text) };
        stdout.write_all(text.as_bytes()).map_err(|error| self.fail(error))?;
        if self.shares_screen { self.flush() } else { Ok(()) }
    }

    fn read_line(&mut self, name: &str) -> Result<Option<String>, Interruption> {
        if self.lines_read == self.input.len() && !self.is_given {
            self.ask(name)?;
        }
        let line = self.input.get(self.lines_read).cloned();
        self.lines_read += usize::from(line.is_some());
        Ok(line)
    }

    fn asks_again(&mut self, refusal: &Diagnostic) -> bool {
        if self.was_typed && self.lines_read == self.input.len() {
            say_line(printable(&format!("{} {}", refusal.message, refusal.help.as_deref().unwrap_or_default())));
        }
        self.was_typed
    }

    fn data_file(&mut self, name: &str) -> Result<Vec<u8>, DataError> {
        disk::read_data(self.folder, name)
    }

    fn poll(&mut self, progress: eval::Progress) -> Result<(), Interruption> {
        if progress.steps > 0 {
            interrupt::install();
        }
        if interrupt::take_request() {
            // The terminal has echoed `^C` where the cursor stood.
            self.progress.leave();
            return Err(Interruption::User);
        }
        if self.open_line.is_empty() {
            self.progress.show(|| format!("{} pas… (Ctrl-C pour arrêter)", grouped(progress.steps)));
        }
        self.flush()
    }
}
