//! A whole run, as a page shows it.

use serde::Serialize;

use super::host::{Question, WebHost};
use super::message::Message;
use super::screen::Screen;
use crate::base::diagnostic::{Diagnostic, Remedy};
use crate::base::limits;
use crate::base::saved::Saving;
use crate::run::{
    Conclusion, Ending, Figure, Input, Interruption, RunHost, Runnable, SoFar, Status,
};
use crate::view::picture::{Picture, Pictures};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    status: Status,
    /// Whether it got past the checks.
    has_run: bool,
    steps: u64,
    calls: u64,
    screen: Screen,
    /// Its views and its drawing, as it ends or waits.
    pictures: Vec<Picture>,
    /// The warnings, then what ended it.
    messages: Vec<Message>,
    /// What it waits for.
    question: Option<Question>,
    /// The values that it was given and has not read.
    unread: usize,
    /// The budget to offer, in figures.
    advised: Option<String>,
    /// Whether its seed matters.
    draws: bool,
    /// The files that it leaves, by their paths from its folder, and what to say if they are kept.
    saved: Vec<(String, String)>,
    remarks: Vec<String>,
}

/// Shows the page a run that asks a question, and gives the answers with which it goes on. With
/// none, it is over.
pub type Wait<'w> = &'w mut dyn FnMut(Outcome) -> Vec<String>;

/// Without `wait`, the run ends at the first question that the host has no answer to.
pub fn play(
    figure: &Figure,
    given: &[String],
    mut host: WebHost,
    diagnoses: bool,
    wait: Option<Wait>,
) -> Outcome {
    let Some(runnable) = figure.runnable() else {
        let messages = figure.messages(None).map(|it| Message::new(it, &figure.sources));
        return Outcome { messages: messages.collect(), unread: given.len(), ..Outcome::blank() };
    };
    host.default_input = figure.default_input().into();
    host.choices = figure.directives.choices.clone();
    let (mut host, mut input) =
        (WaitingHost { host, runnable, wait, is_abandoned: false }, Input::given(given));
    let run = runnable.run().hosted_by(&mut host).keeping_output(false);
    let run =
        if diagnoses { run.diagnosed(Remedy::Button) } else { run.remedied_by(Remedy::Button) };
    let ran = run.play(&mut input);
    if host.is_abandoned {
        return Outcome::blank();
    }
    let Conclusion { steps, calls, ref canvas, .. } = ran;
    // A run that waits for an answer is yet to be played whole.
    let saving = host.host.question.is_none().then(|| saving(figure, &ran));
    let Saving { files, remarks } = saving.unwrap_or_default();
    Outcome {
        status: ran.status(),
        messages: figure.messages(Some(&ran)).map(|it| Message::new(it, &figure.sources)).collect(),
        unread: input.unread().lines.len(),
        advised: match ran.ending {
            Ending::Budget { advised, .. } => advised.map(|steps| steps.to_string()),
            _ => None,
        },
        saved: files.into_iter().map(|(path, text)| (path, text.into_owned())).collect(),
        remarks,
        ..host.outcome(&input, SoFar { steps, calls, depth: 0, canvas })
    }
}

impl Outcome {
    fn blank() -> Self {
        let (has_run, steps, calls, screen, pictures, messages) = Default::default();
        let (question, unread, advised, draws, saved, remarks) = Default::default();
        let status = Status::Error;
        Self {
            status,
            has_run,
            steps,
            calls,
            screen,
            pictures,
            messages,
            question,
            unread,
            advised,
            draws,
            saved,
            remarks,
        }
    }
}

/// Keeps a run alive while its user answers, where the browser allows it.
struct WaitingHost<'f, 'w> {
    host: WebHost,
    runnable: Runnable<'f>,
    wait: Option<Wait<'w>>,
    /// Whether a question got no answer, so that nobody will see how the run ends.
    is_abandoned: bool,
}

impl WaitingHost<'_, '_> {
    fn outcome(&mut self, input: &Input, SoFar { steps, calls, canvas, .. }: SoFar) -> Outcome {
        Outcome {
            status: Status::Ok,
            has_run: true,
            steps,
            calls,
            screen: self.host.screen.clone(),
            pictures: Pictures::after(self.runnable, input, steps, canvas).drawn,
            question: self.host.question.take(),
            draws: self.runnable.script.program.uses_chance(),
            ..Outcome::blank()
        }
    }
}

impl RunHost for WaitingHost<'_, '_> {
    fn ask(&mut self, name: &str, input: &mut Input, so_far: SoFar) -> Result<(), Interruption> {
        let asked = self.host.ask(name, input, so_far);
        // Its pictures are drawn by a replay, which needs as much of the stack again.
        if asked.is_ok() || self.wait.is_none() || so_far.depth >= limits::CALLS_PER_STRETCH {
            return asked;
        }
        let outcome = self.outcome(input, so_far);
        self.host.answers =
            self.wait.as_mut().map(|wait| wait(outcome)).unwrap_or_default().into_iter();
        self.is_abandoned = self.host.answers.len() == 0;
        self.host.ask(name, input, so_far)
    }

    fn show(&mut self, output: &str) -> Result<(), Interruption> {
        self.host.show(output)
    }

    fn hear(&mut self, name: &str, line: &str) {
        self.host.hear(name, line);
    }

    fn refuse(&mut self, refusal: &Diagnostic) {
        self.host.refuse(refusal);
    }

    fn poll(&mut self, steps: u64) -> Result<(), Interruption> {
        self.host.poll(steps)
    }
}

fn saving<'c>(figure: &Figure, conclusion: &'c Conclusion) -> Saving<'c> {
    let bytes: usize = conclusion.written.iter().map(|(_, contents)| contents.text.len()).sum();
    let saving = match bytes > limits::PAGE_SAVED_BYTES {
        true => Err("Les fichiers écrits sont trop gros pour que la page les garde.".into()),
        false => conclusion.saving(&*figure.data.files()),
    };
    saving.unwrap_or_else(|refusal| Saving { files: Vec::new(), remarks: vec![refusal] })
}
