//! Rewrites a claim in a figure's file, and leaves every other byte as it was.

use crate::base::source::Encoding;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Correction {
    Count(u64),
    /// All that follows the colon.
    Text(String),
    Removal,
}

/// The file with the claim on that line corrected. `None` if the line holds no such claim, or if
/// the file's encoding lacks a character.
pub fn corrected(bytes: &[u8], line: usize, correction: &Correction) -> Option<Vec<u8>> {
    let encoding = Encoding::of(bytes);
    let (width, low_byte) = match encoding {
        Encoding::Utf16Le => (2, 0),
        Encoding::Utf16Be => (2, 1),
        _ => (1, 0),
    };
    // One byte for each code unit: itself if it is ASCII, else one that means nothing here.
    let is_ascii =
        |unit: &[u8]| unit.iter().enumerate().all(|(at, &byte)| at == low_byte || byte == 0);
    let units: Vec<u8> = bytes
        .chunks_exact(width)
        .map(|unit| if is_ascii(unit) { unit[low_byte] } else { 0xff })
        .collect();

    let ends_line = |&at: &usize| {
        units[at] == b'\n' || (units[at] == b'\r' && units.get(at + 1) != Some(&b'\n'))
    };
    let start = if line == 1 {
        0
    } else {
        (0..units.len()).filter(ends_line).nth(line.checked_sub(2)?)? + 1
    };
    let length = units[start..]
        .iter()
        .position(|unit| matches!(unit, b'\n' | b'\r'))
        .unwrap_or(units.len() - start);
    let end = start + length;
    let directive = start + units[start..end].windows(3).position(|sign| sign == b"//@")?;
    let value = directive + units[directive..end].iter().position(|&unit| unit == b':')? + 1;

    let (range, text) = match correction {
        Correction::Count(count) => {
            let written = units[value..end].split(|&unit| unit == b'/').next()?;
            let first = value + written.iter().position(u8::is_ascii_digit)?;
            (first..value + written.iter().rposition(u8::is_ascii_digit)? + 1, count.to_string())
        }
        Correction::Text(text) => (value..end, format!(" {text}")),
        Correction::Removal if units[start..directive].iter().all(u8::is_ascii_whitespace) => {
            let line_end = (end..units.len()).find(ends_line).map_or(end, |at| at + 1);
            (start..line_end, String::new())
        }
        Correction::Removal => (directive..end, String::new()),
    };
    let (before, after) = (&bytes[..range.start * width], &bytes[range.end * width..]);
    Some([before, &encoding.encode(&text)?, after].concat())
}

#[cfg(test)]
mod tests {
    use super::{Correction, corrected};

    fn with_count(bytes: &[u8], line: usize, count: u64) -> Option<Vec<u8>> {
        corrected(bytes, line, &Correction::Count(count))
    }

    #[test]
    fn a_text_is_written_in_the_encoding_of_its_file_or_not_at_all() {
        let file = b"// \xe9t\xe9\r\n//@ affiche : 2\r\nx";
        let with = |text: &str| corrected(file, 2, &Correction::Text(text.into()));
        assert_eq!(with("à"), Some(b"// \xe9t\xe9\r\n//@ affiche : \xe0\r\nx".into()));
        assert_eq!(with("←"), None);
        assert_eq!(corrected(file, 2, &Correction::Removal), Some(b"// \xe9t\xe9\r\nx".into()));
    }

    #[test]
    fn only_the_count_changes_whatever_the_encoding() {
        let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>();
        let (before, after) = (
            "\u{feff}// été 7\r\n//@ pas : 1 290 // p. 12\r\nx ← 1",
            "\u{feff}// été 7\r\n//@ pas : 127 // p. 12\r\nx ← 1",
        );
        assert_eq!(with_count(before.as_bytes(), 2, 127), Some(after.into()));
        assert_eq!(with_count(&utf16(before), 2, 127), Some(utf16(after)));
        assert_eq!(
            with_count(b"// \xe9t\xe9\r//@ pas : 9", 2, 10),
            Some(b"// \xe9t\xe9\r//@ pas : 10".into())
        );
        assert_eq!(with_count(before.as_bytes(), 1, 127), None);
    }
}
