//! A student's mark on an exercise, as its page shows it.

use serde::Serialize;

use crate::run::Figure;
use crate::syntax::directives::Budget;
use crate::teach::case::capped;
use crate::teach::marking::feedback::{self, Item};
use crate::teach::marking::{Grade, Model};
use crate::view::player::{Screen, Tone};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Marked {
    screen: Screen,
    /// Whether every case is passed.
    is_right: bool,
}

/// A `budget` replaces the model's.
pub fn mark(mut model: Model, submission: &Figure, budget: Option<Budget>) -> Marked {
    let steps = budget.map(|budget| capped(budget).steps());
    let usual = steps.map(|steps| model.replace_budget(steps));
    let (mark, mut screen) = (model.mark(submission), Screen::default());
    let tone = |grade| match grade {
        Some(Grade::Ok) => Tone::Good,
        Some(Grade::Failed) => Tone::Bad,
        Some(Grade::Review) | None => Tone::Remark,
    };
    for item in feedback::items(&mark) {
        match item {
            Item::Line(grade, line) => screen.say(tone(grade), &line),
            Item::Message(message) => screen.report([message], &submission.sources),
        }
    }
    screen.say(tone(Some(mark.grade())), &format!("{}.", feedback::score(&mark)));
    if let Some(usual) = usual.filter(|&usual| Some(usual) != steps) {
        let remark = format!("C'est avec votre budget : celui de l'exercice est de {usual} pas.");
        screen.say(Tone::Remark, &remark);
    }
    Marked { screen, is_right: mark.grade() == Grade::Ok }
}
