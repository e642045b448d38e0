//! Counts the calls that are made again with the same arguments, and so do the same work.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::compile::ir::Routine;

pub struct Repeats {
    /// How many different calls are remembered.
    room: usize,
    seen: HashMap<u128, Occurrences, FixedState>,
    calls: u64,
    /// The calls in progress that have not read, drawn or shared, which are always the innermost.
    predictable: Vec<Option<u128>>,
}

#[derive(Clone, Copy)]
pub struct Occurrences {
    /// The number of the first such call.
    pub first: u64,
    pub times: u64,
}

impl Repeats {
    pub fn new(room: usize) -> Self {
        Self { room, seen: HashMap::default(), calls: 0, predictable: Vec::new() }
    }

    /// `fingerprint` is that of the routine and its arguments, if they could be read whole.
    pub fn enter(&mut self, routine: &Routine, fingerprint: Option<u128>) -> Occurrences {
        let occurrences = self.count(fingerprint);
        if routine.touches_shared {
            self.surprise();
        }
        occurrences
    }

    fn count(&mut self, fingerprint: Option<u128>) -> Occurrences {
        self.calls += 1;
        self.predictable.push(fingerprint);
        let new = Occurrences { first: self.calls, times: 1 };
        match fingerprint {
            Some(known) if self.seen.len() < self.room || self.seen.contains_key(&known) => {
                *self.seen.entry(known).and_modify(|seen| seen.times += 1).or_insert(new)
            }
            _ => new,
        }
    }

    pub fn leave(&mut self) {
        self.predictable.pop();
    }

    /// The calls in progress have met the input, chance, the turtle or what is shared, and may do
    /// otherwise later.
    pub fn surprise(&mut self) {
        for fingerprint in self.predictable.drain(..).flatten() {
            self.seen.remove(&fingerprint);
        }
    }
}
