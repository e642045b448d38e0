//! The result of a run as plain data: what `--json` prints, and what the library returns.

use serde::Serialize;

use crate::base::diagnostic::{Diagnostic, Edit, Mend};
use crate::base::source::{Sources, Span};
use crate::run::{Conclusion, Ending, Figure, Status};

/// How a run ended, and what it printed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// How it ended.
    pub status: Status,
    /// The steps that it started.
    pub steps: u64,
    /// The calls of the program's own functions and procedures.
    pub calls: u64,
    /// All that it printed.
    pub output: String,
    /// Why the budget ran out: `finishes`, `stuck-loop`, `moves-away`, `endless-recursion`,
    /// `fails` or `unknown`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<&'static str>,
    /// The steps that it takes in all, when the cause is `finishes`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needs: Option<u64>,
    /// The run's warnings and errors.
    pub diagnostics: Vec<Problem>,
}

/// An error or a warning.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// `error`, `warning` or `note`.
    pub severity: &'static str,
    /// The problem's stable code, which `algo explain` knows.
    pub code: &'static str,
    /// The included file that it is in, from the program's folder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The line, from 1. A problem with the file as a whole is on its first line.
    pub line: usize,
    /// The column, from 1, in characters.
    pub column: usize,
    /// What is wrong, in French.
    pub message: String,
    /// More facts, then what to do, a line each.
    pub help: String,
    /// The edits that it offers: its remedy, or each reading of its line.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    mends: Vec<Offered>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Offered {
    title: String,
    sure: bool,
    edits: Vec<Replacement>,
}

/// From one line and column up to another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Replacement {
    from: (usize, usize),
    to: (usize, usize),
    text: String,
}

impl Report {
    /// Without a conclusion, the report of a check.
    pub(crate) fn new(figure: &Figure, conclusion: Option<Conclusion>) -> Self {
        let diagnostics = figure
            .messages(conclusion.as_ref())
            .map(|found| Problem::new(found, &figure.sources))
            .collect();
        let checked = if figure.runnable().is_some() { Status::Ok } else { Status::Error };
        let status = conclusion.as_ref().map_or(checked, Conclusion::status);
        let (cause, needs) = match conclusion.as_ref().map(|it| &it.ending) {
            Some(&Ending::Budget { cause, needs, .. }) => (Some(cause), needs),
            _ => (None, None),
        };
        let (steps, calls, output) =
            conclusion.map(|it| (it.steps, it.calls, it.output)).unwrap_or_default();
        Self { status, steps, calls, output, cause, needs, diagnostics }
    }
}

impl Problem {
    pub(crate) fn new(diagnostic: &Diagnostic, sources: &Sources) -> Self {
        let place = |offset: u32| {
            let source = sources.of(Span::new(offset, offset));
            (source.line_number(offset), source.column(offset))
        };
        let (line, column) = diagnostic.span.map_or((1, 1), |span| place(span.start));
        let replacement = |Edit { span, text }: &Edit| Replacement {
            from: place(span.start),
            to: place(span.end),
            text: text.clone(),
        };
        let offered = |mend: &Mend| Offered {
            title: mend.title(sources),
            sure: mend.is_sure,
            edits: mend.edits.iter().map(replacement).collect(),
        };
        Self {
            severity: diagnostic.severity.name(),
            code: diagnostic.code.name(),
            file: diagnostic.span.and_then(|span| sources.line(span).file),
            line,
            column,
            message: diagnostic.message.clone(),
            help: [&diagnostic.notes, diagnostic.help.as_slice()].concat().join("\n"),
            mends: diagnostic.own_mends(sources).map(offered).collect(),
        }
    }
}
