//! `algo lsp`: the language server. It only carries what `ide` answers.

mod client;
mod colours;
mod navigation;
mod places;
mod problems;
mod text;
mod transport;
mod uri;
mod workspace;
mod writing;

use std::io::{self, ErrorKind};

use gen_lsp_types::{ErrorCodes, LspErrorCodes};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use self::client::FILES_CHANGED;
use self::workspace::Workspace;
use crate::cli::exit::{Exit, Outcome, Stop};

#[derive(clap::Args)]
pub struct Arguments {
    /// Sans effet : l'éditeur est toujours joint par l'entrée et la sortie standard
    #[arg(long)]
    stdio: bool,
}

enum State {
    Uninitialized,
    Serving(Workspace),
    ShutDown,
}

/// The error is a JSON-RPC error object.
type Answer = Result<Json, Json>;

pub fn main(_: Arguments) -> Outcome {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let mut state = State::Uninitialized;
    loop {
        let body = match transport::read(&mut input) {
            Ok(Some(body)) => body,
            Ok(None) => return Ok(Exit::Done),
            Err(error) if error.kind() == ErrorKind::InvalidData => {
                return Err(Stop::Because(
                    "Ce message n'est pas du protocole LSP. C'est à un éditeur de lancer « algo \
                     lsp » : voyez « Dans un éditeur », dans le manuel."
                        .into(),
                ));
            }
            Err(_) => return Ok(Exit::Failed),
        };
        let response = match serde_json::from_str::<Json>(&body) {
            Ok(message) if message["method"] == "exit" && message.get("id").is_none() => {
                return Ok(if let State::ShutDown = state { Exit::Done } else { Exit::Failed });
            }
            Ok(message) => state.receive(&message),
            Err(error) => {
                let message = format!("Ce message n'est pas du JSON ({error}).");
                Some(response(&Json::Null, Err(failure(ErrorCodes::ParseError, &message))))
            }
        };
        for message in response.into_iter().chain(state.take_notifications()) {
            transport::write(&mut output, message)?;
        }
    }
}

impl State {
    /// Gives the response to a message, if it calls for one.
    fn receive(&mut self, message: &Json) -> Option<Json> {
        let (params, has) = (&message["params"], |field| message.get(field).is_some());
        let id = message.get("id").filter(|id| id.is_string() || id.is_number());
        let answer = match message["method"].as_str() {
            Some(method) if id.is_some() => self.answer(method, params),
            Some(method) if !has("id") => {
                if let Self::Serving(workspace) = self {
                    // A notification has no response, even if it cannot be read.
                    let _ = take(workspace, method, params);
                }
                return None;
            }
            // Nothing waits for the editor's own responses.
            None if has("result") || has("error") => return None,
            _ => Err(failure(ErrorCodes::InvalidRequest, "Ce message n'est pas une demande.")),
        };
        Some(response(id.unwrap_or(&Json::Null), answer))
    }

    fn answer(&mut self, method: &str, params: &Json) -> Answer {
        match (&*self, method) {
            (Self::Uninitialized, "initialize") => {
                let workspace = Workspace::new(params);
                let offer = workspace.client.offer();
                *self = Self::Serving(workspace);
                Ok(offer)
            }
            (Self::Uninitialized, _) => {
                Err(failure(ErrorCodes::ServerNotInitialized, "Le serveur attend « initialize »."))
            }
            (Self::Serving(_), "initialize") => {
                Err(failure(ErrorCodes::InvalidRequest, "Le serveur est déjà initialisé."))
            }
            (Self::Serving(_), "shutdown") => {
                *self = Self::ShutDown;
                Ok(Json::Null)
            }
            (Self::Serving(workspace), _) => dispatch(workspace, method, params),
            (Self::ShutDown, _) => {
                Err(failure(ErrorCodes::InvalidRequest, "Le serveur est arrêté."))
            }
        }
    }

    /// The messages that the server sends without being asked.
    fn take_notifications(&mut self) -> Vec<Json> {
        let Self::Serving(workspace) = self else { return Vec::new() };
        for uri in std::mem::take(&mut workspace.stale) {
            problems::publish(workspace, uri);
        }
        workspace.messages.take()
    }
}

fn response(id: &Json, answer: Answer) -> Json {
    match answer {
        Ok(result) => json!({ "id": id, "result": result }),
        Err(error) => json!({ "id": id, "error": error }),
    }
}

fn failure(code: impl Into<i32>, message: &str) -> Json {
    json!({ "code": code.into(), "message": message })
}

fn dispatch(workspace: &Workspace, method: &str, params: &Json) -> Answer {
    match method.strip_prefix("textDocument/").unwrap_or_default() {
        "codeAction" => call(problems::fixes, workspace, params),
        "completion" => call(writing::complete, workspace, params),
        "formatting" => call(writing::format, workspace, params),
        "onTypeFormatting" => call(writing::indent, workspace, params),
        "hover" => call(navigation::hover, workspace, params),
        "definition" => call(navigation::definition, workspace, params),
        "references" => call(navigation::references, workspace, params),
        "documentHighlight" => call(navigation::highlights, workspace, params),
        "prepareRename" => call(navigation::prepare_rename, workspace, params),
        "rename" => call(navigation::rename, workspace, params),
        "documentSymbol" => call(navigation::outline, workspace, params),
        "semanticTokens/full" => call(colours::tokens, workspace, params),
        _ => {
            let unknown = format!("La demande « {method} » n'est pas prise en charge.");
            Err(failure(ErrorCodes::MethodNotFound, &unknown))
        }
    }
}

fn call<'p, P: Deserialize<'p>, R: Serialize>(
    handle: fn(&Workspace, P) -> Result<R, String>,
    workspace: &Workspace,
    params: &'p Json,
) -> Answer {
    let params = P::deserialize(params).map_err(|error| {
        failure(ErrorCodes::InvalidParams, &format!("La demande est illisible ({error})."))
    })?;
    let result = handle(workspace, params);
    Ok(json!(result.map_err(|refusal| failure(LspErrorCodes::RequestFailed, &refusal))?))
}

fn take(workspace: &mut Workspace, method: &str, params: &Json) -> serde_json::Result<()> {
    let document = &params["textDocument"];
    match method {
        "textDocument/didOpen" => workspace.open(Deserialize::deserialize(document)?),
        "textDocument/didChange" => workspace.change(Deserialize::deserialize(params)?),
        "textDocument/didClose" => workspace.close(Deserialize::deserialize(&document["uri"])?),
        "textDocument/didSave" | FILES_CHANGED => workspace.read_again(|_| true),
        "initialized" => {
            workspace.client.registration().into_iter().for_each(|it| workspace.send(it))
        }
        _ => {}
    }
    Ok(())
}
