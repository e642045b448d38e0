//! What the editor says that it understands. It is sent nothing else.

use gen_lsp_types as lsp;
use serde::Serialize;
use serde_json::{Value as Json, json};

pub const FILES_CHANGED: &str = "workspace/didChangeWatchedFiles";
/// The editor's own lists serve as the legend of semantic tokens.
pub const TOKEN_TYPES: &str = "/textDocument/semanticTokens/tokenTypes";
pub const TOKEN_MODIFIERS: &str = "/textDocument/semanticTokens/tokenModifiers";

/// The capabilities that came with `initialize`. A path is a JSON pointer into them.
pub struct Client(pub Json);

impl Client {
    pub fn supports(&self, path: &str) -> bool {
        self.0.pointer(path).is_some_and(|value| value == true || value.is_object())
    }

    pub fn lists(&self, path: &str, value: impl Serialize) -> bool {
        self.rank(path, value).is_some()
    }

    pub fn rank(&self, path: &str, value: impl Serialize) -> Option<u32> {
        let value = json!(value);
        self.list(path).iter().position(|listed| *listed == value).map(|rank| rank as u32)
    }

    /// Whether Markdown comes before plain text in a list of formats.
    pub fn prefers_markdown(&self, path: &str) -> bool {
        let mut formats = self.list(path).iter();
        formats.find(|it| *it == "markdown" || *it == "plaintext") == Some(&json!("markdown"))
    }

    /// Whether a fix may be sent as an edit. The server has no command to send instead.
    pub fn takes_fixes(&self) -> bool {
        self.supports("/textDocument/codeAction/codeActionLiteralSupport")
    }

    /// The result of `initialize`.
    pub fn offer(&self) -> Json {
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
        if self.takes_fixes() {
            offer["codeActionProvider"] =
                json!({ "codeActionKinds": ["quickfix", "source.fixAll"] });
        }
        if self.supports("/textDocument/rename/prepareSupport") {
            offer["renameProvider"] = json!({ "prepareProvider": true });
        }
        if self.supports("/textDocument/semanticTokens") {
            let (types, modifiers) = (self.list(TOKEN_TYPES), self.list(TOKEN_MODIFIERS));
            let legend = json!({ "tokenTypes": types, "tokenModifiers": modifiers });
            offer["semanticTokensProvider"] = json!({ "legend": legend, "full": true });
        }
        let server = json!({ "name": "algo", "version": env!("CARGO_PKG_VERSION") });
        json!({ "serverInfo": server, "capabilities": offer })
    }

    /// The request to be told when programs or their settings change, if the editor takes it.
    pub fn registration(&self) -> Option<Json> {
        let options = json!({ "watchers": [{ "globPattern": "**/{*.algo,algo.conf}" }] });
        let watch = json!({ "id": "files", "method": FILES_CHANGED, "registerOptions": options });
        let params = json!({ "registrations": [watch] });
        self.supports("/workspace/didChangeWatchedFiles/dynamicRegistration")
            .then(|| json!({ "id": 0, "method": "client/registerCapability", "params": params }))
    }

    fn list(&self, path: &str) -> &[Json] {
        self.0.pointer(path).and_then(Json::as_array).map_or(&[], Vec::as_slice)
    }
}
