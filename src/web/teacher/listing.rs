//! What each file of a course is.

use serde::Serialize;

use crate::base::source;
use crate::syntax::is_model;
use crate::teach::archive;
use crate::teach::handle::{is_markdown_name, split_extension};
use crate::teach::marking::decisions;
use crate::teach::page::submissions::is_named_as_submission;
use crate::teach::page::summary;
use crate::web::bytes::Bytes;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum FileRole {
    Chapter,
    Exercise,
    Figure,
    Snapshot,
    Other,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Described {
    pub role: FileRole,
    /// `None` if it is not text.
    text: Option<String>,
    summary: String,
}

pub fn describe(path: &str, bytes: &[u8]) -> Described {
    let text = source::decode(bytes).ok();
    let role = match (&*split_extension(path).1.to_lowercase(), &text) {
        ("snap", _) if path.rsplit('/').nth(1) == Some("snapshots") => FileRole::Snapshot,
        ("algo", Some(text)) if is_model(text) => FileRole::Exercise,
        _ if is_named_as_submission(path) => FileRole::Other,
        ("algo", _) => FileRole::Figure,
        (_, Some(_)) if is_markdown_name(path) => FileRole::Chapter,
        _ => FileRole::Other,
    };
    let summary = text.as_deref().and_then(|text| match role {
        FileRole::Chapter => text.lines().find_map(|it| it.strip_prefix("# ")).map(String::from),
        FileRole::Exercise | FileRole::Figure => Some(summary(text)),
        _ if split_extension(path).1 == decisions::EXTENSION => {
            Some("Ce que vous avez accepté ou refusé en corrigeant".into())
        }
        FileRole::Snapshot | FileRole::Other => None,
    });
    Described { role, summary: summary.unwrap_or_default(), text }
}

pub fn extract(bytes: &[u8]) -> Result<Vec<(String, Bytes)>, String> {
    let files = archive::extract(bytes).map_err(|reason| format!("Ce fichier {reason}."))?;
    Ok(files.into_iter().map(|(path, bytes)| (path, Bytes::of(bytes))).collect())
}
