//! Rewrites a claim in a figure's file, and leaves every other byte as it was.

use crate::base::source::Decoded;

const LINE_ENDS: [char; 4] = ['\n', '\r', '\u{2028}', '\u{2029}'];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Correction {
    Count(u64),
    /// All that follows the colon.
    Text(String),
    Removal,
}

/// The file with the claim on that line corrected. `None` if the line holds no such claim, or if
/// the file cannot be saved again in its encoding.
pub fn corrected(bytes: &[u8], line: usize, correction: &Correction) -> Option<Vec<u8>> {
    let decoded = Decoded::new(bytes);
    let mut lines = lines_of(&decoded.text);
    let whole = lines.get_mut(line.checked_sub(1)?)?;
    let end = whole.trim_end_matches(LINE_ENDS).len();
    let directive = whole.find("//@")?;
    let value = directive + whole[directive..].find(':')? + 1;
    match correction {
        Correction::Count(count) => {
            let written = whole[value..end].split('/').next()?;
            let is_digit = |character: char| character.is_ascii_digit();
            let digits = value + written.find(is_digit)?..=value + written.rfind(is_digit)?;
            whole.replace_range(digits, &count.to_string());
        }
        Correction::Text(text) => whole.replace_range(value..end, &format!(" {text}")),
        Correction::Removal if whole[..directive].trim_ascii().is_empty() => whole.clear(),
        Correction::Removal => whole.replace_range(directive..end, ""),
    }
    decoded.with_text(&lines.concat())
}

/// Each line with its own end.
fn lines_of(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for piece in text.split_inclusive(LINE_ENDS) {
        match lines.last_mut() {
            Some(last) if piece == "\n" && last.ends_with('\r') => last.push('\n'),
            _ => lines.push(piece.into()),
        }
    }
    lines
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
        assert_eq!(with_count(b"\xef\xbb\xbf//@ pas : 1 // \xe9", 1, 2), None);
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
