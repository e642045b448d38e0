//! Guesses what the author meant by a clause that the grammar refuses.

mod foreign;
mod loops;
mod notations;
mod refused;
mod signs;
mod spelling;
mod statements;

use lalrpop_util::ParseError;

pub use self::foreign::foreign_text;
use self::refused::Refused;
use self::spelling::misspelt_head;
use super::ast::StmtKind;
use super::clause::Clause;
use super::token::{Tok, Token, span_of, splits_decimal};
use super::words::Words;
use crate::base::diagnostic::{Code, Diagnostic, SyntaxError, Wording};

pub struct Mistake {
    pub error: Diagnostic,
    /// The keyword that the clause was meant to start with.
    pub meant: Option<Tok>,
}

pub fn explain(
    words: Words,
    tokens: &[Token],
    refusal: ParseError<u32, Tok, Box<Diagnostic>>,
) -> Mistake {
    let at = match refusal {
        ParseError::User { error } => {
            let is_chain = error.code == Code::ChainedComparison;
            let and = Refused { words, tokens, at: 0 }.ampersand_for_and().filter(|_| is_chain);
            return Mistake { error: and.unwrap_or(*error), meant: None };
        }
        ParseError::UnrecognizedToken { token: (start, kind, _), .. }
        | ParseError::ExtraToken { token: (start, kind, _) } => {
            tokens.iter().position(|token| token.span.start == start && token.kind == kind)
        }
        ParseError::UnrecognizedEof { .. } | ParseError::InvalidToken { .. } => None,
    };
    let refused = Refused { words, tokens, at: at.unwrap_or(tokens.len()) };
    let plain = |error| Mistake { error, meant: None };
    let is_sentence = refused.sentence().is_some();
    let written = &tokens[usize::from(tokens[0].is_implied())..];
    let misspelt = || {
        let is_likely = |mistake: &Mistake| match mistake.meant {
            Some(Tok::For | Tok::Program) => true,
            _ => !is_sentence && !tokens[0].is_implied(),
        };
        misspelt_head(words, written).filter(is_likely)
    };
    let guesses = [
        Refused::typed_dictionary,
        Refused::misspelt_type,
        Refused::hyphen_in_name,
        Refused::sentence,
        Refused::quotes,
        Refused::foreign_construct,
        Refused::unquoted_text,
        Refused::unknown_character,
        Refused::brackets,
        Refused::misspelt_link,
        Refused::for_header,
        Refused::decimal_comma,
        Refused::pair,
        Refused::read,
        Refused::unknown_mode,
        Refused::missing_comma,
        Refused::unknown_head,
        Refused::assignment,
    ];
    let is_prose = is_sentence || refused.unquoted_text().is_some() || refused.quotes().is_some();
    (refused.other_head())
        .or_else(|| refused.call_without_brackets().map(plain))
        .or_else(|| refused.other_notation().filter(|_| !is_prose).map(plain))
        .or_else(|| refused.lost_sign().filter(|_| !is_prose).map(plain))
        .or_else(misspelt)
        .or_else(|| guesses.iter().find_map(|guess| guess(&refused)).map(plain))
        .unwrap_or_else(|| plain(refused.unexpected()))
}

/// The mistake in a clause that parses as something else than was meant. `after` is the rest of
/// its line.
pub fn disguised(
    words: Words,
    clause: &Clause,
    tokens: &[Token],
    after: &[Token],
) -> Option<Mistake> {
    match (clause, tokens) {
        (Clause::Statement(StmtKind::Alone(_)), _) => {
            // `Tant (x > 0) Faire`.
            let is_header = matches!(words.kind(after), Some(Tok::Then | Tok::Do));
            let other = is_header.then(|| Refused { words, tokens, at: 0 }.other_head());
            // `Dormir(2)` is no `Sortir`.
            let fits = |mistake: &Mistake| {
                tokens.len() == 1 || !matches!(mistake.meant, Some(Tok::Break | Tok::End(_)))
            };
            other.flatten().or_else(|| misspelt_head(words, tokens).filter(fits))
        }
        (Clause::Statement(StmtKind::Return(values) | StmtKind::AssignSeveral(_, values)), _) => {
            let parts_values = |&comma: &usize| {
                let after = tokens[comma].span.end;
                values.binary_search_by_key(&after, |value| value.span.start).is_ok()
            };
            let comma =
                (0..tokens.len()).filter(|&at| splits_decimal(tokens, at)).find(parts_values)?;
            let span = span_of(&tokens[comma - 1..=comma + 1]);
            let written = words.source.slice(span).into();
            Some(Mistake { error: SyntaxError::TightValues { written }.at(span), meant: None })
        }
        // `Debu` alone after a section of variables would declare one more.
        (_, [keyword @ Token { kind: Tok::Variables, .. }, _]) if keyword.is_implied() => {
            misspelt_head(words, &tokens[1..]).filter(|mistake| mistake.meant == Some(Tok::Begin))
        }
        _ => None,
    }
}
