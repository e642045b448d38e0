//! The numbers and the words of a line of output.

use std::collections::HashSet;
use std::fmt;
use std::ops::Range;
use std::sync::LazyLock;

use crate::base::french::fold;

/// How far apart two reals may be, as a share of the larger, and still be one.
const TOLERANCE: f64 = 1e-9;
/// Words that any sentence may hold, and that change nothing to what it says.
const FILLERS: &str = "a au aux avec c ce cet cette d dans de des donc du egal egale elle en \
    entier entiers est et fait font il j je l la le les leur n nb ne nombre nombres on ont par \
    pour qu que qui reponse resultat sa se ses soit son sont sur ta ton tu un une valeur vaut \
    voici vos votre vous y";

#[derive(Clone, Debug)]
pub struct Number {
    pub range: Range<usize>,
    value: f64,
    /// The digits of a number written as an integer, which may be too large for a real.
    digits: Option<String>,
    decimals: usize,
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        match (&self.digits, &other.digits) {
            (Some(own), Some(others)) => own == others,
            _ => {
                let gap = (self.value - other.value).abs();
                gap.is_finite() && gap <= TOLERANCE * self.value.abs().max(other.value.abs())
            }
        }
    }
}

impl From<i32> for Number {
    fn from(whole: i32) -> Self {
        Self { range: 0..0, value: whole.into(), digits: Some(whole.to_string()), decimals: 0 }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.digits {
            Some(digits) => out.write_str(digits),
            None => write!(out, "{}", self.value),
        }
    }
}

impl Number {
    pub fn is_within(&self, other: &Self, tolerance: Option<f64>) -> bool {
        self == other || tolerance.is_some_and(|it| are_within(self.value, other.value, it))
    }

    /// Whether it is within the tolerance or, where there is none, rounded otherwise.
    pub fn is_about(&self, other: &Self, tolerance: Option<f64>) -> bool {
        let is_noise = (self.has_decimals() || other.has_decimals())
            && (self.value - other.value).abs() < 1e-6;
        self.is_within(other, tolerance)
            || (tolerance.is_none()
                && (is_noise || self.shortening_of(other).or(other.shortening_of(self)).is_some()))
    }

    /// If it is the other with fewer decimals, how many it has, and whether it is rounded or cut.
    pub fn shortening_of(&self, fine: &Self) -> Option<(usize, bool)> {
        // Rounded to two decimals, 11.999 prints as 12.
        let decimals = if self.decimals == 0 { 2 } else { self.decimals };
        let (gap, unit) = ((self.value - fine.value).abs(), 0.1_f64.powi(decimals as i32));
        let is_cut = self.value.abs() < fine.value.abs() && gap < unit;
        let is_rounded = gap < 0.501 * unit;
        (decimals < fine.decimals && (is_rounded || is_cut)).then_some((decimals, is_rounded))
    }

    /// Whether it is so many large units and so many small ones, in either unit.
    pub fn is_made_of(&self, large: &Self, small: &Self) -> bool {
        let is = |value: f64| (value - self.value).abs() < 1e-6;
        [60.0, 100.0].into_iter().any(|ratio| {
            (1.0..ratio).contains(&small.value)
                && (is(large.value + small.value / ratio) || is(large.value * ratio + small.value))
        })
    }

    pub fn is_opposite_of(&self, other: &Self) -> bool {
        self.value == -other.value
    }

    pub fn is_negative(&self) -> bool {
        self.value < 0.0
    }

    pub fn has_decimals(&self) -> bool {
        self.decimals > 0
    }

    /// Whether words often stand for it, or it for words: « aucun », « absent », « un seul ».
    pub fn is_small(&self) -> bool {
        [-1.0, 0.0, 1.0].contains(&self.value)
    }
}

/// Whether two numbers are at most `tolerance` apart, as they are written in decimal.
pub fn are_within(first: f64, second: f64, tolerance: f64) -> bool {
    // Past that, a real no longer tells one integer from the next.
    const EXACT: f64 = 1e15;
    first.abs() < EXACT
        && (first - second).abs() <= tolerance + 4.0 * f64::EPSILON * first.abs().max(tolerance)
}

/// The line with `#` for each number, and the numbers. With `has_decimal_commas`, `2,5` is one
/// number, although `1,2,3` is still three.
pub fn numbers_in(line: &str, has_decimal_commas: bool) -> (String, Vec<Number>) {
    let (mut shape, mut numbers, mut from) = (String::new(), Vec::new(), 0);
    while let Some(first) = line[from..].find(|c: char| c.is_ascii_digit()).map(|at| from + at) {
        let number = number_at(line, first, has_decimal_commas);
        if ends_a_name(line, &number.range) {
            shape += &line[from..number.range.end];
            from = number.range.end;
            continue;
        }
        shape.extend([&line[from..number.range.start], "#"]);
        from = number.range.end;
        numbers.push(number);
    }
    (shape + &line[from..], numbers)
}

/// The numbers of an input or of a claim. In an array, a comma is no decimal one.
pub fn typed_numbers(text: &str) -> Vec<Number> {
    numbers_in(text, !text.contains('[')).1
}

pub fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// Whether the digits end a name, as the 1 of `x1 = 3` does.
fn ends_a_name(line: &str, digits: &Range<usize>) -> bool {
    let (before, after) = (&line[..digits.start], line[digits.end..].trim_start());
    let is_in_name = |c: char| c.is_alphabetic() || c == '_';
    before.ends_with(is_in_name)
        && !before.trim_end_matches(is_in_name).ends_with(|c: char| c.is_ascii_digit())
        && ["=", ":", "vaut "].iter().any(|sign| after.starts_with(sign))
}

fn number_at(line: &str, first: usize, has_decimal_commas: bool) -> Number {
    let is_digit = |c: char| c.is_ascii_digit();
    let digits_end = |at: usize| line[at..].find(|c| !is_digit(c)).map_or(line.len(), |n| at + n);
    let past = |at: usize, mark: &str| {
        let rest = line[at..].strip_prefix(mark)?;
        rest.starts_with(is_digit).then(|| digits_end(at + mark.len()))
    };
    let point = digits_end(first);
    let follows_comma =
        line[..first].strip_suffix(',').is_some_and(|rest| rest.ends_with(is_digit));
    let is_decimal = |end: &usize| {
        has_decimal_commas && !follows_comma && past(*end, ",").or(past(*end, ".")).is_none()
    };
    let fraction = past(point, ".").or(past(point, ",").filter(is_decimal)).unwrap_or(point);
    let end = ["e", "e-", "e+"].iter().find_map(|mark| past(fraction, mark)).unwrap_or(fraction);
    // The dash of `3-4` is no sign.
    let is_sign = |before: &&str| !before.ends_with(|c: char| c.is_ascii_digit() || c == '-');
    let start = line[..first].strip_suffix(['-', '−']).filter(is_sign).map_or(first, str::len);

    let (sign, whole) =
        (if start < first { "-" } else { "" }, line[first..point].trim_start_matches('0'));
    Number {
        range: start..end,
        value: format!("{sign}{}", line[first..end].replace(',', ".")).parse().unwrap_or(0.0),
        digits: (end == point)
            .then(|| if whole.is_empty() { "0".into() } else { [sign, whole].concat() }),
        decimals: (fraction - point).saturating_sub(1),
    }
}

/// The words of a line, without case or accents.
pub fn words_in(line: &str) -> Vec<String> {
    let words = line.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(plain).collect()
}

/// The words of a line, each with its place. A unit is a word of its own in `2h`, but `x1` is one.
pub fn placed_words(line: &str) -> Vec<(String, Range<usize>)> {
    let (mut words, mut from) = (Vec::new(), 0);
    let numbers = numbers_in(line, false).1.into_iter().map(|number| number.range);
    for number in numbers.chain(std::iter::once(line.len()..line.len())) {
        let gap = line[from..number.start].split(|c: char| !c.is_alphanumeric());
        for word in gap.chain([&line[number.clone()]]).filter(|word| !word.is_empty()) {
            let start = word.as_ptr().addr() - line.as_ptr().addr();
            words.push((plain(word), start..start + word.len()));
        }
        from = number.end;
    }
    words
}

pub fn plain(word: &str) -> String {
    fold(word).replace('œ', "oe").replace('æ', "ae")
}

pub fn is_filler(word: &str) -> bool {
    static ALL: LazyLock<HashSet<&str>> = LazyLock::new(|| FILLERS.split(' ').collect());
    ALL.contains(word)
}

/// Whether two folded words are one, but for the mark of a feminine or of a plural, or for a
/// double letter.
pub fn agree(first: &str, second: &str) -> bool {
    if first.chars().next() != second.chars().next() {
        return false;
    }
    let stem = |word: &str| {
        let mut letters = Vec::from_iter(word.chars());
        letters.dedup();
        let word = String::from_iter(letters);
        let endings = [("euses", ""), ("euse", ""), ("eux", ""), ("ives", "if"), ("ive", "if")];
        let short =
            endings.into_iter().chain([("es", ""), ("e", ""), ("s", "")]).find_map(|(old, new)| {
                Some(word.strip_suffix(old).filter(|stem| stem.len() > 2)?.to_owned() + new)
            });
        short.unwrap_or(word)
    };
    // A stem may itself end as a plural does: `admis` and `admise`.
    let (own, other) = (stem(first), stem(second));
    own == other || stem(&own) == other || own == stem(&other)
}
