//! Runs a submission on each trial.

mod checks;

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use self::checks::Link;
use super::attempt::{Attempt, End};
use super::effort::{Effort, measured};
use super::mark::Fault;
use super::method::{Feature, Uses};
use super::routines;
use super::tally::Tally;
use super::trial::{Condition, Expectation, Task, Trial};
use crate::base::diagnostic::{Code, Diagnostic, Remedy};
use crate::base::french::{fold, printable, quote};
use crate::base::limits;
use crate::compile::query::{Library, Signature};
use crate::run::{Ending, Figure, Input, Runnable};
use crate::syntax::directives::Budget;
use crate::teach::answer::Said;
use crate::teach::case::{ending, line_in};
use crate::teach::doubt::Doubt;
use crate::teach::exact;
use crate::teach::picture;
use crate::teach::shown::Shown;
use crate::value::Value;

const ENDLESS: &str = "un calcul qui ne finit pas";

pub struct Marker<'m> {
    figure: &'m Figure,
    library: OnceCell<Option<Library>>,
    /// The library as the latest check saw it. Most checks of a model share one.
    linked: Option<(Link, Rc<Library>)>,
    /// What the main program reaches, and what each set of routines does.
    uses: HashMap<Option<Vec<String>>, Rc<Uses>>,
    /// The required features that some run has come to.
    pub reached: HashSet<Feature>,
    /// The folded names of the routines that the exercise asks for.
    asked: &'m [String],
    effort: Effort,
    diagnoses_left: usize,
    pub warnings: Vec<Diagnostic>,
    /// Whether the figure is the model, whose values are worth writing out.
    restates: bool,
    pub seed: u64,
}

impl<'m> Marker<'m> {
    pub fn new(figure: &'m Figure, asked: &'m [String], effort: Effort) -> Self {
        let (library, linked, uses, reached, warnings) = Default::default();
        let (diagnoses_left, seed) = (limits::SUBMISSION_DIAGNOSES, figure.seed.unwrap_or(0));
        let restates = false;
        Self {
            figure,
            library,
            linked,
            uses,
            reached,
            asked,
            effort,
            diagnoses_left,
            warnings,
            restates,
            seed,
        }
    }

    /// A marker that gives the model all the time that it needs, within reason.
    pub fn of_model(model: &'m Figure) -> Self {
        Self { restates: true, ..Self::new(model, &[], Effort::new(limits::IMPATIENT_WORK, 1)) }
    }

    pub fn library(&self) -> Option<&Library> {
        self.library.get_or_init(|| self.figure.library()).as_ref()
    }

    /// What the code that a trial runs is made of.
    pub fn uses(&mut self, trial: &Trial) -> Rc<Uses> {
        let own = |wanted: &Signature| routines::find(self.library()?, wanted, self.asked).ok();
        let names = |it: &Condition| {
            Vec::from_iter(it.routines.iter().filter_map(own).map(|it| fold(&it.name)))
        };
        let (routines, figure) = (trial.condition().map(names), self.figure);
        let uses = self.uses.entry(routines);
        uses.or_insert_with_key(|it| Uses::of(figure, it.as_deref()).into()).clone()
    }

    pub fn attempt(&mut self, trial: &Trial) -> Attempt {
        let mut attempt = match &trial.task {
            _ if self.effort.share() <= trial.effort => {
                self.out_of_time("ce cas n'a pas été essayé : les autres ont pris trop de temps")
            }
            Task::Program(expectation) => self.program(trial, expectation),
            Task::Check(condition) => self.check(trial, condition),
        };
        if attempt.steps.is_some()
            && let Some(fault) = self.broken_rule(trial)
        {
            attempt.end = End::Failed(fault);
        }
        self.effort.spend(attempt.effort);
        attempt
    }

    fn broken_rule(&mut self, trial: &Trial) -> Option<Fault> {
        let uses = (!trial.rules.is_empty()).then(|| self.uses(trial))?;
        let rule = trial.rules.iter().find(|rule| !uses.obeys(rule))?;
        let (cause, reason) = match uses.places(&rule.feature).iter().min() {
            Some(&span) => (
                format!("l'emploi de {}", rule.name),
                format!(
                    "l'exercice interdit {}, que la copie emploie ligne {}",
                    rule.name,
                    self.figure.sources.line(span)
                ),
            ),
            None => (
                format!("l'absence de {}", rule.name),
                format!("l'exercice exige {}, que la copie n'emploie pas", rule.name),
            ),
        };
        Some(Fault { cause, reason })
    }

    fn out_of_time(&self, reason: &str) -> Attempt {
        let what = "un programme trop lent pour être essayé jusqu'au bout";
        Attempt::ended(End::Unknown(Doubt::about_code(self.figure.text(), what, reason.into())))
    }

    fn program(&mut self, trial: &Trial, expectation: &Expectation) -> Attempt {
        let Some(runnable) = self.figure.runnable() else {
            return self.refused(self.figure.first_error());
        };
        let mut attempt = self.run(trial, runnable, expectation, &mut Vec::new());
        let mut shown = Shown::new(&attempt.output);
        attempt.failure = expectation.shows.iter().find_map(|text| {
            let actual = shown.expect(text).err()?;
            if exact::is_exact(text) {
                let Some(doubt) = exact::doubt(text, &attempt.output) else {
                    return Some(format!("un affichage exact est attendu, mais {actual}"));
                };
                attempt.doubts.push(doubt);
                return None;
            }
            Some(format!("{} est attendu, mais {actual}", quote(&printable(text))))
        });
        if let Some(expected) = expectation.picture.as_ref().filter(|_| attempt.has_result()) {
            let (likeness, work) =
                measured(|| picture::compare(expected, attempt.canvas.visible()));
            attempt.effort += work;
            match likeness {
                Ok(doubt) => attempt.doubts.extend(doubt),
                Err(reason) => {
                    attempt.failure.get_or_insert(format!("un dessin est attendu, mais {reason}"));
                }
            }
        }
        attempt
    }

    fn refused(&self, error: Option<&Diagnostic>) -> Attempt {
        let fault = |error| Fault { cause: cause(error), reason: self.placed(error) };
        Attempt::ended(End::Failed(error.map_or(Fault::new("", ""), fault)))
    }

    /// What watches a run, if the trial asks more of it than its result.
    fn tally(&mut self, trial: &Trial) -> Option<Tally> {
        let mut tally = Tally { end: self.figure.sources.next_span().start, ..Tally::default() };
        for rule in trial.rules.iter().filter(|rule| rule.is_required) {
            if !self.reached.contains(&rule.feature) {
                let uses = self.uses(trial);
                let places = uses.places(&rule.feature).iter().take(limits::REQUIRED_PLACES);
                tally.awaited.extend(places.map(|&span| (rule.feature.clone(), span)));
            }
        }
        (trial.most_steps.is_some() || !tally.awaited.is_empty()).then_some(tally)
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
        let grace = if must_end { self.effort.grace() } else { 0 };
        let most_steps = Budget::Steps(share.min(trial.budget.saturating_add(grace)));
        let (mut input, mut tally) = (Input::given(&expectation.input), self.tally(trial));
        let run = runnable
            .run()
            .seeded(self.seed)
            .within(most_steps)
            .working_at_most(share)
            .on(variables);
        let (mut conclusion, work) = measured(|| match &mut tally {
            Some(tally) => run.watch(&mut input, tally),
            None => run.play(&mut input),
        });
        let Tally { own_steps, reached, .. } = tally.unwrap_or_default();
        self.reached.extend(reached);
        let (steps, lacks_input) = (conclusion.steps, conclusion.lacks_input());
        let mut attempt = Attempt {
            steps: Some(steps.min(trial.budget)),
            own_steps,
            effort: steps + work,
            has_read: input.last_read_at.is_some() || lacks_input,
            output: std::mem::take(&mut conclusion.output),
            canvas: std::mem::take(&mut conclusion.canvas),
            ..Attempt::default()
        };
        attempt.said = Said::new(&attempt.output, input.last_read_at, &expectation.input);
        // Reading an answer takes time too.
        let said: usize = attempt.said.lines.iter().map(String::len).sum();
        attempt.effort += limits::ANSWER_EFFORT_PER_BYTE * said as u64;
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
                let reason = "le calcul est trop long, et il est abandonné";
                if is_fair {
                    End::Failed(Fault::new(ENDLESS, reason))
                } else {
                    self.out_of_time(reason).end
                }
            }
            Some(stop) if steps > budget || stop.code == Code::Budget => {
                attempt.stop = self.diagnose(runnable, budget, &expectation.input);
                let stop = Diagnostic {
                    code: Code::Budget,
                    ..attempt.stop.as_ref().unwrap_or(stop).clone()
                };
                End::Failed(Fault::new(ENDLESS, &ending(Some(&stop), budget, sources)))
            }
            Some(stop) if stop.is_due_to_the_browser() => {
                let what = "une récursion trop profonde pour que ce navigateur aille au bout";
                let reason = ending(Some(stop), steps, sources);
                End::Unknown(Doubt::about_code(self.figure.text(), what, reason))
            }
            Some(stop) => {
                // The input is not the student's to give.
                let help = if lacks_input { None } else { stop.help.clone() };
                attempt.stop = Some(self.in_submission(Diagnostic { help, ..stop.clone() }));
                match ending(Some(stop), steps, sources) {
                    reason if lacks_input && !expectation.is_empty() => End::Waiting(reason),
                    reason => End::Failed(Fault { cause: cause(stop), reason }),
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

    pub fn placed(&self, error: &Diagnostic) -> String {
        let line = line_in(&self.figure.sources, error.span);
        line.map_or(String::new(), |line| format!("ligne {line} : ")) + &printable(&error.message)
    }
}

fn cause(error: &Diagnostic) -> String {
    format!("l'erreur « {} »", error.code.name())
}
