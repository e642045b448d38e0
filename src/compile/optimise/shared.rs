//! The short ways to global variables and to cells, which the analysis of last uses leaves alone.

use crate::base::limits;
use crate::compile::ir::simple_place::{PlainSelect, SimplePlace};
use crate::compile::ir::{Block, Expr, ExprKind, Place, Select, StmtKind, walk};

/// `None` unless it reads a variable, a global one too, through plain selectors and pointers.
pub fn way_to_read(expr: &Expr) -> Option<SimplePlace> {
    match &expr.kind {
        ExprKind::Local(slot) => Some(SimplePlace { slot: *slot, path: Vec::new() }),
        ExprKind::Global(slot) => Some(global(*slot)),
        ExprKind::ReadInPlace(part) => Some(part.simple.clone()),
        ExprKind::Follow(pointer) => then(way_to_read(pointer)?, PlainSelect::Follow),
        ExprKind::Field(base, field) => {
            then(way_to_read(base)?, PlainSelect::field(field)).map(linked)
        }
        ExprKind::Index(cell) | ExprKind::Cell(cell) => {
            then(way_to_read(&cell.base)?, PlainSelect::of(&cell.index)?)
        }
        _ => None,
    }
}

pub fn way_to_write(place: &Place) -> Option<SimplePlace> {
    let start = SimplePlace { slot: place.slot, path: Vec::new() };
    place.path.iter().try_fold(start, |way, selector| match &selector.by {
        Select::Global(slot) => Some(global(*slot)),
        Select::Cell(pointer) => then(way_to_read(pointer)?, PlainSelect::Follow),
        Select::Field(field) => then(way, PlainSelect::field(field)),
        Select::Index(index) => then(way, PlainSelect::of(index)?),
    })
}

fn global(slot: usize) -> SimplePlace {
    SimplePlace { slot: 0, path: vec![PlainSelect::Global(slot)] }
}

fn then(mut way: SimplePlace, select: PlainSelect) -> Option<SimplePlace> {
    way.path.push(select);
    (way.path.len() <= 2 * limits::SIMPLE_PLACE_SELECTORS).then_some(way)
}

/// Makes one selector of a final `^.champ`.
fn linked(mut way: SimplePlace) -> SimplePlace {
    if let [.., last @ PlainSelect::Follow, PlainSelect::Field(field, guess)] = &mut way.path[..] {
        *last = PlainSelect::Link(field.clone(), guess.clone());
        way.path.pop();
    }
    way
}

/// Lets `g ← g & c` and `g ← [x] + g` grow `g` in place. What is about to be stored into can be
/// emptied, once nothing that is left to evaluate could read it.
pub fn empty_before_growing(body: &mut Block) {
    walk::visit_mut(body, &mut |stmt| {
        let StmtKind::Assign(place, value) = &mut stmt.kind else { return };
        let Some(target) = place.simple.as_ref().filter(|_| place.is_shared()) else { return };
        let mut value = value;
        while let ExprKind::Add(operation) | ExprKind::Join(operation) = &mut value.kind {
            let is_target = |side: &Expr| way_to_read(side) == Some(linked(target.clone()));
            if is_target(&operation.left) || is_target(&operation.right) {
                return operation.dead.add(target.clone());
            }
            if operation.right.any(ExprKind::may_vary) {
                return;
            }
            value = &mut operation.left;
        }
    });
}
