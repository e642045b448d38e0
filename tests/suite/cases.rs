//! The small programs of `tests/cases/`, each with results that were worked out from the rules.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value as Json;
use unicode_normalization::UnicodeNormalization;

use crate::support::{Folder, Ran, files_under, project};

#[derive(Deserialize)]
struct File {
    case: Vec<Case>,
}

/// What is left out is not checked.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Case {
    pub name: String,
    pub source: String,
    input: Vec<String>,
    stdin: String,
    pub args: Vec<String>,
    /// The files beside the program, by name.
    files: BTreeMap<String, String>,
    /// How the source is saved.
    encoding: Option<String>,
    newline: Option<String>,
    /// `ok` if absent, unless there is an `error`.
    status: Option<String>,
    output: Option<String>,
    steps: Option<u64>,
    cause: Option<String>,
    needs: Option<u64>,
    warns: Option<bool>,
    /// The code of the one error, or of the one warning.
    error: Option<String>,
    warning: Option<String>,
    /// The line of every error.
    lines: Option<Vec<u64>>,
    /// The place of the first error, or else of the first warning.
    file: Option<String>,
    line: Option<u64>,
    column: Option<u64>,
    mentions: Vec<String>,
    omits: Vec<String>,
    /// The source after each edit that the first error offers.
    readings: Option<Vec<String>>,
    /// The source after `check --fix`. It is this one that runs.
    fixed: Option<String>,
}

impl Case {
    /// A program of which nothing is expected, and whose draws are always the same.
    pub fn seeded(name: String, source: String) -> Self {
        Self { name, source, args: vec!["--seed".into(), "1".into()], ..Self::default() }
    }

    pub fn saved(source: String, encoding: Option<&str>, newline: &str) -> Self {
        let (encoding, newline) = (encoding.map(Into::into), Some(newline.into()));
        Self { source, encoding, newline, ..Self::default() }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let text = self.source.replace('\n', self.newline.as_deref().unwrap_or("\n"));
        match self.encoding.as_deref() {
            None => text.into(),
            Some("utf-8-sig") => format!("\u{feff}{text}").into(),
            Some("utf-16") => {
                format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            Some("cp1252") => encoding_rs::WINDOWS_1252.encode(&text).0.into(),
            Some(other) => panic!("unknown encoding {other}"),
        }
    }

    /// Makes a folder where the program is `essai.algo`.
    pub fn folder(&self) -> Folder {
        let folder = Folder::with(self.bytes());
        self.files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn is_random(&self) -> bool {
        let source = self.source.to_lowercase();
        ["hasard", "aléa", "alea", "random"].iter().any(|word| source.contains(word))
    }

    /// All the lines that it may read, as a keyboard gives them.
    pub fn typed(&self) -> String {
        let own = self.source.lines().find_map(|line| line.strip_prefix("//@ entrée : "));
        let own =
            own.filter(|_| self.stdin.is_empty()).map(|lines| lines.replace(" ; ", "\n") + "\n");
        let lines = match &self.input[..] {
            [] => own.unwrap_or(self.stdin.clone()),
            lines => lines.join("\n") + "\n",
        };
        lines
            .trim_start_matches('\u{feff}')
            .replace("\r\n", "\n")
            .replace('\r', "\n")
            .nfc()
            .collect()
    }

    pub fn run(&self, folder: &Folder) -> Ran {
        let mut arguments = vec!["run", "essai.algo", "--json"];
        arguments.extend(
            self.input
                .iter()
                .flat_map(|line| ["--input", line])
                .chain(self.args.iter().map(String::as_str)),
        );
        folder.exactly(&arguments, &self.stdin)
    }

    fn faults(&self) -> Vec<String> {
        let folder = self.folder();
        let fixed = self.fixed.as_ref().map(|_| {
            folder.algo("check --fix essai.algo");
            folder.read("essai.algo")
        });
        let ran = self.run(&folder);
        let report = ran.json();
        let of = |severity: &str| -> Vec<&Json> {
            report["diagnostics"]
                .as_array()
                .unwrap()
                .iter()
                .filter(|found| found["severity"] == severity)
                .collect()
        };
        let (errors, warnings) = (of("error"), of("warning"));
        let first = errors.first().or(warnings.first()).copied().unwrap_or(&Json::Null);
        let all = |found: &[&Json], field: &str| {
            Json::from_iter(found.iter().map(|found| found[field].clone()))
        };
        let status = self
            .status
            .as_deref()
            .unwrap_or(if self.error.is_some() || self.lines.is_some() { "error" } else { "ok" });
        let exit = [("ok", 0), ("error", 1), ("budget", 3)]
            .iter()
            .find(|(name, _)| *name == status)
            .unwrap()
            .1;

        let offered = self.readings.as_ref().map(|_| offered_texts(&self.source, first));
        let expectations: [(&str, Json, Json); 15] = [
            ("fixed", self.fixed.clone().into(), fixed.into()),
            ("readings", self.readings.clone().into(), offered.into()),
            ("status", status.into(), report["status"].clone()),
            ("exit code", exit.into(), ran.code.into()),
            ("output", self.output.clone().into(), report["output"].clone()),
            ("steps", self.steps.into(), report["steps"].clone()),
            ("cause", self.cause.clone().into(), report["cause"].clone()),
            ("needs", self.needs.into(), report["needs"].clone()),
            ("warns", self.warns.into(), (!warnings.is_empty()).into()),
            ("error", self.error.clone().map(|code| vec![code]).into(), all(&errors, "code")),
            ("warning", self.warning.clone().map(|code| vec![code]).into(), all(&warnings, "code")),
            ("lines", self.lines.clone().into(), all(&errors, "line")),
            ("file", self.file.clone().into(), first["file"].clone()),
            ("line", self.line.into(), first["line"].clone()),
            ("column", self.column.into(), first["column"].clone()),
        ];
        let words = format!(
            "{} {}",
            first["message"].as_str().unwrap_or_default(),
            first["help"].as_str().unwrap_or_default()
        );
        let wrong = expectations
            .iter()
            .filter(|(_, expected, actual)| !expected.is_null() && expected != actual);
        let is_said = |text: &&String| words.to_lowercase().contains(&text.to_lowercase());
        let unsaid = self.mentions.iter().filter(|text| !is_said(text));
        (wrong.map(|(what, expected, actual)| format!("{what} is {actual}, not {expected}")))
            .chain(unsaid.map(|text| format!("{text:?} is not mentioned")))
            .chain(self.omits.iter().filter(is_said).map(|text| format!("{text:?} is mentioned")))
            .map(|fault| format!("{}: {fault} ({words})", self.name))
            .collect()
    }
}

fn offered_texts(source: &str, error: &Json) -> Vec<String> {
    let offset = |place: &Json| {
        let [line, column] = [0, 1].map(|it| place[it].as_u64().unwrap() as usize - 1);
        let above = source.split_inclusive('\n').take(line).flat_map(str::chars);
        above.count() + column
    };
    let reading = |mend: &Json| {
        let mut text = Vec::from_iter(source.chars());
        for edit in mend["edits"].as_array().unwrap().iter().rev() {
            let range = offset(&edit["from"])..offset(&edit["to"]);
            text.splice(range, edit["text"].as_str().unwrap().chars());
        }
        String::from_iter(text)
    };
    error["mends"].as_array().into_iter().flatten().map(reading).collect()
}

fn read(path: std::path::PathBuf) -> Vec<Case> {
    toml::from_str::<File>(&std::fs::read_to_string(path).unwrap()).unwrap().case
}

pub fn all() -> Vec<Case> {
    files_under("tests/cases", "toml").into_iter().flat_map(read).collect()
}

fn run_file(name: &str) {
    let cases = read(project(&format!("tests/cases/{name}.toml")));
    let faults: Vec<String> = cases.iter().flat_map(Case::faults).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

macro_rules! files {
    ($($name:ident)*) => {
        $(#[test]
        fn $name() {
            run_file(stringify!($name));
        })*

        #[test]
        fn every_file_is_run() {
            let files = files_under("tests/cases", "toml");
            assert_eq!(files.len(), [$(stringify!($name)),*].len());
        }
    };
}

files!(
    blocks budget builtins carried core copies dialects dictionaries drawing files globals
    inclusion infinity limits mends misreads mistakes names notations open_files pointers
    readings records sequences several spellings synonyms types values
);
