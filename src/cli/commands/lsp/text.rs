//! A text as an editor holds it: lines, and UTF-16 units within a line.

use gen_lsp_types::{Position, Range};

use crate::ide::Document;

#[derive(Clone)]
pub struct Text {
    pub typed: String,
    /// In bytes, and in units.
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

    pub fn replace(&mut self, range: Range, new: &str) {
        let [start, end] = [range.start, range.end].map(|position| self.locate(position).0);
        *self = Self::new([&self.typed[..start], new, &self.typed[end.max(start)..]].concat());
    }

    /// Without its end.
    pub fn line(&self, number: u32) -> &str {
        let start = self.line_starts.get(number as usize).map_or(self.typed.len(), |start| start.0);
        self.typed[start..].split(['\n', '\r']).next().unwrap_or_default()
    }

    /// With the line ends of this text.
    pub fn adapt(&self, text: &str) -> String {
        if self.typed.contains("\r\n") { text.replace('\n', "\r\n") } else { text.into() }
    }

    /// The offset in `document`, which is made of this text.
    pub fn offset(&self, document: &Document, position: Position) -> usize {
        document.offset(self.locate(position).1)
    }

    /// For units counted from the start.
    pub fn position(&self, units: usize) -> Position {
        let line = self.line_starts.partition_point(|start| start.1 <= units) - 1;
        Position::new(line as u32, (units - self.line_starts[line].1) as u32)
    }

    pub fn range(&self, document: &Document, offsets: std::ops::Range<usize>) -> Range {
        let [start, end] =
            [offsets.start, offsets.end].map(|it| self.position(document.position(it)));
        Range { start, end }
    }

    /// In bytes and in units. Past the end of its line, it is at that end.
    fn locate(&self, position: Position) -> (usize, usize) {
        let Some(&(mut bytes, start)) = self.line_starts.get(position.line as usize) else {
            return (self.typed.len(), self.typed.encode_utf16().count());
        };
        let mut units = 0;
        for character in self.line(position.line).chars() {
            if units + character.len_utf16() > position.character as usize {
                break;
            }
            (bytes, units) = (bytes + character.len_utf8(), units + character.len_utf16());
        }
        (bytes, start + units)
    }
}
