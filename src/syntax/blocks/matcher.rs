//! Matches the openers and closers of one routine, or of the main program, in one style.

use super::open::Open;
use super::{
    Block, BlockFault, Ending, Mark, MatchedBody, Omits, Role, Style, implied, repetition,
};
use crate::base::diagnostic::{BlockError, BlockKind};
use crate::base::limits;
use crate::base::source::Source;
use crate::syntax::ast::StmtKind;
use crate::syntax::clause::Clause;
use crate::syntax::part::{Begins, Part};
use crate::syntax::token::{Closer, Tok};

pub struct Matcher<'a> {
    source: &'a Source,
    parts: &'a [Part],
    style: Style,
    stack: Vec<Open>,
    body: MatchedBody,
    /// Whether the main program has met its `Fin`.
    has_ended: bool,
    /// Whether a block has a closer, in a style where none has.
    is_out_of_style: bool,
}

impl<'a> Matcher<'a> {
    pub fn new(source: &'a Source, parts: &'a [Part], style: Style) -> Self {
        let (stack, body) = Default::default();
        Self { source, parts, style, stack, body, has_ended: false, is_out_of_style: false }
    }

    /// `None` if it is not written in this style at all.
    pub fn routine(mut self, header: usize) -> Option<MatchedBody> {
        let is_function = self.parts[header].head == Tok::Function;
        let role =
            self.push(header, if is_function { BlockKind::Function } else { BlockKind::Procedure });
        self.body.marks.push(Mark { part: header, role });
        let mut index = header + 1;
        while !self.stack.is_empty() && !self.is_out_of_style && !self.starts_next_body(index) {
            index += usize::from(self.take(index));
        }
        self.end_body(index, 0);
        (self.body.start, self.body.end) = (header, index);
        (!self.is_out_of_style).then_some(self.body)
    }

    /// All that is outside the `routines`.
    pub fn main(mut self, routines: &[MatchedBody]) -> Option<MatchedBody> {
        let (mut index, mut routines) = (0, routines.iter().peekable());
        while index < self.parts.len() && !self.is_out_of_style {
            if let Some(routine) = routines.next_if(|routine| routine.start == index) {
                self.end_body(index, self.is_in_main().into());
                self.body.marks.extend(&routine.marks);
                index = routine.end;
            } else {
                index += usize::from(self.take(index));
            }
        }
        self.end_body(index, 0);
        (!self.is_out_of_style).then_some(self.body)
    }

    fn starts_next_body(&self, index: usize) -> bool {
        self.parts.get(index).is_none_or(|part| match part.head {
            Tok::Begin => part.begins != Begins::Block && !self.may_begin(index),
            head => head.starts_routine() || head == Tok::Program,
        })
    }

    fn is_in_main(&self) -> bool {
        self.stack.first().is_some_and(|open| open.kind == BlockKind::Main)
    }

    /// Ends the blocks above the first `depth`, as the part at `index` belongs to none of them.
    fn end_body(&mut self, index: usize, depth: usize) {
        let is_nested = self.parts.get(index).is_some_and(|next| {
            next.head.starts_routine()
                && self.stack[depth..].last().is_some_and(|open| next.indent > open.indent)
        });
        if is_nested {
            self.misplaced(index, BlockError::NestedRoutine);
        }
        while self.stack.len() > depth {
            let ending = self.implied_ending(index, true);
            self.end_innermost(index, ending.unwrap_or(Ending::Missing));
        }
    }

    fn implied_ending(&self, index: usize, is_final: bool) -> Option<Ending> {
        implied::ending(self.stack.last()?, self.parts, index, self.style.omits, is_final)
    }

    /// Returns whether the part was taken: a block may end before it instead.
    fn take(&mut self, index: usize) -> bool {
        let role = if self.is_link(index) {
            Role::Nothing
        } else if let Some(ending) = self.implied_ending(index, false) {
            self.check_style(index);
            self.end_innermost(index, ending);
            return false;
        } else {
            self.role(index)
        };
        self.body.marks.push(Mark { part: index, role });
        true
    }

    /// A `Fin` under the header of an inner block is that block's own closer.
    fn check_style(&mut self, index: usize) {
        let (part, [outer, .., inner]) = (&self.parts[index], &self.stack[..]) else { return };
        let frame = outer.begun.map_or(outer.indent, |at| self.parts[at].indent.max(outer.indent));
        self.is_out_of_style |= self.style.omits == Omits::Everything
            && part.head == Tok::End(Closer::Any)
            && part.indent == inner.indent
            && part.indent > frame;
    }

    /// Whether it is the `Alors` or the `Faire` of the header before it.
    fn is_link(&self, index: usize) -> bool {
        let part = &self.parts[index];
        let Some(&Mark { part: before, role: Role::Open | Role::Branch }) = self.body.marks.last()
        else {
            return false;
        };
        matches!(part.head, Tok::Then | Tok::Do)
            && match self.parts[before].head {
                Tok::If | Tok::ElseIf | Tok::Else => part.head == Tok::Then || !part.starts_line,
                head => matches!(head, Tok::While | Tok::For | Tok::Switch),
            }
    }

    fn role(&mut self, index: usize) -> Role {
        let part = &self.parts[index];
        match part.head {
            Tok::Then | Tok::Do if !part.starts_line && self.parts[index - 1].is_broken => {
                self.body.faults.push(BlockFault::Stray(index - 1));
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
            Tok::Heading => Role::Nothing,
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
        self.style.shares_closers
            && self.parts.get(index).is_some_and(|part| part.head == Tok::If && !part.starts_line)
            && self.parts[index - 1].head == Tok::Else
            && (self.stack.iter().rfind(|open| open.kind.has_branches()))
                .is_some_and(|open| open.kind == BlockKind::If)
    }

    fn ends_repetition(&self, index: usize) -> bool {
        self.stack.last().filter(|open| open.kind.ends_on_a_test()).is_some_and(|open| {
            let loops = self.stack.iter().filter(|open| open.kind == BlockKind::While).count();
            repetition::is_ended(self.parts, open.header, index, loops)
        })
    }

    fn open(&mut self, header: usize, kind: BlockKind) -> Role {
        self.enter_statement(header);
        if self.stack.len() - usize::from(self.is_in_main()) == limits::NESTING {
            return self.misplaced(header, BlockError::TooDeep);
        }
        self.push(header, kind)
    }

    fn push(&mut self, header: usize, kind: BlockKind) -> Role {
        self.stack.push(Open::new(kind, header, self.parts[header].indent));
        Role::Open
    }

    /// Checks that a statement may stand here.
    fn enter_statement(&mut self, index: usize) {
        let part = &self.parts[index];
        let assigns = matches!(
            part.clause,
            Some(Clause::Statement(StmtKind::Assign(..) | StmtKind::Update(..)))
        );
        match self.stack.last() {
            _ if part.is_broken => {}
            None if self.has_ended && !part.head.declares() => {
                self.misplaced(index, BlockError::AfterEnd);
            }
            Some(open) if open.kind == BlockKind::Record && part.head != Tok::Variables => {
                self.abandon(index, self.stack.len() - 1)
            }
            Some(open) if open.kind == BlockKind::Switch && !open.has_content => {
                self.misplaced(index, BlockError::BeforeFirstCase);
            }
            Some(open)
                if self.style.omits == Omits::Everything && implied::is_ragged(open, part) =>
            {
                self.abandon(index, self.stack.len() - 1)
            }
            _ => {}
        }
        if let Some(open) = self.stack.last_mut() {
            open.has_content |= open.kind.is_routine() && !part.head.declares() && !assigns;
            open.add_statement(index, part);
        }
    }

    fn title(&mut self, index: usize) -> Role {
        if !self.is_in_main() {
            self.end_body(index, 0);
        }
        if self.has_ended {
            self.misplaced(index, BlockError::SecondProgram)
        } else {
            Role::Nothing
        }
    }

    /// Whether the `Début` at `index` is that of the innermost block.
    fn may_begin(&self, index: usize) -> bool {
        use Tok::*;
        let follows_header = index > 0 && {
            let head = self.parts[index - 1].head;
            matches!(head, Then | Do | If | ElseIf | Else | For | While | Case | Default)
                || matches!(head, Repeat | Record | Switch)
        };
        self.stack.last().is_some_and(|open| {
            open.begun.is_none()
                && (follows_header || (open.kind.is_routine() && !open.has_content))
        })
    }

    fn begin(&mut self, index: usize) -> Role {
        if self.may_begin(index)
            && let Some(open) = self.stack.last_mut()
        {
            open.begun = Some(index);
            self.is_out_of_style |=
                self.style.omits == Omits::Everything && open.kind.holds_statements();
        } else if self.parts[index].begins == Begins::Block {
            // It stands above its header, and adds nothing to it.
        } else if self.has_ended || self.is_in_main() {
            self.misplaced(index, BlockError::SecondProgram);
        } else {
            self.end_body(index, 0);
            let main = Open::new(BlockKind::Main, index, self.parts[index].indent);
            self.stack.push(Open { begun: Some(index), ..main });
        }
        Role::Nothing
    }

    fn branch(&mut self, index: usize, is_else: bool) -> Role {
        let head = self.parts[index].head;
        let Some(owner) = self.stack.iter().rposition(|open| open.accepts(head) && !open.has_else)
        else {
            let written = self.source.slice(self.parts[index].span).into();
            let in_switch = matches!(head, Tok::Case | Tok::Default);
            let error = match self.stack.iter().any(|open| open.accepts(head)) {
                true => BlockError::AfterElse { written },
                false => BlockError::BranchWithoutBlock { written, in_switch },
            };
            return self.misplaced(index, error);
        };
        self.abandon(index, owner + 1);
        let Open { kind, header, is_filled, .. } = self.stack[owner];
        if self.style.omits == Omits::Everything && kind == BlockKind::If && !is_filled {
            self.body.faults.push(BlockFault::Unclosed { kind, header, is_last: false });
        }
        self.stack[owner].add_branch(is_else);
        Role::Branch
    }

    fn closer(&mut self, index: usize) -> Role {
        let part = &self.parts[index];
        self.is_out_of_style |= self.style.omits == Omits::Everything
            && matches!(part.head, Tok::End(closer) if closer.is_for_statements());
        if self.ends_only_a_body(index) {
            return Role::Nothing;
        }
        let Some(&innermost) = self.stack.last() else {
            let ends_main = part.head == Tok::End(Closer::Program)
                || (part.head == Tok::End(Closer::Any) && !self.has_ended);
            self.has_ended |= ends_main;
            return if ends_main { Role::Nothing } else { self.stray(index) };
        };
        let owner = self.stack.iter().rposition(|open| open.is_closed_by(part.head));
        if owner == Some(self.stack.len() - 1) {
            return self.close_innermost(index);
        }
        let is_aligned = |open: Open| open.indent == part.indent;
        if innermost.kind != BlockKind::Main
            && is_aligned(innermost)
            && owner.is_none_or(|owner| !is_aligned(self.stack[owner]))
            && part.head != Tok::End(Closer::Program)
        {
            let Open { kind, header, .. } = innermost;
            self.body.faults.push(BlockFault::WrongCloser { closer: index, kind, header });
            return self.close_innermost(index);
        }
        match owner {
            Some(owner) => {
                self.abandon(index, owner + 1);
                self.close_innermost(index)
            }
            None if part.head == Tok::End(Closer::Program) => {
                self.abandon(index, 0);
                Role::Nothing
            }
            None => self.stray(index),
        }
    }

    /// Whether this closer only ends a branch, or a `Début` in a block that has its own closer.
    fn ends_only_a_body(&mut self, index: usize) -> bool {
        let head = |index: usize| self.parts.get(index).map_or(Tok::Newline, |part| part.head);
        let next = head(index + 1);
        let Some(open) = self.stack.last_mut() else { return false };
        let has_branch =
            open.kind == BlockKind::If && !open.has_else && matches!(next, Tok::Else | Tok::ElseIf);
        let has_closer = next != Tok::End(Closer::Any) && open.is_closed_by(next);
        match head(index) {
            // AlgoBox: `FIN_SI`, `SINON`, `DEBUT_SINON`.
            Tok::End(Closer::If) => {
                let has_opener = self
                    .parts
                    .get(index + 2)
                    .is_some_and(|after| after.begins == Begins::Block && open.begun.is_some());
                open.ends_with_else = has_branch && has_opener;
                open.ends_with_else
            }
            Tok::End(Closer::Else) => {
                open.kind == BlockKind::If && !open.ends_with_else && has_closer
            }
            Tok::End(Closer::Any) if open.kind != BlockKind::Main => {
                let is_whole_switch = head(open.header + 1) == Tok::Begin;
                open.begun.take().is_some()
                    && (has_branch
                        || (has_closer && next != Tok::End(Closer::Program))
                        || open.kind.ends_on_a_test()
                        || (open.kind == BlockKind::Switch && !is_whole_switch))
            }
            _ => false,
        }
    }

    fn close_innermost(&mut self, index: usize) -> Role {
        match self.pop(Ending::Closer(index)) {
            Some(open) if open.kind != BlockKind::Main => Role::Close,
            _ => Role::Nothing,
        }
    }

    /// Ends the blocks above the first `depth`, whose closers should have come before `index`.
    fn abandon(&mut self, index: usize, depth: usize) {
        while self.stack.len() > depth {
            self.end_innermost(index, Ending::Missing);
        }
    }

    /// Ends a block just before the part at `index`.
    fn end_innermost(&mut self, index: usize, ending: Ending) {
        let Some(Open { kind, header, .. }) = self.pop(ending) else { return };
        if ending == Ending::Missing {
            let is_last = index == self.parts.len();
            self.body.faults.push(BlockFault::Unclosed { kind, header, is_last });
        }
        if kind != BlockKind::Main {
            self.body.marks.push(Mark { part: index - 1, role: Role::Implied });
        }
    }

    fn pop(&mut self, ending: Ending) -> Option<Open> {
        let open @ Open { kind, header, left_at, .. } = self.stack.pop()?;
        let parent = self.stack.last().map(|outer| outer.header);
        let nests_a_chain = open.has_else && open.inline_head == Some(Tok::If);
        self.body.blocks.push(Block { kind, header, parent, ending, left_at, nests_a_chain });
        self.has_ended |= kind == BlockKind::Main;
        Some(open)
    }

    fn stray(&mut self, index: usize) -> Role {
        self.body.faults.push(BlockFault::Stray(index));
        Role::Nothing
    }

    fn misplaced(&mut self, index: usize, error: BlockError) -> Role {
        self.body.faults.push(BlockFault::Misplaced(index, error));
        Role::Nothing
    }
}
