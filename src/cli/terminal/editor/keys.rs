//! Decides what each key does, before rustyline's own bindings.

use std::cell::RefCell;

use rustyline::{
    Cmd, ConditionalEventHandler, Event, EventContext, KeyCode, KeyEvent, Modifiers, Movement,
    RepeatCount,
};

use super::margin;
use super::paste::{Pace, Paste, is_enter};
use crate::cli::terminal::stdout_look;
use crate::syntax::Vocabulary;
use crate::view::message::render;
use crate::view::repl::{Enter, Typing};

thread_local! {
    /// rustyline's handlers must be `Send`, which a session's words are not.
    pub static TASK: RefCell<Task> = const { RefCell::new(Task::Line) };
}

/// What the editor is reading.
#[derive(Default)]
pub enum Task {
    #[default]
    Line,
    Answer(Answer),
    Key(Option<KeyEvent>),
    Code(Box<Code>),
}

/// What the editor knows of the session.
pub struct Language {
    pub vocabulary: Vocabulary,
    pub complete: Box<Completer>,
}

/// Completes a line up to the cursor: gives how many of its last bytes to replace, and by what.
type Completer = dyn Fn(&str) -> (usize, Vec<String>);

pub struct Code {
    pub language: Language,
    /// What the entry is to become: see [`super::assistant`].
    pub edit: Option<Typing>,
    /// Shown under the entry until the next key.
    pub remark: Option<String>,
    /// The paste in progress, and the entry that it goes into.
    pub paste: Option<(Paste, Typing)>,
    /// The entry, once Ctrl-C or Ctrl-D has dropped it.
    pub given_up: Option<String>,
    pub pace: Pace,
    /// The line as the history last gave it; `None` until the next key shows it.
    recalled: Option<String>,
    /// Whether Ctrl-R has the keys.
    is_searching: bool,
}

/// The answer to a `Lire`. The lines that are pasted after it are for the next ones.
pub struct Answer {
    pace: Pace,
    /// What is pasted from the end of the first line on, and that line.
    pub paste: Option<(Paste, String)>,
}

pub struct Keys;

impl ConditionalEventHandler for Keys {
    fn handle(&self, event: &Event, _: RepeatCount, _: bool, now: &EventContext) -> Option<Cmd> {
        let key = *event.get(0)?;
        TASK.with_borrow_mut(|task| match (task, key.0) {
            (Task::Code(code), _) => code.press(key, now),
            (Task::Answer(answer), _) => answer.press(key, now),
            (Task::Line, _) => None,
            (Task::Key(_), KeyCode::BracketedPasteStart) => None,
            (Task::Key(pressed), _) => {
                *pressed = Some(key);
                Some(Cmd::AcceptLine)
            }
        })
    }
}

impl Answer {
    pub fn new() -> Self {
        Self { pace: Pace::new(), paste: None }
    }

    fn press(&mut self, key: KeyEvent, now: &EventContext) -> Option<Cmd> {
        self.pace.note(key);
        if self.paste.is_none() && is_enter(key) {
            self.paste = self.pace.paste().map(|paste| (paste, now.line().into()));
        }
        match (&mut self.paste, key.0) {
            _ if key == KeyEvent::ctrl('C') => Some(Cmd::Interrupt),
            (Some((paste, _)), _) => Some(paste.take(key)),
            (_, KeyCode::BracketedPasteStart | KeyCode::BracketedPasteEnd) => Some(Cmd::Noop),
            (_, KeyCode::Tab) => Some(Cmd::Insert(1, "\t".into())),
            _ => None,
        }
    }
}

impl Code {
    pub fn new(language: Language, remark: Option<String>) -> Self {
        Self {
            language,
            edit: None,
            remark,
            paste: None,
            given_up: None,
            pace: Pace::new(),
            recalled: Some(String::new()),
            is_searching: false,
        }
    }

    fn press(&mut self, key: KeyEvent, now: &EventContext) -> Option<Cmd> {
        let typing = || margin::typing(now.line(), now.pos());
        self.edit = None;
        self.pace.note(key);
        self.recalled.get_or_insert_with(|| now.line().into());
        if key == KeyEvent::ctrl('C') {
            (self.paste, self.given_up) = (None, Some(typing().text()));
            return Some(Cmd::Interrupt);
        }
        if self.is_searching || (key == KeyEvent::ctrl('R') && self.paste.is_none()) {
            return self.search(key);
        }
        let would_act =
            is_enter(key) || matches!(key.0, KeyCode::Tab | KeyCode::BracketedPasteStart);
        if self.paste.is_none() && would_act {
            self.paste = self.pace.paste().map(|paste| (paste, typing()));
        }
        let Some((paste, _)) = &mut self.paste else { return self.edit(key, typing()) };
        match paste.take(key) {
            Cmd::AcceptLine if paste.is_marked => {
                let (paste, mut into) = self.paste.take()?;
                into.paste(&paste.text);
                self.becomes(into)
            }
            command => Some(command),
        }
    }

    /// Enter only ends the search: what it has found may be a block.
    fn search(&mut self, key: KeyEvent) -> Option<Cmd> {
        self.recalled = None;
        self.is_searching = matches!(
            (key.0, key.1),
            (KeyCode::Char(_) | KeyCode::Backspace, Modifiers::NONE)
                | (KeyCode::Char('R' | 'S'), Modifiers::CTRL)
        );
        is_enter(key).then_some(Cmd::Move(Movement::EndOfBuffer))
    }

    /// `None` leaves the key to rustyline, where no margin is in its way.
    fn edit(&mut self, key: KeyEvent, mut typing: Typing) -> Option<Cmd> {
        use KeyCode::{BackTab, Backspace, Char, Delete, Down, Home, Left, Right, Tab, Up};
        let (vocabulary, was_warned) = (&self.language.vocabulary, self.remark.take().is_some());
        let starts_line = typing.before.ends_with('\n');
        let ends_line = typing.after.starts_with('\n');
        let line_start = typing.before.len() - typing.line().len();
        match (key.0, key.1) {
            _ if is_enter(key) => match typing.enter(vocabulary) {
                Enter::Run => return Some(Cmd::AcceptLine),
                Enter::Mistake(mistake, sources) if !was_warned => {
                    self.remark = Some(render(&mistake, &sources, stdout_look()));
                    return Some(Cmd::Repaint);
                }
                _ => typing.new_line(vocabulary),
            },
            (Char(character), Modifiers::NONE) => {
                let plain = format!("{}{character}", typing.before);
                typing.insert(character, vocabulary);
                if typing.before == plain {
                    return None;
                }
            }
            (Tab, _) if typing.is_in_indent() => typing.tab(),
            (Up, _) if line_start > 0 => return None,
            (Down, _) if typing.after.contains('\n') => return None,
            // Leaving a block for the history would lose what was changed in it.
            (Up | Down, _) if self.is_changed_block(&typing) => return Some(Cmd::Noop),
            (Up | Down, _) => {
                self.recalled = None;
                return None;
            }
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

    fn is_changed_block(&self, typing: &Typing) -> bool {
        let text = typing.text();
        text.contains('\n') && self.recalled.as_deref().map(margin::remove) != Some(text)
    }

    fn becomes(&mut self, typing: Typing) -> Option<Cmd> {
        self.edit = Some(typing);
        Some(Cmd::Complete)
    }
}
