//! Format 1 of snapshots. Teachers keep these files for years: what this module writes is frozen.
//!
//! It shares no formatter with traces or messages, so that those can improve. `docs/guide.md`
//! describes the format.

pub mod file;
mod steps;
mod values;

use std::fmt::Write;

pub use steps::StepLog;

use crate::base::diagnostic::Code;
use crate::base::limits::format_1;
use crate::base::source::Span;
use crate::value::digest::Digest;

pub const FORMAT: u32 = 1;
/// The last line, by which a file that was cut short is known.
const END: &str = "fin de l'instantané";

/// One case of a figure, as it ran.
pub struct CaseRun {
    pub input: Vec<String>,
    pub output: String,
    pub steps: u64,
    pub calls: u64,
    /// The error or the budget that ended it, if one did.
    pub stop: Option<crate::base::diagnostic::Diagnostic>,
    pub trace: Vec<String>,
    /// Where each kept step stands in today's source. It is no part of the snapshot.
    pub places: Vec<Span>,
}

/// One case as a snapshot holds it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Section {
    pub input: String,
    pub ending: String,
    pub steps: String,
    pub output: Vec<String>,
    pub trace: Vec<String>,
}

impl CaseRun {
    pub fn section(&self) -> Section {
        let input: Vec<String> =
            self.input.iter().map(|line| format!("\"{}\"", escape(line))).collect();
        Section {
            input: if input.is_empty() { "aucune".into() } else { input.join(" ; ") },
            ending: match self.stop.as_ref().map(|stop| stop.code) {
                None => "normale".into(),
                Some(Code::Budget) => "budget".into(),
                Some(code) => format!("erreur {}", code.name()),
            },
            steps: self.steps.to_string(),
            output: output_lines(&self.output),
            trace: self.trace.clone(),
        }
    }
}

pub fn body(cases: &[CaseRun]) -> String {
    let mut body = format!("format {FORMAT}\n");
    for (index, case) in cases.iter().enumerate() {
        let Section { input, ending, steps, output, trace } = case.section();
        let _ =
            writeln!(body, "\ncas {}\nentrée : {input}\nfin : {ending}\npas : {steps}", index + 1);
        for (heading, lines) in [("sortie :", output), ("trace :", trace)] {
            let _ = writeln!(body, "{heading}");
            lines.iter().for_each(|line| _ = writeln!(body, "  {line}"));
        }
    }
    body + "\n" + END
}

/// The cases of a format 1 body; `None` if it is not one.
pub fn sections(body: &str) -> Option<Vec<Section>> {
    let mut lines = body.lines().skip(1).filter(|line| !line.is_empty()).peekable();
    let mut sections = Vec::new();
    while lines.next_if(|line| line.starts_with("cas ")).is_some() {
        let mut field = |name: &str| Some(lines.next()?.strip_prefix(name)?.to_owned());
        let (input, ending, steps) = (field("entrée : ")?, field("fin : ")?, field("pas : ")?);
        let mut list = |heading: &str| {
            lines.next_if_eq(&heading)?;
            Some(
                std::iter::from_fn(|| {
                    lines.next_if(|line| line.starts_with("  ")).map(|line| line[2..].to_owned())
                })
                .collect(),
            )
        };
        sections.push(Section {
            input,
            ending,
            steps,
            output: list("sortie :")?,
            trace: list("trace :")?,
        });
    }
    (lines.eq([END]) && !sections.is_empty()).then_some(sections)
}

fn output_lines(output: &str) -> Vec<String> {
    let mut pieces = output.split_inclusive('\n');
    let mut lines: Vec<String> = pieces.by_ref().take(format_1::LINES).map(output_line).collect();
    let rest = pieces.clone().map(str::len).sum::<usize>();
    if rest > 0 {
        lines.push(format!(
            "… et {} de plus {}",
            pieces.count(),
            fingerprint(&output[output.len() - rest..])
        ));
    } else if !output.is_empty() && !output.ends_with('\n') {
        lines.push("(sans retour à la ligne)".into());
    }
    lines
}

fn output_line(line: &str) -> String {
    let line = line.strip_suffix('\n').unwrap_or(line);
    match line.char_indices().nth(format_1::LINE_CHARACTERS) {
        Some((cut, _)) => format!("| {}… {}", escape(&line[..cut]), fingerprint(line)),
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

fn fingerprint(text: &str) -> String {
    let mut digest = Digest::new(0);
    digest.text(text);
    mark(digest.finish())
}

/// A digest as the snapshot shows it: its low 64 bits.
fn mark(digest: u128) -> String {
    format!("#{:016x}", digest as u64)
}
