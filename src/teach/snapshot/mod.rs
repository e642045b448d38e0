//! Snapshots. Teachers keep these files for years: what this module writes in a format is frozen.
//!
//! It shares no formatter with traces or messages, so that those can improve.
//! `docs/scripts.md` describes the formats.

mod drawing;
pub mod file;
pub mod folders;
mod marks;
mod names;
mod ruler;
mod steps;
mod values;

use std::fmt::Write;
use std::hash::Hash;

use xxhash_rust::xxh3::Xxh3Default;

pub use marks::{Rulers, marks_in};
pub use steps::{StepLog, Trace};

use crate::base::diagnostic::Code;
use crate::base::limits::format_1;
use crate::run::Conclusion;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Format {
    First = 1,
    /// Adds the default input, an error's values, `vérifie` and rulers. Digests ignore types.
    Second = 2,
}

impl Format {
    pub const LATEST: Self = Self::Second;
}

/// What stands in the place of an input for a `vérifie`.
pub const CHECK: &str = "vérifie";

/// What a case runs.
#[derive(Clone, Copy)]
pub enum Subject<'s> {
    Program {
        input: &'s [String],
        is_default: bool,
    },
    /// The text of a `vérifie` is left out, as its spelling must not count.
    Check,
}

/// One case as a snapshot holds it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Section {
    pub input: String,
    pub is_default: bool,
    pub ending: String,
    pub steps: String,
    pub output: Vec<String>,
    pub trace: Vec<String>,
    pub rulers: Rulers,
}

/// The same for the cases of two snapshots only if they are the same.
pub fn fingerprint(cases: &[Section]) -> u128 {
    let mut hasher = Xxh3Default::new();
    for Section { input, is_default, ending, steps, output, trace, rulers: _ } in cases {
        (input, is_default, ending, steps, output, trace).hash(&mut hasher);
    }
    hasher.digest128()
}

impl Section {
    pub fn new(
        format: Format,
        subject: Subject,
        conclusion: &Conclusion,
        Trace { lines: trace, mut rulers, .. }: Trace,
    ) -> Self {
        let (stop, Conclusion { steps, output, canvas, .. }) = (conclusion.stop(), conclusion);
        let quoted = |line: &String| format!("\"{}\"", escape(line));
        let input = match subject {
            Subject::Program { input: [], .. } => "aucune".into(),
            Subject::Program { input, .. } => Vec::from_iter(input.iter().map(quoted)).join(" ; "),
            Subject::Check => CHECK.into(),
        };
        let is_second = format > Format::First;
        let ending = match stop {
            None => "normale".into(),
            Some(stop) if stop.code == Code::Budget => "budget".into(),
            Some(stop) if is_second && !stop.culprits.is_empty() => {
                format!("erreur {} ({})", stop.code.name(), escape(&stop.culprits))
            }
            Some(stop) => format!("erreur {}", stop.code.name()),
        };
        let is_default = is_second && matches!(subject, Subject::Program { is_default: true, .. });
        let mut output = output_lines(output, format, &mut rulers);
        output.extend(drawing::summary(canvas.visible(), &mut rulers));
        Self { input, is_default, ending, steps: steps.to_string(), output, trace, rulers }
    }
}

fn output_lines(output: &str, format: Format, rulers: &mut Rulers) -> Vec<String> {
    let mut pieces = output.split_inclusive('\n');
    let first = pieces.by_ref().take(format_1::LINES);
    let mut lines: Vec<String> = first.map(|line| output_line(line, format, rulers)).collect();
    let rest = pieces.clone().map(str::len).sum::<usize>();
    if rest > 0 {
        let mark = rulers.mark_text(&output[output.len() - rest..], pieces.clone());
        lines.push(format!("… et {} de plus {mark}", pieces.count()));
    } else if !output.is_empty() && !output.ends_with('\n') {
        lines.push("(sans retour à la ligne)".into());
    }
    lines
}

fn output_line(line: &str, format: Format, rulers: &mut Rulers) -> String {
    let line = line.strip_suffix('\n').unwrap_or(line);
    match line.char_indices().nth(format_1::LINE_CHARACTERS) {
        Some((cut, _)) => format!("| {}… {}", escape(&line[..cut]), rulers.mark_line(line, format)),
        None if line.is_empty() => "|".into(),
        None => {
            let text = line.trim_end_matches(' ');
            format!("| {}{}", escape(text), "␣".repeat(line.len() - text.len()))
        }
    }
}

/// Writes out what would not show, or what an editor would take for the end of a line.
fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\\' => escaped.push_str("\\\\"),
            '\n' => escaped.push_str("\\n"),
            '\t' => escaped.push_str("\\t"),
            '\0'..='\x1f'
            | '\x7f'..='\u{a0}'
            | '\u{ad}'
            | '\u{1680}'
            | '\u{2000}'..='\u{200f}'
            | '\u{2028}'..='\u{202f}'
            | '\u{205f}'..='\u{206f}'
            | '\u{3000}'
            | '\u{feff}'
            | '␣' => drop(write!(escaped, "\\u{{{:x}}}", u32::from(character))),
            _ => escaped.push(character),
        }
    }
    escaped
}
