//! Runs a submission on each trial.

use std::cell::OnceCell;

use super::attempt::{Attempt, End};
use super::effort::{Effort, measured};
use super::mark::{Grade, Mark};
use super::routines;
use super::trial::{Expectation, Task, Trial};
use crate::base::diagnostic::{Code, Diagnostic, Remedy};
use crate::base::french::{fold, printable, quote};
use crate::base::limits;
use crate::compile::query::{Library, Signature};
use crate::run::{Ending, Figure, Input, Runnable};
use crate::syntax::directives::Budget;
use crate::teach::answer::{Reader, Said};
use crate::teach::case::{ending, line_in};
use crate::teach::check::Check;
use crate::teach::shown::Shown;
use crate::value::Value;

pub struct Marker<'m> {
    figure: &'m Figure,
    library: OnceCell<Option<Library>>,
    /// The folded names of the routines that are checked.
    model_routines: &'m [String],
    effort: Effort,
    diagnoses_left: usize,
    warnings: Vec<Diagnostic>,
    /// Whether the figure is the model, whose values are worth writing out.
    restates: bool,
}

impl<'m> Marker<'m> {
    pub fn new(figure: &'m Figure, model_routines: &'m [String], effort: Effort) -> Self {
        let (library, warnings) = Default::default();
        let diagnoses_left = limits::SUBMISSION_DIAGNOSES;
        Self { figure, library, model_routines, effort, diagnoses_left, warnings, restates: false }
    }

    /// A marker that gives the model all the time that it needs, within reason.
    pub fn of_model(model: &'m Figure) -> Self {
        Self { restates: true, ..Self::new(model, &[], Effort::new(limits::IMPATIENT_WORK, 1)) }
    }

    pub fn library(&self) -> Option<&Library> {
        self.library.get_or_init(|| self.figure.library()).as_ref()
    }

    /// Returns the mark, and what each trial cost.
    pub fn mark(mut self, trials: &[Trial]) -> (Mark, Vec<u64>) {
        let attempt = |trial| Attempt { output: String::new(), ..self.attempt(trial) };
        let attempts: Vec<Attempt> = trials.iter().map(attempt).collect();
        let judged = || trials.iter().zip(&attempts).filter(|(trial, _)| trial.is_judged());
        let reader =
            Reader::new(judged().filter_map(|(trial, it)| Some((trial.answer()?, &it.said))));
        let verdicts: Vec<_> =
            judged().map(|(trial, attempt)| attempt.grade(trial, &reader)).collect();

        let figure = self.figure;
        let mut mark = Mark::new(figure.name.clone(), verdicts.len(), verdicts);
        mark.steps = attempts.iter().filter_map(|attempt| attempt.steps).collect();
        let fed = || {
            judged().filter(|(trial, _)| trial.expectation().is_some_and(|it| !it.input.is_empty()))
        };
        if fed().any(|(_, it)| it.why_unfinished().is_none()) && !fed().any(|(_, it)| it.has_read) {
            mark.notes.push("ce programme ne lit jamais son entrée".into());
        }
        match figure.first_error().map(|error| self.placed(error)) {
            Some(error) if judged().any(|(trial, _)| trial.expectation().is_some()) => {
                mark.failure = Some(error);
            }
            Some(error) if mark.failure.is_none() => {
                mark.notes.push(format!("une erreur hors de ce qui est vérifié, {error}"));
            }
            _ => {}
        }
        mark.diagnostics = figure.diagnostics.iter().cloned().chain(self.warnings).collect();
        (mark, attempts.iter().map(|attempt| attempt.effort).collect())
    }

    pub fn attempt(&mut self, trial: &Trial) -> Attempt {
        let attempt = match &trial.task {
            _ if self.effort.share() <= trial.effort => {
                let reason = "ce cas n'a pas été essayé : les autres ont pris trop de temps";
                Attempt::settled(Grade::Review, reason.into())
            }
            Task::Program(expectation) => self.program(trial, expectation),
            Task::Check { text, routines } => self.check(trial, text, routines),
        };
        self.effort.spend(attempt.effort);
        attempt
    }

    fn program(&mut self, trial: &Trial, expectation: &Expectation) -> Attempt {
        let Some(runnable) = self.figure.runnable() else { return self.refused() };
        let mut attempt = self.run(trial, runnable, expectation, &mut Vec::new());
        let mut shown = Shown::new(&attempt.output);
        attempt.failure = expectation.shows.iter().find_map(|text| {
            let actual = shown.expect(text).err()?;
            Some(format!("{} est attendu, mais {actual}", quote(&printable(text))))
        });
        attempt
    }

    fn check(&mut self, trial: &Trial, text: &str, wanted: &[Signature]) -> Attempt {
        let figure = self.figure;
        let Some(library) = self.library() else { return self.refused() };
        let obstacle = |wanted| routines::obstacle(library, wanted, self.model_routines);
        if let Some(mut reason) = wanted.iter().find_map(obstacle) {
            // A mistake may be what hides it.
            let is_named = |wanted: &Signature| {
                let name = fold(&wanted.name);
                library.routine(&name).is_none() && fold(figure.text()).contains(&name)
            };
            if let Some(error) = figure.first_error()
                && wanted.iter().any(is_named)
            {
                reason += &format!(" ({})", self.placed(error));
            }
            return Attempt::settled(Grade::Failed, reason);
        }
        let difference = wanted.iter().find_map(|wanted| routines::difference(library, wanted));
        let mut attempt = match Check::new(library, text) {
            Ok(check) => {
                let (mut variables, nothing) = (Vec::new(), Expectation::default());
                let mut attempt =
                    self.run(trial, figure.asking(&check.query), &nothing, &mut variables);
                attempt.failure = check.failure(&variables);
                // As with `ET`, what follows a false term does not count.
                if attempt.failure.is_some() {
                    (attempt.end, attempt.stop) = (End::Normal, None);
                }
                attempt.restated = self.restates.then(|| check.restated(&variables)).flatten();
                attempt
            }
            Err(error) => Attempt::settled(Grade::Failed, self.placed(&error)),
        };
        // Each check reads the whole file again.
        attempt.effort += limits::SUBMISSION_EFFORT_PER_BYTE * figure.text().len() as u64;
        let reason = match &mut attempt.end {
            End::Settled(_, reason) => Some(reason),
            _ => attempt.failure.as_mut(),
        };
        if let Some((reason, difference)) = reason.zip(difference) {
            *reason = format!("{difference} ; {reason}");
        }
        attempt
    }

    fn refused(&self) -> Attempt {
        let error = self.figure.first_error().map(|error| self.placed(error));
        Attempt::settled(Grade::Failed, error.unwrap_or_default())
    }

    /// Goes a little past the budget, to tell a slow program from a wrong one.
    fn run(
        &mut self,
        trial: &Trial,
        runnable: Runnable,
        expectation: &Expectation,
        variables: &mut Vec<Value>,
    ) -> Attempt {
        let (share, sources) = (self.effort.share(), &self.figure.sources);
        let must_end = trial.is_judged() && !expectation.may_stop;
        let most_steps = share.min(trial.budget + if must_end { self.effort.grace() } else { 0 });
        let mut input = Input::given(&expectation.input);
        let run =
            runnable.run().within(Budget::Steps(most_steps)).working_at_most(share).on(variables);
        let (mut conclusion, work) = measured(|| run.play(&mut input));
        let (steps, lacks_input) = (conclusion.steps, conclusion.lacks_input());
        let mut attempt = Attempt {
            steps: Some(steps.min(trial.budget)),
            effort: steps + work,
            has_read: input.last_read_at.is_some() || lacks_input,
            output: std::mem::take(&mut conclusion.output),
            ..Attempt::default()
        };
        attempt.said = Said::new(&attempt.output, input.last_read_at, &expectation.input);
        for warning in std::mem::take(&mut conclusion.warnings) {
            if !self.warnings.iter().any(|known| known.span == warning.span) {
                self.warnings.push(self.in_submission(warning));
            }
        }
        let (budget, stop) = (trial.budget, if must_end { conclusion.stop() } else { None });
        attempt.end = match stop {
            None if steps > budget => {
                End::Late(format!("il lui faut {steps} pas, pour un budget de {budget}"))
            }
            None => End::Normal,
            Some(stop)
                if stop.code == Code::TooLong || (stop.code == Code::Budget && steps < budget) =>
            {
                // It may only have been left too little by the cases before it.
                let is_fair = share / limits::SUBMISSION_SLACK.pow(2) >= trial.effort.max(budget);
                let grade = if is_fair { Grade::Failed } else { Grade::Review };
                End::Settled(grade, "le calcul est trop long, et il est abandonné".into())
            }
            Some(stop) if steps > budget || stop.code == Code::Budget => {
                attempt.stop = self.diagnose(runnable, budget, &expectation.input);
                let stop = Diagnostic {
                    code: Code::Budget,
                    ..attempt.stop.as_ref().unwrap_or(stop).clone()
                };
                End::Settled(Grade::Failed, ending(Some(&stop), budget, sources))
            }
            Some(stop) => {
                attempt.stop = Some(self.in_submission(stop.clone()));
                match ending(Some(stop), steps, sources) {
                    reason if lacks_input && !expectation.is_empty() => End::Waiting(reason),
                    reason => End::Settled(Grade::Failed, reason),
                }
            }
        };
        attempt
    }

    fn diagnose(
        &mut self,
        runnable: Runnable,
        budget: u64,
        input: &[String],
    ) -> Option<Diagnostic> {
        self.diagnoses_left = self.diagnoses_left.checked_sub(1)?;
        let run = runnable.run().within(Budget::Steps(budget.min(limits::REPLAY_BUDGET)));
        let run = run.working_at_most(limits::REPLAY_WORK).keeping_output(false);
        let Ending::Budget { mut message, advised, .. } =
            run.diagnosed(Remedy::Button).play(&mut Input::given(input)).ending
        else {
            return None;
        };
        // The budget is not the student's to raise.
        message.help.take_if(|_| advised.is_some());
        Some(self.in_submission(message))
    }

    /// Drops a diagnostic's place, if that is in the text of a `vérifie`.
    fn in_submission(&self, mut said: Diagnostic) -> Diagnostic {
        said.span.take_if(|span| line_in(&self.figure.sources, Some(*span)).is_none());
        said
    }

    fn placed(&self, error: &Diagnostic) -> String {
        let line = line_in(&self.figure.sources, error.span);
        line.map_or(String::new(), |line| format!("ligne {line} : ")) + &printable(&error.message)
    }
}
