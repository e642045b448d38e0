//! Finds the few events before a position that still show there. Events go by their number.

use std::collections::{BTreeMap, VecDeque};
use std::ops::ControlFlow;
use std::rc::Rc;

use crate::compile::ir::Program;
use crate::run::eval::{Event, Frame, Holder, Observer, StepKind};

/// Waiting calls that are kept beyond those to which the excerpt could return.
const SPARE_CALLS: usize = 8;

/// The events to record from before a position, and how many there are in all.
#[derive(Default)]
pub struct Selection {
    /// The numbers of the events to record, in order.
    pub kept: Vec<u64>,
    pub kept_steps: u64,
    pub events: u64,
    pub moments: u64,
    pub step: u64,
    pub lacks_texts: bool,
}

pub struct EventFilter<'p> {
    program: &'p Program,
    position: u64,
    selection: Selection,
    /// The main program comes first.
    calls: Vec<OpenCall>,
    /// The first change of each variable of `calls`, which gives it its rank, and the last.
    changes: Vec<Option<[u64; 2]>>,
    constants: BTreeMap<usize, u64>,
    texts: VecDeque<u64>,
    /// The last event that drew, which tells how far the drawing has got.
    drawing: Option<u64>,
    /// The last event that changed a cell, and the last about each file.
    heap: Option<u64>,
    files: BTreeMap<Rc<str>, u64>,
    most_texts: usize,
}

#[derive(Default)]
struct OpenCall {
    /// The event that announces the call. The next event is the call's step.
    call: Option<u64>,
    later_step: Option<u64>,
    /// Where its variables start in `changes`.
    base: usize,
}

impl<'p> EventFilter<'p> {
    pub fn new(program: &'p Program, position: u64, most_texts: usize) -> Self {
        Self {
            program,
            position,
            selection: Selection::default(),
            calls: vec![OpenCall::default()],
            changes: vec![None; program.variables.len()],
            constants: BTreeMap::new(),
            texts: VecDeque::new(),
            drawing: None,
            heap: None,
            files: BTreeMap::new(),
            most_texts,
        }
    }

    /// Selects what an excerpt of that many moments needs.
    pub fn finish(self, moments: usize) -> Selection {
        let mut selection = self.selection;
        let first = self.calls.len().saturating_sub(moments + SPARE_CALLS);
        // The outermost call tells where the main program waits.
        for depth in (0..self.calls.len()).filter(|&depth| depth <= 1 || depth >= first) {
            let OpenCall { call, later_step, base } = self.calls[depth];
            let end = self.calls.get(depth + 1).map_or(self.changes.len(), |inner| inner.base);
            let steps = call.map(|call| call + 1).into_iter().chain(later_step);
            selection.kept_steps += steps.clone().count() as u64;
            selection.kept.extend(steps.chain(call));
            selection.kept.extend(self.changes[base..end].iter().flatten().flatten());
        }
        selection.kept.extend(self.constants.into_values().chain(self.texts).chain(self.drawing));
        selection.kept.extend(self.files.into_values().chain(self.heap));
        selection.kept.sort_unstable();
        selection.kept.dedup();
        selection
    }
}

/// A call's moment starts with the event that announces it, just before its step.
pub fn starts_moment(event: Event) -> bool {
    match event {
        Event::Step { kind, .. } => kind != StepKind::Call,
        Event::Call { .. } | Event::Return(_) => true,
        _ => false,
    }
}

impl Observer for EventFilter<'_> {
    fn see(&mut self, event: Event, frame: Frame) -> ControlFlow<()> {
        let starts_moment = starts_moment(event);
        if starts_moment && self.selection.moments == self.position {
            return ControlFlow::Break(());
        }
        let this = self.selection.events;
        self.selection.events += 1;
        self.selection.moments += u64::from(starts_moment);
        match event {
            Event::Step { number, .. } => {
                self.selection.step = number;
                self.calls[frame.depth].later_step = starts_moment.then_some(this);
            }
            Event::Call { routine, .. } => {
                let base = self.changes.len();
                self.calls.push(OpenCall { call: Some(this), later_step: None, base });
                self.changes.resize(base + self.program.routines[routine].variables.len(), None);
            }
            Event::Return(_) => self.changes.truncate(self.calls.pop().map_or(0, |call| call.base)),
            Event::Store { holder: Holder::Local(slot), .. } | Event::Declare { slot, .. } => {
                self.changes[self.calls[frame.depth].base + slot].get_or_insert([this; 2])[1] =
                    this;
            }
            Event::Store { holder: Holder::Global(slot), .. } => {
                self.changes[slot].get_or_insert([this; 2])[1] = this
            }
            Event::Store { .. } | Event::Cell { .. } => self.heap = Some(this),
            Event::File { file, .. } => _ = self.files.insert(file.opening.name.clone(), this),
            Event::Constant { id, .. } => _ = self.constants.insert(id, this),
            Event::Draw { .. } => self.drawing = Some(this),
            Event::Input { .. } | Event::Output { .. } => {
                self.texts.push_back(this);
                if self.texts.len() > self.most_texts {
                    self.selection.lacks_texts = self.texts.pop_front().is_some();
                }
            }
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn first_detailed_step(&self) -> u64 {
        u64::MAX
    }
}
