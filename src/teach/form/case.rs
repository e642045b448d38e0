//! One case of a form, and its directives.

use serde::{Deserialize, Serialize};

use crate::teach::exact;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Case {
    pub kind: CaseKind,
    pub given: String,
    pub answer: String,
    /// The lines that the output must end with, exactly.
    pub lines: Vec<String>,
    /// Whether the picture must be the solution's.
    pub draws: bool,
    pub is_hidden: bool,
    pub points: String,
    /// Its directives that have no field, whole.
    pub others: Vec<String>,
}

/// The directive that opens a case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum CaseKind {
    #[default]
    Input,
    DefaultInput,
    Check,
    Unseen,
}

pub const KINDS: [(&str, CaseKind); 4] = [
    ("cas", CaseKind::Input),
    ("entrée", CaseKind::DefaultInput),
    ("vérifie", CaseKind::Check),
    ("essais", CaseKind::Unseen),
];

impl Case {
    pub fn text(&self) -> String {
        let is_run = matches!(self.kind, CaseKind::Input | CaseKind::DefaultInput);
        if !is_run && self.given.trim().is_empty() {
            return String::new();
        }
        let name = KINDS.iter().find(|it| it.1 == self.kind).map_or("", |it| it.0);
        let mut text = line(name, &self.given) + &field("réponse", &self.answer);
        text += &field("affiche", &exact::claim(self.lines.iter().map(String::as_str)));
        text += if self.draws { "//@ dessin\n" } else { "" };
        text.extend(self.others.iter().flat_map(|other| [other, "\n"]));
        text += &field("points", &self.points);
        if self.is_hidden { text + "//@ caché\n" } else { text }
    }
}

pub fn line(name: &str, value: &str) -> String {
    format!("//@ {name} : {}", value.trim().replace(['\n', '\r'], " ")).trim_end().to_owned() + "\n"
}

/// A directive that says nothing without its value.
pub fn field(name: &str, value: &str) -> String {
    if value.trim().is_empty() { String::new() } else { line(name, value) }
}
