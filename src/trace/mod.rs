//! Shows a run. One [`Recorder`] turns its events into owned [`Entry`]s, and each [`View`] reads those.

pub mod calls;
mod entry;
pub mod json;
mod recorder;
mod shape;
pub mod steps;
pub mod table;

use std::io;

pub use entry::{Effect, Entry, Moment};
pub use recorder::Recorder;
pub use shape::{Detail, Shape};

pub trait View {
    /// An error stops the run.
    fn add(&mut self, entry: Entry) -> io::Result<()>;

    /// Shows what is held back: the run is over, or about to wait for input.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// The run is over, and some calls may never return.
    fn finish(&mut self) -> io::Result<()> {
        self.flush()
    }

    /// Whether it wants no more entries.
    fn is_full(&self) -> bool {
        false
    }
}

/// The bars that show how many calls are in progress. Past a point, a number takes their place.
fn indent(depth: usize) -> String {
    const DEEPEST: usize = 24;
    if depth <= DEEPEST { "│ ".repeat(depth) } else { format!("{}({depth}) ", "│ ".repeat(DEEPEST)) }
}
