//! A chapter's questions. Those about a run hold no answer, as the interpreter works it out.

mod table;
mod typed;

use std::cmp::Ordering;
use std::convert::Infallible;

use serde::{Deserialize, Serialize};

pub use self::table::Table;
use self::typed::Likeness;
use crate::base::french::{count, printable, quote};
use crate::base::limits;
use crate::run::record::{Action, Detail, Effect, View};
use crate::run::{Conclusion, Figure, Input, Runnable, Script, Shared};
use crate::syntax::directives::Budget;
use crate::teach::case::capped;
use crate::value::{Value, parse, print};

const UNFINISHED: &str = "Cette question demande une exécution qui va jusqu'au bout.";

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Quiz {
    Run(AboutRun),
    /// The numbers of the right choices, from 1.
    Choice(Vec<usize>),
}

/// What is asked about a run.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum AboutRun {
    Steps,
    Output,
    /// The value of this expression, once the run has ended.
    Value(String),
    /// A trace table, with the options of `algo trace` that have these names.
    Trace {
        vars: Vec<String>,
        at: Option<usize>,
    },
}

/// A question's run, and what it gives.
pub struct Solved<'f> {
    pub conclusion: Conclusion,
    pub expected: Expected,
    runnable: Runnable<'f>,
    input: Input,
}

pub enum Expected {
    Steps,
    Output,
    Value {
        expression: String,
        printed: String,
    },
    Table(Table),
    /// The run stopped before it could give what is asked.
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Correctness {
    Right,
    Wrong,
    /// It is unfinished or mistyped, and does not count as a try.
    Unfinished,
}

/// What a student is told. It never holds the right answer.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Judgement {
    pub correctness: Correctness,
    pub message: String,
    /// For each field of a table, whether it is right, if it was filled in.
    pub cells: Vec<Option<bool>>,
    /// The last step with which a wrong answer still agrees.
    pub step: Option<u64>,
}

impl Judgement {
    fn new(correctness: Correctness, message: impl Into<String>) -> Self {
        Self { correctness, message: message.into(), cells: Vec::new(), step: None }
    }

    fn right() -> Self {
        Self::new(Correctness::Right, "C'est juste.")
    }

    fn unfinished(message: impl Into<String>) -> Self {
        Self::new(Correctness::Unfinished, message)
    }

    fn wrong(message: impl Into<String>, step: u64) -> Self {
        Self { step: Some(step), ..Self::new(Correctness::Wrong, message) }
    }
}

impl Quiz {
    /// Works out the answer, and compares a student's with it. `figure` skips the optimiser.
    pub fn judge(
        &self,
        mut figure: Figure,
        input: &[String],
        fields: &[String],
    ) -> Result<Judgement, String> {
        let about = match self {
            Self::Choice(right) => return Ok(judge_choice(right, fields)),
            Self::Run(about) => about,
        };
        figure.budget = capped(figure.budget);
        let runnable = figure.runnable().ok_or("Cette question est abîmée.")?;
        Ok(about.solve(runnable, Input::given(input))?.judge(fields))
    }
}

/// `picked` holds the numbers of the choices that the student made.
fn judge_choice(right: &[usize], picked: &[String]) -> Judgement {
    let picked = Vec::from_iter(picked.iter().filter_map(|number| number.parse::<usize>().ok()));
    let is_sound = picked.iter().all(|number| right.contains(number));
    match right.iter().all(|number| picked.contains(number)) {
        _ if picked.is_empty() => Judgement::unfinished("Choisissez d'abord une réponse."),
        true if is_sound => Judgement::right(),
        _ if is_sound => Judgement::new(Correctness::Wrong, "Il manque au moins une réponse."),
        _ => Judgement::new(Correctness::Wrong, "Ce n'est pas cela."),
    }
}

impl AboutRun {
    /// The figure must skip the optimiser, which empties the variables that are not read again.
    /// The error is in French.
    pub fn solve<'f>(&self, runnable: Runnable<'f>, input: Input) -> Result<Solved<'f>, String> {
        let mut left = Left::default();
        let run = runnable.run().impatient().keeping_output(matches!(self, Self::Output));
        let conclusion =
            run.on(&mut left.variables).among(&mut left.shared).play(&mut input.clone());
        let expected = match self {
            Self::Steps | Self::Value(_) if conclusion.stop().is_some() => Expected::Nothing,
            Self::Steps => Expected::Steps,
            Self::Output => Expected::Output,
            Self::Value(expression) => {
                let value = final_value(runnable, expression, left)?;
                let printed = print::abbreviated(&value, limits::PASSAGE_BYTES);
                Expected::Value { expression: expression.clone(), printed }
            }
            Self::Trace { vars, at } => {
                Expected::Table(Table::record(runnable, &input, vars, *at, runnable.figure.budget)?)
            }
        };
        Ok(Solved { conclusion, expected, runnable, input })
    }
}

/// What a run has left.
#[derive(Default)]
pub struct Left {
    pub variables: Vec<Value>,
    pub shared: Shared,
}

/// The value of an expression once the main program has ended.
pub fn final_value(runnable: Runnable, text: &str, left: Left) -> Result<Value, String> {
    let Left { variables: left, mut shared } = left;
    let (figure, variables) = (runnable.figure, runnable.script.program.variables_of(None));
    let named = variables.iter().zip(left).filter_map(|(it, left)| Some((it.name.clone()?, left)));
    let (names, mut values): (Vec<_>, Vec<_>) = named.unzip();
    let refusal = |why: &str| {
        printable(&format!(
            "{} ne se calcule pas à la fin du programme principal. {why}",
            quote(text)
        ))
    };
    let library = figure.library().ok_or_else(|| refusal(""))?;
    let query = library.formula(text, &names).map_err(|error| refusal(&error.message))?;
    if query.ends_on_shared() && query.mistakes_cells_of(runnable.script.program) {
        return Err(refusal("Mettez cette valeur dans une variable, et demandez celle-ci."));
    }
    let run = figure.asking(&query).run().impatient().keeping_output(false);
    match run.on(&mut values).among(&mut shared).play(&mut Input::default()).stop() {
        Some(stop) => Err(refusal(&stop.message)),
        None => Ok(values.swap_remove(query.slots.start)),
    }
}

impl Solved<'_> {
    /// Why nobody could type the answer, in French.
    pub fn flaw(&self) -> Option<String> {
        let is_long = |value: &str| value.chars().count() > limits::QUIZ_VALUE;
        let (lines, has_long_value) = match &self.expected {
            Expected::Steps => return None,
            Expected::Nothing => return Some(UNFINISHED.into()),
            Expected::Output => (typed::lines(&self.conclusion.output).count(), false),
            Expected::Value { printed, .. } => (1, is_long(printed)),
            Expected::Table(table) => (table.rows.len(), table.values().any(is_long)),
        };
        match lines {
            0 => Some("Cette exécution ne donne rien à répondre.".into()),
            _ if has_long_value => Some(format!(
                "Une valeur de plus de {} caractères est trop longue à taper.",
                limits::QUIZ_VALUE
            )),
            _ => (lines > limits::QUIZ_LINES).then(table::too_long),
        }
    }

    /// The right answer, as a student would fill its fields.
    pub fn answer(&self) -> Vec<String> {
        match &self.expected {
            Expected::Steps => vec![self.conclusion.steps.to_string()],
            Expected::Output => vec![self.conclusion.output.clone()],
            Expected::Value { printed, .. } => vec![printed.clone()],
            Expected::Table(table) => table.values().map(String::from).collect(),
            Expected::Nothing => Vec::new(),
        }
    }

    /// `fields` holds one text, or one for each field of a table.
    pub fn judge(&self, fields: &[String]) -> Judgement {
        let answer = fields.first().map_or("", String::as_str);
        match &self.expected {
            Expected::Table(table) => table.judge(fields),
            Expected::Nothing => Judgement::unfinished(UNFINISHED),
            _ if answer.trim().is_empty() => {
                Judgement::unfinished("Écrivez d'abord votre réponse.")
            }
            Expected::Steps => self.judge_steps(answer),
            Expected::Output => self.judge_output(answer),
            Expected::Value { expression, printed } => match typed::value(printed, answer) {
                Likeness::Same => Judgement::right(),
                Likeness::Near(advice) => Judgement::unfinished(advice),
                Likeness::Other => self.wrong_value(expression, answer),
            },
        }
    }

    fn judge_steps(&self, answer: &str) -> Judgement {
        let steps = self.conclusion.steps;
        match parse::number(answer.trim().trim_end_matches('.').trim_end_matches("pas")) {
            Some(Value::Int(number @ 0..)) => match (number as u64).cmp(&steps) {
                Ordering::Equal => Judgement::right(),
                Ordering::Less => {
                    let message = format!("Non : après {number} pas, le programme n'a pas fini.");
                    Judgement::wrong(message, number as u64)
                }
                // The step before the end would tell the count.
                Ordering::Greater => Judgement::wrong("Non : le programme finit plus tôt.", 0),
            },
            _ => Judgement::unfinished("Tapez un nombre entier, en chiffres."),
        }
    }

    fn judge_output(&self, answer: &str) -> Judgement {
        let output = &self.conclusion.output;
        match typed::text(output, answer) {
            Likeness::Same => return Judgement::right(),
            Likeness::Near(advice) => return Judgement::unfinished(advice),
            Likeness::Other => {}
        }
        let pairs = typed::lines(output).zip(typed::lines(answer));
        let agreed = pairs.take_while(|(it, typed)| typed::text(it, typed) != Likeness::Other);
        let (agreed, given) = (agreed.count(), typed::lines(answer).count());
        let mut finder = LineFinder { rank: agreed, output: String::new(), step: 0 };
        let run = self.runnable.run().within(self.searched()).keeping_output(false);
        let _ = run.record(&mut self.input.clone(), &mut finder, Detail::None);
        let message = match agreed {
            _ if agreed == given => "C'est juste jusque-là, mais il en affiche davantage.".into(),
            _ if agreed == typed::lines(output).count() => "Il n'en affiche pas tant.".into(),
            0 if given == 1 => "Ce n'est pas cela.".into(),
            0 => "Votre première ligne n'est pas la bonne.".into(),
            _ => format!("C'est juste sur {}, mais pas à la suivante.", count(agreed, "ligne")),
        };
        Judgement::wrong(message, finder.step.saturating_sub(1))
    }

    fn wrong_value(&self, expression: &str, answer: &str) -> Judgement {
        let changes = table::changes(self.runnable, &self.input, expression, self.searched());
        let held = changes.iter().rposition(|it| typed::value(&it.1, answer) == Likeness::Same);
        let (message, change) = match held.and_then(|held| changes.get(held + 1)) {
            Some(next) => ("C'est sa valeur à un moment, mais pas à la fin.", Some(next)),
            None => ("Ce n'est pas cela.", changes.last()),
        };
        Judgement::wrong(message, change.map_or(0, |(step, _)| step.saturating_sub(1)))
    }

    fn searched(&self) -> Budget {
        Budget::Steps(self.conclusion.steps.clamp(1, limits::QUIZ_SEARCHED_STEPS))
    }
}

/// Finds the step that starts the line of output of that rank, or else the last step.
struct LineFinder {
    rank: usize,
    output: String,
    step: u64,
}

impl View for LineFinder {
    type Error = Infallible;

    fn add(&mut self, action: Action, _: Script) -> Result<(), Infallible> {
        if !self.is_full() {
            self.step = action.step().unwrap_or(self.step);
            self.output.extend(action.effects.iter().filter_map(|effect| match effect {
                Effect::Output { text, .. } => Some(text.as_str()),
                _ => None,
            }));
        }
        Ok(())
    }

    fn is_full(&self) -> bool {
        typed::lines(&self.output).count() > self.rank
    }
}
