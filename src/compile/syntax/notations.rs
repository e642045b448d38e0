//! Other notations for things that the language has, and how the course writes each.
//!
//! They are refused rather than accepted because each means something else somewhere. This is only
//! asked about a clause that does not parse.

use super::keywords::is_word;
use super::token::{Tok, Token, kind_at, span_of};
use crate::base::diagnostic::{Diagnostic, SyntaxError, Wording};
use crate::base::french::fold;
use crate::base::source::Source;

/// A line's first word, the course's own, and the keyword that it stands for.
const HEADS: &[(&str, &str, Tok)] = &[
    ("return", "Retourner", Tok::Return),
    ("if", "Si … Alors", Tok::If),
    ("for", "Pour i de 1 à n Faire", Tok::For),
    ("while", "TantQue … Faire", Tok::While),
    ("tant", "TantQue … Faire", Tok::While),
    ("print", "Écrire", Tok::Write),
    ("affecter", "x ← valeur", Tok::Name),
    ("redim", "t ← Tableau(n, 0)", Tok::Name),
];

/// The error, and the keyword that the clause was meant to start with.
pub fn other_notation(source: &Source, tokens: &[Token]) -> Option<(Diagnostic, Option<Tok>)> {
    let text = |index: usize| tokens.get(index).map_or("", |token| source.slice(token.span));
    let refuse = |written: &[Token], meant: String, head| {
        let error =
            SyntaxError::OtherNotation { written: source.slice(span_of(written)).into(), meant };
        Some((error.at(span_of(written)), head))
    };
    let is_followed = matches!(kind_at(tokens, 1), Tok::Name | Tok::Integer | Tok::Text);
    if let Some((_, meant, head)) = HEADS.iter().find(|(word, ..)| *word == fold(text(0)))
        && is_followed
        && !text(1).to_lowercase().starts_with('q')
    {
        return refuse(&tokens[..1], (*meant).into(), Some(*head));
    }
    if tokens[0].kind == Tok::Name && is_word(source, tokens.get(1), "prend vaut devient") {
        return Some((
            SyntaxError::AssignmentInWords { name: text(0).into() }.at(tokens[1].span),
            None,
        ));
    }
    for (at, token) in tokens.iter().enumerate() {
        let after_value = at > 0 && tokens[at - 1].kind.ends_value();
        let touches_next = tokens.get(at + 1).is_some_and(|next| token.touches(*next));
        let (length, meant) = match (token.kind, kind_at(tokens, at + 1)) {
            (Tok::Equal, Tok::Less) if touches_next => (2, "≤".into()),
            (Tok::Equal, Tok::Greater) if touches_next => (2, "≥".into()),
            (Tok::Dot, Tok::Integer) if touches_next && !after_value => {
                (2, format!("0.{}", text(at + 1)))
            }
            (Tok::Integer, Tok::Integer) if text(at + 1).len() == 3 => {
                (2, format!("{}{}", text(at), text(at + 1)))
            }
            (Tok::Mod | Tok::Div, Tok::OpenParen) if !after_value => {
                (1, format!("a {} b", text(at)))
            }
            (Tok::Unknown, _) if text(at) == "/=" => (1, "x ← x / y".into()),
            (Tok::Name, _) if after_value && is_word(source, Some(token), "and") => {
                (1, "ET".into())
            }
            (Tok::Name, _) if after_value && is_word(source, Some(token), "or") => (1, "OU".into()),
            (
                Tok::And | Tok::Or,
                Tok::Less
                | Tok::LessOrEqual
                | Tok::Greater
                | Tok::GreaterOrEqual
                | Tok::Equal
                | Tok::NotEqual,
            ) => (2, format!("{} x {} …", text(at), text(at + 1))),
            _ => continue,
        };
        return refuse(&tokens[at..at + length], meant, None);
    }
    None
}
