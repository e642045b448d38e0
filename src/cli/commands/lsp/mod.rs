//! `algo lsp`: the language server. It only carries what `ide` answers.

mod colours;
mod navigation;
mod places;
mod problems;
mod text;
mod uri;
mod workspace;
mod writing;

use std::io::{self, ErrorKind};

use gen_lsp_types as lsp;
use gen_lsp_types::{Notification as _, Request as _};
use lsp_server::{ErrorCode, Message, Notification, Request, Response, ResponseError};
use serde_json::{Value as Json, json};

use self::workspace::Workspace;
use crate::cli::exit::{Exit, Outcome, Stop};

#[derive(clap::Args)]
pub struct Arguments {
    /// Sans effet : l'éditeur est toujours joint par l'entrée et la sortie standard
    #[arg(long)]
    stdio: bool,
}

pub fn main(_: Arguments) -> Outcome {
    let (mut workspace, mut is_shut_down) = (Workspace::default(), false);
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    loop {
        match Message::read(&mut input) {
            Ok(Some(Message::Request(request))) => {
                let (id, is_last) =
                    (request.id.clone(), request.method == lsp::ShutdownRequest::METHOD.as_str());
                let response_result = match is_shut_down {
                    true => {
                        Err(failure(ErrorCode::InvalidRequest, "Le serveur est arrêté.".into()))
                    }
                    false => answer(&mut workspace, request),
                };
                is_shut_down |= is_last;
                Message::from(Response { id, response_result }).write(&mut output)?;
            }
            Ok(Some(Message::Notification(notification))) => {
                if notification.method == lsp::ExitNotification::METHOD.as_str() {
                    return Ok(if is_shut_down { Exit::Done } else { Exit::Failed });
                }
                take(&mut workspace, notification);
            }
            Ok(Some(Message::Response(_))) => {}
            Ok(None) => return Ok(Exit::Done),
            Err(error) if error.kind() == ErrorKind::InvalidData => {
                return Err(Stop::Because(
                    "Ce message n'est pas du protocole LSP. C'est à un éditeur de lancer « algo \
                     lsp » : voyez « Dans un éditeur », dans le manuel."
                        .into(),
                ));
            }
            Err(_) => return Ok(Exit::Failed),
        }
        let stale = workspace.take_stale().into_iter();
        let problems = stale.map(|uri| problems::publish(&workspace, uri));
        for notification in problems.chain(workspace.take_messages()) {
            Message::from(notification).write(&mut output)?;
        }
    }
}

fn answer(workspace: &mut Workspace, request: Request) -> Result<Json, ResponseError> {
    let mut call = Dispatch { workspace, request, result: None };
    if call.request.method == lsp::InitializeRequest::METHOD.as_str() {
        call.workspace.roots = roots(&call.request.params);
        return Ok(capabilities());
    }
    call.on::<lsp::ShutdownRequest>(|_, ()| Ok(()));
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
    let unknown = format!("La demande « {} » n'est pas prise en charge.", call.request.method);
    call.result.unwrap_or(Err(failure(ErrorCode::MethodNotFound, unknown)))
}

/// A request on its way to the handler of its method.
struct Dispatch<'w> {
    workspace: &'w mut Workspace,
    request: Request,
    result: Option<Result<Json, ResponseError>>,
}

impl Dispatch<'_> {
    fn on<R: lsp::Request>(
        &mut self,
        handle: fn(&Workspace, R::Params) -> Result<R::Result, String>,
    ) {
        if self.request.method != R::METHOD.as_str() {
            return;
        }
        // Some clients send `{}` for no parameters.
        let params = serde_json::from_value(self.request.params.take())
            .or_else(|error| serde_json::from_value(Json::Null).or(Err(error)));
        self.result = Some(match params.map(|params| handle(self.workspace, params)) {
            Ok(Ok(result)) => Ok(json!(result)),
            Ok(Err(refusal)) => Err(failure(ErrorCode::RequestFailed, refusal)),
            Err(error) => Err(failure(
                ErrorCode::InvalidParams,
                format!("La demande est illisible ({error})."),
            )),
        });
    }
}

fn failure(code: ErrorCode, message: String) -> ResponseError {
    ResponseError { code: code as i32, message, data: None }
}

fn take(workspace: &mut Workspace, Notification { method, params }: Notification) {
    fn read<N: lsp::Notification>(method: &str, params: &Json) -> Option<N::Params> {
        (method == N::METHOD.as_str()).then(|| serde::Deserialize::deserialize(params).ok())?
    }
    if let Some(opened) = read::<lsp::DidOpenTextDocumentNotification>(&method, &params) {
        workspace.open(opened.text_document);
    } else if let Some(changed) = read::<lsp::DidChangeTextDocumentNotification>(&method, &params) {
        workspace.change(changed);
    } else if let Some(closed) = read::<lsp::DidCloseTextDocumentNotification>(&method, &params) {
        workspace.close(closed.text_document.uri);
    } else if method == lsp::DidSaveTextDocumentNotification::METHOD.as_str()
        || method == lsp::DidChangeWatchedFilesNotification::METHOD.as_str()
    {
        workspace.read_again(|_| true);
    }
}

fn roots(params: &Json) -> Vec<std::path::PathBuf> {
    let folders = params["workspaceFolders"].as_array().into_iter().flatten();
    let uris = folders.map(|folder| &folder["uri"]).chain([&params["rootUri"]]);
    uris.filter_map(|uri| uri::path(uri.as_str()?)?.canonicalize().ok()).collect()
}

fn capabilities() -> Json {
    json!({
        "serverInfo": { "name": "algo", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": {
                "openClose": true,
                "change": lsp::TextDocumentSyncKind::Incremental,
                "save": true,
            },
            "codeActionProvider": { "codeActionKinds": [lsp::CodeActionKind::QuickFix] },
            "completionProvider": { "triggerCharacters": ["."] },
            "documentFormattingProvider": true,
            "documentOnTypeFormattingProvider": { "firstTriggerCharacter": "\n" },
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "documentHighlightProvider": true,
            "renameProvider": { "prepareProvider": true },
            "documentSymbolProvider": true,
            "semanticTokensProvider": {
                "legend": { "tokenTypes": colours::TYPES, "tokenModifiers": colours::MODIFIERS },
                "full": true,
            },
        },
    })
}
