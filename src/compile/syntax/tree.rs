//! Nests the clauses into a tree, once [`super::blocks`] has found that they balance.

use std::iter::{Peekable, Zip};
use std::rc::Rc;

use super::ast::{Block, Condition, Loop, Module, Routine, Stmt, StmtKind};
use super::blocks::Role;
use super::clause::Clause;
use super::parts::Part;
use crate::base::source::Span;

/// `None` if the header of a routine or of a record did not parse.
pub fn build(parts: Vec<Part>, roles: &[Role]) -> Option<Module> {
    let (mut frame, mut depth) = (Vec::new(), 0_usize);
    for (part, role) in parts.iter().zip(roles) {
        match role {
            Role::Open => depth += 1,
            Role::Close => depth = depth.saturating_sub(1),
            Role::Nothing if depth == 0 => frame.push(part.span),
            _ => {}
        }
    }
    let mut builder =
        Builder { parts: parts.into_iter().zip(roles).peekable(), routines: Vec::new() };
    let main = builder.block()?;
    Some(Module { routines: builder.routines, main, frame })
}

struct Builder<'r> {
    parts: Peekable<Zip<std::vec::IntoIter<Part>, std::slice::Iter<'r, Role>>>,
    routines: Vec<Rc<Routine>>,
}

impl Builder<'_> {
    /// The statements up to the next branch or closer.
    fn block(&mut self) -> Option<Block> {
        let mut block = Block::new();
        while let Some((part, role)) =
            self.parts.next_if(|(_, role)| !matches!(role, Role::Branch | Role::Close))
        {
            match (role, part.clause) {
                (Role::Open, Some(Clause::Routine(header))) => {
                    let body = self.block()?;
                    let span = header.span.to(self.closer()?.span);
                    self.routines.push(Rc::new(Routine { header, body, span }));
                }
                (Role::Open, clause) => block.push(self.compound(Part { clause, ..part })?),
                (_, Some(Clause::Statement(kind))) => block.push(Stmt { kind, span: part.span }),
                _ => {}
            }
        }
        Some(block)
    }

    fn compound(&mut self, header: Part) -> Option<Stmt> {
        let span = header.span;
        let body = self.block()?;
        let kind = match header.clause {
            Some(Clause::If(expr)) => {
                let (mut branches, mut otherwise) =
                    (vec![(Condition { expr, span }, body)], Block::new());
                while let Some(Part { clause, span, .. }) = self.branch() {
                    match clause {
                        Some(Clause::If(expr) | Clause::ElseIf(expr)) => {
                            branches.push((Condition { expr, span }, self.block()?))
                        }
                        _ => otherwise = self.block()?,
                    }
                }
                StmtKind::If { branches, otherwise }
            }
            Some(Clause::Switch(subject)) => {
                let (mut cases, mut otherwise) = (Vec::new(), Block::new());
                while let Some(branch) = self.branch() {
                    match branch.clause {
                        Some(Clause::Case(labels)) => cases.push((labels, self.block()?)),
                        _ => otherwise = self.block()?,
                    }
                }
                StmtKind::Switch { subject, cases, otherwise }
            }
            Some(Clause::For(turns)) => StmtKind::Loop(turns, body, self.next_span()?),
            Some(Clause::While(expr)) => {
                StmtKind::Loop(Loop::While(Condition { expr, span }), body, self.next_span()?)
            }
            Some(Clause::Record(name)) => {
                let fields = body.into_iter().flat_map(|stmt| match stmt.kind {
                    StmtKind::Variables(fields) => fields,
                    _ => Vec::new(),
                });
                return Some(Stmt {
                    kind: StmtKind::Record(name, fields.collect()),
                    span: span.to(self.closer()?.span),
                });
            }
            _ => {
                let closer = self.next_span()?;
                return Some(Stmt { kind: StmtKind::Loop(self.final_test()?, body, closer), span });
            }
        };
        self.closer()?;
        Some(Stmt { kind, span })
    }

    /// The `Jusqu'à` or `TantQue` that ends a `Répéter` or a `Faire`.
    fn final_test(&mut self) -> Option<Loop> {
        let Part { clause, span, .. } = self.closer()?;
        match clause? {
            Clause::Until(expr) => {
                Some(Loop::Repeat { condition: Condition { expr, span }, goes_on_if: false })
            }
            Clause::While(expr) => {
                Some(Loop::Repeat { condition: Condition { expr, span }, goes_on_if: true })
            }
            _ => None,
        }
    }

    fn next_span(&mut self) -> Option<Span> {
        self.parts.peek().map(|(part, _)| part.span)
    }

    fn branch(&mut self) -> Option<Part> {
        self.parts.next_if(|(_, role)| **role == Role::Branch).map(|(part, _)| part)
    }

    fn closer(&mut self) -> Option<Part> {
        self.parts.next().map(|(part, _)| part)
    }
}
