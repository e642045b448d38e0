//! The built-ins that change a place: `Empiler`, `Supprimer`, `Échanger` and the like.
//!
//! The place is fixed first, but only read once the other arguments are known, so that
//! `Empiler(p, Dépiler(p) + 1)` does what it says.

use std::rc::Rc;

use super::path::reach;
use super::{Event, Halting, Key, Machine, emit};
use crate::base::diagnostic::{Fallible, Fault};
use crate::base::source::Span;
use crate::compile::ir::{Expr, Place};
use crate::value::builtins::{Builtin, Change};
use crate::value::{Array, Dictionary, Hashed, Value};

impl<'r, const WATCHED: bool> Machine<'r, WATCHED> {
    /// The result is [`Value::Unset`] if there is none.
    #[inline(never)]
    pub(super) fn change(
        &mut self,
        change: Change,
        builtin: Builtin,
        arguments: &'r [Expr],
        whole: &Expr,
    ) -> Halting<Value> {
        let place = arguments[0].var_place().expect("the resolver makes it a `var` argument");
        if change == Change::Swap {
            let other = arguments[1].var_place().expect("both sides are `var` arguments");
            return self.swap_places([place, other]).map(|()| Value::Unset);
        }
        if place.path.is_empty() {
            let operand =
                if let [_, operand] = arguments { self.eval(operand)? } else { Value::Unset };
            return self.resize(change, builtin, (place, &[]), operand, whole.span);
        }
        self.change_by_keys(change, builtin, place, arguments, whole.span)
    }

    #[inline(never)]
    fn change_by_keys(
        &mut self,
        change: Change,
        builtin: Builtin,
        place: &'r Place,
        arguments: &'r [Expr],
        span: Span,
    ) -> Halting<Value> {
        let keys = self.push_keys(place)?;
        let start = keys.start;
        let operand = arguments.get(1).map_or(Ok(Value::Unset), |it| self.eval(it))?;
        let result = self.with_keys(keys, |machine, keys| {
            machine.resize(change, builtin, (place, keys), operand, span)
        })?;
        self.keys.truncate(start);
        Ok(result)
    }

    #[inline(never)]
    fn swap_places(&mut self, [first, second]: [&'r Place; 2]) -> Halting<()> {
        if let ([own], [other]) = (&*first.path, &*second.path) {
            let keys = [self.key_of(own)?, self.key_of(other)?];
            if !WATCHED
                && first.slot == second.slot
                && let [Key::Index(own), Key::Index(other)] = keys
                && let Value::Array(array) = self.memory.local_mut(first.slot)
                && Rc::get_mut(array).is_some_and(|array| array.swap_alike(own, other))
            {
                return Ok(());
            }
            return self.swap([(first, &keys[..1]), (second, &keys[1..])]);
        }
        let (own, other) = (self.push_keys(first)?, self.push_keys(second)?);
        self.with_keys(own.start..other.end, |machine, both| {
            let (own, other) = both.split_at(own.len());
            machine.swap([(first, own), (second, other)])
        })?;
        self.keys.truncate(own.start);
        Ok(())
    }

    #[inline(never)]
    fn swap(&mut self, [first, second]: [(&'r Place, &[Key<'r>]); 2]) -> Halting<()> {
        let (first_value, second_value) = (self.held(first)?, self.held(second)?);
        // In the REPL, a swap that failed halfway would lose a value.
        let first_value = match first_value.has_type_of(&second_value) {
            true => first_value,
            false => self.checked(second.0, second.1, first_value)?,
        };
        self.store_quickly(first.0, first.1, second_value)?;
        self.store_quickly(second.0, second.1, first_value)
    }

    /// Adds to a container, or takes from it. `operand` is [`Value::Unset`] if there is none.
    #[inline(always)]
    fn resize(
        &mut self,
        change: Change,
        builtin: Builtin,
        (place, keys): (&'r Place, &[Key<'r>]),
        mut operand: Value,
        span: Span,
    ) -> Halting<Value> {
        if WATCHED && !operand.is_unset() {
            emit!(self, Event::Resize { change, item: &operand });
        }
        if let Some(result) = self.resize_plainly(change, (place, keys), &mut operand) {
            operand.discard();
            let result = self.at(span, result)?;
            return self.announce_resize(change, (place, keys), result);
        }
        self.resize_any(change, builtin, (place, keys), operand, span)
    }

    #[inline(always)]
    fn announce_resize(
        &mut self,
        change: Change,
        (place, keys): (&'r Place, &[Key<'r>]),
        result: Value,
    ) -> Halting<Value> {
        if WATCHED && change.gives_result() {
            emit!(self, Event::Resize { change, item: &result });
        }
        self.announce_store(place.slot, keys)?;
        Ok(result)
    }

    /// Grows or shrinks an array that needs no copy or conversion, and gives no reason to fail.
    #[inline(always)]
    fn resize_plainly(
        &mut self,
        change: Change,
        (place, keys): (&'r Place, &[Key<'r>]),
        operand: &mut Value,
    ) -> Option<Fallible<Value>> {
        let (Value::Array(array), expected) = self.open(place, keys, operand, 1)? else {
            return None;
        };
        let array = Rc::get_mut(array).filter(|array| !array.is_fixed)?;
        match change {
            Change::Push if expected.of_cells().plainly_takes(operand) => {
                Some(array.push(std::mem::take(operand)).map(|()| Value::Unset))
            }
            Change::RemoveLast if !array.cells().last()?.is_unset() => array.pop_last().map(Ok),
            Change::RemoveFirst if !array.cells().first()?.is_unset() => array.pop_first().map(Ok),
            _ => None,
        }
    }

    #[inline(never)]
    fn resize_any(
        &mut self,
        change: Change,
        builtin: Builtin,
        (place, keys): (&'r Place, &[Key<'r>]),
        mut operand: Value,
        span: Span,
    ) -> Halting<Value> {
        let (container, start) = (self.held((place, keys))?, self.memory.stack.len());
        self.memory.stack.push(container);
        self.memory.stack.extend(operand.duplicate_if_set());
        let result = self.apply_to_stack(builtin, start, span)?;

        if change == Change::Push {
            let expected = self.expected_at(place, keys)?.of_cells();
            let name = &|machine: &Self| format!("{}[…]", machine.place_name(place, keys));
            operand = self.conform(operand, expected, span, name)?;
        }
        self.release(&place.dead);
        let (root, inner) = self.root(place.slot, keys);
        let made = make(change, root, inner, operand);
        self.at(span, made)?;
        self.announce_resize(change, (place, keys), result)
    }

    /// The value in a place, which must have one.
    fn held(&mut self, (place, keys): (&'r Place, &[Key<'r>])) -> Halting<Value> {
        match self.fetch(place, keys)? {
            Value::Unset if keys.is_empty() => Err(self.unset_variable(place.slot, place.span)),
            Value::Unset => {
                Err(self.fail(Fault::UnsetCell { name: self.place_name(place, keys) }, place.span))
            }
            value => Ok(value),
        }
    }
}

/// Makes a change that its built-in has checked.
fn make(change: Change, root: &mut Value, keys: &[Key], operand: Value) -> Fallible<()> {
    let incoming = if change == Change::Push { &operand } else { &Value::Unset };
    match (change, reach(root, keys, incoming, 1)?) {
        (Change::Push, Value::Array(array)) => Array::unique(array)?.push(operand)?,
        (Change::RemoveLast, Value::Array(array)) => drop(Array::unique(array)?.pop_last()),
        (Change::RemoveFirst, Value::Array(array)) => drop(Array::unique(array)?.pop_first()),
        (Change::RemoveKey, Value::Dictionary(dictionary)) => {
            Dictionary::unique(dictionary)?.remove(&Hashed::new(operand)?)
        }
        _ => {}
    }
    Ok(())
}
