//! Makes every mend that is sure, again until none is left.

use std::collections::HashSet;

use serde::Serialize;
use similar::{DiffTag, TextDiff};

use crate::base::diagnostic::{Diagnostic, Edit, Mend};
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

/// A mend, as far as to know it again: its problem, and what it writes.
type Remedy = (String, Vec<String>);

/// `None` if there is nothing to mend. The figure's settings must skip the optimiser.
pub fn mend(figure: &Figure) -> Option<Mended> {
    let (mut latest, mut made, mut useless) = (None::<Figure>, HashSet::new(), HashSet::new());
    let rounds = limits::MEND_ROUNDS.min(limits::MEND_BYTES / figure.text().len().max(1));
    for _ in 0..rounds.max(1) {
        let current = latest.as_ref().unwrap_or(figure);
        let mends = sure_mends(current, &useless);
        // A problem that outlives its mend was not understood, so all starts again without it.
        let place = |found: &Diagnostic| (found.span.map(|it| it.start), remedy(found));
        if let Some((found, _)) = mends.iter().find(|it| !made.insert(place(it.0))) {
            useless.insert(remedy(found));
            (latest, made) = (None, HashSet::new());
            continue;
        }
        let Some(text) = edited(current, &mends) else { break };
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

fn remedy(found: &Diagnostic) -> Remedy {
    let edits = found.mends.iter().flat_map(|mend| &mend.edits);
    (found.message.clone(), edits.map(|edit| edit.text.clone()).collect())
}

/// Each sure mend that stands apart from the earlier ones, with its problem.
fn sure_mends<'f>(
    figure: &'f Figure,
    useless: &HashSet<Remedy>,
) -> Vec<(&'f Diagnostic, &'f Mend)> {
    let has_errors = figure.first_error().is_some();
    // A figure may be there to show its error.
    let is_claimed = |code| figure.directives.claims_stop(code);
    let loses_comment = |edit: &Edit| {
        let count = |text: &str| ["/*", "(*", "//"].map(|sign| text.matches(sign).count());
        count(figure.sources.slice(edit.span))
            .iter()
            .zip(count(&edit.text))
            .any(|(old, new)| *old > new)
    };
    let mut mends: Vec<(&Diagnostic, &Mend)> = Vec::new();
    for found in figure.diagnostics.iter().filter(|found| found.is_error() == has_errors) {
        let meets = |new: &Edit| {
            let mut edits = mends.iter().flat_map(|(_, mend)| &mend.edits);
            edits.any(|old| old.span.start <= new.span.end && new.span.start <= old.span.end)
        };
        if let Some(mend) = found.own_mends(&figure.sources).find(|mend| mend.is_sure)
            && !mend.edits.iter().any(|edit| meets(edit) || loses_comment(edit))
            && !is_claimed(found.code)
            && !useless.contains(&remedy(found))
        {
            mends.push((found, mend));
        }
    }
    mends
}

fn edited(figure: &Figure, mends: &[(&Diagnostic, &Mend)]) -> Option<String> {
    let mut edits = Vec::from_iter(mends.iter().flat_map(|(_, mend)| &mend.edits));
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
