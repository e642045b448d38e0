//! Nests the clauses into a tree, as [`super::blocks`] has outlined them.

use std::iter::Peekable;
use std::rc::Rc;

use super::ast::{Aside, Block, Condition, Loop, Module, Routine, Stmt, StmtKind};
use super::blocks::{Mark, Role};
use super::clause::Clause;
use super::part::{Begins, Part};
use super::token::Tok;

use crate::base::source::Span;

/// `None` if the header of a routine or of a record did not parse, or a loop lacks its test.
pub fn build(parts: &mut [Part], marks: &[Mark]) -> Option<Module> {
    let (mut module, mut headers) = (Module::default(), Vec::new());
    for mark in marks {
        let part = &parts[mark.part];
        let mut divide = |header: Option<u32>, span| {
            header
                .into_iter()
                .for_each(|header| module.dividers.entry(header).or_default().push(span))
        };
        match mark.role {
            Role::Open => headers.push(part.span.start),
            Role::Branch => divide(headers.last().copied(), part.span),
            Role::Close => divide(headers.pop(), part.span),
            Role::Implied => divide(headers.pop(), Span::new(part.span.end, part.span.end)),
            Role::Nothing => {
                module.frame.extend(headers.is_empty().then_some(part.span));
                module.asides.extend(aside(part, headers.is_empty()).map(|it| (part.span, it)));
            }
            Role::Statement => {}
        }
    }
    let mut builder = Builder { parts, marks: marks.iter().peekable(), routines: Vec::new() };
    let main = builder.block()?;
    Some(Module { routines: builder.routines, main, ..module })
}

fn aside(part: &Part, is_in_main: bool) -> Option<Aside> {
    match part.head {
        Tok::Heading => Some(Aside::Prose),
        Tok::Program => {
            Some(Aside::Title(Span::new(part.tokens[0].span.end.min(part.span.end), part.span.end)))
        }
        Tok::Begin if is_in_main && part.begins != Begins::Block => Some(Aside::Begin),
        Tok::End(_) if is_in_main => Some(Aside::End),
        _ => None,
    }
}

struct Builder<'r> {
    parts: &'r mut [Part],
    marks: Peekable<std::slice::Iter<'r, Mark>>,
    routines: Vec<Rc<Routine>>,
}

impl Builder<'_> {
    /// The next part, if it has one of these roles.
    fn next(&mut self, roles: &[Role]) -> Option<(Role, Option<Clause>, Span)> {
        let mark = self.marks.next_if(|mark| roles.contains(&mark.role))?;
        let part = &mut self.parts[mark.part];
        Some(match mark.role {
            Role::Implied => (mark.role, None, Span::new(part.span.end, part.span.end)),
            role => (role, part.clause.take(), part.span),
        })
    }

    /// The statements up to the next branch or closer.
    fn block(&mut self) -> Option<Block> {
        let mut block = Block::new();
        while let Some(part) = self.next(&[Role::Statement, Role::Open, Role::Nothing]) {
            match part {
                (Role::Open, Some(Clause::Routine(header)), _) => {
                    let body = self.block()?;
                    let span = header.span.to(self.closer()?);
                    self.routines.push(Rc::new(Routine { header, body, span }));
                }
                (Role::Open, Some(Clause::ThreePartFor { start, condition, advance }), span) => {
                    let mut body = self.block()?;
                    body.push(*advance);
                    let kind = StmtKind::Loop(Loop::While(condition), body, self.closer()?);
                    block.extend([*start, Stmt { kind, span }]);
                }
                (Role::Open, clause, span) => block.push(self.compound(clause, span)?),
                (_, Some(Clause::Statement(kind)), span) => block.push(Stmt { kind, span }),
                _ => {}
            }
        }
        Some(block)
    }

    fn compound(&mut self, header: Option<Clause>, span: Span) -> Option<Stmt> {
        let body = self.block()?;
        let kind = match header {
            Some(Clause::If(expr)) => {
                let (mut branches, mut otherwise) =
                    (vec![(Condition { expr, span }, body)], Block::new());
                while let Some((_, clause, span)) = self.next(&[Role::Branch]) {
                    match clause {
                        Some(Clause::If(expr) | Clause::ElseIf(expr)) => {
                            branches.push((Condition { expr, span }, self.block()?))
                        }
                        _ => otherwise = self.block()?,
                    }
                }
                self.closer()?;
                StmtKind::If { branches, otherwise }
            }
            Some(Clause::Switch(subject)) => {
                let (mut cases, mut otherwise) = (Vec::new(), Block::new());
                while let Some((_, clause, _)) = self.next(&[Role::Branch]) {
                    match clause {
                        Some(Clause::Case(labels)) => cases.push((labels, self.block()?)),
                        _ => otherwise = self.block()?,
                    }
                }
                self.closer()?;
                StmtKind::Switch { subject, cases, otherwise }
            }
            Some(Clause::For(turns)) => StmtKind::Loop(turns, body, self.closer()?),
            Some(Clause::While(expr)) => {
                StmtKind::Loop(Loop::While(Condition { expr, span }), body, self.closer()?)
            }
            Some(Clause::Record(name)) => {
                let fields = body.into_iter().flat_map(|stmt| match stmt.kind {
                    StmtKind::Variables(fields) => fields,
                    _ => Vec::new(),
                });
                let kind = StmtKind::Record(name, fields.collect());
                return Some(Stmt { kind, span: span.to(self.closer()?) });
            }
            _ => {
                let (_, test, closer) = self.next(&[Role::Close])?;
                let (expr, goes_on_if) = match test? {
                    Clause::Until(expr) => (expr, false),
                    Clause::While(expr) => (expr, true),
                    _ => return None,
                };
                let condition = Condition { expr, span: closer };
                StmtKind::Loop(Loop::Repeat { condition, goes_on_if }, body, closer)
            }
        };
        Some(Stmt { kind, span })
    }

    fn closer(&mut self) -> Option<Span> {
        self.next(&[Role::Close, Role::Implied]).map(|(_, _, span)| span)
    }
}
