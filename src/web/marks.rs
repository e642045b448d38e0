//! A student's mark on an exercise, as its page shows it.

use serde::Serialize;

use crate::base::diagnostic::Code;
use crate::base::french::unbreakable;
use crate::run::Figure;
use crate::syntax::directives::Budget;
use crate::teach::case::capped;
use crate::teach::marking::feedback::{self, Item};
use crate::teach::marking::{CaseMark, Grade, Model};
use crate::view::player::{Screen, Tone};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Marked {
    screen: Screen,
    /// Whether every case is passed.
    is_right: bool,
    /// The share of the points that are won, out of 100.
    score: f64,
}

/// A `budget` replaces the model's.
pub fn mark(mut model: Model, submission: &Figure, budget: Option<Budget>) -> Marked {
    let steps = budget.map(|budget| capped(budget).steps());
    let usual = steps.map(|steps| model.replace_budget(steps));
    let (mark, mut screen) = (model.mark(submission), Screen::default());
    for item in feedback::items(&mark) {
        match item {
            Item::Case(case) => {
                screen.say(tone(case.status), &unbreakable(&line(case, submission)))
            }
            Item::Remark(remark) => screen.say(Tone::Remark, &unbreakable(&remark)),
            Item::Message(message) => screen.report([message], &submission.sources),
        }
    }
    // One pair is enough to see what is wrong.
    let mut unpassed = mark.verdicts.iter().enumerate().filter(|(_, it)| it.status != Grade::Ok);
    if let Some((case, pair)) =
        unpassed.find_map(|(rank, it)| Some((&it.case, model.both_pictures(rank, submission)?)))
    {
        screen.say(Tone::Remark, &unbreakable(&format!("Pour le {case} :")));
        pair.into_iter().flatten().for_each(|picture| screen.picture(picture));
    }
    screen.say(tone(mark.grade()), &format!("{}.", feedback::score(&mark)));
    if let Some(usual) = usual.filter(|&usual| Some(usual) != steps) {
        let remark = format!("C'est avec votre budget : celui de l'exercice est de {usual} pas.");
        screen.say(Tone::Remark, &remark);
    }
    let won = 100.0 * mark.points(|it| it == Grade::Ok) / mark.points(|_| true);
    let score = if mark.is_given() { (won + 1e-9).floor() } else { 0.0 };
    Marked { screen, is_right: mark.grade() == Grade::Ok, score }
}

fn tone(grade: Grade) -> Tone {
    match grade {
        Grade::Ok => Tone::Good,
        Grade::Failed => Tone::Bad,
        Grade::Review => Tone::Remark,
    }
}

/// What stops a run is shown once in full, so each case that it stops only names its line.
fn line(case: &CaseMark, submission: &Figure) -> String {
    let (sign, stop) =
        (case.status.sign(), case.stop.as_ref().filter(|_| case.status == Grade::Failed));
    match stop.and_then(|stop| Some((stop.code, submission.sources.line(stop.span?)))) {
        Some((Code::Budget, _)) => format!("{sign} {} : trop de pas", case.case),
        Some((_, line)) => format!("{sign} {} : erreur à la ligne {line}", case.case),
        None => format!("{sign} {}", case.in_words()),
    }
}
