//! The shortcuts of the built-ins that loops mostly call.

use std::cmp::Ordering;

use super::leaves::as_value;
use super::operand::{Operand, for_each_type};
use crate::compile::ir::shortcut::{Memory, Read, Seen};
use crate::value::builtins::Builtin;
use crate::value::{Letter, Real, Value};

pub fn of_one(builtin: Builtin, argument: Operand) -> Option<Box<dyn Read>> {
    Some(match builtin {
        Builtin::Length => apply(argument, |measured| {
            let length = match measured {
                Seen::Held(measured) => measured.length()?,
                Seen::Char(_) => 1,
                _ => return None,
            };
            Some(Seen::Int(length as i64))
        }),
        Builtin::CodePoint => apply(argument, |letter| match letter {
            Seen::Char(letter) => Some(Seen::Int(u32::from(letter.get()).into())),
            _ => None,
        }),
        Builtin::Character => apply(argument, |code| match code {
            Seen::Int(code) => {
                Some(Seen::Char(Letter::new(char::from_u32(code.try_into().ok()?)?)))
            }
            _ => None,
        }),
        Builtin::Abs => apply(argument, |number| match number {
            Seen::Int(number) => number.checked_abs().map(Seen::Int),
            Seen::Real(real) if real.get() < 0.0 => Real::finite(-real.get()).map(Seen::Real),
            Seen::Real(real) => Some(Seen::Real(real)),
            _ => None,
        }),
        _ => return None,
    })
}

pub fn of_two(builtin: Builtin, first: Operand, second: Operand) -> Option<Box<dyn Read>> {
    let wanted = match builtin {
        Builtin::Contains => return Some(contains(first, second)),
        Builtin::Min => Ordering::Less,
        Builtin::Max => Ordering::Greater,
        _ => return None,
    };
    Some(Box::new(Extreme { among: [first, second].map(Operand::into_read), wanted }))
}

fn apply(
    argument: Operand,
    function: impl Fn(Seen) -> Option<Seen<'static>> + 'static,
) -> Box<dyn Read> {
    for_each_type!(argument, [Variable], into_read, |it| Box::new(Apply(function, it)))
}

struct Apply<F, A>(F, A);

impl<F: Fn(Seen) -> Option<Seen<'static>>, A: Read> Read for Apply<F, A> {
    fn look<'v>(&'v self, memory: &'v Memory) -> Seen<'v> {
        self.0(self.1.look(memory)).unwrap_or(Seen::Nothing)
    }
}

struct Extreme {
    among: [Box<dyn Read>; 2],
    wanted: Ordering,
}

impl Read for Extreme {
    fn look<'v>(&'v self, memory: &'v Memory) -> Seen<'v> {
        let (first, second) = (self.among[0].look(memory), self.among[1].look(memory));
        let ordering = match (first, second) {
            (Seen::Int(first), Seen::Int(second)) => Some(second.cmp(&first)),
            (Seen::Real(first), Seen::Real(second)) => second.get().partial_cmp(&first.get()),
            _ => return Seen::Nothing,
        };
        if ordering == Some(self.wanted) { second } else { first }
    }
}

/// `x dans t`, for a key of a dictionary or a letter of a short text.
fn contains(wanted: Operand, within: Operand) -> Box<dyn Read> {
    for_each_type!(wanted, [Variable], into_read, |wanted| {
        for_each_type!(within, [Variable], into_read, |within| Box::new(Contains {
            wanted,
            within
        }))
    })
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
        (Seen::Char(letter), Value::Text(text)) if !within.is_bulky() => {
            Some(text.chars().contains(&letter.get()))
        }
        _ => None,
    }
    .into()
}
