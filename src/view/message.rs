//! Draws a diagnostic. The only file that knows miette.
//!
//! miette draws the excerpt. Its own headings are English and it passes control characters on, so
//! it is given one cleaned window of one line, and the words around it are written here.

use std::fmt;

use anstyle::AnsiColor;
use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    SourceCode, SourceSpan, SpanContents,
};
use unicode_width::UnicodeWidthStr;

use super::look::Look;
use crate::base::diagnostic::{Code, Diagnostic, Severity};
use crate::base::french::{printable, visible};
use crate::base::source::{Sources, Span};

/// Characters of a long line that are shown before the place, and from it on, if no width is set.
const WINDOW: (usize, usize) = (50, 110);

pub fn render(diagnostic: &Diagnostic, sources: &Sources, look: Look) -> String {
    let (word, colour) = match diagnostic.severity {
        Severity::Error => ("Erreur", AnsiColor::Red),
        Severity::Warning => ("Attention", AnsiColor::Yellow),
        Severity::Note => ("Remarque", AnsiColor::Cyan),
    };
    let style = colour.on_default().bold();
    let paragraph =
        |lead: &str, sentence: &str| look.wrap(&format!("{lead}{}", printable(sentence))) + "\n";
    let mut out = match diagnostic.code {
        // The course's warning is the first line, alone and whole.
        Code::Budget | Code::Interrupted => {
            look.wrap(&look.paint(style, &diagnostic.message)) + "\n"
        }
        code => {
            let heading = look.paint(style, format_args!("{word} [{}]", code.name()));
            paragraph(&format!("{heading} : "), &diagnostic.message)
        }
    };
    if let Some(span) = diagnostic.span {
        out += &Snippet::new(sources, span, look).draw(look);
    }
    out.extend(diagnostic.notes.iter().map(|note| paragraph("  ", note)));
    if let Some(help) = &diagnostic.help {
        let heading = look.paint(AnsiColor::Cyan.on_default().bold(), "aide");
        out += &paragraph(&format!("  {heading} : "), help);
    }
    out
}

/// The part of a line around a place.
#[derive(Debug)]
struct Snippet {
    name: String,
    text: String,
    /// The part of `text` to underline.
    underlined: SourceSpan,
    line: usize,
    column: usize,
}

impl Snippet {
    fn new(sources: &Sources, span: Span, look: Look) -> Self {
        let source = sources.of(span);
        let (line, column) = (source.line_number(span.start), source.column(span.start));
        let before = source.line_before(span.start);
        let rest = &source.line(line).unwrap_or_default()[before.len()..];
        let shown = |character| {
            if character == '\t' { String::from("    ") } else { visible(character).to_string() }
        };

        // The frame takes the line's number and four columns, and each cut one more.
        let room = look.width.map(|width| width.saturating_sub(line.to_string().len() + 6));
        let columns = |character| shown(character).width();
        let (skipped, kept) = match room {
            Some(room) => {
                let marked = rest.get(..(span.end - span.start) as usize).unwrap_or(rest);
                let wanted = marked.chars().map(columns).sum::<usize>().max(1).min(room / 2);
                let led = fitting(before.chars().rev().map(columns), room - wanted);
                let used: usize = before.chars().rev().take(led).map(columns).sum();
                (column - 1 - led, fitting(rest.chars().map(columns), room - used))
            }
            None => (if column > WINDOW.1 { column - WINDOW.0 } else { 0 }, WINDOW.1),
        };
        let mut text = String::from(if skipped > 0 { "…" } else { "" });
        text.extend(before.chars().skip(skipped).map(shown));
        let (start, mut end) = (text.len(), text.len());
        let mut characters = rest.char_indices();
        for (offset, character) in characters.by_ref().take(kept) {
            text += &shown(character);
            if offset < (span.end - span.start) as usize {
                end = text.len();
            }
        }
        text += if characters.next().is_some() { "…" } else { "" };
        if start == text.len() {
            text.push(' ');
        }
        Self {
            name: printable(&sources.path(span)),
            underlined: (start..end).into(),
            text: text + "\n",
            line,
            column,
        }
    }

    fn draw(&self, look: Look) -> String {
        let theme =
            if look.colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        let handler = GraphicalReportHandler::new_themed(theme)
            .with_context_lines(0)
            .with_links(false)
            .with_width(200);
        let mut drawn = String::new();
        let _ = handler.render_report(&mut drawn, self);
        // What comes before the frame is miette's heading.
        let frame = drawn.lines().skip_while(|line| !line.contains('╭'));
        frame.flat_map(|line| [line.trim_end(), "\n"]).collect()
    }
}

/// How many of these widths fit side by side.
fn fitting(widths: impl Iterator<Item = usize>, room: usize) -> usize {
    let rooms = widths.scan(room, |room, width| room.checked_sub(width).map(|left| *room = left));
    rooms.count()
}

impl fmt::Display for Snippet {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        Ok(())
    }
}

impl std::error::Error for Snippet {}

impl miette::Diagnostic for Snippet {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(std::iter::once(LabeledSpan::new_primary_with_span(None, self.underlined))))
    }
}

impl SourceCode for Snippet {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (whole, line, column) = ((0..self.text.len()).into(), self.line - 1, self.column - 1);
        let (name, bytes) = (self.name.clone(), self.text.as_bytes());
        Ok(Box::new(MietteSpanContents::new_named(name, bytes, whole, line, column, 1)))
    }
}
