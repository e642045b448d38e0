//! The digests that stand for what a snapshot abbreviates, each with its ruler.

use super::Format;
use super::ruler::Ruler;
use crate::base::limits::format_2;
use crate::value::digest::Digest;

/// The rulers of one case, by the mark that they go with.
#[derive(Clone, Debug, Default)]
pub struct Rulers(pub Vec<(String, Ruler)>);

/// Rulers only locate a difference, so they never make two cases differ.
impl PartialEq for Rulers {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Rulers {
    pub fn of(&self, mark: &str) -> Option<&Ruler> {
        self.0.iter().find(|(known, _)| known == mark).map(|(_, ruler)| ruler)
    }

    /// The mark of what `digest` was fed, as the snapshot shows it: its low 64 bits.
    pub(super) fn mark(&mut self, digest: &mut Digest, ruler: Ruler) -> String {
        let mark = format!("#{:016x}", digest.finish() as u64);
        if ruler.items > 1 && self.of(&mark).is_none() {
            self.0.push((mark.clone(), ruler));
        }
        mark
    }

    /// Whether one more value or line may have a ruler. A case may abbreviate thousands.
    pub(super) fn has_room(&self, format: Format) -> bool {
        format > Format::First && self.0.len() < format_2::RULERS
    }

    /// The mark of a text, with a ruler along these pieces of it.
    pub(super) fn mark_text<'t>(
        &mut self,
        text: &str,
        pieces: impl Iterator<Item = &'t str>,
    ) -> String {
        let (mut digest, mut ruler) = (Digest::new(0), Ruler::default());
        for piece in pieces {
            digest.bytes(piece.as_bytes());
            ruler.advance(&mut digest);
        }
        digest.finish();
        digest.text(text);
        self.mark(&mut digest, ruler)
    }

    /// The mark of a line, with a ruler along its characters if there is room.
    pub(super) fn mark_line(&mut self, line: &str, format: Format) -> String {
        let measured = if self.has_room(format) { line } else { "" };
        self.mark_text(line, measured.split_inclusive(|_| true))
    }
}

/// The marks of a line of a snapshot, each with all that stands before it.
pub fn marks_in(line: &str) -> impl Iterator<Item = (&str, &str)> {
    line.match_indices('#').filter_map(|(at, _)| {
        let mark = line.get(at..at + 17)?;
        mark[1..].bytes().all(|byte| byte.is_ascii_hexdigit()).then(|| (&line[..at], mark))
    })
}
