//! Two texts in two columns, where they differ.

use serde::Serialize;
use similar::{DiffTag, TextDiff};

use crate::base::french::{printable, shorten};

const CONTEXT: usize = 2;
const MOST_ROWS: usize = 200;
const WIDTH: usize = 200;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Pair {
    /// A line that one side lacks is `None`. Both are, where some lines are left out.
    before: Option<String>,
    after: Option<String>,
    is_changed: bool,
}

const GAP: Pair = Pair { before: None, after: None, is_changed: false };

pub fn pairs(before: &str, after: &str) -> Vec<Pair> {
    let (diff, mut pairs) = (TextDiff::from_lines(before, after), Vec::new());
    let shown = |line: &&str| shorten(&printable(line.trim_end()), WIDTH);
    for group in diff.grouped_ops(CONTEXT) {
        pairs.extend((!pairs.is_empty()).then_some(GAP));
        for (tag, old, new) in group.iter().map(|it| it.as_tag_tuple()) {
            let (old, new) = (&diff.old_slices()[old], &diff.new_slices()[new]);
            pairs.extend((0..old.len().max(new.len())).map(|at| Pair {
                before: old.get(at).map(shown),
                after: new.get(at).map(shown),
                is_changed: tag != DiffTag::Equal,
            }));
        }
    }
    if pairs.len() > MOST_ROWS {
        pairs.splice(MOST_ROWS.., [GAP]);
    }
    pairs
}
