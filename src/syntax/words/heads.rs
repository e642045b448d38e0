//! Whether the first word of a clause is a keyword or a name.
//!
//! Most keywords are soft: `fin ← 3` assigns a variable, and `Fin` closes a block.

use super::{Found, Hint, Sense, TypeWord, Words};
use crate::syntax::token::{Tok, Token, increment, kind_at, place_length};

/// What the lines around a clause are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Among {
    Statements,
    /// There, a word alone or before a type is a variable.
    Declarations,
}

impl Words<'_> {
    /// The keyword that starts a clause, unless its first word is used as a name.
    pub fn head(self, tokens: &[Token], among: Among) -> Option<Found<Tok>> {
        if kind_at(tokens, 0) != Tok::Word {
            return None;
        }
        let (found, course) = (self.any_head(tokens)?, self.keyword(tokens));
        let is_dialect = course.is_none_or(|course| course.length < found.length);
        if !is_dialect || (found.length == 1 && self.is_own_word(tokens, found.kind, among)) {
            return self.course_head(tokens);
        }
        Some(found)
    }

    /// The longest keyword that starts `tokens`, of any dialect, whatever follows it.
    pub fn any_head(self, tokens: &[Token]) -> Option<Found<Tok>> {
        self.find(tokens, |sense| match sense {
            Sense::Keyword(kind) | Sense::DialectHead(kind) => Some(kind),
            _ => None,
        })
    }

    /// The course's own keyword that starts a clause, unless its first word is used as a name.
    pub fn course_head(self, tokens: &[Token]) -> Option<Found<Tok>> {
        use Tok::*;
        let found = self.keyword(tokens)?;
        if matches!(found.kind, Arrow | True | False | And | Or | Not | Div | Mod)
            || matches!(found.kind, Each | From | To | Step | In | NoNewline)
        {
            return None;
        }
        if self.vocabulary.routine_titles.contains(&tokens[0].span.start) {
            return Some(Found { kind: Function, ..found });
        }
        if found.length > 1 || self.reserved(tokens[0]).is_some() {
            return Some(found);
        }
        let kind = if found.kind == WriteLine { Write } else { found.kind };
        let is_own_call = (matches!(kind_at(tokens, 1), OpenParen | Newline | Semicolon)
            || matches!(kind, Command(_)))
            && !matches!(kind, Begin | End(_))
            && self.has_routine(tokens[0]);
        let is_name = is_own_call
            || is_assigned(tokens, kind)
            || self.is_operand(tokens, kind)
            || self.is_declared(tokens, kind);
        (!is_name).then_some(found)
    }

    /// `Algorithme …`, whose name runs to the end of the line whatever it holds.
    pub fn is_title(self, tokens: &[Token]) -> bool {
        self.course_head(tokens).is_some_and(|head| head.kind == Tok::Program)
    }

    /// Whether the clause makes any sense with its first word as a name of the program's own.
    fn is_own_word(self, tokens: &[Token], keyword: Tok, among: Among) -> bool {
        let place = place_length(tokens);
        let (sign, rest) = (kind_at(tokens, place), &tokens[place..]);
        let link = if sign == Tok::Colon { Some(1) } else { self.hint(rest, Hint::Is) };
        let typed = &rest[link.unwrap_or(0)..];
        let typed = &typed[self.hint(typed, Hint::Article).unwrap_or(0)..];
        let is_declared = match (link, among) {
            (Some(_), _) => self.names_a_type(typed),
            (None, Among::Statements) => self.is(rest, Hint::PlainType) || self.is_array_of(rest),
            (None, Among::Declarations) => {
                let frames = matches!(keyword, Tok::Begin | Tok::Variables);
                self.type_length(rest).is_some() || (tokens.len() == 1 && !frames)
            }
        };
        is_declared
            || self.knows(tokens[0])
            || self.own_type(tokens[0]).is_some()
            || (self.is(tokens, Hint::AlsoAFunction) && place > 1 && tokens[0].touches(tokens[1]))
            || sign.assigns()
            || sign == Tok::Comma
            || increment(rest).is_some()
            || self.kind(rest) == Some(Tok::Arrow)
    }

    fn is_operand(self, tokens: &[Token], keyword: Tok) -> bool {
        let Some(&next) = tokens.get(1) else { return false };
        match self.reserved(next).unwrap_or(next.kind) {
            _ if keyword == Tok::Program => next.kind == Tok::Comma,
            Tok::Plus | Tok::Minus | Tok::OpenParen | Tok::OpenBracket => !takes_operand(keyword),
            Tok::Mod | Tok::Div if keyword == Tok::Write => false,
            // AlgoBox's `AFFICHER*`.
            Tok::Star if keyword == Tok::Write => !tokens[0].touches(next) || self.knows(tokens[0]),
            // `Cas < 10 :`.
            kind if keyword == Tok::Case && kind.compares() => {
                tokens.iter().all(|token| token.kind != Tok::Colon)
            }
            Tok::Dot => kind_at(tokens, 2) == Tok::Word,
            kind => kind == Tok::Comma || kind.closes() || kind.is_binary_operator(),
        }
    }

    /// `fin : entier`, `type en chaîne`, `début entier`.
    fn is_declared(self, tokens: &[Token], keyword: Tok) -> bool {
        let place =
            if keyword == Tok::Types || !takes_operand(keyword) { place_length(tokens) } else { 1 };
        let start = match self.hint(&tokens[place..], Hint::Is) {
            _ if kind_at(tokens, place) == Tok::Colon => place + 1,
            Some(link) => {
                place + link + self.hint(&tokens[place + link..], Hint::Article).unwrap_or(0)
            }
            None if takes_operand(keyword) => return false,
            None => place,
        };
        let Some(length) = self.type_length(&tokens[start..]) else { return false };
        match kind_at(tokens, start + length) {
            _ if matches!(keyword, Tok::Program | Tok::Write | Tok::Read) => false,
            Tok::Newline | Tok::Semicolon => true,
            Tok::Arrow | Tok::Equal => keyword != Tok::Default && start > place,
            Tok::OpenBracket | Tok::OpenParen => start > place,
            _ => self.is_array_of(&tokens[start..]),
        }
    }

    /// `tableau de …`.
    fn is_array_of(self, tokens: &[Token]) -> bool {
        self.built_in_type(tokens).is_some_and(|found| {
            found.kind == TypeWord::Array && self.is(&tokens[found.length..], Hint::Of)
        })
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
    let ends_after_signs = kind_at(tokens, place + 2).ends_statement();
    // `début ? 1` has lost its arrow, and must not open a block as well.
    let has_lost_arrow =
        sign == Tok::Unknown && !takes_operand(keyword) && tokens.len() > place + 1;
    sign.assigns() || has_lost_arrow || (ends_after_signs && increment(&tokens[place..]).is_some())
}
