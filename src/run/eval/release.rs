//! Lets go of the values that will never be read again, so that what follows copies nothing.

use smallvec::SmallVec;

use super::path::unshared;
use super::{Key, Machine};
use crate::compile::ir::Operation;
use crate::compile::ir::simple_place::{Dead, PlainSelect, SimplePlace};
use crate::value::{Hashed, Value};

impl<const WATCHED: bool> Machine<'_, WATCHED> {
    #[inline(always)]
    pub(super) fn release(&mut self, dead: &Dead) {
        if dead.tracked(WATCHED).len() > 0 {
            self.release_all(dead);
        }
    }

    /// Before two texts are joined. To copy a short one costs less than to look for its holders.
    #[inline(always)]
    pub(super) fn release_texts(&mut self, operation: &Operation, [left, right]: [&Value; 2]) {
        if WATCHED || left.is_bulky() || right.is_bulky() {
            return self.release(&operation.dead);
        }
        for (slot, operand) in operation.spent.into_iter().zip([left, right]) {
            if let (Some(slot), Value::Text(_)) = (slot, operand)
                && let Value::Text(hold) = std::mem::take(&mut self.stack[self.base + slot])
            {
                drop(hold);
            }
        }
    }

    #[inline(never)]
    fn release_all(&mut self, dead: &Dead) {
        for place in dead.tracked(WATCHED) {
            if !place.path.is_empty() {
                self.empty(place);
                continue;
            }
            let variable = &mut self.stack[self.base + place.slot];
            // A backtrace shows the arguments that are short.
            let is_argument = || self.routine.is_some_and(|it| place.slot < it.parameters.len());
            if variable.is_on_heap() && (variable.is_bulky() || !is_argument()) {
                variable.overwrite(Value::Unset);
            }
        }
    }

    /// Empties a part of a variable if it is bulky, unless that would copy something on the way.
    #[inline(never)]
    pub(super) fn empty(&mut self, place: &SimplePlace) {
        if let Some(value) = self.find_unshared(place) {
            if value.is_bulky() {
                value.overwrite(Value::Unset);
            }
        } else if self.stack[self.base + place.slot].is_sole_holder() {
            self.empty_by_keys(place);
        }
    }

    #[inline(never)]
    fn empty_by_keys(&mut self, place: &SimplePlace) {
        let key = |rank: usize| match &place.path[rank] {
            PlainSelect::Field(field, _) => Some(Key::Field(field)),
            index => {
                let index = index.key(|slot| self.stack.get(self.base + slot))?;
                match index.to_whole() {
                    Some(Value::Int(index)) => Some(Key::Index(index)),
                    _ => Hashed::new(index).ok().map(Key::Other),
                }
            }
        };
        if let Some(keys) = (0..place.path.len()).map(key).collect::<Option<SmallVec<[Key; 3]>>>()
            && let Some(value) = unshared(&mut self.stack[self.base + place.slot], &keys)
            && value.is_bulky()
        {
            *value = Value::Unset;
        }
    }
}
