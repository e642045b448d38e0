//! What AlgoBox computes otherwise, as JavaScript does.

use super::{Arguments, Builtin};
use crate::base::diagnostic::{Fallible, Fault};
use crate::value::{Value, meter};

/// It has the sign of the dividend, and takes reals.
pub fn remainder(arguments: &mut Arguments) -> Fallible<Value> {
    match (arguments.real(0)?, arguments.real(1)?) {
        (_, 0.0) => Err(Fault::DivisionByZero.into()),
        (dividend, divisor) => Value::real(dividend % divisor),
    }
}

/// Halfway, it goes up.
pub fn round(arguments: &mut Arguments) -> Fallible<Value> {
    let scale = if arguments.values.len() == 2 { libm::pow(10.0, arguments.real(1)?) } else { 1.0 };
    Value::real((arguments.real(0)? * scale + 0.5).floor() / scale)
}

/// What a variable keeps of a value: twelve digits of a number.
pub fn assigned(arguments: &mut Arguments) -> Fallible<Value> {
    match arguments.values[0].to_f64().filter(|number| number.is_finite()) {
        Some(number) if number.fract() != 0.0 || number.abs() >= 1e12 => {
            Value::real(format!("{number:.11e}").parse().unwrap_or(number))
        }
        _ => Ok(arguments.take(0)),
    }
}

/// From here on, a factorial is too large for a real.
const FACTORS: usize = 200;

pub fn factorial(arguments: &mut Arguments) -> Fallible<Value> {
    Value::real((1..=arguments.count(0)?.min(FACTORS)).map(|factor| factor as f64).product())
}

pub fn binomial(arguments: &mut Arguments) -> Fallible<Value> {
    let (all, chosen) = (arguments.count(0)?, arguments.count(1)?);
    let Some(others) = all.checked_sub(chosen) else { return Ok(Value::Int(0)) };
    // Each factor is 2 at least.
    let ranks = 0..chosen.min(others).min(f64::MAX_EXP as usize + 1);
    let ways = ranks.fold(1.0, |ways, rank| ways * (all - rank) as f64 / (rank + 1) as f64);
    Value::real(ways.round())
}

/// The sum, the mean, the least or the greatest of the terms between two ranks.
pub fn of_list(arguments: &mut Arguments) -> Fallible<Value> {
    let (first, last) = (arguments.integer(1)?, arguments.integer(2)?);
    let list = arguments.dictionary(0)?;
    meter::work(list.len());
    let term = |rank: i64| {
        let rank = Value::Int(rank);
        list.find(&rank)?.and_then(Value::to_f64).ok_or_else(|| list.lacks(&rank, None).into())
    };
    let terms = (first..=last).map(term).collect::<Fallible<Vec<f64>>>()?.into_iter();
    Value::real(match arguments.builtin {
        Builtin::ListMin => terms.reduce(f64::min).unwrap_or(f64::NAN),
        Builtin::ListMax => terms.reduce(f64::max).unwrap_or(f64::NAN),
        Builtin::ListMean => terms.clone().sum::<f64>() / terms.len() as f64,
        _ => terms.sum(),
    })
}
