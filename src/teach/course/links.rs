//! Where a chapter's links lead, and what its images hold. No address can run a script.

use std::collections::{HashMap, HashSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;

use crate::base::files::joined;
use crate::base::french::{printable, quote, size};
use crate::base::limits;
use crate::base::source::normalize;
use crate::teach::handle::{FileHandle, is_markdown_name, split_extension};
use crate::teach::handout::locate;

/// The identifier of the contents. Every other starts with it, and so spares the application's.
pub const HOME: &str = "cours";

const SCHEMES: [&str; 4] = ["http", "https", "mailto", "tel"];
const IMAGES: [(&str, &str); 7] = [
    ("png", "png"),
    ("jpg", "jpeg"),
    ("jpeg", "jpeg"),
    ("gif", "gif"),
    ("webp", "webp"),
    ("avif", "avif"),
    ("svg", "svg+xml"),
];

pub enum Link {
    Web,
    /// To the element of the page that has this identifier.
    Inside(String),
    /// To a file that the page does not hold.
    Beside,
    /// To a document that is no chapter of the page.
    OtherChapter,
    /// To an address that could run a script.
    Refused,
}

/// The identifier of each document's article, by its path.
pub struct Anchors(HashMap<String, String>);

impl Anchors {
    pub fn new<'p>(chapters: impl Iterator<Item = &'p str>, contents: Option<&str>) -> Self {
        let mut taken = HashSet::new();
        let id = |path: &str| {
            let name = slug(&split_extension(path).0.replace('/', " "));
            (path.into(), unique(format!("{HOME}/{name}"), &mut taken))
        };
        Self(chapters.map(id).chain(contents.map(|path| (path.into(), HOME.into()))).collect())
    }

    pub fn of(&self, path: &str) -> &str {
        self.0.get(path).map_or(HOME, String::as_str)
    }

    /// Where a link of the document at `from` leads.
    pub fn resolve(&self, from: &str, address: &str) -> Link {
        let path = match scheme(address) {
            Some(scheme) if SCHEMES.contains(&&*scheme.to_lowercase()) => return Link::Web,
            Some(_) => return Link::Refused,
            None if address.starts_with('#') => from.into(),
            None => match local_path(from, address) {
                Some(path) => path,
                None => return Link::Web,
            },
        };
        let section = address.split_once('#').map(|(_, section)| slug(&decoded(section)));
        match (self.0.get(&path), section.filter(|section| !section.is_empty())) {
            (Some(id), Some(section)) => Link::Inside(format!("{id}/{section}")),
            (Some(id), None) => Link::Inside(id.clone()),
            (None, _) if is_markdown_name(&path) => Link::OtherChapter,
            (None, _) => Link::Beside,
        }
    }
}

fn scheme(address: &str) -> Option<&str> {
    Some(address.split(['/', '?', '#']).next()?.split_once(':')?.0)
}

fn decoded(address: &str) -> String {
    normalize(&percent_decode_str(address).decode_utf8_lossy())
}

/// The path from the top of the course of what the document at `from` links to, if that is a file.
pub fn local_path(from: &str, address: &str) -> Option<String> {
    let name = address.split(['?', '#']).next().filter(|name| !name.is_empty())?;
    (scheme(name).is_none() && !name.starts_with("//")).then(|| joined(from, &decoded(name)))
}

/// The anchor that forges give to a heading, so that the same links work there and in the page.
pub fn slug(heading: &str) -> String {
    let kept = heading.chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
    String::from_iter(kept).to_lowercase().replace(' ', "-")
}

/// The identifier itself, or the first of `id-1`, `id-2`… that is not taken.
pub fn unique(id: String, taken: &mut HashSet<String>) -> String {
    let mut free = id.clone();
    for rank in 1.. {
        if taken.insert(free.clone()) {
            break;
        }
        free = format!("{id}-{rank}");
    }
    free
}

/// An address that holds the image at `path`. The error is in French.
pub fn embedded<F: FileHandle>(top: &F, path: &str) -> Result<String, String> {
    let (file, name) = (locate(top, path)?, quote(&printable(path)));
    let format = IMAGES.iter().find(|(extension, _)| file.has_extension(&[extension]));
    let (_, format) =
        format.ok_or(format!("{name} n'est pas une image PNG, JPEG, GIF, WebP ou SVG."))?;
    match file.read(limits::IMAGE_BYTES)? {
        bytes if bytes.len() <= limits::IMAGE_BYTES => Ok(data(format, &bytes)),
        _ => Err(format!("L'image {name} dépasse {}.", size(limits::IMAGE_BYTES))),
    }
}

/// As the source of an `<img>`, even an SVG runs no script.
pub fn data(format: &str, bytes: &[u8]) -> String {
    format!("data:image/{format};base64,{}", BASE64_STANDARD.encode(bytes))
}
