//! A document's Markdown as a page shows it: with the fresh result of each marker, and without the
//! markers, the author's notes or the metadata.

use std::collections::HashSet;
use std::ops::Range;

use super::contents::Document;
use super::draft::Draft;
use crate::base::french::fold;
use crate::compile::session::Settings;
use crate::teach::handle::FileHandle;
use crate::teach::handout::{self, Filled, Live, MarkerRunner, Markers, Passage, Printed};

/// Ends a list or a paragraph, and shows nothing.
const SEPARATOR: &str = "<!-- -->";

#[derive(Default)]
pub struct Expansion {
    pub text: String,
    /// What a comment of the text stands for. Each is taken once it is written.
    inserts: Vec<Option<Insert>>,
    /// Where each stretch of the author's text starts, and its line in the document.
    starts: Vec<(usize, usize)>,
}

/// What stands in the place of a passage that is no mere text.
pub enum Insert {
    Live(Box<Live>),
    Listing(String),
    Svg(String),
}

impl Expansion {
    pub fn new<F: FileHandle>(
        Document { path, file, text }: &Document<F>,
        settings: Settings,
        draft: &mut Draft,
    ) -> Self {
        let mut expansion = Self::default();
        let found = handout::find(text).and_then(|Markers { passages, indented, notes }| {
            draft.remarks.extend(indented.iter().map(|line| {
                format!("{path}, ligne {line} : le retrait de cette marque en fait du code.")
            }));
            cuts(text, passages, &notes)
        });
        let cuts = match found {
            Ok(cuts) => cuts,
            Err((line, mistake)) => {
                draft.lose_a_block(format!("{path}, ligne {line} : {mistake}"));
                return expansion;
            }
        };
        let mut runner = MarkerRunner::new(file.clone(), settings, HashSet::new());
        let (mut from, mut line, mut stale) = (0, 1, 0_usize);
        for (range, passage) in cuts {
            expansion.copy(&text[from..range.start], line);
            line += text[from..range.end].matches('\n').count();
            from = range.end;
            let Some(passage) = passage else {
                // Before some text, a comment would keep the rest of its line from being Markdown.
                let ends_line = !range.is_empty() && text[from..].starts_with('\n');
                expansion.text += if ends_line { SEPARATOR } else { "" };
                continue;
            };
            let place = format!("{path}, {}", passage.place());
            match runner.fill(&passage, text) {
                Ok(mut filled) => {
                    stale += usize::from(filled.is_stale);
                    draft.show(&place, std::mem::take(&mut filled.shown), filled.live.as_ref());
                    expansion.add(filled);
                }
                Err(reason) => draft.lose_a_block(format!("{place}\n  {reason}")),
            }
        }
        expansion.copy(&text[from..], line);
        draft.stale.extend((stale > 0).then(|| (path.clone(), stale)));
        expansion
    }

    /// The line of the document that an offset of the text comes from.
    pub fn line_at(&self, offset: usize) -> usize {
        let (start, line) = self.starts[self.starts.partition_point(|it| it.0 <= offset) - 1];
        line + self.text[start..offset].matches('\n').count()
    }

    /// What a comment stands for, given what it says.
    pub fn take(&mut self, comment: &str) -> Option<Insert> {
        self.inserts.get_mut(comment.trim().parse::<usize>().ok()?)?.take()
    }

    fn copy(&mut self, stretch: &str, line: usize) {
        self.starts.push((self.text.len(), line));
        self.text += stretch;
    }

    fn add(&mut self, Filled { text, printed, live, .. }: Filled) {
        let insert = match (live, printed) {
            (Some(live), Printed::Nothing) => {
                // A list above must not join that of the choices.
                self.text.extend([SEPARATOR, &text]);
                Insert::Live(live.into())
            }
            (Some(live), _) => Insert::Live(live.into()),
            (_, Printed::Svg(svg)) => Insert::Svg(svg),
            (_, Printed::Verbatim(code, "algo")) if text.contains('\n') => Insert::Listing(code),
            _ => {
                // At the start of a line, `12. ` would open a list.
                let digit = text.chars().next().filter(char::is_ascii_digit);
                self.text.extend(digit.map(|digit| format!("&#{};", u32::from(digit))));
                self.text += &text[digit.map_or(0, char::len_utf8)..];
                return;
            }
        };
        self.text += &format!("<!-- {} -->", self.inserts.len());
        self.inserts.push(Some(insert));
    }
}

/// A stretch that does not stay as it is: a passage, or else something that is not published.
type Cut<'t> = (Range<usize>, Option<Passage<'t>>);

/// The cuts, in order. The error is a line, and what is wrong with the note there.
fn cuts<'t>(
    text: &str,
    passages: Vec<Passage<'t>>,
    notes: &[usize],
) -> Result<Vec<Cut<'t>>, (usize, &'static str)> {
    let mut cuts = Vec::from_iter(passages.into_iter().map(|it| (it.whole.clone(), Some(it))));
    for &start in notes {
        let note = text[start..].split_once("-->").map(|(note, _)| &note["<!".len()..]);
        let mistake = match note {
            None => "il manque « --> » à la fin de ce commentaire",
            Some(note) if note.contains("<!--") => {
                "un commentaire ne peut contenir ni marque ni autre commentaire"
            }
            Some(note) if fold(note).replace([' ', '-'], "").starts_with("algo:") => {
                "une marque commence par « <!-- algo: », en minuscules"
            }
            Some(note) => {
                cuts.push((start..start + "<!".len() + note.len() + "-->".len(), None));
                continue;
            }
        };
        return Err((1 + text[..start].matches('\n').count(), mistake));
    }
    let metadata = metadata(text);
    cuts.retain(|(range, _)| range.start >= metadata);
    cuts.push((0..metadata, None));
    cuts.sort_by_key(|(range, _)| (range.start, range.end));
    Ok(cuts)
}

/// The length of the block of YAML that a text starts with, or zero.
fn metadata(text: &str) -> usize {
    let mut lines = text.split_inclusive('\n');
    let is_key = |word: &str| {
        !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-".contains(c))
    };
    let second = lines.clone().nth(1).and_then(|line| line.split_once(':'));
    if lines.next() != Some("---\n") || !second.is_some_and(|(word, _)| is_key(word)) {
        return 0;
    }
    let mut length = "---\n".len();
    for line in lines.take_while(|line| !line.trim().is_empty()) {
        length += line.len();
        if matches!(line.trim_end(), "---" | "...") {
            return length;
        }
    }
    0
}
