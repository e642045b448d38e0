//! One [`Recorder`] turns the events of a run into owned [`Action`]s, which each [`View`] reads.

mod action;
mod recorder;
mod shape;
mod shared;
mod stack;
mod wording;

pub use action::{Action, ActionKind, Effect, Root};
pub(super) use recorder::Recorder;
pub use recorder::Tally;
pub use shape::{Detail, Shape};
pub use shared::{CellShape, FileShape, HeapShape};
pub use stack::{ActiveCall, CallStack, Variable};

use super::eval::{Frame, Script, Variables};

pub trait View {
    /// Why it may stop the run.
    type Error;

    fn add(&mut self, action: Action, script: Script) -> Result<(), Self::Error>;

    /// What to add to the action in progress, now that the variables of a frame have changed.
    fn derive(&self, _frame: Frame, _variables: Variables) -> Vec<Effect> {
        Vec::new()
    }

    /// Shows what is held back: the run is over, or about to wait for input.
    fn flush(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }

    /// The run is over, and some calls may never return.
    fn finish(&mut self) -> Result<(), Self::Error> {
        self.flush()
    }

    /// Whether it shows one step on a screen. It then gets the comparisons, and shorter labels.
    fn is_stepwise(&self) -> bool {
        false
    }

    /// Whether it wants no more actions.
    fn is_full(&self) -> bool {
        false
    }
}
