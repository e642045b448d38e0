//! A diagnostic in pieces, for a page to lay out.

use serde::Serialize;

use crate::base::diagnostic::{Diagnostic, Severity};
use crate::base::french::{printable, shorten};
use crate::base::source::{Sources, Span};

/// Characters of a line that are shown on each side of a place, and of the place itself.
const WIDTH: usize = 80;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Message {
    is_error: bool,
    is_note: bool,
    code: &'static str,
    text: String,
    notes: Vec<String>,
    help: Option<String>,
    place: Option<Place>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Place {
    source: String,
    /// The line of the place or, in an included file, of the directive.
    line: usize,
    /// The real line of a place in an included file, in words.
    included: Option<String>,
    /// The line before the place, the place, and the rest.
    parts: [String; 3],
}

impl Message {
    pub fn new(diagnostic: &Diagnostic, sources: &Sources) -> Self {
        Self {
            is_error: diagnostic.is_error(),
            is_note: diagnostic.severity == Severity::Note,
            code: diagnostic.code.name(),
            text: printable(&diagnostic.message),
            notes: diagnostic.notes.iter().map(|note| printable(note)).collect(),
            help: diagnostic.help.as_deref().map(printable),
            place: diagnostic.span.map(|span| Place::new(span, sources)),
        }
    }
}

impl Place {
    fn new(span: Span, sources: &Sources) -> Self {
        let (source, line) = (sources.of(span), sources.line_number(span));
        let before = source.line_before(span.start);
        let rest = &source.line(line).unwrap_or_default()[before.len()..];
        let (marked, after) = rest.split_at(source.range(span).len().min(rest.len()));
        let reversed = |text: &str| text.chars().rev().collect::<String>();
        let before = reversed(&shorten(&reversed(before.trim_start()), WIDTH));
        let parts = [&before, marked, after]
            .map(|part| printable(&shorten(part, WIDTH).replace('\t', " ")));
        let included = source.included_at.map(|_| sources.line(span).to_string());
        let line = sources.line_number(sources.in_program(span));
        Self { source: source.name.clone(), line, included, parts }
    }
}
