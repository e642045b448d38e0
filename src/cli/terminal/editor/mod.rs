//! The line editor, which is rustyline, taught to edit a whole block and to tell a paste.

mod assistant;
mod keys;
mod margin;
mod paste;

use std::io::ErrorKind;

use rustyline::completion::longest_common_prefix;
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{Behavior, ColorMode, CompletionType, Config, Event, EventHandler, KeyEvent};
use unicode_width::UnicodeWidthStr;

use self::assistant::{TypingHelper, painted};
pub use self::keys::Language;
use self::keys::{Answer, Code, Keys, TASK, Task};
use super::{can_redraw, say, size, stdout_look};
use crate::base::limits;
use crate::view::message::render;
use crate::view::repl::{Enter, PROMPT, Typing};

pub struct Editor {
    lines: rustyline::Editor<TypingHelper, MemHistory>,
    /// What was pasted after the last answer.
    ahead: String,
    /// Whether Ctrl-D came at the end of a paste.
    has_ended: bool,
}

pub enum Edited {
    /// It may hold several lines of code, and commands.
    Sent(String),
    GivenUp(String),
    End,
}

impl Editor {
    pub fn new() -> Option<Self> {
        let config = Config::builder()
            // Prompts must not end up in a redirected output.
            .behavior(Behavior::PreferTerm)
            // The margin is painted even where nothing is coloured.
            .color_mode(ColorMode::Forced)
            .completion_type(CompletionType::List)
            .completion_prompt_limit(u16::MAX.into())
            .max_history_size(limits::HISTORY_ENTRIES);
        let config = config.ok()?.build();
        let history = MemHistory::with_config(&config);
        let mut lines = rustyline::Editor::with_history(config, history).ok()?;
        lines.set_helper(Some(TypingHelper));
        lines.bind_sequence(Event::Any, EventHandler::Conditional(Box::new(Keys)));
        Some(Self { lines, ahead: String::new(), has_ended: false })
    }

    pub fn remember(&mut self, entry: &str) {
        let _ = self.lines.add_history_entry(margin::add(entry));
    }

    pub fn line(&mut self, prompt: &str) -> rustyline::Result<String> {
        self.read(Task::Line, prompt, ("", "")).0
    }

    /// `None` at the end of the input.
    pub fn key(&mut self) -> Option<KeyEvent> {
        match self.read(Task::Key(None), "", ("", "")) {
            (Ok(_), Task::Key(pressed)) => pressed,
            _ => None,
        }
    }

    /// Reads the value of a `Lire`.
    pub fn answer(&mut self, prompt: &str, offered: &str) -> rustyline::Result<String> {
        let ahead = std::mem::take(&mut self.ahead);
        if let Some((line, rest)) = ahead.split_once('\n') {
            self.ahead = rest.into();
            say(if can_redraw() { format!("\r{prompt}{line}\n") } else { String::new() });
            return Ok(line.into());
        }
        if std::mem::take(&mut self.has_ended) {
            return Err(ReadlineError::Eof);
        }
        let offered = if ahead.is_empty() { offered } else { &ahead };
        match self.read(Task::Answer(Answer::new()), prompt, (offered, "")) {
            (
                Ok(_) | Err(ReadlineError::Eof),
                Task::Answer(Answer { paste: Some((paste, line)), .. }),
            ) => {
                (self.ahead, self.has_ended) = (paste.text[1..].into(), paste.ends_input);
                Ok(line)
            }
            (read, _) => read,
        }
    }

    /// Reads an entry, which starts with the block that a command has left open, if there is one.
    pub fn entry(&mut self, mut language: Language, open_block: String) -> Edited {
        let (mut typing, mut remark) = (Typing { before: open_block, after: String::new() }, None);
        if !typing.before.is_empty() {
            typing.new_line(&language.vocabulary);
        }
        // What no `Lire` has taken is offered, but not run.
        typing.paste(std::mem::take(&mut self.ahead).trim_end());
        while !self.has_ended {
            let task = Task::Code(Code::new(language, remark.take()).into());
            let [before, after] = [&typing.before, &typing.after].map(|text| margin::add(text));
            let (read, Task::Code(code)) = self.read(task, PROMPT, (&before, &after)) else {
                break;
            };
            language = code.language;
            let (paste, into) = match (code.paste, &read) {
                (Some((paste, into)), _) if !paste.is_marked => (paste, into),
                (_, Ok(line)) => return Edited::Sent(margin::remove(line)),
                (_, Err(ReadlineError::Interrupted)) => {
                    return Edited::GivenUp(code.given_up.unwrap_or_default());
                }
                (_, Err(_)) => break,
            };
            // The editor has stopped to let the paste end, and starts again with it.
            let is_erased = erase(&if read.is_ok() { into.text() } else { into.before.clone() });
            (typing, self.has_ended) = (into, paste.ends_input);
            match replay(&mut typing, &paste.text, &language) {
                Some(Enter::Run) => {
                    let entry = typing.text();
                    if is_erased {
                        say(format!("{PROMPT}{}\n", painted(&margin::add(&entry))));
                    }
                    return Edited::Sent(entry);
                }
                Some(Enter::Mistake(mistake, sources)) if paste.text == "\n" => {
                    remark = Some(render(&mistake, &sources, stdout_look()));
                }
                Some(_) => typing.new_line(&language.vocabulary),
                None => {}
            }
        }
        Edited::End
    }

    fn read(
        &mut self,
        task: Task,
        prompt: &str,
        initial: (&str, &str),
    ) -> (rustyline::Result<String>, Task) {
        TASK.set(task);
        loop {
            match self.lines.readline_with_initial(prompt, initial) {
                Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {}
                read => return (read, TASK.take()),
            }
        }
    }
}

/// Adds keys that came in a rush. Only the last may act: if it is Enter, returns what that means.
fn replay(typing: &mut Typing, keys: &str, language: &Language) -> Option<Enter> {
    if keys == "\t" && !typing.is_in_indent() {
        let (replaced, options) = (language.complete)(typing.line());
        let common = longest_common_prefix(&options)?;
        if options.len() == 1 || common.len() > replaced {
            typing.before.replace_range(typing.before.len() - replaced.., common);
        }
        return None;
    }
    typing.paste(keys.strip_suffix('\n').unwrap_or(keys));
    keys.ends_with('\n').then(|| typing.enter(&language.vocabulary))
}

/// Takes off the screen an entry of which `shown` is above the cursor, if the terminal can.
fn erase(shown: &str) -> bool {
    let columns = size().columns.max(1);
    let rows = |line: &str| (PROMPT.len() + line.width()).div_ceil(columns);
    if can_redraw() {
        say(format!("\x1b[{}A\r\x1b[J", shown.split('\n').map(rows).sum::<usize>()));
    }
    can_redraw()
}
