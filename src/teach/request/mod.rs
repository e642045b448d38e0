//! What `trace`, `view`, `compare` and `export` are asked for, and what they print. The command
//! and a handout's markers share it.

pub mod compare;
pub mod export;
pub mod misuse;
pub mod options;
pub mod trace;
pub mod view;

use std::io;

pub enum Failure {
    /// Why the request cannot be met, in French.
    Refused(String),
    Write(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Write(error)
    }
}

impl From<String> for Failure {
    fn from(reason: String) -> Self {
        Self::Refused(reason)
    }
}
