//! Lines of text from a pipe or a file, whichever shell wrote them.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use crate::base::limits;
use crate::base::source::Encoding;

/// Reads no further than the line that is asked for: the writer may be waiting for an answer.
#[derive(Default)]
pub struct Pipe {
    /// That of the first line. If it is UTF-16, as PowerShell writes, it holds for all of them.
    opening: Option<Encoding>,
    /// Lines that ended on a carriage return alone, and were read as one.
    ahead: VecDeque<String>,
    /// The first lines that were not UTF-8. One line alone says little of its encoding.
    sample: Vec<u8>,
}

pub struct TooLong;

impl Pipe {
    /// `None` at the end of the input.
    pub fn line(&mut self, reader: impl BufRead) -> Result<Option<String>, TooLong> {
        if self.ahead.is_empty() {
            let mut bytes = Vec::new();
            let read = self.read_line(reader.take(limits::DATA_BYTES as u64 + 2), &mut bytes);
            if read.is_err() || bytes.is_empty() {
                return Ok(None);
            }
            let text = self.encoding(&bytes).decode(&bytes);
            let line = text.trim_end_matches(['\n', '\r']);
            if bytes.len() > limits::DATA_BYTES + (text.len() - line.len()) {
                return Err(TooLong);
            }
            self.ahead.extend(line.split('\r').map(String::from));
        }
        Ok(self.ahead.pop_front())
    }

    fn encoding(&mut self, line: &[u8]) -> Encoding {
        match self.opening {
            Some(encoding) if encoding.is_utf16() => encoding,
            _ if str::from_utf8(line).is_ok() => Encoding::Utf8,
            _ => {
                let known = self.sample.len();
                self.sample.extend(line);
                let encoding = Encoding::of(&self.sample);
                if self.sample.len() > limits::ENCODING_SAMPLE_BYTES {
                    self.sample.truncate(known);
                }
                encoding
            }
        }
    }

    fn read_line(&mut self, mut reader: impl BufRead, bytes: &mut Vec<u8>) -> io::Result<()> {
        while reader.read_until(b'\n', bytes)? > 0 {
            let encoding = *self.opening.get_or_insert_with(|| Encoding::of(bytes));
            if !encoding.is_utf16() {
                break;
            }
            // The byte of a line feed is only half of one, and may be half of another character.
            reader.by_ref().take(bytes.len() as u64 % 2).read_to_end(bytes)?;
            if bytes.ends_with(if encoding == Encoding::Utf16Le { b"\n\0" } else { b"\0\n" }) {
                break;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::Pipe;

    fn lines(bytes: &[u8]) -> Vec<String> {
        // One byte at a time, as a slow writer gives them.
        let (mut pipe, mut reader) = (Pipe::default(), std::io::BufReader::with_capacity(1, bytes));
        std::iter::from_fn(|| pipe.line(&mut reader).ok()?).collect()
    }

    #[test]
    fn utf_16_is_read_with_or_without_its_mark() {
        for (mark, end) in [("\u{feff}", "\r\n"), ("\u{feff}", "\n"), ("", "\r\n"), ("", "\n")] {
            let text = format!("{mark}6{end}{end}Ċ\u{a15}é{end}7");
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
                assert_eq!(lines(&bytes), ["6", "", "Ċ\u{a15}é", "7"], "{text:?}");
            }
        }
    }

    #[test]
    fn other_encodings_and_line_ends_are_read_too() {
        assert_eq!(
            lines(b"\xef\xbb\xbf6\r7\r\nH\x82l\x8ane\nNo\x89l"),
            ["6", "7", "Hélène", "Noël"]
        );
        assert_eq!(lines(b"\x8aimon\nZo\xe9"), ["Šimon", "Zoé"]);
    }
}
