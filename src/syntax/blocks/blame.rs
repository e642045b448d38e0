//! Finds the line to blame for blocks that do not balance, or that may not be what was meant.

use std::collections::HashMap;

use super::{Block, BlockFault, Ending, MatchedBody};
use crate::base::diagnostic::{BlockError, BlockKind, BlockWarning, Diagnostic, Edit, Wording};
use crate::base::limits;
use crate::base::source::{Source, Span};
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
    let mut errors = Vec::new();
    for MatchedBody { blocks, mut faults, .. } in bodies {
        faults.retain(|fault| !is_upset || is_upsetting(fault));
        let suspects = suspects(parts, &blocks);
        let start = errors.len();
        for fault in faults.into_iter().take(limits::NESTING + limits::ERRORS) {
            let is_lost = !matches!(fault, BlockFault::Unclosed { .. });
            let (index, error) = worded(source, parts, fault, &suspects);
            errors
                .extend(error.filter(|_| !parts[index].is_broken).map(|e| e.at(parts[index].span)));
            if is_lost {
                break;
            }
        }
        // Blocks made by indentation alone are one mistake, however many there are.
        if has_no_closer && errors.len() > start + 1 {
            errors[start..].sort_by_key(|error| error.span);
            errors.truncate(start + 1);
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
        BlockFault::Misplaced(index, error) => (index, Some(error)),
    }
}

pub fn warnings(source: &Source, parts: &[Part], bodies: &[MatchedBody]) -> Vec<Diagnostic> {
    let balanced = bodies.iter().filter(|body| body.faults.is_empty());
    let blocks = || balanced.clone().flat_map(|body| &body.blocks);
    let misleading = blocks().filter_map(|block| misleading_indentation(source, parts, block));
    misleading.take(limits::WARNINGS).chain(implied_closers(source, parts, blocks())).collect()
}

/// A bare `Fin`, perhaps meant for the program, closes a block that the indentation had left. So
/// may a `FinSi` too many, after `Sinon Si`.
fn misleading_indentation(source: &Source, parts: &[Part], block: &Block) -> Option<Diagnostic> {
    let (Ending::Closer(closer), Some(statement)) = (block.ending, block.left_at) else {
        return None;
    };
    let line = |index: usize| source.line_number(parts[index].span.start);
    let written = source.slice(parts[closer].span);
    let is_bare = written != "}" && parts[closer].head == Tok::End(Closer::Any);
    ((is_bare || block.nests_a_chain) && block.kind != BlockKind::Main).then(|| {
        let (block, header, line) = (block.kind, line(block.header), line(closer));
        BlockWarning::StillInside { block, header, line, written: written.into() }
            .at(parts[statement].span)
    })
}

/// One warning for the text, with the edits that write every closer.
fn implied_closers<'b>(
    source: &Source,
    parts: &[Part],
    blocks: impl Iterator<Item = &'b Block>,
) -> Option<Diagnostic> {
    let implied = blocks.filter_map(|block| match block.ending {
        Ending::Indentation(last) => Some((block, source.line_number(parts[last].span.end))),
        _ => None,
    });
    let implied: Vec<_> = implied.collect();
    let &(first, last_line) = implied.iter().min_by_key(|(block, _)| block.header)?;
    let closer = |&(block, line): &(&Block, usize)| {
        let before = source.line_before(parts[block.header].span.start);
        let margin: String = before.chars().map(|c| if c == '\t' { c } else { ' ' }).collect();
        let end = source.line_end(line);
        Edit { span: Span::new(end, end), text: format!("\n{margin}{}", block.kind.closer()) }
    };
    let warning = BlockWarning::Implied { block: first.kind, last_line, others: implied.len() - 1 };
    Some(warning.at(parts[first.header].span).fixed_by(implied.iter().map(closer)))
}
