//! The edits that a problem offers: its one remedy, or each reading of a line that has several.

use super::Diagnostic;
use crate::base::french::{count, quote};
use crate::base::source::{Source, Sources, Span};

#[derive(Clone, Debug)]
pub struct Mend {
    /// In the order of the text.
    pub edits: Vec<Edit>,
    /// Whether it may be made without asking, as no other reading is plausible.
    pub is_sure: bool,
}

#[derive(Clone, Debug)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn insert(offset: u32, text: impl Into<String>) -> Self {
        Self::new(Span::new(offset, offset), text)
    }

    /// Puts a statement before the one that starts at `offset`.
    pub fn before(source: &Source, offset: u32, statement: &str) -> Self {
        match source.line_before(offset) {
            margin if margin.trim().is_empty() => {
                Self::insert(offset, format!("{statement}\n{margin}"))
            }
            _ => Self::insert(offset, format!("{statement} ; ")),
        }
    }

    /// Puts a line at the top of a file. A first line that starts with `#!` must stay first.
    pub fn at_top(source: &Source, line: &str) -> Self {
        match source.text.starts_with("#!") {
            true => Self::insert(source.line_end(1), format!("\n{line}")),
            false => Self::insert(source.base, format!("{line}\n")),
        }
    }

    /// Takes a statement out, with its line if nothing else stands there.
    pub fn remove(source: &Source, span: Span) -> Self {
        let before = source.line_before(span.start);
        let end = source.line_end(source.line_number(span.end));
        let after = source.slice(Span::new(span.end, end));
        match before.trim().is_empty() && matches!(after.trim(), "" | ";") {
            true => Self::new(
                Span::new(span.start - before.len() as u32, source.end().min(end + 1)),
                "",
            ),
            false => Self::new(span, ""),
        }
    }
}

impl Mend {
    /// What a button or a menu calls it.
    pub fn title(&self, sources: &Sources) -> String {
        let Edit { span, text } = &self.edits[0];
        let on_one_line =
            |text: &str| quote(&Vec::from_iter(text.trim().lines().map(str::trim)).join(" ⏎ "));
        let title = match (sources.slice(*span), text.trim()) {
            (old, "") if old.trim().is_empty() => "Indenter".into(),
            (old, "") => format!("Retirer {}", on_one_line(old)),
            ("", new) => format!("Ajouter {}", on_one_line(new)),
            (_, new) => format!("Écrire {}", on_one_line(new)),
        };
        match self.edits.len() {
            1 => title,
            edits => format!("{title} ({})", count(edits, "retouche")),
        }
    }
}

impl Diagnostic {
    /// Adds a mend, unless it has no edit.
    pub fn with_mend(mut self, is_sure: bool, edits: impl IntoIterator<Item = Edit>) -> Self {
        let mut edits = Vec::from_iter(edits);
        edits.sort_by_key(|edit| edit.span);
        self.mends.extend((!edits.is_empty()).then_some(Mend { edits, is_sure }));
        self
    }

    pub fn mended_by(self, edits: impl IntoIterator<Item = Edit>) -> Self {
        self.with_mend(true, edits)
    }

    /// Adds a reading that is for the author to choose.
    pub fn offering(self, edits: impl IntoIterator<Item = Edit>) -> Self {
        self.with_mend(false, edits)
    }

    pub fn replacing(self, span: Span, text: impl Into<String>) -> Self {
        self.mended_by([Edit::new(span, text)])
    }

    /// Offers each of these texts in the place of its own.
    pub fn read_as(self, readings: impl IntoIterator<Item = String>) -> Self {
        let span = self.span.unwrap_or_default();
        readings.into_iter().fold(self, |problem, text| problem.offering([Edit::new(span, text)]))
    }

    /// The mends that only touch the program, and none of the files that it includes.
    pub fn own_mends<'d>(&'d self, sources: &'d Sources) -> impl Iterator<Item = &'d Mend> {
        let is_own = |edit: &Edit| sources.in_program(edit.span) == edit.span;
        self.mends.iter().filter(move |mend| mend.edits.iter().all(is_own))
    }
}
