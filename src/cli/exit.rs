//! How a command ends: its exit code, or why it stops early.

use std::io::{self, ErrorKind};

use super::disk;
use super::terminal::interrupt;
use crate::run::{Conclusion, Ending, Figure, Status};
use crate::teach::request::Failure;

/// From the best to the worst, for a command that handles several files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Exit {
    Done = 0,
    Failed = 1,
    /// Wrong usage, or a file that cannot be read or written.
    Usage = 2,
    Budget = 3,
    Interrupted = interrupt::EXIT_CODE,
}

impl Exit {
    pub fn before_running(figure: &Figure) -> Self {
        match figure.runnable() {
            Some(_) => Self::Done,
            None if figure.is_unreadable() => Self::Usage,
            None => Self::Failed,
        }
    }

    pub fn after(conclusion: &Conclusion) -> Self {
        match conclusion.status() {
            _ if matches!(conclusion.ending, Ending::Interrupted(_)) => Self::Interrupted,
            Status::Ok => Self::Done,
            Status::Error => Self::Failed,
            Status::Budget => Self::Budget,
        }
    }
}

/// Why a command ends early.
pub enum Stop {
    /// All has been said.
    Quietly(Exit),
    /// Wrong usage, or a file that cannot be read or written.
    Because(String),
}

pub type Outcome = Result<Exit, Stop>;

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Refused(reason) => Self::Because(reason),
            Failure::Write(error) => error.into(),
        }
    }
}

impl From<String> for Stop {
    fn from(reason: String) -> Self {
        Self::Because(reason)
    }
}

/// A failed write to standard output.
impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::BrokenPipe => Self::Quietly(Exit::Done),
            _ => Self::Because(format!(
                "Impossible d'écrire sur la sortie standard : {}.",
                disk::reason(&error)
            )),
        }
    }
}
