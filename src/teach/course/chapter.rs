//! One document: its markers are carried out, then its Markdown is written around their results.

use std::collections::HashSet;

use super::blocks::{self, Blocks};
use super::contents::Document;
use super::links::{Anchors, embedded, local_path, slug};
use super::prose::{self, Host};
use super::written::Written;
use crate::base::files::joined;
use crate::base::french::{count, printable, quote};
use crate::compile::session::{Mode, Settings};
use crate::run::Figure;
use crate::teach::case::capped;
use crate::teach::handle::{FileHandle, split_extension};
use crate::teach::handout::{self, Filled, Live, MarkerRunner, ParseMarker, Printed};
use crate::teach::page::code::escape;
use crate::teach::page::{Offer, Role};
use crate::value::digest::fingerprint;

pub struct Context<'c, F> {
    pub top: &'c F,
    pub anchors: &'c Anchors,
    pub parse: ParseMarker,
    pub settings: Settings,
}

/// What the chapters have given so far, besides their text. Each message is in French.
#[derive(Default)]
pub struct Draft {
    pub blocks: Vec<(Role, Option<Offer>)>,
    pub errors: Vec<String>,
    pub remarks: Vec<String>,
    pub shown: Vec<Shown>,
    /// The texts that an exercise keeps from its students.
    pub withheld: HashSet<String>,
}

/// A file whose text goes in the page.
pub struct Shown {
    pub place: String,
    pub name: String,
    pub text: String,
}

/// A chapter, or the contents, in HTML.
pub struct Article {
    pub id: String,
    pub title: String,
    pub html: String,
}

/// What stands in the place of a passage that is no mere text.
enum Insert {
    Live(Box<Live>),
    Listing(String),
    Svg(String),
}

struct Writer<'w, F> {
    document: &'w Document<F>,
    context: &'w Context<'w, F>,
    draft: &'w mut Draft,
    /// Each is taken once it is written.
    inserts: Vec<Option<Insert>>,
    blocks: Blocks,
}

/// A document's text with the fresh result of each marker, and without the markers.
#[derive(Default)]
struct Expanded {
    text: String,
    /// Where each stretch of the author's text starts, and its line in the document.
    starts: Vec<(usize, usize)>,
}

impl Expanded {
    fn line_at(&self, offset: usize) -> usize {
        let (start, line) = self.starts[self.starts.partition_point(|it| it.0 <= offset) - 1];
        line + self.text[start..offset].matches('\n').count()
    }
}

pub fn write<F: FileHandle>(
    document: &Document<F>,
    context: &Context<F>,
    draft: &mut Draft,
) -> Article {
    let blocks = Blocks::new(&document.file.name());
    let mut writer = Writer { document, context, draft, inserts: Vec::new(), blocks };
    let (expanded, id) = (writer.expand(), context.anchors.of(&document.path));
    let (title, html) =
        prose::write(&expanded.text, id, &mut Placed { writer, expanded: &expanded });
    match title {
        Some(title) => Article { id: id.into(), title, html },
        None => {
            let title = document.file.stem();
            Article { id: id.into(), html: format!("<h1>{}</h1>{html}", escape(&title)), title }
        }
    }
}

impl<F: FileHandle> Writer<'_, F> {
    fn expand(&mut self) -> Expanded {
        let (Document { path, file, text }, Context { parse, settings, .. }) =
            (self.document, self.context);
        let mut expanded = Expanded { text: String::new(), starts: vec![(0, 1)] };
        let markers = match handout::find(text) {
            Ok(markers) => markers,
            Err((line, mistake)) => {
                self.draft.errors.push(format!("{path}, ligne {line} : {mistake}"));
                return expanded;
            }
        };
        self.draft.remarks.extend(markers.indented.iter().map(|line| {
            format!("{path}, ligne {line} : le retrait de cette marque en fait du code.")
        }));
        let mut runner = MarkerRunner::new(file.clone(), *parse, *settings, HashSet::new());
        let (mut from, mut stale) = (0, 0_usize);
        for passage in &markers.passages {
            expanded.text += &text[from..passage.whole.start];
            let place = format!("{path}, {}", passage.place());
            match runner.fill(passage, text) {
                Ok(filled) => {
                    stale += usize::from(filled.is_stale);
                    expanded.text += &self.take(filled, place);
                }
                Err(reason) => self.draft.errors.push(format!("{place}\n  {reason}")),
            }
            from = passage.whole.end;
            let line = passage.line + text[passage.whole.clone()].matches('\n').count();
            expanded.starts.push((expanded.text.len(), line));
        }
        expanded.text += &text[from..];
        self.draft.remarks.extend((stale > 0).then(|| {
            format!(
                "La page est à jour, mais {} a {} à récrire : algo test --update",
                quote(path),
                count(stale, "passage")
            )
        }));
        expanded
    }

    /// The Markdown that stands for a passage.
    fn take(&mut self, Filled { text, printed, live, shown, .. }: Filled, place: String) -> String {
        self.note_shown(&place, shown, live.as_ref());
        let own_text = if matches!(printed, Printed::Nothing) { text.as_str() } else { "" };
        let insert = match (live, printed) {
            (Some(live), _) => Insert::Live(live.into()),
            (_, Printed::Svg(svg)) => Insert::Svg(svg),
            (_, Printed::Verbatim(code, "algo")) if text.contains('\n') => Insert::Listing(code),
            _ => return text,
        };
        self.inserts.push(Some(insert));
        // No comment of the author's can look like this one, as it would have been a marker.
        format!("{own_text}<!-- algo: {} -->", self.inserts.len() - 1)
    }

    fn note_shown(&mut self, place: &str, mut files: Vec<(String, String)>, live: Option<&Live>) {
        let carried = live.and_then(Live::offer).into_iter().flat_map(Offer::texts);
        files.extend(carried.map(|(name, text)| (name.into(), text.into())));
        let shown = files.into_iter().map(|(name, text)| Shown { place: place.into(), name, text });
        self.draft.shown.extend(shown);
        if let Some(Live::Exercise { withheld, .. }) = live {
            self.draft.withheld.extend(withheld.iter().cloned());
        }
    }

    fn add_block(&mut self, live: Live, before: &mut Written, is_named: bool) -> String {
        let (path, rank) = (&self.document.path, self.draft.blocks.len());
        let block = self.blocks.write(live, rank, is_named, before);
        let offer = block.offer.map(|mut offer| {
            offer.figure.rename(joined(path, &offer.figure.name));
            offer
        });
        self.draft.blocks.push((block.role, offer));
        block.html
    }
}

/// A writer that knows the line of each offset.
struct Placed<'p, F> {
    writer: Writer<'p, F>,
    expanded: &'p Expanded,
}

impl<F> Placed<'_, F> {
    fn place(&self, offset: usize) -> String {
        format!("{}, ligne {}", self.writer.document.path, self.expanded.line_at(offset))
    }
}

impl<F: FileHandle> Host for Placed<'_, F> {
    fn refuse(&mut self, offset: usize, reason: &str) {
        self.writer.draft.errors.push(format!("{} : {reason}", self.place(offset)));
    }

    fn remark(&mut self, offset: usize, remark: &str) {
        self.writer.draft.remarks.push(format!("{} : {remark}.", self.place(offset)));
    }

    fn link(&self, address: &str) -> Result<String, String> {
        self.writer.context.anchors.resolve(&self.writer.document.path, address)
    }

    fn image(&self, address: &str) -> Option<Result<String, String>> {
        let path = local_path(&self.writer.document.path, address)?;
        Some(embedded(self.writer.context.top, &path))
    }

    fn comment(&mut self, comment: &str, before: &mut Written) -> String {
        let rank =
            comment.trim().strip_prefix("algo: ").and_then(|rank| rank.parse::<usize>().ok());
        match rank.and_then(|rank| self.writer.inserts.get_mut(rank)?.take()) {
            Some(Insert::Live(live)) => self.writer.add_block(*live, before, true),
            Some(Insert::Listing(code)) => self.writer.blocks.listing(&code),
            Some(Insert::Svg(svg)) => blocks::picture(&svg),
            None => String::new(),
        }
    }

    fn program(&mut self, offset: usize, code: &str) -> String {
        let (Document { file, .. }, settings) =
            (self.writer.document, self.writer.context.settings);
        // Its name comes from its text, so that a student's version outlasts a new block above it.
        let stem = slug(split_extension(&file.name()).0);
        let name = format!("{stem}-{}.algo", &fingerprint([code])[..6]);
        let mut figure = Figure::new(&name, code.as_bytes(), file.files(), settings, Mode::File);
        figure.budget = capped(figure.budget);
        let live = Live::figure(&figure, Vec::new(), Vec::new(), false);
        let stop = match &live {
            Live::Figure { run: Some(run), .. } => run.stop().filter(|_| !run.lacks_input()),
            _ => figure.first_error(),
        };
        if let Some(stop) =
            stop.filter(|stop| !figure.directives.cases.iter().any(|it| it.claims_stop(stop.code)))
        {
            let message = printable(stop.message.trim_end_matches('.'));
            self.remark(offset, &format!("ce programme s'arrête sur une erreur. {message}"));
        }
        self.writer.note_shown(
            &self.place(offset),
            vec![("ce bloc".into(), code.into())],
            Some(&live),
        );
        self.writer.add_block(live, &mut Written::default(), false)
    }
}
