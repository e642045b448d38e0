//! Watches a replay for proof that it can never end, and notes where its steps go.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::ops::ControlFlow;
use std::rc::Rc;

use super::drift::Drift;
use super::slice::{self, Deciders, Facts};
use crate::base::diagnostic::{Busy, Cause, LoopHeader};
use crate::base::limits;
use crate::base::source::Span;
use crate::compile::ir::{Loop, Slot, Turns};
use crate::run::eval::{Event, Frame, Holder, Observer, Script};
use crate::run::repeats::{Occurrences, Repeats};
use crate::value::digest::Digest;
use crate::value::{Value, print};

const RECENT_TURNS: usize = 4;
/// The turns within this many steps before the budget are the "recent" ones.
const RECENT_STEPS: u64 = 2_000;
const SHOWN_VARIABLES: usize = 5;
const SHOWN_REPEATS: usize = 3;

pub struct LoopProver<'r> {
    pub proof: Option<Cause>,
    script: Script<'r>,
    budget: u64,
    /// Loops are only examined after this step: one that ends before then needs no looking at.
    halfway: u64,
    step: u64,
    /// Counts what comes from outside the program. A state that repeats across it proves nothing.
    surprises: u64,
    /// Count the changes to global variables, and those to cells and files.
    global_changes: u64,
    other_changes: u64,
    digest: Digest,
    known: Vec<Fingerprints>,
    loops: Vec<ActiveLoop>,
    facts: BTreeMap<Span, Rc<Facts>>,
    /// The calls in progress, with the surprises and the shared changes that came before each.
    in_progress: HashMap<u128, u64>,
    calls: Vec<u64>,
    repeats: Repeats,
    /// The label and the count of each call made more than once, by the number of the first.
    repeated: BTreeMap<u64, (String, u64)>,
}

/// What is known of the main program, or of a call in progress.
#[derive(Default)]
struct Fingerprints {
    call: Option<u128>,
    /// The fingerprint of each variable, kept until it is stored into.
    slots: Vec<Option<u128>>,
}

impl Fingerprints {
    fn forget(&mut self, slot: Slot) {
        self.slots.get_mut(slot).map(Option::take);
    }
}

struct ActiveLoop {
    span: Span,
    facts: Rc<Facts>,
    routine: Option<usize>,
    entered: u64,
    /// Since halfway.
    turns: u64,
    /// An earlier state to compare with, renewed at each power of two (Brent's method).
    checkpoint: Option<Checkpoint>,
    recent: VecDeque<Vec<String>>,
    drift: Drift,
    /// The turns started so far, those started within the budget, and for a `Pour` all of them.
    started: u64,
    started_in_budget: u64,
    planned: Option<u64>,
    is_bounded: bool,
}

struct Checkpoint {
    state: Vec<u128>,
    surprises: u64,
    /// The variables that have since held something else at a test.
    changed: BTreeSet<Slot>,
}

impl Observer for LoopProver<'_> {
    fn see(&mut self, event: Event, frame: Frame) -> ControlFlow<()> {
        match event {
            Event::Step { number, .. } => self.step = number,
            Event::Input { .. } | Event::Chance => {
                self.surprises += 1;
                self.repeats.surprise();
            }
            Event::Draw { .. } => self.repeats.surprise(),
            Event::Store { holder: Holder::Local(slot), .. } | Event::Declare { slot, .. } => {
                self.known[frame.depth].forget(slot)
            }
            Event::Store { holder: Holder::Global(slot), .. } => {
                self.global_changes += 1;
                self.known[0].forget(slot)
            }
            Event::Store { .. } | Event::Cell { .. } | Event::File { .. } => {
                self.other_changes += 1
            }
            Event::EnterLoop(repeated) => self.enter(repeated, frame),
            Event::Turn { again: true, variables } => self.turn(variables),
            Event::Bounds(bounds) => {
                if let Some(active) = self.loops.last_mut() {
                    active.planned = planned_turns(bounds);
                }
            }
            Event::Compare { operands, span, .. } => {
                if let Some(ActiveLoop { facts, drift, .. }) = self.loops.last_mut()
                    && let Some(counters) = &facts.counters
                {
                    drift.compare(counters, span, operands);
                }
            }
            Event::LeaveLoop => drop(self.loops.pop()),
            Event::Call { routine, variables, site } => self.call(routine, variables.own, site),
            Event::Return(_) => {
                self.repeats.leave();
                self.known.pop().and_then(|known| self.in_progress.remove(&known.call?));
            }
            _ => {}
        }
        if self.proof.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl<'r> LoopProver<'r> {
    /// Watches a replay of `steps` steps, of a run that stopped after `budget`.
    pub fn new(script: Script<'r>, budget: u64, steps: u64) -> Self {
        Self {
            proof: None,
            script,
            budget: budget.min(steps),
            halfway: steps / 2,
            step: 0,
            surprises: 0,
            global_changes: 0,
            other_changes: 0,
            digest: Digest::new(limits::REPLAY_DIGESTED_CELLS),
            known: vec![Fingerprints::default()],
            loops: Vec::new(),
            facts: BTreeMap::new(),
            in_progress: HashMap::new(),
            calls: vec![0; script.program.routines.len()],
            repeats: Repeats::new(limits::REPLAY_DISTINCT_CALLS),
            repeated: BTreeMap::new(),
        }
    }

    fn call(&mut self, routine: usize, arguments: &[Value], site: Span) {
        self.calls[routine] += 1;
        self.digest.number(b'f', routine as u64);
        let call = self.digest.exact(arguments);
        self.known.push(Fingerprints { call, slots: Vec::new() });
        let routine = &self.script.program.routines[routine];
        let Occurrences { first, times } = self.repeats.enter(routine, call);
        let Some(fingerprint) = call else { return };
        let label = || print::call(&routine.name, arguments);
        if times > 1 {
            self.repeated.entry(first).or_insert_with(|| (label(), 0)).1 = times;
        }
        let changes = self.surprises + self.global_changes + self.other_changes;
        if self.in_progress.insert(fingerprint, changes) == Some(changes) {
            self.proof = Some(Cause::EndlessRecursion { call: label(), site });
        }
    }

    fn enter(&mut self, repeated: &Loop, frame: Frame) {
        let facts = self.facts.entry(repeated.span).or_insert_with(|| {
            let own = self.script.program.variables_of(frame.routine);
            let globals = Vec::from_iter((0..own.len()).filter(|&slot| own[slot].is_global));
            slice::facts(repeated, &globals).into()
        });
        self.loops.push(ActiveLoop {
            span: repeated.span,
            facts: facts.clone(),
            routine: frame.routine,
            entered: self.step,
            turns: 0,
            checkpoint: None,
            recent: VecDeque::new(),
            drift: Drift::default(),
            started: 0,
            started_in_budget: 0,
            planned: None,
            is_bounded: matches!(repeated.turns, Turns::Count { .. } | Turns::Each { .. }),
        });
    }

    fn turn(&mut self, variables: &[Value]) {
        let Some(mut active) = self.loops.pop() else { return };
        if let (0, Some(counters)) = (active.started, &active.facts.counters) {
            active.drift.start(counters, variables);
        }
        active.started += 1;
        active.started_in_budget += u64::from(self.step <= self.budget);
        let is_recent = self.step <= self.budget && self.step + RECENT_STEPS > self.budget;
        let is_lasting = self.step > self.halfway && active.entered <= self.halfway;
        if is_recent || (is_lasting && active.recent.len() < RECENT_TURNS) {
            if active.recent.len() == RECENT_TURNS {
                active.recent.pop_front();
            }
            let shown = active.facts.condition.iter().take(SHOWN_VARIABLES);
            active
                .recent
                .push_back(shown.map(|&slot| print::abbreviated(&variables[slot], 30)).collect());
        }
        if is_lasting {
            active.turns += 1;
            self.look_for_a_cycle(&mut active, variables);
        }
        self.loops.push(active);
    }

    fn look_for_a_cycle(&mut self, active: &mut ActiveLoop, variables: &[Value]) {
        // The main program has the global variables among its own.
        let shared = self.other_changes + active.routine.map_or(0, |_| self.global_changes);
        let (slots, surprises) = match &active.facts.deciders {
            _ if active.turns > limits::REPLAY_CYCLE_TURNS => return,
            Deciders::Irrelevant => return,
            Deciders::Only { slots, reads_shared } => {
                (slots.clone(), shared * u64::from(*reads_shared))
            }
            Deciders::Everything => ((0..variables.len()).collect(), self.surprises + shared),
        };
        let Some(state) =
            slots.iter().map(|&slot| self.fingerprint(variables, slot)).collect::<Option<Vec<_>>>()
        else {
            return active.checkpoint = None;
        };
        if let Some(checkpoint) = &mut active.checkpoint {
            if checkpoint.state == state && checkpoint.surprises == surprises {
                let changed = std::mem::take(&mut checkpoint.changed);
                let faded = self.drifting(active).filter(|_| active.drift.has_faded());
                return self.proof =
                    faded.or_else(|| Some(self.stuck(active, variables, &changed)));
            }
            checkpoint.changed.extend(
                (0..slots.len())
                    .filter(|&at| checkpoint.state[at] != state[at])
                    .map(|at| slots[at]),
            );
        }
        if active.turns.is_power_of_two() {
            active.checkpoint = Some(Checkpoint { state, surprises, changed: BTreeSet::new() });
        }
    }

    fn fingerprint(&mut self, variables: &[Value], slot: Slot) -> Option<u128> {
        let known = &mut self.known.last_mut()?.slots;
        known.resize(variables.len().max(known.len()), None);
        known[slot] = known[slot].or_else(|| self.digest.exact([&variables[slot]]));
        known[slot]
    }

    fn stuck(&self, active: &ActiveLoop, variables: &[Value], changed: &BTreeSet<Slot>) -> Cause {
        let names = self.script.program.variables_of(active.routine);
        let mut slots = active.facts.condition.clone();
        if slots.is_empty() && matches!(active.facts.deciders, Deciders::Everything) {
            // `TantQue VRAI` with a way out: what matters is what the way out could look at.
            slots = (0..names.len())
                .filter(|&slot| names[slot].name.is_some() && !variables[slot].is_unset())
                .collect();
        }
        let is_cycle = slots.iter().any(|slot| changed.contains(slot));
        slots.retain(|slot| !is_cycle || changed.contains(slot));
        let variable = |&slot: &Slot| {
            (names[slot].label().to_owned(), print::abbreviated(&variables[slot], 30))
        };
        let variables = slots.iter().take(SHOWN_VARIABLES).map(variable).collect();
        let has_changed = active.facts.has_stores;
        Cause::StuckLoop { at: self.place(active), variables, is_cycle, has_changed }
    }

    fn place(&self, active: &ActiveLoop) -> LoopHeader {
        LoopHeader { span: active.span, line: self.script.sources.line(active.span) }
    }

    /// The innermost loop in progress whose counter is proved never to reach its end.
    pub fn moves_away(&self) -> Option<Cause> {
        self.loops.iter().rev().find_map(|active| self.drifting(active))
    }

    fn drifting(&self, active: &ActiveLoop) -> Option<Cause> {
        let (slot, movement) = active.drift.proof(active.facts.counters.as_ref()?)?;
        let name = self.script.program.variables_of(active.routine)[slot].label().into();
        Some(Cause::MovesAway { at: self.place(active), name, movement })
    }

    pub fn repeats(&self) -> Vec<(String, u64)> {
        let mut repeated: Vec<_> = self.repeated.values().collect();
        repeated.sort_by_key(|(_, times)| std::cmp::Reverse(times));
        repeated.into_iter().take(SHOWN_REPEATS).cloned().collect()
    }

    /// The innermost loop that turned through the second half of the replay, or else the routine
    /// called most.
    pub fn busy(&self) -> Option<Busy> {
        let most_called = (0..self.calls.len())
            .max_by_key(|&routine| self.calls[routine])
            .filter(|&routine| self.calls[routine] > 1);
        let lasting = self.loops.iter().rfind(|active| active.turns >= RECENT_TURNS as u64);
        let Some(active) = lasting.or(self.loops.first().filter(|_| most_called.is_none())) else {
            let routine = most_called?;
            let name = self.script.program.routines[routine].name.to_string();
            let (calls, repeats) = (self.calls[routine], self.repeats());
            return Some(Busy::Routine { name, calls, repeats });
        };
        let has_just_started = |inner: &ActiveLoop| inner.entered + RECENT_STEPS > self.step;
        let is_harmless = |other: &ActiveLoop| other.is_bounded || has_just_started(other);
        if active.is_bounded && self.loops.iter().all(is_harmless) {
            let (turn, step) = match active.started_in_budget {
                0 => (active.started, self.step),
                turn => (turn, self.budget),
            };
            let share = |outer: &ActiveLoop| Some(outer.planned? as f64 / outer.started as f64);
            let estimate = self.loops.first().and_then(share).unwrap_or(1.0) * self.step as f64;
            let (at, turns, estimate) = (self.place(active), active.planned, estimate as u64);
            return Some(Busy::Bounded { at, turn, turns, step, estimate });
        }
        let names = self.script.program.variables_of(active.routine);
        let shown = active.facts.condition.iter().take(active.recent.front().map_or(0, Vec::len));
        let recent = shown.enumerate().map(|(at, &slot)| {
            let values = active.recent.iter().map(|turn| turn[at].clone());
            (names[slot].label().to_owned(), values.collect())
        });
        Some(Busy::Loop { at: self.place(active), recent: recent.collect() })
    }
}

fn planned_turns(bounds: [&Value; 3]) -> Option<u64> {
    let [&Value::Int(first), &Value::Int(last), &Value::Int(step)] = bounds else { return None };
    u64::try_from(last.checked_sub(first)?.checked_div(step)?).ok()?.checked_add(1)
}
