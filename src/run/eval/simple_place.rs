//! Reaches a [`SimplePlace`] where it lies, without taking a hold on what contains it.
//!
//! This gives no error. Where it finds nothing it has done nothing, and the plain way takes over
//! and says what is wrong. So does a run whose details are watched, as that way has the events.

use std::rc::Rc;

use super::Machine;
use super::types::Expected;
use crate::compile::ir::simple_place::{PlainSelect, SimplePlace};
use crate::compile::ir::{Expr, ExprKind, Slot};
use crate::value::{Hashed, Record, Value};

impl<const WATCHED: bool> Machine<'_, WATCHED> {
    /// What it finds may be [`Value::Unset`].
    #[inline(always)]
    pub(super) fn peek<'v>(&'v self, expr: &'v Expr) -> Option<&'v Value> {
        match &expr.kind {
            ExprKind::ReadInPlace(part) if !self.tells_details() => self.find(&part.simple),
            _ => self.peek_whole(expr),
        }
    }

    /// Looks at a variable or a literal where it lies.
    #[inline(always)]
    pub(super) fn peek_whole<'v>(&'v self, expr: &'v Expr) -> Option<&'v Value> {
        match &expr.kind {
            ExprKind::Local(slot) => self.stack.get(self.base + slot),
            ExprKind::Literal(value) => Some(value),
            _ => None,
        }
    }

    /// Looks at a value where it lies, as [`Self::peek`] does, constants and globals included.
    #[inline(always)]
    pub(super) fn peek_container<'v>(&'v self, expr: &'v Expr) -> Option<&'v Value> {
        match expr.kind {
            ExprKind::Constant(id) => self.constants.get(id),
            ExprKind::Global(slot) => self.stack.get(slot),
            _ => self.peek(expr),
        }
    }

    #[inline(always)]
    pub(super) fn peek_both<'v>(
        &'v self,
        left: &'v Expr,
        right: &'v Expr,
    ) -> Option<[&'v Value; 2]> {
        Some([self.peek(left)?, self.peek(right)?])
    }

    /// A length, or a small integer at most one selector away. This takes no native call.
    #[inline(always)]
    pub(super) fn peek_integer(&self, expr: &Expr) -> Option<i64> {
        if let ExprKind::Local(slot) = expr.kind {
            return self.stack.get(self.base + slot)?.as_int();
        }
        // Only so that this makes a few tests, which are quicker than a jump table.
        std::hint::cold_path();
        match &expr.kind {
            ExprKind::Literal(value) => value.as_int(),
            ExprKind::Length(Some(slot), _) => match self.stack.get(self.base + slot)? {
                Value::Array(array) => Some(array.len() as i64),
                Value::Text(text) => Some(text.len() as i64),
                _ => None,
            },
            ExprKind::ReadInPlace(part)
                if !self.tells_details()
                    && let [select] = &part.simple.path[..] =>
            {
                self.known_part(self.stack.get(self.base + part.simple.slot)?, select)?.as_int()
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn find(&self, place: &SimplePlace) -> Option<&Value> {
        let near = self.find_near(place);
        if near.is_some() { near } else { self.find_further(place) }
    }

    /// The usual simple places, which take no loop and no native call.
    #[inline(always)]
    pub(super) fn find_near(&self, place: &SimplePlace) -> Option<&Value> {
        let variable = self.stack.get(self.base + place.slot)?;
        match &place.path[..] {
            [only] => self.known_part(variable, only),
            [first, second] => self.known_part(self.known_part(variable, first)?, second),
            _ => None,
        }
    }

    /// A cell of a global array takes a native call, but no frame.
    #[inline(never)]
    pub(super) fn find_further(&self, place: &SimplePlace) -> Option<&Value> {
        if let [PlainSelect::Global(slot), only] = &place.path[..]
            && let found @ Some(_) = self.known_part(self.stack.get(*slot)?, only)
        {
            return found;
        }
        self.follow(self.stack.get(self.base + place.slot)?, &place.path)
    }

    /// A cell, a common letter, or a field that is where it was last found.
    #[inline(always)]
    fn known_part<'v>(&'v self, within: &'v Value, select: &PlainSelect) -> Option<&'v Value> {
        match (within, select) {
            (Value::Record(record), PlainSelect::Field(field, guess)) => {
                return record.as_guessed(field, guess);
            }
            (Value::Array(array), _) => return array.get(self.index_of(select)?),
            _ => {}
        }
        // Only so that this makes a few tests, which are quicker than a jump table.
        std::hint::cold_path();
        match (within, select) {
            (Value::Text(text), _) => text.common_letter(self.text_offset(self.index_of(select)?)?),
            (Value::Pointer(address), PlainSelect::Link(field, guess)) => {
                let Value::Record(record) = self.heap.get(*address) else { return None };
                record.as_guessed(field, guess)
            }
            _ => None,
        }
    }

    #[inline(never)]
    fn follow<'v>(&'v self, mut within: &'v Value, path: &[PlainSelect]) -> Option<&'v Value> {
        for select in path {
            within = match (within, select) {
                (Value::Record(record), PlainSelect::Field(field, guess)) => {
                    record.fields.get(record.layout.position_near(field, guess)?)
                }
                // A freed cell has no value.
                (Value::Pointer(address), PlainSelect::Follow) => Some(self.heap.get(*address)),
                (Value::Pointer(address), PlainSelect::Link(field, guess)) => {
                    let Value::Record(record) = self.heap.get(*address) else { return None };
                    record.fields.get(record.layout.position_near(field, guess)?)
                }
                (_, PlainSelect::Global(slot)) => self.stack.get(*slot),
                (Value::Dictionary(dictionary), _) => {
                    dictionary.find_quickly(self.key_in_sight(select)?)?
                }
                _ => self.known_part(within, select),
            }?;
        }
        Some(within)
    }

    /// The cell that a simple place of one selector is, if nothing else holds its array.
    #[inline(always)]
    pub(super) fn unshared_cell(&mut self, place: &SimplePlace) -> Option<&mut Value> {
        let [select] = &place.path[..] else { return None };
        self.unshared_cell_of(self.base + place.slot, select)
    }

    /// A cell of the array at that position of the stack.
    #[inline(always)]
    pub(super) fn unshared_cell_of(
        &mut self,
        at: usize,
        select: &PlainSelect,
    ) -> Option<&mut Value> {
        let index = self.index_of(select)?;
        let Value::Array(array) = self.stack.get_mut(at)? else { return None };
        Rc::get_mut(array)?.get_mut(index)
    }

    /// Stores there, if that takes no copy and no conversion. If not, the value is left.
    #[inline(always)]
    pub(super) fn store_in_place(&mut self, place: &SimplePlace, value: &mut Value) -> Option<()> {
        let (records, last) = (&self.program.records, place.path.last()?);
        let index = self.index_of(last);
        let (target, field) = match (self.unshared_container(place)?, last) {
            (Value::Array(array), _) => (Rc::get_mut(array)?.get_mut(index?)?, None),
            (Value::Record(record), PlainSelect::Field(field, guess)) => {
                let position = record.layout.position_near(field, guess)?;
                let Record { layout, fields, .. } = Rc::get_mut(record)?;
                (fields.get_mut(position)?, Some((layout, position)))
            }
            _ => return self.store_letter_or_entry(place, value),
        };
        if !target.has_type_of(value) {
            let (layout, position) = field?;
            let ty = records[layout.id as usize].types[position].as_ref();
            Expected::from(ty).plainly_takes(value).then_some(())?;
        }
        target.overwrite(std::mem::take(value));
        Some(())
    }

    #[inline(never)]
    fn store_letter_or_entry(&mut self, place: &SimplePlace, value: &mut Value) -> Option<()> {
        let last = place.path.last()?;
        if let (&Value::Char(letter), Some(index)) = (&*value, self.index_of(last))
            && let Some(offset) = self.text_offset(index)
            && let Value::Text(text) = self.unshared_container(place)?
        {
            *Rc::get_mut(text)?.chars_mut().get_mut(offset)? = letter.get();
            return Some(());
        }
        let key = self.key_in_sight(last).filter(|key| key.is_quick_key())?.duplicate();
        let Value::Dictionary(dictionary) = self.unshared_container(place)? else { return None };
        Rc::get_mut(dictionary)?
            .place(&Hashed::new(key).ok()?)
            .ok()?
            .overwrite(std::mem::take(value));
        Some(())
    }

    /// What is there, if writing to it would copy nothing on the way.
    #[inline(always)]
    pub(super) fn find_unshared(&mut self, place: &SimplePlace) -> Option<&mut Value> {
        let last = place.path.last()?;
        let index = self.index_of(last);
        match last {
            PlainSelect::Global(_) | PlainSelect::Follow => self.holder_of(place.slot, &place.path),
            _ => unshared_part(self.unshared_container(place)?, last, index),
        }
    }

    /// What the last selector selects from, if a variable or a cell is at most two selectors away.
    #[inline(always)]
    fn unshared_container(&mut self, place: &SimplePlace) -> Option<&mut Value> {
        match &place.path[..] {
            [_] => self.stack.get_mut(self.base + place.slot),
            [PlainSelect::Global(slot), _] => self.stack.get_mut(*slot),
            [way @ .., _] if let [.., PlainSelect::Follow] = way => self.holder_of(place.slot, way),
            [first, _] => {
                let index = self.index_of(first);
                unshared_part(self.stack.get_mut(self.base + place.slot)?, first, index)
            }
            [way @ .., select, _] => {
                let index = self.index_of(select);
                unshared_part(self.holder_of(place.slot, way)?, select, index)
            }
            [] => None,
        }
    }

    /// The global variable or the cell that a way ends on, if it ends on one.
    #[inline(never)]
    fn holder_of(&mut self, slot: Slot, way: &[PlainSelect]) -> Option<&mut Value> {
        match way {
            [PlainSelect::Global(slot)] => self.stack.get_mut(*slot),
            [way @ .., PlainSelect::Follow] => {
                match *self.follow(self.stack.get(self.base + slot)?, way)? {
                    Value::Pointer(address) => Some(self.heap.get_mut(address)),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn index_of(&self, select: &PlainSelect) -> Option<i64> {
        match select {
            PlainSelect::Variable(slot, offset) => {
                self.stack.get(self.base + slot)?.as_int()?.checked_add(*offset)
            }
            PlainSelect::Literal(literal) => literal.as_int(),
            _ => None,
        }
    }

    #[inline(always)]
    fn key_in_sight<'v>(&'v self, select: &'v PlainSelect) -> Option<&'v Value> {
        match select {
            PlainSelect::Variable(slot, 0) => self.stack.get(self.base + slot),
            PlainSelect::Literal(key) => Some(key),
            _ => None,
        }
    }
}

#[inline(always)]
fn unshared_part<'v>(
    container: &'v mut Value,
    select: &PlainSelect,
    index: Option<i64>,
) -> Option<&'v mut Value> {
    match (container, select) {
        (Value::Array(array), _) => Rc::get_mut(array)?.get_mut(index?),
        (Value::Record(record), PlainSelect::Field(field, guess)) => {
            let position = record.layout.position_near(field, guess)?;
            Rc::get_mut(record)?.fields.get_mut(position)
        }
        _ => None,
    }
}
