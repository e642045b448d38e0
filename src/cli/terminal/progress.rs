//! One line of progress at a terminal, which only appears once the work has lasted.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use super::{is_dumb, say};

const PATIENCE: Duration = Duration::from_millis(700);
const REFRESH: Duration = Duration::from_millis(150);

pub struct Progress {
    /// `None` away from a terminal.
    next: Option<Instant>,
    shown_width: usize,
}

impl Progress {
    pub fn new() -> Self {
        let is_shown = io::stderr().is_terminal() && !is_dumb();
        Self { next: is_shown.then(|| Instant::now() + PATIENCE), shown_width: 0 }
    }

    pub fn hide(&mut self) {
        self.next = None;
    }

    /// Goes to a new line, leaving this one as it is.
    pub fn leave(&mut self) {
        self.shown_width = 0;
        say(if self.next.is_some() { "\n" } else { "" });
    }

    pub fn show(&mut self, text: impl FnOnce() -> String) {
        if self.next.is_some_and(|next| next <= Instant::now()) {
            let (text, width) = (text(), self.shown_width);
            self.shown_width = width.max(text.chars().count());
            say(format!("\r{text:<width$}"));
            self.next = Some(Instant::now() + REFRESH);
        }
    }

    /// Makes way for other text.
    pub fn clear(&mut self) {
        if self.shown_width > 0 {
            say(format!("\r{}\r", " ".repeat(std::mem::take(&mut self.shown_width))));
        }
        self.next = self.next.map(|_| Instant::now() + PATIENCE);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}
