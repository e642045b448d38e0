//! Reads `3,5` as one number where its comma could part nothing.

use std::collections::HashSet;

use crate::syntax::token::{Tok, Token, kind_at, places_length, splits_decimal};
use crate::syntax::words::Words;

pub fn join(words: Words, tokens: Vec<Token>) -> Vec<Token> {
    let head = kind_at(&tokens, 0);
    if takes_several(&tokens) || !(0..tokens.len()).any(|index| splits_decimal(&tokens, index)) {
        return tokens;
    }
    // For the clause, then each open bracket, whether commas part its items.
    let mut is_list = vec![match head {
        Tok::Command(command) => *command.row().arity.end() > 1,
        _ => matches!(head, Tok::Write | Tok::Read | Tok::Case),
    }];
    let uses_semicolons = semicolon_lists(words, &tokens);
    is_list[0] &= !uses_semicolons.contains(&None);
    let mut joined: Vec<Token> = Vec::with_capacity(tokens.len());
    let mut index = 0;
    while let Some(&token) = tokens.get(index) {
        let before = joined.last().map_or(Tok::Newline, |before| before.kind);
        match token.kind {
            _ if uses_semicolons.contains(&Some(index)) => is_list.push(false),
            Tok::OpenParen => {
                // `(1,5)` could be a point.
                let is_pair = kind_at(&tokens, index + 4) == Tok::CloseParen;
                let selects = before.ends_value() || matches!(before, Tok::Array | Tok::TypeName);
                is_list.push(selects || is_pair);
            }
            kind if kind.opens() => is_list.push(matches!(kind, Tok::OpenBracket | Tok::OpenBrace)),
            kind if kind.closes() => _ = is_list.pop(),
            _ => {}
        }
        if is_list.last() == Some(&false) && splits_decimal(&tokens, index + 1) {
            joined.push(Token { kind: Tok::Real, span: token.span.to(tokens[index + 2].span) });
            index += 3;
        } else {
            joined.push(token);
            index += 1;
        }
    }
    joined
}

/// The opening bracket of each list whose items `;` parts, or `None` for the clause itself.
fn semicolon_lists(words: Words, tokens: &[Token]) -> HashSet<Option<usize>> {
    let (mut open, mut lists) = (Vec::new(), HashSet::new());
    for (index, &token) in tokens.iter().enumerate() {
        match token.kind {
            kind if kind.opens() => open.push(index),
            kind if kind.closes() => _ = open.pop(),
            Tok::Comma | Tok::Range if words.text(token) == ";" => {
                _ = lists.insert(open.last().copied())
            }
            _ => {}
        }
    }
    lists
}

/// Whether `1,5` could as well be two values in this clause.
fn takes_several(tokens: &[Token]) -> bool {
    kind_at(tokens, 0) == Tok::Return
        || places_length(tokens).is_some_and(|end| kind_at(tokens, end) == Tok::Arrow)
}
