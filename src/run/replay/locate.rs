//! Finds the position that a move leads to, without recording anything.

use std::ops::ControlFlow;

use serde::Deserialize;

use crate::base::source::Span;
use crate::compile::ir::{StmtKind, walk};
use crate::run::conclusion::{Conclusion, Ending};
use crate::run::eval::{Event, Frame, Observer, Script};
use crate::run::play::Run;
use crate::run::world::Input;

/// A move through a run. One that would pass the end stops there.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Move {
    /// Goes that many moments forward, or back.
    By(i64),
    Position(u64),
    Step(u64),
    /// Goes to the next moment with no more calls in progress.
    OverCall,
    /// Goes to the next step on this line, or into the next call that stands alone on it.
    Line(usize),
    End,
}

/// Why a move leaves the position as it was.
#[derive(Clone, Copy, Debug)]
pub enum Refusal {
    Interrupted,
    LineNotReached(usize),
}

/// Where a move has led.
pub struct Landing {
    pub position: u64,
    /// How many times the program wrote on the way.
    pub writes: usize,
    /// How the run ends, if it has no later moment.
    pub conclusion: Option<Conclusion>,
}

impl Move {
    /// The position that it aims at, if that is known without running the program.
    pub fn aim(self, from: u64) -> Option<u64> {
        match self {
            Self::By(moments) => Some(from.saturating_add_signed(moments)),
            Self::Position(position) | Self::Step(position @ 0) => Some(position),
            _ => None,
        }
    }

    /// Plays the run to the end of the moment reached, so that `input` gets what that one reads.
    pub fn locate(self, from: u64, run: Run, input: &mut Input) -> Result<Landing, Refusal> {
        let script = run.script;
        let mut locator = Locator {
            script,
            motion: self,
            from,
            lone_calls: if let Self::Line(line) = self { lone_calls(script, line) } else { vec![] },
            starts_lone_call: false,
            depth: 0,
            position: 0,
            writes: 0,
            has_arrived: self.aim(from) == Some(0),
        };
        let conclusion = run.keeping_output(false).watch(input, &mut locator);
        let Locator { position, writes, has_arrived, .. } = locator;
        match (self, &conclusion.ending) {
            (_, Ending::Interrupted(_)) => Err(Refusal::Interrupted),
            (Self::Line(line), _) if !has_arrived => Err(Refusal::LineNotReached(line)),
            (_, Ending::Stopped) => Ok(Landing { position, writes, conclusion: None }),
            _ => Ok(Landing { position, writes, conclusion: Some(conclusion) }),
        }
    }
}

/// The calls that are statements on this line, and so give it no step.
fn lone_calls(script: Script, line: usize) -> Vec<Span> {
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
    motion: Move,
    from: u64,
    lone_calls: Vec<Span>,
    /// Whether the next step is that of one of `lone_calls`.
    starts_lone_call: bool,
    /// The calls in progress at `from`.
    depth: usize,
    position: u64,
    writes: usize,
    has_arrived: bool,
}

impl Locator<'_> {
    fn pass_moment(&mut self, event: Event, frame: Frame) {
        self.position += 1;
        let is_ahead = self.position > self.from;
        if !is_ahead {
            self.depth = frame.depth;
        }
        let is_lone_call = std::mem::take(&mut self.starts_lone_call);
        self.has_arrived = match (self.motion, event) {
            (Move::Step(step), Event::Step { number, .. }) => number >= step,
            (Move::OverCall, _) => is_ahead && frame.depth <= self.depth,
            (Move::Line(line), Event::Step { span, .. }) => {
                is_ahead && (is_lone_call || self.script.sources.line(span).own() == Some(line))
            }
            (motion, _) => motion.aim(self.from) == Some(self.position),
        };
    }
}

impl Observer for Locator<'_> {
    fn see(&mut self, event: Event, frame: Frame) -> ControlFlow<()> {
        match event {
            Event::Step { .. } | Event::Return(_) if self.has_arrived => {
                return ControlFlow::Break(());
            }
            Event::Step { .. } | Event::Return(_) => self.pass_moment(event, frame),
            Event::Call { site, .. } => self.starts_lone_call = self.lone_calls.contains(&site),
            Event::Output { .. } => self.writes += usize::from(self.position > self.from),
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn first_detailed_step(&self) -> u64 {
        u64::MAX
    }
}
