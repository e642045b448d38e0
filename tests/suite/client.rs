//! The least of a language client. The benchmark uses it too.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use serde_json::{Value as Json, json};

pub struct Client {
    server: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    /// The parameters of each notification and request of the server so far.
    pub news: Vec<Json>,
}

pub fn uri(path: &Path) -> String {
    let path = path.to_str().unwrap().replace('\\', "/").replace(' ', "%20");
    format!("file:///{}", path.trim_start_matches('/'))
}

/// The capabilities of a recent editor, less versioned edits and the watching of files.
pub fn capabilities() -> Json {
    let types = "keyword type number string comment function parameter variable property";
    let kinds = json!({ "valueSet": Vec::from_iter(1..=25) });
    json!({ "textDocument": {
        "hover": { "contentFormat": ["markdown", "plaintext"] },
        "completion": {
            "completionItem": { "documentationFormat": ["markdown"] },
            "completionItemKind": kinds,
        },
        "documentSymbol": { "hierarchicalDocumentSymbolSupport": true, "symbolKind": kinds },
        "codeAction": {
            "codeActionLiteralSupport": { "codeActionKind": { "valueSet": ["quickfix"] } },
            "isPreferredSupport": true,
        },
        "rename": { "prepareSupport": true },
        "publishDiagnostics": { "relatedInformation": true, "versionSupport": true },
        "semanticTokens": {
            "tokenTypes": Vec::from_iter(types.split(' ')),
            "tokenModifiers": ["readonly", "defaultLibrary"],
        },
    }})
}

impl Client {
    pub fn start(root: &Path) -> Self {
        let mut client = Self::spawn();
        client.initialize(&uri(root), capabilities());
        client
    }

    /// Starts a server, and sends it nothing.
    pub fn spawn() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_algo"));
        let mut server =
            command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (input, output) = (server.stdin.take().unwrap(), server.stdout.take().unwrap());
        Self { server, input, output: BufReader::new(output), news: Vec::new() }
    }

    /// Returns the server's capabilities.
    pub fn initialize(&mut self, root: &str, capabilities: Json) -> Json {
        let params = json!({ "rootUri": root, "capabilities": capabilities });
        let mut answer = self.request("initialize", params).unwrap();
        self.notify("initialized", json!({}));
        answer["capabilities"].take()
    }

    pub fn send(&mut self, body: impl AsRef<[u8]>) {
        let header = format!("Content-Length: {}\r\n\r\n", body.as_ref().len());
        self.input.write_all(&[header.as_bytes(), body.as_ref()].concat()).unwrap();
    }

    /// Reads up to the next response.
    pub fn response(&mut self) -> Json {
        loop {
            let mut header = String::new();
            while !header.ends_with("\r\n\r\n") {
                assert!(self.output.read_line(&mut header).unwrap() > 0, "the server has gone");
            }
            let length = header.trim().strip_prefix("Content-Length: ").unwrap().parse().unwrap();
            let mut body = vec![0; length];
            self.output.read_exact(&mut body).unwrap();
            let mut message: Json = serde_json::from_slice(&body).unwrap();
            assert_eq!(message["jsonrpc"], "2.0");
            if message.get("method").is_none() {
                return message;
            }
            self.news.push(message["params"].take());
        }
    }

    pub fn notify(&mut self, method: &str, params: Json) {
        self.send(json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    /// Sends `exit`, and returns the exit code.
    pub fn exit(&mut self) -> Option<i32> {
        self.notify("exit", Json::Null);
        self.server.wait().unwrap().code()
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        let item = json!({ "uri": uri, "languageId": "algo", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": item }));
    }

    pub fn change(&mut self, uri: &str, change: Json) {
        let params =
            json!({ "textDocument": { "uri": uri, "version": 2 }, "contentChanges": [change] });
        self.notify("textDocument/didChange", params);
    }

    /// Sends a request, and returns the whole response.
    pub fn exchange(&mut self, method: &str, params: Json) -> Json {
        let request = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
        self.send(request.to_string());
        self.response()
    }

    /// The error is the server's message.
    pub fn request(&mut self, method: &str, params: Json) -> Result<Json, String> {
        let response = self.exchange(method, params);
        assert_eq!(response["id"], 1, "{response}");
        let message = || response["error"]["message"].as_str().unwrap().into();
        response.get("result").cloned().ok_or_else(message)
    }

    /// Sends a request with all the parameters that any request about a text may need.
    pub fn ask(
        &mut self,
        method: &str,
        uri: &str,
        (line, character): (u32, u32),
    ) -> Result<Json, String> {
        let position = json!({ "line": line, "character": character });
        let params = json!({
            "textDocument": { "uri": uri },
            "position": position,
            "range": { "start": position, "end": position },
            "context": { "includeDeclaration": true, "diagnostics": [], "triggerKind": 1 },
            "options": { "tabSize": 4, "insertSpaces": true },
            "ch": "\n",
            "newName": "renommé",
        });
        self.request(&format!("textDocument/{method}"), params)
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let _ = self.server.kill();
        } else if self.server.try_wait().unwrap().is_none() {
            self.request("shutdown", Json::Null).unwrap();
            assert_eq!(self.exit(), Some(0));
        }
    }
}
