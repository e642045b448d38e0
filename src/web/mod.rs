//! The core as the playground sees it: a request in JSON, and its answer.

#[cfg(target_family = "wasm")]
mod boundary;
mod bytes;
mod claims;
mod curves;
mod files;
mod marks;
#[cfg(test)]
mod player_tests;
mod program;
mod protocol;
mod publishing;
mod repl;
mod teacher;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use self::program::Job;
use self::protocol::{Answer, Crash, Request};
use self::repl::Repl;
use self::teacher::{Teacher, listing};
use crate::base::diagnostic::{Fault, Wording};
use crate::base::files::Files;
use crate::base::source::Sources;
use crate::export::flowchart;
use crate::ide;
use crate::ide::format::format;
use crate::syntax::conf::Defaults;
use crate::syntax::{Synonyms, is_program};
use crate::teach::form::{self, Form};
use crate::view::player::{self, Message, OnNews, Outcome, Player, Wait, WebHost};

#[derive(Default)]
pub struct Server {
    /// The run last given to `Watch`, which `Scene`, `Calls` and `Trace` are about.
    player: Option<Player>,
    repl: Repl,
    teacher: Teacher,
    /// The synonyms of the program last given to `Check`, which is the editor's.
    synonyms: Synonyms,
    /// Sends an answer, and waits for the next request. `None` where the browser cannot.
    pub wait: Option<fn(&str) -> Vec<u8>>,
    /// The request that has ended a waiting run, which already has its answer.
    next: Option<Vec<u8>>,
}

impl Server {
    /// Takes a [`Request`] in JSON, and gives an [`Answer`] in JSON. The file that a request is
    /// about follows it, after a zero byte.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a browser asks"))]
    pub fn answer(&mut self, request: &[u8], on_news: OnNews) -> String {
        let mut bytes = Cow::from(request);
        loop {
            let (request, file) = split(&bytes);
            let answer = serde_json::from_slice(request)
                .map_err(|error| format!("La demande est illisible ({error})."))
                .and_then(|request| self.serve(request, file, on_news));
            match self.next.take() {
                Some(next) => bytes = next.into(),
                None => return json(&answer.unwrap_or_else(Answer::Refusal)),
            }
        }
    }

    /// At a question, the run waits: the next request may be the same, with the answer.
    fn run(&mut self, job: &Job, diagnoses: bool, on_news: OnNews) -> Result<Outcome, String> {
        let (host, mut typed) = (WebHost::new(job.typed.clone(), on_news), job.typed.clone());
        let next = &mut self.next;
        let mut wait = self.wait.map(|wait| {
            move |outcome| {
                let request = wait(&json(&Answer::Run(outcome)));
                let answers = match serde_json::from_slice(split(&request).0) {
                    Ok(Request::Run { job: later, .. }) => job.continued_by(&typed, &later).into(),
                    _ => Vec::new(),
                };
                typed.extend_from_slice(&answers);
                *next = answers.is_empty().then_some(request);
                answers
            }
        });
        let wait = wait.as_mut().map(|wait| wait as Wait);
        Ok(player::play(&job.figure()?, &job.program.given(), host, diagnoses, wait))
    }

    fn serve(&mut self, request: Request, file: &[u8], on_news: OnNews) -> Result<Answer, String> {
        let (player, synonyms) = (self.player.as_mut(), &self.synonyms);
        let teacher = &mut self.teacher;
        Ok(match request {
            Request::Colours { text } => Answer::Colours(ide::colours(&text, synonyms)),
            Request::SoftBreaks { text } => Answer::SoftBreaks(ide::soft_breaks(&text)),
            Request::Indentation { text } => Answer::Indentation(ide::indentation(&text, synonyms)),
            Request::Complete { before, after } => {
                Answer::Complete(ide::complete(&before, &after, synonyms))
            }
            Request::Mend(program) => Answer::Mend(program.mended()?),
            Request::Check(program) => {
                self.synonyms =
                    Defaults::read(program.folder().conf().as_ref()).unwrap_or_default().synonyms;
                Answer::Check(program.check()?)
            }
            Request::Open { name } => Answer::Open(files::open(&name, file)?),
            Request::IsProgram { name, text } => Answer::IsProgram(is_program(&name, &text)),
            Request::Run { job, diagnoses } => Answer::Run(self.run(&job, diagnoses, on_news)?),
            Request::Claims(program) => Answer::Claims(claims::check_claims(&program.figure()?)),
            Request::Format(program) => Answer::Format(program.convert(|it| format(it, false))?),
            Request::Export { program, target } => Answer::Export(program.export(target)?),
            Request::Flowcharts(program) => {
                Answer::Flowcharts(program.convert(|written| Ok(flowchart::each(written)))?)
            }
            Request::Mark { program, model, budget } => {
                let model = serde_json::from_str(&model).map_err(|_| "Cet exercice est abîmé.")?;
                let budget = budget.as_deref().map(program::budget).transpose()?;
                let submission = program.submission(&model)?;
                Answer::Mark(marks::mark(model, &submission, budget))
            }
            Request::Judge { quiz, program, fields } => {
                Answer::Judge(program.judge(&quiz, &fields)?)
            }
            Request::Compare(request) => Answer::Compare(request.curves()?),
            Request::Watch(job) => {
                Answer::Watch(self.player.insert(Player::new(job.figure()?, job.input())).needs())
            }
            Request::Scene { from, motion, views } => Answer::Scene(
                player.and_then(|player| player.scene(from, motion, &views)).map(Box::new),
            ),
            Request::Calls { position } => Answer::Calls(player.and_then(|it| it.calls(position))),
            Request::Trace { position } => Answer::Trace(player.and_then(|it| it.trace(position))),
            Request::Repl(line) => Answer::Repl(self.repl.take(line, on_news)?),
            Request::Page(request) => Answer::Page(request.publish()?),
            Request::Describe { path } => Answer::Describe(listing::describe(&path, file)),
            Request::Extract(()) => Answer::Extract(listing::extract(file)?),
            Request::Put { volume, path } => Answer::Put(teacher.put(volume, path, file)),
            Request::Remove { volume, paths } => Answer::Remove(teacher.remove(volume, &paths)),
            Request::Verify { path } => Answer::Verify(teacher.verify(&path)),
            Request::Preview { path } => Answer::Preview(teacher.preview(&path, file)?),
            Request::Publish(order) => Answer::Publish(teacher.publish(&order)?),
            Request::ReadForm(program) => Answer::ReadForm(Form::read(&program.figure()?)),
            Request::WriteForm(form) => Answer::WriteForm(form.text()),
            Request::TryInput { program, given } => {
                Answer::TryInput(form::try_input(&program.figure()?, &given)?)
            }
            Request::TryCall { program, given } => {
                Answer::TryCall(form::try_call(&program.figure()?, &given)?)
            }
            Request::Assess { path } => Answer::Assess(teacher.assess(&path)?),
            Request::StartMarking { path } => Answer::StartMarking(teacher.start_marking(&path)?),
            Request::MarkNext { has_crashed } => {
                Answer::MarkNext(teacher.marking()?.mark_next(has_crashed)?)
            }
            Request::Results(()) => Answer::Results(teacher.marking()?.results()),
            Request::Decide { key, is_right } => {
                Answer::Decide(teacher.marking()?.decide(&key, is_right))
            }
            Request::Copy { file } => Answer::Copy(teacher.marking()?.copy(&file)?),
            Request::Replay { file, case } => {
                Answer::Replay(teacher.marking()?.replay(&file, case)?)
            }
            Request::Deliver(what) => Answer::Deliver(teacher.marking()?.deliver(what, file)?),
            Request::Explain(crash) => {
                let fault = match crash {
                    Crash::Stack => Fault::BrowserStack { depth: None },
                    Crash::Memory => Fault::BrowserMemory,
                };
                Answer::Explain(Message::new(&fault.word(), &Sources::default()))
            }
        })
    }
}

/// A request's JSON, and its file.
fn split(request: &[u8]) -> (&[u8], &[u8]) {
    let mut parts = request.splitn(2, |&byte| byte == 0);
    (parts.next().unwrap_or_default(), parts.next().unwrap_or_default())
}

fn json(answer: &Answer) -> String {
    serde_json::to_string(answer).expect("its keys are texts")
}
