//! Lets go of the values that will never be read again, so that what follows copies nothing.

use smallvec::SmallVec;

use super::path::unshared;
use super::{Key, Machine};
use crate::compile::ir::simple_place::{Dead, PlainSelect, SimplePlace};
use crate::value::{Hashed, Value};

impl<const WATCHED: bool> Machine<'_, WATCHED> {
    #[inline(always)]
    pub(super) fn release(&mut self, dead: &Dead) {
        if dead.tracked(WATCHED).len() > 0 {
            self.release_all(dead);
        }
    }

    #[inline(never)]
    fn release_all(&mut self, dead: &Dead) {
        for simple in dead.tracked(WATCHED) {
            let variable = &mut self.stack[self.base + simple.slot];
            if !variable.is_on_heap() {
                continue;
            }
            // A backtrace shows the arguments that are short.
            let is_argument = || self.routine.is_some_and(|it| simple.slot < it.parameters.len());
            if !simple.path.is_empty() {
                self.empty(simple);
            } else if variable.is_bulky() || !is_argument() {
                *variable = Value::Unset;
            }
        }
    }

    /// Empties a part of a variable if it is bulky, unless that would copy something on the way.
    #[inline(never)]
    pub(super) fn empty(&mut self, simple: &SimplePlace) {
        if let Some(value) = self.find_unshared(simple) {
            if value.is_bulky() {
                value.overwrite(Value::Unset);
            }
        } else if self.stack[self.base + simple.slot].is_sole_holder() {
            self.empty_by_keys(simple);
        }
    }

    #[inline(never)]
    fn empty_by_keys(&mut self, simple: &SimplePlace) {
        let key = |rank: usize| match &simple.path[rank] {
            PlainSelect::Field(field, _) => Some(Key::Field(field)),
            index => {
                let index = index.key(|slot| self.stack.get(self.base + slot))?;
                match index.to_whole() {
                    Some(Value::Int(index)) => Some(Key::Index(index)),
                    _ => Hashed::new(index).ok().map(Key::Other),
                }
            }
        };
        if let Some(keys) = (0..simple.path.len()).map(key).collect::<Option<SmallVec<[Key; 3]>>>()
            && let Some(value) = unshared(&mut self.stack[self.base + simple.slot], &keys)
            && value.is_bulky()
        {
            *value = Value::Unset;
        }
    }
}
