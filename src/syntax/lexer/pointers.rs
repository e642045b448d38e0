//! Tells the `^` that follows a pointer from that of a power, and brings `p->x` to `p^.x`.

use crate::base::source::Span;
use crate::syntax::token::{Tok, Token, kind_at};
use crate::syntax::words::Words;

pub fn mark(words: Words, tokens: &mut Vec<Token>) {
    if !tokens.iter().any(|token| matches!(token.kind, Tok::Caret | Tok::RightArrow)) {
        return;
    }
    let mut marked = Vec::<Token>::with_capacity(tokens.len());
    let (mut line, mut has_pointers) = (0, false);
    for (at, &token) in tokens.iter().enumerate() {
        let pointer = marked.last().copied().filter(|last| {
            matches!(last.kind, Tok::Word | Tok::Follow | Tok::CloseBracket | Tok::CloseParen)
        });
        let rest = &tokens[at + 1..];
        match (token.kind, pointer) {
            (Tok::Newline, _) => line = at + 1,
            (Tok::Caret, Some(pointer)) if follows(words, pointer, token, rest) => {
                has_pointers = true;
                marked.push(token.tagged(Tok::Follow));
                continue;
            }
            (Tok::Caret, None) => has_pointers |= !kind_at(tokens, at.max(1) - 1).ends_value(),
            // Elsewhere, `a -> b` is more likely an assignment the other way round.
            (Tok::RightArrow, Some(pointer))
                if kind_at(rest, 0) == Tok::Word
                    && (has_pointers || (pointer.touches(token) && token.touches(rest[0])))
                    && !words
                        .any_head(&tokens[line..])
                        .is_some_and(|it| it.kind.starts_routine()) =>
            {
                let before = Span::new(token.span.start, token.span.start);
                marked.extend([Token { kind: Tok::Follow, span: before }, token.tagged(Tok::Dot)]);
                continue;
            }
            (Tok::Word, _) => has_pointers |= words.text(token).eq_ignore_ascii_case("pointeur"),
            _ => {}
        }
        marked.push(token);
    }
    *tokens = marked;
}

/// Whether no exponent comes after a caret: `p^ - 1` subtracts, where `x^-1` is a power.
fn follows(words: Words, pointer: Token, caret: Token, rest: &[Token]) -> bool {
    let is_spaced = pointer.touches(caret) && rest.first().is_none_or(|next| !caret.touches(*next));
    words.text(caret) != "**"
        && match kind_at(rest, 0) {
            Tok::Dot => true,
            Tok::Minus | Tok::Plus => {
                let is_signed = rest.get(1).is_some_and(|next| rest[0].touches(*next));
                let is_increment = rest[0].kind == kind_at(rest, 1) && is_signed;
                is_increment
                    || (pointer.touches(caret) && (!is_signed || rest[0].kind == Tok::Plus))
            }
            Tok::Word => is_spaced && words.operator(rest).is_some(),
            Tok::OpenParen | Tok::OpenFloor | Tok::OpenCeiling | Tok::Bar | Tok::Root => false,
            next => !next.is_literal() && pointer.touches(caret),
        }
}
