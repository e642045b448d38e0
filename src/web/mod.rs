//! The core as the playground sees it: a request in JSON, and its answer.
//!
//! `playground/src/core/protocol.ts` gives the same shapes to TypeScript.

#[cfg(target_family = "wasm")]
mod boundary;
mod claims;
mod curves;
mod files;
mod marks;
mod program;
mod publishing;
mod repl;
#[cfg(test)]
mod tests;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use self::program::{Job, Program};
use self::repl::{Line, Repl};
use crate::base::diagnostic::{Fault, Wording};
use crate::base::files::Files;
use crate::base::source::Sources;
use crate::export::{self, flowchart};
use crate::ide;
use crate::ide::format::format;
use crate::run::replay::Move;
use crate::syntax::conf::Defaults;
use crate::syntax::{Synonyms, is_program};
use crate::view::player::{self, Message, News, Player, WebHost};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Colours {
        text: String,
    },
    /// For the last line of the text.
    Indentation {
        text: String,
    },
    Complete {
        before: String,
        after: String,
    },
    /// Its folder's synonyms then hold for the three above.
    Check(Program),
    /// The text of a file that the user opens.
    Open {
        name: String,
        /// One character for each byte, which JSON carries much faster than numbers.
        bytes: String,
    },
    IsProgram {
        name: String,
        text: String,
    },
    Run {
        job: Job,
        diagnoses: bool,
    },
    Claims(Program),
    Format(Program),
    Export {
        program: Program,
        target: export::Target,
    },
    /// One for each routine.
    Flowcharts(Program),
    /// Against the model that an exercise's page holds.
    Mark {
        program: Program,
        model: String,
        /// What the user gives each case, in the place of the model's budget.
        budget: Option<String>,
    },
    Compare(curves::Order),
    /// Chooses the run that the next three are about.
    Watch(Job),
    Scene {
        from: u64,
        motion: Move,
    },
    Calls {
        position: u64,
    },
    Trace {
        position: u64,
    },
    Repl(Line),
    Page(publishing::Order),
    /// The words for what has ended an earlier instance.
    Explain(Crash),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Crash {
    Stack,
    Memory,
}

#[derive(Default)]
pub struct Server {
    player: Option<Player>,
    repl: Repl,
    /// Those of the program in the editor.
    synonyms: Synonyms,
}

impl Server {
    /// The answer is `{"answer": …}`, or `{"refusal": "…"}` with a sentence for the user.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a browser asks"))]
    pub fn answer(&mut self, request: &[u8], news: News) -> String {
        let request = serde_json::from_slice(request)
            .map_err(|error| format!("La demande est illisible ({error})."));
        match request.and_then(|request| self.serve(request, news)) {
            Ok(answer) => format!(r#"{{"answer":{answer}}}"#),
            Err(refusal) => json!({ "refusal": refusal }).to_string(),
        }
    }

    fn serve(&mut self, request: Request, news: News) -> Result<Json, String> {
        let player = self.player.as_mut();
        Ok(match request {
            Request::Colours { text } => json!(ide::colours(&text, &self.synonyms)),
            Request::Indentation { text } => json!(ide::indentation(&text, &self.synonyms)),
            Request::Complete { before, after } => {
                json!(ide::complete(&before, &after, &self.synonyms))
            }
            Request::Check(program) => {
                self.synonyms =
                    Defaults::read(program.folder().conf().as_ref()).unwrap_or_default().synonyms;
                json!(program.check()?)
            }
            Request::Open { name, bytes } => {
                json!(files::open(&name, &Vec::from_iter(bytes.chars().map(|byte| byte as u8)))?)
            }
            Request::IsProgram { name, text } => json!(is_program(&name, &text)),
            Request::Run { job, diagnoses } => {
                let host = WebHost::new(job.typed.clone(), news);
                json!(player::play(&job.figure()?, &job.program.given(), host, diagnoses))
            }
            Request::Claims(program) => json!(claims::check_claims(&program.figure()?)),
            Request::Format(program) => json!(program.carried(|written| format(written, false))?),
            Request::Export { program, target } => json!(program.export(target)?),
            Request::Flowcharts(program) => {
                json!(program.carried(|written| Ok(flowchart::each(written)))?)
            }
            Request::Mark { program, model, budget } => {
                let model = serde_json::from_str(&model).map_err(|_| "Cet exercice est abîmé.")?;
                let budget = budget.as_deref().map(program::budget).transpose()?;
                let copy = program.copy(&model)?;
                json!(marks::mark(model, &copy, budget))
            }
            Request::Compare(order) => json!(order.curves()?),
            Request::Watch(job) => {
                json!(self.player.insert(Player::new(job.figure()?, job.input())).needs())
            }
            Request::Scene { from, motion } => {
                json!(player.and_then(|player| player.scene(from, motion)))
            }
            Request::Calls { position } => json!(player.and_then(|player| player.calls(position))),
            Request::Trace { position } => json!(player.and_then(|player| player.trace(position))),
            Request::Repl(line) => json!(self.repl.take(line, news)?),
            Request::Page(order) => json!(order.publish()?),
            Request::Explain(crash) => {
                let fault = match crash {
                    Crash::Stack => Fault::BrowserStack { depth: None },
                    Crash::Memory => Fault::BrowserMemory,
                };
                json!(Message::new(&fault.word(), &Sources::default()))
            }
        })
    }
}
