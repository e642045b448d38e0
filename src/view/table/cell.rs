//! One cell of a table.

pub struct Cell {
    pub(super) text: String,
    pub(super) is_number: bool,
}

impl Cell {
    /// A text of the user's, which stays one even if it spells a number.
    pub fn verbatim(text: String) -> Self {
        Self { text, is_number: false }
    }
}

/// Makes a cell of what `algo` itself writes, where a program's texts are in quotes.
impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self { is_number: is_number(&text), text }
    }
}

pub fn is_number(text: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    text.strip_prefix('-').unwrap_or(text).starts_with(is_digit)
        && text.ends_with(is_digit)
        && text.parse::<f64>().is_ok()
}
