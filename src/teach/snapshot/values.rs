//! Values as a snapshot writes them: exact when short, else their start and a digest of the whole.

use std::fmt::Write;

use super::ruler::Ruler;
use super::{Format, Rulers, escape};
use crate::base::limits::format_1;
use crate::value::Value;
use crate::value::digest::{Digest, is_printed_whole};

pub fn written(value: &Value, format: Format, digest: &mut Digest, rulers: &mut Rulers) -> String {
    let mut text = String::new();
    if write(&mut text, value).is_none() {
        let mut ruler = Ruler::default();
        if rulers.has_room(format) {
            digest.value_by_parts(value, &mut |digest| ruler.advance(digest));
        } else {
            digest.value(value);
        }
        let _ = write!(text, "… {}", rulers.mark(digest, ruler));
    }
    text
}

/// `None` once the value has been cut.
fn write(out: &mut String, value: &Value) -> Option<()> {
    if out.len() > format_1::VALUE_BYTES {
        return None;
    }
    match value {
        Value::Unset => out.push('?'),
        Value::False => out.push_str("FAUX"),
        Value::True => out.push_str("VRAI"),
        Value::Null => out.push_str("Vide"),
        Value::Infinity => out.push('∞'),
        Value::MinusInfinity => out.push_str("-∞"),
        Value::Int(number) => write!(out, "{number}").ok()?,
        Value::Big(big) if big.bits() <= format_1::INTEGER_BITS => {
            write!(out, "{}", big.get()).ok()?
        }
        Value::Big(_) => return None,
        Value::Pointer(address) => write!(out, "{address}").ok()?,
        Value::File(_) => out.push_str("fichier"),
        Value::Real(real) if is_printed_whole(real.get()) => {
            write!(out, "{}", real.get() as i64).ok()?
        }
        Value::Real(real) if (1e-6..1e15).contains(&real.get().abs()) => {
            write!(out, "{}", real.get()).ok()?
        }
        Value::Real(real) => write!(out, "{:e}", real.get()).ok()?,
        Value::Char(_) | Value::Text(_) => {
            let chars = value.chars()?;
            let start = String::from_iter(chars.iter().take(format_1::VALUE_BYTES));
            write!(out, "\"{}", escape(&start).replace('"', "\\\"")).ok()?;
            (chars.len() <= format_1::VALUE_BYTES).then(|| out.push('"'))?;
        }
        Value::Array(_) | Value::Several(_) => {
            let [opener, closer] =
                if let Value::Array(_) = value { ['[', ']'] } else { ['(', ')'] };
            out.push(opener);
            for (position, cell) in value.parts().enumerate() {
                out.push_str(if position > 0 { ", " } else { "" });
                write(out, cell)?;
            }
            out.push(closer);
        }
        Value::Dictionary(dictionary) => {
            out.push('{');
            for (position, (key, value)) in dictionary.entries().enumerate() {
                out.push_str(if position > 0 { ", " } else { "" });
                write(out, key.value())?;
                out.push_str(" : ");
                write(out, value)?;
            }
            out.push('}');
        }
        Value::Record(record) => {
            out.push('{');
            for (position, (name, field)) in
                record.layout.fields.iter().zip(&record.fields).enumerate()
            {
                write!(out, "{}{name}: ", if position > 0 { ", " } else { "" }).ok()?;
                write(out, field)?;
            }
            out.push('}');
        }
    }
    Some(())
}
