//! Tells a paste from typing, whether or not the terminal marks it, and gathers its keys.

use std::time::{Duration, Instant};

use rustyline::{Cmd, KeyCode, KeyEvent, Modifiers};

use crate::cli::terminal::system;

/// Keys that come faster may be pasted. A wrong guess only costs a short wait.
const RUSH: Duration = Duration::from_millis(20);

pub struct Pace {
    last_key: Instant,
    /// Whether each of the last two keys was rushed: one pause may be the machine's.
    rushed: [bool; 2],
    is_marked: bool,
}

pub struct Paste {
    pub text: String,
    /// Whether the terminal said that it was one. If not, it ends when the keys stop.
    pub is_marked: bool,
    /// Whether Ctrl-D came with it.
    pub ends_input: bool,
    is_after_return: bool,
}

impl Pace {
    pub fn new() -> Self {
        Self { last_key: Instant::now(), rushed: [false; 2], is_marked: false }
    }

    pub fn note(&mut self, key: KeyEvent) {
        let since = std::mem::replace(&mut self.last_key, Instant::now()).elapsed();
        self.rushed = [since < RUSH, self.rushed[0]];
        match key.0 {
            KeyCode::BracketedPasteStart => self.is_marked = true,
            KeyCode::BracketedPasteEnd => (self.is_marked, self.rushed) = (false, [false; 2]),
            _ => {}
        }
    }

    pub fn is_rushed(&self) -> bool {
        self.rushed[0]
    }

    /// A paste that starts at the last key, if that key may have been pasted.
    pub fn paste(&self) -> Option<Paste> {
        (self.is_marked || self.rushed.contains(&true)).then(|| Paste {
            text: String::new(),
            is_marked: self.is_marked,
            ends_input: false,
            is_after_return: false,
        })
    }
}

impl Paste {
    /// Nothing is drawn, and the editor returns once the paste is over.
    pub fn take(&mut self, key: KeyEvent) -> Cmd {
        let character = character(key);
        match character {
            _ if self.ends_input => {}
            Some('\n') if self.is_after_return => {}
            Some('\r') => self.text.push('\n'),
            Some(character) => self.text.push(character),
            None => self.ends_input = key == KeyEvent::ctrl('D') && !self.is_marked,
        }
        self.is_after_return = character == Some('\r');
        let is_over = match self.is_marked {
            true => key.0 == KeyCode::BracketedPasteEnd,
            false => system::keys_have_stopped(),
        };
        if is_over { Cmd::AcceptLine } else { Cmd::Noop }
    }
}

/// What a key would be in a text.
fn character(KeyEvent(code, modifiers): KeyEvent) -> Option<char> {
    match (code, modifiers) {
        (KeyCode::Enter, _) | (KeyCode::Char('M'), Modifiers::CTRL) => Some('\r'),
        (KeyCode::Char('J'), Modifiers::CTRL) => Some('\n'),
        (KeyCode::Tab, _) | (KeyCode::Char('I'), Modifiers::CTRL) => Some('\t'),
        (KeyCode::Char(character), Modifiers::NONE | Modifiers::SHIFT) => Some(character),
        _ => None,
    }
}

pub fn is_enter(key: KeyEvent) -> bool {
    matches!(character(key), Some('\n' | '\r'))
}
