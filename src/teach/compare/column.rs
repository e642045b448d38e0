//! Runs one program on one input after another.

use std::ops::ControlFlow;

use super::data::Order;
use super::result::Answer;
use crate::base::diagnostic::Code;
use crate::base::french::{fold, list, printable, quote, shorten};
use crate::base::limits;
use crate::base::source::Line;
use crate::run::{Event, Frame, Input, Observer, Runnable, Status};
use crate::syntax::directives::Budget;

#[derive(Default)]
pub struct Method {
    pub whole_output: bool,
    /// If there are any, only the steps taken during their calls count.
    pub functions: Vec<String>,
    /// Whether every run has the whole budget, however the earlier ones ended.
    pub keeps_budget: bool,
    /// How to arrange the arrays that are made up. With none, each is tried.
    pub orders: Vec<Order>,
}

/// One program on one input.
pub struct Cell {
    pub status: Status,
    pub steps: u64,
    /// The last line printed.
    pub result: String,
    /// The code and the line of what ended it early.
    pub(super) stop: Option<(&'static str, Line)>,
    /// What the error says, if one ended it.
    pub(super) error: Option<String>,
    pub(super) answer: Answer,
    /// The start of the output, when all of it is compared.
    pub(super) first_lines: Vec<String>,
    /// Whether it ran out of a budget smaller than the others'.
    pub(super) is_cut_short: bool,
}

pub struct Column<'c> {
    runnable: Runnable<'c>,
    method: &'c Method,
    routines: Vec<usize>,
    /// How many of the last runs have all run out.
    exhaustions: usize,
}

impl<'c> Column<'c> {
    /// The error, in French, says that the program has none of the functions.
    pub fn new(runnable: Runnable<'c>, method: &'c Method) -> Result<Self, String> {
        let own = &runnable.script.program.routines;
        let is_wanted =
            |at: &usize| method.functions.iter().any(|it| fold(it.trim()) == fold(&own[*at].name));
        let routines: Vec<usize> = (0..own.len()).filter(is_wanted).collect();
        if routines.is_empty() && !method.functions.is_empty() {
            let wanted = Vec::from_iter(method.functions.iter().map(|it| quote(&printable(it))));
            let wanted = wanted.join(" ni ");
            let mut refusal = format!("« {} » n'a pas de fonction {wanted}.", runnable.figure.name);
            if !own.is_empty() {
                refusal += &format!(" Il définit {}.", list(own.iter().map(|it| quote(&it.name))));
            }
            return Err(refusal);
        }
        Ok(Self { runnable, method, routines, exhaustions: 0 })
    }

    pub fn run(&mut self, input: &[String]) -> Cell {
        let has_small_budget =
            self.exhaustions >= limits::COMPARE_EXHAUSTIONS && !self.method.keeps_budget;
        let mut run = self.runnable.run().impatient();
        if has_small_budget {
            let budget = Budget::Steps(limits::COMPARE_SMALL_BUDGET);
            run = run.within(budget).working_at_most(limits::REPLAY_WORK);
        }
        let mut input = Input::given(input);
        let mut counter = Counter { routines: &self.routines, inside: None, steps: 0 };
        let conclusion = if self.routines.is_empty() {
            run.play(&mut input)
        } else {
            run.watch(&mut input, &mut counter)
        };
        let (status, output, stop) = (conclusion.status(), &conclusion.output, conclusion.stop());
        let ran_out = stop.is_some_and(|stop| matches!(stop.code, Code::Budget | Code::TooLong));
        self.exhaustions = if ran_out { self.exhaustions + 1 } else { 0 };

        let (sources, whole_output) = (self.runnable.script.sources, self.method.whole_output);
        let last_line = output.lines().next_back().unwrap_or_default();
        let quotable =
            output.lines().take(if whole_output { limits::COMPARE_QUOTABLE_LINES } else { 0 });
        Cell {
            status,
            steps: if self.routines.is_empty() { conclusion.steps } else { counter.steps },
            result: shorten(last_line, 10_000),
            stop: stop.and_then(|stop| Some((stop.code.name(), sources.line(stop.span?)))),
            error: stop.filter(|_| !ran_out).map(|stop| printable(&stop.message)),
            answer: if whole_output { Answer::exactly(output) } else { Answer::of(last_line) },
            first_lines: quotable.map(|line| shorten(line, 100)).collect(),
            is_cut_short: has_small_budget && ran_out,
        }
    }
}

/// Counts the steps taken while one of some routines is in progress.
struct Counter<'c> {
    routines: &'c [usize],
    /// The depth of the outermost such call.
    inside: Option<usize>,
    steps: u64,
}

impl Observer for Counter<'_> {
    fn see(&mut self, event: Event, frame: Frame) -> ControlFlow<()> {
        match event {
            Event::Call { routine, .. } if self.routines.contains(&routine) => {
                self.inside.get_or_insert(frame.depth);
            }
            Event::Return(_) => self.inside = self.inside.filter(|&depth| frame.depth >= depth),
            Event::Step { .. } => self.steps += u64::from(self.inside.is_some()),
            _ => {}
        }
        ControlFlow::Continue(())
    }
}
