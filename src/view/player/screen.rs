//! The end of what a run has printed and read, as a terminal would show it.

use std::collections::VecDeque;
use std::io;

use serde::Serialize;

use super::message::Message;
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::base::source::Sources;
use crate::view::picture::Picture;

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Screen {
    #[cfg_attr(test, ts(as = "Vec<Piece>"))]
    pieces: VecDeque<Piece>,
    /// Whether its start has been dropped.
    pub is_cut: bool,
    #[serde(skip)]
    bytes: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
enum Piece {
    Text { tone: Tone, text: String },
    Message(Box<Message>),
    Picture(Box<Picture>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Output,
    /// Output of the step that is shown.
    Fresh,
    Prompt,
    Typed,
    Remark,
    Good,
    Bad,
}

impl Screen {
    pub fn add(&mut self, tone: Tone, text: &str) {
        let kept =
            &text[text.ceil_char_boundary(text.len().saturating_sub(limits::SCREEN_BYTES))..];
        self.is_cut |= kept.len() < text.len();
        self.bytes += kept.len();
        match self.pieces.back_mut() {
            Some(Piece::Text { tone: last, text }) if *last == tone => text.push_str(kept),
            _ if kept.is_empty() => {}
            _ => self.pieces.push_back(Piece::Text { tone, text: kept.into() }),
        }
        // Half at a time, or each write would move all the text.
        if self.bytes > 2 * limits::SCREEN_BYTES {
            self.drop_start();
        }
    }

    /// Adds a text on a line of its own.
    pub fn say(&mut self, tone: Tone, text: &str) {
        if self.has_open_line() {
            self.add(Tone::Prompt, "\n");
        }
        self.add(tone, &format!("{text}\n"));
    }

    pub fn report<'d>(
        &mut self,
        diagnostics: impl IntoIterator<Item = &'d Diagnostic>,
        sources: &Sources,
    ) {
        let messages = diagnostics.into_iter().map(|diagnostic| Message::new(diagnostic, sources));
        self.pieces.extend(messages.map(|message| Piece::Message(message.into())));
    }

    pub fn picture(&mut self, picture: Picture) {
        self.pieces.push_back(Piece::Picture(picture.into()));
    }

    pub fn append(&mut self, later: Self) {
        self.is_cut |= later.is_cut;
        for piece in later.pieces {
            match piece {
                Piece::Text { tone, text } => self.add(tone, &text),
                other => self.pieces.push_back(other),
            }
        }
    }

    /// Asks for the place called `name`, unless the program has left a question on the line.
    pub fn prompt(&mut self, name: &str) {
        if !self.has_open_line() {
            self.add(Tone::Prompt, &format!("{name} ? "));
        }
    }

    pub fn echo(&mut self, name: &str, line: &str) {
        self.prompt(name);
        self.add(Tone::Typed, &format!("{line}\n"));
    }

    fn has_open_line(&self) -> bool {
        matches!(self.pieces.back(), Some(Piece::Text { text, .. }) if !text.ends_with('\n'))
    }

    fn drop_start(&mut self) {
        self.is_cut = true;
        while let Some(first) = self.pieces.front_mut() {
            if let Piece::Text { text, .. } = first {
                let excess = self.bytes.saturating_sub(limits::SCREEN_BYTES);
                if text.len() > excess {
                    let start = text.ceil_char_boundary(excess);
                    // On a whole line, if one starts soon enough.
                    let line = text[start..].bytes().take(1_000).position(|byte| byte == b'\n');
                    self.bytes -=
                        text.drain(..line.map_or(start, |end| start + end + 1)).as_str().len();
                    return;
                }
                self.bytes -= text.len();
            }
            self.pieces.pop_front();
        }
    }
}

/// Lets the views that draw text write to a screen.
impl io::Write for Screen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add(Tone::Output, &String::from_utf8_lossy(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
