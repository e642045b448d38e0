//! Follows a run up to a goal, and keeps what there is to see there.

use std::collections::VecDeque;
use std::convert::Infallible;

use crate::run::conclusion::Conclusion;
use crate::run::eval::Script;
use crate::run::record::{CallStack, Effect, Entry, View};

const OUTPUT_LINES: usize = 8;
const OUTPUT_LINE_BYTES: usize = 1_000;

#[derive(Clone, Copy)]
pub enum Goal {
    Position(u64),
    Step(u64),
    /// The next moment with no more calls in progress than this.
    Depth(usize),
    /// The next moment on this line.
    Line(usize),
    End,
}

/// A run at one moment.
#[derive(Default)]
pub struct Scene {
    pub step: u64,
    /// `None` before the first step.
    pub last: Option<Entry>,
    pub stack: CallStack,
    /// The last lines printed, each with its end if it has one.
    pub output: VecDeque<String>,
    /// How many of them this move has printed, or added to.
    pub fresh_lines: usize,
    /// How the run ends, if this is its last moment.
    pub conclusion: Option<Conclusion>,
}

pub struct Walker {
    goal: Goal,
    /// The position that the user comes from.
    origin: u64,
    /// What is printed of the line in progress.
    open_line: String,
    pub has_arrived: bool,
    pub scene: Scene,
}

impl Walker {
    pub fn new(goal: Goal, origin: u64) -> Self {
        let has_arrived = matches!(goal, Goal::Position(0));
        Self { goal, origin, open_line: String::new(), has_arrived, scene: Scene::default() }
    }

    fn is_past_origin(&self) -> bool {
        self.scene.stack.moments > self.origin
    }

    fn print(&mut self, text: &str) {
        for piece in text.split_inclusive('\n') {
            let start = std::mem::take(&mut self.open_line);
            let line = format!("{start}{piece}");
            if !line.ends_with('\n') && line.len() < OUTPUT_LINE_BYTES {
                self.open_line = line.clone();
            }
            let is_fresh = self.is_past_origin();
            let Scene { output, fresh_lines, .. } = &mut self.scene;
            if output.pop_back_if(|_| !start.is_empty()).is_some() {
                *fresh_lines = fresh_lines.saturating_sub(1);
            }
            output.push_back(line);
            if output.len() > OUTPUT_LINES {
                output.pop_front();
            }
            *fresh_lines = output.len().min(*fresh_lines + usize::from(is_fresh));
        }
    }
}

impl View for Walker {
    type Error = Infallible;

    fn add(&mut self, entry: Entry, _: Script) -> Result<(), Infallible> {
        self.scene.stack.follow(&entry);
        for effect in &entry.effects {
            if let Effect::Output { text, .. } = effect {
                self.print(text);
            }
        }
        if entry.is_moment() {
            self.scene.step = entry.step().unwrap_or(self.scene.step);
            self.has_arrived = match self.goal {
                Goal::Position(position) => self.scene.stack.moments >= position,
                Goal::Step(step) => self.scene.step >= step,
                Goal::Depth(depth) => self.is_past_origin() && entry.frame.depth <= depth,
                Goal::Line(line) => self.is_past_origin() && entry.line.own() == Some(line),
                Goal::End => false,
            };
            self.scene.last = Some(entry);
        }
        Ok(())
    }

    fn wants_comparisons(&self) -> bool {
        true
    }

    fn is_full(&self) -> bool {
        self.has_arrived
    }
}
