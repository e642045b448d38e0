//! Says where two abbreviated things differ, from their rulers.

use std::ops::RangeInclusive;

use crate::teach::snapshot::{Section, marks_in};

/// Two lines of snapshots that are the same up to a digest.
pub struct Abbreviated<'l> {
    /// All that stands before the digest.
    start: &'l str,
    /// The items, from 1, among which is the first that differs. `None` without rulers.
    pub items: Option<RangeInclusive<u64>>,
    lengths: Option<[u64; 2]>,
}

impl<'l> Abbreviated<'l> {
    /// From the first digests that differ in a line of each section.
    pub fn between(old: (&Section, &str), new: (&Section, &'l str)) -> Option<Self> {
        let mut pairs = marks_in(old.1).zip(marks_in(new.1));
        let ((_, old_mark), (start, new_mark)) = pairs.find(|(old, new)| old.1 != new.1)?;
        let rulers = old.0.rulers.of(old_mark).zip(new.0.rulers.of(new_mark));
        Some(Self {
            start,
            items: rulers.map(|(old, new)| old.parting(new)),
            lengths: rulers.map(|(old, new)| [old.items, new.items]),
        })
    }

    /// A sentence about a long value or a long line, unless its visible start already differs.
    pub fn in_words(&self, old_line: &str) -> Option<String> {
        if !old_line.starts_with(self.start) {
            return None;
        }
        // The value starts after the last arrow, bracket or word that leads to one.
        let opening = ["← ", "(", "résultat ", ": "]
            .iter()
            .filter_map(|lead| self.start.rfind(lead).map(|at| at + lead.len()));
        let value = &self.start[opening.max().unwrap_or(0)..];
        let is_array =
            !self.start.starts_with('|') && value.contains('[') && !value.starts_with('"');
        let (one, several) =
            if is_array { ("à la case", "cases") } else { ("au caractère", "caractères") };
        let (Some(items), Some([before, after])) = (&self.items, self.lengths) else {
            return Some("la différence est dans la partie abrégée, après « … »".into());
        };
        let lengths = match before == after {
            true => format!("sur {after}"),
            false => format!("(longueur : {before} → {after})"),
        };
        Some(format!(
            "dans la partie abrégée, la différence commence {} {lengths}",
            within(items, 0, one, several)
        ))
    }
}

/// `au pas 3`, or `entre les pas 3 et 8`, counting from `offset + 1`.
pub fn within(items: &RangeInclusive<u64>, offset: u64, one: &str, several: &str) -> String {
    match (offset + items.start(), offset + items.end()) {
        (first, last) if first == last => format!("{one} {first}"),
        (first, last) => format!("entre les {several} {first} et {last}"),
    }
}
