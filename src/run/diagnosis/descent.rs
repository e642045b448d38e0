//! The calls that are in progress when a recursion runs out of room.

use std::ops::ControlFlow;

use crate::compile::ir::Program;
use crate::run::eval::{Event, Frame, Observer, Variables};
use crate::value::{Value, print};

const FIRST_CALLS: usize = 4;

pub struct Descent<'p> {
    program: &'p Program,
    calls: Vec<PendingCall>,
}

struct PendingCall {
    routine: usize,
    /// Only a call that may be shown has a label.
    label: Option<String>,
    /// The least of its integer arguments.
    least: Option<i64>,
}

impl Observer for Descent<'_> {
    fn see(&mut self, event: Event, _: Frame) -> ControlFlow<()> {
        match event {
            Event::Call { routine, variables: Variables { own: arguments, .. }, .. } => {
                let least = arguments.iter().filter_map(Value::as_int).min();
                let is_shown = self.calls.len() < 2 * FIRST_CALLS
                    || least.is_some_and(|n| (-2..=1).contains(&n));
                let name = &self.program.routines[routine].name;
                let is_repeat = self.calls.len() >= 2 * FIRST_CALLS
                    && self.calls.last().is_some_and(|last| last.least == least);
                let label = (is_shown && !is_repeat).then(|| print::call(name, arguments));
                self.calls.push(PendingCall { routine, label, least });
            }
            Event::Return(_) => _ = self.calls.pop(),
            _ => {}
        }
        ControlFlow::Continue(())
    }
}

impl<'p> Descent<'p> {
    pub fn new(program: &'p Program) -> Self {
        Self { program, calls: Vec::new() }
    }

    /// The first calls of the recursion, and those that pass zero, where a base case usually is.
    /// `…` stands for the others.
    pub fn chain(self) -> Vec<String> {
        let mut counts = vec![0_usize; self.program.routines.len()];
        self.calls.iter().for_each(|call| counts[call.routine] += 1);
        let calls: Vec<PendingCall> =
            self.calls.into_iter().filter(|call| counts[call.routine] > 1).collect();
        let is_below_zero = |call: &PendingCall| call.least.is_some_and(|least| least < 0);
        let crossing =
            calls.iter().position(is_below_zero).map_or(0..0, |at| at.saturating_sub(2)..at + 1);
        let mut chain: Vec<String> = Vec::new();
        for (index, call) in calls.into_iter().enumerate() {
            match call.label {
                Some(label) if index < FIRST_CALLS || crossing.contains(&index) => {
                    chain.push(label)
                }
                _ if chain.last().is_some_and(|last| last != "…") => chain.push("…".into()),
                _ => {}
            }
        }
        chain
    }
}
