//! The REPL in a page. A line that needs input is undone, to be sent again with one more answer.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::program::{Program, settings};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::Bundle;
use crate::base::french::{printable, quote};
use crate::base::source::{Sources, normalize};
use crate::run::Input;
use crate::run::repl::{Engine, Ran, Ready};
use crate::tools::live::{News, Question, Screen, Spectator, Tone};
use crate::tools::look::Look;
use crate::tools::page::Rules;
use crate::tools::repl::{Conversation, Desk, Loaded, already_exists};
use crate::tools::trace::steps::StepLines;

#[derive(Deserialize)]
pub struct Line {
    /// `None` gives up the open block, as Ctrl-C does.
    text: Option<String>,
    /// The answers to its questions.
    typed: Vec<String>,
    /// Those that the session starts with.
    rules: Rules,
    /// Those of the program in the editor, if they have changed.
    files: Option<Bundle>,
    /// Those that a command may name.
    programs: Vec<Program>,
    seed: u32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Said {
    screen: Screen,
    question: Option<Question>,
    prompt: &'static str,
    is_in_block: bool,
    remembered: Vec<String>,
    /// The name and the text of each program to keep.
    saved: Vec<(String, String)>,
    has_quit: bool,
}

#[derive(Default)]
pub struct Repl(Option<Engine>);

impl Repl {
    pub fn take(&mut self, line: Line, news: News) -> Result<Said, String> {
        let Line { text, typed, rules, files, programs, seed } = line;
        let settings = settings(&rules)?;
        let mut engine = self.0.clone().unwrap_or_else(|| {
            Engine::new(settings, seed.into(), Input::default(), Rc::new(Bundle::default()))
        });
        if let Some(files) = files {
            engine.files = Rc::new(files);
        }
        let desk = Page {
            spectator: Spectator::new(typed, news),
            programs,
            remembered: Vec::new(),
            saved: Vec::new(),
        };
        let mut repl = Conversation::new(engine, desk);
        let is_done = match text {
            Some(text) => repl.take(&normalize(&text), true).is_ok(),
            None => {
                repl.give_up_block();
                true
            }
        };
        let (prompt, is_in_block) = (repl.prompt(), repl.is_in_block());
        let Conversation { engine, desk, has_quit } = repl;
        let said = Said {
            screen: desk.spectator.screen,
            question: desk.spectator.question,
            prompt,
            is_in_block,
            remembered: desk.remembered,
            saved: desk.saved,
            has_quit,
        };
        if is_done {
            self.0 = (!has_quit).then_some(engine);
        }
        Ok(said)
    }
}

struct Page {
    spectator: Spectator,
    programs: Vec<Program>,
    remembered: Vec<String>,
    saved: Vec<(String, String)>,
}

/// The line waits for an answer.
struct Waiting;

impl Desk for Page {
    type Error = Waiting;

    fn answer(&mut self, text: &str) -> Result<(), Waiting> {
        self.spectator.screen.say(Tone::Output, text);
        Ok(())
    }

    fn remark(&mut self, text: &str) {
        self.spectator.screen.say(Tone::Remark, text);
    }

    fn refuse(&mut self, refusal: &str) {
        self.spectator.screen.say(Tone::Bad, refusal);
    }

    fn report(&mut self, diagnostics: &[&Diagnostic], sources: &Sources) {
        self.spectator.screen.report(diagnostics.iter().copied(), sources);
    }

    fn tell_steps(&mut self, steps: u64) {
        self.remark(&format!("{steps} pas"));
    }

    fn remember(&mut self, entry: &str) {
        self.remembered.extend(Some(entry.to_owned()).filter(|entry| !entry.trim().is_empty()));
    }

    fn run(&mut self, engine: &mut Engine, ready: Ready) -> Result<Ran, Waiting> {
        self.spectator.default_input = ready.default_input.clone();
        let (before, mut steps) = (std::mem::take(&mut self.spectator.screen), Screen::default());
        let ran = engine.run(
            ready,
            &mut self.spectator,
            &mut StepLines::new(&mut steps, Look::default()),
        );
        // As at a terminal, the steps come before the output.
        let output = std::mem::replace(&mut self.spectator.screen, before);
        self.spectator.screen.append(steps);
        self.spectator.screen.append(output);
        ran.ok().filter(|_| self.spectator.question.is_none()).ok_or(Waiting)
    }

    fn load(&mut self, file: &str) -> Result<Loaded, String> {
        let is_named = |program: &&Program| {
            let name = normalize(&program.name);
            name == file || name.rsplit('/').next() == Some(file)
        };
        let Program { name, text, files, .. } =
            self.programs.iter().find(is_named).ok_or_else(|| {
                format!("Aucun programme de cette page ne s'appelle {}.", quote(&printable(file)))
            })?;
        Ok(Loaded { name: name.clone(), bytes: text.clone().into(), files: Rc::new(files.clone()) })
    }

    fn save(&mut self, file: &str, program: &str) -> Result<String, String> {
        let shown = printable(file);
        if self.programs.iter().any(|known| known.name == file) {
            return Err(already_exists(&shown));
        }
        self.saved.push((file.into(), program.into()));
        Ok(shown)
    }
}
