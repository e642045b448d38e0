//! The core as the playground sees it: a request in JSON, and its answer.

#[cfg(target_family = "wasm")]
mod boundary;
mod claims;
mod curves;
mod files;
mod marks;
mod program;
mod protocol;
mod publishing;
mod repl;
#[cfg(test)]
mod tests;

use self::protocol::{Answer, Crash, Request};
use self::repl::Repl;
use crate::base::diagnostic::{Fault, Wording};
use crate::base::files::Files;
use crate::base::source::Sources;
use crate::export::flowchart;
use crate::ide;
use crate::ide::format::format;
use crate::syntax::conf::Defaults;
use crate::syntax::{Synonyms, is_program};
use crate::view::player::{self, Message, OnNews, Player, WebHost};

#[derive(Default)]
pub struct Server {
    /// The run last given to `Watch`, which `Scene`, `Calls` and `Trace` are about.
    player: Option<Player>,
    repl: Repl,
    /// The synonyms of the program last given to `Check`, which is the editor's.
    synonyms: Synonyms,
}

impl Server {
    /// Takes a [`Request`] in JSON, and gives an [`Answer`] in JSON.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a browser asks"))]
    pub fn answer(&mut self, request: &[u8], on_news: OnNews) -> String {
        let answer = serde_json::from_slice(request)
            .map_err(|error| format!("La demande est illisible ({error})."))
            .and_then(|request| self.serve(request, on_news));
        serde_json::to_string(&answer.unwrap_or_else(Answer::Refusal)).expect("its keys are texts")
    }

    fn serve(&mut self, request: Request, on_news: OnNews) -> Result<Answer, String> {
        let (player, synonyms) = (self.player.as_mut(), &self.synonyms);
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
            Request::Open { name, bytes } => {
                // JSON carries one character for each byte much faster than numbers.
                let bytes = Vec::from_iter(bytes.chars().map(|byte| byte as u8));
                Answer::Open(files::open(&name, &bytes)?)
            }
            Request::IsProgram { name, text } => Answer::IsProgram(is_program(&name, &text)),
            Request::Run { job, diagnoses } => {
                let host = WebHost::new(job.typed.clone(), on_news);
                Answer::Run(player::play(&job.figure()?, &job.program.given(), host, diagnoses))
            }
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
            Request::Scene { from, motion } => {
                Answer::Scene(player.and_then(|player| player.scene(from, motion)))
            }
            Request::Calls { position } => Answer::Calls(player.and_then(|it| it.calls(position))),
            Request::Trace { position } => Answer::Trace(player.and_then(|it| it.trace(position))),
            Request::Repl(line) => Answer::Repl(self.repl.take(line, on_news)?),
            Request::Page(request) => Answer::Page(request.publish()?),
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
