//! One document: its prose is written, and asks here for its links, its images and its blocks.

use super::blocks::{self, Blocks};
use super::contents::Document;
use super::draft::Draft;
use super::expansion::{Expansion, Insert};
use super::links::{Anchors, Link, embedded, local_path, slug};
use super::prose::{self, Host};
use super::so_far::SoFar;
use crate::base::files::joined;
use crate::base::french::{printable, quote};
use crate::compile::session::{Mode, Settings};
use crate::run::Figure;
use crate::teach::case::capped;
use crate::teach::handle::FileHandle;
use crate::teach::handout::Live;
use crate::teach::page::code::escape;
use crate::value::digest::fingerprint;

pub struct Context<'c, F> {
    pub top: &'c F,
    pub anchors: &'c Anchors,
    pub settings: Settings,
}

/// A chapter, or the contents, in HTML.
pub struct Article {
    pub id: String,
    pub title: String,
    pub html: String,
}

struct Chapter<'c, F> {
    document: &'c Document<F>,
    context: &'c Context<'c, F>,
    draft: &'c mut Draft,
    expansion: Expansion,
    blocks: Blocks,
}

pub fn write<F: FileHandle>(
    document: &Document<F>,
    context: &Context<F>,
    draft: &mut Draft,
) -> Article {
    let expansion = Expansion::new(document, context.settings, draft);
    let (text, id) = (expansion.text.clone(), context.anchors.of(&document.path));
    let blocks = Blocks::new(&document.path);
    match prose::write(&text, id, &mut Chapter { document, context, draft, expansion, blocks }) {
        (Some(title), html) => Article { id: id.into(), title, html },
        (None, html) => {
            let title = document.file.stem();
            Article { id: id.into(), html: format!("<h1>{}</h1>{html}", escape(&title)), title }
        }
    }
}

impl<F> Chapter<'_, F> {
    fn place(&self, offset: usize) -> String {
        format!("{}, ligne {}", self.document.path, self.expansion.line_at(offset))
    }

    fn add_block(&mut self, live: Live, has_caption: bool, before: &mut SoFar) -> String {
        let drawn = self.blocks.draw(live, self.draft.blocks.len(), has_caption, before);
        let offer = drawn.offer.map(|mut offer| {
            offer.figure.rename(joined(&self.document.path, &offer.figure.name));
            offer
        });
        self.draft.blocks.push((drawn.role, offer));
        drawn.html
    }
}

impl<F: FileHandle> Host for Chapter<'_, F> {
    fn refuse(&mut self, offset: usize, reason: &str) {
        self.draft.errors.push(format!("{} : {reason}", self.place(offset)));
    }

    fn remark(&mut self, offset: usize, remark: &str) {
        self.draft.remarks.push(format!("{} : {remark}.", self.place(offset)));
    }

    fn link(&mut self, offset: usize, address: &str) -> Option<String> {
        let (kept, remark) = match self.context.anchors.resolve(&self.document.path, address) {
            Link::Web => return Some(address.into()),
            Link::Inside(id) => {
                self.draft.links.push((self.place(offset), id.clone()));
                return Some(format!("#{id}"));
            }
            Link::Beside => {
                (Some(address.into()), "ne marche que si ce fichier est publié avec la page")
            }
            Link::OtherChapter => (None, "est retiré : ce chapitre n'est pas dans la page"),
            Link::Refused => (None, "est retiré : une page n'ouvre pas cette sorte d'adresse"),
        };
        self.remark(offset, &format!("le lien vers {} {remark}", quote(&printable(address))));
        kept
    }

    fn image(&self, address: &str) -> Option<Result<String, String>> {
        Some(embedded(self.context.top, &local_path(&self.document.path, address)?))
    }

    fn comment(&mut self, comment: &str, before: &mut SoFar) -> String {
        match self.expansion.take(comment) {
            Some(Insert::Live(live)) => self.add_block(*live, true, before),
            Some(Insert::Listing(code)) => self.blocks.listing(&code),
            Some(Insert::Svg(svg)) => blocks::picture(&svg),
            None => String::new(),
        }
    }

    fn program(&mut self, offset: usize, code: &str) -> String {
        let (file, settings) = (&self.document.file, self.context.settings);
        // Its name comes from its text, so that a student's version outlasts a new block above it.
        let name = format!("{}-{}.algo", slug(&file.stem()), &fingerprint([code])[..6]);
        let mut figure = Figure::new(&name, code.as_bytes(), file.files(), settings, Mode::File);
        figure.budget = capped(figure.budget);
        let live = Live::figure(&figure, Vec::new(), Vec::new(), false);
        let stop = match &live {
            Live::Figure { run: Some(run), .. } => run.stop().filter(|_| !run.lacks_input()),
            _ => figure.first_error(),
        };
        if let Some(stop) = stop
            && !figure.directives.claims_stop(stop.code)
        {
            let message = printable(stop.message.trim_end_matches('.'));
            self.remark(offset, &format!("ce programme s'arrête sur une erreur. {message}"));
        }
        let place = self.place(offset);
        self.draft.show(&place, vec![("ce bloc".into(), code.into())], Some(&live));
        self.add_block(live, false, &mut SoFar::default())
    }
}
