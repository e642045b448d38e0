//! What the pictures of one run remember, so that nothing jumps from a step to the next.

use std::collections::HashMap;

use crate::view::drawing::Point;

#[derive(Default)]
pub struct Memory {
    /// For a variable and one of its measures, the greatest so far.
    records: HashMap<(String, &'static str), f64>,
    /// Where the nodes of these names stand.
    pub(super) layouts: HashMap<Vec<String>, Vec<Point>>,
}

impl Memory {
    pub(super) fn greatest(&mut self, name: &str, measure: &'static str, value: f64) -> f64 {
        let record = self.records.entry((name.into(), measure)).or_insert(value);
        *record = record.max(value);
        *record
    }

    pub(super) fn most(&mut self, name: &str, measure: &'static str, count: usize) -> i32 {
        self.greatest(name, measure, count as f64) as i32
    }
}
