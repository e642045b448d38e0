//! The lines of Python, with the program's comments and blank lines set among them.

use std::collections::BTreeMap;

use crate::base::french::visible;
use crate::ide::listing::{self, Role};
use crate::run::Written;

/// What is written above a row, where an empty line is a blank one, and beside it.
#[derive(Default)]
struct Note {
    above: Vec<String>,
    beside: Vec<String>,
}

#[derive(Default)]
pub struct Page {
    lines: Vec<String>,
    pub depth: usize,
    /// How many lines of code have been written.
    pub count: usize,
    /// What the file says of itself, before any code.
    pub heading: String,
    /// The notes that are not written yet, by where their row starts.
    notes: BTreeMap<u32, Note>,
    /// Where the definition being written starts. The notes before it belong to another.
    pub floor: u32,
    beside: Vec<String>,
}

fn comment(text: &str) -> String {
    let text = String::from_iter(text.chars().map(|c| if c == '\t' { ' ' } else { visible(c) }));
    // Python acts on `coding:` in its first two lines.
    let text = text.replace("coding:", "coding :").replace("coding=", "coding =");
    format!("# {}", text.strip_prefix(' ').unwrap_or(&text)).trim_end().into()
}

impl Page {
    pub fn new(written: Written) -> Self {
        let (sources, mut page) = (&written.figure.sources, Self::default());
        for source in sources.included().chain([sources.first()]) {
            let (mut above, mut is_first) = (Vec::new(), true);
            for row in listing::shown_rows(written, source) {
                above.extend(row.follows_blank.then(String::new));
                let comments = row.comments().map(comment);
                if row.role == Role::Comment {
                    above.extend(comments);
                    continue;
                }
                if row.role == Role::Frame {
                    above.push(comment(&String::from_iter(row.code().into_iter().map(|it| it.1))));
                    above.extend(comments.chain(is_first.then(String::new)));
                    continue;
                }
                if std::mem::take(&mut is_first) {
                    let end = above.iter().rposition(String::is_empty).map_or(0, |blank| blank + 1);
                    page.heading = Vec::from_iter(above.drain(..end)).join("\n").trim_end().into();
                }
                let note = page.notes.entry(row.span.start).or_default();
                note.above.append(&mut above);
                note.beside.extend(comments);
            }
            page.notes.entry(source.end()).or_default().above.append(&mut above);
        }
        page
    }

    /// Writes the notes up to a place. What is beside that place waits for its line.
    pub fn reach(&mut self, offset: u32) {
        let due =
            Vec::from_iter(self.notes.extract_if(self.floor.min(offset)..=offset, |_, _| true));
        for (_, Note { above, beside }) in due {
            self.settle();
            above.iter().for_each(|line| self.remark(line));
            self.beside = beside;
        }
    }

    /// Gives a line of their own to the comments that wait for one.
    pub fn settle(&mut self) {
        std::mem::take(&mut self.beside).iter().for_each(|line| self.remark(line));
    }

    /// A comment, or a blank line.
    pub fn remark(&mut self, line: &str) {
        match self.lines.last() {
            _ if !line.is_empty() => self.lines.push("    ".repeat(self.depth) + line),
            Some(last) if !last.is_empty() && !last.ends_with(':') => {
                self.lines.push(String::new())
            }
            _ => {}
        }
    }

    pub fn line(&mut self, code: impl AsRef<str>) {
        // A statement of several lines may have a comment beside each.
        if self.beside.len() > 1 {
            self.settle();
        }
        let margin = "    ".repeat(self.depth);
        let beside = String::from_iter(self.beside.drain(..).map(|comment| format!("  {comment}")));
        let code = code.as_ref().replace('\n', &format!("\n{margin}"));
        self.lines.push(format!("{margin}{code}{beside}"));
        self.count += 1;
    }

    /// Takes all that has been written.
    pub fn take(&mut self) -> String {
        self.settle();
        std::mem::take(&mut self.lines).join("\n").trim_matches('\n').into()
    }
}
