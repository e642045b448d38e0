//! Counts the calls that are made again with the same arguments.

use std::collections::HashMap;

use crate::base::limits;

const SHOWN: usize = 3;

#[derive(Default)]
pub struct Repeats(HashMap<u128, Repeat>);

struct Repeat {
    order: usize,
    times: u64,
    /// Only written once the call is seen again.
    label: Option<String>,
}

impl Repeats {
    pub fn count(&mut self, fingerprint: u128, label: impl FnOnce() -> String) {
        let order = self.0.len();
        if let Some(repeat) = self.0.get_mut(&fingerprint) {
            repeat.times += 1;
            if repeat.times == 2 {
                repeat.label = Some(label());
            }
        } else if order < limits::REPLAY_DISTINCT_CALLS {
            self.0.insert(fingerprint, Repeat { order, times: 1, label: None });
        }
    }

    pub fn most_frequent(&self) -> Vec<(String, u64)> {
        let mut repeats: Vec<&Repeat> = self.0.values().filter(|repeat| repeat.times > 1).collect();
        repeats.sort_by_key(|repeat| (std::cmp::Reverse(repeat.times), repeat.order));
        repeats
            .into_iter()
            .take(SHOWN)
            .filter_map(|repeat| Some((repeat.label.clone()?, repeat.times)))
            .collect()
    }
}
