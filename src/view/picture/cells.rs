//! What all the views need of a value's cells.

use std::collections::HashMap;

use unicode_width::UnicodeWidthStr;

use crate::base::french::{grouped, shorten};
use crate::base::limits;
use crate::run::record::Shape;
use crate::view::paint::Paint;
use crate::view::state::{NamedValue, Path};

/// Characters of a picture's text alternative.
const DESCRIPTION: usize = 600;

/// A cell as it is written in a picture, where a text has no quotes.
pub fn bare(shape: &Shape) -> &str {
    unquoted(shape.text())
}

pub fn unquoted(text: &str) -> &str {
    text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text)
}

pub fn number(shape: &Shape) -> Option<f64> {
    match shape.text() {
        "∞" => Some(f64::INFINITY),
        "-∞" => Some(f64::NEG_INFINITY),
        text => text.trim_start_matches('≈').parse().ok(),
    }
}

pub fn is_single(shape: &Shape) -> bool {
    matches!(shape, Shape::Text(_) | Shape::Unset)
}

/// The index or the key of each part.
pub fn keys(shape: &Shape) -> Vec<String> {
    match shape {
        Shape::Array { low, cells, .. } => {
            (low.parse().unwrap_or(1_i64)..).take(cells.len()).map(|it| it.to_string()).collect()
        }
        Shape::Dictionary { entries, .. } => {
            entries.iter().map(|(key, _)| unquoted(key).into()).collect()
        }
        _ => Vec::new(),
    }
}

/// Why a value is too large for a view. It follows « il faut ».
pub fn too_many() -> String {
    format!("au plus {} cases", grouped(limits::SCENE_CELLS as u64))
}

pub fn widest<'t>(texts: impl IntoIterator<Item = &'t str>) -> usize {
    texts.into_iter().map(UnicodeWidthStr::width).max().unwrap_or(0)
}

/// The fill and the edge of a part that was just written or read.
pub fn highlight(named: &NamedValue, part: &[usize]) -> Option<[Paint; 2]> {
    // To colour the whole picture would single out nothing.
    let has = |paths: &[Path]| paths.iter().any(|path| !path.is_empty() && part.starts_with(path));
    let written = has(&named.written).then_some([Paint::Written, Paint::WrittenEdge]);
    written.or(has(&named.read).then_some([Paint::Read, Paint::ReadEdge]))
}

/// The cursors at that depth which are on a cell: its offset, and their names.
pub fn cursors(named: &NamedValue, depth: usize) -> Vec<(usize, &str)> {
    let own = named.cursors.iter().filter(|cursor| cursor.depth == depth);
    own.filter_map(|cursor| Some((cursor.offset?, &*cursor.name))).collect()
}

/// The cursors at that depth, with one label for all those of a cell.
pub fn grouped_cursors(named: &NamedValue, depth: usize) -> Vec<(usize, String)> {
    let mut groups = Vec::<(usize, String)>::new();
    for (offset, name) in cursors(named, depth) {
        match groups.iter_mut().find(|group| group.0 == offset) {
            Some(group) => group.1.extend([",", name]),
            None => groups.push((offset, name.into())),
        }
    }
    groups
}

/// Tells equal items apart by their order, so that each can be followed as it moves.
#[derive(Default)]
pub struct Identities(HashMap<String, usize>);

impl Identities {
    pub fn of(&mut self, item: &str) -> String {
        let count = self.0.entry(item.into()).or_default();
        *count += 1;
        format!("{item}#{count}")
    }
}

/// A text alternative, from its heading and its items.
pub fn description(heading: &str, items: impl IntoIterator<Item = String>, link: &str) -> String {
    let items = Vec::from_iter(items.into_iter().take(DESCRIPTION)).join(link);
    format!(
        "{heading} : {}.",
        if items.is_empty() { "rien".into() } else { shorten(&items, DESCRIPTION) }
    )
}
