//! Makes the text of a page from chapters, which are handouts.
//!
//! Each marker is carried out again, so a page never shows a stale result. Everything is written
//! as HTML that reads without JavaScript; the page's script only adds the buttons.

mod blocks;
mod chapter;
mod contents;
mod draft;
mod expansion;
mod formula;
mod links;
mod prose;
mod raw;
mod so_far;

use std::collections::HashSet;
use std::fmt::Write;

use self::chapter::{Article, Context};
pub use self::contents::{CONTENTS, select};
use self::contents::{Document, Selection};
use self::draft::Draft;
use self::links::{Anchors, HOME};
use super::handle::FileHandle;
use super::page::Chapters;
use super::page::code::escape;
use crate::compile::session::Settings;

pub struct Course<F> {
    /// A file at the top of the course, which need not exist. Images are looked for beside it.
    pub top: F,
    /// The title that it takes if it has several chapters, and no contents of its own.
    pub name: String,
    pub selection: Selection<F>,
    pub settings: Settings,
    pub shows_solutions: bool,
}

impl<F: FileHandle> Course<F> {
    pub fn new(top: F, name: String, selection: Selection<F>) -> Self {
        Self { top, name, selection, settings: Settings::default(), shows_solutions: false }
    }

    /// The course that has this one chapter, at `path` from its top. The error is in French.
    pub fn of_chapter(top: F, path: String, file: F) -> Result<Self, String> {
        let chapters = vec![Document::read(path, file)?];
        let selection = Selection { contents: None, chapters, remark: None };
        Ok(Self::new(top, String::new(), selection))
    }

    /// Each error is in French, and names its file and its line.
    pub fn publish(&self) -> Result<Chapters, Vec<String>> {
        let (chapters, errors) = self.draft();
        if errors.is_empty() { Ok(chapters) } else { Err(errors) }
    }

    /// The chapters as far as they can be written, for their author alone, and their errors.
    pub fn draft(&self) -> (Chapters, Vec<String>) {
        let Selection { contents, chapters, remark } = &self.selection;
        let paths = chapters.iter().map(|chapter| &*chapter.path);
        let anchors = Anchors::new(paths, contents.as_ref().map(|contents| &*contents.path));
        let context = Context { top: &self.top, anchors: &anchors, settings: self.settings };
        let mut draft = Draft::default();
        let mut write = |document| chapter::write(document, &context, &mut draft);
        let home = contents.as_ref().map(&mut write);
        let articles = Vec::from_iter(chapters.iter().map(write));

        let solutions = draft.solutions();
        let Draft { blocks, mut errors, mut remarks, links, stale, lacks_a_block, .. } = draft;
        let has_solutions = !solutions.is_empty();
        errors.extend(solutions.into_iter().filter(|_| !self.shows_solutions));
        let home = home.or_else(|| (articles.len() > 1).then(|| listed(&self.name, &articles)));
        let title = home.iter().chain(&articles).next().map(|first| first.title.clone());
        let (title, html) = (title.unwrap_or_default(), bound(home.as_ref(), &articles));
        let ids = html.split(" id=\"").filter_map(|rest| Some(rest.split_once('"')?.0));
        let ids = HashSet::<_>::from_iter(ids);
        let broken = links.iter().filter(|(_, id)| !ids.contains(&**id));
        remarks
            .extend(broken.map(|(place, _)| format!("{place} : un lien ne mène à aucun titre.")));
        remarks.extend(remark.clone());
        let count = articles.len();
        (
            Chapters { title, count, html, blocks, remarks, stale, lacks_a_block, has_solutions },
            errors,
        )
    }
}

/// The contents of a course that has written none.
fn listed(title: &str, articles: &[Article]) -> Article {
    let items = String::from_iter(articles.iter().map(|it| format!("<li>{}", link(it, "", ""))));
    let html = format!("<h1>{}</h1><ol>{items}</ol>", escape(title));
    Article { id: HOME.into(), title: title.into(), html }
}

fn link(Article { id, title, .. }: &Article, class: &str, before: &str) -> String {
    format!("<a href=\"#{}\" class=\"{class}\">{before}{}</a>", escape(id), escape(title))
}

/// All the articles, with the links that lead from each to the others.
fn bound(home: Option<&Article>, chapters: &[Article]) -> String {
    let mut html = String::new();
    let mut add = |article: &Article, class, before: &str, after: &str| {
        let (id, title) = (escape(&article.id), escape(&article.title));
        _ = write!(html, "<article id=\"{id}\" class=\"{class}\" aria-label=\"{title}\">");
        _ = writeln!(html, "<div class=\"way\">{before}</div>{}{after}</article>", article.html);
    };
    home.into_iter().for_each(|home| add(home, "contents", "", ""));
    let up = home.map_or(String::new(), |_| format!("<a href=\"#{HOME}\">Sommaire</a>"));
    for (rank, chapter) in chapters.iter().enumerate() {
        let previous =
            rank.checked_sub(1).map(|it| link(&chapters[it], "", "<small>Avant</small> "));
        let next = chapters.get(rank + 1).map(|next| link(next, "next", "<small>Ensuite</small> "));
        let links = String::from_iter(previous.into_iter().chain(next));
        add(chapter, "chapter", &up, &format!("<div class=\"neighbours\">{links}</div>"));
    }
    html
}
