//! What becomes of a value after a point of the program.

use std::collections::BTreeMap;

use crate::compile::ir::Slot;

/// A number of levels, from the outermost. `ALL` is any number.
pub type Levels = u8;
pub const ALL: Levels = 3;

/// What remains of some levels, seen from that many selectors further in.
pub fn inside(levels: Levels, selectors: usize) -> Levels {
    if levels == ALL { ALL } else { levels.saturating_sub(selectors.min(3) as u8) }
}

pub fn outside(levels: Levels, selectors: usize) -> Levels {
    if levels == 0 { 0 } else { (levels + selectors.min(3) as u8).min(ALL) }
}

/// What becomes of a value.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Usage {
    /// Whether something keeps it, and reads it later.
    pub is_kept: bool,
    /// Whether it may outlive the call.
    pub escapes: bool,
    /// The levels that are changed in place later.
    pub owned: Levels,
}

impl Usage {
    pub fn or(self, other: Self) -> Self {
        let (is_kept, escapes) = (self.is_kept | other.is_kept, self.escapes | other.escapes);
        Self { is_kept, escapes, owned: self.owned.max(other.owned) }
    }

    pub fn inside(self, selectors: usize) -> Self {
        Self { owned: inside(self.owned, selectors), ..self }
    }

    pub fn outside(self, selectors: usize) -> Self {
        Self { owned: outside(self.owned, selectors), ..self }
    }
}

/// The later usage of the value in each variable.
#[derive(Clone, Default, PartialEq)]
pub struct State(pub BTreeMap<Slot, Usage>);

impl State {
    pub fn get(&self, slot: Slot) -> Usage {
        self.0.get(&slot).copied().unwrap_or_default()
    }

    pub fn add(&mut self, slot: Slot, later: Usage) {
        self.0.insert(slot, self.get(slot).or(Usage { is_kept: true, ..later }));
    }

    pub fn join(&mut self, other: &Self) {
        other.0.iter().for_each(|(&slot, &later)| self.add(slot, later));
    }
}
