//! One [`Recorder`] turns the events of a run into owned [`Entry`]s, which each [`View`] reads.

mod entry;
mod recorder;
mod shape;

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
