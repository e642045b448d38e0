//! Tokens to logical lines: a line goes on inside brackets, and after a comma or an operator.

use super::heads::{self, Vocabulary};
use super::keywords;
use super::token::{Tok, Token};
use crate::base::source::Source;

pub struct Line {
    pub tokens: Vec<Token>,
    /// The width of the white space before it. It only helps to choose which line to blame.
    pub indent: usize,
    /// Whether it ends where it would go on, had a line that can continue it come next.
    pub goes_on: bool,
}

pub fn split(source: &Source, tokens: &[Token], vocabulary: &Vocabulary) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let mut depth = 0_usize;
    for physical in tokens.split(|token| token.kind == Tok::Newline) {
        let (Some(&first), Some(&last)) = (physical.first(), physical.last()) else { continue };
        let continues =
            lines.last().is_some_and(|line| line.goes_on || joins_conditions(source, first))
                && !physical.iter().any(|token| token.kind == Tok::Arrow)
                && heads::keyword(source, physical, vocabulary).is_none();
        if !continues {
            lines.push(Line { tokens: Vec::new(), indent: indent(source, first), goes_on: false });
            depth = 0;
        }
        for token in physical {
            depth = (depth + usize::from(token.kind.opens()))
                .saturating_sub(token.kind.closes().into());
        }
        if let Some(line) = lines.last_mut() {
            line.tokens.extend(physical);
            let ends_for_good = last.kind == Tok::UnclosedText || ends_with_increment(physical);
            line.goes_on = (depth > 0 || awaits_operand(source, last))
                && !ends_for_good
                && !heads::is_title(source, &line.tokens, vocabulary);
        }
    }
    lines
}

fn joins_conditions(source: &Source, first: Token) -> bool {
    matches!(keywords::reserved(source, first).unwrap_or(first.kind), Tok::And | Tok::Or)
}

fn awaits_operand(source: &Source, last: Token) -> bool {
    let kind = keywords::reserved(source, last).unwrap_or(last.kind);
    kind.is_binary_operator() || matches!(kind, Tok::Comma | Tok::Arrow)
}

fn ends_with_increment(tokens: &[Token]) -> bool {
    tokens.len() > 2 && heads::increment(&tokens[tokens.len() - 2..]).is_some()
}

fn indent(source: &Source, first: Token) -> usize {
    let white = source.line_before(first.span.start).chars().take_while(|c| c.is_whitespace());
    white.map(|character| if character == '\t' { 4 } else { 1 }).sum()
}
