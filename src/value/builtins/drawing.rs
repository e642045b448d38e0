//! The procedures that draw.

use super::{Arguments, Builtin};
use crate::base::diagnostic::{Fallible, Fault};
use crate::value::Value;
use crate::value::canvas::Colour;

pub fn advance(arguments: &mut Arguments) -> Fallible<Value> {
    let sign = if arguments.builtin == Builtin::Backward { -1.0 } else { 1.0 };
    arguments.context.canvas.advance(sign * arguments.real(0)?).map(|()| Value::Unset)
}

pub fn turn(arguments: &mut Arguments) -> Fallible<Value> {
    let sign = if arguments.builtin == Builtin::TurnRight { -1.0 } else { 1.0 };
    arguments.context.canvas.turn(sign * arguments.real(0)?);
    Ok(Value::Unset)
}

pub fn move_pen(arguments: &mut Arguments) -> Fallible<Value> {
    arguments.context.canvas.turtle.is_pen_down = arguments.builtin == Builtin::PenDown;
    Ok(Value::Unset)
}

pub fn set_colour(arguments: &mut Arguments) -> Fallible<Value> {
    arguments.context.canvas.turtle.colour = colour(arguments, 0)?;
    Ok(Value::Unset)
}

/// A point or a segment: its coordinates, then perhaps its colour.
pub fn plot(arguments: &mut Arguments) -> Fallible<Value> {
    let count = arguments.values.len();
    let last = if arguments.builtin == Builtin::PlotSegment { 2 } else { 0 };
    let from = [arguments.real(0)?, arguments.real(1)?];
    let to = [arguments.real(last)?, arguments.real(last + 1)?];
    let colour = (count > last + 2).then(|| colour(arguments, count - 1)).transpose()?;
    arguments.context.canvas.plot(from, to, colour).map(|()| Value::Unset)
}

pub fn set_window(arguments: &mut Arguments) -> Fallible<Value> {
    let low = [arguments.real(0)?, arguments.real(2)?];
    let high = [arguments.real(1)?, arguments.real(3)?];
    arguments.context.canvas.set_window(low, high).map(|()| Value::Unset)
}

pub fn erase(arguments: &mut Arguments) -> Fallible<Value> {
    arguments.context.canvas.erase();
    Ok(Value::Unset)
}

fn colour(arguments: &Arguments, position: usize) -> Fallible<Colour> {
    let value = &arguments.values[position];
    let named = value.chars().and_then(|name| Colour::named(&String::from_iter(name.iter())));
    named.ok_or_else(|| {
        let known = Colour::ALL.iter().map(|colour| *colour.row()).collect();
        Fault::UnknownColour { found: value.sample(), known }.into()
    })
}
