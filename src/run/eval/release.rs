//! Lets go of the values that will never be read again, so that what follows copies nothing.

use super::Machine;
use crate::compile::ir::Operation;
use crate::compile::ir::shortcut::{Dead, DeadPlace};
use crate::value::Value;

impl<const WATCHED: bool> Machine<'_, WATCHED> {
    #[inline(always)]
    pub(super) fn release(&mut self, dead: &Dead) {
        if dead.places(WATCHED).len() > 0 {
            self.release_all(dead);
        }
    }

    /// Before two texts are joined. To copy a short one costs less than to look for its holders.
    #[inline(always)]
    pub(super) fn release_texts(&mut self, operation: &Operation, [left, right]: [&Value; 2]) {
        if left.is_sole_holder() && !right.is_bulky() {
            return;
        }
        if WATCHED || left.is_bulky() || right.is_bulky() {
            return self.release(&operation.dead);
        }
        for (root, operand) in operation.spent.iter().zip([left, right]) {
            if let (Some(root), Value::Text(_)) = (root, operand) {
                let position = root.position(&self.memory);
                self.memory.stack[position].overwrite(Value::Unset);
            }
        }
    }

    #[inline(never)]
    fn release_all(&mut self, dead: &Dead) {
        for place in dead.places(WATCHED) {
            match place {
                DeadPlace::Part(part) => {
                    if let Some(value) = part.reach(&mut self.memory).filter(|it| it.is_bulky()) {
                        value.overwrite(Value::Unset);
                    }
                }
                DeadPlace::Variable(root) => {
                    let position = root.position(&self.memory);
                    let variable = &mut self.memory.stack[position];
                    // A backtrace shows the arguments that are short.
                    let is_argument = || {
                        let given = self.routine.map_or(0, |routine| routine.parameters.len());
                        !root.is_global() && root.slot < given
                    };
                    if variable.is_on_heap() && (variable.is_bulky() || !is_argument()) {
                        variable.overwrite(Value::Unset);
                    }
                }
            }
        }
    }
}
