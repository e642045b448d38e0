//! Tells how a text was saved, from its bytes.

use encoding_rs::{MACINTOSH, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
    Windows1252,
    MacRoman,
    /// That of the French Windows console.
    Cp850,
}

/// From 0x80 up. `encoding_rs` only has the encodings of the web.
const CP850: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡\
                     «»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐└┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u{ad}±‗¾¶§\
                     ÷¸°¨·¹³²■\u{a0}";

impl Encoding {
    pub fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0xef, 0xbb, 0xbf, ..] => Self::Utf8,
            [0xff, 0xfe, ..] => Self::Utf16Le,
            [0xfe, 0xff, ..] => Self::Utf16Be,
            _ if is_mostly_latin(bytes, u16::from_le_bytes) => Self::Utf16Le,
            _ if is_mostly_latin(bytes, u16::from_be_bytes) => Self::Utf16Be,
            // The others accept anything, so they come last.
            _ if is_mostly_utf8(bytes) => Self::Utf8,
            _ => Self::of_single_bytes(bytes),
        }
    }

    pub fn is_utf16(self) -> bool {
        matches!(self, Self::Utf16Le | Self::Utf16Be)
    }

    /// Its name for a user, if it is so rare, and so like the others, that a guess needs a warning.
    pub fn doubtful_name(self) -> Option<&'static str> {
        match self {
            Self::MacRoman => Some("Mac Roman"),
            Self::Cp850 => Some("CP850 (MS-DOS)"),
            _ => None,
        }
    }

    /// Drops the byte-order mark. What is not valid becomes U+FFFD.
    pub fn decode(self, bytes: &[u8]) -> String {
        let standard = match self {
            Self::Utf8 => UTF_8,
            Self::Utf16Le => UTF_16LE,
            Self::Utf16Be => UTF_16BE,
            Self::Windows1252 => WINDOWS_1252,
            Self::MacRoman => MACINTOSH,
            Self::Cp850 => {
                let table: Vec<char> = ('\0'..='\x7f').chain(CP850.chars()).collect();
                return bytes.iter().map(|&byte| table[usize::from(byte)]).collect();
            }
        };
        standard.decode_with_bom_removal(bytes).0.into_owned()
    }

    /// Windows-1252, unless it gives signs that French never has and another reads better.
    fn of_single_bytes(bytes: &[u8]) -> Self {
        let usual = Self::Windows1252.decode(bytes);
        if !in_context(&usual).any(is_garbled) {
            return Self::Windows1252;
        }
        [Self::Cp850, Self::MacRoman, Self::Windows1252]
            .into_iter()
            .max_by_key(|&encoding| {
                let text = encoding.decode(bytes);
                let french = in_context(&text).filter(|&around| is_french(around)).count();
                (french, encoding == Self::Windows1252, text.matches(['é', 'É']).count())
            })
            .unwrap_or(Self::Windows1252)
    }
}

/// Whether the first two units of 16 bits, or most of the first few, are characters that fit in one
/// byte.
fn is_mostly_latin(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> bool {
    let start = bytes.as_chunks().0.iter().take(32).map(|&pair| unit(pair));
    let latin: Vec<bool> = start.map(|unit| matches!(unit, 0x09..=0x0d | 0x20..=0xff)).collect();
    latin.starts_with(&[true, true])
        || latin.iter().filter(|&&is_latin| is_latin).count() * 2 > latin.len()
}

/// One stray byte in a comment must not turn every arrow of a UTF-8 file into three letters.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut valid, mut invalid) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        valid += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        invalid += chunk.invalid().len();
    }
    valid >= invalid * 2
}

/// Each character beyond ASCII, between its two neighbours.
fn in_context(text: &str) -> impl Iterator<Item = [char; 3]> {
    text.char_indices().filter(|(_, character)| !character.is_ascii()).map(|(at, character)| {
        let (before, after) = (text[..at].chars().next_back(), text[at..].chars().nth(1));
        [before.unwrap_or(' '), character, after.unwrap_or(' ')]
    })
}

/// What the accents of the other encodings look like in Windows-1252.
fn is_garbled([before, character, after]: [char; 3]) -> bool {
    let is_inside_word = before.is_alphabetic() && after.is_lowercase();
    character.is_control()
        || "‚ƒ„†‡ˆ‰Š‹Žšž™›˜".contains(character)
        || (is_inside_word && "“”•ŒÕ".contains(character))
}

fn is_french([before, character, after]: [char; 3]) -> bool {
    match character {
        'à' | 'À' => !after.is_alphabetic(),
        'é' => before.is_alphabetic() || after.is_alphabetic(),
        'ù' => before == 'o',
        'ç' => "aou".contains(after),
        'è' | 'ê' | 'ë' | 'â' | 'î' | 'ï' | 'ô' | 'û' | 'œ' => after.is_lowercase(),
        'É' | 'È' | 'Ê' | 'Â' | 'Î' | 'Ô' | 'Û' | 'Ç' | 'Œ' if before.is_alphabetic() => {
            before.is_uppercase() && !after.is_lowercase()
        }
        'É' | 'È' | 'Ê' | 'Â' | 'Î' | 'Ô' | 'Û' | 'Œ' => after.is_alphabetic(),
        'Ç' => "aA".contains(after),
        '’' | '\u{a0}' => true,
        _ => {
            "«»“”…–—°€≤≥≠×÷²".contains(character)
                && !(before.is_alphabetic() && after.is_alphabetic())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Encoding::{self, *};

    fn saved(text: &str, encoding: Encoding) -> Vec<u8> {
        let byte = |character: char| {
            (0..=255).find(|&byte| encoding.decode(&[byte]).starts_with(character))
        };
        text.chars().map(|character| byte(character).unwrap()).collect()
    }

    #[test]
    fn french_is_read_right_in_each_single_byte_encoding() {
        let texts = [
            "Résultat",
            "Écrire 1",
            "élève",
            "déjà",
            "chaîne",
            "reçoit",
            "fenêtre",
            "hôtel",
            "ÉTÉ où ça",
        ];
        for (text, encoding) in
            texts.iter().flat_map(|text| [Windows1252, MacRoman, Cp850].map(|other| (text, other)))
        {
            let bytes = saved(text, encoding);
            assert_eq!(Encoding::of(&bytes).decode(&bytes), *text, "{encoding:?}");
        }
    }

    #[test]
    fn rare_signs_do_not_take_a_text_from_windows_1252() {
        for text in [
            "5 ‰",
            "Marque™",
            "ƒ(x)",
            "Attendez…",
            "aller–retour",
            "\"É\" ou \"È\"",
            "Škoda a été créée",
            "“oui”",
        ] {
            assert_eq!(Encoding::of(&saved(text, Windows1252)), Windows1252, "{text}");
        }
    }
}
