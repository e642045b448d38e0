//! Makes the [shortcuts](crate::compile::ir::shortcut) of a body's expressions and places.

mod built_ins;
mod fields;
mod items;
mod leaves;
mod operand;
mod operators;

use self::items::Shifted;
use self::leaves::{Constant, ReadOnly};
use self::operand::{Index, Operand};
use self::operators::{Logic, Negate};
use super::literals;
use super::simple_place::{PlainSelect, SimplePlace};
use crate::base::limits;
use crate::compile::ir::shortcut::{DeadPlace, Part, Read, Root};
use crate::compile::ir::{Block, Expr, ExprKind, Place, Select, StmtKind, Turns, walk};
use crate::value::Value;

pub fn attach(body: &mut Block) {
    walk::visit_mut(body, &mut |stmt| {
        match &mut stmt.kind {
            StmtKind::Assign(place, _) => attach_to_place(place),
            StmtKind::AssignSeveral(places, _) => places.iter_mut().for_each(attach_to_place),
            StmtKind::Loop(repeated) => match &mut repeated.turns {
                Turns::Count { counter: place, .. } | Turns::Each { element: place, .. } => {
                    attach_to_place(place)
                }
                Turns::While(_) | Turns::Repeat { .. } => {}
            },
            _ => {}
        }
        stmt.exprs_mut().into_iter().for_each(attach_to_expr);
    });
}

/// Only the outermost one is kept: were each operand to have its own, a miss would repeat the work.
fn attach_to_expr(expr: &mut Expr) {
    match &mut expr.kind {
        ExprKind::Int(number) => expr.kind = ExprKind::Literal(Value::Int(*number)),
        ExprKind::VarArgument(argument) => attach_to_place(&mut argument.place),
        _ => {}
    }
    expr.shortcut = of_expr(expr);
    if expr.shortcut.is_none() {
        expr.operands_mut().into_iter().for_each(attach_to_expr);
    }
}

fn attach_to_place(place: &mut Place) {
    if !place.path.is_empty() {
        place.shortcut = of_place(place);
    }
}

pub fn of_expr(expr: &Expr) -> Option<Box<dyn Read>> {
    is_shallow(expr, limits::SHORTCUT_DEPTH).then(|| operand(expr))?.map(Operand::into_read)
}

fn is_shallow(expr: &Expr, room: usize) -> bool {
    room > 0 && expr.operands().into_iter().all(|operand| is_shallow(operand, room - 1))
}

pub fn of_place(place: &Place) -> Option<Box<dyn Part>> {
    let room = limits::SHORTCUT_DEPTH.checked_sub(place.path.len())?;
    place.indices().all(|index| is_shallow(index, room)).then_some(())?;
    let start = Operand::Variable(Root::local(place.slot));
    let part = place.path.iter().try_fold(start, |base, selector| match &selector.by {
        Select::Global(slot) => Some(Operand::Variable(Root::global(*slot))),
        Select::Cell(pointer) => Some(operand(pointer)?.cell()),
        Select::Field(name) => Some(base.field(name)),
        Select::Index(it) => Some(base.item(index(it)?, false)),
    });
    part.map(Operand::into_part)
}

pub fn of_dead_place(place: &SimplePlace) -> DeadPlace {
    if place.path.is_empty() {
        return DeadPlace::Variable(place.root);
    }
    // To leave it full would cost a copy, which is worse than a long key.
    let part = place.path.iter().fold(Operand::Variable(place.root), |base, select| match select {
        PlainSelect::Field(name) => base.field(name),
        PlainSelect::Literal(key) => base.item(Index::Other(Box::new(key.clone())), true),
        &PlainSelect::Variable(slot, offset) => {
            base.item(Index::Shifted(Shifted(Root::local(slot), offset)), true)
        }
    });
    DeadPlace::Part(part.into_part().into())
}

fn operand(expr: &Expr) -> Option<Operand> {
    use ExprKind::*;
    if let Some(known) = literals::number(expr, &[]) {
        return Some(Operand::Literal(known));
    }
    Some(Operand::Other(match &expr.kind {
        Local(_) | Global(_) => return expr.root().map(Operand::Variable),
        Int(_) | Literal(_) => return expr.literal().map(Operand::Literal),
        Follow(pointer) => return Some(operand(pointer)?.cell()),
        Field(record, name) => return Some(operand(record)?.field(name)),
        Index(cell) => return Some(operand(&cell.base)?.item(index(&cell.index)?, false)),
        Constant(id) => return Some(Operand::OtherPart(Box::new(ReadOnly(self::Constant(*id))))),
        Add(it) | Subtract(it) | Multiply(it) | Divide(it) | Quotient(it) | Remainder(it)
        | Power(it) => operators::arithmetic(it.operator, number(&it.left)?, number(&it.right)?)?,
        Negate(inner) => Box::new(self::Negate(operand(inner)?.into_read())),
        Compare(comparison, sides) => {
            operators::comparison(*comparison, operand(&sides[0])?, operand(&sides[1])?)
        }
        And(terms) => Box::new(Logic::<true>([condition(&terms[0])?, condition(&terms[1])?])),
        Or(terms) => Box::new(Logic::<false>([condition(&terms[0])?, condition(&terms[1])?])),
        Not(inner) => operators::truth(operand(inner)?, false),
        Builtin(builtin, arguments) => match &**arguments {
            [only] => built_ins::of_one(*builtin, operand(only)?)?,
            [first, second] => built_ins::of_two(*builtin, operand(first)?, operand(second)?)?,
            _ => return None,
        },
        _ => return None,
    }))
}

/// An operand of arithmetic, unless it is plainly a text or an array.
fn number(expr: &Expr) -> Option<Operand> {
    operand(expr).filter(|it| !matches!(it, Operand::Literal(value) if !value.is_number()))
}

/// What gives a boolean or nothing.
fn condition(expr: &Expr) -> Option<Box<dyn Read>> {
    use ExprKind::*;
    Some(match expr.kind {
        Compare(..) | And(_) | Or(_) | Not(_) => operand(expr)?.into_read(),
        _ => operators::truth(operand(expr)?, true),
    })
}

fn index(expr: &Expr) -> Option<Index> {
    match expr.shifted_variable() {
        Some((root, offset)) => Some(Index::Shifted(Shifted(root, offset))),
        None => Some(Index::Other(operand(expr)?.into_read())),
    }
}
