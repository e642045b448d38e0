//! Small rules of written French: accents, plurals, lists and near misses.

use std::fmt::Display;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

pub const IN_LETTERS: [&str; 11] =
    ["zéro", "un", "deux", "trois", "quatre", "cinq", "six", "sept", "huit", "neuf", "dix"];

/// A word without case or accents, the form in which keywords and function names compare.
pub fn fold(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    let mut folded = String::with_capacity(word.len());
    for character in word.chars() {
        match character {
            _ if character.is_ascii() => folded.push(character.to_ascii_lowercase()),
            // The commonest need no table.
            'é' | 'è' | 'ê' | 'É' => folded.push('e'),
            'à' => folded.push('a'),
            _ => {
                folded.extend(without_accents([character].into_iter()).flat_map(char::to_lowercase))
            }
        }
    }
    folded
}

/// Takes the accents off letters only: decomposing `≠` would turn it into `=`.
pub fn without_accents(text: impl Iterator<Item = char>) -> impl Iterator<Item = char> {
    text.filter(|&c| !is_combining_mark(c)).map(|c| {
        if c.is_ascii() || !c.is_alphabetic() {
            return c;
        }
        let mut parts = std::iter::once(c).nfd();
        let base = parts.next().unwrap_or(c);
        if parts.all(is_combining_mark) { base } else { c }
    })
}

pub fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

/// What stands between the first pair of signs that opens and closes a text.
pub fn between<'t>(text: &'t str, pairs: &[(&str, &str)]) -> Option<&'t str> {
    pairs.iter().find_map(|(opener, closer)| text.strip_prefix(opener)?.strip_suffix(closer))
}

/// `1 appel`, `24 appels`. Zero is singular in French.
pub fn count(number: impl TryInto<u64> + Display + Copy, noun: &str) -> String {
    let plural = number.try_into().is_ok_and(|number| number > 1) && !noun.ends_with(['s', 'x']);
    format!("{number} {noun}{}", if plural { "s" } else { "" })
}

/// `1 250 000`.
pub fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{} {:03}", grouped(number / 1000), number % 1000)
    }
}

/// `12,5`.
pub fn decimal(number: f64) -> String {
    number.to_string().replace('.', ",")
}

/// `un million`, `50 millions`, for a round number.
pub fn millions(number: u64) -> String {
    let millions = number / 1_000_000;
    let written =
        IN_LETTERS.get(millions as usize).map_or(millions.to_string(), |&word| word.into());
    format!("{written} million{}", if millions > 1 { "s" } else { "" })
}

/// `64 Mio`, `1 Gio`, for a round size.
pub fn size(bytes: usize) -> String {
    if bytes >= 1 << 30 { format!("{} Gio", bytes >> 30) } else { format!("{} Mio", bytes >> 20) }
}

/// `a, b et c`.
pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} et {last}", items.join(", ")) }
}

/// The start of a text, ending in `…` if more than `width` characters long.
pub fn shorten(text: &str, width: usize) -> String {
    let mut characters = text.chars();
    let mut start: String = characters.by_ref().take(width).collect();
    if characters.next().is_some() {
        start.pop();
        start.push('…');
    }
    start
}

/// A piece of the user's text inside a sentence.
pub fn quote(text: &str) -> String {
    format!("« {} »", shorten(text, 60))
}

/// A text in which no line can start with a closing sign, or end with an opening one.
pub fn unbreakable(text: &str) -> String {
    let bind = |text: String, sign| text.replace(&format!(" {sign}"), &format!("\u{a0}{sign}"));
    "»:;?!%".chars().fold(text.replace("« ", "«\u{a0}"), bind)
}

/// The candidate that `word` most plausibly misspells, if any is close enough.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let fold = |word| fold(word).replace('œ', "oe");
    let word = fold(word);
    let length = word.chars().count();
    let tolerance = match length {
        0..=2 => 0,
        3..=5 => 1,
        6..=40 => 2,
        _ => return None,
    };
    candidates
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= tolerance)
        .map(|candidate| (strsim::osa_distance(&word, &fold(candidate)), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// `Vouliez-vous écrire « x » ?`, if there is a suggestion.
pub fn suggest(nearest: Option<impl AsRef<str>>) -> Option<String> {
    nearest.map(|word| format!("Vouliez-vous écrire {} ?", quote(word.as_ref())))
}

/// Text that is safe to send to a terminal: control characters become visible signs.
pub fn printable(text: &str) -> String {
    text.chars().map(visible).collect()
}

/// The sign that stands for a character which would act on a terminal; others are unchanged.
pub fn visible(character: char) -> char {
    const CONTROL_PICTURES: u32 = 0x2400;
    match character {
        '\0'..='\x1f' => char::from_u32(CONTROL_PICTURES + u32::from(character)).unwrap_or('�'),
        '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '�',
        _ => character,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_leaves_signs_and_other_scripts_whole() {
        assert_eq!(fold("ÉCRIRE≠Çà한"), "ecrire≠ca한");
    }

    #[test]
    fn short_words_get_no_wild_suggestion() {
        assert_eq!(nearest("x", ["y"]), None);
        assert_eq!(nearest("meileur", ["milieu", "meilleur"]), Some("meilleur"));
    }

    #[test]
    fn plurals_follow_french_usage() {
        assert_eq!(
            [count(0, "case"), count(2, "case"), count(2, "pas")],
            ["0 case", "2 cases", "2 pas"]
        );
    }
}
