//! Built-ins that measure, cut and search arrays and texts.

use std::ops::Range;
use std::rc::Rc;

use super::Arguments;
use crate::base::diagnostic::{Fallible, Fault, Wanted};
use crate::base::limits;
use crate::value::meter::{self, Visit};
use crate::value::{self, Array, Value};

pub fn length(arguments: &mut Arguments) -> Fallible<Value> {
    let length =
        arguments.values[0].length().ok_or_else(|| arguments.refuse(0, Wanted::Container))?;
    Ok(Value::Int(length as i64))
}

pub fn filled(arguments: &mut Arguments) -> Fallible<Value> {
    Ok(Array::filled(arguments.count(0)?, arguments.context.first_index, &arguments.values[1])?
        .into())
}

/// The array with other last indices, one for each dimension. The cells that remain keep their
/// value.
pub fn resize(arguments: &mut Arguments) -> Fallible<Value> {
    fn length(low: i64, last: i64) -> usize {
        usize::try_from(last.saturating_sub(low).saturating_add(1)).unwrap_or(0)
    }
    fn resized(old: &Value, lasts: &[i64], low: i64) -> Fallible<Value> {
        let Some((last, inner)) = lasts.split_first() else { return Ok(old.clone()) };
        let (low, old) =
            if let Value::Array(old) = old { (old.low, old.cells()) } else { (low, &[][..]) };
        let mut array =
            Array::filled(length(low, *last), low, &resized(&Value::Unset, inner, low)?)?;
        for (cell, old) in array.cells_mut().iter_mut().zip(old) {
            *cell = resized(old, inner, low)?;
        }
        Ok(array.into())
    }
    arguments.array(0)?;
    let lasts = (1..arguments.values.len()).map(|position| arguments.integer(position));
    let lasts = lasts.take(limits::NESTING).collect::<Fallible<Vec<_>>>()?;
    if let (Value::Array(shared), [last]) = (&mut arguments.values[0], &lasts[..])
        && let Some(array) = Rc::get_mut(shared)
        && let length @ ..=limits::CELLS = length(array.low, *last)
    {
        array.keep(0..length.min(array.len()));
        array.is_fixed = false;
        (array.len()..length).try_for_each(|_| array.push(Value::Unset))?;
        return Ok(arguments.take(0));
    }
    resized(&arguments.values[0], &lasts, arguments.context.first_index)
}

pub fn sub_array(arguments: &mut Arguments) -> Fallible<Value> {
    let array = arguments.array(0)?;
    let part = part(arguments, array.low, array.len())?;
    cut(arguments, part)
}

pub fn sub_text(arguments: &mut Arguments) -> Fallible<Value> {
    let part = part(arguments, arguments.context.first_index, arguments.text(0)?.len())?;
    cut(arguments, part)
}

/// That part of the first argument, which is cut in place if nothing else holds it.
fn cut(arguments: &mut Arguments, part: Range<usize>) -> Fallible<Value> {
    let low = arguments.context.first_index;
    let mut shared = match arguments.take(0) {
        Value::Array(array) => array,
        text => return text.into_part_of_text(part),
    };
    match Rc::get_mut(&mut shared) {
        Some(array) => array.renew(low).keep(part),
        None => return Ok(Array::build(part.len(), low, || shared.cells()[part].to_vec())?.into()),
    }
    Ok(Value::Array(shared))
}

/// The offsets that the arguments `début` and `longueur` pick among `total` items.
fn part(arguments: &Arguments, low: i64, total: usize) -> Fallible<Range<usize>> {
    let (start, length) = (arguments.integer(1)?, arguments.count(2)?);
    let offset = usize::try_from(start.saturating_sub(low)).ok();
    match offset.map(|offset| offset..offset.saturating_add(length)) {
        Some(part) if part.end <= total => Ok(part),
        _ => {
            // As it was given, for `usize` is narrower on some machines.
            let (function, length) = (arguments.builtin.name(), arguments.integer(2)?);
            Err(Fault::PartOutOfRange { function, start, length, low, total }.into())
        }
    }
}

/// `t[a..b]`. It is empty if `b` is just before `a`.
pub fn slice(arguments: &mut Arguments) -> Fallible<Value> {
    let (first_index, whole) = (arguments.context.first_index, &arguments.values[0]);
    let range = |low: i64, total: usize| -> Fallible<Range<usize>> {
        let (first, last) = (arguments.integer(1)?, arguments.integer(2)?);
        let offset = |index: i64| usize::try_from(index.saturating_sub(low)).ok();
        match offset(first).zip(offset(last.saturating_add(1))) {
            Some((start, end)) if start <= end && end <= total => Ok(start..end),
            _ => Err(Fault::SliceOutOfRange { first, last, low, total }.into()),
        }
    };
    let part = match (whole, whole.chars()) {
        (Value::Array(array), _) => range(array.low, array.len())?,
        (_, Some(text)) => range(first_index, text.len())?,
        _ => return Err(arguments.refuse(0, Wanted::ArrayOrText)),
    };
    cut(arguments, part)
}

/// The offsets from the argument `début` up to `fin`, which is left out.
fn up_to_end(arguments: &Arguments) -> Fallible<Range<usize>> {
    let (low, total) = (arguments.context.first_index, arguments.text(0)?.len());
    let (first, end) = (arguments.integer(1)?, arguments.integer(2)?);
    let offset = |index: i64| usize::try_from(index.saturating_sub(low)).ok();
    match offset(first).zip(offset(end)) {
        Some((start, end)) if start <= end && end <= total => Ok(start..end),
        _ => {
            Err(Fault::EndOutOfRange { function: arguments.builtin.name(), first, end, low, total }
                .into())
        }
    }
}

pub fn between(arguments: &mut Arguments) -> Fallible<Value> {
    let part = up_to_end(arguments)?;
    cut(arguments, part)
}

pub fn erase(arguments: &mut Arguments) -> Fallible<Value> {
    let (part, text) = (up_to_end(arguments)?, arguments.text(0)?);
    Value::from_chars(&[&text[..part.start], &text[part.end..]].concat())
}

/// `x ∈ [a..b]`, in any of its intervals.
pub fn within(arguments: &mut Arguments) -> Fallible<Value> {
    let (item, mut is_within) = (&arguments.values[0], false);
    let side = |bound: &Value| {
        let refusal =
            || Fault::Operands { sign: "∈", left: item.sample(), right: bound.sample() };
        value::order(item, bound).ok_or_else(refusal)
    };
    for [low, high] in arguments.values[1..].as_chunks().0 {
        is_within |= side(low)?.is_ge() & side(high)?.is_le();
    }
    Ok(is_within.into())
}

/// `x dans t`.
pub fn contains(arguments: &mut Arguments) -> Fallible<Value> {
    let wanted = &arguments.values[0];
    let is_there = match &arguments.values[1] {
        Value::Array(array) => find_cell(wanted, array.cells())?.is_some(),
        Value::Dictionary(keys) => keys.find(wanted)?.is_some(),
        other => {
            let text = other.chars().ok_or_else(|| arguments.refuse(1, Wanted::Container))?;
            find_pattern(&arguments.text(0)?, &text).is_some()
        }
    };
    Ok(is_there.into())
}

pub fn position(arguments: &mut Arguments) -> Fallible<Value> {
    let first_index = arguments.context.first_index;
    let (low, found) = match &arguments.values[1] {
        Value::Array(array) => (array.low, find_cell(&arguments.values[0], array.cells())?),
        other => {
            let text = other.chars().ok_or_else(|| arguments.refuse(1, Wanted::ArrayOrText))?;
            (first_index, find_pattern(&arguments.text(0)?, &text))
        }
    };
    // "Absent" must not be an index of this array, whatever its bounds.
    Ok(Value::Int(found.map_or(low.min(first_index) - 1, |offset| low + offset as i64)))
}

fn find_cell(wanted: &Value, cells: &[Value]) -> Fallible<Option<usize>> {
    let mut visit = Visit::new();
    for (offset, cell) in cells.iter().enumerate() {
        let is_equal = match (wanted, cell) {
            (Value::Int(wanted), Value::Int(own)) => wanted == own,
            // A text remembers its hash, so a later search need not fetch its characters.
            (Value::Text(text), Value::Text(own)) if !wanted.is_bulky() => {
                text.len() == own.len() && text.hash() == own.hash() && text.equals(own)
            }
            _ => value::equal_within(wanted, cell, &mut visit)?,
        };
        if is_equal {
            meter::work(offset);
            return Ok(Some(offset));
        }
    }
    meter::work(cells.len());
    if cells.first().is_some_and(|first| first.is_text() != wanted.is_text()) {
        cells.iter().try_for_each(|cell| value::refuse_lookalikes(wanted, cell))?;
    }
    Ok(None)
}

fn find_pattern(pattern: &[char], text: &[char]) -> Option<usize> {
    const SHORT_PATTERN: usize = 16;
    let found = match pattern {
        [] => Some(0),
        [only] => text.iter().position(|character| character == only),
        _ if pattern.len() <= SHORT_PATTERN => {
            text.windows(pattern.len()).position(|window| window == pattern)
        }
        // The standard search on strings is linear, whatever the pattern.
        _ => {
            meter::work(text.len());
            let text = String::from_iter(text);
            text.find(&String::from_iter(pattern)).map(|byte| text[..byte].chars().count())
        }
    };
    meter::work(found.unwrap_or(text.len()));
    found
}
