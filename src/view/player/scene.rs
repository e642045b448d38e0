//! A run at one position: its line, its variables and what it has printed.

use std::collections::BTreeSet;

use serde::Serialize;

use super::message::Message;
use super::screen::{Screen, Tone};
use super::sentence::{Phrase, describe, prose};
use crate::base::diagnostic::Code;
use crate::base::limits;
use crate::run::Script;
use crate::run::record::{Action, Effect};
use crate::run::replay::Excerpt;
use crate::view::picture::{Picture, Pictures};
use crate::view::state::{NamedValue, State};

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
    pictures: Vec<Picture>,
    /// The variables that they stand for.
    pictured: Vec<String>,
    /// Why some variables are not in their views.
    misfits: Vec<String>,
    /// The calls so far, and how many of them were repeats.
    calls: u64,
    repeats: u64,
    /// Whether there were too many different calls for every repeat to be known.
    may_miss_repeats: bool,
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

impl Scene {
    /// `position` is in the excerpt, and not its last unless the run ends there.
    pub fn new(
        excerpt: &Excerpt,
        position: u64,
        script: Script,
        picture: impl FnOnce(&State) -> Pictures,
    ) -> Self {
        let (passed, coming) = excerpt.split_at(position);
        let last = passed.iter().rposition(Action::is_moment);
        let (mut screen, mut tally) = (Screen::default(), excerpt.tally);
        screen.is_cut = excerpt.lacks_texts;
        for (index, action) in excerpt.up_to(position).enumerate() {
            let is_fresh = last.is_some_and(|last| index == excerpt.earlier.len() + last);
            print(&mut screen, action, if is_fresh { Tone::Fresh } else { Tone::Output });
        }
        for effect in passed.iter().flat_map(|action| &action.effects) {
            if let Effect::Call { times, .. } = effect {
                tally.add(*times);
            }
        }

        let (last, next) =
            (last.map(|last| &passed[last]), coming.iter().find(|action| action.is_moment()));
        let state = State::new(excerpt, position, script.program);
        let (stack, Pictures { drawn, shown, misfits }) = (&state.stack, picture(&state));
        let frame = |depth: usize| CallFrame {
            label: stack.calls()[depth].label.clone(),
            variables: state.variables(depth).collect(),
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
            frames: (1..=stack.depth()).rev().take(DRAWN_CALLS).chain([0]).map(frame).collect(),
            hidden_calls: stack.depth().saturating_sub(DRAWN_CALLS),
            constants: state.constants().collect(),
            pictures: drawn,
            pictured: shown,
            misfits,
            calls: tally.calls,
            repeats: tally.repeats,
            may_miss_repeats: tally.calls - tally.repeats > limits::TRACE_DISTINCT_CALLS as u64,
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
