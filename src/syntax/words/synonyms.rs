//! A course's own words, each of which is read as the word of the language that it stands for.

use std::rc::Rc;

use super::phrases::Phrases;
use super::{Hint, Sense, TABLE, course, glued};
use crate::base::diagnostic::DirectiveError;
use crate::base::french::{fold, nearest};
use crate::base::limits;
use crate::base::source::Source;
use crate::syntax::directives::Synonym;
use crate::syntax::token::{Tok, Token, span_of};
use crate::value::builtins::Builtin;

#[derive(Clone, Debug, Default)]
pub struct Synonyms {
    meanings: Phrases<Rc<str>>,
    /// As they were written, in order.
    pub list: Vec<Synonym>,
}

impl Synonyms {
    /// A later synonym hides an earlier one of the same word.
    pub fn add(&mut self, synonym: &Synonym) -> Result<(), DirectiveError> {
        let Synonym { written, meant } = synonym;
        if self.list.len() == limits::SYNONYMS && !self.list.contains(synonym) {
            return Err(DirectiveError::TooManySynonyms);
        }
        if is_hinted(&glued(written), Hint::Reserved) {
            return Err(DirectiveError::ReservedSynonym { written: written.clone() });
        }
        let meaning = if matches!(&**meant, "←" | "<-") { "recoit".into() } else { glued(meant) };
        if TABLE.meanings(&meaning).next().is_none() && Builtin::named(&meaning).is_none() {
            let words = course::heads().map(|head| head.0).chain(course::inner());
            let nearest = nearest(meant, words.chain(Builtin::listed().map(|one| one.name())));
            return Err(DirectiveError::UnknownMeaning { meant: meant.clone(), nearest });
        }
        let spelling = fold(written);
        let words = spelling.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        self.meanings.add(&words.collect::<Vec<_>>().join(" "), meaning.into());
        self.list.retain(|earlier| earlier != synonym);
        self.list.push(synonym.clone());
        Ok(())
    }

    pub fn extend(&mut self, others: &Self) {
        if self.list.is_empty() {
            return self.clone_from(others);
        }
        // Each has been accepted once already.
        others.list.iter().for_each(|synonym| _ = self.add(synonym));
    }

    /// The built-in that `name` is, or stands for.
    pub fn builtin(&self, name: &str) -> Option<Builtin> {
        Builtin::named(self.meaning(name).unwrap_or(name))
    }

    /// The word that `name` stands for, if it is a synonym.
    pub fn meaning(&self, name: &str) -> Option<&str> {
        if self.meanings.is_empty() {
            return None;
        }
        self.meanings.meanings(&glued(name)).next().map(|meaning| &**meaning)
    }

    /// The hints of a name, for what can only be decided once the program's own names are known.
    pub fn hints(&self, name: &str) -> impl Iterator<Item = Hint> + use<> {
        self.senses(name)
            .filter_map(|sense| if let Sense::Hint(hint) = sense { Some(*hint) } else { None })
    }

    /// The course's word for a loop, a test or an operator, however `name` spells it.
    pub fn construct(&self, name: &str) -> Option<&'static str> {
        self.senses(name).find_map(|sense| match sense {
            Sense::Keyword(kind) | Sense::DialectHead(kind) | Sense::DialectOperator(kind) => {
                Some(match kind {
                    Tok::For => "Pour",
                    Tok::While => "TantQue",
                    Tok::Repeat | Tok::Until => "Répéter",
                    Tok::If => "Si",
                    Tok::Switch => "Selon",
                    Tok::Break => "Sortir",
                    Tok::Div => "div",
                    Tok::Mod => "mod",
                    Tok::In => "dans",
                    _ => return None,
                })
            }
            _ => None,
        })
    }

    pub fn is_keyword(&self, name: &str) -> bool {
        self.senses(name).any(|sense| matches!(sense, Sense::Keyword(_)))
    }

    fn senses(&self, name: &str) -> impl Iterator<Item = &'static Sense> + use<> {
        TABLE.meanings(&self.meaning(name).map_or_else(|| glued(name), str::to_owned))
    }

    /// Makes one word of each synonym that is written in several.
    pub fn join(&self, source: &Source, tokens: &[Token]) -> Vec<Token> {
        let (mut joined, mut rest) = (Vec::with_capacity(tokens.len()), tokens);
        while let Some(&first) = rest.first() {
            let spelling = |token: Token| fold(&source.word(token.span)).into();
            let length = self.meanings.find(rest, spelling, |_| Some(())).map_or(1, |f| f.length);
            let word = Token { kind: Tok::Word, span: span_of(&rest[..length]) };
            joined.push(if length > 1 { word } else { first });
            rest = &rest[length..];
        }
        joined
    }
}

fn is_hinted(spelling: &str, hint: Hint) -> bool {
    TABLE.meanings(spelling).any(|sense| *sense == Sense::Hint(hint))
}
