//! `algo test --against --review`: asks the teacher about doubtful cases, and keeps the answers.

use std::collections::HashSet;
use std::path::Path;

use super::choice::{Choice, Chooser};
use crate::cli::disk::{self, Target};
use crate::cli::exit::Stop;
use crate::cli::terminal;
use crate::teach::class::Class;
use crate::teach::marking::decisions::{Decisions, EXTENSION};
use crate::teach::marking::questions::gather;
use crate::teach::marking::sheet;

pub struct DecisionsFile {
    target: Target,
    decisions: Decisions,
}

impl DecisionsFile {
    pub fn of(model: &Path) -> Result<Self, Stop> {
        let target = Target::new(&model.with_extension(EXTENSION));
        let decisions = Decisions::of(&target.path().to_owned())?;
        Ok(Self { target, decisions })
    }

    /// Applies the decisions to a class. If it `asks`, it first gets those that are missing.
    pub fn settle(&mut self, class: &mut Class, asks: bool) -> Result<(), Stop> {
        let (mut chooser, mut passed, mut has_decided) = (Chooser::new(), HashSet::new(), false);
        for number in 1.. {
            class.settle(&self.decisions);
            let marks = if asks && !chooser.is_over { class.marks() } else { break };
            let questions = gather(&marks, |doubt| passed.contains(&doubt.key()));
            let Some(question) = questions.first() else { break };
            let total = number + questions.len() - 1;
            say(format!("Question {number} sur {total}. {}", question.heading()));
            question.lines(&sheet::labels(&marks)).iter().for_each(|line| say(format!("  {line}")));
            let decided = match chooser.choose(question.points.len())? {
                Some(Choice::Yes { except }) => question.accepted(&except),
                Some(Choice::No) => question.refused(),
                None => Vec::new(),
            };
            terminal::say_line("");
            if decided.is_empty() {
                passed.extend(question.points.iter().map(|point| point.doubt.key()));
                continue;
            }
            decided.into_iter().for_each(|(doubt, is_right)| self.decisions.add(doubt, is_right));
            self.target.write(self.decisions.text().as_bytes())?;
            (self.target, has_decided) = (Target::new(self.target.path()), true);
        }
        if has_decided {
            say(format!(
                "Vos décisions sont gardées dans « {} ».",
                disk::shown(self.target.path())
            ));
        }
        Ok(())
    }
}

fn say(text: String) {
    terminal::say_line(terminal::stderr_look().wrap(&text));
}
