//! Moves through a run that may still ask for input, and keeps what there is to see there.

use crate::base::diagnostic::Remedy;
use crate::base::limits;
use crate::run::record::{Action, CallStack, Detail, Effect};
use crate::run::replay::{Excerpt, Landing, Move, Refusal};
use crate::run::{Conclusion, Input, RunHost, Runnable};

const VALUE_WIDTH: usize = 200;
const OUTPUT_LINES: usize = 8;

/// A run at one position.
#[derive(Default)]
pub struct Scene {
    pub position: u64,
    pub step: u64,
    /// What has just happened; `None` before the first step.
    pub last: Option<Action>,
    pub stack: CallStack,
    /// The last lines printed.
    pub output: Vec<String>,
    /// How many lines of `output` the last move has printed, or added to.
    pub fresh_lines: usize,
    /// How the run ends, if this is its last moment.
    pub conclusion: Option<Conclusion>,
}

pub struct Stepper<'f> {
    pub runnable: Runnable<'f>,
    /// The input is kept from one move to the next, so that going back never asks again.
    pub input: Input,
    pub scene: Scene,
}

impl Stepper<'_> {
    pub fn go(&mut self, motion: Move, host: &mut dyn RunHost) -> Result<(), Refusal> {
        let run = self.runnable.run().hosted_by(host).diagnosed(Remedy::Option);
        let Landing { position, writes, conclusion } =
            motion.locate(self.scene.position, run, &mut self.input)?;
        // One more moment tells whether the declarations that follow are the last of the run.
        let positions = position.saturating_sub(1)..position + 1;
        let (texts, detail) = (limits::SCENE_TEXTS, Detail::Text(VALUE_WIDTH));
        let excerpt =
            Excerpt::record(self.runnable, &self.input, positions, texts, detail, Some(host))?;

        let (mut stack, mut written) = (CallStack::default(), Vec::new());
        for action in excerpt.up_to(position) {
            stack.follow(action);
            written.extend(action.effects.iter().filter_map(|effect| match effect {
                Effect::Output { text, .. } => Some(text.as_str()),
                _ => None,
            }));
        }
        self.scene = Scene {
            position,
            step: excerpt.step_at(position),
            last: excerpt.split_at(position).0.iter().rfind(|it| it.is_moment()).cloned(),
            stack,
            output: last_lines(&written),
            fresh_lines: last_lines(&written[written.len().saturating_sub(writes)..]).len(),
            conclusion,
        };
        Ok(())
    }
}

fn last_lines(texts: &[&str]) -> Vec<String> {
    let text = texts.concat();
    let skipped = text.lines().count().saturating_sub(OUTPUT_LINES);
    text.lines().skip(skipped).map(String::from).collect()
}
