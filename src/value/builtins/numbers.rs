//! Built-ins on numbers, and conversions to and from them.

use std::cmp::Ordering;

use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::Arguments;
use crate::base::diagnostic::{Fallible, Fault, Wanted};
use crate::base::limits;
use crate::value::{self, Arithmetic, Value, integer, meter, parse, print};

pub fn absolute(arguments: &mut Arguments) -> Fallible<Value> {
    let number = arguments.number(0)?;
    if is_negative(number) { value::negate(number) } else { Ok(number.clone()) }
}

pub(super) fn is_negative(number: &Value) -> bool {
    number.to_f64().is_some_and(|real| real < 0.0)
}

/// The least or the greatest of the arguments, or of the cells of the only one.
#[inline(always)]
pub fn extreme(arguments: &Arguments, wanted: Ordering) -> Fallible<Value> {
    let candidates = match &*arguments.values {
        &[Value::Int(first), Value::Int(second)] => {
            return Ok(Value::Int(if second.cmp(&first) == wanted { second } else { first }));
        }
        [Value::Array(array)] => array.cells(),
        [_] => &[],
        several => several,
    };
    let mut best = candidates.first().ok_or_else(|| arguments.refuse(0, Wanted::SeveralValues))?;
    meter::work(candidates.len());
    for candidate in candidates {
        let refusal = || Fault::Operands {
            sign: arguments.builtin.name(),
            left: best.sample(),
            right: candidate.sample(),
        };
        if value::order(candidate, best).ok_or_else(refusal)? == wanted {
            best = candidate;
        }
    }
    Ok(best.clone())
}

pub fn power(arguments: &mut Arguments) -> Fallible<Value> {
    let (base, exponent) = (arguments.number(0)?.clone(), arguments.number(1)?.clone());
    Arithmetic::Power.apply(base, exponent, arguments.context.first_index)
}

pub fn to_integer(arguments: &mut Arguments, round: fn(f64) -> f64) -> Fallible<Value> {
    Ok(rounded(arguments.number(0)?, round))
}

fn rounded(number: &Value, round: fn(f64) -> f64) -> Value {
    match number {
        Value::Real(real) => integer::from_whole_real(round(real.get())),
        _ => number.clone(),
    }
}

pub fn round(arguments: &mut Arguments) -> Fallible<Value> {
    if arguments.values.len() == 1 {
        return to_integer(arguments, f64::round);
    }
    let number = arguments.number(0)?;
    let decimals = arguments.integer(1)?.clamp(-(limits::DIGITS as i64) - 1, limits::DECIMALS);
    match number {
        Value::Real(_) => Value::real(
            format!("{}e{}", scaled(number, decimals), -decimals).parse().unwrap_or(f64::NAN),
        ),
        _ if decimals >= 0 || number.is_infinite() => Ok(number.clone()),
        _ => integer::multiply(&scaled(number, decimals), &power_of_ten(-decimals).into()),
    }
}

/// `number × 10^decimals`, rounded half away from zero.
///
/// A real counts as its shortest decimal form, so 2.675 rounds up as it does on paper.
fn scaled(number: &Value, decimals: i64) -> IBig {
    let (digits, exponent) = match (integer::widen(number), number.to_f64()) {
        (Some(whole), _) => ((&*whole).unsigned_abs(), 0),
        (None, real) => {
            let (digits, exponent) =
                print::digits_and_exponent(&format!("{:e}", real.unwrap_or(0.0).abs()));
            (digits.parse().unwrap_or_default(), i64::from(exponent) + 1 - digits.len() as i64)
        }
    };
    let magnitude = match exponent + decimals {
        shift @ 0.. => digits * power_of_ten(shift),
        shift => {
            let unit = power_of_ten(-shift);
            (digits + (&unit >> 1)) / unit
        }
    };
    if is_negative(number) { -IBig::from(magnitude) } else { magnitude.into() }
}

fn power_of_ten(exponent: i64) -> UBig {
    meter::work(exponent as usize * 20);
    UBig::from(10_u8).pow(exponent as usize)
}

/// A number, or the number that a text spells.
pub fn convertible(arguments: &Arguments) -> Fallible<Value> {
    let value = &arguments.values[0];
    match value.chars() {
        Some(chars) => {
            meter::work(chars.len());
            parse::number(&String::from_iter(chars.iter()))
        }
        None => value.is_number().then(|| value.clone()),
    }
    .ok_or_else(|| arguments.refuse(0, Wanted::NumberOrItsText))
}

pub fn is_number(arguments: &mut Arguments) -> Fallible<Value> {
    if !arguments.values[0].is_number() {
        arguments.text(0)?;
    }
    Ok(convertible(arguments).is_ok().into())
}

pub fn integer(arguments: &mut Arguments) -> Fallible<Value> {
    Ok(rounded(&convertible(arguments)?, f64::trunc))
}

pub fn real(arguments: &mut Arguments) -> Fallible<Value> {
    match convertible(arguments)? {
        number if number.is_infinite() => Ok(number),
        number => Value::real(number.to_f64().unwrap_or(f64::NAN)),
    }
}

pub fn text(arguments: &mut Arguments) -> Fallible<Value> {
    if arguments.values.len() == 1 || arguments.values[0].is_infinite() {
        return print::to_text(&arguments.values[0]);
    }
    let (number, decimals) = (arguments.number(0)?, arguments.count(1)?);
    if decimals > limits::DECIMALS as usize {
        return Err(arguments.refuse(1, Wanted::Decimals));
    }
    let scaled = scaled(number, decimals as i64);
    let sign = if scaled < IBig::ZERO { "-" } else { "" };
    let digits = format!("{:0>width$}", scaled.unsigned_abs().to_string(), width = decimals + 1);
    meter::work(digits.len() * 20);
    let (whole, fraction) = digits.split_at(digits.len() - decimals);
    Value::text(&format!("{sign}{whole}{}{fraction}", if decimals > 0 { "." } else { "" }))
}
