//! Finds the marked passages of a Markdown text, and lays out what goes in them.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::base::french::{printable, shorten, without_spaces};
use crate::view::table::markdown;

/// What lies between `<!-- algo: COMMAND -->` and `<!-- /algo -->`.
pub struct Passage<'t> {
    pub line: usize,
    pub command: &'t str,
    pub range: Range<usize>,
    /// The range with both its markers.
    pub whole: Range<usize>,
    /// What starts its lines in a list or a quotation. `None` if its marker is inside a sentence.
    margin: Option<String>,
}

/// What a command gives.
pub enum Printed {
    Number(u64),
    Markdown(String),
    Svg(String),
    /// The passage is the author's own text.
    Nothing,
    /// A text whose spaces matter, and the name of its language.
    Verbatim(String, &'static str),
}

#[derive(Default)]
pub struct Markers<'t> {
    pub passages: Vec<Passage<'t>>,
    /// The lines of the markers that only their indent makes code, which the author may not have
    /// meant.
    pub indented: Vec<usize>,
    /// Where each comment that is no marker starts.
    pub notes: Vec<usize>,
}

/// The error is a line, and what is wrong there. Markers in code are only quoted.
pub fn find(text: &str) -> Result<Markers<'_>, (usize, &'static str)> {
    const UNCLOSED: &str = "il manque le « <!-- /algo --> » qui ferme ce passage";
    let (code, mut markers, mut open) = (code_in(text), Markers::default(), None::<Passage>);
    let (mut line, mut counted) = (1, 0);
    for (start, _) in text.match_indices("<!--") {
        line += text[std::mem::replace(&mut counted, start)..start].matches('\n').count();
        let rest = text[start + "<!--".len()..].trim_start();
        let command =
            rest.strip_prefix("algo").and_then(|rest| rest.trim_start().strip_prefix(':'));
        let closes =
            rest.strip_prefix("/algo").is_some_and(|it| it.trim_start().starts_with("-->"));
        let around = code.get(code.partition_point(|(range, _)| range.end <= start));
        if let Some((_, is_indented)) = around.filter(|(range, _)| range.contains(&start)) {
            markers.indented.extend((*is_indented && command.is_some()).then_some(line));
            continue;
        }
        match (command, open.take()) {
            (_, Some(passage)) if closes => {
                let end = text.len() - rest.split_once("-->").map_or(0, |(_, after)| after.len());
                let (range, whole) = (passage.range.start..start, passage.whole.start..end);
                markers.passages.push(Passage { range, whole, ..passage })
            }
            // No result holds a comment: this is the author's text, which must not be replaced.
            (_, Some(unclosed)) => return Err((unclosed.line, UNCLOSED)),
            (Some(rest), None) => {
                let (command, after) = (rest.split_once("-->"))
                    .filter(|(command, _)| !command.contains("<!--"))
                    .ok_or((line, "il manque « --> » à la fin de cette marque"))?;
                let (from, margin) = (text.len() - after.len(), margin(&text[..start]));
                let (command, range, whole) = (command.trim(), from..from, start..from);
                open = Some(Passage { line, command, range, whole, margin });
            }
            _ if closes => return Err((line, "aucun « <!-- algo: … --> » n'ouvre ce passage")),
            _ => markers.notes.push(start),
        }
    }
    open.map_or(Ok(markers), |unclosed| Err((unclosed.line, UNCLOSED)))
}

/// The pieces of code, in order, each with whether only its indent makes it code.
fn code_in(text: &str) -> Vec<(Range<usize>, bool)> {
    let code = |(event, range)| match event {
        Event::Code(_) => Some((range, false)),
        Event::Start(Tag::CodeBlock(kind)) => Some((range, kind.is_indented())),
        _ => None,
    };
    Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter().filter_map(code).collect()
}

fn margin(before: &str) -> Option<String> {
    let start = before.rsplit('\n').next().unwrap_or_default().trim_start_matches('\u{feff}');
    let is_mark = |c: char| c.is_ascii_digit() || " \t>-*+.)".contains(c);
    let blank = |c: char| if c == '>' || c == '\t' { c } else { ' ' };
    start.chars().all(is_mark).then(|| start.chars().map(blank).collect())
}

impl Passage<'_> {
    /// `ligne 3 : steps table.algo`.
    pub fn place(&self) -> String {
        format!("ligne {} : {}", self.line, printable(&shorten(self.command, 100)))
    }

    /// The lines of the contents, without their margin or the blank ones around them.
    pub fn lines<'c>(&self, contents: &'c str) -> Vec<&'c str> {
        let margin = self.margin.as_deref().unwrap_or_default();
        let bare = |line: &'c str| {
            line.strip_prefix(margin).or(line.strip_prefix(margin.trim_end())).unwrap_or(line)
        };
        let mut lines: Vec<&str> =
            contents.trim().lines().map(|line| bare(line).trim_end()).collect();
        lines.drain(..lines.iter().take_while(|line| line.is_empty()).count());
        while lines.pop_if(|line| line.is_empty()).is_some() {}
        lines
    }

    /// What replaces `present`. `None` if that cannot stand inside a sentence.
    pub fn filled(&self, present: &str, printed: &Printed, line_end: &str) -> Option<String> {
        // Between markers on lines of their own, a result has its own lines too.
        let apart = if present.contains('\n') { self.margin.as_deref() } else { None };
        let in_sentence = |short: &str| match present.trim() {
            "" => [short, present].concat(),
            old => present.replacen(old, short, 1),
        };
        let block = match (printed, apart) {
            // The author's own way to group digits is kept.
            (Printed::Number(number), _) if digits(present) == number.to_string() => {
                return Some(present.into());
            }
            (Printed::Number(number), None) => return Some(in_sentence(&number.to_string())),
            (Printed::Verbatim(text, _), None) if !text.trim().contains('\n') => {
                return Some(in_sentence(&markdown(text.trim())));
            }
            (Printed::Number(number), Some(margin)) => {
                return Some(format!("{line_end}{margin}{number}{line_end}{margin}"));
            }
            (Printed::Verbatim(text, language), _) => fenced(text, language),
            (Printed::Nothing, _) => {
                let (_, last_line) = present.rsplit_once('\n')?;
                let is_closed_apart = last_line.chars().all(|c| " \t>".contains(c));
                return (apart.is_some() && is_closed_apart).then(|| present.into());
            }
            (Printed::Markdown(text) | Printed::Svg(text), _) => text.trim_end().into(),
        };
        let margin = self.margin.as_deref()?;
        if block.is_empty() {
            return Some([line_end, margin].concat());
        }
        // Some converters only see a table or a list between blank lines.
        let lines = [""].into_iter().chain(block.lines()).chain([""]);
        let indented = |line: &str| match line {
            "" => format!("{line_end}{}", margin.trim_end()),
            _ => format!("{line_end}{margin}{line}"),
        };
        Some(lines.map(indented).collect::<String>() + line_end + margin)
    }
}

fn digits(text: &str) -> String {
    without_spaces(&text.replace("&nbsp;", ""))
}

/// Puts a text in a fence that nothing in it can close.
pub fn fenced(text: &str, language: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest + 1));
    format!("{fence}{language}\n{}\n{fence}", text.trim_end_matches('\n'))
}
