//! Values as `Écrire` prints them, and abbreviated for messages and traces.

use std::fmt::Write;

use super::digest::is_printed_whole;
use super::meter::{self, Visit};
use super::{Handle, Value};
use crate::base::diagnostic::Fallible;
use crate::base::french;

const SIGNIFICANT_DIGITS: usize = 12;

/// Appends one line of `Écrire`, without its end.
pub fn write_items(out: &mut String, items: &[Value]) -> Fallible<()> {
    let is_shown = |item: &&Value| !matches!(item, Value::Text(text) if text.chars().is_empty());
    let mut items = items.iter().filter(is_shown).peekable();
    let mut visit = Visit::new();
    while let Some(item) = items.next() {
        let (joint, left) = (out.len(), out.chars().next_back());
        write_bare(out, item, &mut visit)?;
        if let (Some(left), Some(right)) = (left, out[joint..].chars().next())
            && !is_tight_end(left)
            && !is_tight_start(right, items.peek().is_none())
        {
            out.insert(joint, ' ');
        }
    }
    Ok(())
}

/// Whether `Écrire` puts no space before an item that starts with this character.
pub fn is_tight_start(first: char, is_last_item: bool) -> bool {
    matches!(first, ')' | ']' | ',') || (is_last_item && first == '.') || first.is_whitespace()
}

/// Whether `Écrire` puts no space after an item that ends with this character.
pub fn is_tight_end(last: char) -> bool {
    matches!(last, '(' | '[' | '\'' | '’') || last.is_whitespace()
}

/// A value as the text that `Écrire` would print.
pub fn to_text(value: &Value) -> Fallible<Value> {
    match value {
        Value::Char(_) | Value::Text(_) => Ok(value.clone()),
        Value::Int(number) => Value::text(itoa::Buffer::new().format(*number)),
        _ => Value::text(&quoted(value)?),
    }
}

/// A whole value, with a text in its quotes.
pub fn quoted(value: &Value) -> Fallible<String> {
    let mut out = String::new();
    write_quoted(&mut out, value, &mut Visit::new())?;
    Ok(out)
}

fn write_bare(out: &mut String, value: &Value, visit: &mut Visit) -> Fallible<()> {
    let Some(chars) = value.chars() else { return write_quoted(out, value, visit) };
    visit.count(chars.len() / 4)?;
    meter::make_room(out.len() + chars.len())?;
    out.extend(chars.iter());
    Ok(())
}

fn write_quoted(out: &mut String, value: &Value, visit: &mut Visit) -> Fallible<()> {
    match value {
        Value::Char(_) | Value::Text(_) => {
            out.push('"');
            write_bare(out, value, visit)?;
            out.push('"');
        }
        Value::Array(_) | Value::Record(_) | Value::Dictionary(_) | Value::Several(_) => {
            write_container(out, value, visit)?
        }
        Value::Big(big) => {
            // Decimal digits cost more than linear time.
            visit.count(big.digits() * (1 + big.digits() / 100_000))?;
            meter::work(big.digits() * 20);
            let _ = write!(out, "{}", big.get());
        }
        Value::Int(number) => out.push_str(itoa::Buffer::new().format(*number)),
        Value::Real(real) => {
            meter::work(40);
            visit.count(usize::from(real.get().fract() != 0.0) * 3)?;
            write_real(out, real.get());
        }
        Value::True => out.push_str("VRAI"),
        Value::False => out.push_str("FAUX"),
        Value::Unset => out.push('?'),
        Value::Null => out.push_str("Vide"),
        Value::Pointer(address) => _ = write!(out, "{address}"),
        Value::File(Handle(0)) => out.push_str("fichier non ouvert"),
        Value::File(Handle(rank)) => _ = write!(out, "fichier n° {rank}"),
        Value::Infinity => out.push('∞'),
        Value::MinusInfinity => out.push_str("-∞"),
    }
    Ok(())
}

/// Works in a loop, as a list may be deeper than any stack.
fn write_container(out: &mut String, value: &Value, visit: &mut Visit) -> Fallible<()> {
    let mut open = Vec::new();
    let (mut next, mut depth) = (value, 0);
    loop {
        match brackets(next) {
            Some([opener, closer]) => {
                out.push(opener);
                open.push((next, next.parts().enumerate(), closer, next.depth_of_parts(depth)?));
            }
            None => write_quoted(out, next, visit)?,
        }
        (next, depth) = loop {
            let Some((container, parts, closer, depth)) = open.last_mut() else { return Ok(()) };
            if let Some((position, part)) = parts.next() {
                visit.count(1)?;
                write_lead(out, container, position);
                break (part, *depth);
            }
            out.push(*closer);
            open.pop();
        };
    }
}

fn brackets(value: &Value) -> Option<[char; 2]> {
    match value {
        Value::Array(_) => Some(['[', ']']),
        Value::Record(_) | Value::Dictionary(_) => Some(['{', '}']),
        Value::Several(_) => Some(['(', ')']),
        _ => None,
    }
}

/// What comes before one of a container's parts.
fn write_lead(out: &mut String, container: &Value, position: usize) {
    match container {
        Value::Dictionary(_) if position % 2 == 1 => out.push_str(" : "),
        _ if position > 0 => out.push_str(", "),
        _ => {}
    }
    if let Value::Record(record) = container {
        out.push_str(&record.layout.fields[position]);
        out.push_str(": ");
    }
}

fn write_real(out: &mut String, number: f64) {
    if is_printed_whole(number) {
        return out.push_str(itoa::Buffer::new().format(number as i64));
    }
    if number < 0.0 {
        out.push('-');
    }
    // No digit is lost before the point.
    let before_point = (number.abs() as u64).checked_ilog10().unwrap_or(0) as usize + 1;
    let shown =
        if number.abs() < 1e15 { before_point.max(SIGNIFICANT_DIGITS) } else { SIGNIFICANT_DIGITS };
    let (digits, exponent) = digits_and_exponent(&format!("{:.*e}", shown - 1, number.abs()));
    let digits = digits.trim_end_matches('0');
    let _ = match usize::try_from(exponent + 1) {
        _ if !(-6..15).contains(&exponent) => {
            let (first, rest) = digits.split_at(1);
            write!(out, "{first}{}{rest}e{exponent}", if rest.is_empty() { "" } else { "." })
        }
        Ok(whole @ 1..) if digits.len() > whole => {
            write!(out, "{}.{}", &digits[..whole], &digits[whole..])
        }
        Ok(whole @ 1..) => write!(out, "{digits:0<whole$}"),
        _ => write!(out, "0.{}{digits}", "0".repeat(exponent.unsigned_abs() as usize - 1)),
    };
}

/// A real as `Écrire` prints it.
pub fn real(number: f64) -> String {
    let mut out = String::new();
    write_real(&mut out, number);
    out
}

/// A coordinate, to five digits or to the unit, without the dust that turning leaves around zero.
pub fn brief(number: f64) -> String {
    real(match number.abs() {
        ..1e-9 => 0.0,
        1e4.. => number.round(),
        _ => format!("{number:.4e}").parse().unwrap_or(number),
    })
}

pub fn position([x, y]: [f64; 2]) -> String {
    format!("({}, {})", brief(x), brief(y))
}

/// Splits `1.25e3` into `125` and 3.
pub fn digits_and_exponent(scientific: &str) -> (String, i32) {
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or((scientific, "0"));
    (mantissa.replace('.', ""), exponent.parse().unwrap_or(0))
}

/// A value on one line of about `width` characters at most, in a time that does not depend on its
/// size.
pub fn abbreviated(value: &Value, width: usize) -> String {
    let mut out = String::new();
    write_abbreviated(&mut out, value, width);
    out
}

/// Returns whether the value was written whole.
fn write_abbreviated(out: &mut String, value: &Value, width: usize) -> bool {
    match value {
        // With the names of their fields, hardly two nodes of a list or of a tree would fit.
        Value::Record(record) if record.fields.iter().any(|field| record.links_by(field)) => {
            out.extend([&french::shorten(&record.layout.name, 30), "("]);
            let lead =
                |out: &mut String, position| out.push_str(if position > 0 { ", " } else { "" });
            write_parts(out, value, lead, width, ')')
        }
        _ if let Some([open, close]) = brackets(value) => {
            out.push(open);
            write_parts(out, value, |out, position| write_lead(out, value, position), width, close)
        }
        Value::Char(_) | Value::Text(_) => {
            let chars = value.chars();
            let chars = chars.as_deref().unwrap_or_default();
            let room = width.saturating_sub(out.len()).max(12);
            out.push('"');
            for &character in chars.iter().take(room) {
                match character {
                    '\n' => out.push_str("\\n"),
                    '\t' => out.push_str("\\t"),
                    _ => out.push(french::visible(character)),
                }
            }
            out.push_str(if chars.len() > room { "…\"" } else { "\"" });
            chars.len() <= room
        }
        Value::Big(big) if big.digits() > width => {
            let log10 = big.log2() * std::f64::consts::LOG10_2;
            let sign = if big.to_f64() < 0.0 { "-" } else { "" };
            // 9.99999 rounds to 10, which belongs to the next power.
            let (digits, carry) =
                digits_and_exponent(&format!("{:.4e}", libm::exp10(log10.fract())));
            let ((first, rest), exponent) = (digits.split_at(1), log10.floor() + f64::from(carry));
            let _ = write!(out, "≈{sign}{first}.{rest}e{exponent}");
            true
        }
        _ => write_quoted(out, value, &mut Visit::new()).is_ok(),
    }
}

fn write_parts(
    out: &mut String,
    container: &Value,
    lead: impl Fn(&mut String, usize),
    width: usize,
    closer: char,
) -> bool {
    let is_whole = container.parts().enumerate().all(|(position, part)| {
        lead(out, position);
        let has_room = out.len() < width;
        if !has_room {
            out.push('…');
        }
        has_room && write_abbreviated(out, part, width)
    });
    out.push(closer);
    is_whole
}

/// A call with its arguments, abbreviated: `Rendre(3)`.
pub fn call(name: &str, arguments: &[Value]) -> String {
    const SHOWN: usize = 12;
    let shown = arguments.iter().take(SHOWN).map(|argument| abbreviated(argument, 40));
    let shown: Vec<String> = shown.chain((arguments.len() > SHOWN).then(|| "…".into())).collect();
    format!("{}({})", french::shorten(name, 60), shown.join(", "))
}
