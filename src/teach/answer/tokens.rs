//! The numbers and the words of a line of output.

use std::ops::Range;

use crate::base::french::fold;

/// How far apart two reals may be, as a share of the larger, and still be one.
const TOLERANCE: f64 = 1e-9;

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

impl Number {
    /// Whether one is the other, cut or rounded to fewer decimals.
    pub fn rounds_like(&self, other: &Self) -> bool {
        let (coarse, fine) =
            if self.decimals < other.decimals { (self, other) } else { (other, self) };
        let (gap, unit) = ((coarse.value - fine.value).abs(), 0.1_f64.powi(coarse.decimals as i32));
        let reach = if coarse.value.abs() < fine.value.abs() { unit } else { 0.501 * unit };
        let is_shorter = (1..fine.decimals).contains(&coarse.decimals);
        (is_shorter && gap < reach) || (gap < 1e-6 && fine.decimals > 0)
    }

    pub fn is_opposite_of(&self, other: &Self) -> bool {
        self.value < 0.0 && self.value == -other.value
    }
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
    let is_sign = |before: &&str| !before.ends_with(|c: char| c.is_alphanumeric() || c == '-');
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
    let folded = fold(line).replace('œ', "oe").replace('æ', "ae");
    let words = folded.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

/// Whether two folded words are one, but for the mark of a feminine or of a plural.
pub fn agree(first: &str, second: &str) -> bool {
    let extends = |long: &str, short: &str| {
        short.len() > 2
            && long.strip_prefix(short).is_some_and(|end| matches!(end, "e" | "s" | "es"))
    };
    first == second || extends(first, second) || extends(second, first)
}
