//! Turns a model's directives into trials.

use super::marker::Marker;
use super::method::Rule;
use super::support::Support;
use super::trial::{Expectation, Task, Trial};
use crate::base::french::{fold, nearest, printable, quote, suggest};
use crate::base::limits;
use crate::base::source::Span;
use crate::compile::query::Library;
use crate::run::{Figure, Input};
use crate::syntax::directives::{Budget, Case, ClaimKind};
use crate::teach::answer::Answer;
use crate::teach::case::{capped, case_name, check_name};

/// The cases and the checks of a model, in the order of its file.
pub struct Draft {
    pub trials: Vec<Trial>,
    /// The `pas au plus` of each trial.
    bounds: Vec<Option<Span>>,
    pub breaches: Vec<Breach>,
    /// A routine that may be asked for, or only serve to judge.
    pub undecided: Option<String>,
}

/// A directive about the method, which the model's own code belies or which means nothing.
pub struct Breach {
    /// The case where it shows, if it is about one.
    pub case: Option<String>,
    pub directive: Span,
    pub reason: String,
}

impl Draft {
    pub fn new(figure: &Figure, library: &Library) -> Self {
        let (directives, budget) = (&figure.directives, capped(figure.budget).steps());
        let (marking, support) = (&directives.marking, Support::new(figure, library));
        let of_case = |(index, case): (usize, &Case)| {
            let scoring = marking.of(case.scoring);
            let expectation = Expectation {
                input: case.input.clone(),
                shows: case.shows().map(String::from).collect(),
                answer: case.answer().map(|text| Answer::new(text, scoring.tolerance)),
                picture: figure.runnable().filter(|_| case.draws()).map(|runnable| {
                    // Whole even past the budget, which the model's own attempt then blames.
                    let steps = Budget::Steps(budget.max(limits::COMPARE_BUDGET));
                    let run = runnable.run().within(steps).impatient();
                    run.keeping_output(false).play(&mut Input::given(&case.input)).canvas.finished()
                }),
                may_stop: case.may_stop(),
            };
            // A figure that has no case is still run once.
            let span = case
                .span
                .or(scoring.most_steps.filter(|_| directives.checks.is_empty()).map(|it| it.1))?;
            Some((span, case_name(index, &case.input), Task::Program(expectation), scoring))
        };
        let checks = directives.checks.iter().map(|check| {
            let whole = library.read(&check.text).map_or(check.text.clone(), |it| it.whole());
            let scoring = marking.of(check.scoring);
            let condition = support.condition(&check.text, scoring.tolerance);
            (check.span, check_name(&whole), Task::Check(condition), scoring)
        });
        let mut cases =
            Vec::from_iter(directives.cases.iter().enumerate().filter_map(of_case).chain(checks));
        cases.sort_by_key(|case| case.0);
        let bounds = cases.iter().map(|case| Some(case.3.most_steps?.1)).collect();
        let trials =
            cases.into_iter().map(|(_, name, task, it)| Trial::new(name, task, budget, it));
        let (trials, undecided) = (trials.collect(), support.undecided);
        let mut draft = Self { trials, bounds, breaches: Vec::new(), undecided };
        draft.add_rules(figure);
        draft.require_pictures(figure);
        for (name, directive) in &marking.asked {
            if library.routine(&fold(name)).is_none() {
                let names = library.routines().map(|routine| &*routine.header.name.text);
                let hint = suggest(nearest(name, names)).unwrap_or_default();
                let reason =
                    format!("Aucune fonction ne s'appelle {}. {hint}", quote(&printable(name)));
                draft.breaches.push(Breach { case: None, directive: *directive, reason });
            }
        }
        draft
    }

    fn require_pictures(&mut self, figure: &Figure) {
        for case in &figure.directives.cases {
            let mut expectations = self.trials.iter().filter_map(Trial::expectation);
            let is_blank = expectations.any(|it| {
                it.input == case.input && it.picture.as_ref().is_some_and(|it| !it.is_used())
            });
            let claims = case.claims.iter().filter(|it| is_blank && it.kind == ClaimKind::Draws);
            self.breaches.extend(claims.map(|claim| Breach {
                case: None,
                directive: claim.span,
                reason: "Le programme ne dessine rien dans ce cas.".into(),
            }));
        }
    }

    /// A rule holds in the cases where the model obeys it, as only one routine may be meant.
    fn add_rules(&mut self, figure: &Figure) {
        let Some(tree) = &figure.tree else { return };
        let (mut marker, has_code) = (Marker::of_model(figure), has_code(figure));
        for written in &figure.directives.marking.rules {
            let reason = match Rule::new(written, tree) {
                Ok(rule) => {
                    let mut trials =
                        Vec::from_iter(self.trials.iter_mut().filter(|it| it.is_judged()));
                    let had_any = !trials.is_empty();
                    trials.retain(|trial| !has_code || marker.uses(trial).obeys(&rule));
                    trials.iter_mut().for_each(|trial| trial.rules.push(rule.clone()));
                    let does = if rule.is_required { "n'emploie pas" } else { "emploie" };
                    (had_any && trials.is_empty())
                        .then(|| format!("Le programme {does} {}.", rule.name))
                }
                Err(reason) => Some(reason),
            };
            self.breaches.extend(reason.map(|reason| Breach {
                case: None,
                directive: written.span,
                reason,
            }));
        }
    }
}

/// What a figure's own code belies among its directives about the method.
pub fn breaches(figure: &Figure) -> Vec<Breach> {
    let directives = &figure.directives;
    let scorings = directives
        .cases
        .iter()
        .map(|it| it.scoring)
        .chain(directives.checks.iter().map(|it| it.scoring));
    let has_any = !directives.marking.rules.is_empty()
        || !directives.marking.asked.is_empty()
        || scorings.chain([directives.marking.common]).any(|it| it.most_steps.is_some());
    let Some(library) = has_any.then(|| figure.library()).flatten() else { return Vec::new() };
    let (Draft { trials, bounds, mut breaches, .. }, mut marker) =
        (Draft::new(figure, &library), Marker::of_model(figure));
    breaches.extend(trials.iter().zip(bounds).filter_map(|(trial, directive)| {
        let (directive, reason) = (directive?, marker.attempt(trial).excess_of_steps(trial)?);
        Some(Breach { case: Some(trial.name.clone()), directive, reason })
    }));
    breaches
}

pub fn has_code(figure: &Figure) -> bool {
    let program = figure.runnable().map(|runnable| runnable.script.program);
    program.is_some_and(|program| program.bodies().count() > 1 || !program.main.is_empty())
}
