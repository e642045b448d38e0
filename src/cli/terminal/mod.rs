//! The user's terminal, or the pipes that stand in for it.

mod console;
mod editor;
mod infallible;
pub mod interrupt;
mod keyboard;
mod pipe;
mod progress;
mod system;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

pub use console::{Console, Output};
pub use editor::{Edited, Language};
pub use infallible::InfallibleOutput;
pub use keyboard::{Keyboard, Typed};
pub use progress::Progress;
pub use system::has_own_window;

use crate::base::diagnostic::Diagnostic;
use crate::base::source::Sources;
use crate::view::look::{Look, Size};
use crate::view::message::render;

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
    Look {
        colour: understands_escapes() && !anstyle_query::no_color(),
        width: Some(size().columns.clamp(20, 110)),
    }
}

fn understands_escapes() -> bool {
    // Git Bash's terminal is no console, but it names itself.
    anstyle_query::windows::enable_ansi_colors() == Some(true)
        || (!is_dumb() && (cfg!(unix) || std::env::var_os("TERM").is_some()))
}

/// Whether what [`say`] has written can be erased.
pub fn can_redraw() -> bool {
    io::stderr().is_terminal() && understands_escapes()
}

pub fn size() -> Size {
    terminal_size::terminal_size().map_or(Size { columns: 80, rows: 24 }, |(width, height)| Size {
        columns: width.0.into(),
        rows: height.0.into(),
    })
}

fn is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|term| {
        ["dumb", "cons25", "emacs"].iter().any(|dumb| term.eq_ignore_ascii_case(dumb))
    })
}

/// A seed for a run that a user hosts, which differs each time.
pub fn fresh_seed() -> u64 {
    // Short enough to be typed after `--seed`.
    RandomState::new().hash_one(()) % 1_000_000_000
}

/// Writes to standard error. If that fails, there is nobody left to tell.
pub fn say(text: impl AsRef<str>) {
    let _ = io::stderr().write_all(text.as_ref().as_bytes());
}

/// Writes a line to standard error, wrapped between words at a terminal.
pub fn say_line(text: impl AsRef<str>) {
    say(stderr_look().wrap(text.as_ref()) + "\n");
}

pub fn report<'d>(diagnostics: impl IntoIterator<Item = &'d Diagnostic>, sources: &Sources) {
    let drawn =
        diagnostics.into_iter().map(|diagnostic| render(diagnostic, sources, stderr_look()));
    say(drawn.collect::<Vec<_>>().join("\n"));
}
