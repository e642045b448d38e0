//! Decides what each key does, before rustyline's own bindings.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use rustyline::{
    Cmd, ConditionalEventHandler, Event, EventContext, KeyCode, KeyEvent, Modifiers, RepeatCount,
};

use super::margin;
use crate::cli::terminal::{stdout_look, system};
use crate::compile::syntax::Vocabulary;
use crate::tools::repl::{Entered, Typing};

/// Keys that come faster may be pasted. A wrong guess only costs a short wait.
const RUSH: Duration = Duration::from_millis(20);

thread_local! {
    /// rustyline's handlers must be `Send`, which a session's words are not.
    pub static TASK: RefCell<Task> = const { RefCell::new(Task::Line) };
}

/// What the editor is reading.
#[derive(Default)]
pub enum Task {
    #[default]
    Line,
    Key(Option<KeyEvent>),
    Code(Box<Code>),
}

/// What the editor knows of the session.
pub struct Language {
    pub vocabulary: Vocabulary,
    pub complete: Box<Completer>,
}

/// For a line up to the cursor: how many of its last bytes to replace, and by what.
type Completer = dyn Fn(&str) -> (usize, Vec<String>);

pub struct Code {
    pub language: Language,
    /// What the entry is to become: see [`super::assistant`].
    pub edit: Option<Typing>,
    /// Shown under the entry until the next key.
    pub remark: Option<String>,
    pub paste: Option<Paste>,
    /// The entry, once Ctrl-C or Ctrl-D has dropped it.
    pub given_up: Option<String>,
    /// When the last key came, and whether it came in a rush.
    last_key: (Instant, bool),
}

pub struct Paste {
    pub into: Typing,
    pub text: String,
    /// Whether the terminal said that it was one. If not, it ends when the keys stop.
    pub is_marked: bool,
    pub ends_input: bool,
    is_after_return: bool,
}

pub struct Keys;

impl ConditionalEventHandler for Keys {
    fn handle(&self, event: &Event, _: RepeatCount, _: bool, now: &EventContext) -> Option<Cmd> {
        let key = *event.get(0)?;
        TASK.with_borrow_mut(|task| match (task, key.0) {
            (Task::Code(code), _) => code.press(key, now),
            (_, KeyCode::BracketedPasteStart | KeyCode::BracketedPasteEnd) => {
                // The lines of a paste answer one question each.
                Some(Cmd::Noop)
            }
            (Task::Line, KeyCode::Tab) => Some(Cmd::Insert(1, "\t".into())),
            (Task::Line, _) => None,
            (Task::Key(pressed), _) => {
                *pressed = Some(key);
                Some(Cmd::AcceptLine)
            }
        })
    }
}

impl Code {
    pub fn new(language: Language, remark: Option<String>) -> Self {
        let last_key = (Instant::now(), false);
        Self { language, edit: None, remark, paste: None, given_up: None, last_key }
    }

    pub fn is_in_a_rush(&self) -> bool {
        self.last_key.1
    }

    fn press(&mut self, key: KeyEvent, now: &EventContext) -> Option<Cmd> {
        let (is_rushed, was_rushed) = (self.last_key.0.elapsed() < RUSH, self.last_key.1);
        let typing = || margin::typing(now.line(), now.pos());
        let is_marked = key.0 == KeyCode::BracketedPasteStart;
        let would_act = matches!(character(key), Some('\n' | '\r' | '\t'));
        if self.paste.is_none() && (is_marked || (would_act && (is_rushed || was_rushed))) {
            let (into, text) = (typing(), String::new());
            self.paste =
                Some(Paste { into, text, is_marked, ends_input: false, is_after_return: false });
        }
        let command = match &mut self.paste {
            _ if key == KeyEvent::ctrl('C') => {
                (self.paste, self.given_up) = (None, Some(typing().text()));
                Some(Cmd::Interrupt)
            }
            Some(paste) if key.0 == KeyCode::BracketedPasteEnd && paste.is_marked => {
                let Paste { mut into, text, .. } = self.paste.take()?;
                into.paste(&text);
                self.becomes(into)
            }
            Some(paste) => {
                paste.take(key);
                let is_over = !paste.is_marked && system::keys_have_stopped();
                Some(if is_over { Cmd::AcceptLine } else { Cmd::Noop })
            }
            None => self.edit(key, typing()),
        };
        self.last_key = (Instant::now(), is_rushed && key.0 != KeyCode::BracketedPasteEnd);
        command
    }

    /// `None` leaves the key to rustyline, where no margin is in its way.
    fn edit(&mut self, key: KeyEvent, mut typing: Typing) -> Option<Cmd> {
        use KeyCode::*;
        let (vocabulary, was_warned) = (&self.language.vocabulary, self.remark.take().is_some());
        let starts_line = typing.before.ends_with('\n');
        let ends_line = typing.after.starts_with('\n');
        let line_start = typing.before.len() - typing.line().len();
        match (key.0, key.1) {
            _ if matches!(character(key), Some('\n' | '\r')) => {
                match typing.enter(vocabulary, stdout_look()) {
                    Entered::Send => return Some(Cmd::AcceptLine),
                    Entered::Mistake(message) if !was_warned => {
                        self.remark = Some(message);
                        return Some(Cmd::Repaint);
                    }
                    _ => typing.new_line(vocabulary),
                }
            }
            (Char(character), Modifiers::NONE) => {
                let plain = format!("{}{character}", typing.before);
                typing.insert(character, vocabulary);
                if typing.before == plain {
                    return None;
                }
            }
            (Tab, _) if typing.is_in_indent() => typing.tab(),
            (BackTab, _) => typing.outdent(),
            (Backspace, _) if starts_line => _ = typing.before.pop(),
            (Backspace, _) if typing.is_in_indent() => typing.outdent(),
            (Delete, _) | (Char('D' | 'K'), Modifiers::CTRL) if ends_line => {
                typing.after.remove(0);
            }
            (Char('D'), Modifiers::CTRL) if typing.after.is_empty() && line_start > 0 => {
                self.given_up = Some(typing.text());
                return Some(Cmd::Interrupt);
            }
            (Left, Modifiers::NONE) | (Char('B'), Modifiers::CTRL) if starts_line => {
                typing.after.insert(0, typing.before.pop()?)
            }
            (Right, Modifiers::NONE) | (Char('F'), Modifiers::CTRL) if ends_line => {
                typing.before.push(typing.after.remove(0))
            }
            (Home, _) | (Char('A'), Modifiers::CTRL) if line_start > 0 => {
                typing.after.insert_str(0, &typing.before.split_off(line_start))
            }
            (Char('U'), Modifiers::CTRL) if line_start > 0 => typing.before.truncate(line_start),
            _ => return None,
        }
        self.becomes(typing)
    }

    fn becomes(&mut self, typing: Typing) -> Option<Cmd> {
        self.edit = Some(typing);
        Some(Cmd::Complete)
    }
}

impl Paste {
    fn take(&mut self, key: KeyEvent) {
        let character = character(key);
        match character {
            _ if self.ends_input => {}
            Some('\n') if self.is_after_return => {}
            Some('\r') => self.text.push('\n'),
            Some(character) => self.text.push(character),
            None => self.ends_input = key == KeyEvent::ctrl('D') && !self.is_marked,
        }
        self.is_after_return = character == Some('\r');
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
