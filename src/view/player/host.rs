//! Hosts a run for a page.
//!
//! When the answers that the user has typed run out, the run stops on a [`Question`]. Unless it can
//! wait, it is then played again with one more.

use serde::Serialize;

use super::screen::{Screen, Tone};
use crate::base::diagnostic::Diagnostic;
use crate::base::french::{fold, printable};
use crate::run::{Input, Interruption, RunHost, SoFar};
use crate::syntax::directives::Choices;
use crate::view::paint::Paint;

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
    /// The answers to offer as buttons, each with its colour if they all name one.
    #[cfg_attr(test, ts(as = "Vec<(String, Option<[String; 2]>)>"))]
    choices: Vec<(String, Option<[Paint; 2]>)>,
    /// How many of them make the answer.
    times: usize,
}

impl Question {
    fn new(name: &str, offered: &str, all: &[Choices]) -> Self {
        let variable = fold(name.split(['[', '.']).next().unwrap_or(name));
        let own = all.iter().find(|choices| fold(&choices.name) == variable);
        let (options, times) = own.map_or((&[][..], 1), |it| (&it.options, it.times));
        let are_colours = options.iter().all(|option| Paint::named(option).is_some());
        let choice = |option: &String| {
            let paint = Paint::named(option).filter(|_| are_colours);
            (option.clone(), paint.map(|paint| [paint, paint.ink()]))
        };
        let choices = options.iter().map(choice).collect();
        Self { name: name.into(), offered: offered.into(), choices, times }
    }
}

pub struct WebHost {
    pub screen: Screen,
    pub question: Option<Question>,
    pub default_input: Vec<String>,
    pub choices: Vec<Choices>,
    pub answers: std::vec::IntoIter<String>,
    on_news: OnNews,
}

impl WebHost {
    pub fn new(answers: Vec<String>, on_news: OnNews) -> Self {
        let (screen, question, default_input, choices) = Default::default();
        Self { screen, question, default_input, choices, answers: answers.into_iter(), on_news }
    }
}

impl RunHost for WebHost {
    fn show(&mut self, output: &str) -> Result<(), Interruption> {
        self.screen.add(Tone::Output, output);
        Ok(())
    }

    fn ask(&mut self, name: &str, input: &mut Input, _: SoFar) -> Result<(), Interruption> {
        let Some(answer) = self.answers.next() else {
            self.screen.prompt(name);
            let offered = input.offer(&self.default_input);
            self.question = Some(Question::new(name, offered, &self.choices));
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
