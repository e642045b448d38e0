//! Makes every mend that is sure, again until none is left.

use std::collections::HashSet;

use serde::Serialize;
use similar::{DiffTag, TextDiff};
use xxhash_rust::xxh3::xxh3_64;

use crate::base::diagnostic::{Diagnostic, Edit};
use crate::base::limits;
use crate::run::Figure;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Mended {
    pub text: String,
    pub hunks: Vec<Hunk>,
}

/// Lines in a row that have changed.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hunk {
    /// Where they start in the mended text, from 1.
    pub line: usize,
    pub removed: Vec<String>,
    pub added: Vec<String>,
}

/// `None` if there is nothing to mend. The figure's settings must skip the optimiser.
pub fn mend(figure: &Figure) -> Option<Mended> {
    let (mut latest, mut seen) = (None::<Figure>, HashSet::new());
    let rounds = limits::MEND_ROUNDS.min(limits::MEND_BYTES / figure.text().len().max(1));
    for _ in 0..rounds.max(1) {
        let current = latest.as_ref().unwrap_or(figure);
        let Some(text) = once(current).filter(|text| seen.insert(xxh3_64(text.as_bytes()))) else {
            break;
        };
        let next = current.retyped(&text);
        // A program that runs must go on doing just the same.
        let meaning = |figure: &Figure| figure.written().map(|it| it.program.meaning());
        let is_same = current.runnable().is_none() || meaning(current) == meaning(&next);
        if !is_same || next.tree.is_none() {
            break;
        }
        latest = Some(next);
    }
    let text = latest?.text().to_owned();
    Some(Mended { hunks: hunks(figure.text(), &text), text })
}

/// The text after each sure mend that stands apart from the earlier ones.
fn once(figure: &Figure) -> Option<String> {
    let has_errors = figure.first_error().is_some();
    let problems = figure.diagnostics.iter().filter(|found| found.is_error() == has_errors);
    let mut edits: Vec<&Edit> = Vec::new();
    let sure = |found| Diagnostic::own_mends(found, &figure.sources).find(|mend| mend.is_sure);
    for mend in problems.filter_map(sure) {
        let meets = |new: &Edit| {
            edits.iter().any(|old| old.span.start <= new.span.end && new.span.start <= old.span.end)
        };
        if !mend.edits.iter().any(meets) {
            edits.extend(&mend.edits);
        }
    }
    edits.sort_by_key(|edit| edit.span);
    let source = edits.first().map(|_| figure.sources.first())?;
    let text = source.edited(edits.iter().map(|edit| (edit.span, &*edit.text)));
    // An author who types the arrow gets no other.
    let types_arrows = source.text.contains("<-") && !source.text.contains('←');
    Some(if types_arrows { text.replace('←', "<-") } else { text })
}

fn hunks(old: &str, new: &str) -> Vec<Hunk> {
    let [old, new] = [old, new].map(|text| Vec::from_iter(text.lines()));
    let diff = TextDiff::from_slices(&old, &new);
    let owned = |lines: &[&str]| lines.iter().map(|&line| line.into()).collect();
    let changes = diff.ops().iter().filter(|change| change.tag() != DiffTag::Equal);
    let hunk = |change: &similar::DiffOp| Hunk {
        line: change.new_range().start + 1,
        removed: owned(&old[change.old_range()]),
        added: owned(&new[change.new_range()]),
    };
    changes.map(hunk).collect()
}
