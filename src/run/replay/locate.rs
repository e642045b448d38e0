//! Finds the position that a move leads to, without recording anything.

use std::ops::ControlFlow;

use serde::Deserialize;

use crate::base::source::Span;
use crate::compile::ir::{StmtKind, walk};
use crate::run::eval::{Event, Frame, Observer, Script};
use crate::run::figure::Runnable;
use crate::run::world::Input;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Target {
    Position(u64),
    Step(u64),
    /// The next moment with no more calls in progress.
    OverCall,
    /// The next step on this line, or the next call that stands alone on it.
    Line(usize),
    End,
}

/// `None` if the run does not pass on that line again. Any other target stops at the end.
pub fn locate(runnable: Runnable, input: &Input, from: u64, target: Target) -> Option<u64> {
    let script = runnable.script;
    let lone_calls = match target {
        Target::Position(position) => return Some(position),
        Target::Step(0) => return Some(0),
        Target::Line(line) => calls_alone_on(script, line),
        _ => Vec::new(),
    };
    let mut locator =
        Locator { script, target, from, lone_calls, depth: 0, position: 0, has_arrived: false };
    runnable.run().keeping_output(false).watch(&mut input.clone(), &mut locator);
    (locator.has_arrived || !matches!(target, Target::Line(_))).then_some(locator.position)
}

fn calls_alone_on(script: Script, line: usize) -> Vec<Span> {
    let mut sites = Vec::new();
    for body in script.program.bodies() {
        walk::visit(body, &mut |stmt| match &stmt.kind {
            StmtKind::Call(call) if script.sources.line(call.span).own() == Some(line) => {
                sites.push(call.span)
            }
            _ => {}
        });
    }
    sites
}

struct Locator<'r> {
    script: Script<'r>,
    target: Target,
    from: u64,
    lone_calls: Vec<Span>,
    /// The calls in progress at `from`.
    depth: usize,
    position: u64,
    has_arrived: bool,
}

impl Observer for Locator<'_> {
    fn see(&mut self, event: Event, frame: Frame) -> ControlFlow<()> {
        let is_ahead = self.position >= self.from;
        match event {
            Event::Step { .. } | Event::Return(_) => self.position += 1,
            Event::Call { site, .. } => {
                // Its step comes next.
                self.has_arrived = is_ahead && self.lone_calls.contains(&site);
                return ControlFlow::Continue(());
            }
            _ => return ControlFlow::Continue(()),
        }
        if !is_ahead {
            self.depth = frame.depth;
        }
        self.has_arrived |= match (self.target, event) {
            (Target::Step(step), Event::Step { number, .. }) => number >= step,
            (Target::OverCall, _) => is_ahead && frame.depth <= self.depth,
            (Target::Line(line), Event::Step { span, .. }) => {
                is_ahead && self.script.sources.line(span).own() == Some(line)
            }
            _ => false,
        };
        if self.has_arrived { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
