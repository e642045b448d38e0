//! Gathers the events of each step into an [`Action`], and hands it to a view once it is complete.

use std::ops::ControlFlow;

use super::{Action, ActionKind, Detail, Effect, FileShape, HeapShape, Root, Shape, View, wording};
use crate::base::french::shorten;
use crate::base::limits;
use crate::base::source::Span;
use crate::compile::ir::{Expr, ExprKind, Variable};
use crate::run::eval::{Event, Frame, Holder, Key, Observer, Script, StepKind, Variables};
use crate::run::repeats::Repeats;
use crate::value::digest::Digest;
use crate::value::{Value, print};

pub struct Recorder<'r, E> {
    script: Script<'r>,
    view: &'r mut dyn View<Error = E>,
    detail: Detail,
    current: Option<Action>,
    /// The place of the step in progress, in the innermost frame.
    place: Span,
    frame: Frame,
    /// What each call in progress needs when it returns.
    returns: Vec<Return>,
    /// The effects of the call whose step is about to start.
    starting: Vec<Effect>,
    digest: Digest,
    repeats: Repeats,
    pub tally: Tally,
    failure: Option<E>,
}

/// The calls made so far, and how many of them were repeats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub calls: u64,
    pub repeats: u64,
}

impl Tally {
    pub fn add(&mut self, times: u64) {
        self.calls += 1;
        self.repeats += u64::from(times > 1);
    }
}

struct Return {
    label: String,
    /// Where the caller goes on.
    resumes_at: Span,
}

impl<'r, E> Recorder<'r, E> {
    pub fn new(script: Script<'r>, view: &'r mut dyn View<Error = E>, detail: Detail) -> Self {
        let (current, place, frame, returns, starting, tally, failure) = Default::default();
        Self {
            script,
            view,
            detail,
            current,
            place,
            frame,
            returns,
            starting,
            digest: Digest::new(limits::TRACE_DIGESTED_CELLS),
            repeats: Repeats::new(limits::TRACE_DISTINCT_CALLS),
            tally,
            failure,
        }
    }

    /// Hands over the last action. The error is the view's, if it stopped the run.
    pub fn finish(mut self) -> Result<(), E> {
        self.failure.take().map_or(Ok(()), Err)?;
        self.hand_over()?;
        self.view.finish()
    }

    /// Takes note of an event without recording it. For a call, returns how often it has been made.
    pub fn count(&mut self, event: Event) -> u64 {
        match event {
            Event::Call { routine, variables, .. } => {
                self.digest.number(b'f', routine as u64);
                let routine = &self.script.program.routines[routine];
                let times = self.repeats.enter(routine, self.digest.exact(variables.own)).times;
                self.tally.add(times);
                return times;
            }
            Event::Return(_) => self.repeats.leave(),
            Event::Input { .. } | Event::Chance | Event::Draw { .. } => self.repeats.surprise(),
            _ => {}
        }
        0
    }

    /// Ends the action in progress, and gives it to the view.
    pub fn hand_over(&mut self) -> Result<(), E> {
        match self.current.take() {
            Some(action) if !self.view.is_full() => self.view.add(action, self.script),
            _ => Ok(()),
        }
    }

    fn begin(&mut self, kind: ActionKind, span: Span, effects: Vec<Effect>) -> Result<(), E> {
        self.hand_over()?;
        let line = self.script.sources.line(span);
        self.current = Some(Action { kind, span, line, frame: self.frame, effects });
        Ok(())
    }

    fn variable(&self, slot: usize) -> &'r Variable {
        &self.script.program.variables_of(self.frame.routine)[slot]
    }

    fn record(&mut self, event: Event) -> Result<(), E> {
        let times = self.count(event);
        let effect = match event {
            Event::Step { number, kind, span } => {
                self.place = span;
                let call = std::mem::take(&mut self.starting);
                self.begin(ActionKind::Step(number, kind), span, call)?;
                return if kind == StepKind::Read { self.view.flush() } else { Ok(()) };
            }
            Event::Call { routine, variables, site } => {
                self.call(routine, variables.own, site, times);
                return Ok(());
            }
            Event::Return(result) => {
                let Some(Return { label, resumes_at }) = self.returns.pop() else { return Ok(()) };
                let result = (!result.is_unset()).then(|| print::abbreviated(result, 60));
                self.place = resumes_at;
                let effects = vec![Effect::Return { label, result }];
                return self.begin(ActionKind::Resume, resumes_at, effects);
            }
            Event::Declare { slot, .. } if self.variable(slot).name.is_none() => return Ok(()),
            Event::Declare { slot, value, span, .. } => {
                let effects = vec![Effect::Declare { slot, whole: Shape::of(value, self.detail) }];
                return self.begin(ActionKind::Declaration, span, effects);
            }
            Event::Constant { id, value } => {
                let constant = &self.script.program.constants[id];
                let Some(name) = &constant.name else { return Ok(()) };
                if self.current.is_none() {
                    self.begin(ActionKind::Declaration, constant.value.span, Vec::new())?;
                }
                Effect::Constant { name: name.to_string(), value: Shape::of(value, self.detail) }
            }
            Event::Select { span, .. } | Event::Sum { span, .. } | Event::Extreme { span, .. }
                if !self.notes(span, false) =>
            {
                return Ok(());
            }
            Event::Compare { span, .. } if !self.notes(span, self.view.is_stepwise()) => {
                return Ok(());
            }
            Event::Select { base, container, key, span } => {
                let Some((root, mut path)) = self.selected_by(base) else { return Ok(()) };
                path.extend(offsets(container, std::slice::from_ref(key), self.detail));
                Effect::Select { root, offsets: path, span }
            }
            Event::Compare { comparison, operands, holds, .. } => {
                let Some(text) = wording::compared(comparison, operands, holds) else {
                    return Ok(());
                };
                Effect::Compare { text, holds }
            }
            Event::Store { holder, path, value, whole, .. } => {
                let name = holder.name(self.script.program, self.frame.routine);
                Effect::Store {
                    root: holder.into(),
                    place: path.iter().fold(name.into(), |place, key| format!("{place}{key}")),
                    value: print::abbreviated(value, 60),
                    offsets: offsets(whole, path, self.detail),
                    whole: Shape::of(whole, self.detail),
                }
            }
            Event::Cell { address, heap } => {
                Effect::Shared { said: wording::of_cell(address, heap) }
            }
            Event::File { builtin, text, file } => {
                Effect::Shared { said: wording::of_file(builtin, text, file.opening) }
            }
            Event::Sum { rank, terms, span } => {
                let text = terms.each_ref().map(|term| print::abbreviated(term, 20)).join(" + ");
                Effect::Sum { rank, text, span }
            }
            Event::Extreme { builtin, among, span } => {
                let earlier = self.current.as_ref().map_or(&[][..], |action| &action.effects);
                Effect::Extreme(wording::extreme(builtin, among, span, earlier))
            }
            Event::Resize { change, item } => {
                Effect::Resize { change, item: print::abbreviated(item, 40) }
            }
            Event::Draw { builtin, before, canvas } => Effect::Draw {
                said: wording::drawn(builtin, before, canvas),
                progress: canvas.progress(),
            },
            Event::Test(holds) => Effect::Test(holds),
            Event::Turn { again, .. } => Effect::Turn { again },
            Event::Choice(subject) => Effect::Choice(print::abbreviated(subject, 60)),
            Event::Input { name, line } => {
                Effect::Input { name: name.into(), line: shorten(line, limits::TRACE_TEXT) }
            }
            Event::Output { text, is_number } => {
                let text = match text.len() > limits::TRACE_TEXT && text.ends_with('\n') {
                    true => shorten(text.trim_end_matches('\n'), limits::TRACE_TEXT) + "\n",
                    false => shorten(text, limits::TRACE_TEXT),
                };
                Effect::Output { text, is_number }
            }
            Event::EnterLoop(_) | Event::Bounds(_) | Event::LeaveLoop | Event::Chance => {
                return Ok(());
            }
        };
        let effects = [effect].into_iter().chain(self.shared_state(event));
        match &mut self.current {
            Some(action) if action.frame == self.frame => action.effects.extend(effects),
            // The step of this effect was skipped.
            _ => self.begin(ActionKind::Declaration, self.place, effects.collect())?,
        }
        Ok(())
    }

    /// The cells or the file, if the event has changed them.
    fn shared_state(&self, event: Event) -> Option<Effect> {
        match event {
            _ if !self.view.is_stepwise() => None,
            Event::Cell { heap, .. }
            | Event::Store { holder: Holder::Cell(_), variables: Variables { heap, .. }, .. } => {
                Some(Effect::Heap(HeapShape::of(heap).into()))
            }
            Event::File { file, .. } => Some(Effect::File(FileShape::of(file).into())),
            _ => None,
        }
    }

    /// Whether to record a read or a comparison. Those of a call alone on its line are in no step.
    fn notes(&self, span: Span, is_wanted: bool) -> bool {
        (is_wanted || matches!(self.detail, Detail::Cells(_)))
            && self.current.as_ref().is_some_and(|action| {
                action.span.contains(span) && action.effects.len() < limits::SCENE_NOTES
            })
    }

    /// The part of a variable that an expression is. Its own read gives way to the one inside it.
    fn selected_by(&mut self, base: &Expr) -> Option<(Root, Vec<usize>)> {
        let root = match base.kind {
            ExprKind::Local(slot) => Root::Variable(slot),
            ExprKind::Global(slot) => Root::Global(slot),
            ExprKind::Constant(id) => {
                Root::Constant(self.script.program.constants[id].name.as_deref()?.into())
            }
            _ => {
                let is_base = |effect: &mut Effect| match effect {
                    Effect::Select { span, .. } => *span == base.span,
                    _ => false,
                };
                return match self.current.as_mut()?.effects.extract_if(.., is_base).next()? {
                    Effect::Select { root, offsets, .. } => Some((root, offsets)),
                    _ => None,
                };
            }
        };
        Some((root, Vec::new()))
    }

    fn call(&mut self, routine: usize, arguments: &[Value], site: Span, times: u64) {
        let routine = &self.script.program.routines[routine];
        let label = match self.view.is_stepwise() {
            true => wording::short_call(routine, arguments),
            false => print::call(&routine.name, arguments),
        };
        let arguments = arguments.iter().map(|argument| Shape::of(argument, self.detail)).collect();
        // A call alone on its line has no step there.
        let stands_alone = self.place == site || !self.place.contains(site);
        let resumes_at = if stands_alone { site } else { self.place };
        let from_line = self.script.sources.line(resumes_at);
        self.starting = vec![Effect::Call {
            label: label.clone(),
            arguments,
            times,
            from_line,
            stands_alone,
            site,
        }];
        self.returns.push(Return { label, resumes_at });
    }
}

impl<E> Observer for Recorder<'_, E> {
    fn see(&mut self, event: Event, frame: Frame) -> ControlFlow<()> {
        self.frame = frame;
        self.failure = self.record(event).err();
        match (event, &mut self.current) {
            (Event::Call { variables, .. }, _) => {
                self.starting.extend(self.view.derive(frame, variables))
            }
            (Event::Store { variables, .. } | Event::Declare { variables, .. }, Some(action))
                if action.frame == frame =>
            {
                action.effects.extend(self.view.derive(frame, variables));
            }
            _ => {}
        }
        if self.failure.is_some() || self.view.is_full() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

fn offsets(mut container: &Value, path: &[Key], detail: Detail) -> Vec<usize> {
    let Detail::Cells(most) = detail else { return Vec::new() };
    let offset = |key: &Key| {
        let (cells, offset) = match (container, key) {
            (Value::Array(array), Key::Index(index)) => (array.cells(), array.offset(*index)),
            (Value::Record(record), Key::Field(field)) => {
                (&record.fields[..], record.layout.position(field)?)
            }
            (Value::Dictionary(dictionary), _) => {
                let key = key.hashed()?;
                container = dictionary.get(&key)?;
                // Past those that are drawn, any offset will do.
                let mut drawn = dictionary.entries().take(most);
                return Some(drawn.position(|(own, _)| *own == *key).unwrap_or(most));
            }
            _ => return None,
        };
        container = cells.get(offset)?;
        Some(offset)
    };
    path.iter().map_while(offset).collect()
}
