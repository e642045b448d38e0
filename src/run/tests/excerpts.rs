//! An excerpt that skips the start of a run shows what following all of it would.

use std::rc::Rc;

use super::generator;
use crate::base::files::NoFiles;
use crate::compile::session::{Mode, Settings};
use crate::run::record::{CallStack, Detail, Effect};
use crate::run::replay::Excerpt;
use crate::run::{Figure, Input};
use crate::syntax::directives::Budget;

const LENGTH: u64 = 7;

/// The last action, the innermost calls, the main program and the output at a position.
fn state(excerpt: &Excerpt, position: u64) -> String {
    let (mut stack, mut output) = (CallStack::default(), String::new());
    let passed = excerpt.split_at(position).0;
    for action in excerpt.up_to(position) {
        stack.follow(action);
        for effect in &action.effects {
            if let Effect::Output { text, .. } = effect {
                output += text;
            }
        }
    }
    let calls = stack.calls().iter().rev().take(4).chain(&stack.calls()[..1]).map(|call| {
        let variables = call.variables.iter().map(|it| (it.slot, &it.value, call.changed_last(it)));
        (&call.label, call.routine, &call.line, variables.collect::<Vec<_>>())
    });
    let rest = (&stack.constants, stack.drawing, &stack.heap, &stack.files);
    format!("{:?}\n{:?}\n{:?}\n{output}", passed.last(), calls.collect::<Vec<_>>(), rest)
}

#[test]
fn skipping_the_past_changes_no_moment() {
    let deep = "Constante K ← [1]\nProcédure P(var t, n)\nSi n > 0 Alors\nP(t, n - 1)\nFinSi\n\
                t ← [n]\nÉcrire n\nAvancer(n)\nFinProcédure\nP(u, 40)\nP(v, 3)\n\
                Variable z : entier";
    let mut compared = 0;
    for program in (0..150).map(generator::program).chain([deep.into()]) {
        let settings = Settings { budget: Some(Budget::Steps(300)), ..Settings::default() };
        let figure = Figure::new("", program.as_bytes(), Rc::new(NoFiles), settings, Mode::File);
        let runnable = figure.runnable().unwrap();
        let record = |positions| {
            Excerpt::record(runnable, &Input::default(), positions, 1_000, Detail::Cells(30), None)
                .unwrap()
        };
        let whole = record(0..1_000);
        for start in (1..whole.end()).step_by(5) {
            let excerpt = record(start..start + LENGTH);
            assert_eq!(excerpt.end(), whole.end().min(start + LENGTH), "{program}");
            for position in start + 1..excerpt.end() {
                assert_eq!(
                    state(&excerpt, position),
                    state(&whole, position),
                    "{position} in\n{program}"
                );
                compared += 1;
            }
        }
    }
    assert!(compared > 10_000, "{compared}");
}
