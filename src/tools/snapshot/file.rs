//! What a snapshot's file holds: a body under the header that insta reads too.

use super::{FORMAT, Section, sections};
use crate::base::source::Encoding;

pub enum Stored {
    Missing,
    /// With a message in French.
    Unreadable(String),
    Damaged,
    Newer(u32),
    Cases(Vec<Section>),
}

impl Stored {
    pub fn parse(bytes: &[u8]) -> Self {
        let encoding = Encoding::of(bytes);
        if !encoding.is_utf16() && str::from_utf8(bytes).is_err() {
            return Self::Damaged;
        }
        // An editor, git or PowerShell may have changed the encoding's form, or the line ends.
        let text = encoding.decode(bytes).replace("\r\n", "\n");
        let Some((_, body)) =
            text.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---\n"))
        else {
            return Self::Damaged;
        };
        let body = body.trim();
        match body.lines().next().and_then(|line| line.strip_prefix("format ")?.trim().parse().ok())
        {
            Some(FORMAT) => sections(body).map_or(Self::Damaged, Self::Cases),
            Some(format) if format > FORMAT => Self::Newer(format),
            _ => Self::Damaged,
        }
    }
}

pub fn with_header(body: &str) -> String {
    format!("---\nsource: algo\n---\n{body}\n")
}
