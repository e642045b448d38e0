//! What the editor says that it understands. It is sent nothing else.

use serde::Serialize;
use serde_json::{Value as Json, json};

/// The capabilities that came with `initialize`. A path is a JSON pointer into them.
pub struct Client(pub Json);

impl Client {
    pub fn supports(&self, path: &str) -> bool {
        self.0.pointer(path).is_some_and(|value| value == true || value.is_object())
    }

    pub fn lists(&self, path: &str, value: impl Serialize) -> bool {
        self.list(path).contains(&json!(value))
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

    fn list(&self, path: &str) -> &[Json] {
        self.0.pointer(path).and_then(Json::as_array).map_or(&[], Vec::as_slice)
    }
}
