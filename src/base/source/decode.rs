//! Bytes to text, whichever editor saved them.

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::Decoded;

/// What a file holds when it is not plain text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    Pdf,
    WordProcessor,
    Binary,
}

const SIGNATURES: [(&[u8], Unreadable); 7] = [
    (b"%PDF-", Unreadable::Pdf),
    (b"PK\x03\x04", Unreadable::WordProcessor),
    (b"\xd0\xcf\x11\xe0", Unreadable::WordProcessor),
    (b"{\\rtf", Unreadable::WordProcessor),
    (b"\x89PNG", Unreadable::Binary),
    (b"\xff\xd8\xff", Unreadable::Binary),
    (b"\x1f\x8b", Unreadable::Binary),
];

/// Decodes a program or a data file, and [`normalize`]s it.
pub fn decode(bytes: &[u8]) -> Result<String, Unreadable> {
    if let Some((_, kind)) = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        return Err(*kind);
    }
    let text = Decoded::new(bytes).text;
    // Old editors end a file with a NUL or Ctrl-Z.
    let text = text.trim_end_matches(['\0', '\x1a']);
    if text.contains('\0') || (text.is_empty() && bytes.len() > 8) {
        return Err(Unreadable::Binary);
    }
    Ok(normalize(&text.replace(['\u{2028}', '\u{2029}'], "\n")))
}

/// Gives every line the end `\n`, and composes accents (NFC).
pub fn normalize(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    if is_nfc(&text) { text } else { text.nfc().collect() }
}

/// The line end to write into a text, so that it stays as it was saved.
pub fn line_end(saved: &str) -> &'static str {
    if saved.contains("\r\n") { "\r\n" } else { "\n" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
        let files = [
            "le cœur\nété".as_bytes().to_vec(),
            "\u{feff}le cœur\r\ne\u{301}te\u{301}".as_bytes().to_vec(),
            b"le c\x9cur\r\xe9t\xe9".to_vec(),
            utf16("\u{feff}le cœur\r\nété"),
        ];
        for bytes in files {
            assert_eq!(decode(&bytes).as_deref(), Ok("le cœur\nété"));
        }
    }

    #[test]
    fn documents_are_named() {
        assert_eq!(decode(b"%PDF-1.7"), Err(Unreadable::Pdf));
        assert_eq!(decode(b"PK\x03\x04word"), Err(Unreadable::WordProcessor));
        assert_eq!(decode(b"\x7fELF\x02\x01\0\0abc"), Err(Unreadable::Binary));
    }
}
