//! The operators that make a value from others.

use std::rc::Rc;

use dashu_base::{BitTest, Sign};

use super::integer::is_exact_as_real;
use super::{Array, Real, Text, Value, integer, print};
use crate::base::diagnostic::{Fallible, Fault};
use crate::base::table::table;

table! {
    /// An operator, with the sign that messages give it.
    pub enum Arithmetic: &'static str {
        Add = "+",
        Subtract = "-",
        Multiply = "*",
        Divide = "/",
        Quotient = "div",
        Remainder = "mod",
        Power = "^",
        Join = "&",
    }
}

impl Arithmetic {
    pub fn sign(self) -> &'static str {
        self.row()
    }

    /// The result on small integers and reals, when it is one too. The evaluator tries this first.
    #[inline(always)]
    pub fn at_sight(self, left: &Value, right: &Value) -> Option<Value> {
        if let (&Value::Int(left), &Value::Int(right)) = (left, right)
            && let Some(result) = self.on_integers(left, right)
        {
            return Some(Value::Int(result));
        }
        self.as_real(left, right).map(Value::Real)
    }

    /// The result on small integers and reals, where [`Self::on_integers`] has none.
    #[inline(always)]
    pub fn as_real(self, left: &Value, right: &Value) -> Option<Real> {
        let (left, right) = match (left, right) {
            (&Value::Int(left), &Value::Int(right))
                if self == Self::Divide && is_exact_as_real(left) && is_exact_as_real(right) =>
            {
                (left as f64, right as f64)
            }
            (Value::Real(left), Value::Real(right)) => (left.get(), right.get()),
            (Value::Real(left), &Value::Int(right))
                if self != Self::Power || is_exact_as_real(right) =>
            {
                (left.get(), right as f64)
            }
            (&Value::Int(left), Value::Real(right)) => (left as f64, right.get()),
            _ => return None,
        };
        self.on_reals(left, right).and_then(Real::finite)
    }

    /// The result on two small integers, when it is one too.
    #[inline(always)]
    pub fn on_integers(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => (left.checked_rem(right)? == 0).then(|| left / right),
            Self::Quotient => (right > 0).then(|| left.div_euclid(right)),
            Self::Remainder => (right > 0).then(|| left.rem_euclid(right)),
            Self::Power => left.checked_pow(right.try_into().ok()?),
            Self::Join => None,
        }
    }

    /// The result on two reals, for the operators that take them. It may not be finite.
    #[inline(always)]
    pub fn on_reals(self, left: f64, right: f64) -> Option<f64> {
        match self {
            Self::Add => Some(left + right),
            Self::Subtract => Some(left - right),
            Self::Multiply => Some(left * right),
            Self::Divide => Some(left / right),
            Self::Power => Some(libm::pow(left, right)),
            Self::Quotient | Self::Remainder | Self::Join => None,
        }
    }

    /// The result on any two values. One is extended in place if nothing else holds it.
    pub fn apply(self, left: Value, right: Value, first_index: i64) -> Fallible<Value> {
        match (self, left, right) {
            (Self::Join, left, right) => join_any(left, right),
            (Self::Add, left, right) if left.is_text() || right.is_text() => join(left, right),
            (Self::Add, Value::Array(left), Value::Array(right)) => {
                concatenate(left, right, first_index).map(Value::Array)
            }
            (Self::Multiply, text, times) | (Self::Multiply, times, text)
                if text.is_text() && times.is_number() =>
            {
                repeat(&text, &times)
            }
            (_, left, right) if left.is_number() && right.is_number() => {
                self.on_numbers(&left, &right)
            }
            (_, left, right) => Err(self.refusal(&left, &right)),
        }
    }

    fn on_numbers(self, left: &Value, right: &Value) -> Fallible<Value> {
        if left.is_infinite() || right.is_infinite() {
            return self.on_infinity(left, right);
        }
        if matches!(self, Self::Quotient | Self::Remainder) {
            let whole = |value: &Value| {
                value
                    .to_whole()
                    .ok_or_else(|| Fault::WholeOperand { sign: self.sign(), found: value.sample() })
            };
            return self.on_whole_numbers(&whole(left)?, &whole(right)?);
        }
        if !matches!((left, right), (Value::Real(_), _) | (_, Value::Real(_))) {
            return self.on_whole_numbers(left, right);
        }
        self.as_reals(left, right)
    }

    /// Follows the limits of a maths course, and refuses the undetermined forms.
    fn on_infinity(self, left: &Value, right: &Value) -> Fallible<Value> {
        // A huge integer is still finite.
        let [first, second] = [left, right].map(|number| match number.to_f64() {
            Some(real) if number.is_infinite() => real,
            real => real.unwrap_or_default().clamp(f64::MIN, f64::MAX),
        });
        let result = match self {
            Self::Divide | Self::Quotient | Self::Remainder if second == 0.0 => {
                return Err(Fault::DivisionByZero.into());
            }
            Self::Quotient if second.is_finite() => Some(first / second),
            Self::Power if first < 0.0 && second.fract() != 0.0 => None,
            Self::Power if first == 0.0 && second < 0.0 => None,
            Self::Power => Some(real_power(first, second, right)),
            _ => self.on_reals(first, second),
        };
        match result {
            Some(f64::INFINITY) => Ok(Value::Infinity),
            Some(f64::NEG_INFINITY) => Ok(Value::MinusInfinity),
            Some(0.0) => Ok(Value::Int(0)),
            _ => {
                let (sign, left, right) = (self.sign(), left.sample(), right.sample());
                Err(Fault::Undetermined { sign, left, right }.into())
            }
        }
    }

    fn on_whole_numbers(self, left: &Value, right: &Value) -> Fallible<Value> {
        if let (&Value::Int(left), &Value::Int(right)) = (left, right)
            && let Some(result) = self.on_integers(left, right)
        {
            return Ok(Value::Int(result));
        }
        let (Some(first), Some(second)) = (integer::widen(left), integer::widen(right)) else {
            return Err(self.refusal(left, right));
        };
        let (first, second) = (&*first, &*second);
        match self {
            Self::Add => integer::narrow(first + second),
            Self::Subtract => integer::narrow(first - second),
            Self::Multiply => integer::multiply(first, second),
            Self::Divide => integer::divide(first, second),
            Self::Quotient => integer::narrow(integer::divide_down(first, second)?.0),
            Self::Remainder => integer::narrow(integer::divide_down(first, second)?.1),
            Self::Power if second.sign() == Sign::Positive => integer::power(first, second),
            Self::Power | Self::Join => self.as_reals(left, right),
        }
    }

    fn as_reals(self, left: &Value, right: &Value) -> Fallible<Value> {
        let (Some(first), Some(second)) = (left.to_f64(), right.to_f64()) else {
            return Err(self.refusal(left, right));
        };
        match self {
            Self::Divide if second == 0.0 => Err(Fault::DivisionByZero.into()),
            Self::Power if first == 0.0 && second < 0.0 => Err(Fault::DivisionByZero.into()),
            _ if first.is_infinite() || second.is_infinite() => Err(Fault::RealTooLarge.into()),
            Self::Power => Value::real(real_power(first, second, right)),
            _ => {
                Value::real(self.on_reals(first, second).ok_or_else(|| self.refusal(left, right))?)
            }
        }
    }

    fn refusal(self, left: &Value, right: &Value) -> Box<Fault> {
        Fault::Operands { sign: self.sign(), left: left.sample(), right: right.sample() }.into()
    }
}

/// Rounded to a real, a large odd exponent is even, so the sign comes from the exact one.
fn real_power(base: f64, rounded: f64, exponent: &Value) -> f64 {
    let result = libm::pow(base, rounded);
    let is_odd = integer::widen(exponent).is_some_and(|exponent| exponent.bit(0));
    if is_odd { result.copysign(base) } else { result }
}

#[inline]
pub fn negate(value: &Value) -> Fallible<Value> {
    match value {
        Value::Int(number) if *number != i64::MIN => Ok(Value::Int(-number)),
        Value::Real(real) => Value::real(-real.get()),
        Value::Infinity => Ok(Value::MinusInfinity),
        Value::MinusInfinity => Ok(Value::Infinity),
        Value::Int(_) | Value::Big(_) => {
            Arithmetic::Subtract.on_whole_numbers(&Value::Int(0), value)
        }
        _ => Err(Fault::Negation(value.sample()).into()),
    }
}

/// Extends the longer array where it can, so that neither `t + [x]` nor `[x] + t` is a copy.
fn concatenate(mut left: Rc<Array>, mut right: Rc<Array>, low: i64) -> Fallible<Rc<Array>> {
    if let Some(end) = Rc::get_mut(&mut right).filter(|end| end.len() > left.len()) {
        end.renew(low).prepend(left.cells())?;
        return Ok(right);
    }
    Array::unique(&mut left)?.renew(low).append(right.cells())?;
    Ok(left)
}

/// Joins two values as texts, in place if it can. A single character has another form, and cannot
/// grow.
#[inline(always)]
pub fn join(mut left: Value, right: Value) -> Fallible<Value> {
    if let (Value::Text(start), &Value::Char(letter)) = (&mut left, &right)
        && let Some(text) = Rc::get_mut(start).filter(|it| it.len() > 0 && it.is_worth_extending(1))
    {
        right.discard();
        return text.append(&[letter.get()]).map(|()| left);
    }
    join_any(left, right)
}

#[inline(never)]
fn join_any(mut left: Value, mut right: Value) -> Fallible<Value> {
    let (Some(start), Some(end)) = (left.chars(), right.chars()) else {
        return join_printed(left, right);
    };
    let (start, end) = (&*start, &*end);
    let joined = match (start.len(), end.len()) {
        (0, _) => std::mem::take(&mut right),
        (_, 0) => std::mem::take(&mut left),
        (first, second) if second > first && is_unshared(&right, Text::is_long) => {
            unshared_text(&mut right).map_or(Ok(()), |text| text.prepend(start))?;
            std::mem::take(&mut right)
        }
        (_, more) if is_unshared(&left, |text| text.is_worth_extending(more)) => {
            unshared_text(&mut left).map_or(Ok(()), |text| text.append(end))?;
            std::mem::take(&mut left)
        }
        (first, second) => Value::build_text(first + second, |chars| {
            extend(chars, start);
            extend(chars, end);
        })?,
    };
    left.discard();
    right.discard();
    Ok(joined)
}

#[inline(never)]
fn join_printed(left: Value, right: Value) -> Fallible<Value> {
    let as_text = |side: Value| if side.is_text() { Ok(side) } else { print::to_text(&side) };
    let right = as_text(right)?;
    join_any(as_text(left)?, right)
}

/// A call of `memcpy` would cost more than one character.
#[inline(always)]
fn extend(chars: &mut Vec<char>, more: &[char]) {
    if let [only] = more { chars.push(*only) } else { chars.extend_from_slice(more) }
}

#[inline(always)]
fn is_unshared(value: &Value, is_wanted: impl Fn(&Text) -> bool) -> bool {
    matches!(value, Value::Text(text) if Rc::strong_count(text) == 1 && is_wanted(text))
}

#[inline(always)]
fn unshared_text(value: &mut Value) -> Option<&mut Text> {
    if let Value::Text(text) = value { Rc::get_mut(text) } else { None }
}

fn repeat(text: &Value, times: &Value) -> Fallible<Value> {
    let count = times.to_clamped().filter(|&count| count >= 0);
    let (Some(piece), Some(count)) = (text.chars(), count) else {
        return Err(Fault::Repetition(times.sample()).into());
    };
    let length = piece.len().saturating_mul(count.try_into().unwrap_or(usize::MAX));
    Value::build_text(length, |chars| chars.extend(piece.iter().cycle().take(length)))
}
