//! The calls in progress and their variables, for the views that show a state rather than a step.

use std::rc::Rc;

use super::{Action, Effect, FileShape, HeapShape, Root, Shape};
use crate::base::limits;
use crate::base::source::{Line, Span};
use crate::compile::ir::Slot;
use crate::value::builtins::Change;
use crate::value::canvas::Progress;

pub struct CallStack {
    /// The main program comes first, and never returns.
    calls: Vec<ActiveCall>,
    /// How many actions it has followed.
    actions: u64,
    pub constants: Vec<(String, Shape)>,
    pub drawing: Progress,
    pub heap: Rc<HeapShape>,
    /// The last that were used, in that order.
    pub files: Vec<Rc<FileShape>>,
}

#[derive(Default)]
pub struct ActiveCall {
    /// `None` for the main program, like `routine`.
    pub label: Option<String>,
    pub routine: Option<usize>,
    /// Where it was called.
    pub site: Span,
    /// The number of its latest step; for a call alone on its line, that of the call.
    pub step: u64,
    /// The line of its latest moment, or of the call that it waits for.
    pub line: Line,
    /// The variables, in the order in which they appeared.
    pub variables: Vec<Variable>,
    /// The results of the calls that its latest step has made.
    pub received: Vec<String>,
    last_change: Option<u64>,
}

#[derive(Clone)]
pub struct Variable {
    pub slot: Slot,
    pub value: Shape,
    /// What the last action that changed it did to its parts, as `t[25] = 7`.
    pub last_parts: Vec<String>,
    /// The rank of the action that last changed it; `None` if it was only declared.
    pub changed_at: Option<u64>,
}

impl Default for CallStack {
    fn default() -> Self {
        let (actions, constants, drawing, heap, files) = Default::default();
        Self { calls: vec![ActiveCall::default()], actions, constants, drawing, heap, files }
    }
}

impl CallStack {
    pub fn calls(&self) -> &[ActiveCall] {
        &self.calls
    }

    pub fn depth(&self) -> usize {
        self.calls.len() - 1
    }

    pub fn innermost(&self) -> &ActiveCall {
        &self.calls[self.depth()]
    }

    pub fn follow(&mut self, action: &Action) {
        self.actions += 1;
        let (depth, now) = (action.frame.depth, Some(self.actions));
        self.calls.resize_with(depth + 1, || ActiveCall {
            routine: action.frame.routine,
            ..ActiveCall::default()
        });
        if action.step().is_some() {
            self.calls[depth].received.clear();
        }
        let mut resize = None;
        for effect in &action.effects {
            let call = &mut self.calls[depth];
            match effect {
                Effect::Call { label, arguments, from_line, stands_alone, site, .. } => {
                    let (label, routine) = (Some(label.clone()), action.frame.routine);
                    *call = ActiveCall { label, routine, site: *site, ..ActiveCall::default() };
                    for (slot, argument) in arguments.iter().enumerate() {
                        call.set(slot, argument, now, None);
                    }
                    self.calls[depth - 1].line = from_line.clone();
                    if *stands_alone && let Some(step) = action.step() {
                        self.calls[depth - 1].step = step;
                    }
                }
                Effect::Store { root, whole, place, value, .. } => {
                    let is_part = place.contains(['[', '.']);
                    let part = resize.take().or(is_part.then(|| format!("{place} = {value}")));
                    match *root {
                        Root::Variable(slot) => call.set(slot, whole, now, part),
                        Root::Global(slot) => self.calls[0].set(slot, whole, now, part),
                        Root::Cell(_) | Root::Constant(_) => {}
                    }
                }
                Effect::Return { result: Some(result), .. } => call.received.push(result.clone()),
                Effect::Heap(heap) => self.heap = heap.clone(),
                Effect::File(file) => {
                    self.files.retain(|other| other.name != file.name);
                    self.files.drain(..(self.files.len() + 1).saturating_sub(limits::SCENE_FILES));
                    self.files.push(file.clone());
                }
                Effect::Resize { change, item } => {
                    let noun = if *change == Change::Push { "ajout" } else { "retrait" };
                    resize = Some(format!("{noun} de {item}"))
                }
                Effect::Draw { progress, .. } => self.drawing = *progress,
                Effect::Declare { slot, whole } => call.set(*slot, whole, None, None),
                Effect::Constant { name, value } => {
                    self.constants.retain(|(other, _)| other != name);
                    self.constants.push((name.clone(), value.clone()));
                }
                _ => {}
            }
        }
        let call = &mut self.calls[depth];
        call.step = action.step().unwrap_or(call.step);
        if action.is_moment() {
            call.line = action.line.clone();
        }
    }
}

impl ActiveCall {
    pub fn changed_last(&self, variable: &Variable) -> bool {
        variable.changed_at.is_some() && variable.changed_at == self.last_change
    }

    fn set(&mut self, slot: Slot, value: &Shape, changed_at: Option<u64>, part: Option<String>) {
        self.last_change = self.last_change.max(changed_at);
        let last_parts = Vec::from_iter(part);
        let mut variable = Variable { slot, value: value.clone(), last_parts, changed_at };
        match self.variables.iter_mut().find(|known| known.slot == slot) {
            Some(known) => {
                if known.changed_at == changed_at {
                    variable.last_parts.splice(..0, known.last_parts.drain(..));
                }
                *known = variable
            }
            None => self.variables.push(variable),
        }
    }
}
