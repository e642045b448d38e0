//! The shortcuts of operators: arithmetic on small numbers, comparisons and logic.

use super::leaves::as_value;
use super::operand::{Operand, for_each_type};
use crate::compile::ir::shortcut::{Memory, Read, Seen};
use crate::value::{Arithmetic, Comparison, Real, Value};

pub fn arithmetic(operator: Arithmetic, left: Operand, right: Operand) -> Option<Box<dyn Read>> {
    fn of<const OPERATOR: u8>(left: Operand, right: Operand) -> Box<dyn Read> {
        for_each_type!(left, [Variable, Item], into_read, |left| {
            for_each_type!(right, [Variable, Literal], into_read, |right| {
                Box::new(Operate::<_, _, OPERATOR> { left, right })
            })
        })
    }
    Some(match operator {
        Arithmetic::Add => of::<{ Arithmetic::Add as u8 }>(left, right),
        Arithmetic::Subtract => of::<{ Arithmetic::Subtract as u8 }>(left, right),
        Arithmetic::Multiply => of::<{ Arithmetic::Multiply as u8 }>(left, right),
        Arithmetic::Divide => of::<{ Arithmetic::Divide as u8 }>(left, right),
        Arithmetic::Quotient => of::<{ Arithmetic::Quotient as u8 }>(left, right),
        Arithmetic::Remainder => of::<{ Arithmetic::Remainder as u8 }>(left, right),
        Arithmetic::Power => {
            let (left, right) = (left.into_read(), right.into_read());
            Box::new(Operate::<_, _, { Arithmetic::Power as u8 }> { left, right })
        }
        Arithmetic::Join => return None,
    })
}

/// Compiled once for each operator, so that the operator is not looked at again.
struct Operate<L, R, const OPERATOR: u8> {
    left: L,
    right: R,
}

impl<L: Read, R: Read, const OPERATOR: u8> Read for Operate<L, R, OPERATOR> {
    fn look<'v>(&'v self, memory: &'v Memory) -> Seen<'v> {
        let operator = const { Arithmetic::ALL[OPERATOR as usize] };
        let (left, right) = (self.left.look(memory), self.right.look(memory));
        if let (Seen::Int(left), Seen::Int(right)) = (left, right)
            && let Some(result) = operator.on_integers(left, right)
        {
            return Seen::Int(result);
        }
        std::hint::cold_path();
        operate_on_reals::<OPERATOR>(left, right)
    }
}

#[inline(never)]
fn operate_on_reals<const OPERATOR: u8>(left: Seen, right: Seen) -> Seen<'static> {
    let operator = const { Arithmetic::ALL[OPERATOR as usize] };
    let result = match (left, right) {
        (Seen::Real(left), Seen::Real(right)) => {
            operator.on_reals(left.get(), right.get()).and_then(Real::finite)
        }
        _ => as_value(left, |left| as_value(right, |right| operator.as_real(left, right))),
    };
    result.map_or(Seen::Nothing, Seen::Real)
}

pub struct Negate(pub Box<dyn Read>);

impl Read for Negate {
    fn look<'v>(&'v self, memory: &'v Memory) -> Seen<'v> {
        match self.0.look(memory) {
            Seen::Int(number) => number.checked_neg().map(Seen::Int),
            Seen::Real(real) => Real::finite(-real.get()).map(Seen::Real),
            _ => None,
        }
        .unwrap_or(Seen::Nothing)
    }
}

pub fn comparison(comparison: Comparison, left: Operand, right: Operand) -> Box<dyn Read> {
    if !comparison.is_order() && matches!(right, Operand::Literal(Value::Null)) {
        let holds_if_null = comparison == Comparison::Equal;
        return for_each_type!(left, [Variable, Field, Link], into_read, |link| {
            Box::new(IsNull { link, holds_if_null })
        });
    }
    for_each_type!(left, [Variable, Item, Link], into_read, |left| {
        for_each_type!(right, [Variable, Literal, Item, Link], into_read, |right| {
            Box::new(Compare { comparison, left, right })
        })
    })
}

struct Compare<L, R> {
    comparison: Comparison,
    left: L,
    right: R,
}

impl<L: Read, R: Read> Read for Compare<L, R> {
    fn look<'v>(&'v self, memory: &'v Memory) -> Seen<'v> {
        let (left, right) = (self.left.look(memory), self.right.look(memory));
        if let (Seen::Int(left), Seen::Int(right)) = (left, right) {
            return Some(self.comparison.holds(left.cmp(&right))).into();
        }
        std::hint::cold_path();
        match (left, right) {
            (Seen::Char(left), Seen::Char(right)) => {
                Some(self.comparison.holds(left.cmp(&right))).into()
            }
            (Seen::Held(left), Seen::Held(right)) => compare_held(left, right, self.comparison),
            _ => compare_others(left, right, self.comparison),
        }
    }
}

#[inline(never)]
fn compare_others(left: Seen, right: Seen, comparison: Comparison) -> Seen<'static> {
    match (left, right) {
        // Two reals that are not equal may earn a warning.
        (Seen::Real(left), Seen::Real(right)) if comparison.is_order() => {
            left.get().partial_cmp(&right.get()).map(|it| comparison.holds(it)).into()
        }
        _ => compare_mixed(left, right, comparison),
    }
}

#[inline(never)]
fn compare_held(left: &Value, right: &Value, comparison: Comparison) -> Seen<'static> {
    let (Value::Text(left), Value::Text(right)) = (left, right) else { return Seen::Nothing };
    comparison.on_short_texts(left, right).into()
}

#[inline(never)]
fn compare_mixed(left: Seen, right: Seen, comparison: Comparison) -> Seen<'static> {
    as_value(left, |left| as_value(right, |right| comparison.at_sight(left, right))).into()
}

/// The test for the end of a list or of a branch.
struct IsNull<L> {
    link: L,
    holds_if_null: bool,
}

impl<L: Read> Read for IsNull<L> {
    fn look<'v>(&'v self, memory: &'v Memory) -> Seen<'v> {
        let link = self.link.look(memory);
        if let Seen::Pointer(_) | Seen::Null = link {
            return Some(matches!(link, Seen::Null) == self.holds_if_null).into();
        }
        std::hint::cold_path();
        matches!(link, Seen::Held(Value::Record(_))).then_some(!self.holds_if_null).into()
    }
}

/// `ET` goes on to its second term if the first is true, and `OU` if it is false. Each term gives
/// a boolean or nothing.
pub struct Logic<const GOES_ON_IF: bool>(pub [Box<dyn Read>; 2]);

impl<const GOES_ON_IF: bool> Read for Logic<GOES_ON_IF> {
    fn look<'v>(&'v self, memory: &'v Memory) -> Seen<'v> {
        match self.0[0].look(memory) {
            first if first.truth() == Some(GOES_ON_IF) => self.0[1].look(memory),
            first => first,
        }
    }
}

/// Whether a value, which must be a boolean, is the one that is wanted. `NON` wants false.
pub fn truth(operand: Operand, wanted: bool) -> Box<dyn Read> {
    for_each_type!(operand, [Variable, Item], into_read, |it| Box::new(Truth(it, wanted)))
}

struct Truth<O>(O, bool);

impl<O: Read> Read for Truth<O> {
    fn look<'v>(&'v self, memory: &'v Memory) -> Seen<'v> {
        self.0.look(memory).truth().map(|truth| truth == self.1).into()
    }
}
