//! Values from the text that a user types.

use super::{Array, Kind, Leaf, Value, integer};
use crate::base::french::fold;
use crate::base::limits;

/// Reads a line of input as the declared type says; without one, as what it looks like.
pub fn input(line: &str, kind: Kind, first_index: i64) -> Option<Value> {
    let trimmed = line.trim();
    let value = match (kind.depth, kind.leaf) {
        (0, Leaf::Any) => literal(trimmed, first_index).or_else(|| Value::text(line).ok())?,
        (0, Leaf::Text) => Value::text(line).ok()?,
        (0, Leaf::Character) => {
            Value::text(if trimmed.is_empty() { line } else { trimmed }).ok()?
        }
        _ => literal(trimmed, first_index)?,
    };
    kind.admits(&value).then_some(value)
}

/// An integer, or a real with a point or a comma.
pub fn number(text: &str) -> Option<Value> {
    let text = text.trim();
    if let Some(magnitude) = text.strip_prefix(['−', '–']) {
        return magnitude
            .starts_with(|c: char| c.is_ascii_digit())
            .then(|| number(&format!("-{magnitude}")))?;
    }
    if let Some(whole) = integer::from_digits(text) {
        return whole.ok();
    }
    let is_digit = |c: char| c.is_ascii_digit();
    let is_plain = text.strip_prefix(['-', '+']).unwrap_or(text).starts_with(is_digit)
        && text.ends_with(is_digit);
    Value::real(is_plain.then(|| text.replacen(',', ".", 1).parse().ok())??).ok()
}

fn literal(text: &str, first_index: i64) -> Option<Value> {
    if !text.starts_with('[') {
        return scalar(text);
    }
    let mut rest = text;
    array(&mut rest, first_index, 0).filter(|_| rest.is_empty())
}

fn scalar(text: &str) -> Option<Value> {
    match text.len() {
        4 if fold(text) == "vrai" => Some(Value::True),
        4 if fold(text) == "faux" => Some(Value::False),
        _ => number(text),
    }
}

/// Reads the array at the start of `rest`, and moves past it.
fn array(rest: &mut &str, first_index: i64, depth: usize) -> Option<Value> {
    *rest = rest.strip_prefix('[').filter(|_| depth < limits::NESTING)?.trim_start();
    let mut cells = Array::new(Vec::new(), first_index).ok()?;
    while !rest.starts_with(']') {
        let cell = if rest.starts_with('[') {
            array(rest, first_index, depth + 1)?
        } else if let Some(quote) = rest.chars().next().filter(|c| matches!(c, '"' | '\'')) {
            let (content, after) = rest[1..].split_once(quote)?;
            *rest = after;
            Value::text(content).ok()?
        } else {
            let (word, after) = rest.split_at(rest.find([',', ';', ']'])?);
            *rest = after;
            scalar(word.trim())?
        };
        cells.extend(&[cell]).ok()?;
        *rest = rest.trim_start();
        if !rest.starts_with(']') {
            *rest = rest.strip_prefix([',', ';'])?.trim_start();
        }
    }
    *rest = &rest[1..];
    Some(cells.into())
}
