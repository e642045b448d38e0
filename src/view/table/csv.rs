//! Rows of CSV. A leading `'` tells a spreadsheet to keep a cell as text.

use std::io;

use csv::{IntoInnerError, Terminator, WriterBuilder};

use super::cell::Cell;
use crate::base::french::{fold, printable};

/// A spreadsheet rounds an integer that has more digits.
const EXACT_DIGITS: usize = 15;
/// The words that a date or a time may hold, of which three letters are enough.
const CALENDAR: &str = "janvier fevrier mars avril mai juin juillet aout septembre octobre \
                        novembre decembre lundi mardi mercredi jeudi vendredi samedi dimanche \
                        january february march april may june july august september october \
                        november december";

/// Only what could run as a formula is marked, as a script reads the rest as it is.
pub fn for_script(cells: &[Cell]) -> io::Result<Vec<u8>> {
    let field = |cell: &Cell| marked_if(&cell.text, !cell.is_number && is_formula(&cell.text));
    record(cells.iter().map(field), b',', Terminator::Any(b'\n'))
}

/// Writes semicolons and decimal commas, and marks what a French spreadsheet would change.
pub fn for_spreadsheet(cells: &[Cell]) -> io::Result<Vec<u8>> {
    record(cells.iter().map(spreadsheet_field), b';', Terminator::CRLF)
}

fn spreadsheet_field(Cell { text, is_number }: &Cell) -> String {
    let digits = text.strip_prefix('-').unwrap_or(text);
    if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        marked_if(text, digits.len() > EXACT_DIGITS || (digits.starts_with('0') && text != "0"))
    } else if *is_number {
        text.replace('.', ",")
    } else {
        marked_if(text, is_formula(text) || is_boolean(text) || is_quantity(text))
    }
}

fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@'])
}

/// `VRAI` and `FAUX` become booleans too, but those show the same.
fn is_boolean(text: &str) -> bool {
    !matches!(text, "VRAI" | "FAUX")
        && matches!(&*fold(text.trim()), "vrai" | "faux" | "true" | "false")
}

/// Whether it could be read as a number, an amount, a date or a time.
fn is_quantity(text: &str) -> bool {
    let text = fold(text.trim());
    let is_sign = |c: char| c.is_ascii_digit() || c.is_whitespace() || ".,/:+-%€$£()".contains(c);
    let follows_digit =
        |word| text.find(word).is_some_and(|at| text[..at].contains(|c: char| c.is_ascii_digit()));
    let is_known = |word| match word {
        "" => true,
        "e" | "t" | "z" | "a" | "p" | "am" | "pm" | "eur" => follows_digit(word),
        _ => word.len() >= 3 && CALENDAR.split_whitespace().any(|known| known.starts_with(word)),
    };
    text.contains(|c: char| c.is_ascii_digit()) && text.split(is_sign).all(is_known)
}

fn marked_if(text: &str, is_marked: bool) -> String {
    format!("{}{}", if is_marked { "'" } else { "" }, printable(text))
}

fn record(
    fields: impl Iterator<Item = String>,
    delimiter: u8,
    terminator: Terminator,
) -> io::Result<Vec<u8>> {
    let mut builder = WriterBuilder::new();
    let mut writer = builder
        .delimiter(delimiter)
        .terminator(terminator)
        .buffer_capacity(256)
        .from_writer(Vec::new());
    writer.write_record(fields)?;
    writer.into_inner().map_err(IntoInnerError::into_error)
}

#[cfg(test)]
mod tests {
    use super::{Cell, spreadsheet_field};

    #[test]
    fn a_text_is_marked_only_if_a_spreadsheet_would_change_it() {
        let field = |text: &str| spreadsheet_field(&Cell::verbatim(text.into()));
        let changed = "007|-0|1/2|1.10|1,5|1e5|  7|12:30|3 PM|50 %|5 €|(5)|1 000|2 mars|déc. \
                       2020|2026-01-02T10:00|vrai|+33";
        for text in changed.split('|') {
            assert_eq!(field(text), format!("'{text}"));
        }
        for text in ["", "0", "-42", "VRAI", "[1, 2]", "P(3)", "↳ 2", "2 pièces", "mars", "\"007\""]
        {
            assert_eq!(field(text), text);
        }
    }
}
