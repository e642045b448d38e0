//! Lines from standard input: through a line editor at a terminal, plainly elsewhere.

use std::io::{self, IsTerminal};

use rustyline::error::ReadlineError;

use super::editor::Editor;
use super::pipe::{Pipe, TooLong};
use super::{interrupt, is_dumb, say, system};
use crate::base::french::fold;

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
    editor: Option<Editor>,
    pipe: Pipe,
}

impl Keyboard {
    pub fn new() -> Self {
        Self { is_terminal: io::stdin().is_terminal(), editor: None, pipe: Pipe::default() }
    }

    /// `None` where lines cannot be edited.
    pub fn editor(&mut self) -> Option<&mut Editor> {
        if self.editor.is_none() && self.is_terminal && !is_dumb() && system::has_console() {
            self.editor = Editor::new();
        }
        self.editor.as_mut()
    }

    /// The prompt only shows at a terminal.
    pub fn read(&mut self, prompt: &str) -> Typed {
        self.read_with(prompt, |editor| editor.line(prompt))
    }

    /// Whether someone answers yes. What a pipe holds is nobody's consent.
    pub fn confirm(&mut self, question: &str) -> bool {
        let prompt = format!("{question} [o]ui, [n]on : ");
        let is_yes = |answer: &str| matches!(&*fold(answer.trim()), "o" | "oui");
        self.is_terminal
            && io::stderr().is_terminal()
            && matches!(self.read(&prompt), Typed::Line(answer) if is_yes(&answer))
    }

    /// Reads the value of a `Lire`, with a text offered ready-typed. A paste may answer it.
    pub fn answer(&mut self, prompt: &str, offered: &str) -> Typed {
        self.read_with(prompt, |editor| editor.answer(prompt, offered))
    }

    fn read_with(
        &mut self,
        prompt: &str,
        edit: impl FnOnce(&mut Editor) -> rustyline::Result<String>,
    ) -> Typed {
        let is_terminal = self.is_terminal;
        let Some(editor) = self.editor() else {
            say(if is_terminal { prompt } else { "" });
            let _waiting = interrupt::let_through();
            return match self.pipe.line() {
                Ok(line) => line.map_or(Typed::End, Typed::Line),
                Err(TooLong) => Typed::TooLong,
            };
        };
        match edit(editor) {
            Ok(line) => Typed::Line(line),
            Err(ReadlineError::Interrupted) => Typed::Interrupted,
            Err(_) => Typed::End,
        }
    }
}
