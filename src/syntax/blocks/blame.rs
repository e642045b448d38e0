//! Finds the line to blame for blocks that do not balance, or that may not be what was meant.

use std::collections::HashMap;

use super::{Block, BlockFault, Ending, MatchedBody, mends};
use crate::base::diagnostic::{
    BlockError, BlockKind, BlockWarning, Diagnostic, Edit, Mend, Wording,
};
use crate::base::limits;
use crate::base::source::Source;
use crate::syntax::part::Part;
use crate::syntax::token::{Closer, Tok};

/// After a closer that fits nothing, the later faults of a body would only be its echoes.
pub fn errors(source: &Source, parts: &[Part], bodies: Vec<MatchedBody>) -> Vec<Diagnostic> {
    // These upset every block around them.
    let is_upsetting = |fault: &BlockFault| {
        matches!(fault, BlockFault::Misplaced(_, BlockError::NestedRoutine | BlockError::TooDeep))
    };
    let is_upset = bodies.iter().any(|body| body.faults.iter().any(is_upsetting));
    let has_no_closer =
        !parts.iter().any(|part| matches!(part.head, Tok::End(closer) if closer != Closer::Any));
    // A broken line may be the opener or the closer that seems to lack.
    let may_mend = !is_upset && parts.iter().all(|part| !part.is_broken);
    let mut errors = Vec::new();
    for MatchedBody { blocks, mut faults, .. } in bodies {
        if faults.is_empty() {
            let misleading = blocks.iter().filter_map(|block| misleading(source, parts, block));
            errors.extend(misleading.take(limits::ERRORS));
        }
        faults.retain(|fault| !is_upset || is_upsetting(fault));
        let suspects = suspects(parts, &blocks);
        let start = errors.len();
        for fault in faults.into_iter().take(limits::NESTING + limits::ERRORS) {
            let is_lost = !matches!(fault, BlockFault::Unclosed { .. });
            let (index, error) = worded(source, parts, fault, &suspects);
            if let Some(error) = error.filter(|_| !parts[index].is_broken) {
                let mend = may_mend.then(|| mends::of(source, parts, index, &error)).flatten();
                let mut error = error.at(parts[index].span);
                // Each mend changes what the later faults are.
                let is_first = errors.len() == start;
                error.mends.extend(mend.map(|it| Mend { is_sure: it.is_sure && is_first, ..it }));
                errors.push(error);
            }
            if is_lost {
                break;
            }
        }
        // Blocks made by indentation alone are one mistake, however many there are.
        if has_no_closer && errors.len() > start + 1 {
            let mends = std::mem::take(&mut errors[start].mends);
            errors[start..].sort_by_key(|error| error.span);
            errors.truncate(start + 1);
            errors[start].mends = mends;
        }
    }
    errors
}

type Suspects = HashMap<usize, (BlockKind, usize)>;

/// For each block, an inner one that took a closer indented less than itself. If the outer block
/// is left without a closer, that is the one that really lacks it.
fn suspects(parts: &[Part], blocks: &[Block]) -> Suspects {
    let mut suspects = Suspects::new();
    for block in blocks {
        let (Ending::Closer(index), Some(parent)) = (block.ending, block.parent) else { continue };
        let closer = &parts[index];
        let took_outer_end = closer.head == Tok::End(Closer::Any)
            && index + 1 == parts.len()
            && closer.indent <= parts[parent].indent;
        if closer.indent < parts[block.header].indent || took_outer_end {
            let suspect = suspects.get(&block.header).copied();
            suspects.entry(parent).or_insert(suspect.unwrap_or((block.kind, block.header)));
        }
    }
    suspects
}

/// The part to blame, and the error unless a broken line has surely caused it.
fn worded(
    source: &Source,
    parts: &[Part],
    fault: BlockFault,
    suspects: &Suspects,
) -> (usize, Option<BlockError>) {
    let text = |index: usize| source.slice(parts[index].span).into();
    match fault {
        BlockFault::Unclosed { kind, header, .. } => {
            let (kind, header) = suspects.get(&header).copied().unwrap_or((kind, header));
            (header, Some(BlockError::Unclosed(kind)))
        }
        BlockFault::WrongCloser { closer, kind, header } => {
            let line = source.line_number(parts[header].span.start);
            (closer, Some(BlockError::WrongCloser { written: text(closer), block: kind, line }))
        }
        BlockFault::Stray(index) => {
            let opener_may_be_broken =
                parts[..index].iter().rev().take(limits::OPENER_LOOKBEHIND).any(|part| {
                    part.is_broken && part.head == Tok::Name && part.indent == parts[index].indent
                });
            (
                index,
                (!opener_may_be_broken).then(|| BlockError::StrayCloser { written: text(index) }),
            )
        }
        BlockFault::Misplaced(index, BlockError::SecondProgram)
            if mends::is_extra(parts, index) =>
        {
            (index, Some(BlockError::ExtraBegin))
        }
        BlockFault::Misplaced(index, error) => (index, Some(error)),
    }
}

/// A bare `Fin` that may be the program's closes a block that the indentation had left. So may a
/// `FinSi` too many, after `Sinon Si`.
fn misleading(source: &Source, parts: &[Part], block: &Block) -> Option<Diagnostic> {
    let (Ending::Closer(closer), Some(statement)) = (block.ending, block.left_at) else {
        return None;
    };
    let line = |index: usize| source.line_number(parts[index].span.start);
    let written = source.slice(parts[closer].span);
    let is_last = parts.get(closer + 1).is_none_or(|next| next.head.starts_routine());
    let is_bare = written != "}" && parts[closer].head == Tok::End(Closer::Any) && is_last;
    if !(is_bare || block.nests_a_chain) || block.kind == BlockKind::Main {
        return None;
    }
    let (kind, header, outside) = (block.kind, line(block.header), parts[statement].span);
    let error = BlockError::StillInside {
        block: kind,
        header,
        line: line(closer),
        written: written.into(),
    };
    let closed = Edit::before(source, outside.start, kind.closer());
    let extra = (!is_bare).then(|| Edit::remove(source, parts[closer].span));
    let lines = parts[statement..closer].iter().filter(|part| part.starts_line);
    let indented = lines.map(|part| Edit::insert(part.span.start, "    "));
    Some(error.at(outside).offering([closed].into_iter().chain(extra)).offering(indented))
}

/// One warning for the text, with the edits that write every closer.
pub fn implied_closers(
    source: &Source,
    parts: &[Part],
    bodies: &[MatchedBody],
) -> Option<Diagnostic> {
    let balanced = bodies.iter().filter(|body| body.faults.is_empty());
    let implied = balanced.flat_map(|body| &body.blocks).filter_map(|block| match block.ending {
        Ending::Indentation(last) => Some((block, last)),
        _ => None,
    });
    let implied: Vec<_> = implied.collect();
    let &(first, last) = implied.iter().min_by_key(|(block, _)| block.header)?;
    let closer = |&(block, last): &(&Block, usize)| {
        mends::closer(source, &parts[block.header], &parts[last], block.kind)
    };
    let (last_line, others) = (source.line_number(parts[last].span.end), implied.len() - 1);
    let warning = BlockWarning::Implied { block: first.kind, last_line, others };
    Some(warning.at(parts[first.header].span).mended_by(implied.iter().map(closer)))
}
