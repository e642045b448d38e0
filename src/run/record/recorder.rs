//! Gathers the events of each step into an [`Entry`], and hands it to a view once it is complete.

use std::collections::HashMap;
use std::ops::ControlFlow;

use super::{Detail, Effect, Entry, Moment, Shape, View};
use crate::base::french::shorten;
use crate::base::limits;
use crate::base::source::Span;
use crate::compile::ir::Variable;
use crate::run::eval::{Event, Frame, Key, Observer, Script, StepKind};
use crate::value::digest::Digest;
use crate::value::{Value, print};

pub struct Recorder<'r, E> {
    script: Script<'r>,
    view: &'r mut dyn View<Error = E>,
    detail: Detail,
    current: Option<Entry>,
    /// The place of the step in progress, in the innermost frame.
    place: Span,
    frame: Frame,
    /// What each call in progress needs when it returns.
    returns: Vec<Return>,
    /// The call whose step is about to start.
    starting: Option<Effect>,
    digest: Digest,
    times_called: HashMap<u128, u64>,
    failure: Option<E>,
}

struct Return {
    label: String,
    /// Where the caller goes on.
    resumes_at: Span,
}

impl<'r, E> Recorder<'r, E> {
    pub fn new(script: Script<'r>, view: &'r mut dyn View<Error = E>, detail: Detail) -> Self {
        let (current, place, frame, returns, starting, times_called, failure) = Default::default();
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
            times_called,
            failure,
        }
    }

    /// Hands over the last entry. The error is the view's, if it stopped the run.
    pub fn finish(mut self) -> Result<(), E> {
        self.failure.take().map_or(Ok(()), Err)?;
        self.hand_over()?;
        self.view.finish()
    }

    fn hand_over(&mut self) -> Result<(), E> {
        self.current
            .take()
            .filter(|_| !self.view.is_full())
            .map_or(Ok(()), |entry| self.view.add(entry, self.script))
    }

    fn begin(&mut self, moment: Moment, span: Span, effect: Option<Effect>) -> Result<(), E> {
        self.hand_over()?;
        let line = self.script.sources.line_number(span);
        self.current = Some(Entry {
            moment,
            span,
            line,
            frame: self.frame,
            effects: effect.into_iter().collect(),
        });
        Ok(())
    }

    fn variable(&self, slot: usize) -> &'r Variable {
        &self.script.program.variables_of(self.frame.routine)[slot]
    }

    fn record(&mut self, event: Event) -> Result<(), E> {
        let effect = match event {
            Event::Step { number, kind, span } => {
                self.place = span;
                let call = self.starting.take();
                self.begin(Moment::Step(number, kind), span, call)?;
                return if kind == StepKind::Read { self.view.flush() } else { Ok(()) };
            }
            Event::Call { routine, arguments, site } => {
                self.call(routine, arguments, site);
                return Ok(());
            }
            Event::Return(result) => {
                let Some(Return { label, resumes_at }) = self.returns.pop() else { return Ok(()) };
                let result = (!result.is_unset()).then(|| print::abbreviated(result, 60));
                self.place = resumes_at;
                return self.begin(
                    Moment::Resume,
                    resumes_at,
                    Some(Effect::Return { label, result }),
                );
            }
            Event::Declare { slot, .. } if self.variable(slot).name.is_none() => return Ok(()),
            Event::Declare { slot, value, span } => {
                return self.begin(
                    Moment::Declaration,
                    span,
                    Some(Effect::Declare { slot, whole: Shape::of(value, self.detail) }),
                );
            }
            Event::Constant { id, value } => {
                let constant = &self.script.program.constants[id];
                let Some(name) = &constant.name else { return Ok(()) };
                let effect = Effect::Constant {
                    name: name.to_string(),
                    value: Shape::of(value, self.detail),
                };
                if self.current.is_none() {
                    return self.begin(Moment::Declaration, constant.value.span, Some(effect));
                }
                effect
            }
            Event::Store { slot, path, value, whole } => Effect::Store {
                slot,
                place: path
                    .iter()
                    .fold(self.variable(slot).label().into(), |place, key| format!("{place}{key}")),
                value: print::abbreviated(value, 60),
                offsets: offsets(whole, path),
                whole: Shape::of(whole, self.detail),
            },
            Event::Test(holds) => Effect::Test(holds),
            Event::Turn { again, .. } => Effect::Turn { again },
            Event::Choice(subject) => Effect::Choice(print::abbreviated(subject, 60)),
            Event::Input(line) => Effect::Input(shorten(line, limits::TRACE_TEXT)),
            Event::Output { text, is_number } => {
                let text = match text.len() > limits::TRACE_TEXT && text.ends_with('\n') {
                    true => shorten(text.trim_end_matches('\n'), limits::TRACE_TEXT) + "\n",
                    false => shorten(text, limits::TRACE_TEXT),
                };
                Effect::Output { text, is_number }
            }
            Event::EnterLoop(_) | Event::LeaveLoop | Event::Chance => return Ok(()),
        };
        if let Some(entry) = &mut self.current {
            entry.effects.push(effect);
        }
        Ok(())
    }

    fn call(&mut self, routine: usize, arguments: &[Value], site: Span) {
        self.digest.number(b'f', routine as u64);
        let has_room = self.times_called.len() < limits::TRACE_DISTINCT_CALLS;
        let known = self
            .digest
            .exact(arguments)
            .filter(|fingerprint| has_room || self.times_called.contains_key(fingerprint));
        let times = known.map_or(1, |fingerprint| {
            *self.times_called.entry(fingerprint).and_modify(|times| *times += 1).or_insert(1)
        });

        let label = print::call(&self.script.program.routines[routine].name, arguments);
        let arguments = arguments.iter().map(|argument| Shape::of(argument, self.detail)).collect();
        // A call alone on its line has no step there.
        let stands_alone = self.place == site || !self.place.contains(site);
        let resumes_at = if stands_alone { site } else { self.place };
        let from_line = self.script.sources.line_number(resumes_at);
        self.starting =
            Some(Effect::Call { label: label.clone(), arguments, times, from_line, stands_alone });
        self.returns.push(Return { label, resumes_at });
    }
}

impl<E> Observer for Recorder<'_, E> {
    fn see(&mut self, event: Event, frame: Frame) -> ControlFlow<()> {
        self.frame = frame;
        self.failure = self.record(event).err();
        if self.failure.is_some() || self.view.is_full() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

fn offsets(mut container: &Value, path: &[Key]) -> Vec<usize> {
    let offset = |key: &Key| {
        let (cells, offset) = match (container, key) {
            (Value::Array(array), Key::Index(index)) => (array.cells(), array.offset(*index)),
            (Value::Record(record), Key::Field(field)) => {
                (&record.fields[..], record.layout.position(field)?)
            }
            _ => return None,
        };
        container = cells.get(offset)?;
        Some(offset)
    };
    path.iter().map_while(offset).collect()
}
