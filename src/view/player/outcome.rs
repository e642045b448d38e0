//! A whole run, as a page shows it.

use serde::Serialize;

use super::host::{Question, WebHost};
use super::message::Message;
use super::screen::Screen;
use crate::base::diagnostic::Remedy;
use crate::base::limits;
use crate::base::saved::Saving;
use crate::run::{Conclusion, Ending, Figure, Input, Status};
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
    /// The files that it leaves, by their paths from its folder, and what to say once they are kept.
    saved: Vec<(String, String)>,
    remarks: Vec<String>,
}

pub fn play(figure: &Figure, given: &[String], mut host: WebHost, diagnoses: bool) -> Outcome {
    host.default_input = figure.default_input().into();
    host.choices = figure.directives.choices.clone();
    let mut input = Input::given(given);
    let conclusion = figure.runnable().map(|runnable| {
        let run = runnable.run().hosted_by(&mut host).keeping_output(false);
        let run =
            if diagnoses { run.diagnosed(Remedy::Button) } else { run.remedied_by(Remedy::Button) };
        run.play(&mut input)
    });
    let ran = conclusion.as_ref();
    let pictures = figure.runnable().zip(ran).map(|(it, ran)| Pictures::after(it, &input, ran));
    // A run that waits for an answer is yet to be played whole.
    let saving = ran.filter(|_| host.question.is_none()).map(|ran| saving(figure, ran));
    let Saving { files, remarks } = saving.unwrap_or_default();
    Outcome {
        saved: files.into_iter().map(|(path, text)| (path, text.into_owned())).collect(),
        remarks,
        status: ran.map_or(Status::Error, |ran| ran.status()),
        has_run: ran.is_some(),
        steps: ran.map_or(0, |ran| ran.steps),
        calls: ran.map_or(0, |ran| ran.calls),
        screen: host.screen,
        pictures: pictures.unwrap_or_default().drawn,
        messages: figure.messages(ran).map(|it| Message::new(it, &figure.sources)).collect(),
        question: host.question,
        unread: input.unread().lines.len(),
        advised: ran.and_then(|ran| match ran.ending {
            Ending::Budget { advised, .. } => advised.map(|steps| steps.to_string()),
            _ => None,
        }),
        draws: figure.runnable().is_some_and(|it| it.script.program.uses_chance()),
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
