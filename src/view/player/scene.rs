//! A run at one position: its line, its variables and what it has printed.

use std::collections::BTreeSet;

use serde::Serialize;

use super::message::Message;
use super::screen::{Screen, Tone};
use super::sentence::{Phrase, describe, prose};
use crate::base::diagnostic::Code;
use crate::compile::ir::{Program, Slot};
use crate::run::Script;
use crate::run::record::{Action, ActiveCall, CallStack, Effect, Root, Shape, Variable};
use crate::run::replay::Excerpt;

/// The innermost calls that are drawn; the main program always is.
const DRAWN_CALLS: usize = 4;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    position: u64,
    step: u64,
    is_last: bool,
    /// The line just run or, before the first step, the first to run. In an included file, it is
    /// the line of the call which led there.
    line: Option<usize>,
    /// The lines of the calls that are waited for.
    waiting: BTreeSet<usize>,
    sentence: Vec<Phrase>,
    /// The innermost call comes first, so that it stays in place, and the main program last.
    frames: Vec<CallFrame>,
    /// The calls in progress that are not in `frames`.
    hidden_calls: usize,
    constants: Vec<NamedValue>,
    screen: Screen,
    /// A watched run takes more of a browser's stack, and may end on it where a plain one did not.
    overflow: Option<Message>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct CallFrame {
    label: Option<String>,
    variables: Vec<NamedValue>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct NamedValue {
    name: String,
    passing: Option<Passing>,
    value: Shape,
    /// The offsets of each part just written or read. No offset at all is the whole value.
    written: Vec<Vec<usize>>,
    read: Vec<Vec<usize>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Passing {
    Copy,
    Var,
}

impl Scene {
    /// `position` is in the excerpt, and not its last unless the run ends there.
    pub fn new(excerpt: &Excerpt, position: u64, script: Script) -> Self {
        let (passed, coming) = excerpt.split_at(position);
        let last = passed.iter().rposition(Action::is_moment);
        let (mut stack, mut screen) = (CallStack::default(), Screen::default());
        screen.is_cut = excerpt.lacks_texts;
        for (index, action) in excerpt.up_to(position).enumerate() {
            let is_fresh = last.is_some_and(|last| index == excerpt.earlier.len() + last);
            stack.follow(action);
            print(&mut screen, action, if is_fresh { Tone::Fresh } else { Tone::Output });
        }

        let (last, next) =
            (last.map(|last| &passed[last]), coming.iter().find(|action| action.is_moment()));
        let effects = last.map_or(&[][..], |last| &last.effects);
        let (main, calls) = (&stack.calls()[..1], &stack.calls()[1..]);
        let drawn = calls.iter().rev().take(DRAWN_CALLS).chain(main).enumerate();
        let frame = |(rank, call)| {
            CallFrame::new(call, script.program, if rank == 0 { effects } else { &[] })
        };
        let constant = |(name, value): &(String, Shape)| {
            NamedValue::new(name, &Root::Constant(name.clone()), value, effects)
        };
        let callers = stack.calls()[..stack.depth()].iter();
        let waiting =
            Vec::from_iter(callers.filter_map(|call| call.line.own()).filter(|&line| line > 0));
        let conclusion = if next.is_none() { excerpt.conclusion.as_ref() } else { None };
        Self {
            position,
            step: excerpt.step_at(position),
            is_last: next.is_none(),
            line: last.or(next).and_then(|action| action.line.own()).or(waiting.last().copied()),
            waiting: waiting.into_iter().collect(),
            sentence: match (last, next) {
                (Some(last), _) => describe(last, next, conclusion, script.sources),
                (None, Some(_)) => vec![prose("Avancez pas à pas, ou lancez la lecture.")],
                (None, None) => vec![prose("Aucun pas à montrer.")],
            },
            frames: drawn.map(frame).collect(),
            hidden_calls: calls.len().saturating_sub(DRAWN_CALLS),
            constants: stack.constants.iter().map(constant).collect(),
            screen,
            overflow: conclusion
                .and_then(|last| last.stop())
                .filter(|stop| stop.code == Code::TooManyCalls)
                .map(|stop| Message::new(stop, script.sources)),
        }
    }
}

fn print(screen: &mut Screen, action: &Action, tone: Tone) {
    for effect in &action.effects {
        match effect {
            Effect::Output { text, .. } => screen.add(tone, text),
            Effect::Input { name, line } => screen.echo(name, line),
            _ => {}
        }
    }
}

impl CallFrame {
    fn new(call: &ActiveCall, program: &Program, effects: &[Effect]) -> Self {
        let variable = |Variable { slot, value, .. }: &Variable| {
            let name = program.variables_of(call.routine)[*slot].label();
            let passing = call.routine.and_then(|routine| passing(program, routine, *slot));
            NamedValue { passing, ..NamedValue::new(name, &Root::Variable(*slot), value, effects) }
        };
        Self { label: call.label.clone(), variables: call.variables.iter().map(variable).collect() }
    }
}

fn passing(program: &Program, routine: usize, slot: Slot) -> Option<Passing> {
    let routine = &program.routines[routine];
    let passing = if routine.copied_back.contains(&slot) { Passing::Var } else { Passing::Copy };
    (slot < routine.parameters.len()).then_some(passing)
}

impl NamedValue {
    fn new(name: &str, root: &Root, value: &Shape, effects: &[Effect]) -> Self {
        let (mut written, mut read) = (Vec::new(), Vec::new());
        for effect in effects {
            match effect {
                Effect::Store { slot, offsets, .. } if *root == Root::Variable(*slot) => {
                    written.push(offsets.clone())
                }
                Effect::Select { root: other, offsets, .. } if other == root => {
                    read.push(offsets.clone())
                }
                _ => {}
            }
        }
        // After `l ← l.suivant`, the same offsets would lead to another node.
        if matches!(value, Shape::Node { .. }) && written.iter().any(Vec::is_empty) {
            read.clear();
        }
        Self { name: name.into(), passing: None, value: value.clone(), written, read }
    }
}
