//! Whether a block that has no closer ends before some part.

use super::open::Open;
use super::{Ending, Omits};
use crate::base::diagnostic::BlockKind;
use crate::base::limits;
use crate::syntax::part::{Begins, Part};
use crate::syntax::token::{Closer, Tok};

/// How the innermost block ends just before the part at `index`, if it does. Past the last part,
/// or at the next routine's header, `is_final` tells that no block goes on.
pub fn ending(
    open: &Open,
    parts: &[Part],
    index: usize,
    omits: Omits,
    is_final: bool,
) -> Option<Ending> {
    if omits == Omits::Nothing || open.kind.ends_on_a_test() {
        return None;
    }
    let next = parts.get(index).filter(|_| !is_final);
    let is_headed = open.begun.is_some_and(|at| parts[at].begins == Begins::Instructions)
        && (open.kind == BlockKind::Main || has_indented_body(open));
    let is_one_line = open.kind == BlockKind::If && open.is_inline && open.is_filled;
    let ending = if is_headed || is_one_line {
        Ending::Obvious
    } else if omits == Omits::Everything && has_indented_body(open) {
        Ending::Indentation(index - 1)
    } else if omits == Omits::Everything && open.kind.holds_statements() {
        Ending::Missing
    } else {
        return None;
    };
    next.is_none_or(|next| leaves(open, parts, index, next, omits)).then_some(ending)
}

fn has_indented_body(open: &Open) -> bool {
    let is_indented = match open.body_indent {
        Some(body) => body > open.indent,
        None => open.is_inline || open.kind == BlockKind::Record,
    };
    (open.is_filled && is_indented) || (open.kind == BlockKind::Switch && open.has_content)
}

/// Whether `next` stands outside the block.
fn leaves(open: &Open, parts: &[Part], index: usize, next: &Part, omits: Omits) -> bool {
    let is_deeper = next.indent > open.indent;
    match next.head {
        _ if open.kind == BlockKind::Main => false,
        _ if !open.kind.holds_statements() => {
            let is_own = matches!(next.head, Tok::End(_) | Tok::Heading)
                || (next.head == Tok::Begin && open.begun.is_none() && open.body_indent.is_none());
            next.starts_line && !is_deeper && !is_own && !awaits_closer(open, &parts[index..])
        }
        Tok::End(Closer::If | Closer::Else) if omits == Omits::Obvious => next.indent < open.indent,
        Tok::End(_) | Tok::Until | Tok::Heading => true,
        _ if !next.starts_line => false,
        Tok::Else | Tok::ElseIf | Tok::Case | Tok::Default => {
            let header = &parts[open.header];
            let is_aligned = header.starts_line || parts[open.header - 1].head == Tok::Else;
            let is_owner = open.accepts(next.head) && !open.has_else;
            !(is_owner && (is_deeper || (next.indent == open.indent && is_aligned)))
        }
        _ => !is_deeper,
    }
}

/// Whether a routine or a record has a closer of its own among the parts `ahead`.
fn awaits_closer(open: &Open, ahead: &[Part]) -> bool {
    let is_next_body =
        |part: &&Part| part.head.starts_routine() || matches!(part.head, Tok::Program | Tok::Begin);
    let ahead = ahead.iter().take(limits::CLOSER_LOOKAHEAD);
    ahead.take_while(|part| !is_next_body(part)).any(|part| match part.head {
        Tok::End(Closer::Routine | Closer::Record) => open.is_closed_by(part.head),
        Tok::End(Closer::Any) => open.begun.is_some(),
        _ => false,
    })
}

/// Whether a statement is indented less than the lines before it, yet more than their header.
pub fn is_ragged(open: &Open, statement: &Part) -> bool {
    statement.starts_line
        && open.kind.holds_statements()
        && open.body_indent.is_some_and(|body| statement.indent < body)
}
