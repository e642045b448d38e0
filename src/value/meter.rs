//! The memory that values hold, and the work that bulk operations do.
//!
//! A step budget bounds neither. Both counts are per thread, as values never leave theirs.

use std::cell::Cell;

use crate::base::diagnostic::{Fallible, Fault};
use crate::base::limits;

thread_local! {
    static BYTES: Cell<usize> = const { Cell::new(0) };
    static WORK: Cell<u64> = const { Cell::new(0) };
}

/// What a heap value costs beyond its contents: its header, and the allocator's own.
const OVERHEAD: usize = 96;

/// Memory counted against the limit until this is dropped.
#[derive(Debug, Default)]
pub struct Charge(usize);

impl Charge {
    /// To be taken before the allocation that it pays for.
    #[inline(always)]
    pub fn new(bytes: usize) -> Fallible<Self> {
        let mut charge = Self(0);
        charge.grow(bytes + OVERHEAD)?;
        Ok(charge)
    }

    /// Never refuses: the value is small, or tied to the size of the source.
    pub fn unchecked(bytes: usize) -> Self {
        BYTES.set(BYTES.get() + bytes + OVERHEAD);
        Self(bytes + OVERHEAD)
    }

    #[inline(always)]
    pub fn grow(&mut self, bytes: usize) -> Fallible<()> {
        make_room(bytes)?;
        BYTES.set(BYTES.get() + bytes);
        self.0 += bytes;
        work(bytes / 8);
        Ok(())
    }

    pub fn shrink(&mut self, bytes: usize) {
        BYTES.set(BYTES.get() - bytes);
        self.0 -= bytes;
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        BYTES.set(BYTES.get() - self.0);
    }
}

/// Fails unless that many more bytes fit within the limit.
pub fn make_room(bytes: usize) -> Fallible<()> {
    if BYTES.get().saturating_add(bytes) > limits::MEMORY_BYTES {
        Err(Fault::OutOfMemory.into())
    } else {
        Ok(())
    }
}

/// Counts work, in units of about one word read or written.
pub fn work(units: usize) {
    WORK.set(WORK.get() + units as u64);
}

/// All the work done on this thread so far.
pub fn work_done() -> u64 {
    WORK.get()
}

/// What one print or comparison may still visit. Shared storage makes a small value look huge.
pub struct Visit {
    cells: usize,
}

impl Visit {
    pub fn new() -> Self {
        Self { cells: 0 }
    }

    pub fn count(&mut self, cells: usize) -> Fallible<()> {
        self.cells += cells;
        work(cells);
        if self.cells > limits::CELLS { Err(Fault::TooManyCellsVisited.into()) } else { Ok(()) }
    }
}
