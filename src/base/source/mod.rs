//! Source texts and positions in them.
//!
//! All the texts of a session share one range of offsets, so a [`Span`] knows its source.

mod decode;
mod encoding;

use std::borrow::Cow;

pub use decode::{Unreadable, decode, line_end, normalize};
pub use encoding::Decoded;

use super::french::{printable, quote, shorten};

/// A range of bytes in one of the [`Sources`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: u32, end: u32) -> Self {
        Self { start, end }
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Self {
        Self::new(self.start, last.end)
    }

    /// Whether a cursor at this offset is in it, or at one of its ends.
    pub fn touches(self, offset: usize) -> bool {
        (self.start as usize..=self.end as usize).contains(&offset)
    }

    pub fn contains(self, inner: Span) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }
}

/// One decoded text: a file, or an entry of the REPL.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// The offset of the text's first byte.
    pub base: u32,
    /// For an included file, the directive of the program that led to it.
    pub included_at: Option<Span>,
    /// Whether no user sees its lines, as with the text that is made of a `vérifie`.
    pub is_unseen: bool,
    line_starts: Vec<u32>,
}

impl Source {
    fn new(name: String, text: String, base: u32) -> Self {
        let later_lines = text.match_indices('\n').map(|(at, _)| base + at as u32 + 1);
        let line_starts = std::iter::once(base).chain(later_lines).collect();
        Self { name, text, base, included_at: None, is_unseen: false, line_starts }
    }

    /// A text that stands alone, outside any session.
    pub fn detached(text: &str) -> Self {
        Self::at(0, text.to_owned())
    }

    /// A text that is tried in the place of the one at that offset.
    pub fn at(base: u32, text: String) -> Self {
        Self::new(String::new(), text, base)
    }

    pub fn span(&self, range: std::ops::Range<usize>) -> Span {
        Span::new(self.base + range.start as u32, self.base + range.end as u32)
    }

    /// The span of a slice of this text.
    pub fn span_of(&self, part: &str) -> Span {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        self.span(start..start + part.len())
    }

    pub fn range(&self, span: Span) -> std::ops::Range<usize> {
        (span.start - self.base) as usize..(span.end - self.base) as usize
    }

    pub fn slice(&self, span: Span) -> &str {
        &self.text[self.range(span)]
    }

    /// A word as the language reads it, less the invisible characters that editors slip in.
    pub fn word(&self, span: Span) -> Cow<'_, str> {
        let text = self.slice(span);
        if !text.is_ascii() && text.contains(is_invisible) {
            text.replace(is_invisible, "").into()
        } else {
            text.into()
        }
    }

    /// The line that holds an offset, from 1.
    pub fn line_number(&self, offset: u32) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    /// A line without its end, by number from 1.
    pub fn line(&self, number: usize) -> Option<&str> {
        let start = *self.line_starts.get(number.checked_sub(1)?)?;
        Some(self.slice(Span::new(start, self.line_end(number))))
    }

    /// The offset at which a line ends, by number from 1.
    pub fn line_end(&self, number: usize) -> u32 {
        self.line_starts.get(number).map_or(self.end(), |next| next - 1)
    }

    /// What stands before an offset on its line.
    pub fn line_before(&self, offset: u32) -> &str {
        self.slice(Span::new(self.line_starts[self.line_number(offset) - 1], offset))
    }

    /// Blanks as wide as what stands before an offset on its line.
    pub fn margin(&self, offset: u32) -> String {
        self.line_before(offset).chars().map(|c| if c == '\t' { c } else { ' ' }).collect()
    }

    /// The text with these spans replaced. They come in order, and none overlaps another.
    pub fn edited<'e>(&self, edits: impl IntoIterator<Item = (Span, &'e str)>) -> String {
        let (mut text, mut end) = (String::new(), 0);
        for (span, replacement) in edits {
            let range = self.range(span);
            text.extend([&self.text[end.min(range.start)..range.start], replacement]);
            end = range.end.max(end);
        }
        text + &self.text[end..]
    }

    /// The column of an offset, in characters from 1.
    pub fn column(&self, offset: u32) -> usize {
        self.line_before(offset).chars().count() + 1
    }

    pub fn end(&self) -> u32 {
        self.base + self.text.len() as u32
    }
}

pub fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// A line of the program, or of a file that it includes. It prints to follow « ligne ».
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    /// Its number, from 1.
    pub number: usize,
    /// The included file.
    pub file: Option<String>,
}

impl Line {
    /// The line's number, unless it is in an included file.
    pub fn own(&self) -> Option<usize> {
        self.file.is_none().then_some(self.number)
    }

    /// The line as a column of a table shows it: `3`, or `outils.algo:3`.
    pub fn brief(&self) -> String {
        match &self.file {
            Some(file) => format!("{}:{}", printable(file), self.number),
            None => self.number.to_string(),
        }
    }
}

impl std::fmt::Display for Line {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}", self.number)?;
        self.file.iter().try_for_each(|file| write!(out, " de {}", quote(&printable(file))))
    }
}

/// The texts of a session. Append-only, so that every span stays valid.
#[derive(Clone, Debug, Default)]
pub struct Sources(Vec<Source>);

impl Sources {
    pub fn add(&mut self, name: &str, text: String) -> &Source {
        self.0.push(Source::new(name.to_owned(), text, self.next_span().start));
        self.last()
    }

    /// Adds a text whose lines no message may name.
    pub fn add_unseen(&mut self, name: &str, text: String) -> &Source {
        let source = Source::new(name.to_owned(), text, self.next_span().start);
        self.0.push_mut(Source { is_unseen: true, ..source })
    }

    /// Where the next text will start: one offset apart, so that it is not the end of the last.
    pub fn next_span(&self) -> Span {
        let start = self.0.last().map_or(0, |last| last.end() + 1);
        Span::new(start, start)
    }

    /// `name` is its path from the program's folder, and `directive` is in the program.
    pub fn include(&mut self, name: &str, text: String, directive: Span) {
        let source = Source::new(name.to_owned(), text, self.next_span().start);
        self.0.push(Source { included_at: Some(directive), ..source });
    }

    /// Changes the name that messages give to the first text.
    pub fn rename(&mut self, name: &str) {
        if let Some(first) = self.0.first_mut() {
            first.name = name.into();
        }
    }

    pub fn included(&self) -> impl Iterator<Item = &Source> {
        self.0.iter().filter(|source| source.included_at.is_some())
    }

    /// The span itself or, if it is in an included file, the directive that led there.
    pub fn in_program(&self, span: Span) -> Span {
        self.of(span).included_at.unwrap_or(span)
    }

    /// The name of a span's file, from wherever the program's own name starts.
    pub fn path(&self, span: Span) -> String {
        let source = self.of(span);
        let program = source.included_at.map_or("", |directive| &self.of(directive).name);
        let folder = program.rfind(['/', '\\']).map_or("", |end| &program[..=end]);
        format!("{folder}{}", source.name)
    }

    pub fn line(&self, span: Span) -> Line {
        let source = self.of(span);
        let file = source.included_at.map(|_| source.name.clone());
        Line { number: source.line_number(span.start), file }
    }

    /// The text of a file, rather than of those that it includes.
    pub fn first(&self) -> &Source {
        &self.0[0]
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn last(&self) -> &Source {
        &self.0[self.0.len() - 1]
    }

    pub fn of(&self, span: Span) -> &Source {
        &self.0[self.0.partition_point(|source| source.base <= span.start) - 1]
    }

    pub fn slice(&self, span: Span) -> &str {
        self.of(span).slice(span)
    }

    /// The start of a span's text on one line, fit to be shown among other words.
    pub fn excerpt(&self, span: Span) -> String {
        let start = shorten(self.slice(span), 400);
        let joined = start.lines().map(str::trim).collect::<Vec<_>>().join(" ");
        shorten(&joined.replace('\t', " "), 80)
    }

    pub fn line_number(&self, span: Span) -> usize {
        self.of(span).line_number(span.start)
    }
}
