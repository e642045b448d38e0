//! The HTML that an author writes in Markdown. A few tags are written anew, without their
//! attributes, and any other stays text.

use html5gum::{Token, Tokenizer};

use crate::teach::page::code::escape;

#[rustfmt::skip]
const KEPT: [&str; 18] = [
    "b", "strong", "i", "em", "u", "s", "del", "ins", "sub", "sup", "kbd", "mark", "small", "code",
    "details", "summary", "br", "hr",
];
/// These only lay text out, and are dropped.
const WRAPPERS: [&str; 6] = ["p", "div", "center", "span", "figure", "figcaption"];

pub enum Piece {
    Html(String),
    Image { address: String, description: String, width: Option<u32> },
}

/// The tags that are open, so that none outlasts its chapter.
#[derive(Default)]
pub struct OpenTags(Vec<&'static str>);

impl OpenTags {
    /// `None` if the text has a tag that is not allowed.
    pub fn read(&mut self, html: &str) -> Option<Vec<Piece>> {
        let (mut open, mut pieces) = (self.0.clone(), Vec::new());
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        for Ok(token) in Tokenizer::new(html) {
            let (name, opens) = match &token {
                Token::String(piece) => {
                    pieces.push(Piece::Html(escape(&text(piece))));
                    continue;
                }
                Token::StartTag(tag) if *tag.name == b"img" => {
                    let attribute =
                        |name: &str| tag.attributes.get(name.as_bytes()).map(|it| text(it));
                    let width =
                        attribute("width").and_then(|it| it.trim_end_matches("px").parse().ok());
                    let (address, description) =
                        (attribute("src")?, attribute("alt").unwrap_or_default());
                    pieces.push(Piece::Image { address, description, width });
                    continue;
                }
                // `<b et c>` is more likely mathematics than a tag.
                Token::StartTag(tag) if tag.attributes.is_empty() || html.contains('=') => {
                    (text(&tag.name), true)
                }
                Token::EndTag(tag) => (text(&tag.name), false),
                _ => return None,
            };
            match KEPT.into_iter().find(|kept| *kept == name) {
                None if WRAPPERS.contains(&&*name) => {}
                None => return None,
                Some(name) if opens => {
                    open.extend((!matches!(name, "br" | "hr")).then_some(name));
                    pieces.push(Piece::Html(format!("<{name}>")));
                }
                Some(name) => {
                    let from = open.iter().rposition(|it| *it == name).unwrap_or(open.len());
                    pieces.push(Piece::Html(closers(open.drain(from..))));
                }
            }
        }
        self.0 = open;
        Some(pieces)
    }

    pub fn close_all(self) -> String {
        closers(self.0.into_iter())
    }
}

fn closers<'t>(tags: impl DoubleEndedIterator<Item = &'t str>) -> String {
    String::from_iter(tags.rev().flat_map(|tag| ["</", tag, ">"]))
}

/// Each stretch of some HTML between its comments, with the comment that follows it.
pub fn around_comments(html: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut rest = Some(html);
    std::iter::from_fn(move || {
        let (before, after) = rest?.split_once("<!--").unwrap_or((rest?, ""));
        let (comment, later) = after.split_once("-->").unzip();
        rest = later;
        Some((before, comment.unwrap_or_default()))
    })
}
