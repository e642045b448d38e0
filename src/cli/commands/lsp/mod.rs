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

use gen_lsp_types::{self as lsp, ErrorCodes, LspErrorCodes, Notification as _};
use serde_json::{Value as Json, json};

use self::client::Client;
use self::workspace::Workspace;
use crate::base::files::Conf;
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
        for message in response.into_iter().chain(state.take_news()) {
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
                    take(workspace, method, params);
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
                let offer = capabilities(&workspace.client);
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
    fn take_news(&mut self) -> Vec<Json> {
        let Self::Serving(workspace) = self else { return Vec::new() };
        workspace.take_stale().into_iter().for_each(|uri| problems::publish(workspace, uri));
        workspace.take_messages()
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
    let mut call = Dispatch { workspace, method, params, answer: None };
    call.on::<lsp::CodeActionRequest>(problems::fixes);
    call.on::<lsp::CompletionRequest>(writing::complete);
    call.on::<lsp::DocumentFormattingRequest>(writing::format);
    call.on::<lsp::DocumentOnTypeFormattingRequest>(writing::indent);
    call.on::<lsp::HoverRequest>(navigation::hover);
    call.on::<lsp::DefinitionRequest>(navigation::definition);
    call.on::<lsp::ReferencesRequest>(navigation::references);
    call.on::<lsp::DocumentHighlightRequest>(navigation::highlights);
    call.on::<lsp::PrepareRenameRequest>(navigation::prepare_rename);
    call.on::<lsp::RenameRequest>(navigation::rename);
    call.on::<lsp::DocumentSymbolRequest>(navigation::outline);
    call.on::<lsp::SemanticTokensRequest>(colours::tokens);
    let unknown = format!("La demande « {method} » n'est pas prise en charge.");
    call.answer.unwrap_or(Err(failure(ErrorCodes::MethodNotFound, &unknown)))
}

/// A request on its way to the handler of its method.
struct Dispatch<'w> {
    workspace: &'w Workspace,
    method: &'w str,
    params: &'w Json,
    answer: Option<Answer>,
}

impl Dispatch<'_> {
    fn on<R: lsp::Request>(
        &mut self,
        handle: fn(&Workspace, R::Params) -> Result<R::Result, String>,
    ) {
        if self.method != R::METHOD.as_str() {
            return;
        }
        let params = serde::Deserialize::deserialize(self.params);
        self.answer = Some(match params.map(|params| handle(self.workspace, params)) {
            Ok(Ok(result)) => Ok(json!(result)),
            Ok(Err(refusal)) => Err(failure(LspErrorCodes::RequestFailed, &refusal)),
            Err(error) => Err(failure(
                ErrorCodes::InvalidParams,
                &format!("La demande est illisible ({error})."),
            )),
        });
    }
}

fn take(workspace: &mut Workspace, method: &str, params: &Json) {
    fn read<N: lsp::Notification>(method: &str, params: &Json) -> Option<N::Params> {
        (method == N::METHOD.as_str()).then(|| serde::Deserialize::deserialize(params).ok())?
    }
    if let Some(opened) = read::<lsp::DidOpenTextDocumentNotification>(method, params) {
        workspace.open(opened.text_document);
    } else if let Some(changed) = read::<lsp::DidChangeTextDocumentNotification>(method, params) {
        workspace.change(changed);
    } else if let Some(closed) = read::<lsp::DidCloseTextDocumentNotification>(method, params) {
        workspace.close(closed.text_document.uri);
    } else if method == lsp::DidSaveTextDocumentNotification::METHOD.as_str()
        || method == lsp::DidChangeWatchedFilesNotification::METHOD.as_str()
    {
        workspace.read_again(|_| true);
    } else if method == lsp::InitializedNotification::METHOD.as_str() {
        watch_files(workspace);
    }
}

/// Asks the editor to tell when a program or its settings change on the disk.
fn watch_files(workspace: &Workspace) {
    if workspace.client.supports("/workspace/didChangeWatchedFiles/dynamicRegistration") {
        let pattern = format!("**/{{*.algo,{}}}", Conf::FILE_NAME);
        let options = json!({ "watchers": [{ "globPattern": pattern }] });
        let method = lsp::DidChangeWatchedFilesNotification::METHOD.as_str();
        let watch = json!({ "id": "files", "method": method, "registerOptions": options });
        let params = json!({ "registrations": [watch] });
        workspace.send(json!({ "id": 0, "method": "client/registerCapability", "params": params }));
    }
}

fn capabilities(client: &Client) -> Json {
    let mut offer = json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": {
            "openClose": true,
            "change": lsp::TextDocumentSyncKind::Incremental,
            "save": true,
        },
        "completionProvider": { "triggerCharacters": ["."] },
        "documentFormattingProvider": true,
        "documentOnTypeFormattingProvider": { "firstTriggerCharacter": "\n" },
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "renameProvider": true,
        "documentSymbolProvider": true,
    });
    if client.takes_fixes() {
        offer["codeActionProvider"] = json!({ "codeActionKinds": [lsp::CodeActionKind::QuickFix] });
    }
    if client.supports("/textDocument/rename/prepareSupport") {
        offer["renameProvider"] = json!({ "prepareProvider": true });
    }
    if client.supports("/textDocument/semanticTokens") {
        let legend = colours::Legend::of(client);
        offer["semanticTokensProvider"] = json!({ "legend": legend, "full": true });
    }
    let server = json!({ "name": "algo", "version": env!("CARGO_PKG_VERSION") });
    json!({ "serverInfo": server, "capabilities": offer })
}
