//! The edit that balances a block: a closer to add, to take out or to respell.

use crate::base::diagnostic::{BlockError, BlockKind, Edit, Mend};
use crate::base::source::Source;
use crate::syntax::part::Part;
use crate::syntax::token::{Closer, Tok};

/// For the error that blames the part at `index`.
pub fn of(source: &Source, parts: &[Part], index: usize, error: &BlockError) -> Option<Mend> {
    let (part, previous) = (&parts[index], parts[..index].last());
    let (edit, is_sure) = match *error {
        BlockError::Unclosed(kind) if !kind.ends_on_a_test() => {
            let (last, is_sure) = last_part(parts, index, kind);
            (closer(source, part, &parts[last], kind), is_sure)
        }
        BlockError::WrongCloser { block, .. } if !block.ends_on_a_test() => {
            // Level with the line above, it may be the block's own closer that lacks higher up.
            let is_aligned =
                part.indent == 0 || !part.starts_line || previous?.indent > part.indent;
            (Edit::new(part.span, block.closer()), part.head != Tok::Until && is_aligned)
        }
        // Under indented lines, it is rather their header that lacks.
        BlockError::StrayCloser { .. } if part.head != Tok::Until => {
            let is_doubled = previous.is_some_and(|previous| {
                matches!(previous.head, Tok::End(_) | Tok::Until) || previous.indent <= part.indent
            });
            (Edit::remove(source, part.span), is_doubled)
        }
        // `Fin Sinon`, in two words.
        BlockError::BranchWithoutBlock { .. } | BlockError::AfterElse { .. }
            if part.head == Tok::Else
                && !part.starts_line
                && previous?.head == Tok::End(Closer::Any)
                && parts
                    .get(index + 1)
                    .is_none_or(|next| next.starts_line && next.indent <= part.indent) =>
        {
            (Edit::new(previous?.span.to(part.span), "FinSi"), true)
        }
        BlockError::BranchWithoutBlock { in_switch: false, .. } => {
            let early =
                previous.filter(|it| matches!(it.head, Tok::End(Closer::If | Closer::Any)))?;
            (Edit::remove(source, early.span), true)
        }
        // `Sinon x = 2 Alors`.
        BlockError::ThenWithoutIf => {
            let [.., otherwise, test] = &parts[..index] else { return None };
            let is_test =
                otherwise.head == Tok::Else && test.head == Tok::Name && !test.starts_line;
            is_test.then(|| (Edit::new(otherwise.span, "SinonSi"), true))?
        }
        BlockError::ExtraBegin => (Edit::remove(source, part.span), true),
        _ => return None,
    };
    Some(Mend { edits: vec![edit], is_sure })
}

/// Whether the `Début` at `index` stands just before the header of a test or of a loop.
pub fn is_extra(parts: &[Part], index: usize) -> bool {
    parts[index].head == Tok::Begin
        && parts.get(index + 1).is_some_and(|next| {
            matches!(next.head, Tok::If | Tok::For | Tok::While | Tok::Switch) && !next.starts_line
        })
}

/// Closes a block, on a line of its own under its `last` part.
pub fn closer(source: &Source, header: &Part, last: &Part, kind: BlockKind) -> Edit {
    let end = source.line_end(source.line_number(last.span.end));
    Edit::insert(end, format!("\n{}{}", source.margin(header.span.start), kind.closer()))
}

/// The last part of the block that has no closer, and whether it could not be another.
fn last_part(parts: &[Part], header: usize, kind: BlockKind) -> (usize, bool) {
    let indent = parts[header].indent;
    let body =
        Vec::from_iter((header + 1..parts.len()).take_while(|&at| {
            !(parts[at].head.starts_routine() || parts[at].head == Tok::Program)
        }));
    if kind == BlockKind::Main {
        return (body.last().copied().unwrap_or(header), true);
    }
    let mut has_begun = false;
    let mut is_own_word = |part: &Part| match part.head {
        Tok::Then | Tok::Do => true,
        Tok::Else | Tok::ElseIf => kind.has_branches(),
        Tok::Case | Tok::Default => kind == BlockKind::Switch,
        Tok::Begin => !std::mem::replace(&mut has_begun, true),
        head => kind.is_routine() && !has_begun && (head.declares() || head == Tok::Heading),
    };
    let (mut last, mut is_indented) = (header, false);
    for &at in &body {
        let part = &parts[at];
        let is_own = part.indent >= indent && is_own_word(part);
        if part.starts_line && part.indent <= indent && !is_own {
            break;
        }
        (last, is_indented) = (at, !is_own);
    }
    if is_indented {
        return (last, true);
    }
    // With no indentation to go by, it holds at least one statement.
    let is_statement =
        |&at: &usize| !parts[at].head.leads_block() && !matches!(parts[at].head, Tok::End(_));
    let rest = &body[last - header..];
    let run = match kind.is_routine() {
        true => rest.iter().take_while(|&&at| parts[at].head != Tok::Begin).count(),
        false => rest.iter().take_while(|at| is_statement(at)).count(),
    };
    let end = last + run;
    let is_sure = match parts.get(end + 1) {
        Some(next) => kind.is_routine() || (run == 1 && matches!(next.head, Tok::End(_))),
        None => run == 1 || parts[end].head == Tok::Return,
    };
    (end, is_sure)
}
