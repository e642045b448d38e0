//! A clause in its place.

use super::clause::Clause;
use super::token::{Tok, Token};
use crate::base::source::Span;

pub struct Part {
    /// The keyword that leads it; [`Tok::Name`] if none does.
    pub head: Tok,
    /// With their roles.
    pub tokens: Vec<Token>,
    /// `None` for a keyword alone, and for a mistake.
    pub clause: Option<Clause>,
    pub is_broken: bool,
    pub span: Span,
    /// That of its line.
    pub indent: usize,
    pub starts_line: bool,
    /// For [`Tok::Begin`], what it says that it begins.
    pub begins: Begins,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Begins {
    Anything,
    /// `Instructions`, which needs no `Fin`.
    Instructions,
    /// `Début Si`, which may stand before its header as well as after.
    Block,
}
