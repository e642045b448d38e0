//! Whether a `TantQue` ends a `Faire`, rather than opening a loop inside it.

use crate::base::limits;
use crate::syntax::part::Part;
use crate::syntax::token::{Closer, Tok};

/// For the `TantQue` at `index`, in a `Faire` at `header`, inside so many other `TantQue`.
pub fn is_ended(parts: &[Part], header: usize, index: usize, open_loops: usize) -> bool {
    let next = parts.get(index + 1);
    let has_link = next.is_some_and(|next| {
        next.head == Tok::Then || (matches!(next.head, Tok::Do | Tok::Begin) && !next.starts_line)
    });
    let is_deeper = parts[index].indent > parts[header].indent;
    let has_body = next.is_some_and(|next| next.indent > parts[index].indent);
    !(has_link || (is_deeper && has_body) || has_closer_ahead(&parts[index..], open_loops))
}

/// Whether a `FinTantQue` is left for the first part, once the other loops have theirs.
fn has_closer_ahead(parts: &[Part], open_loops: usize) -> bool {
    let (mut loops, mut repetitions, mut spare) = (0_usize, 0_usize, 0);
    for index in (1..parts.len()).take(limits::CLOSER_LOOKAHEAD) {
        let has_link =
            parts.get(index + 1).is_some_and(|next| next.head == Tok::Do && !next.starts_line);
        let after_header = matches!(parts[index - 1].head, Tok::While | Tok::For | Tok::Switch);
        match parts[index].head {
            Tok::Do if !after_header => repetitions += 1,
            Tok::While if !has_link && repetitions > 0 => repetitions -= 1,
            Tok::While => loops += 1,
            Tok::End(Closer::While) if loops > 0 => loops -= 1,
            Tok::End(Closer::While) => spare += 1,
            _ => {}
        }
        if spare > open_loops {
            return true;
        }
    }
    false
}
