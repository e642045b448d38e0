//! All that a run meets outside its program: its input, its output, its files, and perhaps a user.

use crate::base::diagnostic::Diagnostic;
use crate::value::builtins::DataFiles;
use crate::value::canvas::Canvas;
use crate::value::meter::Charge;

/// The lines that `Lire` takes. They outlast a run, so that a replay never asks for one again.
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// The lines given in advance, then those that a [`RunHost`] adds.
    pub lines: Vec<String>,
    /// Whether a refused line is followed by another, as it is at a keyboard.
    pub is_typed: bool,
    lines_read: usize,
    /// The length of the kept output when the last run last read a line, if it read any.
    pub last_read_at: Option<usize>,
}

impl Input {
    pub fn given(lines: &[String]) -> Self {
        Self { lines: lines.to_vec(), ..Self::default() }
    }

    /// What the last run left for another program.
    pub fn unread(&self) -> Self {
        Self::given(&self.lines[self.lines_read..])
    }

    /// What to offer next of a file's own input. Once the user types something else, the rest no
    /// longer fits.
    pub fn offer<'d>(&self, default: &'d [String]) -> &'d str {
        default.strip_prefix(&self.lines[..]).and_then(<[String]>::first).map_or("", String::as_str)
    }

    fn is_spent(&self) -> bool {
        self.lines_read == self.lines.len()
    }
}

/// What a run has done when it asks for a line.
#[derive(Clone, Copy)]
pub struct SoFar<'r> {
    pub steps: u64,
    pub calls: u64,
    /// The calls in progress.
    pub depth: usize,
    pub canvas: &'r Canvas,
}

/// Someone who follows a run as it goes: a terminal, say. By default, it shows and adds nothing.
pub trait RunHost {
    fn show(&mut self, _output: &str) -> Result<(), Interruption> {
        Ok(())
    }

    /// Adds to the input, which is spent, for the place called `name`. Adding nothing ends it.
    fn ask(&mut self, _name: &str, _input: &mut Input, _so_far: SoFar) -> Result<(), Interruption> {
        Ok(())
    }

    /// Hears each line as it is read. A terminal has already shown those that were typed.
    fn hear(&mut self, _name: &str, _line: &str) {}

    /// Hears why the line that was just typed does not suit. Another will be asked for.
    fn refuse(&mut self, _refusal: &Diagnostic) {}

    /// Called every few milliseconds of work.
    fn poll(&mut self, steps: u64) -> Result<(), Interruption>;
}

/// Why the world stops a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interruption {
    /// Ctrl-C.
    User,
    /// The run has done more work than it was allowed.
    TooLong,
    /// The output held in memory has passed the limit.
    OutOfMemory,
    LineTooLong,
    /// The host has a reason of its own, such as a closed pipe.
    Quiet,
}

pub struct World<'w> {
    pub data: &'w DataFiles,
    pub host: Option<&'w mut dyn RunHost>,
    /// The most work allowed, in the units of the work meter.
    pub most_work: Option<u64>,
    /// `None` if it is not kept.
    pub output: Option<String>,
    output_charge: Charge,
    input: &'w mut Input,
}

impl<'w> World<'w> {
    /// A world with nobody in it, which gives the input from its start and drops the output.
    pub fn new(input: &'w mut Input, data: &'w DataFiles) -> Self {
        (input.lines_read, input.last_read_at) = (0, None);
        Self {
            data,
            host: None,
            most_work: None,
            output: None,
            output_charge: Charge::default(),
            input,
        }
    }

    pub fn write(&mut self, text: &str) -> Result<(), Interruption> {
        if let Some(output) = &mut self.output {
            self.output_charge.grow(text.len()).map_err(|_| Interruption::OutOfMemory)?;
            output.push_str(text);
        }
        self.host.as_mut().map_or(Ok(()), |host| host.show(text))
    }

    /// The next line, for the place called `name`; `None` when there is no more.
    pub fn read_line(&mut self, name: &str, so_far: SoFar) -> Result<Option<String>, Interruption> {
        if let Some(host) = &mut self.host
            && self.input.is_spent()
        {
            host.ask(name, self.input, so_far)?;
        }
        let Some(line) = self.input.lines.get(self.input.lines_read) else { return Ok(None) };
        self.input.lines_read += 1;
        self.input.last_read_at = Some(self.output.as_ref().map_or(0, String::len));
        if let Some(host) = &mut self.host {
            host.hear(name, line);
        }
        Ok(Some(line.clone()))
    }

    /// Whether to read another line in the place of one that does not suit.
    pub fn asks_again(&mut self, refusal: &Diagnostic) -> bool {
        if let Some(host) = &mut self.host
            && self.input.is_typed
            && self.input.is_spent()
        {
            host.refuse(refusal);
        }
        self.input.is_typed
    }

    pub fn poll(&mut self, steps: u64, work: u64) -> Result<(), Interruption> {
        if self.most_work.is_some_and(|most| work > most) {
            return Err(Interruption::TooLong);
        }
        self.host.as_mut().map_or(Ok(()), |host| host.poll(steps))
    }
}
