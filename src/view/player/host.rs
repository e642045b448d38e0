//! Hosts a run for a page, which cannot be waited for.
//!
//! When the answers that the user has typed run out, the run stops on a [`Question`], to be played
//! again with one more.

use serde::Serialize;

use super::screen::{Screen, Tone};
use crate::base::diagnostic::Diagnostic;
use crate::base::french::printable;
use crate::run::{Input, Interruption, RunHost};

/// Hears often how far a run has got.
pub type News = fn(steps: u64, screen: &Screen);

#[derive(Debug, Serialize)]
pub struct Question {
    name: String,
    /// From the file's `//@ entrée`.
    offered: String,
}

pub struct WebHost {
    pub screen: Screen,
    pub question: Option<Question>,
    pub default_input: Vec<String>,
    answers: std::vec::IntoIter<String>,
    news: News,
}

impl WebHost {
    pub fn new(answers: Vec<String>, news: News) -> Self {
        let (screen, question, default_input) = Default::default();
        Self { screen, question, default_input, answers: answers.into_iter(), news }
    }
}

impl RunHost for WebHost {
    fn show(&mut self, output: &str) -> Result<(), Interruption> {
        self.screen.add(Tone::Output, output);
        Ok(())
    }

    fn ask(&mut self, name: &str, input: &mut Input) -> Result<(), Interruption> {
        let Some(answer) = self.answers.next() else {
            self.screen.prompt(name);
            let offered = input.offer(&self.default_input).into();
            self.question = Some(Question { name: name.into(), offered });
            return Err(Interruption::Quiet);
        };
        input.is_typed = true;
        input.lines.push(answer);
        Ok(())
    }

    fn hear(&mut self, name: &str, line: &str) {
        self.screen.echo(name, line);
    }

    fn refuse(&mut self, refusal: &Diagnostic) {
        self.screen.say(Tone::Bad, &printable(&refusal.with_help()));
    }

    fn poll(&mut self, steps: u64) -> Result<(), Interruption> {
        (self.news)(steps, &self.screen);
        Ok(())
    }
}
