//! One statement, header, closer or comment of a listing.

use crate::base::source::Span;

pub const INDENT: &str = "    ";

pub struct Row {
    pub role: Role,
    pub depth: usize,
    /// Where it comes from.
    pub span: Span,
    pub follows_blank: bool,
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Comment,
    Directive,
    /// `Algorithme`.
    Frame,
    Begin,
    /// It takes no step.
    Declaration,
    Action,
    Call,
    InputOutput,
    Return,
    Break,
    If,
    ElseIf,
    Else,
    Switch,
    Case,
    For,
    While,
    Repeat,
    Until,
    Record,
    Close,
    Routine,
    RoutineEnd,
}

pub struct Piece {
    pub class: Class,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Keyword,
    Name,
    /// The name of a routine, a built-in or a type.
    Function,
    Sign,
    Number,
    Text,
    Space,
    /// The end of a line, and the margin of the next.
    Break,
    /// What parts a comment from the code beside it.
    Gap,
    Comment,
}

impl Row {
    pub(super) fn new(role: Role, depth: usize, span: Span, follows_blank: bool) -> Self {
        Self { role, depth, span, follows_blank, pieces: Vec::new() }
    }

    pub(super) fn takes_comment(&self) -> bool {
        self.pieces.last().is_some_and(|last| last.class != Class::Comment)
    }

    /// As a file holds it.
    pub fn text(&self) -> String {
        let blank = if self.follows_blank { "\n" } else { "" };
        let pieces = String::from_iter(self.pieces.iter().map(|piece| &*piece.text));
        format!("{blank}{}{pieces}\n", INDENT.repeat(self.depth))
    }

    /// On one line, and without comments.
    pub fn code(&self) -> Vec<(Class, &str)> {
        let mut code: Vec<(Class, &str)> = Vec::new();
        for Piece { class, text } in &self.pieces {
            match (class, code.last()) {
                (Class::Gap | Class::Comment, _) => {}
                (Class::Break, Some((Class::Space, _) | (Class::Sign, "(" | "[" | "{"))) => {}
                (Class::Break, _) => code.push((Class::Space, " ")),
                (Class::Sign, Some((Class::Space, _))) if matches!(&**text, ")" | "]" | "}") => {
                    code.pop();
                    code.pop_if(|last| *last == (Class::Sign, ","));
                    code.push((*class, text));
                }
                _ => code.push((*class, text)),
            }
        }
        code
    }

    /// The code between the keywords of a header, as `c` is in `Si c Alors`.
    pub fn inner(&self) -> Vec<(Class, &str)> {
        let code = self.code();
        let ends_with_word =
            matches!(self.role, Role::If | Role::ElseIf | Role::For | Role::While | Role::Case);
        code.get(2..code.len() - if ends_with_word { 2 } else { 0 }).unwrap_or_default().into()
    }

    /// Without their `//`.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        let comments = self.pieces.iter().filter(|piece| piece.class == Class::Comment);
        comments.map(|piece| &piece.text["//".len()..])
    }
}

/// A row, with those that are indented under it.
pub struct Node<'r> {
    pub row: &'r Row,
    pub body: Vec<Node<'r>>,
}

pub fn nest(mut rows: &[Row]) -> Vec<Node<'_>> {
    let mut nodes = Vec::new();
    while let Some((row, rest)) = rows.split_first() {
        let (body, rest) = rest.split_at(rest.iter().take_while(|it| it.depth > row.depth).count());
        nodes.push(Node { row, body: nest(body) });
        rows = rest;
    }
    nodes
}
