//! Hands the clauses to the grammar of programs, in the roles that [`super::blocks`] gave them.

use std::rc::Rc;

use super::ast::{Aside, Module, Routine, StmtKind};
use super::blocks::{Outline, Role};
use super::clause::Clause;
use super::part::{Begins, Part};
use super::program_grammar::ProgramParser;
use super::token::Tok;
use super::words::{Hint, Words};
use super::{body_text, recovery};
use crate::base::source::Span;

pub fn build(words: Words, parts: &mut [Part], outline: &Outline) -> Module {
    let (routine_texts, text) = body_text::gather(words, parts, outline);
    mark_global_sections(words, parts);
    let mut module = Module { text, ..Module::default() };
    let mut clauses = Vec::new();
    // The keyword and the start of each open block.
    let mut open: Vec<(Tok, u32)> = Vec::new();
    for mark in &outline.marks {
        let part = &mut parts[mark.part];
        let (end, owner) = (part.span.end, open.last().copied());
        let span = if mark.role == Role::Implied { Span::new(end, end) } else { part.span };
        let mut written = || part.clause.take().or_else(|| recovery::clause(words.source, part));
        let clause = match (mark.role, owner) {
            (Role::Statement, _) => written().filter(|it| matches!(it, Clause::Statement(_))),
            (Role::Open, _) => {
                let header = written().unwrap_or(Clause::Repeat);
                open.push((part.head, span.start));
                Some(header)
            }
            (Role::Nothing, _) | (_, None) => {
                module.frame.extend(owner.is_none().then_some(span));
                module.asides.extend(aside(part, owner.is_none()).map(|it| (span, it)));
                None
            }
            (role, Some((head, start))) => {
                module.dividers.entry(start).or_default().push(span);
                let written = if role == Role::Implied { None } else { written() };
                open.pop_if(|_| role != Role::Branch);
                Some(if role == Role::Branch {
                    branch(written)
                } else {
                    closer(head, written, span)
                })
            }
        };
        clauses.extend(clause.map(|clause| (span.start, clause, span.end)));
    }
    let (routines, main) = ProgramParser::new().parse(clauses).expect("the marks always nest");
    let routines = routines.into_iter().zip(routine_texts);
    let routines = routines.map(|(routine, text)| Rc::new(Routine { text, ..routine })).collect();
    Module { routines, main, ..module }
}

/// `Variables globales` covers the declarations that have no keyword, or are indented under it.
fn mark_global_sections(words: Words, parts: &mut [Part]) {
    let mut heading = None;
    for part in parts {
        let is_listed = |&indent: &usize| {
            part.head == Tok::Variables && (part.tokens[0].is_implied() || part.indent > indent)
        };
        heading = match body_text::starts_with(words, part, Hint::Global) {
            true => Some(part.indent),
            false => heading.filter(is_listed),
        };
        if let Some(Clause::Statement(StmtKind::Variables(all))) = &mut part.clause {
            all.iter_mut().for_each(|declaration| declaration.is_global = heading.is_some());
        }
    }
}

fn branch(written: Option<Clause>) -> Clause {
    match written {
        Some(Clause::If(test) | Clause::ElseIf(test)) => Clause::ElseIf(test),
        Some(case @ Clause::Case(_)) => case,
        _ => Clause::Else,
    }
}

/// What closes the block that `head` opened, whatever stands in its place.
fn closer(head: Tok, written: Option<Clause>, span: Span) -> Clause {
    match (head, written) {
        (Tok::Repeat | Tok::Do, Some(Clause::Until(test))) => Clause::Until(test),
        (Tok::Repeat | Tok::Do, Some(Clause::While(test))) => Clause::FinalWhile(test),
        (Tok::Repeat | Tok::Do, _) => Clause::Until(recovery::error(span)),
        _ => Clause::End,
    }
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
