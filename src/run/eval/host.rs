//! All that a run needs from the world. The core does no I/O of its own.

use crate::base::diagnostic::{DataError, Diagnostic};

pub trait Host {
    fn write(&mut self, text: &str) -> Result<(), Interruption>;

    /// The next line of input, for the place called `name`; `None` when there is no more.
    fn read_line(&mut self, name: &str) -> Result<Option<String>, Interruption>;

    /// Hears that the last line did not suit, and says whether to ask for another.
    fn asks_again(&mut self, _refusal: &Diagnostic) -> bool {
        false
    }

    /// A file in or under the program's folder.
    fn data_file(&mut self, name: &str) -> Result<Vec<u8>, DataError>;

    /// Called every few milliseconds of work.
    fn poll(&mut self, _progress: Progress) -> Result<(), Interruption> {
        Ok(())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub steps: u64,
    /// That of bulk operations, in units of about a word read or written.
    pub work: u64,
}

/// Why a host stops a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interruption {
    /// Ctrl-C.
    User,
    /// The run has done more work than its host allows.
    TooLong,
    /// The output held in memory has passed the limit.
    OutOfMemory,
    LineTooLong,
    /// The host has its own reason, such as a closed pipe.
    Quiet,
}
