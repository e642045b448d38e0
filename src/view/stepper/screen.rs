//! A moment of a run on one screen, which the next one replaces.

use super::scene::Scene;
use super::{ending, heading, output, source, state};
use crate::run::record::Effect;
use crate::run::{Conclusion, Script};
use crate::view::look::{DIM, Look, Size};
use crate::view::message::render;

const MOST_LINES_AROUND: usize = 4;
/// The title of the output and its last lines, which nothing else may push out.
const LEAST_OUTPUT_ROWS: usize = 3;
const LEAST_STATE_ROWS: usize = 8;

/// The rows, none too long, with `footer` under them.
pub fn screen(scene: &Scene, script: Script, look: Look, size: Size, footer: &str) -> Vec<String> {
    let look = Look { width: Some(size.columns), ..look };
    let rows = |text: &str| Vec::from_iter(text.lines().map(|line| look.cut(line)));
    let messages = scene.conclusion.iter().flat_map(Conclusion::diagnostics);
    let messages = String::from_iter(messages.map(|it| render(it, script.sources, look)));
    let (heading, footer) = (rows(&heading(scene, look)), rows(&look.wrap(footer)));
    let mut ending = rows(&(messages + &ending(scene)));
    let mut tests = rows(&look.wrap(&tests(scene, look)));
    let mut output = rows(&output(scene.output.iter(), look));
    let mut state = rows(&state(scene, script.program, look));

    let mut room = size.rows.saturating_sub(heading.len() + footer.len());
    let mut grant = |wanted: usize| {
        let granted = wanted.min(room);
        room -= granted;
        granted
    };
    let (mut source_rows, mut output_rows) = (grant(1), grant(output.len().min(LEAST_OUTPUT_ROWS)));
    ending.truncate(grant(ending.len()));
    tests.truncate(grant(tests.len().min(3)));
    source_rows += grant(2);
    let mut state_rows = grant(state.len().min(LEAST_STATE_ROWS));
    source_rows += grant(2);
    state_rows += grant(state.len() - state_rows);
    output_rows += grant(output.len() - output_rows);
    source_rows += grant(2 * MOST_LINES_AROUND + 1 - source_rows);

    // The last lines printed and the innermost call matter most.
    if output_rows < output.len() {
        let title = usize::from(output_rows > 1);
        output.drain(title..title + output.len() - output_rows);
    }
    if state_rows < state.len() {
        state.drain(..state.len() - state_rows);
        state.iter_mut().take(1).for_each(|first| *first = look.paint(DIM, "…"));
    }
    let source = rows(&source(scene, script, source_rows.saturating_sub(1) / 2, look));
    [heading, source, tests, state, output, ending, footer].concat()
}

/// The comparisons of the last moment, with the values in the place of the operands.
fn tests(scene: &Scene, look: Look) -> String {
    let compared = |effect: &Effect| match effect {
        Effect::Compare { text, holds } => {
            Some(format!("{text} est {}", if *holds { "vrai" } else { "faux" }))
        }
        _ => None,
    };
    let all = Vec::from_iter(scene.last.iter().flat_map(|last| &last.effects).filter_map(compared));
    if all.is_empty() { String::new() } else { look.paint(DIM, "test : ") + &all.join(" ; ") }
}
