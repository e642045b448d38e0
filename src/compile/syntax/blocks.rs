//! Matches openers with closers, on one stack, and finds whom to blame when they do not match.

use super::ast::StmtKind;
use super::clause::Clause;
use super::parts::Part;
use super::token::{Closer, Tok};
use crate::base::diagnostic::{BlockError, BlockKind, Diagnostic, Wording};
use crate::base::limits;
use crate::base::source::Source;

/// What a part does to the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Statement,
    Open,
    /// `SinonSi`, `Sinon`, `Cas`.
    Branch,
    Close,
    /// `Alors`, `Début` and the like.
    Nothing,
}

pub struct Matched {
    /// One for each part.
    pub roles: Vec<Role>,
    pub errors: Vec<Diagnostic>,
    /// Whether the roles nest. They may not even without errors, when a bad line took the blame.
    pub is_balanced: bool,
    /// Whether all that is wrong is that blocks are still open at the end.
    pub only_lacks_closers: bool,
}

/// `Sinon Si` shares its chain's closer, unless the text only balances with a closer for each.
pub fn match_closers(source: &Source, parts: &[Part]) -> Matched {
    let shared = Matcher::new(source, parts, true).run();
    if shared.is_balanced {
        return shared;
    }
    let separate = Matcher::new(source, parts, false).run();
    if separate.is_balanced || separate.errors.len() < shared.errors.len() {
        separate
    } else {
        shared
    }
}

#[derive(Clone, Copy)]
struct Open {
    kind: BlockKind,
    /// The index of its header.
    header: usize,
    /// Whether a `Début` inside it awaits its `Fin`.
    begun: bool,
    has_else: bool,
    /// Whether it holds a `Cas`, or for a routine anything beyond declarations and assignments.
    has_content: bool,
    /// An inner block that took a closer indented less than itself: if this block ends up
    /// without a closer, that is the one that really lacks it.
    suspect: Option<(BlockKind, usize)>,
}

struct Matcher<'a> {
    source: &'a Source,
    parts: &'a [Part],
    shares_closers: bool,
    stack: Vec<Open>,
    errors: Vec<Diagnostic>,
    /// The `FinTantQue` that are still ahead.
    while_closers: usize,
    /// Whether the main program has met its `Fin`.
    has_ended: bool,
    /// After a closer that fits nothing, later errors would only be its echoes.
    is_lost: bool,
    is_balanced: bool,
}

impl<'a> Matcher<'a> {
    fn new(source: &'a Source, parts: &'a [Part], shares_closers: bool) -> Self {
        let while_closers =
            parts.iter().filter(|part| part.head == Tok::End(Closer::While)).count();
        let (stack, errors) = (Vec::new(), Vec::new());
        Self {
            source,
            parts,
            shares_closers,
            stack,
            errors,
            while_closers,
            has_ended: false,
            is_lost: false,
            is_balanced: true,
        }
    }

    fn run(mut self) -> Matched {
        let mut roles: Vec<Role> = Vec::with_capacity(self.parts.len());
        for index in 0..self.parts.len() {
            roles.push(self.role(index, roles.last().copied()));
            if self.stack.iter().filter(|open| open.kind != BlockKind::Main).count()
                > limits::NESTING
            {
                self.errors.push(BlockError::TooDeep.at(self.parts[index].span));
                return Matched {
                    roles,
                    errors: self.errors,
                    is_balanced: false,
                    only_lacks_closers: false,
                };
            }
        }
        let only_lacks_closers = self.errors.is_empty() && !self.stack.is_empty();
        let has_no_closer = !self
            .parts
            .iter()
            .any(|part| matches!(part.head, Tok::End(closer) if closer != Closer::Any));
        let blocks = self.stack.iter().filter(|open| open.kind != BlockKind::Main).count();
        if has_no_closer && blocks > 1 {
            // Blocks made by indentation alone are one mistake, however many there are.
            let first =
                self.stack.iter().position(|open| open.kind != BlockKind::Main).unwrap_or(0);
            self.stack = vec![self.stack[first]];
        }
        self.abandon(0);
        Matched { roles, errors: self.errors, is_balanced: self.is_balanced, only_lacks_closers }
    }

    fn role(&mut self, index: usize, previous_role: Option<Role>) -> Role {
        let part = &self.parts[index];
        let previous = index.checked_sub(1).map(|before| &self.parts[before]);
        let follows_header = matches!(previous_role, Some(Role::Open | Role::Branch))
            && previous.is_some_and(|header| match header.head {
                Tok::If | Tok::ElseIf | Tok::Else => part.head == Tok::Then || !part.starts_line,
                head => matches!(head, Tok::While | Tok::For | Tok::Switch),
            });
        match part.head {
            Tok::Then | Tok::Do if follows_header => Role::Nothing,
            Tok::Then | Tok::Do
                if previous.is_some_and(|header| header.is_broken) && !part.starts_line =>
            {
                self.is_lost = true;
                Role::Nothing
            }
            Tok::Then => self.misplaced(index, BlockError::ThenWithoutIf),
            Tok::If if self.continues_chain(index) => self.branch(index, false),
            Tok::Else if self.continues_chain(index + 1) => Role::Nothing,
            Tok::ElseIf | Tok::Case => self.branch(index, false),
            Tok::Else | Tok::Default => self.branch(index, true),
            Tok::If => self.open(index, BlockKind::If),
            Tok::Switch => self.open(index, BlockKind::Switch),
            Tok::For => self.open(index, BlockKind::For),
            Tok::While if self.ends_repetition(index) => self.close_innermost(index),
            Tok::While => self.open(index, BlockKind::While),
            Tok::Do => self.open(index, BlockKind::Do),
            Tok::Repeat => self.open(index, BlockKind::Repeat),
            Tok::Record => self.open(index, BlockKind::Record),
            Tok::Function => self.routine(index, BlockKind::Function),
            Tok::Procedure => self.routine(index, BlockKind::Procedure),
            Tok::Program => self.title(index),
            Tok::Begin => self.begin(index),
            Tok::End(_) | Tok::Until => self.closer(index),
            _ => {
                self.enter_statement(index);
                Role::Statement
            }
        }
    }

    /// Whether the part at `index` is the `Si` of a `Sinon Si` that shares its closer.
    fn continues_chain(&self, index: usize) -> bool {
        self.shares_closers
            && self.parts.get(index).is_some_and(|part| part.head == Tok::If && !part.starts_line)
            && self.parts[index - 1].head == Tok::Else
            && self
                .stack
                .iter()
                .rfind(|open| open.kind.has_branches())
                .is_some_and(|open| open.kind == BlockKind::If)
    }

    /// Whether this `TantQue` ends a `Faire`, rather than opening a loop inside it.
    fn ends_repetition(&self, index: usize) -> bool {
        let Some(open) = self.stack.last().filter(|open| open.kind.ends_on_a_test()) else {
            return false;
        };
        let next = self.parts.get(index + 1);
        if next.is_some_and(|next| {
            next.head == Tok::Then || (next.head == Tok::Do && !next.starts_line)
        }) {
            return false;
        }
        let open_loops = self.stack.iter().filter(|open| open.kind == BlockKind::While).count();
        let is_deeper = self.parts[index].indent > self.parts[open.header].indent;
        let has_body = next.is_some_and(|next| next.indent > self.parts[index].indent);
        !((is_deeper && has_body) || self.has_closer_ahead(index, open_loops))
    }

    /// Whether a `FinTantQue` is left for this `TantQue`, once the other loops have theirs.
    fn has_closer_ahead(&self, index: usize, open_loops: usize) -> bool {
        if self.while_closers <= open_loops {
            return false;
        }
        let (mut loops, mut repetitions, mut spare) = (0_usize, 0_usize, 0);
        let ahead = &self.parts[index + 1..];
        for (offset, part) in ahead.iter().enumerate().take(limits::CLOSER_LOOKAHEAD) {
            let has_link =
                ahead.get(offset + 1).is_some_and(|next| next.head == Tok::Do && !next.starts_line);
            let after_header =
                matches!(self.parts[index + offset].head, Tok::While | Tok::For | Tok::Switch);
            match part.head {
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

    fn open(&mut self, header: usize, kind: BlockKind) -> Role {
        self.enter_statement(header);
        self.push(header, kind)
    }

    fn push(&mut self, header: usize, kind: BlockKind) -> Role {
        self.stack.push(Open {
            kind,
            header,
            begun: false,
            has_else: false,
            has_content: false,
            suspect: None,
        });
        Role::Open
    }

    /// Checks that a statement may stand here.
    fn enter_statement(&mut self, index: usize) {
        let part = &self.parts[index];
        let declares =
            matches!(part.head, Tok::Variables | Tok::Constants | Tok::Types | Tok::Record);
        let assigns = matches!(
            part.clause,
            Some(Clause::Statement(StmtKind::Assign(..) | StmtKind::Update(..)))
        );
        match self.stack.last_mut() {
            _ if part.is_broken => {}
            None if self.has_ended && !declares => {
                self.misplaced(index, BlockError::AfterEnd);
            }
            Some(open) if open.kind == BlockKind::Record && part.head != Tok::Variables => {
                self.abandon(self.stack.len() - 1)
            }
            Some(open) if open.kind == BlockKind::Switch && !open.has_content => {
                self.misplaced(index, BlockError::BeforeFirstCase);
            }
            Some(open) => open.has_content |= !declares && !assigns,
            None => {}
        }
    }

    fn routine(&mut self, header: usize, kind: BlockKind) -> Role {
        let in_main = self.stack.first().is_some_and(|open| open.kind == BlockKind::Main);
        if let Some(outer) = self.stack.last().filter(|open| open.kind != BlockKind::Main)
            && self.parts[header].indent > self.parts[outer.header].indent
            && outer.suspect.is_none()
        {
            self.misplaced(header, BlockError::NestedRoutine);
        } else {
            self.abandon(in_main.into());
            self.is_lost = false;
        }
        self.push(header, kind)
    }

    fn title(&mut self, index: usize) -> Role {
        match self.stack.first() {
            Some(open) if open.kind == BlockKind::Main => {}
            _ => self.abandon(0),
        }
        if self.has_ended {
            self.misplaced(index, BlockError::SecondProgram)
        } else {
            Role::Nothing
        }
    }

    fn begin(&mut self, index: usize) -> Role {
        let follows_header = index > 0
            && matches!(
                self.parts[index - 1].head,
                Tok::Then
                    | Tok::Do
                    | Tok::If
                    | Tok::ElseIf
                    | Tok::Else
                    | Tok::For
                    | Tok::While
                    | Tok::Case
                    | Tok::Default
                    | Tok::Repeat
                    | Tok::Record
                    | Tok::Switch
            );
        let has_begun =
            self.has_ended || self.stack.iter().any(|open| open.kind == BlockKind::Main);
        match self.stack.last_mut() {
            Some(open)
                if !open.begun
                    && (follows_header || (open.kind.is_routine() && !open.has_content)) =>
            {
                open.begun = true;
                return Role::Nothing;
            }
            _ if has_begun => {
                return self.misplaced(index, BlockError::SecondProgram);
            }
            _ => self.abandon(0),
        }
        self.push(index, BlockKind::Main);
        Role::Nothing
    }

    fn branch(&mut self, index: usize, is_else: bool) -> Role {
        let head = self.parts[index].head;
        let accepts = |open: &Open| match head {
            Tok::Case | Tok::Default => open.kind == BlockKind::Switch,
            Tok::Else => open.kind.has_branches(),
            _ => open.kind == BlockKind::If,
        };
        let Some(owner) = self.stack.iter().rposition(|open| accepts(open) && !open.has_else)
        else {
            let written = self.text(index);
            let error = if self.stack.iter().any(accepts) {
                BlockError::AfterElse { written }
            } else {
                BlockError::BranchWithoutBlock {
                    written,
                    in_switch: matches!(head, Tok::Case | Tok::Default),
                }
            };
            return self.misplaced(index, error);
        };
        self.abandon(owner + 1);
        let open = &mut self.stack[owner];
        (open.has_else, open.has_content, open.begun) = (is_else, true, false);
        Role::Branch
    }

    fn closer(&mut self, index: usize) -> Role {
        let part = &self.parts[index];
        self.while_closers -= usize::from(part.head == Tok::End(Closer::While));
        if part.head == Tok::End(Closer::Any) && self.ends_only_a_body(index) {
            return Role::Nothing;
        }
        let owner = self.stack.iter().rposition(|open| closes(part.head, open.kind));
        let Some(&innermost) = self.stack.last() else {
            return match part.head {
                Tok::End(Closer::Any | Closer::Program)
                    if !self.has_ended || part.head != Tok::End(Closer::Any) =>
                {
                    self.has_ended = true;
                    Role::Nothing
                }
                _ => self.stray(index),
            };
        };
        if owner == Some(self.stack.len() - 1) {
            return self.close_innermost(index);
        }
        let is_aligned = |open: Open| self.parts[open.header].indent == part.indent;
        if innermost.kind != BlockKind::Main
            && is_aligned(innermost)
            && owner.is_none_or(|owner| !is_aligned(self.stack[owner]))
            && part.head != Tok::End(Closer::Program)
        {
            let line = self.source.line_number(self.parts[innermost.header].span.start);
            self.stack.pop();
            return self.misplaced(
                index,
                BlockError::WrongCloser { written: self.text(index), block: innermost.kind, line },
            );
        }
        match owner {
            Some(owner) => {
                self.abandon(owner + 1);
                self.close_innermost(index)
            }
            None if part.head == Tok::End(Closer::Program) => {
                self.abandon(0);
                Role::Nothing
            }
            None => self.stray(index),
        }
    }

    /// Whether this `Fin` only ends a `Début`, in a block that goes on or has its own closer.
    fn ends_only_a_body(&mut self, index: usize) -> bool {
        let Some(open) = self.stack.last_mut().filter(|open| open.begun) else { return false };
        open.begun = false;
        let next = self.parts.get(index + 1).map_or(Tok::Newline, |next| next.head);
        let has_branch =
            open.kind == BlockKind::If && !open.has_else && matches!(next, Tok::Else | Tok::ElseIf);
        let has_closer = next != Tok::End(Closer::Any) && closes(next, open.kind);
        has_branch
            || has_closer
            || open.kind.ends_on_a_test()
            || (open.kind == BlockKind::Switch && self.parts[open.header + 1].head != Tok::Begin)
    }

    fn close_innermost(&mut self, index: usize) -> Role {
        let Some(open) = self.stack.pop() else { return Role::Nothing };
        let (closer, header) = (&self.parts[index], &self.parts[open.header]);
        if let Some(outer) = self.stack.last_mut() {
            let took_outer_end = closer.head == Tok::End(Closer::Any)
                && index + 1 == self.parts.len()
                && closer.indent <= self.parts[outer.header].indent;
            if closer.indent < header.indent || took_outer_end {
                outer.suspect = outer.suspect.or(open.suspect).or(Some((open.kind, open.header)));
            }
        }
        self.has_ended |= open.kind == BlockKind::Main;
        if open.kind == BlockKind::Main { Role::Nothing } else { Role::Close }
    }

    /// Reports the blocks above the first `depth` as left open, and drops them.
    fn abandon(&mut self, depth: usize) {
        for open in self.stack.split_off(depth.min(self.stack.len())) {
            let (block, header) = open.suspect.unwrap_or((open.kind, open.header));
            let part = &self.parts[header];
            if !self.is_lost && !part.is_broken && self.errors.len() < limits::ERRORS {
                self.errors.push(BlockError::Unclosed(block).at(part.span));
            }
            self.is_balanced = false;
        }
    }

    fn stray(&mut self, index: usize) -> Role {
        let indent = self.parts[index].indent;
        let opener_may_be_broken = self.parts[..index]
            .iter()
            .rev()
            .take(limits::OPENER_LOOKBEHIND)
            .any(|part| part.is_broken && part.head == Tok::Name && part.indent == indent);
        self.is_lost |= opener_may_be_broken;
        self.misplaced(index, BlockError::StrayCloser { written: self.text(index) })
    }

    fn misplaced(&mut self, index: usize, error: BlockError) -> Role {
        let part = &self.parts[index];
        self.is_balanced = false;
        if !std::mem::replace(&mut self.is_lost, true)
            && !part.is_broken
            && self.errors.len() < limits::ERRORS
        {
            self.errors.push(error.at(part.span));
        }
        Role::Nothing
    }

    fn text(&self, index: usize) -> String {
        self.source.slice(self.parts[index].span).into()
    }
}

fn closes(closer: Tok, block: BlockKind) -> bool {
    match closer {
        Tok::Until => block.ends_on_a_test(),
        Tok::End(Closer::Any) => !block.ends_on_a_test(),
        Tok::End(Closer::If) => block == BlockKind::If,
        Tok::End(Closer::Switch) => block == BlockKind::Switch,
        Tok::End(Closer::For) => block == BlockKind::For,
        Tok::End(Closer::While) => block == BlockKind::While,
        Tok::End(Closer::Loop) => matches!(block, BlockKind::For | BlockKind::While),
        Tok::End(Closer::Routine) => block.is_routine(),
        Tok::End(Closer::Record) => block == BlockKind::Record,
        Tok::End(Closer::Program) => block == BlockKind::Main,
        _ => false,
    }
}
