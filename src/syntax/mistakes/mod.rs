//! Guesses what the author meant by a clause that the grammar refuses.
//!
//! A line that [`repair`] makes right has its cause and its mend from there. The other files only
//! have the tokens to go by.

mod foreign;
mod habits;
mod loops;
mod pattern;
mod refused;
mod repair;
mod repairs;
mod signs;
mod spelling;
mod statements;

use lalrpop_util::ParseError;

pub use self::foreign::foreign_text;
use self::refused::Refused;
pub use self::repair::repair;
use self::spelling::misspelt_head;
use super::ast::{Expr, ExprKind, StmtKind};
use super::clause::Clause;
use super::notation::Notation;
use super::token::{Tok, Token, span_of};
use super::words::{Hint, Words};
use crate::base::diagnostic::{Code, Diagnostic, Slip, Wording};
use crate::base::french::fold;

pub type Refusal = ParseError<u32, Tok, Box<Diagnostic>>;

pub struct Mistake {
    pub error: Diagnostic,
    /// The keyword that the clause was meant to start with.
    pub meant: Option<Tok>,
}

/// Where the grammar stopped. `None` if the clause ends too soon.
pub fn offset(refusal: &Refusal) -> Option<u32> {
    match refusal {
        ParseError::User { error } => error.span.map(|span| span.start),
        ParseError::UnrecognizedToken { token, .. } | ParseError::ExtraToken { token } => {
            Some(token.0)
        }
        ParseError::UnrecognizedEof { .. } | ParseError::InvalidToken { .. } => None,
    }
}

/// Whether a clause parses, but only as something that nobody means, such as an unused value.
pub fn is_idle(words: Words, clause: &Clause, tokens: &[Token]) -> bool {
    // `Écrire("n = "), Lire(n)` is two statements.
    if let Clause::Statement(StmtKind::Write { items, .. }) = clause {
        return matches!(items.last().and_then(Expr::as_call), Some((name, [_, ..]))
            if fold(&name.text) == "lire" && !tokens.iter().any(|&word| words.has_routine(word)));
    }
    // AlgoBox prints `F1(x)=…` under the program.
    if let Clause::Statement(StmtKind::Assign(target, _)) = clause {
        return words.notation() == Notation::AlgoBox
            && target
                .as_call()
                .is_some_and(|(name, given)| &*name.text == "F1" && !given.is_empty());
    }
    let Clause::Statement(StmtKind::Alone(expr)) = clause else { return false };
    let is_test = [Tok::If, Tok::While].iter().any(|&head| words.is(tokens, Hint::Instead(head)));
    let is_call = match &expr.kind {
        ExprKind::Apply(..) => !is_test || words.knows(tokens[0]),
        ExprKind::Name(_) => tokens.iter().any(|&word| words.has_routine(word)),
        _ => false,
    };
    !is_call && !words.vocabulary.is_entry
}

/// `repaired` tries to make the whole line right.
pub fn explain(
    words: Words,
    tokens: &[Token],
    refusal: Refusal,
    repaired: impl FnOnce() -> Option<Mistake>,
) -> Mistake {
    let at = match refusal {
        ParseError::User { error } => {
            let is_chain = error.code == Code::ChainedComparison;
            let and = Refused { words, tokens, at: 0 }.ampersand_for_and().filter(|_| is_chain);
            let own = Mistake { error: and.unwrap_or(*error), meant: None };
            return is_chain.then(repaired).flatten().unwrap_or(own);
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
    let may_be_repaired = refused.foreign_construct().is_none() && refused.quotes().is_none();
    (refused.misspelt_link().map(plain))
        .or_else(|| may_be_repaired.then(repaired).flatten())
        .or_else(|| refused.other_head())
        .or_else(|| refused.call_without_brackets().map(plain))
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
            (other.flatten().or_else(|| misspelt_head(words, tokens).filter(fits)))
                .or_else(|| bare_header(words, tokens))
        }
        // `Debu` alone after a section of variables would declare one more.
        (_, [keyword @ Token { kind: Tok::Variables, .. }, _]) if keyword.is_implied() => {
            misspelt_head(words, &tokens[1..]).filter(|mistake| mistake.meant == Some(Tok::Begin))
        }
        _ => None,
    }
}

/// `Tri-Bulles(T)` at the margin, above an indented body, as books write it.
fn bare_header(words: Words, tokens: &[Token]) -> Option<Mistake> {
    let (source, span) = (words.source, span_of(tokens));
    let open = tokens.iter().position(|token| token.kind == Tok::OpenParen)?;
    let only =
        |tokens: &[Token], sign| tokens.iter().all(|it| [Tok::Name, sign].contains(&it.kind));
    let is_header = only(&tokens[..open], Tok::Minus)
        && only(&tokens[open + 1..tokens.len() - 1], Tok::Comma)
        && source.column(span.start) == 1
        && !words.knows(tokens[0]);
    if !is_header {
        return None;
    }
    let below = (source.line_number(span.end) + 1..).map_while(|number| source.line(number));
    let is_inside = |line: &&str| line.starts_with([' ', '\t']) || line.is_empty();
    let body = fold(&String::from_iter(below.take_while(is_inside)));
    if body.trim().is_empty() {
        return None;
    }
    let returns = ["retourn", "renvo"].iter().any(|verb| body.contains(verb));
    let (keyword, meant) =
        if returns { ("Fonction", Tok::Function) } else { ("Procédure", Tok::Procedure) };
    let reading = format!("{keyword} {}", source.slice(span));
    let error = Slip::Header.of(source.slice(span), std::slice::from_ref(&reading)).at(span);
    Some(Mistake { error: error.replacing(span, reading), meant: Some(meant) })
}
