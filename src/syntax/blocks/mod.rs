//! Finds where each block opens, branches and closes.
//!
//! Each routine, and the main program, is matched in the first [`Style`] that it balances in.
//! [`matcher`] does so for one of them, [`implied`] adds the closers that a style leaves out, and
//! [`blame`] words what is left, with the edits of [`mends`].

mod blame;
mod implied;
mod matcher;
mod mends;
mod open;
mod repetition;

use std::ops::Range;

use self::matcher::Matcher;
use super::ast::Damage;
use super::part::Part;
use crate::base::diagnostic::{BlockError, BlockKind, Diagnostic};
use crate::base::source::Source;

/// What a part does to the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Statement,
    Open,
    /// `SinonSi`, `Sinon`, `Cas`.
    Branch,
    Close,
    /// A closer that is not written. Its mark is that of the block's last part.
    Implied,
    /// `Alors`, `Début` and the like.
    Nothing,
}

#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub part: usize,
    pub role: Role,
}

pub struct Outline {
    /// In the order of the parts. They always nest, even if the text does not.
    pub marks: Vec<Mark>,
    /// The parts of each routine.
    pub routines: Vec<Range<usize>>,
    pub errors: Vec<Diagnostic>,
    pub warning: Option<Diagnostic>,
    /// How badly each routine fails to balance, then the main program.
    pub damages: Vec<Damage>,
    /// Whether all that is wrong is that blocks are still open at the end.
    pub only_lacks_closers: bool,
    /// Whether the last block is a `Si` that has no closer, and needs none.
    pub ends_on_one_line_test: bool,
}

/// Whether a closer may be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closers {
    Required,
    /// Only that of a `Si` on one line.
    Obvious,
    Optional,
}

#[derive(Clone, Copy)]
struct Style {
    /// Whether `Sinon Si` shares the closer of its chain.
    shares_closers: bool,
    omits: Omits,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Omits {
    Nothing,
    /// The closer of a `Si` on one line, and that of `Instructions`.
    Obvious,
    /// All of them: the indentation tells.
    Everything,
}

const STYLES: [Style; 5] = [
    Style { shares_closers: true, omits: Omits::Nothing },
    Style { shares_closers: false, omits: Omits::Nothing },
    Style { shares_closers: true, omits: Omits::Obvious },
    Style { shares_closers: false, omits: Omits::Obvious },
    Style { shares_closers: true, omits: Omits::Everything },
];

/// A routine or the main program, once matched.
#[derive(Default)]
struct MatchedBody {
    marks: Vec<Mark>,
    blocks: Vec<Block>,
    faults: Vec<BlockFault>,
    /// The indices of its first part, and of the one after its last.
    start: usize,
    end: usize,
}

/// A block that has ended.
#[derive(Clone, Copy)]
struct Block {
    kind: BlockKind,
    header: usize,
    /// The header of the block around it.
    parent: Option<usize>,
    ending: Ending,
    /// Its first statement that is indented as if the block had ended.
    left_at: Option<usize>,
    /// Whether its last branch is a `Sinon Si` whose `Si` has a closer of its own.
    nests_a_chain: bool,
}

/// With the index of the block's last part.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Closer(usize),
    Obvious,
    Indentation(usize),
    Missing,
}

/// What keeps a body from balancing.
enum BlockFault {
    /// With whether nothing but the end of the text came in its closer's place.
    Unclosed {
        kind: BlockKind,
        header: usize,
        is_last: bool,
    },
    WrongCloser {
        closer: usize,
        kind: BlockKind,
        header: usize,
    },
    Stray(usize),
    Misplaced(usize, BlockError),
}

/// A text that balances with all its closers, and one way to write `Sinon Si`, is read so. A bare
/// `Fin` could otherwise go to another block than it does in the text as a whole.
pub fn outline(source: &Source, parts: &[Part], closers: Closers) -> Outline {
    let allowed = match closers {
        Closers::Required => &STYLES[..2],
        Closers::Obvious => &STYLES[..4],
        Closers::Optional => &STYLES[..],
    };
    let is_balanced = |bodies: &Vec<MatchedBody>| bodies.iter().all(|body| body.faults.is_empty());
    let whole = STYLES[..2].chunks(1).map(|style| bodies(source, parts, style)).find(is_balanced);
    let mut bodies = whole.unwrap_or_else(|| bodies(source, parts, allowed));

    let faults = || bodies.iter().flat_map(|body| &body.faults);
    let only_lacks_closers = faults().next().is_some()
        && faults().all(|fault| matches!(fault, BlockFault::Unclosed { is_last: true, .. }));
    let damage = |fault: &BlockFault| match fault {
        BlockFault::Unclosed { kind, .. } if kind.holds_statements() => Damage::Lines,
        _ => Damage::Blocks,
    };
    let worst = |body: &MatchedBody| body.faults.iter().map(damage).max().unwrap_or_default();
    let damages = bodies.iter().map(worst).collect();
    let warning = blame::implied_closers(source, parts, &bodies);
    let marks = bodies.last_mut().map(|main| std::mem::take(&mut main.marks)).unwrap_or_default();
    let ends_on_one_line_test = marks.last().is_some_and(|mark| mark.role == Role::Implied);
    let routines = bodies[..bodies.len() - 1].iter().map(|body| body.start..body.end).collect();
    let errors = blame::errors(source, parts, bodies);
    Outline { marks, routines, errors, warning, damages, only_lacks_closers, ends_on_one_line_test }
}

/// The routines, then the main program, whose marks include theirs.
fn bodies(source: &Source, parts: &[Part], styles: &[Style]) -> Vec<MatchedBody> {
    let mut bodies: Vec<MatchedBody> = Vec::new();
    for header in (0..parts.len()).filter(|&index| parts[index].head.starts_routine()) {
        bodies.push(best(styles, |style| Matcher::new(source, parts, style).routine(header)));
    }
    let main = best(styles, |style| Matcher::new(source, parts, style).main(&bodies));
    bodies.push(main);
    bodies
}

/// In the first style that it balances in, or else in the one that finds least fault with it.
fn best(styles: &[Style], matched: impl Fn(Style) -> Option<MatchedBody>) -> MatchedBody {
    let mut best: Option<MatchedBody> = None;
    for body in styles.iter().filter_map(|&style| matched(style)) {
        if body.faults.is_empty() {
            return body;
        }
        if best.as_ref().is_none_or(|best| body.faults.len() < best.faults.len()) {
            best = Some(body);
        }
    }
    best.unwrap_or_default()
}
