//! What an editor asks about a text, as plain functions. Positions are the editor's own.

mod analysis;
pub mod comments;
mod completion;
pub mod format;
mod hover;
pub mod listing;
pub mod mend;
mod outline;
mod positions;
mod rename;
#[cfg(test)]
mod tests;

use serde::Serialize;

pub use self::analysis::{Analysis, Shade};
pub use self::completion::{Completion, Completions, complete};
pub use self::outline::Item;
pub use self::positions::Document;
use crate::base::diagnostic::{Diagnostic, Edit, Mend};
use crate::base::french::printable;
use crate::base::source::{Sources, Span};
use crate::run::Figure;
use crate::syntax::directives::ClaimKind;
use crate::syntax::indent::{self, Indentation};
use crate::syntax::{Synonyms, highlight};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Colour(usize, usize, &'static str);

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Change {
    pub from: usize,
    pub to: usize,
    pub insert: String,
}

/// A mend, as an editor offers it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Offer {
    pub title: String,
    pub is_sure: bool,
    pub changes: Vec<Change>,
}

/// Lines from 1, both included.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lines(usize, usize);

pub fn colours(typed: &str, synonyms: &Synonyms) -> Vec<Colour> {
    let document = Document::new(typed);
    let classes = highlight::classify(&document.text, synonyms).into_iter();
    classes
        .map(|(range, class)| {
            let name = class.name(&document.text[..range.start]);
            Colour(document.position(range.start), document.position(range.end), name)
        })
        .collect()
}

/// The line breaks of comments that an editor may show as spaces.
pub fn soft_breaks(typed: &str) -> Vec<[usize; 2]> {
    let document = Document::new(typed);
    let breaks = comments::soft_breaks(&document.text).into_iter();
    breaks.map(|range| [range.start, range.end].map(|end| document.position(end))).collect()
}

/// For the last line of `typed`.
pub fn indentation(typed: &str, synonyms: &Synonyms) -> Option<Indentation> {
    indent::of_last_line(&Document::new(typed).text, synonyms)
}

/// Where a problem of a figure made from this document is to be underlined.
pub fn range(document: &Document, sources: &Sources, span: Option<Span>) -> [usize; 2] {
    let Span { start, end } = span.map(|span| sources.in_program(span)).unwrap_or_default();
    [start, end].map(|offset| document.position(offset as usize))
}

pub fn offers(document: &Document, sources: &Sources, problem: &Diagnostic) -> Vec<Offer> {
    let change = |edit: &Edit| {
        let [from, to] = range(document, sources, Some(edit.span));
        Change { from, to, insert: edit.text.clone() }
    };
    let offer = |mend: &Mend| Offer {
        title: printable(&mend.title(sources)),
        is_sure: mend.is_sure,
        changes: mend.edits.iter().map(change).collect(),
    };
    problem.own_mends(sources).map(offer).collect()
}

/// The runs of claims that tell what a figure prints, and so would give away its answers.
pub fn spoilers(figure: &Figure) -> Vec<Lines> {
    let mut runs: Vec<(Lines, bool)> = Vec::new();
    for claim in figure.directives.cases.iter().flat_map(|case| &case.claims) {
        let (source, line) = (figure.sources.first(), figure.sources.line_number(claim.span));
        let is_comment =
            |number| source.line(number).is_some_and(|text| text.trim_start().starts_with("//"));
        let shows = matches!(claim.kind, ClaimKind::Shows(_) | ClaimKind::Answer(_));
        match runs.last_mut() {
            Some((Lines(_, last), tells)) if (*last + 1..line).all(is_comment) => {
                (*last, *tells) = (line, *tells || shows)
            }
            _ => runs.push((Lines(line, line), shows)),
        }
    }
    runs.into_iter().filter_map(|(lines, tells)| tells.then_some(lines)).collect()
}
