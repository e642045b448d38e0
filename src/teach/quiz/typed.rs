//! Whether what a student typed says what the program gives, on a keyboard that lacks its signs.

use crate::base::french::{between, fold, without_spaces};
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

/// Compares two outputs. Spaces only count where they part two words, or in a drawing.
pub fn text(printed: &str, typed: &str) -> Likeness {
    let [printed, typed] = [printed, typed].map(|text| Vec::from_iter(lines(text).map(plain)));
    let is_drawing = |line: &str| !line.contains(char::is_alphanumeric);
    let agree = |form: fn(&str) -> String| {
        let is_same = |(printed, typed): (&String, &String)| match is_drawing(printed) {
            true => printed.trim_end() == typed.trim_end(),
            false => follows(&tokens(&form(printed)), &tokens(&form(typed)), |_| false),
        };
        printed.len() == typed.len() && printed.iter().zip(&typed).all(is_same)
    };
    let squeezed = |lines: &[String]| without_spaces(&fold(&lines.concat()));
    let is_cut_alike =
        printed.iter().map(|it| without_spaces(it)).eq(typed.iter().map(|it| without_spaces(it)));
    if agree(str::to_owned) {
        Likeness::Same
    } else if agree(fold) {
        Likeness::Near(MIND_THE_LETTERS)
    } else if is_cut_alike {
        Likeness::Near("Presque : vérifiez les espaces.")
    } else if typed.len() == 1 && printed.len() > 1 && squeezed(&printed) == squeezed(&typed) {
        Likeness::Near("Presque : allez à la ligne là où le programme le fait.")
    } else {
        Likeness::Other
    }
}

/// Compares a value, as a trace prints it.
pub fn value(printed: &str, typed: &str) -> Likeness {
    let (expected, typed) = (parse::literal(printed), &plain(typed.trim()));
    let given = parse::literal(typed.trim_end_matches('.'));
    if let Some((expected, given)) = expected.as_ref().zip(given.as_ref())
        && value::equal(expected, given).unwrap_or(false)
    {
        return Likeness::Same;
    }
    match (expected, given) {
        (Some(Value::True | Value::False), Some(Value::True | Value::False)) => Likeness::Other,
        (Some(Value::True | Value::False), _) => Likeness::Near("Tapez VRAI ou FAUX."),
        (Some(number), given) if number.to_f64().is_some() => {
            match given.and_then(|it| it.to_f64()) {
                Some(given) if is_rounded(printed, typed, given) => Likeness::Same,
                Some(_) => Likeness::Other,
                None => Likeness::Near("Tapez seulement un nombre, en chiffres."),
            }
        }
        _ if printed.starts_with('"') => quoted(&plain(printed), typed),
        _ => container(&plain(printed), typed),
    }
}

/// Whether a real that has many decimals is given with two of them at least.
fn is_rounded(printed: &str, typed: &str, given: f64) -> bool {
    const MANY: usize = 5;
    let decimals = |text: &str| text.split_once(['.', ',']).map_or(0, |(_, rest)| rest.len());
    let places = decimals(typed).min(decimals(printed).saturating_sub(1));
    let is_near = |exact: f64| (exact - given).abs() < 10_f64.powi(-(places as i32));
    decimals(printed) >= MANY && places >= 2 && printed.parse().is_ok_and(is_near)
}

/// A text needs no quotes.
fn quoted(printed: &str, typed: &str) -> Likeness {
    let quotes = [("\"", "\""), ("'", "'"), ("« ", " »"), ("«", "»")];
    let [expected, typed] = [printed, typed].map(|text| between(text, &quotes).unwrap_or(text));
    let bare = |text: &str| fold(text).replace([' ', ','], "");
    match typed {
        _ if typed == expected => Likeness::Same,
        _ if fold(typed) == fold(expected) => Likeness::Near(MIND_THE_LETTERS),
        _ if bare(typed) == bare(expected) => {
            Likeness::Near("Presque : vérifiez les espaces et les virgules.")
        }
        _ => Likeness::Other,
    }
}

/// An array needs neither its outer brackets, nor its commas, nor the quotes of its texts.
fn container(printed: &str, typed: &str) -> Likeness {
    let inner = between(printed, &[("[", "]")]);
    let agrees = |form: fn(&str) -> String| {
        let typed = tokens(&form(&typed.replace(';', ", ").replace(['«', '»'], "\"")));
        let is_optional = |token: &Token| matches!(token, Token::Sign(',' | '"'));
        let mut readings = [printed].into_iter().chain(inner.filter(|it| !it.is_empty()));
        readings.any(|printed| follows(&tokens(&form(printed)), &typed, is_optional))
    };
    if agrees(str::to_owned) {
        Likeness::Same
    } else if agrees(fold) {
        Likeness::Near(MIND_THE_LETTERS)
    } else if printed.contains('{') && !typed.contains('{') {
        Likeness::Near("Écrivez-le comme le programme l'affiche : {nom : valeur, nom : valeur}.")
    } else {
        Likeness::Other
    }
}

fn plain(text: &str) -> String {
    SIGNS.iter().fold(normalize(text), |text, (sign, typed)| text.replace(sign, typed))
}

#[derive(PartialEq)]
enum Token {
    /// Letters, or digits.
    Word(String),
    /// A point or a comma between two digits.
    Joint(char),
    Sign(char),
}

fn tokens(line: &str) -> Vec<Token> {
    let (characters, mut tokens) = (Vec::from_iter(line.chars()), Vec::new());
    for (at, &character) in characters.iter().enumerate() {
        let [previous, next] =
            [at.wrapping_sub(1), at + 1].map(|at| *characters.get(at).unwrap_or(&' '));
        let goes_on = (character.is_alphabetic() && previous.is_alphabetic())
            || (character.is_numeric() && previous.is_numeric());
        match (tokens.last_mut(), character) {
            (Some(Token::Word(word)), _) if goes_on => word.push(character),
            (_, '.' | ',') if previous.is_numeric() && next.is_numeric() => {
                tokens.push(Token::Joint(character))
            }
            _ if character.is_alphanumeric() => tokens.push(Token::Word(character.into())),
            _ if character.is_whitespace() => {}
            _ => tokens.push(Token::Sign(character)),
        }
    }
    tokens
}

/// Whether `typed` has the printed tokens in order, and only lacks optional ones.
fn follows(printed: &[Token], typed: &[Token], is_optional: fn(&Token) -> bool) -> bool {
    let mut typed = typed.iter().peekable();
    let stands_for = |printed: &Token, typed: &Token| match (printed, typed) {
        // A comma between two digits may be a decimal point, or part two values.
        (Token::Joint('.') | Token::Sign(','), Token::Joint(',')) => true,
        _ => printed == typed,
    };
    let is_met =
        |token| typed.next_if(|typed| stands_for(token, typed)).is_some() || is_optional(token);
    printed.iter().all(is_met) && typed.next().is_none()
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
            ("12", '~', "1 2"),
            ("4", '~', "4 euros"),
            ("VRAI", '~', "oui"),
            ("VRAI", '≠', "faux"),
            ("3.33333333333", '=', "3,33"),
            ("3.33333333333", '=', "3.333333333333333"),
            ("0.666666666667", '=', "0,67"),
            ("3.33333333333", '≠', "3,3"),
            ("3.33333333333", '≠', "3,35"),
            ("0.125", '≠', "0,13"),
            ("[\"a\", \"b c\"]", '=', "[a, b c]"),
            ("[\"oui\", \"non\"]", '=', "oui non"),
            ("[12.5, 8]", '=', "[12,5, 8]"),
            ("[[1, 2], [3]]", '=', "[1,2],[3]"),
            ("[[1, 2], [3]]", '≠', "[1,2,3]"),
            ("[-1, 2]", '≠', "1, 2"),
            ("[1, 2]", '≠', "12"),
            ("[]", '≠', "0"),
            ("\"JGV\"", '~', "J G V"),
            ("{nom : \"Zoé\"}", '=', "{nom: Zoé}"),
            ("{nom : \"Zoé\"}", '~', "Eleve(\"Zoé\")"),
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
            ("\"a b\"", '~', "ab"),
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
            ("1 2\n", '~', "12"),
            ("1000000\n", '~', "1 000 000"),
            ("Fin.\n", '≠', "Fin,"),
            (" *\n***\n", '=', " *\n***  "),
            (" *\n***\n", '~', "*\n***"),
            ("*\n**\n", '≠', "**\n*"),
            ("1 2\n", '≠', "1.2"),
            ("1, 2\n", '≠', "1.2"),
            ("-1\n", '≠', "1"),
        ] {
            assert_eq!(sign(text(printed, typed)), expected, "{printed} and {typed}");
        }
    }
}
