//! Follows a run up to a goal, and keeps what the screen shows there.

use std::collections::VecDeque;
use std::io;

use crate::compile::ir::{Program, Slot};
use crate::run::record::{Effect, Entry, Moment, View};

const OUTPUT_LINES: usize = 8;

#[derive(Clone, Copy)]
pub enum Goal {
    Position(u64),
    Step(u64),
    /// The first moment past a position with no more calls in progress than this.
    Depth {
        after: u64,
        depth: usize,
    },
    Line {
        after: u64,
        line: usize,
    },
}

pub struct Walker<'p> {
    program: &'p Program,
    goal: Goal,
    /// The position that the user comes from: what is printed after it is new.
    origin: u64,
    pub has_arrived: bool,
    pub position: u64,
    pub step: u64,
    pub last: Option<Entry>,
    /// The main program's first.
    pub frames: Vec<Frame>,
    pub constants: Vec<(String, String)>,
    /// The last lines, each with its end if it has one, and whether it is new.
    pub output: VecDeque<(String, bool)>,
}

#[derive(Default)]
pub struct Frame {
    pub label: String,
    /// In the order in which they appeared.
    pub variables: Vec<Variable>,
    /// The position of the last change in this frame.
    changed_at: u64,
}

impl Frame {
    pub fn changed_last(&self, variable: &Variable) -> bool {
        variable.changed_at > 0 && variable.changed_at == self.changed_at
    }
}

pub struct Variable {
    slot: Slot,
    pub name: String,
    pub value: String,
    changed_at: u64,
}

impl<'p> Walker<'p> {
    pub fn new(program: &'p Program, goal: Goal, origin: u64) -> Self {
        let frames = vec![Frame { label: "programme principal".into(), ..Frame::default() }];
        let (constants, output) = Default::default();
        let has_arrived = matches!(goal, Goal::Position(0));
        Self { program, goal, origin, has_arrived, position: 0, step: 0, last: None, frames, constants, output }
    }

    fn set(&mut self, routine: Option<usize>, slot: Slot, value: &str, changed_at: u64) {
        let Some(frame) = self.frames.last_mut() else { return };
        frame.changed_at = frame.changed_at.max(changed_at);
        match frame.variables.iter_mut().find(|variable| variable.slot == slot) {
            Some(variable) => (variable.value, variable.changed_at) = (value.into(), changed_at),
            None => {
                let name = self.program.variables_of(routine)[slot].name.to_string();
                frame.variables.push(Variable { slot, name, value: value.into(), changed_at });
            }
        }
    }

    fn print(&mut self, text: &str) {
        for piece in text.split_inclusive('\n') {
            let start =
                self.output.pop_back_if(|(line, _)| !line.ends_with('\n') && line.len() < 1_000).unwrap_or_default().0;
            self.output.push_back((start + piece, self.position > self.origin));
            if self.output.len() > OUTPUT_LINES {
                self.output.pop_front();
            }
        }
    }
}

impl View for Walker<'_> {
    fn add(&mut self, entry: Entry) -> io::Result<()> {
        let is_stop = entry.moment != Moment::Declaration;
        self.position += u64::from(is_stop);
        for effect in &entry.effects {
            match effect {
                Effect::Call { label, arguments, .. } => {
                    self.frames.push(Frame { label: label.clone(), ..Frame::default() });
                    for (slot, argument) in arguments.iter().enumerate() {
                        self.set(entry.routine, slot, argument.text(), self.position);
                    }
                }
                Effect::Return { .. } => drop(self.frames.pop()),
                Effect::Store { slot, whole, .. } => self.set(entry.routine, *slot, whole.text(), self.position),
                Effect::Declare { slot, whole } => self.set(entry.routine, *slot, whole.text(), 0),
                Effect::Constant { name, value } => {
                    self.constants.retain(|(other, _)| other != name);
                    self.constants.push((name.clone(), value.text().into()));
                }
                Effect::Output(text) => self.print(text),
                _ => {}
            }
        }
        if is_stop {
            self.step = entry.step().unwrap_or(self.step);
            self.has_arrived = match self.goal {
                Goal::Position(position) => self.position >= position,
                Goal::Step(step) => self.step >= step,
                Goal::Depth { after, depth } => self.position > after && entry.depth <= depth,
                Goal::Line { after, line } => self.position > after && entry.line == line,
            };
            self.last = Some(entry);
        }
        Ok(())
    }

    fn is_full(&self) -> bool {
        self.has_arrived
    }
}
