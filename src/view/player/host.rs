//! Hosts a run for a page, which cannot be waited for.
//!
//! When the answers that the user has typed run out, the run stops on a [`Question`], to be played
//! again with one more.

use serde::Serialize;

use super::screen::{Screen, Tone};
use crate::base::diagnostic::Diagnostic;
use crate::base::french::printable;
use crate::run::{Input, Interruption, RunHost};

/// How far a run has got.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct News<'s> {
    steps: u64,
    screen: &'s Screen,
}

pub type OnNews = fn(News);

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Question {
    name: String,
    /// The answer to suggest, from the file's `//@ entrée`.
    offered: String,
}

pub struct WebHost {
    pub screen: Screen,
    pub question: Option<Question>,
    pub default_input: Vec<String>,
    answers: std::vec::IntoIter<String>,
    on_news: OnNews,
}

impl WebHost {
    pub fn new(answers: Vec<String>, on_news: OnNews) -> Self {
        let (screen, question, default_input) = Default::default();
        Self { screen, question, default_input, answers: answers.into_iter(), on_news }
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
        (self.on_news)(News { steps, screen: &self.screen });
        Ok(())
    }
}
