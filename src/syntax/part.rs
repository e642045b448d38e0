//! A clause in its place.

use super::ast::{Name, StmtKind};
use super::clause::Clause;
use super::token::{Tok, Token};
use super::words::OwnType;
use crate::base::source::Span;

pub struct Part {
    /// The keyword that leads it; [`Tok::Name`] if none does.
    pub head: Tok,
    /// Its tokens, each with its role.
    pub tokens: Vec<Token>,
    /// `None` for a keyword alone, and for a mistake.
    pub clause: Option<Clause>,
    pub is_broken: bool,
    pub span: Span,
    /// The indent of its line.
    pub indent: usize,
    pub starts_line: bool,
    /// For [`Tok::Begin`], what it says that it begins.
    pub begins: Begins,
}

impl Part {
    /// A clause that starts its line, and is not parsed yet.
    pub fn new(head: Tok, tokens: Vec<Token>, span: Span, indent: usize) -> Self {
        let (clause, begins) = (None, Begins::Anything);
        Self { head, tokens, clause, is_broken: false, span, indent, starts_line: true, begins }
    }

    /// The type that it defines, as visible from here on.
    pub fn defined_type(&self) -> Option<(&Name, OwnType)> {
        let (Clause::Record(name) | Clause::Statement(StmtKind::Alias(name, _))) =
            self.clause.as_ref()?
        else {
            return None;
        };
        let visible = Span::new(self.span.start, u32::MAX);
        Some((name, OwnType { spelling: name.text.clone(), visible, definition: self.span }))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Begins {
    Anything,
    /// `Instructions`, which needs no `Fin`.
    Instructions,
    /// `Début Si`, which may stand before its header as well as after.
    Block,
}
