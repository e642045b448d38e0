//! A text as an editor holds it: lines, and UTF-16 units within a line.

use gen_lsp_types::{Position, Range};

use crate::base::source::line_end;
use crate::ide::Document;

#[derive(Clone)]
pub struct Text {
    pub typed: String,
    /// Where each line starts, in bytes and in units.
    line_starts: Vec<(usize, usize)>,
}

impl Text {
    pub fn new(typed: String) -> Self {
        let (mut line_starts, mut units) = (vec![(0, 0)], 0);
        for (at, character) in typed.char_indices() {
            units += character.len_utf16();
            if character == '\n' || (character == '\r' && !typed[at + 1..].starts_with('\n')) {
                line_starts.push((at + 1, units));
            }
        }
        Self { typed, line_starts }
    }

    /// Counts in units, so that later positions stay right if the range splits a surrogate pair.
    pub fn replace(&mut self, range: Range, new: &str) {
        let [start, end] = [range.start, range.end].map(|position| self.units_before(position));
        let mut units = Vec::from_iter(self.typed.encode_utf16());
        units.splice(start..end.max(start), new.encode_utf16());
        *self = Self::new(String::from_utf16_lossy(&units));
    }

    /// A line without its end.
    pub fn line(&self, number: u32) -> &str {
        let start = self.line_starts.get(number as usize).map_or(self.typed.len(), |start| start.0);
        self.typed[start..].split(['\n', '\r']).next().unwrap_or_default()
    }

    /// Gives another text the line ends of this one.
    pub fn adapt(&self, text: &str) -> String {
        text.replace('\n', line_end(&self.typed))
    }

    /// The offset in `document`, which is made of this text.
    pub fn offset(&self, document: &Document, position: Position) -> usize {
        document.offset(self.units_before(position))
    }

    /// The position that lies so many units from the start.
    pub fn position(&self, units: usize) -> Position {
        let line = self.line_starts.partition_point(|start| start.1 <= units) - 1;
        Position::new(line as u32, (units - self.line_starts[line].1) as u32)
    }

    pub fn range(&self, document: &Document, offsets: std::ops::Range<usize>) -> Range {
        let [start, end] =
            [offsets.start, offsets.end].map(|it| self.position(document.position(it)));
        Range { start, end }
    }

    /// A position past the end of its line is at that end.
    fn units_before(&self, Position { line, character }: Position) -> usize {
        match self.line_starts.get(line as usize) {
            Some((_, start)) => {
                start + self.line(line).encode_utf16().take(character as usize).count()
            }
            None => self.typed.encode_utf16().count(),
        }
    }
}
