//! Whether what a student typed says what the program gives, on a keyboard that lacks its signs.

use crate::base::french::fold;
use crate::base::source::normalize;
use crate::value::{self, Value, parse};

/// Each sign that a program may print, and what stands for it.
#[rustfmt::skip]
const SIGNS: [(&str, &str); 12] = [
    ("→", "->"), ("←", "<-"), ("≤", "<="), ("≥", ">="), ("≠", "<>"), ("∞", "infini"), ("×", "x"),
    ("−", "-"), ("’", "'"), ("…", "..."), ("“", "\""), ("”", "\""),
];

const MIND_THE_LETTERS: &str = "Presque : vérifiez les majuscules et les accents.";

#[derive(Debug, PartialEq, Eq)]
pub enum Likeness {
    Same,
    /// Only its form is wrong. The advice is in French.
    Near(&'static str),
    Other,
}

/// The lines that are not blank.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.trim().is_empty())
}

/// Compares two outputs. Spaces only count where they part two words.
pub fn text(printed: &str, typed: &str) -> Likeness {
    let [printed, typed] = [printed, typed].map(|text| Vec::from_iter(lines(text).map(words)));
    // A student may write a comma for a decimal point.
    let agree = |printed: &[String], typed: &[String], form: fn(&str) -> String| {
        let is_same = |(it, typed): (&String, &String)| {
            form(it) == form(typed) || (it == "." && typed == ",")
        };
        printed.len() == typed.len() && printed.iter().zip(typed).all(is_same)
    };
    let (all_printed, all_typed) = (printed.concat(), typed.concat());
    if !agree(&all_printed, &all_typed, fold) {
        Likeness::Other
    } else if !agree(&all_printed, &all_typed, str::to_owned) {
        Likeness::Near(MIND_THE_LETTERS)
    } else if !printed.iter().map(Vec::len).eq(typed.iter().map(Vec::len)) {
        Likeness::Near("Presque : allez à la ligne là où le programme le fait.")
    } else {
        Likeness::Same
    }
}

/// Compares a value, as a trace prints it. A text needs no quotes, and an array no brackets.
pub fn value(printed: &str, typed: &str) -> Likeness {
    let typed = &plain(typed.trim());
    if let Some(expected) = printed.strip_prefix('"').and_then(|it| it.strip_suffix('"')) {
        let expected = plain(expected);
        let unquoted = |(opener, closer)| typed.strip_prefix(opener)?.strip_suffix(closer);
        let quotes = [("\"", "\""), ("'", "'"), ("« ", " »"), ("«", "»")];
        return match quotes.into_iter().find_map(unquoted).unwrap_or(typed) {
            inner if inner == expected => Likeness::Same,
            inner if fold(inner) == fold(&expected) => Likeness::Near(MIND_THE_LETTERS),
            _ => Likeness::Other,
        };
    }
    let Some(expected) = parse::literal(printed) else { return text(printed, typed) };
    let mut readings = vec![typed.clone()];
    if matches!(expected, Value::Array(_)) && !typed.starts_with('[') {
        let spaced = Vec::from_iter(typed.split_whitespace()).join(";");
        readings.extend([format!("[{typed}]"), format!("[{spaced}]")]);
    }
    let mut values = readings.iter().filter_map(|reading| parse::literal(reading));
    let is_same = values.any(|value| value::equal(&expected, &value).unwrap_or(false));
    if is_same { Likeness::Same } else { Likeness::Other }
}

fn plain(text: &str) -> String {
    SIGNS.iter().fold(normalize(text), |text, (sign, typed)| text.replace(sign, typed))
}

/// Each word, number or sign of a line.
fn words(line: &str) -> Vec<String> {
    let (characters, mut words) = (Vec::from_iter(plain(line).chars()), Vec::<String>::new());
    for (at, &character) in characters.iter().enumerate() {
        let previous = at.checked_sub(1).map_or(' ', |before| characters[before]);
        let goes_on = (character.is_alphabetic() && previous.is_alphabetic())
            || (character.is_numeric() && previous.is_numeric());
        match words.last_mut() {
            Some(word) if goes_on => word.push(character),
            _ if character.is_whitespace() => {}
            _ => words.push(character.into()),
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::{Likeness, text, value};

    fn sign(likeness: Likeness) -> char {
        match likeness {
            Likeness::Same => '=',
            Likeness::Near(_) => '~',
            Likeness::Other => '≠',
        }
    }

    #[test]
    fn a_value_is_read_as_a_student_types_it() {
        for (printed, expected, typed) in [
            ("1.5", '=', "1,5"),
            ("3", '=', " 3,0 "),
            ("1048575", '=', "1 048 575"),
            ("-2", '=', "−2"),
            ("-2", '≠', "2"),
            ("12", '≠', "1 2"),
            ("VRAI", '=', "vrai"),
            ("∞", '=', "infini"),
            ("[3, 3]", '=', "3,3"),
            ("[3, 3]", '=', "3 3"),
            ("[1.5, 2]", '=', "[1,5 ; 2]"),
            ("[3, 4]", '≠', "[4, 3]"),
            ("[3, 4]", '≠', "[3, 4, 4]"),
            ("[1.5]", '≠', "[1, 5]"),
            ("\"JGV\"", '=', "JGV"),
            ("\"été\"", '=', "« été »"),
            ("\"JGV\"", '~', "jgv"),
            ("\"a b\"", '≠', "ab"),
            ("{\"a\" : 1}", '=', "{\"a\":1}"),
        ] {
            assert_eq!(sign(value(printed, typed)), expected, "{printed} and {typed}");
        }
    }

    #[test]
    fn an_output_is_compared_by_its_words() {
        for (printed, expected, typed) in [
            ("disque 1 : A → C\n", '=', "disque 1: A->C"),
            ("a\n\n  2.5\n", '=', "a\r\n2,5"),
            ("1\n2\n", '~', "1 2"),
            ("2 pièces\n", '~', "2 Pieces"),
            ("1 2\n", '≠', "12"),
            ("1 2\n", '≠', "1.2"),
            ("1, 2\n", '≠', "1.2"),
            ("-1\n", '≠', "1"),
        ] {
            assert_eq!(sign(text(printed, typed)), expected, "{printed} and {typed}");
        }
    }
}
