//! Hosts a run: real input, real output, progress and Ctrl-C.

use std::collections::VecDeque;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use super::{Keyboard, Progress, Typed, interrupt, say, say_line};
use crate::base::diagnostic::Diagnostic;
use crate::base::french::{grouped, printable, shorten};
use crate::run::{Input, Interruption, RunHost, SoFar};

/// What becomes of what the program prints.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Output {
    Stdout,
    /// A view shows it as the run goes.
    InView,
    /// A view shows it at the end, so its last lines are shown before each question.
    BeforeQuestions,
    /// It is shown after the run.
    Later,
}

pub struct Console<'a> {
    /// `None` if all the input was given in advance.
    keyboard: Option<&'a mut Keyboard>,
    /// The file's `//@ entrée`.
    default_input: &'a [String],
    stdout: Option<BufWriter<StdoutLock<'static>>>,
    shares_screen: bool,
    /// The output since the last end of line, which serves as the prompt.
    open_line: String,
    /// The lines that [`Output::BeforeQuestions`] holds back.
    held: Option<VecDeque<String>>,
    progress: Progress,
    failure: Option<io::Error>,
    _catches: interrupt::Guard,
}

impl<'a> Console<'a> {
    pub fn new(
        output: Output,
        keyboard: Option<&'a mut Keyboard>,
        default_input: &'a [String],
    ) -> Self {
        // A Ctrl-C from before this run is not meant for it.
        interrupt::take_request();
        Self {
            keyboard,
            default_input,
            stdout: (output == Output::Stdout).then(super::stdout),
            shares_screen: output != Output::Later && io::stdout().is_terminal(),
            open_line: String::new(),
            held: (output == Output::BeforeQuestions).then(VecDeque::new),
            progress: Progress::new(),
            failure: None,
            _catches: interrupt::catch(),
        }
    }

    /// Hides the progress line, where a command's own output keeps the screen busy.
    pub fn without_progress(mut self) -> Self {
        if io::stdout().is_terminal() {
            self.progress.hide();
        }
        self
    }

    /// Ends the run's output. The error is that of standard output.
    pub fn finish(mut self) -> io::Result<()> {
        self.progress.clear();
        let _ = self.flush();
        if self.stdout.is_some() && !self.open_line.is_empty() {
            say("\n");
        }
        self.failure.map_or(Ok(()), Err)
    }

    fn flush(&mut self) -> Result<(), Interruption> {
        let flushed = self.stdout.as_mut().map_or(Ok(()), Write::flush);
        flushed.map_err(|error| self.fail(error))
    }

    fn fail(&mut self, error: io::Error) -> Interruption {
        self.failure.get_or_insert(error);
        Interruption::Quiet
    }
}

impl RunHost for Console<'_> {
    fn show(&mut self, text: &str) -> Result<(), Interruption> {
        const LONGEST_PROMPT: usize = 1_000;
        const HELD_LINES: usize = 20;
        if let Some((held, (ended, _))) = self.held.as_mut().zip(text.rsplit_once('\n')) {
            let lines = format!("{}{ended}", self.open_line);
            held.extend(lines.split('\n').map(|line| printable(&shorten(line, LONGEST_PROMPT))));
            held.drain(..held.len().saturating_sub(HELD_LINES));
        }
        if self.shares_screen {
            self.progress.clear();
            if text.contains('\n') || self.open_line.len() > LONGEST_PROMPT {
                self.open_line.clear();
            }
            self.open_line
                .extend(text.rsplit('\n').next().unwrap_or_default().chars().take(LONGEST_PROMPT));
        }
        let Some(stdout) = &mut self.stdout else { return Ok(()) };
        stdout.write_all(text.as_bytes()).map_err(|error| self.fail(error))?;
        if self.shares_screen { self.flush() } else { Ok(()) }
    }

    fn ask(&mut self, name: &str, input: &mut Input, _: SoFar) -> Result<(), Interruption> {
        if self.keyboard.is_some() {
            self.flush()?;
        }
        self.progress.clear();
        let Some(keyboard) = &mut self.keyboard else { return Ok(()) };
        self.held.iter_mut().flat_map(|held| held.drain(..)).for_each(|line| say(line + "\n"));
        let offered = input.offer(self.default_input);
        let question =
            if keyboard.is_terminal { std::mem::take(&mut self.open_line) } else { String::new() };
        let prompt = match question {
            question if question.is_empty() => format!("{} ? ", printable(name)),
            // The editor draws the line again from its start; a plain terminal already shows it.
            _ if self.stdout.is_some() && keyboard.editor().is_none() => String::new(),
            question => printable(&question),
        };
        match keyboard.answer(&prompt, offered) {
            Typed::Line(line) => {
                input.is_typed = keyboard.is_terminal;
                input.lines.push(line);
            }
            Typed::End if input.lines.is_empty() && !keyboard.is_terminal => {
                input.lines = self.default_input.to_vec()
            }
            Typed::End => {}
            Typed::Interrupted => return Err(Interruption::User),
            Typed::TooLong => return Err(Interruption::LineTooLong),
        }
        self.progress.clear();
        Ok(())
    }

    fn refuse(&mut self, refusal: &Diagnostic) {
        say_line(printable(&refusal.with_help()));
    }

    fn poll(&mut self, steps: u64) -> Result<(), Interruption> {
        if steps > 0 {
            interrupt::install();
        }
        if interrupt::take_request() {
            // The terminal has echoed `^C` where the cursor stood.
            self.progress.leave();
            return Err(Interruption::User);
        }
        if self.open_line.is_empty() {
            self.progress.show(|| format!("{} pas… (Ctrl-C pour arrêter)", grouped(steps)));
        }
        self.flush()
    }
}
