//! What a snapshot's file holds: a body under the header that insta reads too.

use std::fmt::Write;

use super::ruler::Ruler;
use super::{Format, Rulers, Section};
use crate::base::source::Decoded;

/// The last line, by which a file that was cut short is known.
const END: &str = "fin de l'instantané";
/// What stands before the input of a case, unless it is the default one.
const INPUT: &str = "entrée : ";
const DEFAULT_INPUT: &str = "entrée par défaut : ";

pub enum Stored {
    Missing,
    /// The file cannot be read, and the message says why in French.
    Unreadable(String),
    Damaged,
    Newer(u32),
    Cases(Format, Vec<Section>),
}

impl Stored {
    pub fn parse(bytes: &[u8]) -> Self {
        let decoded = Decoded::new(bytes);
        if !decoded.is_certain() {
            return Self::Damaged;
        }
        // An editor, git or PowerShell may have changed the encoding's form, or the line ends.
        let text = decoded.text.replace("\r\n", "\n");
        let Some((_, body)) =
            text.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---\n"))
        else {
            return Self::Damaged;
        };
        let body = body.trim();
        let number = body.lines().next().and_then(|line| line.strip_prefix("format "));
        let format = match number.and_then(|number| number.trim().parse().ok()) {
            Some(1) => Format::First,
            Some(2) => Format::Second,
            Some(newer @ 3..) => return Self::Newer(newer),
            _ => return Self::Damaged,
        };
        sections(body).map_or(Self::Damaged, |sections| Self::Cases(format, sections))
    }

    pub fn format(&self) -> Option<Format> {
        if let Self::Cases(format, _) = self { Some(*format) } else { None }
    }
}

pub fn with_header(body: &str) -> String {
    format!("---\nsource: algo\n---\n{body}\n")
}

pub fn body<'s>(format: Format, sections: impl IntoIterator<Item = &'s Section>) -> String {
    let mut body = format!("format {}\n", format as u32);
    for (index, section) in sections.into_iter().enumerate() {
        let Section { input, is_default, ending, steps, output, trace, rulers } = section;
        let (number, label) = (index + 1, if *is_default { DEFAULT_INPUT } else { INPUT });
        let _ = writeln!(body, "\ncas {number}\n{label}{input}\nfin : {ending}\npas : {steps}");
        let rulers: Vec<String> =
            rulers.0.iter().map(|(mark, ruler)| format!("{mark} {ruler}")).collect();
        let has_rulers = format > Format::First && !rulers.is_empty();
        let lists = [("sortie :", output), ("trace :", trace)].into_iter();
        for (heading, lines) in lists.chain(has_rulers.then_some(("repères :", &rulers))) {
            let _ = writeln!(body, "{heading}");
            lines.iter().for_each(|line| _ = writeln!(body, "  {line}"));
        }
    }
    body + "\n" + END
}

/// `None` if it is no body.
fn sections(body: &str) -> Option<Vec<Section>> {
    let mut lines = body.lines().skip(1).filter(|line| !line.is_empty()).peekable();
    let mut sections = Vec::new();
    while lines.next_if(|line| line.starts_with("cas ")).is_some() {
        let is_default = lines.peek()?.starts_with(DEFAULT_INPUT);
        let mut field = |name: &str| Some(lines.next()?.strip_prefix(name)?.to_owned());
        let input = field(if is_default { DEFAULT_INPUT } else { INPUT })?;
        let (ending, steps) = (field("fin : ")?, field("pas : ")?);
        let mut list = |heading: &str| {
            lines.next_if_eq(&heading)?;
            let next = || lines.next_if(|line| line.starts_with("  "));
            Some(std::iter::from_fn(next).map(|line| line[2..].to_owned()).collect::<Vec<_>>())
        };
        let (output, trace) = (list("sortie :")?, list("trace :")?);
        let ruler = |line: &String| {
            let (mark, ruler) = line.split_once(' ')?;
            Some((mark.to_owned(), Ruler::parse(ruler)?))
        };
        let rulers = Rulers(list("repères :").iter().flatten().filter_map(ruler).collect());
        sections.push(Section { input, is_default, ending, steps, output, trace, rulers });
    }
    (lines.eq([END]) && !sections.is_empty()).then_some(sections)
}
