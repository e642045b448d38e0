//! What a student typed in Moodle's editor, which Moodle exports as a page.

use html5gum::{Token, Tokenizer};

use super::MOODLE;
use crate::base::source::Decoded;
use crate::teach::handle::split_extension;

const BLOCKS: [&str; 12] =
    ["p", "div", "pre", "li", "tr", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"];

/// Whether a path, given by its names, is that of an online text.
pub fn is_at(names: &[String]) -> bool {
    names.last().is_some_and(|name| split_extension(name).1 == "html")
        && names.iter().any(|name| name.contains(&format!("{MOODLE}onlinetext")))
}

/// The lines that the page shows. Where it has blocks of code, the rest is only a message.
pub fn text(page: &[u8]) -> String {
    let (mut text, mut is_preformatted, mut is_hidden) = (String::new(), false, false);
    let mut code = String::new();
    let page = Decoded::new(page).text;
    for Ok(token) in Tokenizer::new(&*page) {
        let (name, opens) = match &token {
            Token::StartTag(tag) => (&tag.name, true),
            Token::EndTag(tag) => (&tag.name, false),
            Token::String(piece) if !is_hidden => {
                let piece = String::from_utf8_lossy(piece);
                let is_at_start = text.is_empty() || text.ends_with('\n');
                let piece = match is_preformatted {
                    true => piece.into_owned(),
                    false if is_at_start => {
                        piece.trim_start_matches(['\r', '\n']).replace(['\r', '\n'], " ")
                    }
                    false => piece.replace(['\r', '\n'], " "),
                };
                text += &piece.replace('\u{a0}', " ");
                continue;
            }
            _ => continue,
        };
        match &*String::from_utf8_lossy(name) {
            "br" => text.push('\n'),
            "sup" => text += if opens { "^(" } else { ")" },
            "title" | "style" | "script" => is_hidden = opens,
            name if BLOCKS.contains(&name) => {
                text.extend((!text.is_empty() && !text.ends_with('\n')).then_some('\n'));
                if name == "pre" && opens != is_preformatted {
                    // Each gathers its own lines, in turn.
                    std::mem::swap(&mut text, &mut code);
                    is_preformatted = opens;
                }
            }
            _ => {}
        }
    }
    if is_preformatted || code.trim().is_empty() { text } else { code }
}
