//! Neither the optimiser nor an observer changes a run.

use std::ops::ControlFlow;
use std::rc::Rc;

use super::generator;
use crate::base::files::NoFiles;
use crate::compile::directives::Budget;
use crate::compile::session::{Mode, Settings};
use crate::run::{Conclusion, Ending, Event, Figure, Frame, Input, Observer};
use crate::value::{Value, print};

const PROGRAMS: u64 = 2_000;

/// Each event, with its values in full.
#[derive(Default)]
struct Events(Vec<String>);

impl Observer for Events {
    fn see(&mut self, event: Event, frame: Frame) -> ControlFlow<()> {
        let whole = |value: &Value| print::quoted(value).unwrap();
        let text = match event {
            Event::Store { slot, path, value, .. } => format!("{slot}{path:?} ← {}", whole(value)),
            Event::Declare { slot, value, .. } => format!("{slot} : {}", whole(value)),
            Event::Call { arguments, .. } => arguments.iter().map(whole).collect(),
            Event::Return(value) | Event::Choice(value) | Event::Constant { value, .. } => {
                whole(value)
            }
            Event::Turn { again, .. } => again.to_string(),
            Event::Select { container, key, .. } => format!("{}{key}", whole(container)),
            Event::Compare { operands, holds, .. } => {
                format!("{:?} {holds}", operands.each_ref().map(whole))
            }
            Event::EnterLoop(repeated) => format!("{:?}", repeated.span),
            other => format!("{other:?}"),
        };
        let text = format!("{frame:?} {text}");
        // An index that a step names twice may be worked out once. The same cells have been read.
        let step = format!("{frame:?} Step {{");
        let mut in_step = self.0.iter().rev().take_while(|earlier| !earlier.starts_with(&step));
        if !(matches!(event, Event::Select { .. }) && in_step.any(|earlier| *earlier == text)) {
            self.0.push(text);
        }
        ControlFlow::Continue(())
    }
}

/// The notes of an error are its backtrace.
fn seen(conclusion: &Conclusion) -> String {
    let Conclusion { output, steps, calls, .. } = conclusion;
    let said = conclusion.diagnostics().map(|said| (said.code, said.span, &said.notes));
    format!("{output}{steps} steps, {calls} calls, {:?}", said.collect::<Vec<_>>())
}

/// Returns how the program ends.
fn check(program: &str, mode: Mode) -> Conclusion {
    let [(optimised, its_events), (plain, plain_events)] = [false, true].map(|skips_optimiser| {
        let settings =
            Settings { budget: Some(Budget::Steps(1_500)), skips_optimiser, ..Settings::default() };
        let figure = Figure::new("", program.as_bytes(), Rc::new(NoFiles), settings, mode);
        let runnable =
            figure.runnable().unwrap_or_else(|| panic!("{program}\n{:?}", figure.first_error()));
        let mut events = Events::default();
        let watched = runnable.run().watch(&mut Input::default(), &mut events);
        let unwatched = runnable.run().play(&mut Input::default());
        assert_eq!(seen(&watched), seen(&unwatched), "watching changes this run:\n{program}");
        (unwatched, events.0)
    });
    assert_eq!(seen(&optimised), seen(&plain), "the optimiser changes this run:\n{program}");
    let parting =
        its_events.iter().zip(&plain_events).find(|(optimised, plain)| optimised != plain);
    assert_eq!(parting, None, "the optimiser changes an event of this run:\n{program}");
    assert_eq!(
        its_events.len(),
        plain_events.len(),
        "the optimiser changes how many events this run has:\n{program}"
    );
    plain
}

#[test]
fn optimised_plain_and_watched_runs_agree() {
    let (mut finished, mut failed, mut steps, mut calls) = (0, 0, 0, 0);
    for seed in 0..PROGRAMS {
        let conclusion =
            check(&generator::program(seed), if seed % 8 == 0 { Mode::Loaded } else { Mode::File });
        assert!(conclusion.steps > 0);
        finished += u64::from(matches!(conclusion.ending, Ending::Done));
        failed += u64::from(matches!(conclusion.ending, Ending::Failed(_)));
        (steps, calls) = (steps + conclusion.steps, calls + conclusion.calls);
    }
    // The programs must stay worth running.
    assert!(
        finished > PROGRAMS / 2 && failed > PROGRAMS / 20,
        "{finished} finish and {failed} fail"
    );
    assert!(steps > 100 * PROGRAMS && calls > 10 * PROGRAMS, "{steps} steps and {calls} calls");
}

/// Forms too rare to be left to chance.
#[test]
fn they_agree_on_the_order_of_reads_and_of_errors() {
    let programs = [
        "m ← [[1, 2], [3, 4], [5, 6]]\ns ← \"ab\"\ns ← m[Longueur(s & \
         \"x\")][Longueur(s)]\nÉcrire s",
        "s ← \"abc\"\ns ← s[Longueur(s & \"x\") - 1]\nÉcrire s",
        "x ← N + 1\ny ← 2\nConstante N ← 8",
        "Fonction F(var t)\nt ← [1]\nRetourner 0\nFinFonction\nProcédure P(var a, \
         n)\nFinProcédure\nP(x, F(x))\nÉcrire x",
        "m ← [[1]]\nÉcrire m[2][1 / 0]",
        "Si FAUX Alors t ← [1] FinSi\nÉcrire t[1 / 0]",
        "Fonction F(s)\nRetourner (s & \"x\") - 1\nFinFonction\nÉcrire F(\"ab\")",
    ];
    for program in programs {
        check(program, Mode::File);
    }
}
