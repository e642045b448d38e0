//! Roots and logarithms.
//!
//! Programs round them to count digits or to find squares. So on an integer of any size they fall
//! on the right side of each whole number: `Log10(10^n)` is `n`, and `Log10(10^n - 1)` is less.

use std::cmp::Ordering;

use dashu_int::IBig;

use super::Arguments;
use super::numbers::is_negative;
use crate::base::diagnostic::{Fallible, Wanted};
use crate::value::{Value, integer};

pub fn square_root(arguments: &mut Arguments) -> Fallible<Value> {
    let number = arguments.number(0)?;
    let root = match number {
        Value::Real(real) if real.get() >= 0.0 => return Value::real(real.get().sqrt()),
        _ if is_negative(number) => return Err(arguments.refuse(0, Wanted::NotNegative)),
        Value::Big(big) if big.to_f64().is_infinite() => big.square_root(),
        _ => arguments.real(0)?.sqrt(),
    };
    Value::real(settled(root, number, |whole| IBig::from(whole).sqr().into()))
}

pub fn ln(arguments: &mut Arguments) -> Fallible<Value> {
    Value::real(logarithm(arguments, libm::log)?)
}

pub fn in_base(arguments: &Arguments, base: u8, log: fn(f64) -> f64) -> Fallible<Value> {
    let power = |exponent| integer::unchecked_power(&base.into(), exponent as usize);
    Value::real(settled(logarithm(arguments, log)?, &arguments.values[0], power))
}

fn logarithm(arguments: &Arguments, log: fn(f64) -> f64) -> Fallible<f64> {
    match arguments.number(0)? {
        number if number.to_f64().is_some_and(|real| real <= 0.0) => {
            Err(arguments.refuse(0, Wanted::Positive))
        }
        Value::Big(big) if big.to_f64().is_infinite() => Ok(big.log2() * log(2.0)),
        _ => Ok(log(arguments.real(0)?)),
    }
}

/// Corrects an estimate that is within rounding of a whole number, by undoing that number exactly.
fn settled(estimate: f64, argument: &Value, undo: impl FnOnce(u64) -> IBig) -> f64 {
    // Below this, an integer and its neighbours stay well apart through the rounding.
    const SAFE: i64 = 1 << 40;
    // From here on, reals have no room between two whole numbers.
    const SPARSE: f64 = (1_u64 << 51) as f64;
    if matches!(argument, Value::Int(..SAFE)) || estimate >= SPARSE {
        return estimate;
    }
    let whole = estimate.round();
    let argument = match integer::widen(argument) {
        Some(argument) if (estimate - whole).abs() <= whole * 1e-14 => argument,
        _ => return estimate,
    };
    match (*argument).cmp(&undo(whole as u64)) {
        Ordering::Less => estimate.min(whole.next_down()),
        Ordering::Equal => whole,
        Ordering::Greater => estimate.max(whole.next_up()),
    }
}
