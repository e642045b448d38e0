//! Tells how a text was saved, from its bytes.

use encoding_rs::{MACINTOSH, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::plausibility::{french_characters, looks_garbled};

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
const CP850: [&str; 4] = [
    "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒ",
    "áíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐",
    "└┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀",
    "ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u{ad}±‗¾¶§÷¸°¨·¹³²■\u{a0}",
];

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
            _ if looks_garbled(&Self::Windows1252.decode(bytes)) => Self::most_french(bytes),
            _ => Self::Windows1252,
        }
    }

    pub fn is_utf16(self) -> bool {
        matches!(self, Self::Utf16Le | Self::Utf16Be)
    }

    /// Whether these bytes can only be read one way, and none is lost in the reading.
    pub fn is_certain(bytes: &[u8]) -> bool {
        let encoding = Self::of(bytes);
        let (marked, _) = encoding_rs::Encoding::for_bom(bytes).unzip();
        (encoding == Self::Utf8 || marked.is_some())
            && !marked.unwrap_or(encoding_rs::UTF_8).decode(bytes).2
    }

    /// The name of the encoding in which these bytes are read, if it may well be the wrong one.
    pub fn doubted(bytes: &[u8]) -> Option<&'static str> {
        match Self::of(bytes) {
            Self::MacRoman => Some("Mac Roman"),
            Self::Cp850 => Some("CP850 (MS-DOS)"),
            usual @ Self::Windows1252 if Self::most_french(bytes) != usual => Some("Windows-1252"),
            _ => None,
        }
    }

    /// Drops the byte-order mark.
    pub fn decode(self, bytes: &[u8]) -> String {
        let standard = match self {
            Self::Utf8 => return decode_utf8(bytes),
            Self::Utf16Le => UTF_16LE,
            Self::Utf16Be => UTF_16BE,
            Self::Windows1252 => WINDOWS_1252,
            Self::MacRoman => MACINTOSH,
            Self::Cp850 => {
                let table: Vec<char> =
                    ('\0'..='\x7f').chain(CP850.into_iter().flat_map(str::chars)).collect();
                return bytes.iter().map(|&byte| table[usize::from(byte)]).collect();
            }
        };
        standard.decode_with_bom_removal(bytes).0.into_owned()
    }

    /// Without a byte-order mark. `None` if it lacks one of the characters.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        Some(match self {
            Self::Utf8 => text.into(),
            Self::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => {
                let table: Vec<char> =
                    (0..=u8::MAX).flat_map(|byte| self.decode(&[byte]).pop()).collect();
                let byte = |character| table.iter().position(|&known| known == character);
                text.chars().map(|character| Some(byte(character)? as u8)).collect::<Option<_>>()?
            }
        })
    }

    fn most_french(bytes: &[u8]) -> Self {
        let score = |&encoding: &Self| {
            let text = encoding.decode(bytes);
            (
                french_characters(&text),
                encoding == Self::Windows1252,
                text.matches(['é', 'É']).count(),
            )
        };
        [Self::Cp850, Self::MacRoman, Self::Windows1252]
            .into_iter()
            .max_by_key(score)
            .unwrap_or(Self::Windows1252)
    }
}

/// A file that was edited on two machines may hold lines in Windows-1252 among the others.
fn decode_utf8(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).utf8_chunks() {
        text += chunk.valid();
        text += &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0;
    }
    text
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
        // Nobody types `Ã©` or `â†`.
        if chunk.valid().contains(['é', 'è', 'à', 'É', '←', '≤', '≥', '≠']) {
            return true;
        }
        valid += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        invalid += chunk.invalid().len();
    }
    valid >= invalid * 2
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
    fn a_text_that_could_be_either_is_doubted_and_an_ordinary_one_is_not() {
        for (text, encoding) in [
            ("de 1 à 10", Cp850),
            ("où", Cp850),
            ("coût", Cp850),
            ("20 °C", MacRoman),
            ("cœur", MacRoman),
            ("« oui »", MacRoman),
        ] {
            assert!(Encoding::doubted(&saved(text, encoding)).is_some(), "{text}");
        }
        for text in ["Écrire \"de 1 à 10\"", "« Attendez… » : 20 °C, 5 € – l’été", "Noël", "CŒUR"]
        {
            assert_eq!(Encoding::doubted(&saved(text, Windows1252)), None, "{text}");
        }
    }

    #[test]
    fn lines_saved_on_two_machines_are_all_read() {
        let bytes = ["x ← 1\n".as_bytes(), b"\xe9t\xe9"].concat();
        assert_eq!(Encoding::of(&bytes).decode(&bytes), "x ← 1\nété");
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
            "Škoda",
            "Žižek",
            "a•b",
            "“oui”",
        ] {
            assert_eq!(Encoding::of(&saved(text, Windows1252)), Windows1252, "{text}");
        }
    }
}
