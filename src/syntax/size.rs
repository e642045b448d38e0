//! Bounds the depth of a line's tree before it is built: a tree too deep cannot even be dropped.

use super::token::{Tok, Token, place_length};
use super::words::Words;
use crate::base::diagnostic::{Diagnostic, SyntaxError, Wording};
use crate::base::limits;

/// The terms counted inside one pair of brackets, or at the top of the line.
#[derive(Default)]
struct Level {
    /// Whether commas part independent expressions, as in an array literal.
    is_list: bool,
    terms: usize,
    /// The terms of the longest expression that has ended.
    longest: usize,
}

pub fn check(words: Words, tokens: &[Token]) -> Result<(), Box<Diagnostic>> {
    let mut outer: Vec<Level> = Vec::new();
    let mut level = Level { is_list: true, ..Level::default() };
    let mut previous = Tok::Newline;
    for (index, &token) in tokens.iter().enumerate() {
        match token.kind {
            kind if kind.opens() => {
                if outer.len() == limits::NESTING {
                    return Err(SyntaxError::BracketsTooDeep.at(token.span).into());
                }
                let follows_verb = index == 1 && words.any_head(&tokens[..1]).is_some();
                let selects =
                    previous.ends_value() && !follows_verb && !is_keyword(words, tokens, index);
                let is_list =
                    follows_verb || (matches!(kind, Tok::OpenBracket | Tok::OpenBrace) && !selects);
                level.terms += usize::from(selects || kind != Tok::OpenParen);
                outer.push(std::mem::replace(&mut level, Level { is_list, ..Level::default() }));
            }
            kind if kind.closes() => {
                if let Some(enclosing) = outer.pop() {
                    let inner = std::mem::replace(&mut level, enclosing);
                    level.terms += inner.terms.max(inner.longest);
                }
            }
            Tok::Comma | Tok::Semicolon if level.is_list => {
                level.longest = level.longest.max(std::mem::take(&mut level.terms));
            }
            Tok::Arrow if outer.is_empty() && index < 3 => level.terms = 0,
            Tok::Comma => {}
            Tok::Word
                if outer.is_empty()
                    && tokens.len() > limits::TERMS
                    && starts_clause(words, token) =>
            {
                level.terms = 0
            }
            _ => level.terms += 1,
        }
        if level.terms > limits::TERMS {
            return Err(SyntaxError::ExpressionTooLong.at(token.span).into());
        }
        previous = token.kind;
    }
    Ok(())
}

/// Whether the token before `index` is a word such as `ET` or `dans`, after which a value starts.
fn is_keyword(words: Words, tokens: &[Token], index: usize) -> bool {
    let before = tokens[index - 1];
    words.reserved(before).is_some() || words.kind(&[before]) == Some(Tok::In)
}

fn starts_clause(words: Words, token: Token) -> bool {
    words
        .reserved(token)
        .is_some_and(|kind| !kind.is_binary_operator() && !kind.is_literal() && kind != Tok::Not)
}

/// Bounds a tagged declaration. Each name gets its own copy of the sizes in the type that it
/// shares.
pub fn check_shared_type(tagged: &[Token]) -> Result<(), Box<Diagnostic>> {
    let names = tagged.iter().filter(|token| token.kind == Tok::Comma).count();
    let mut at = 0;
    while let Some(offset) =
        tagged[at..].iter().position(|token| matches!(token.kind, Tok::Array | Tok::TypeName))
    {
        at += offset;
        let length = place_length(&tagged[at..]);
        if (length - 1).saturating_mul(names) > limits::SHARED_TYPE_TERMS {
            return Err(SyntaxError::ExpressionTooLong.at(tagged[at].span).into());
        }
        at += length;
    }
    Ok(())
}
