//! Tokens to logical lines: a line goes on inside brackets, and after a comma or an operator.

use super::headings;
use super::token::{Tok, Token, increment, kind_at};
use super::words::Words;

pub struct Line {
    pub tokens: Vec<Token>,
    /// The width of what stands before it.
    pub indent: usize,
    /// Whether it ends where it would go on, had a line that can continue it come next.
    pub goes_on: bool,
}

pub fn split(words: Words, tokens: &[Token]) -> Vec<Line> {
    let physical =
        || tokens.split(|token| token.kind == Tok::Newline).filter(|one| !one.is_empty());
    // The rows of a table of objects have no number.
    let is_row = |line: &[Token]| line[0].is_implied();
    let listing_start = listing_start(words, physical().filter(|line| !is_row(line)));
    let mut lines: Vec<Line> = Vec::new();
    let mut depth = 0_usize;
    for physical in physical() {
        let is_numbered =
            !is_row(physical) && listing_start.is_some_and(|start| physical[0].span.start >= start);
        let physical = if is_numbered { without_number(physical) } else { physical };
        let (Some(&first), Some(&last)) = (physical.first(), physical.last()) else { continue };
        let continues =
            lines.last().is_some_and(|line| line.goes_on || joins_conditions(words, first))
                && !physical.iter().any(|token| token.kind == Tok::Arrow)
                && words.course_head(physical).is_none();
        if !continues {
            let indent = if is_numbered { column(words, first) } else { indent(words, first) };
            lines.push(Line { tokens: Vec::new(), indent, goes_on: false });
            depth = 0;
        }
        for token in physical {
            depth = (depth + usize::from(token.kind.opens()))
                .saturating_sub(token.kind.closes().into());
        }
        if let Some(line) = lines.last_mut() {
            line.tokens.extend(physical);
            let ends_for_good = last.kind == Tok::UnclosedText
                || ends_with_increment(physical)
                || ends_with_link(words, physical);
            line.goes_on = (depth > 0 || awaits_operand(words, last))
                && !ends_for_good
                && !words.is_title(&line.tokens)
                && (continues || !headings::is_plain_language(words, physical));
        }
    }
    lines
}

/// Where the lines start to be numbered to the end, as in a book or in AlgoBox's export.
fn listing_start<'t>(
    words: Words,
    lines: impl DoubleEndedIterator<Item = &'t [Token]>,
) -> Option<u32> {
    let (mut lines, mut next, mut start, mut has_keyword) =
        (lines.rev().peekable(), u32::MAX, None, false);
    let number = |line: &[Token]| words.text(line[0]).parse::<u32>().ok();
    while let Some(line) = lines.next_if(|line| number(line).is_some_and(|number| number < next)) {
        has_keyword |= words.course_head(without_number(line)).is_some();
        (next, start) = (number(line)?, Some(line[0].span.start));
    }
    // A copy often misses the first number. Under a `Selon`, they are the labels of its cases.
    let is_switch =
        |line: &[Token]| words.any_head(line).is_some_and(|head| head.kind == Tok::Switch);
    start.filter(|_| has_keyword && next <= 2 && !lines.any(is_switch))
}

fn without_number(line: &[Token]) -> &[Token] {
    &line[1 + usize::from(matches!(kind_at(line, 1), Tok::Dot | Tok::Colon | Tok::CloseParen))..]
}

fn joins_conditions(words: Words, first: Token) -> bool {
    matches!(words.reserved(first).unwrap_or(first.kind), Tok::And | Tok::Or)
}

fn awaits_operand(words: Words, last: Token) -> bool {
    let kind = words.reserved(last).unwrap_or(last.kind);
    kind.is_binary_operator() || matches!(kind, Tok::Comma | Tok::Arrow)
}

fn ends_with_increment(tokens: &[Token]) -> bool {
    tokens.len() > 2 && increment(&tokens[tokens.len() - 2..]).is_some()
}

/// `Si c Alors,`.
fn ends_with_link(words: Words, tokens: &[Token]) -> bool {
    let [.., link, Token { kind: Tok::Comma, .. }] = *tokens else { return false };
    matches!(words.reserved(link), Some(Tok::Then | Tok::Do | Tok::Else))
}

fn indent(words: Words, first: Token) -> usize {
    width(words.source.line_before(first.span.start).chars().take_while(|c| c.is_whitespace()))
}

/// The width of all that stands before a token on its line.
pub fn column(words: Words, token: Token) -> usize {
    width(words.source.line_before(token.span.start).chars())
}

fn width(characters: impl Iterator<Item = char>) -> usize {
    characters.map(|character| if character == '\t' { 4 } else { 1 }).sum()
}
