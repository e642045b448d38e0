//! The shortcuts of operators: arithmetic on small numbers, comparisons, logic and lengths.

use super::operands::{Operand, as_value, for_each_type};
use crate::compile::ir::shortcut::{Memory, Read, Seen};
use crate::value::{Arithmetic, Comparison, Real, Value};

/// Makes a node of two operands. A literal is rarely the first, and gets no type of its own there.
macro_rules! binary {
    ($left:expr, $right:expr, |$l:ident, $r:ident| $node:expr) => {
        for_each_type!($right, Operand { Variable, Literal, Other }, |$r| match $left {
            Operand::Variable($l) => Box::new($node) as Box<dyn Read>,
            other => {
                let $l = other.boxed();
                Box::new($node)
            }
        })
    };
}

pub fn arithmetic(operator: Arithmetic, left: Operand, right: Operand) -> Option<Box<dyn Read>> {
    fn of<const OPERATOR: u8>(left: Operand, right: Operand) -> Box<dyn Read> {
        binary!(left, right, |left, right| Operate::<_, _, OPERATOR> { left, right })
    }
    Some(match operator {
        Arithmetic::Add => of::<{ Arithmetic::Add as u8 }>(left, right),
        Arithmetic::Subtract => of::<{ Arithmetic::Subtract as u8 }>(left, right),
        Arithmetic::Multiply => of::<{ Arithmetic::Multiply as u8 }>(left, right),
        Arithmetic::Divide => of::<{ Arithmetic::Divide as u8 }>(left, right),
        Arithmetic::Quotient => of::<{ Arithmetic::Quotient as u8 }>(left, right),
        Arithmetic::Remainder => of::<{ Arithmetic::Remainder as u8 }>(left, right),
        Arithmetic::Power => {
            let (left, right) = (left.boxed(), right.boxed());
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
        operate_on_reals::<OPERATOR>(left, right)
    }
}

#[inline(never)]
fn operate_on_reals<const OPERATOR: u8>(left: Seen, right: Seen) -> Seen<'static> {
    let operator = const { Arithmetic::ALL[OPERATOR as usize] };
    let result = match (real(left), real(right)) {
        (Some(left), Some(right)) => {
            operator.on_reals(left.get(), right.get()).and_then(Real::finite)
        }
        _ => as_value(left, |left| as_value(right, |right| operator.as_real(left, right))),
    };
    result.map_or(Seen::Nothing, Seen::Real)
}

#[inline(always)]
fn real(seen: Seen) -> Option<Real> {
    match seen {
        Seen::Real(real) | Seen::Held(&Value::Real(real)) => Some(real),
        _ => None,
    }
}

pub struct Negate(pub Box<dyn Read>);

impl Read for Negate {
    fn look<'v>(&'v self, memory: &'v Memory) -> Seen<'v> {
        match self.0.look(memory) {
            Seen::Int(number) => number.checked_neg().map(Seen::Int),
            other => real(other).and_then(|it| Real::finite(-it.get())).map(Seen::Real),
        }
        .unwrap_or(Seen::Nothing)
    }
}

pub fn comparison(comparison: Comparison, left: Operand, right: Operand) -> Box<dyn Read> {
    if let (Comparison::Equal | Comparison::NotEqual, Operand::Literal(Value::Null)) =
        (comparison, &right)
    {
        let holds_if_null = comparison == Comparison::Equal;
        return match left {
            Operand::Variable(link) => Box::new(IsNull { link, holds_if_null }),
            other => Box::new(IsNull { link: other.boxed(), holds_if_null }),
        };
    }
    binary!(left, right, |left, right| Compare { comparison, left, right })
}

struct Compare<L, R> {
    comparison: Comparison,
    left: L,
    right: R,
}

impl<L: Read, R: Read> Read for Compare<L, R> {
    fn look<'v>(&'v self, memory: &'v Memory) -> Seen<'v> {
        match (self.left.look(memory), self.right.look(memory)) {
            (Seen::Int(left), Seen::Int(right)) => {
                Some(self.comparison.holds(left.cmp(&right))).into()
            }
            (Seen::Held(Value::Char(left)), Seen::Held(Value::Char(right))) => {
                Some(self.comparison.holds(left.cmp(right))).into()
            }
            (left, right) => compare_others(left, right, self.comparison),
        }
    }
}

#[inline(never)]
fn compare_others(left: Seen, right: Seen, comparison: Comparison) -> Seen<'static> {
    as_value(left, |left| as_value(right, |right| comparison.at_sight(left, right))).into()
}

/// The test for the end of a list or of a branch.
struct IsNull<L> {
    link: L,
    holds_if_null: bool,
}

impl<L: Read> Read for IsNull<L> {
    fn look<'v>(&'v self, memory: &'v Memory) -> Seen<'v> {
        match self.link.look(memory) {
            Seen::Held(Value::Pointer(_) | Value::Record(_)) => Some(!self.holds_if_null),
            Seen::Held(Value::Null) => Some(self.holds_if_null),
            _ => None,
        }
        .into()
    }
}

/// `ET` goes on to its second term if the first is true, and `OU` if it is false.
pub struct Logic<const GOES_ON_IF: bool>(pub [Box<dyn Read>; 2]);

impl<const GOES_ON_IF: bool> Read for Logic<GOES_ON_IF> {
    fn look<'v>(&'v self, memory: &'v Memory) -> Seen<'v> {
        match self.0[0].look(memory).truth() {
            Some(first) if first == GOES_ON_IF => self.0[1].look(memory).truth().into(),
            first => first.into(),
        }
    }
}

pub struct Not(pub Box<dyn Read>);

impl Read for Not {
    fn look<'v>(&'v self, memory: &'v Memory) -> Seen<'v> {
        self.0.look(memory).truth().map(|holds| !holds).into()
    }
}

pub fn length(measured: Operand) -> Box<dyn Read> {
    match measured {
        Operand::Variable(root) => Box::new(Length(root)),
        other => Box::new(Length(other.boxed())),
    }
}

struct Length<M>(M);

impl<M: Read> Read for Length<M> {
    fn look<'v>(&'v self, memory: &'v Memory) -> Seen<'v> {
        let Seen::Held(measured) = self.0.look(memory) else { return Seen::Nothing };
        measured.length().map_or(Seen::Nothing, |length| Seen::Int(length as i64))
    }
}

/// `x dans t`, for a key of a dictionary or a letter of a short text.
pub fn contains(wanted: Operand, within: Operand) -> Box<dyn Read> {
    binary!(wanted, within, |wanted, within| Contains { wanted, within })
}

struct Contains<L, R> {
    wanted: L,
    within: R,
}

impl<L: Read, R: Read> Read for Contains<L, R> {
    fn look<'v>(&'v self, memory: &'v Memory) -> Seen<'v> {
        let Seen::Held(within) = self.within.look(memory) else { return Seen::Nothing };
        find(self.wanted.look(memory), within)
    }
}

#[inline(never)]
fn find(wanted: Seen, within: &Value) -> Seen<'static> {
    match (wanted, within) {
        (_, Value::Dictionary(all)) => {
            as_value(wanted, |key| Some(all.find_quickly(key)?.is_some()))
        }
        (Seen::Held(Value::Char(letter)), Value::Text(text)) if !within.is_bulky() => {
            Some(text.chars().contains(&letter.get()))
        }
        _ => None,
    }
    .into()
}
