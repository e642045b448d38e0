//! A block that has not ended yet.

use crate::base::diagnostic::BlockKind;
use crate::syntax::part::Part;
use crate::syntax::token::{Closer, Tok};

#[derive(Clone, Copy)]
pub struct Open {
    pub kind: BlockKind,
    /// The index of its header, and the indent of that line.
    pub header: usize,
    pub indent: usize,
    /// The index of a `Début` inside it that awaits its `Fin`.
    pub begun: Option<usize>,
    pub has_else: bool,
    /// Whether it holds a `Cas`, or for a routine anything beyond declarations and assignments.
    pub has_content: bool,
    /// Whether a `FinSi` has only ended its first branch, so that `FinSinon` closes it.
    pub ends_with_else: bool,
    /// Whether the current branch holds a statement.
    pub is_filled: bool,
    /// Whether every statement in it stands on the line of a keyword of the block.
    pub is_inline: bool,
    /// The indent of the current branch's first line.
    pub body_indent: Option<usize>,
    /// Its first statement that is indented as if the block had ended.
    pub left_at: Option<usize>,
    /// The head of the current branch's first statement, if that stands on the branch's own line.
    pub inline_head: Option<Tok>,
}

impl Open {
    pub fn new(kind: BlockKind, header: usize, indent: usize) -> Self {
        Self {
            kind,
            header,
            indent,
            begun: None,
            has_else: false,
            has_content: false,
            ends_with_else: false,
            is_filled: false,
            is_inline: true,
            body_indent: None,
            left_at: None,
            inline_head: None,
        }
    }

    pub fn add_statement(&mut self, index: usize, part: &Part) {
        let is_first = !std::mem::replace(&mut self.is_filled, true);
        if !part.starts_line {
            self.inline_head = self.inline_head.or(is_first.then_some(part.head));
            return;
        }
        self.is_inline = false;
        if part.head.declares() {
            return;
        }
        let body = *self.body_indent.get_or_insert(part.indent);
        if (body > self.indent || self.inline_head.is_some()) && part.indent <= self.indent {
            self.left_at.get_or_insert(index);
        }
    }

    pub fn add_branch(&mut self, is_else: bool) {
        (self.has_else, self.has_content, self.is_filled) = (is_else, true, false);
        (self.begun, self.body_indent, self.left_at, self.inline_head) = (None, None, None, None);
    }

    /// Whether a branch with that keyword could belong to it, were it not after its `Sinon`.
    pub fn accepts(&self, branch: Tok) -> bool {
        match branch {
            Tok::Case | Tok::Default => self.kind == BlockKind::Switch,
            Tok::Else => self.kind.has_branches(),
            Tok::If | Tok::ElseIf => self.kind == BlockKind::If,
            _ => false,
        }
    }

    pub fn is_closed_by(&self, closer: Tok) -> bool {
        let block = self.kind;
        match closer {
            Tok::Until => block.ends_on_a_test(),
            Tok::End(Closer::Any) => !block.ends_on_a_test(),
            Tok::End(Closer::If | Closer::Else) => block == BlockKind::If,
            Tok::End(Closer::Switch) => block == BlockKind::Switch,
            Tok::End(Closer::For) => block == BlockKind::For,
            Tok::End(Closer::While) => block == BlockKind::While,
            Tok::End(Closer::Loop) => matches!(block, BlockKind::For | BlockKind::While),
            Tok::End(Closer::Routine) => block.is_routine(),
            Tok::End(Closer::Record) => block == BlockKind::Record,
            Tok::End(Closer::Program) => block == BlockKind::Main || block.is_routine(),
            _ => false,
        }
    }
}
