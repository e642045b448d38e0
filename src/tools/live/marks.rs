//! A student's mark on an exercise, as its page shows it.

use super::screen::{Screen, Tone};
use crate::run::Figure;
use crate::tools::marking::feedback::{self, Item};
use crate::tools::marking::{Grade, Model};

pub fn mark(model: &Model, copy: &Figure) -> Screen {
    let (mark, mut screen) = (model.mark(copy), Screen::default());
    let tone = |grade| match grade {
        Some(Grade::Ok) => Tone::Good,
        Some(Grade::Failed) => Tone::Bad,
        Some(Grade::Review) | None => Tone::Remark,
    };
    for item in feedback::items(&mark) {
        match item {
            Item::Line(grade, line) => screen.say(tone(grade), &line),
            Item::Message(said) => screen.report([said], &copy.sources),
        }
    }
    screen.say(tone(Some(mark.grade())), &format!("{}.", feedback::score(&mark)));
    screen
}
