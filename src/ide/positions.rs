//! An editor counts UTF-16 units in the text as typed; the core counts bytes once it is normalised.

use unicode_normalization::char::is_combining_mark;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

pub struct Document {
    /// As the core reads it.
    pub text: String,
    /// Each place in `text` after which bytes and units stop going at the same pace, in both.
    marks: Vec<(usize, usize)>,
}

impl Document {
    pub fn new(typed: &str) -> Self {
        let (mut text, mut marks, mut units) = (String::new(), vec![(0, 0)], 0);
        let mut rest = typed;
        while let Some(first) = rest.chars().next() {
            let after = &rest[first.len_utf8()..];
            let after = match first {
                '\r' => after.strip_prefix('\n').unwrap_or(after),
                _ => after.trim_start_matches(may_combine),
            };
            let cluster = &rest[..rest.len() - after.len()];
            match first {
                '\u{feff}' if text.is_empty() => {}
                '\r' | '\u{2028}' | '\u{2029}' => text.push('\n'),
                _ if cluster.len() == 1 => text.push(first),
                _ => text.extend(cluster.nfc()),
            }
            units += cluster.encode_utf16().count();
            if cluster.len() > 1 {
                marks.push((text.len(), units));
            }
            rest = after;
        }
        Self { text, marks }
    }

    /// The editor's position for an offset in `text`.
    pub fn position(&self, offset: usize) -> usize {
        let next = self.marks.partition_point(|&(bytes, _)| bytes <= offset);
        let (bytes, units) = self.marks[next - 1];
        let most = self.marks.get(next).map_or(usize::MAX, |&(_, units)| units);
        (units + offset.min(self.text.len()) - bytes).min(most)
    }

    /// The reverse. Inside a letter and its accents, it is at the start of them.
    pub fn offset(&self, position: usize) -> usize {
        let next = self.marks.partition_point(|&(_, units)| units <= position);
        let (bytes, units) = self.marks[next - 1];
        let most =
            self.marks.get(next).map_or(self.text.len(), |&(next, _)| next.max(bytes + 1) - 1);
        self.text.floor_char_boundary((bytes + position - units).min(most))
    }
}

fn may_combine(character: char) -> bool {
    !character.is_ascii()
        && (is_combining_mark(character)
            || is_nfc_quick(std::iter::once(character)) == IsNormalized::Maybe)
}

#[cfg(test)]
mod tests {
    use super::Document;

    #[test]
    fn positions_are_those_of_the_text_as_typed() {
        let typed = "\u{feff}e\u{301}te\u{301} ← \"😀\"\r\nx";
        let document = Document::new(typed);
        assert_eq!(document.text, "été ← \"😀\"\nx");
        for sign in ['t', '←', '😀', 'x'] {
            let units = typed[..typed.find(sign).unwrap()].encode_utf16().count();
            let offset = document.text.find(sign).unwrap();
            assert_eq!(
                (document.position(offset), document.offset(units)),
                (units, offset),
                "{sign}"
            );
        }
    }
}
