//! Built-ins that make a text.

use super::Arguments;
use crate::base::diagnostic::{Fallible, Wanted};
use crate::base::french;
use crate::value::{Arithmetic, Array, Value, meter, print};

pub fn convert(
    arguments: &mut Arguments,
    conversion: fn(&str) -> String,
    on_ascii: fn(&char) -> char,
) -> Fallible<Value> {
    let text = arguments.text(0)?;
    if let [only] = *text
        && only.is_ascii()
    {
        return Ok(on_ascii(&only).into());
    }
    meter::work(text.len() * 4);
    if text.iter().all(char::is_ascii) {
        return Value::build_text(text.len(), |chars| chars.extend(text.iter().map(on_ascii)));
    }
    Value::text(&conversion(&String::from_iter(text.iter())))
}

pub fn without_accents(arguments: &mut Arguments) -> Fallible<Value> {
    let text = arguments.text(0)?;
    meter::work(text.len() * 4);
    if text.iter().all(char::is_ascii) {
        return Ok(arguments.values[0].clone());
    }
    Value::from_chars(&french::without_accents(text.iter().copied()).collect::<Vec<_>>())
}

pub fn code(arguments: &mut Arguments) -> Fallible<Value> {
    match arguments.values[0] {
        Value::Char(letter) => Ok(Value::Int(u32::from(letter.get()).into())),
        _ => Err(arguments.refuse(0, Wanted::Character)),
    }
}

pub fn character(arguments: &mut Arguments) -> Fallible<Value> {
    let character = u32::try_from(arguments.integer(0)?).ok().and_then(char::from_u32);
    character.map(Value::from).ok_or_else(|| arguments.refuse(0, Wanted::CodePoint))
}

pub fn align(arguments: &mut Arguments) -> Fallible<Value> {
    let (text, width) = (print::to_text(&arguments.values[0])?, arguments.integer(1)?);
    let chars = text.chars();
    let chars = chars.as_deref().unwrap_or_default();
    let length = usize::try_from(width.unsigned_abs()).unwrap_or(usize::MAX).max(chars.len());
    Value::build_text(length, |aligned| {
        if width > 0 {
            aligned.resize(length - chars.len(), ' ');
        }
        aligned.extend_from_slice(chars);
        aligned.resize(length, ' ');
    })
}

pub fn concatenate(arguments: &mut Arguments) -> Fallible<Value> {
    let first_index = arguments.context.first_index;
    let (first, others) = (arguments.take(0), &arguments.values[1..]);
    // `+` would add two numbers, and `&` would spell out two arrays.
    let operator =
        if matches!(first, Value::Array(_)) { Arithmetic::Add } else { Arithmetic::Join };
    (1..=others.len())
        .try_fold(first, |all, next| operator.apply(all, arguments.take(next), first_index))
}

pub fn split(arguments: &mut Arguments) -> Fallible<Value> {
    let (text, separator) = (arguments.text(0)?, arguments.text(1)?);
    if separator.is_empty() {
        return Err(arguments.refuse(1, Wanted::Separator));
    }
    meter::work(text.len() * 4);
    let [text, separator] = [text, separator].map(|chars| String::from_iter(chars.iter()));
    let mut pieces = Array::new(Vec::new(), arguments.context.first_index)?;
    for piece in text.split(&separator) {
        pieces.push(Value::text(piece)?)?;
    }
    Ok(pieces.into())
}
