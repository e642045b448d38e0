//! Whether the first word of a clause is a keyword or a name.
//!
//! Most keywords are soft: `fin ← 3` assigns a variable, and `Fin` closes a block.

use std::collections::HashSet;

use super::keywords::{self, Found, TypeWord};
use super::token::{Tok, Token, kind_at, place_length};
use crate::base::french::fold;
use crate::base::source::Source;

/// The names that change how a line reads, without case or accents.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    /// The program's routines: its own `afficher` hides the keyword.
    pub routines: HashSet<String>,
    pub types: HashSet<String>,
    /// The variables and constants of earlier entries.
    pub variables: HashSet<String>,
    /// The routine whose header was just read: its name may follow its `Début`.
    pub awaiting_begin: Option<String>,
}

impl Vocabulary {
    /// A routine may be called above its definition, so the names are gathered first.
    pub(super) fn learn_routines<'t>(
        &mut self,
        source: &Source,
        lines: impl Iterator<Item = &'t [Token]>,
    ) {
        for line in lines {
            if let [head, name, ..] = *line
                && keywords::is_word(source, Some(&head), "fonction procedure")
            {
                self.routines.insert(fold(&source.word(name.span)));
            }
        }
    }

    pub(super) fn has_routine(&self, source: &Source, token: Token) -> bool {
        self.routines.contains(&fold(&source.word(token.span)))
    }

    /// Whether a word names something: `Sin(x)` is not a misspelt `Si`.
    pub(super) fn knows(&self, word: &str) -> bool {
        let word = fold(word);
        self.routines.contains(&word)
            || self.variables.contains(&word)
            || crate::value::builtins::find(&word).is_some()
    }

    /// How many tokens spell the type name, built in or the program's own, that starts `tokens`.
    pub(super) fn type_length(&self, source: &Source, tokens: &[Token]) -> Option<usize> {
        let first = tokens.first().filter(|token| token.kind == Tok::Word)?;
        let own = || self.types.contains(&fold(&source.word(first.span))).then_some(1);
        keywords::find_type(source, tokens).map(|found| found.length).or_else(own)
    }
}

/// The keyword that starts a clause, unless its first word is used as a name.
pub fn keyword(source: &Source, tokens: &[Token], vocabulary: &Vocabulary) -> Option<Found<Tok>> {
    use Tok::*;
    let found = keywords::find(source, tokens)?;
    if matches!(
        found.kind,
        Arrow
            | True
            | False
            | And
            | Or
            | Not
            | Div
            | Mod
            | Each
            | From
            | To
            | Step
            | In
            | NoNewline
    ) {
        return None;
    }
    if found.length > 1 || keywords::reserved(source, tokens[0]).is_some() {
        return Some(found);
    }
    let is_own_call = matches!(kind_at(tokens, 1), OpenParen | Newline | Semicolon)
        && !matches!(found.kind, Begin | End(_))
        && vocabulary.has_routine(source, tokens[0]);
    let is_name = is_own_call
        || is_assigned(tokens, found.kind)
        || is_operand(source, tokens, found.kind)
        || is_declared(source, tokens, found.kind, vocabulary);
    (!is_name).then_some(found)
}

/// `Algorithme …`, whose name runs to the end of the line whatever it holds.
pub fn is_title(source: &Source, tokens: &[Token], vocabulary: &Vocabulary) -> bool {
    keywords::find(source, tokens).is_some_and(|found| found.kind == Tok::Program)
        && keyword(source, tokens, vocabulary).is_some()
}

/// The `++` or `--` that starts `tokens`.
pub fn increment(tokens: &[Token]) -> Option<Tok> {
    match tokens {
        [first, second, ..] if first.kind == second.kind && first.touches(*second) => {
            match first.kind {
                Tok::Plus => Some(Tok::Increment),
                Tok::Minus => Some(Tok::Decrement),
                _ => None,
            }
        }
        _ => None,
    }
}

fn takes_operand(keyword: Tok) -> bool {
    use Tok::*;
    !matches!(keyword, Begin | End(_) | Break | Repeat | Default)
}

fn is_assigned(tokens: &[Token], keyword: Tok) -> bool {
    let place = place_length(tokens);
    let sign = kind_at(tokens, place);
    // `Écrire (a) = b` prints a comparison.
    let could_be_operand = takes_operand(keyword)
        && keyword != Tok::Program
        && match kind_at(tokens, 1) {
            Tok::OpenParen => true,
            Tok::OpenBracket => !tokens[0].touches(tokens[1]),
            _ => false,
        };
    if could_be_operand {
        return sign == Tok::Arrow;
    }
    let ends_after_signs = matches!(kind_at(tokens, place + 2), Tok::Newline | Tok::Semicolon);
    // `début ? 1` has lost its arrow, and must not open a block as well.
    let has_lost_arrow =
        sign == Tok::Unknown && !takes_operand(keyword) && tokens.len() > place + 1;
    sign.assigns() || has_lost_arrow || (ends_after_signs && increment(&tokens[place..]).is_some())
}

fn is_operand(source: &Source, tokens: &[Token], keyword: Tok) -> bool {
    let Some(&next) = tokens.get(1) else { return false };
    match keywords::reserved(source, next).unwrap_or(next.kind) {
        _ if keyword == Tok::Program => next.kind == Tok::Comma,
        Tok::Plus | Tok::Minus | Tok::OpenParen | Tok::OpenBracket => !takes_operand(keyword),
        Tok::Mod | Tok::Div if keyword == Tok::Write => false,
        Tok::Dot => kind_at(tokens, 2) == Tok::Word,
        kind => kind == Tok::Comma || kind.closes() || kind.is_binary_operator(),
    }
}

/// `fin : entier`, `type en chaîne`, `début entier`.
fn is_declared(source: &Source, tokens: &[Token], keyword: Tok, vocabulary: &Vocabulary) -> bool {
    let place =
        if keyword == Tok::Types || !takes_operand(keyword) { place_length(tokens) } else { 1 };
    let start = if kind_at(tokens, place) == Tok::Colon
        || keywords::is_word(source, tokens.get(place), "en")
    {
        place + 1
    } else if keywords::is_word(source, tokens.get(place), "est")
        && kind_at(tokens, place + 1) == Tok::Word
    {
        place + 2
    } else if takes_operand(keyword) {
        return false;
    } else {
        place
    };
    let Some(length) = vocabulary.type_length(source, &tokens[start..]) else { return false };
    let is_array = keywords::find_type(source, &tokens[start..])
        .is_some_and(|found| found.kind == TypeWord::Array);
    let after = tokens.get(start + length);
    match kind_at(tokens, start + length) {
        _ if matches!(keyword, Tok::Program | Tok::Write | Tok::Read) => false,
        Tok::Newline | Tok::Semicolon => true,
        Tok::Arrow | Tok::Equal => keyword != Tok::Default && start > place,
        Tok::OpenBracket | Tok::OpenParen => start > place,
        _ => is_array && keywords::is_word(source, after, "de d"),
    }
}
