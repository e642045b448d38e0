//! Lines from standard input: through a line editor at a terminal, plainly elsewhere.

use std::io::{self, ErrorKind, IsTerminal};

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{Behavior, ColorMode, CompletionType, Config, Editor};

use super::assistant::Assistant;
use super::pipe::{Pipe, TooLong};
use super::{interrupt, is_dumb, say, stdout_look};
use crate::base::limits;

pub enum Typed {
    Line(String),
    End,
    Interrupted,
    TooLong,
}

/// All that reads standard input shares one, so that nothing typed ahead is lost.
pub struct Keyboard {
    pub is_terminal: bool,
    /// Only made once a line is needed.
    editor: Option<Editor<Assistant, FileHistory>>,
    pipe: Pipe,
}

impl Keyboard {
    pub fn new() -> Self {
        Self { is_terminal: io::stdin().is_terminal(), editor: None, pipe: Pipe::default() }
    }

    /// `None` where lines cannot be edited.
    pub fn editor(&mut self) -> Option<&mut Editor<Assistant, FileHistory>> {
        if self.editor.is_none() && self.is_terminal && !is_dumb() {
            let config = Config::builder()
                // Prompts must not end up in a redirected output.
                .behavior(Behavior::PreferTerm)
                .color_mode(if stdout_look().colour {
                    ColorMode::Enabled
                } else {
                    ColorMode::Disabled
                })
                .completion_type(CompletionType::List)
                .completion_prompt_limit(u16::MAX.into())
                .max_history_size(limits::HISTORY_ENTRIES);
            self.editor = config.and_then(|config| Editor::with_config(config.build())).ok();
            self.editor.iter_mut().for_each(|editor| editor.set_helper(Some(Assistant::default())));
        }
        self.editor.as_mut()
    }

    /// Reads code, with colour, and with `words` to complete.
    pub fn read_code(&mut self, prompt: &str, words: Vec<String>) -> Typed {
        self.read_with(prompt, "", Some(words))
    }

    /// The prompt, and the text offered ready-typed, only show at a terminal.
    pub fn read(&mut self, prompt: &str, offered: &str) -> Typed {
        self.read_with(prompt, offered, None)
    }

    fn read_with(&mut self, prompt: &str, offered: &str, words: Option<Vec<String>>) -> Typed {
        let is_terminal = self.is_terminal;
        let Some(editor) = self.editor() else {
            say(if is_terminal { prompt } else { "" });
            let _waiting = interrupt::let_through();
            return match self.pipe.line(io::stdin().lock()) {
                Ok(line) => line.map_or(Typed::End, Typed::Line),
                Err(TooLong) => Typed::TooLong,
            };
        };
        editor.set_helper(Some(Assistant { words }));
        loop {
            return match editor.readline_with_initial(prompt, (offered, "")) {
                Ok(line) => Typed::Line(line),
                Err(ReadlineError::Interrupted) => Typed::Interrupted,
                Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => continue,
                Err(_) => Typed::End,
            };
        }
    }
}
