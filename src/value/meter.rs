//! The memory that values hold, and the work that bulk operations do.
//!
//! A step budget bounds neither. Both counts are per thread, as values never leave theirs.

use std::cell::Cell;

use crate::base::diagnostic::{Fallible, Fault};
use crate::base::limits;

thread_local! {
    static METER: Meter = const { Meter { bytes: Cell::new(0), work: Cell::new(0) } };
}

struct Meter {
    bytes: Cell<usize>,
    work: Cell<u64>,
}

#[inline(always)]
fn update_bytes(change: impl FnOnce(usize) -> usize) {
    METER.with(|meter| meter.bytes.update(change));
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
        update_bytes(|held| held + bytes + OVERHEAD);
        Self(bytes + OVERHEAD)
    }

    #[inline(always)]
    pub fn grow(&mut self, bytes: usize) -> Fallible<()> {
        make_room(bytes)?;
        update_bytes(|held| held + bytes);
        self.0 += bytes;
        work(bytes / 8);
        Ok(())
    }

    pub fn shrink(&mut self, bytes: usize) {
        update_bytes(|held| held - bytes);
        self.0 -= bytes;
    }
}

impl Drop for Charge {
    #[inline]
    fn drop(&mut self) {
        update_bytes(|held| held - self.0);
    }
}

/// Fails unless that many more bytes fit within the limit.
#[inline]
pub fn make_room(bytes: usize) -> Fallible<()> {
    if METER.with(|meter| meter.bytes.get()).saturating_add(bytes) > limits::MEMORY_BYTES {
        Err(Fault::OutOfMemory.into())
    } else {
        Ok(())
    }
}

/// Counts work, in units of about one word read or written.
#[inline]
pub fn work(units: usize) {
    METER.with(|meter| meter.work.update(|done| done + units as u64));
}

/// All the work done on this thread so far.
#[inline]
pub fn work_done() -> u64 {
    METER.with(|meter| meter.work.get())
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
