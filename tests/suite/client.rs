//! The least of a language client. The benchmark uses it too.

use std::io::BufReader;
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value as Json, json};

pub struct Client {
    server: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    /// The parameters of each notification so far.
    pub news: Vec<Json>,
}

pub fn uri(path: &Path) -> String {
    let path = path.to_str().unwrap().replace('\\', "/").replace(' ', "%20");
    format!("file:///{}", path.trim_start_matches('/'))
}

impl Client {
    pub fn start(root: &Path) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_algo"));
        let mut server =
            command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (input, output) = (server.stdin.take().unwrap(), server.stdout.take().unwrap());
        let mut client = Self { server, input, output: BufReader::new(output), news: Vec::new() };
        client.request("initialize", json!({ "rootUri": uri(root), "capabilities": {} })).unwrap();
        client.notify("initialized", json!({}));
        client
    }

    pub fn notify(&mut self, method: &str, params: Json) {
        Message::from(Notification::new(method.into(), params)).write(&mut self.input).unwrap();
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

    /// The error is the server's message.
    pub fn request(&mut self, method: &str, params: Json) -> Result<Json, String> {
        Message::from(Request::new(1.into(), method.into(), params))
            .write(&mut self.input)
            .unwrap();
        loop {
            match Message::read(&mut self.output).unwrap().expect("the server has gone") {
                Message::Response(answer) => {
                    return answer.response_result.map_err(|it| it.message);
                }
                Message::Notification(news) => self.news.push(news.params),
                Message::Request(request) => panic!("{request:?}"),
            }
        }
    }

    /// With all the parameters that any request about a text may need.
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
            return;
        }
        self.request("shutdown", Json::Null).unwrap();
        self.notify("exit", Json::Null);
        assert!(self.server.wait().unwrap().success());
    }
}
