//! Makes the [shortcuts](crate::compile::ir::shortcut) of a body's expressions and places.

mod fields;
mod items;
mod operands;
mod operators;

use std::rc::Rc;

use self::fields::{Field, Follow};
use self::items::{Item, Shifted};
use self::operands::{Constant, Operand, ReadOnly, for_each_type};
use self::operators::{Logic, Negate, Not};
use super::simple_place::{PlainSelect, SimplePlace};
use crate::compile::ir::shortcut::{DeadPlace, Part, Read, Root};
use crate::compile::ir::{Block, Expr, ExprKind, Place, Select, StmtKind, Turns, walk};
use crate::value::Value;
use crate::value::builtins::Builtin;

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
    expr.shortcut = operand(expr).map(Operand::boxed);
    if expr.shortcut.is_none() {
        expr.operands_mut().into_iter().for_each(attach_to_expr);
    }
}

fn attach_to_place(place: &mut Place) {
    if !place.path.is_empty() {
        place.shortcut = of_place(place);
    }
}

pub fn exists_for(expr: &Expr) -> bool {
    operand(expr).is_some()
}

pub fn of_place(place: &Place) -> Option<Box<dyn Part>> {
    let start = Base::Variable(Root::local(place.slot));
    let part = place.path.iter().try_fold(start, |base, selector| match &selector.by {
        Select::Global(slot) => Some(Base::Variable(Root::global(*slot))),
        Select::Cell(pointer) => Some(Base::cell(operand(pointer)?)),
        Select::Field(name) => Some(base.field(name)),
        Select::Index(it) => Some(base.item(index(it)?, false)),
    });
    part.map(Base::boxed)
}

pub fn of_dead_place(place: &SimplePlace) -> DeadPlace {
    if place.path.is_empty() {
        return DeadPlace::Variable(place.root);
    }
    // To leave it full would cost a copy, which is worse than a long key.
    let part = place.path.iter().fold(Base::Variable(place.root), |base, select| match select {
        PlainSelect::Field(name) => base.field(name),
        PlainSelect::Literal(key) => base.item(Index::Other(Box::new(key.clone())), true),
        &PlainSelect::Variable(slot, offset) => {
            base.item(Index::Shifted(Shifted(Root::local(slot), offset)), true)
        }
    });
    DeadPlace::Part(part.boxed().into())
}

fn operand(expr: &Expr) -> Option<Operand> {
    use ExprKind::*;
    let boxed = |expr| operand(expr).map(Operand::boxed);
    Some(Operand::Other(match &expr.kind {
        Local(_) | Global(_) => return expr.root().map(Operand::Variable),
        Int(_) | Literal(_) => return expr.literal().map(Operand::Literal),
        Constant(id) => Box::new(self::Constant(*id)),
        Index(_) | Field(..) | Follow(_) => base(expr)?.boxed(),
        Add(it) | Subtract(it) | Multiply(it) | Divide(it) | Quotient(it) | Remainder(it)
        | Power(it) => operators::arithmetic(it.operator, number(&it.left)?, number(&it.right)?)?,
        Negate(inner) => Box::new(self::Negate(boxed(inner)?)),
        Compare(comparison, sides) => {
            operators::comparison(*comparison, operand(&sides[0])?, operand(&sides[1])?)
        }
        And(terms) => Box::new(Logic::<true>([boxed(&terms[0])?, boxed(&terms[1])?])),
        Or(terms) => Box::new(Logic::<false>([boxed(&terms[0])?, boxed(&terms[1])?])),
        Not(inner) => Box::new(self::Not(boxed(inner)?)),
        Builtin(builtin, arguments) => built_in(*builtin, arguments)?,
        _ => return None,
    }))
}

/// An operand of arithmetic, unless it is plainly a text or an array.
fn number(expr: &Expr) -> Option<Operand> {
    operand(expr).filter(|it| !matches!(it, Operand::Literal(value) if !value.is_number()))
}

fn built_in(builtin: Builtin, arguments: &[Expr]) -> Option<Box<dyn Read>> {
    Some(match (builtin, arguments) {
        (Builtin::Length, [measured]) => operators::length(operand(measured)?),
        (Builtin::Contains, [wanted, within]) => {
            operators::contains(operand(wanted)?, operand(within)?)
        }
        _ => return None,
    })
}

/// What a cell or a field is taken from. The usual ones have a type of their own.
enum Base {
    Variable(Root),
    Row(Item<Root, Shifted>),
    Cell(Follow<Root>),
    Other(Box<dyn Part>),
}

enum Index {
    Shifted(Shifted),
    Other(Box<dyn Read>),
}

fn base(expr: &Expr) -> Option<Base> {
    Some(match &expr.kind {
        ExprKind::Local(_) | ExprKind::Global(_) => Base::Variable(expr.root()?),
        ExprKind::Follow(pointer) => Base::cell(operand(pointer)?),
        ExprKind::Field(record, name) => base(record)?.field(name),
        ExprKind::Index(cell) => base(&cell.base)?.item(index(&cell.index)?, false),
        _ => Base::Other(Box::new(ReadOnly(operand(expr)?.boxed()))),
    })
}

fn index(expr: &Expr) -> Option<Index> {
    match expr.shifted_variable() {
        Some((root, offset)) => Some(Index::Shifted(Shifted(root, offset))),
        None => Some(Index::Other(operand(expr)?.boxed())),
    }
}

impl Base {
    fn boxed(self) -> Box<dyn Part> {
        match self {
            Self::Variable(it) => Box::new(it),
            Self::Row(it) => Box::new(it),
            Self::Cell(it) => Box::new(it),
            Self::Other(it) => it,
        }
    }

    fn cell(pointer: Operand) -> Self {
        match pointer {
            Operand::Variable(root) => Self::Cell(Follow(root)),
            other => Self::Other(Box::new(Follow(other.boxed()))),
        }
    }

    fn field(self, name: &Rc<str>) -> Self {
        Self::Other(for_each_type!(self, Self { Variable, Row, Cell, Other }, |base| {
            Box::new(Field::new(base, name))
        }))
    }

    fn item(self, index: Index, takes_any_key: bool) -> Self {
        Self::Other(match (self, index) {
            (Self::Variable(base), Index::Shifted(index)) => {
                return Self::Row(Item { base, index, takes_any_key });
            }
            (Self::Variable(base), Index::Other(index)) => {
                Box::new(Item { base, index, takes_any_key })
            }
            (Self::Row(base), Index::Shifted(index)) => {
                Box::new(Item { base, index, takes_any_key })
            }
            (base, index) => for_each_type!(index, Index { Shifted, Other }, |index| {
                Box::new(Item { base: base.boxed(), index, takes_any_key })
            }),
        })
    }
}
