//! A host for runs that nobody attends: the input is given in advance, and the output kept or dropped.

use std::path::Path;

use crate::base::diagnostic::{DataError, Diagnostic};
use crate::cli::disk;
use crate::run::eval::{Host, Interruption, Progress};
use crate::value::meter::Charge;

/// The bulk work after which a command that runs many programs gives up on one: some seconds' worth.
pub const UNATTENDED_WORK: u64 = 3_000_000_000;

pub struct Scripted<'a> {
    input: std::slice::Iter<'a, String>,
    folder: Option<&'a Path>,
    /// Whether a refused line is followed by another, as it was at the terminal.
    pub asks_again: bool,
    pub most_work: u64,
    pub keeps_output: bool,
    pub output: String,
    charge: Charge,
}

impl<'a> Scripted<'a> {
    pub fn new(input: &'a [String], folder: Option<&'a Path>) -> Self {
        let (output, charge) = (String::new(), Charge::default());
        Self { input: input.iter(), folder, asks_again: false, most_work: u64::MAX, keeps_output: true, output, charge }
    }

    pub fn unattended(self) -> Self {
        Self { most_work: UNATTENDED_WORK, ..self }
    }

    /// A host with the same input still to give, that keeps no output.
    pub fn muted(&self) -> Self {
        let input = self.input.as_slice();
        Self {
            asks_again: self.asks_again,
            most_work: self.most_work,
            keeps_output: false,
            ..Self::new(input, self.folder)
        }
    }
}

impl Host for Scripted<'_> {
    fn write(&mut self, text: &str) -> Result<(), Interruption> {
        if self.keeps_output {
            self.charge.grow(text.len()).map_err(|_| Interruption::OutOfMemory)?;
            self.output.push_str(text);
        }
        Ok(())
    }

    fn read_line(&mut self, _name: &str) -> Result<Option<String>, Interruption> {
        Ok(self.input.next().cloned())
    }

    fn asks_again(&mut self, _refusal: &Diagnostic) -> bool {
        self.asks_again
    }

    fn data_file(&mut self, name: &str) -> Result<Vec<u8>, DataError> {
        disk::read_data(self.folder, name)
    }

    fn poll(&mut self, progress: Progress) -> Result<(), Interruption> {
        if progress.work > self.most_work { Err(Interruption::TooLong) } else { Ok(()) }
    }
}
