//! Bounds all the runs of one submission. It counts work, not time, so a mark is the same
//! everywhere.

use crate::base::limits;
use crate::value::meter;

pub struct Effort {
    left: u64,
    trials_left: u64,
}

impl Effort {
    /// `model` is what all the trials cost the model.
    pub fn new(model: u64, trials: usize) -> Self {
        let left = limits::SUBMISSION_EFFORT.max(model.saturating_mul(limits::SUBMISSION_SLACK));
        Self { left, trials_left: trials as u64 }
    }

    /// What the next trial may spend. It leaves as much to the others, which may be sound.
    pub fn share(&self) -> u64 {
        if self.trials_left > 1 { self.left / 2 } else { self.left }
    }

    /// How far past its budget the next trial may go, to see whether it is only slow.
    pub fn grace(&self) -> u64 {
        limits::REPLAY_FURTHER_STEPS.min(self.share() / self.trials_left.max(1))
    }

    pub fn spend(&mut self, effort: u64) {
        self.left = self.left.saturating_sub(effort);
        self.trials_left = self.trials_left.saturating_sub(1);
    }
}

/// Returns the result of `work`, and the bulk work that it did.
pub fn measured<T>(work: impl FnOnce() -> T) -> (T, u64) {
    let before = meter::work_done();
    (work(), meter::work_done() - before)
}
