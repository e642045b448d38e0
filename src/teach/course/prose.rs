//! Markdown to HTML, with tables, notes, formulas and French spaces.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd};

use super::formula::mathml;
use super::links::{slug, unique};
use super::raw::{OpenTags, Piece, around_comments};
use super::so_far::{SoFar, nesting, to_html};
use crate::base::french::{printable, quote, unbreakable};
use crate::teach::page::code::escape;

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_MATH)
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_GFM);
/// A chapter that has fewer sections needs no list of them.
const LISTED_SECTIONS: usize = 3;

/// What the text cannot settle alone. An offset is in that text, and a message is in French.
pub trait Host {
    fn refuse(&mut self, offset: usize, reason: &str);
    fn remark(&mut self, offset: usize, remark: &str);
    /// `None` if the link must go.
    fn link(&mut self, offset: usize, address: &str) -> Option<String>;
    /// `None` if the image is on the web.
    fn image(&self, address: &str) -> Option<Result<String, String>>;
    /// The HTML that a comment stands for.
    fn comment(&mut self, comment: &str, before: &mut SoFar) -> String;
    /// The HTML of an `algo` code block.
    fn program(&mut self, offset: usize, code: &str) -> String;
}

struct Writer<'w, 't> {
    host: &'w mut dyn Host,
    /// The identifier of the article, which those of its parts start with.
    id: &'w str,
    so_far: SoFar<'t>,
    open_tags: OpenTags,
    anchors: HashSet<String>,
    notes: HashMap<String, usize>,
    title: Option<String>,
    /// A link to each section, and where the first one starts.
    sections: Vec<String>,
    first_section: usize,
}

/// The document's title, if it has one, and its HTML.
pub fn write(text: &str, id: &str, host: &mut dyn Host) -> (Option<String>, String) {
    let (so_far, open_tags, anchors, notes, title, sections, first_section) = Default::default();
    let mut writer =
        Writer { host, id, so_far, open_tags, anchors, notes, title, sections, first_section };
    let events = Parser::new_ext(text, OPTIONS).into_offset_iter();
    writer.add_all(&mut events.map(|(event, range)| (event, range.start)));

    let Writer { so_far: SoFar(mut events), open_tags, title, sections, first_section, .. } =
        writer;
    if sections.len() >= LISTED_SECTIONS {
        let list = format!("<ul class=\"sections\">{}</ul>", sections.concat());
        events.insert(first_section, Event::Html(list.into()));
    }
    (title, to_html(events) + &open_tags.close_all())
}

type Events<'e, 't> = &'e mut dyn Iterator<Item = (Event<'t>, usize)>;

/// The events of the element that has just started, without its end.
fn inside<'t>(events: Events<'_, 't>) -> Vec<(Event<'t>, usize)> {
    let mut depth = 1;
    let is_inside = |(event, _): &(Event, usize)| {
        depth += nesting(event);
        depth > 0
    };
    events.take_while(is_inside).collect()
}

fn text_of(events: &[(Event, usize)]) -> String {
    String::from_iter(events.iter().map(|(event, _)| match event {
        Event::Text(text) | Event::Code(text) | Event::InlineMath(text) | Event::Html(text) => text,
        Event::SoftBreak | Event::HardBreak => " ",
        _ => "",
    }))
}

impl<'t> Writer<'_, 't> {
    fn add_all(&mut self, events: Events<'_, 't>) {
        while let Some((event, offset)) = events.next() {
            let event = match event {
                Event::Text(text) => Event::Text(unbreakable(&text).into()),
                Event::FootnoteReference(name) => {
                    let (id, number) = self.note(&name);
                    Event::InlineHtml(format!("<sup><a href=\"#{id}\">{number}</a></sup>").into())
                }
                Event::Start(Tag::FootnoteDefinition(name)) => {
                    let (id, number) = self.note(&name);
                    Event::Html(
                        format!("<div class=\"footnote\" id=\"{id}\"><sup>{number}</sup>").into(),
                    )
                }
                Event::End(TagEnd::FootnoteDefinition) => Event::Html("</div>".into()),
                Event::InlineMath(latex) => self.formula(offset, &latex, false),
                Event::DisplayMath(latex) => self.formula(offset, &latex, true),
                other => {
                    self.add_element(other, offset, events);
                    continue;
                }
            };
            self.so_far.0.push(event);
        }
    }

    /// The identifier and the number of a footnote. A question's wording is written apart, so the
    /// library's own count would start again there.
    fn note(&mut self, name: &str) -> (String, usize) {
        let next = self.notes.len() + 1;
        let number = *self.notes.entry(name.to_lowercase()).or_insert(next);
        (format!("{}/note-{number}", self.id), number)
    }

    fn add_element(&mut self, event: Event<'t>, offset: usize, events: Events<'_, 't>) {
        match event {
            Event::InlineHtml(html) => self.add_raw(offset, &html),
            Event::Start(Tag::HtmlBlock) => self.add_raw(offset, &text_of(&inside(events))),
            Event::Start(Tag::Heading { level, .. }) => self.add_heading(level, inside(events)),
            Event::Start(Tag::Image { dest_url, .. }) => {
                self.add_image(offset, &dest_url, &text_of(&inside(events)), None)
            }
            Event::Start(Tag::Link { link_type, dest_url, .. }) => {
                let scheme = if link_type == LinkType::Email { "mailto:" } else { "" };
                self.add_link(offset, &format!("{scheme}{dest_url}"), inside(events))
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                let code = text_of(&inside(events));
                let html = match kind {
                    CodeBlockKind::Fenced(info)
                        if info.split_whitespace().next() == Some("algo") =>
                    {
                        self.host.program(offset, &code)
                    }
                    _ => format!("<pre tabindex=\"0\">\n{}</pre>", escape(&code)),
                };
                self.so_far.add_html(html);
            }
            Event::Start(Tag::Table(_)) => {
                self.so_far.add_html("<div class=\"scrolls\" tabindex=\"0\">".into());
                self.so_far.0.push(event);
            }
            Event::End(TagEnd::Table) => {
                self.so_far.0.push(event);
                self.so_far.add_html("</div>".into());
            }
            other => self.so_far.0.push(other),
        }
    }

    fn add_heading(&mut self, level: HeadingLevel, content: Vec<(Event<'t>, usize)>) {
        let text = text_of(&content);
        let id = escape(&unique(format!("{}/{}", self.id, slug(&text)), &mut self.anchors));
        match level {
            HeadingLevel::H1 => _ = self.title.get_or_insert(text),
            HeadingLevel::H2 => {
                if self.sections.is_empty() {
                    self.first_section = self.so_far.0.len();
                }
                self.sections
                    .push(format!("<li><a href=\"#{id}\">{}</a>", escape(&unbreakable(&text))));
            }
            _ => {}
        }
        self.so_far.add_html(format!("<{level} id=\"{id}\">"));
        self.add_all(&mut content.into_iter());
        self.so_far.add_html(format!("</{level}>\n"));
    }

    fn add_link(&mut self, offset: usize, address: &str, content: Vec<(Event<'t>, usize)>) {
        let address = self.host.link(offset, address);
        if let Some(address) = &address {
            self.so_far.add_inline(format!("<a href=\"{}\">", escape(address)));
        }
        self.add_all(&mut content.into_iter());
        self.so_far.add_inline(address.map_or("", |_| "</a>").into());
    }

    fn add_image(&mut self, offset: usize, address: &str, description: &str, width: Option<u32>) {
        match self.host.image(address) {
            Some(Ok(source)) => {
                let mut html = format!("<img src=\"{source}\" alt=\"{}\"", escape(description));
                width.into_iter().for_each(|width| _ = write!(html, " width=\"{width}\""));
                self.so_far.add_inline(html + ">");
            }
            Some(Err(reason)) => self.host.refuse(offset, &reason),
            None => {
                let remark =
                    "une page ne va rien chercher en ligne, et cette image devient un lien";
                self.host.remark(offset, remark);
                let label = if description.is_empty() { "image" } else { description };
                self.add_link(
                    offset,
                    address,
                    vec![(Event::Text(label.to_owned().into()), offset)],
                );
            }
        }
    }

    fn add_raw(&mut self, offset: usize, html: &str) {
        for (stretch, comment) in around_comments(html) {
            if !stretch.trim().is_empty() {
                self.add_tags(offset, stretch);
            }
            let html = self.host.comment(comment, &mut self.so_far);
            self.so_far.add_html(html);
        }
    }

    fn add_tags(&mut self, offset: usize, html: &str) {
        let Some(pieces) = self.open_tags.read(html) else {
            let start = quote(&printable(html.trim().lines().next().unwrap_or_default()));
            self.host.remark(
                offset,
                &format!("{start} reste du texte, car une page n'accepte pas ce HTML"),
            );
            return self.so_far.add_inline(escape(html));
        };
        for piece in pieces {
            match piece {
                Piece::Html(html) => self.so_far.add_inline(html),
                Piece::Image { address, description, width } => {
                    self.add_image(offset, &address, &description, width)
                }
            }
        }
    }

    fn formula(&mut self, offset: usize, latex: &str, is_apart: bool) -> Event<'t> {
        let html = mathml(latex, is_apart).map_err(|reason| self.host.refuse(offset, &reason));
        Event::InlineHtml(html.unwrap_or_default().into())
    }
}
