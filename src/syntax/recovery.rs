//! The error nodes that stand in the tree for the clauses that did not parse.

use super::ast::{Condition, Declaration, Expr, ExprKind, Header, Loop, Name, StmtKind};
use super::clause::Clause;
use super::part::Part;
use super::token::{Tok, Token};
use crate::base::source::{Source, Span};

pub fn error(span: Span) -> Expr {
    Expr { kind: ExprKind::Error, span }
}

/// What a broken clause was meant to be. `None` if it is not broken, or only opens a loop.
pub fn clause(source: &Source, part: &Part) -> Option<Clause> {
    let (span, error) = (part.span, error(part.span));
    Some(match part.head {
        _ if !part.is_broken => return None,
        Tok::Repeat | Tok::Do => return None,
        Tok::If => Clause::If(error),
        Tok::ElseIf => Clause::ElseIf(error),
        Tok::Switch => Clause::Switch(error),
        Tok::Case => Clause::Case(Vec::new()),
        Tok::For => Clause::For(Loop::While(Condition { expr: error, span })),
        Tok::While => Clause::While(error),
        Tok::Until => Clause::Until(error),
        Tok::Record => Clause::Record(defined_name(source, part)),
        Tok::Function | Tok::Procedure => Clause::Routine(header(source, part)),
        _ => Clause::Statement(StmtKind::Alone(error)),
    })
}

fn name(source: &Source, token: Token) -> Name {
    Name { text: source.word(token.span).into(), span: token.span }
}

/// The name after the keyword. It is empty if there is none.
fn defined_name(source: &Source, part: &Part) -> Name {
    let word = part.tokens.get(1).filter(|word| matches!(word.kind, Tok::Name | Tok::Word));
    let nothing = Token { kind: Tok::Name, span: Span::new(part.span.start, part.span.start) };
    name(source, *word.unwrap_or(&nothing))
}

/// Takes for parameters the names that stand where one would.
fn header(source: &Source, part: &Part) -> Header {
    use Tok::*;
    let (mut parameters, mut depth) = (Vec::new(), 0_usize);
    for &[before, token] in part.tokens.array_windows() {
        depth =
            (depth + usize::from(before.kind.opens())).saturating_sub(before.kind.closes().into());
        let may_precede =
            matches!(before.kind, OpenParen | Comma | Semicolon | ByCopy | ByCopyBack | TypeName);
        if depth == 1 && may_precede && token.kind == Name {
            let name = name(source, token);
            parameters.push(Declaration::from(name));
        }
    }
    Header {
        name: defined_name(source, part),
        is_function: part.head == Function,
        parameters,
        results: Vec::new(),
        is_broken: true,
        span: part.span,
    }
}
