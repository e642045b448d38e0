//! The patterns of [`super::repairs`]: shapes of tokens, written as text.
//!
//! Elements stand apart by spaces. `a|b` is either, and a final `?` makes one optional.
//!
//! | Element | Matches |
//! | --- | --- |
//! | `A` `B` `C` | as few tokens as will do, with their brackets paired |
//! | `P` `Q`, `V` | a name with what selects in it or calls it; one that is no call |
//! | `N`, `W` | a word that is not reserved; as few such words as will do |
//! | `I` `J`, `T`, `Y` | a number; a text; the name of a type |
//! | `O` | an ornament: a whole line of signs |
//! | `H`, `K`, `D` | a keyword that starts a statement; a comparison; a division or a power |
//! | `Écrire`, `←`, `→` | a keyword or an arrow, in any of its spellings |
//! | `^`, `$` | the start of a clause; its end |
//! | `↓` | the place that the grammar refuses |
//! | `~`, `_` | no space; a space |
//! | `R` | the rest of the line |
//! | `«` `»` | around what is replaced |

use std::cell::Cell;
use std::ops::Range;

use crate::syntax::token::{Closer, Tok, Token, kind_at, past_brackets, place_length, span_of};
use crate::syntax::words::{Words, course};

pub struct Matcher<'m> {
    pub words: Words<'m>,
    pub tokens: &'m [Token],
    /// The index of the token that the grammar refuses.
    pub refused: usize,
    /// How many more elements may be tried.
    pub work: &'m Cell<usize>,
}

/// The tokens that each element took.
pub type Captures = Vec<(&'static str, Range<usize>)>;

impl Matcher<'_> {
    pub fn find(&self, pattern: &'static str) -> Option<Captures> {
        let elements = Vec::from_iter(pattern.split_whitespace());
        (0..=self.tokens.len()).find_map(|start| self.matches(&elements, start))
    }

    fn matches(&self, elements: &[&'static str], at: usize) -> Option<Captures> {
        let Some((element, rest)) = elements.split_first() else { return Some(Vec::new()) };
        self.work.set(self.work.get().checked_sub(1)?);
        let required = element.trim_end_matches('?');
        let ends = required.split('|').flat_map(|choice| self.ends(choice, at));
        ends.chain((required.len() < element.len()).then_some(at)).find_map(|end| {
            let mut captures = self.matches(rest, end)?;
            captures.push((required, at..end));
            Some(captures)
        })
    }

    /// Where an element that starts at `at` may end.
    fn ends(&self, element: &str, at: usize) -> Vec<usize> {
        let (words, rest) = (self.words, &self.tokens[at..]);
        let (kind, before) = (kind_at(rest, 0), at.checked_sub(1).map(|it| self.tokens[it]));
        let is_name = |token: &Token| token.kind == Tok::Word && words.reserved(*token).is_none();
        let divides = |token: &Token| {
            token.kind == Tok::Semicolon
                || matches!(words.reserved(*token), Some(Tok::Then | Tok::Do | Tok::Else))
        };
        let empty = |holds: bool| holds.then_some(0);
        let one = |holds: bool| holds.then_some(1);
        let length = match element {
            "A" | "B" | "C" => return self.runs(at),
            "W" => {
                return (at + 1..=at + rest.iter().take_while(|it| is_name(it)).count()).collect();
            }
            "«" | "»" => Some(0),
            "^" => empty(before.is_none_or(|before| divides(&before))),
            "$" => empty(
                rest.first().is_none_or(divides)
                    || (rest.len() == 1 && matches!(kind, Tok::Colon | Tok::BlockBrace)),
            ),
            "↓" => empty(at == self.refused),
            "~" => empty(before.zip(rest.first()).is_some_and(|(last, next)| last.touches(*next))),
            "_" => empty(before.zip(rest.first()).is_none_or(|(last, next)| !last.touches(*next))),
            "R" => Some(rest.len()),
            _ if rest.is_empty() => None,
            "D" => one(matches!(kind, Tok::Slash | Tok::Caret)),
            "P" | "Q" => is_name(&rest[0]).then(|| place_length(rest)),
            "V" if words.knows(rest[0]) && kind_at(rest, 1) == Tok::OpenParen => None,
            "V" => is_name(&rest[0]).then(|| place_length(rest)),
            "N" => one(is_name(&rest[0])),
            "I" | "J" => one(matches!(kind, Tok::Integer | Tok::Real)),
            "O" => {
                let is_sign = |it: &Token| it.kind != Tok::Word && !it.kind.is_literal();
                let is_long = words.source.slice(span_of(rest)).chars().count() > 4;
                (at == 0 && is_long && rest.iter().all(is_sign)).then_some(rest.len())
            }
            "T" => one(kind == Tok::Text),
            "Y" => words.awaited_type(rest).map(|it| it.length).or(words.type_length(rest)),
            "K" => one(kind.compares()),
            "H" => {
                words.course_head(rest).filter(|it| starts_statement(it.kind)).map(|it| it.length)
            }
            "←" => one(kind == Tok::Arrow),
            "→" => {
                let shaft = rest
                    .iter()
                    .take_while(|it| matches!(it.kind, Tok::Minus | Tok::Equal | Tok::DoubleEqual));
                let shaft = shaft.count();
                let tip = kind_at(rest, shaft);
                (tip == Tok::RightArrow || (tip == Tok::Greater && shaft > 0)).then_some(shaft + 1)
            }
            "'" => one(kind == Tok::Apostrophe),
            _ => match course::heads().find(|head| head.0 == element) {
                Some((_, wanted)) => {
                    let is_wanted =
                        |kind| kind == wanted || (kind, wanted) == (Tok::WriteLine, Tok::Write);
                    words.any_head(rest).filter(|it| is_wanted(it.kind)).map(|it| it.length)
                }
                None => one(words.name(rest[0]) == element),
            },
        };
        length.map(|length| at + length).into_iter().collect()
    }

    fn runs(&self, mut at: usize) -> Vec<usize> {
        let mut ends = Vec::new();
        while let Some(token) = self.tokens.get(at).filter(|it| it.kind != Tok::Semicolon) {
            let Some(end) = past_brackets(self.tokens, at) else { break };
            if matches!(self.words.reserved(*token), Some(Tok::Then | Tok::Do)) {
                break;
            }
            ends.push(end);
            at = end;
        }
        ends
    }
}

fn starts_statement(kind: Tok) -> bool {
    use Tok::*;
    matches!(kind, Write | WriteLine | Read | If | For | While | Return | Repeat | Switch | Until)
        || matches!(kind, End(closer) if closer != Closer::Loop)
        || matches!(kind, Begin | Variables | Constants)
}
