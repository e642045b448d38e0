//! When two programs give the same result, although each words it in its own way.

use crate::value::digest::Digest;

/// A fingerprint of what matters in a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer(u128);

impl Answer {
    /// The numbers of a line in their order or, if it has none, its text.
    pub fn of(line: &str) -> Self {
        let numbers = numbers(line);
        Self::exactly(&if numbers.is_empty() { line.trim().into() } else { numbers.join(" ") })
    }

    pub fn exactly(text: &str) -> Self {
        let mut digest = Digest::new(0);
        digest.text(text);
        Self(digest.finish())
    }
}

/// Each number as it would be written at its shortest, so that `2.50` and `2.5` are one.
fn numbers(line: &str) -> Vec<String> {
    let digits = |text: &str| text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
    let (mut numbers, mut from) = (Vec::new(), 0);
    while let Some(start) = line[from..].find(|c: char| c.is_ascii_digit()).map(|at| from + at) {
        let point = start + digits(&line[start..]);
        let fraction = line[point..].strip_prefix('.').map_or("", |rest| &rest[..digits(rest)]);
        from = point + if fraction.is_empty() { 0 } else { 1 + fraction.len() };
        // The dash of `3-4` is no sign.
        let is_negative = line[..start]
            .strip_suffix('-')
            .is_some_and(|before| !before.ends_with(char::is_alphanumeric));
        let (whole, fraction) =
            (line[start..point].trim_start_matches('0'), fraction.trim_end_matches('0'));
        numbers.push(format!("{}0{whole}.{fraction}", if is_negative { "-" } else { "" }));
    }
    numbers
}

#[cfg(test)]
mod tests {
    use super::Answer;

    #[test]
    fn results_agree_by_their_numbers_or_else_by_their_text() {
        let agree = |first, second| Answer::of(first) == Answer::of(second);
        assert!(agree("total : 2 pièces.", "optimum : 2"));
        assert!(agree("2.50 et 3", "[2.5, 3.0]"));
        assert!(agree("oui", "oui"));
        for (first, second) in
            [("1 2", "2 1"), ("-2", "2"), ("1 2", "12"), ("1.2", "1 2"), ("oui", "non"), ("0", "")]
        {
            assert!(!agree(first, second), "{first} / {second}");
        }
    }
}
