//! How much a decoded text looks like French, to choose between encodings that accept any byte.

/// Whether it shows what the accents of other encodings become in Windows-1252.
pub fn looks_garbled(text: &str) -> bool {
    in_context(text).any(is_garbled)
}

/// The characters beyond ASCII that stand where French would have them.
pub fn french_characters(text: &str) -> usize {
    in_context(text).filter(|&around| is_french(around)).count()
}

/// Each character beyond ASCII, between its two neighbours.
fn in_context(text: &str) -> impl Iterator<Item = [char; 3]> {
    text.char_indices().filter(|(_, character)| !character.is_ascii()).map(|(at, character)| {
        let (before, after) = (text[..at].chars().next_back(), text[at..].chars().nth(1));
        [before.unwrap_or(' '), character, after.unwrap_or(' ')]
    })
}

/// `Škoda` and `Nike™` are not: they read as they were written.
fn is_garbled([before, character, after]: [char; 3]) -> bool {
    match character {
        'Š' | 'Ž' => before.is_alphabetic(),
        '“' | '”' | '™' | 'Œ' | 'Õ' => before.is_alphabetic() && after.is_lowercase(),
        _ => character.is_control() || "‚ƒ„†‡ˆ‰‹›˜".contains(character),
    }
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
        '…' => before != ' ' && !after.is_alphabetic(),
        '–' | '—' => !before.is_alphabetic(),
        '€' => !after.is_alphabetic(),
        _ => {
            "«»“”°≤≥≠×÷²".contains(character) && !(before.is_alphabetic() && after.is_alphabetic())
        }
    }
}
