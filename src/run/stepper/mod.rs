//! Walks through a run, forward and back. There is no undo: each move replays the run from its
//! start.

mod walker;

pub use self::walker::Scene;
use self::walker::{Goal, Walker};
use super::conclusion::Ending;
use super::figure::Runnable;
use super::record::Detail;
use super::world::{Input, RunHost};
use crate::base::diagnostic::Remedy;

const VALUE_WIDTH: usize = 200;

/// Forward and back count moments: steps, and the resumptions of a line after a call.
#[derive(Clone, Copy, Debug)]
pub enum Move {
    Forward(u64),
    Back(u64),
    OverCall,
    ToLine(usize),
    ToStep(u64),
    ToStart,
    ToEnd,
}

/// Why a move leaves the position as it was.
#[derive(Clone, Copy, Debug)]
pub enum Refusal {
    Interrupted,
    LineNotReached(usize),
}

pub struct Stepper<'f> {
    runnable: Runnable<'f>,
    /// Kept from one move to the next, so that going back never asks again.
    input: Input,
    /// How many moments of the run have passed, and the depth of the last.
    position: u64,
    depth: usize,
}

impl<'f> Stepper<'f> {
    pub fn new(runnable: Runnable<'f>, input: Input) -> Self {
        Self { runnable, input, position: 0, depth: 0 }
    }

    pub fn go(&mut self, motion: Move, host: &mut dyn RunHost) -> Result<Scene, Refusal> {
        let mut walker = Walker::new(self.goal(motion), self.position);
        let run =
            self.runnable.run().hosted_by(host).keeping_output(false).diagnosed(Remedy::Option);
        let Ok(conclusion) = run.record(&mut self.input, &mut walker, Detail::Text(VALUE_WIDTH));
        match (motion, &conclusion.ending) {
            (_, Ending::Interrupted(_)) => return Err(Refusal::Interrupted),
            (Move::ToLine(line), _) if !walker.has_arrived => {
                return Err(Refusal::LineNotReached(line));
            }
            _ => {}
        }
        let mut scene = walker.scene;
        (self.position, self.depth) = (scene.stack.moments, scene.stack.depth());
        // Before the first step, the ending is only due if there is no step at all.
        let has_started = self.position > 0 || conclusion.steps == 0;
        let is_over = has_started && !matches!(conclusion.ending, Ending::Stopped);
        scene.conclusion = is_over.then_some(conclusion);
        Ok(scene)
    }

    fn goal(&self, motion: Move) -> Goal {
        match motion {
            Move::Forward(moments) => Goal::Position(self.position.saturating_add(moments)),
            Move::Back(moments) => Goal::Position(self.position.saturating_sub(moments)),
            Move::OverCall => Goal::Depth(self.depth),
            Move::ToLine(line) => Goal::Line(line),
            Move::ToStart | Move::ToStep(0) => Goal::Position(0),
            Move::ToStep(step) => Goal::Step(step),
            Move::ToEnd => Goal::End,
        }
    }
}
