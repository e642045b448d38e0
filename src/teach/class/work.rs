//! The file in which a student hands in the work of a chapter. `docs/playground.md` describes it.
//!
//! Only what the student typed is read. Whatever it says of being solved is not.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::base::{limits, source};
use crate::teach::handle::FileHandle;

const FORMAT: &str = "\"travail d'algo\"";
const VERSION: u64 = 1;

#[derive(Deserialize)]
pub struct Work {
    pub name: String,
    /// That of its chapter.
    pub title: String,
    /// All those of the student's page, answered or not.
    pub tasks: Vec<Task>,
}

#[derive(Deserialize)]
pub struct Task {
    pub subject: String,
    #[serde(default)]
    answer: Answer,
    /// What each level of an exercise has given.
    #[serde(default)]
    pub programs: BTreeMap<String, String>,
}

#[derive(Default, Deserialize)]
struct Answer {
    #[serde(flatten)]
    latest: Reply,
    /// The reply that the page has accepted, which a later try does not replace.
    right: Option<Reply>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Reply {
    pub input: String,
    pub fields: Vec<String>,
}

impl Task {
    pub fn reply(&self) -> &Reply {
        self.answer.right.as_ref().unwrap_or(&self.answer.latest)
    }
}

impl Work {
    /// A platform or a phone may have given it another extension.
    pub fn is_in(file: &impl FileHandle) -> bool {
        file.start().is_some_and(|text| text.trim_start().starts_with('{') && text.contains(FORMAT))
    }

    /// The error says in French why it cannot be marked.
    pub fn read(file: &impl FileHandle) -> Result<Self, String> {
        const DAMAGED: &str = "ce travail est abîmé : il faut l'enregistrer de nouveau";
        if !Self::is_in(file) {
            return Err(
                "ce fichier ne vient pas de « Rendre mon travail », dans le chapitre".into()
            );
        }
        let text = source::decode(&file.read(limits::SOURCE_BYTES)?).map_err(|_| DAMAGED)?;
        let json: serde_json::Value = serde_json::from_str(&text).map_err(|_| DAMAGED)?;
        match json["version"].as_u64() {
            Some(VERSION) => Ok(Self::deserialize(json).map_err(|_| DAMAGED)?),
            Some(2..) => Err("ce travail vient d'une version plus récente d'algo".into()),
            _ => Err(DAMAGED.into()),
        }
    }
}
