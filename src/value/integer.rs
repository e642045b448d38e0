//! Exact integers of any size. Those that fit an `i64` never reach the heap.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::rc::Rc;

use dashu_base::{BitTest, DivRem, Sign, SquareRoot, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::Value;
use super::meter::{self, Charge};
use crate::base::diagnostic::{Fallible, Fault};
use crate::base::limits;

/// The bits of the smallest number that has too many digits.
const LIMIT_BITS: usize = (limits::DIGITS as f64 * std::f64::consts::LOG2_10) as usize + 1;

#[derive(Debug)]
pub struct Big {
    number: IBig,
    _charge: Charge,
}

impl Big {
    pub fn get(&self) -> &IBig {
        &self.number
    }

    pub fn to_f64(&self) -> f64 {
        self.number.to_f64().value()
    }

    pub fn bits(&self) -> usize {
        self.number.bit_len()
    }

    /// The number of decimal digits, give or take one.
    pub fn digits(&self) -> usize {
        (self.number.bit_len() as f64 * std::f64::consts::LOG10_2) as usize + 1
    }

    /// The base-2 logarithm of the magnitude, which exists even where [`Self::to_f64`] is infinite.
    pub fn log2(&self) -> f64 {
        let shift = self.number.bit_len().saturating_sub(64);
        libm::log2((&self.number >> shift).to_f64().value().abs()) + shift as f64
    }

    pub fn square_root(&self) -> f64 {
        charge_product(&self.number, &self.number);
        (&self.number).unsigned_abs().sqrt().to_f64().value()
    }
}

#[inline(always)]
pub fn is_exact_as_real(number: i64) -> bool {
    number.unsigned_abs() < 1 << f64::MANTISSA_DIGITS
}

/// An integer value as a big one.
pub fn widen(value: &Value) -> Option<Cow<'_, IBig>> {
    match value {
        Value::Int(number) => Some(Cow::Owned(IBig::from(*number))),
        Value::Big(big) => Some(Cow::Borrowed(&big.number)),
        _ => None,
    }
}

pub fn narrow(number: IBig) -> Fallible<Value> {
    if let Ok(small) = i64::try_from(&number) {
        return Ok(Value::Int(small));
    }
    let bits = number.bit_len();
    if bits > LIMIT_BITS
        || (bits == LIMIT_BITS && (&number).unsigned_abs() >= UBig::from(10_u8).pow(limits::DIGITS))
    {
        return Err(Fault::IntegerTooLarge.into());
    }
    Ok(Value::Big(Rc::new(Big { _charge: Charge::new(bits / 8)?, number })))
}

/// Reads decimal digits, with an optional sign.
pub fn from_digits(digits: &str) -> Option<Fallible<Value>> {
    if let Ok(small) = digits.parse() {
        return Some(Ok(Value::Int(small)));
    }
    let magnitude = digits.strip_prefix(['-', '+']).unwrap_or(digits);
    if magnitude.is_empty() || !magnitude.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    if magnitude.trim_start_matches('0').len() > limits::DIGITS {
        return Some(Err(Fault::IntegerTooLarge.into()));
    }
    meter::work(magnitude.len() * 50);
    digits.parse().ok().map(narrow)
}

/// The whole number that a real prints as, if only the rounding of calculations sets them apart.
pub fn nearly_whole(real: f64) -> Option<f64> {
    let whole = real.round();
    // From a million on, printing also hides a true fraction, such as that of `n / 10`.
    ((real - whole).abs() <= (real.abs() * 5e-12).min(1e-6)).then_some(whole)
}

pub fn from_whole_real(whole: f64) -> Value {
    if whole.abs() < 2_f64.powi(63) {
        return Value::Int(whole as i64);
    }
    // A real this large is its 53 bits of mantissa, shifted.
    let (mantissa, exponent) = libm::frexp(whole);
    let number = IBig::from((mantissa * 2_f64.powi(53)) as i64) << (exponent - 53) as usize;
    match i64::try_from(&number) {
        Ok(small) => Value::Int(small),
        Err(_) => {
            Value::Big(Rc::new(Big { _charge: Charge::unchecked(number.bit_len() / 8), number }))
        }
    }
}

/// Compares exactly, where converting the integer to a real would lose digits.
pub fn compare_with_real(integer: &IBig, real: f64) -> Ordering {
    let floor = from_whole_real(real.floor());
    let by_floor = widen(&floor).map_or(Ordering::Equal, |floor| integer.cmp(&floor));
    by_floor.then(if real.fract() == 0.0 { Ordering::Equal } else { Ordering::Less })
}

pub fn multiply(left: &IBig, right: &IBig) -> Fallible<Value> {
    if left.bit_len() + right.bit_len() > LIMIT_BITS + 1 {
        return Err(Fault::IntegerTooLarge.into());
    }
    charge_product(left, right);
    narrow(left * right)
}

/// The quotient rounded down, and the remainder that goes with it.
pub fn divide_down(left: &IBig, right: &IBig) -> Fallible<(IBig, IBig)> {
    if right.is_zero() {
        return Err(Fault::DivisionByZero.into());
    }
    charge_product(left, right);
    let (quotient, remainder) = left.div_rem(right);
    if !remainder.is_zero() && remainder.sign() != right.sign() {
        return Ok((quotient - 1, remainder + right));
    }
    Ok((quotient, remainder))
}

/// `/`: an integer when it divides exactly, else the nearest real.
pub fn divide(left: &IBig, right: &IBig) -> Fallible<Value> {
    let (quotient, remainder) = divide_down(left, right)?;
    if remainder.is_zero() {
        return narrow(quotient);
    }
    // Either may be beyond the range of reals, so divide first, keeping more bits than a real
    // holds.
    let shift = (right.bit_len() + 66).saturating_sub(left.bit_len());
    let scaled = (left.unsigned_abs() << shift) / right.unsigned_abs();
    let magnitude = libm::scalbn((scaled | UBig::ONE).to_f64().value(), -(shift as i32));
    Value::real(if left.sign() == right.sign() { magnitude } else { -magnitude })
}

/// `base ^ exponent`, for an exponent of zero or more.
pub fn power(base: &IBig, exponent: &IBig) -> Fallible<Value> {
    let magnitude = base.unsigned_abs();
    if magnitude <= UBig::ONE {
        let is_even = !exponent.bit(0);
        let is_one = exponent.is_zero() || (is_even && base.sign() == Sign::Negative);
        return if is_one { Ok(Value::Int(1)) } else { narrow(base.clone()) };
    }
    let shift = magnitude.bit_len().saturating_sub(64);
    let bits_each = libm::log2((magnitude >> shift).to_f64().value()) + shift as f64;
    match usize::try_from(exponent) {
        Ok(exponent) if bits_each * exponent as f64 <= (LIMIT_BITS + 1) as f64 => {
            narrow(unchecked_power(base, exponent))
        }
        _ => Err(Fault::IntegerTooLarge.into()),
    }
}

/// A power that is known to be about within the limit.
pub fn unchecked_power(base: &IBig, exponent: usize) -> IBig {
    let result = base.pow(exponent);
    charge_product(&result, &result);
    result
}

fn charge_product(left: &IBig, right: &IBig) {
    let [left, right] = [left, right].map(|number| number.bit_len() / 64 + 1);
    meter::work(left.max(right) * left.min(right).isqrt() * 4);
}
