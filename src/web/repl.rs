//! The REPL in a page. A line that needs input is undone, to be sent again with one more answer.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::files::{Folder, Texts};
use super::program::settings;
use crate::base::diagnostic::Diagnostic;
use crate::base::files::joined;
use crate::base::french::{printable, quote};
use crate::base::source::{Sources, normalize};
use crate::run::Input;
use crate::run::repl::{Engine, EntryOutcome, ReadyEntry};
use crate::teach::page::Rules;
use crate::view::look::Look;
use crate::view::picture::Picture;
use crate::view::player::{OnNews, Question, Screen, Tone, WebHost};
use crate::view::repl::{Conversation, Loaded, ReplHost, already_exists};
use crate::view::trace::steps::StepLines;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReplLine {
    /// `None` gives up the open block, as Ctrl-C does.
    text: Option<String>,
    /// The answers to its questions.
    typed: Vec<String>,
    /// Only the budget may change during a session.
    rules: Rules,
    /// The path of the file in the editor.
    open: String,
    /// The files that have changed since the last line. `None` stands for one that is gone.
    changes: BTreeMap<String, Option<String>>,
    seed: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ReplReply {
    screen: Screen,
    question: Option<Question>,
    prompt: &'static str,
    is_in_block: bool,
    remembered: Vec<String>,
    /// The path and the text of each program to keep.
    saved: Vec<(String, String)>,
    has_quit: bool,
}

#[derive(Default)]
pub struct Repl {
    engine: Option<Engine>,
    files: SessionFiles,
}

/// The files that a session sees.
#[derive(Clone, Default)]
struct SessionFiles {
    texts: Rc<Texts>,
    open: String,
    /// The program beside which `Lignes` reads: the last that was opened or loaded.
    reader: String,
}

impl SessionFiles {
    fn update(&mut self, open: String, changes: BTreeMap<String, Option<String>>) {
        for (path, text) in changes {
            let texts = Rc::make_mut(&mut self.texts);
            match text {
                Some(text) => texts.insert(path, text),
                None => texts.remove(&path),
            };
        }
        if open != self.open {
            (self.reader, self.open) = (open.clone(), open);
        }
    }

    fn folder(&self) -> Rc<Folder> {
        Rc::new(Folder::of(&self.reader, self.texts.clone()))
    }
}

impl Repl {
    pub fn take(&mut self, line: ReplLine, on_news: OnNews) -> Result<ReplReply, String> {
        let ReplLine { text, typed, rules, open, changes, seed } = line;
        let settings = settings(&rules)?;
        let mut files = self.files.clone();
        files.update(open, changes);
        let start = || Engine::new(settings, seed.into(), Input::default(), files.folder());
        let mut engine = self.engine.clone().unwrap_or_else(start);
        engine.files = files.folder();
        engine.set_budget_option(settings.budget);
        let host = WebHost::new(typed, on_news);
        let host = PageHost { host, files, remembered: Vec::new(), saved: Vec::new() };
        let mut repl = Conversation::new(engine, host);
        let is_done = match text {
            Some(text) => repl.take(&normalize(&text), true).is_ok(),
            None => {
                repl.give_up_block();
                true
            }
        };
        let (prompt, is_in_block) = (repl.prompt(), repl.is_in_block());
        let Conversation { engine, host, has_quit, .. } = repl;
        let PageHost { host: WebHost { screen, question, .. }, files, remembered, saved } = host;
        if is_done {
            let next = Self { engine: Some(engine), files };
            *self = if has_quit { Self::default() } else { next };
        }
        Ok(ReplReply { screen, question, prompt, is_in_block, remembered, saved, has_quit })
    }
}

struct PageHost {
    host: WebHost,
    files: SessionFiles,
    remembered: Vec<String>,
    saved: Vec<(String, String)>,
}

/// The line waits for an answer.
struct Waiting;

impl ReplHost for PageHost {
    type Error = Waiting;

    fn answer(&mut self, text: &str) -> Result<(), Waiting> {
        self.host.screen.say(Tone::Output, text);
        Ok(())
    }

    fn remark(&mut self, text: &str) {
        self.host.screen.say(Tone::Remark, text);
    }

    fn refuse(&mut self, refusal: &str) {
        self.host.screen.say(Tone::Bad, refusal);
    }

    fn report(&mut self, diagnostics: &[&Diagnostic], sources: &Sources) {
        self.host.screen.report(diagnostics.iter().copied(), sources);
    }

    fn show_picture(&mut self, picture: Picture) {
        self.host.screen.picture(picture);
    }

    fn tell_steps(&mut self, steps: u64) {
        self.remark(&format!("{steps} pas"));
    }

    fn remember(&mut self, entry: &str) {
        if !entry.trim().is_empty() {
            self.remembered.push(entry.into());
        }
    }

    fn run(&mut self, engine: &mut Engine, ready: ReadyEntry) -> Result<EntryOutcome, Waiting> {
        self.host.default_input = ready.default_input.clone();
        self.host.choices = ready.choices.clone();
        let (before, mut steps) = (std::mem::take(&mut self.host.screen), Screen::default());
        let ran =
            engine.run(ready, &mut self.host, &mut StepLines::new(&mut steps, Look::default()));
        // As at a terminal, the steps come before the output.
        let output = std::mem::replace(&mut self.host.screen, before);
        self.host.screen.append(steps);
        self.host.screen.append(output);
        if self.host.question.is_some() { Err(Waiting) } else { ran.map_err(|_| Waiting) }
    }

    fn load(&mut self, file: &str) -> Result<Loaded, String> {
        let SessionFiles { texts, open, .. } = &self.files;
        let beside = joined(open, file);
        let by_path = if file.contains('/') { texts.get_key_value(file) } else { None };
        let found = by_path
            .or_else(|| texts.get_key_value(&beside))
            .or_else(|| texts.iter().find(|(path, _)| path.rsplit('/').next() == Some(file)));
        let (path, text) = found.ok_or_else(|| {
            format!("Aucun programme de cette page ne s'appelle {}.", quote(&printable(file)))
        })?;
        let (name, bytes) = (path.clone(), text.clone().into());
        self.files.reader = name.clone();
        Ok(Loaded { name, bytes, files: self.files.folder() })
    }

    fn save(&mut self, file: &str, program: &str) -> Result<String, String> {
        let path = joined(&self.files.open, file);
        let shown = printable(&path);
        if self.files.texts.contains_key(&path) {
            return Err(already_exists(&shown));
        }
        self.saved.push((path, program.into()));
        Ok(shown)
    }
}
