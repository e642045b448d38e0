//! The user's terminal, or the pipes that stand in for it.

mod assistant;
mod console;
pub mod interrupt;
mod keyboard;
mod pipe;
mod progress;
mod unfailing;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

pub use console::{Console, Output};
pub use keyboard::{Keyboard, Typed};
pub use progress::Progress;
pub use unfailing::Unfailing;

use crate::base::diagnostic::Diagnostic;
use crate::base::source::Sources;
use crate::tools::look::Look;
use crate::tools::message::render;

/// Standard output, to be flushed by the caller.
pub fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

pub fn stdout_look() -> Look {
    look(io::stdout().is_terminal())
}

pub fn stderr_look() -> Look {
    look(io::stderr().is_terminal())
}

fn look(is_terminal: bool) -> Look {
    if !is_terminal {
        return Look::default();
    }
    let understands_escapes = anstyle_query::windows::enable_ansi_colors().unwrap_or(!is_dumb());
    let width = terminal_size::terminal_size().map_or(80, |(width, _)| usize::from(width.0));
    Look {
        colour: understands_escapes && !anstyle_query::no_color(),
        width: Some(width.clamp(40, 110)),
    }
}

fn is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|term| {
        ["dumb", "cons25", "emacs"].iter().any(|dumb| term.eq_ignore_ascii_case(dumb))
    })
}

/// A seed for a run that a user attends, which differs each time.
pub fn fresh_seed() -> u64 {
    // Short enough to be typed after `--seed`.
    RandomState::new().hash_one(()) % 1_000_000_000
}

/// Writes to standard error. If that fails, there is nobody left to tell.
pub fn say(text: impl AsRef<str>) {
    let _ = io::stderr().write_all(text.as_ref().as_bytes());
}

pub fn say_line(text: impl AsRef<str>) {
    say(format!("{}\n", text.as_ref()));
}

pub fn report<'d>(diagnostics: impl IntoIterator<Item = &'d Diagnostic>, sources: &Sources) {
    let drawn =
        diagnostics.into_iter().map(|diagnostic| render(diagnostic, sources, stderr_look()));
    say(drawn.collect::<Vec<_>>().join("\n"));
}
