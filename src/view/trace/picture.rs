//! The tree of calls as a picture, each call under its caller and the repeats shaded.

use crate::base::french::shorten;
use crate::view::drawing::{Drawing, Label};
use crate::view::paint::Paint;

const MARGIN: i32 = 12;
const BETWEEN_CALLS: i32 = 8;
const BETWEEN_LEVELS: i32 = 26;
const COLUMNS: usize = 30;

/// One call of the tree, in a picture or on a line.
pub struct Call {
    /// The depth counts from 1.
    pub depth: usize,
    pub label: String,
    /// It is `…` until the call returns.
    pub result: Option<String>,
    /// How often it has been made so far; `None` for a result that comes after its call's line.
    pub times: Option<u64>,
    pub is_open: bool,
}

impl Call {
    /// `3e fois`, unless it is the first time.
    pub fn repeat(&self) -> Option<String> {
        self.times.filter(|&times| times > 1).map(|times| format!("{times}e fois"))
    }
}

struct Placed {
    label: Label,
    caller: Option<usize>,
    /// The room that its own calls take.
    below: i32,
}

/// `calls` are in the order that they were made.
pub(super) fn draw(calls: &[Call]) -> Drawing {
    let none =
        [Call { depth: 1, label: "aucun appel".into(), result: None, times: None, is_open: false }];
    let calls = if calls.is_empty() { &none } else { calls };
    let (mut placed, mut open) = (Vec::<Placed>::new(), Vec::new());
    for (index, call) in calls.iter().enumerate() {
        let result =
            call.result.as_ref().map(|result| format!("→ {}", shorten(result, 2 * COLUMNS)));
        let lines = result.into_iter().chain(call.repeat()).map(|line| Label::new(&line, COLUMNS));
        open.truncate(call.depth - 1);
        let label = lines.fold(Label::new(&call.label, COLUMNS), Label::followed_by);
        placed.push(Placed { label, caller: open.last().copied(), below: 0 });
        open.push(index);
    }
    let size = |call: &Placed| call.label.size().map(|length| length + 10 + length % 2);
    let room = |call: &Placed| call.below.max(size(call)[0] + BETWEEN_CALLS);
    for index in (0..placed.len()).rev() {
        if let Some(caller) = placed[index].caller {
            placed[caller].below += room(&placed[index]);
        }
    }
    let level = placed.iter().map(|call| size(call)[1]).max().unwrap_or(0) + BETWEEN_LEVELS;

    let mut drawing =
        Drawing { title: "Arbre des appels".into(), height: 2 * MARGIN, ..Drawing::default() };
    // For each call: where its next wire starts, and where its next call may start.
    let (mut feet, mut next_root) = (Vec::<([i32; 2], i32)>::new(), MARGIN);
    for (call, node) in placed.iter().zip(calls) {
        let next = call.caller.map_or(&mut next_root, |caller| &mut feet[caller].1);
        let (x, top) = (*next + room(call) / 2, MARGIN + (node.depth as i32 - 1) * level);
        *next += room(call);
        if let Some(caller) = call.caller {
            // Each goes on from the last, as a line that is drawn twice looks thicker.
            let (from, turn) = (feet[caller].0, top - BETWEEN_LEVELS / 2);
            drawing.wire(&[from, [from[0], turn], [x, turn], [x, top]]);
            feet[caller].0 = [x.max(from[0]), turn];
        }
        let (centre, foot) = ([x, top + size(call)[1] / 2], top + size(call)[1]);
        let fill = if node.repeat().is_some() { Paint::Repeat } else { Paint::Paper };
        drawing.rectangle(centre, size(call), 5, fill);
        drawing.label(centre, &call.label);
        feet.push(([x, foot], x - call.below / 2));
        drawing.height = drawing.height.max(foot + MARGIN);
    }
    drawing.width = next_root + MARGIN;
    drawing
}
