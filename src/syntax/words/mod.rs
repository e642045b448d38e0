//! What each word means: one table, which a file's synonyms extend and its own names hide.

pub mod course;
mod heads;
mod learn;
mod phrases;
mod synonyms;
mod table;

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::LazyLock;

pub use self::heads::Among;
pub use self::phrases::Found;
use self::phrases::Phrases;
pub use self::synonyms::Synonyms;
pub use self::table::{Heading, Hint, TypeWord};
use super::ast::{Module, Name, StmtKind};
use super::command::Command;
use super::notation::Notation;
use super::token::{Tok, Token, kind_at, place_length};
use crate::base::french::fold;
use crate::base::source::{Source, Span};
use crate::value::Leaf;
use crate::value::builtins::Builtin;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sense {
    Keyword(Tok),
    DialectHead(Tok),
    DialectOperator(Tok),
    Type(TypeWord),
    DialectType(TypeWord),
    Hint(Hint),
}

static TABLE: LazyLock<Phrases<Sense>> = LazyLock::new(|| {
    fn add<T: Copy>(phrases: &mut Phrases<Sense>, rows: &[(T, &str)], sense: fn(T) -> Sense) {
        for &(kind, spellings) in rows {
            spellings.split(", ").for_each(|spelling| phrases.add(spelling, sense(kind)));
        }
    }
    let mut phrases = Phrases::with_capacity(800);
    add(&mut phrases, table::KEYWORDS, Sense::Keyword);
    let commands = Command::ALL.iter().map(|&it| (Tok::Command(it), it.row().spellings));
    add(&mut phrases, &Vec::from_iter(commands), Sense::Keyword);
    add(&mut phrases, table::DIALECT_HEADS, Sense::DialectHead);
    add(&mut phrases, table::DIALECT_OPERATORS, Sense::DialectOperator);
    add(&mut phrases, table::TYPES, Sense::Type);
    add(&mut phrases, table::DIALECT_TYPES, Sense::DialectType);
    add(&mut phrases, table::HINTS, Sense::Hint);
    phrases
});

/// A phrase without case, accents or anything between its words.
fn glued(text: &str) -> String {
    let mut glued = fold(text);
    glued.retain(char::is_alphanumeric);
    glued
}

/// All that the reading of a line depends on, besides the line: the file's own words, and the
/// names in scope. Names have no case or accents here.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    pub synonyms: Synonyms,
    /// `None` until something sets one.
    pub notation: Option<Notation>,
    /// Whether the text is typed in the REPL, where a line may start with a value.
    pub is_entry: bool,
    /// The program's routines: its own `afficher` hides the keyword.
    routines: HashSet<String>,
    /// The offsets at which `Algorithme` heads one of those routines.
    routine_titles: HashSet<u32>,
    /// The program's types: its own `Liste` hides the array.
    pub(super) types: HashMap<String, Vec<OwnType>>,
    earlier: Rc<Earlier>,
}

/// Where the name of a type means the program's own.
#[derive(Clone, Debug)]
pub struct OwnType {
    pub spelling: Rc<str>,
    pub visible: Span,
    /// The clause that defines it. In `Type Chaine = chaîne[20]`, the name is not its own yet.
    pub definition: Span,
}

/// What the earlier entries of a session have named. It is shared, as it may be long.
#[derive(Clone, Debug, Default)]
pub struct Earlier {
    pub routines: HashSet<String>,
    /// The spellings of each variable and constant.
    pub variables: HashMap<String, Vec<Rc<str>>>,
}

impl Vocabulary {
    pub fn with(synonyms: Synonyms) -> Self {
        Self { synonyms, ..Self::default() }
    }

    /// The vocabulary that follows the earlier entries of a session.
    pub fn after(
        synonyms: Synonyms,
        earlier: Rc<Earlier>,
        types: impl Iterator<Item = Rc<str>>,
    ) -> Self {
        let types = types.map(|name| (fold(&name), vec![OwnType::everywhere(name)])).collect();
        Self { synonyms, earlier, types, ..Self::default() }
    }

    /// Takes the words of an included file.
    pub fn adopt(&mut self, module: &Module, synonyms: Synonyms) {
        self.synonyms = synonyms;
        self.routines.extend(module.routines.iter().map(|routine| fold(&routine.header.name.text)));
        for stmt in &module.main {
            if let StmtKind::Alias(name, _) | StmtKind::Record(name, _) = &stmt.kind {
                self.define_type(name, OwnType::everywhere(name.text.clone()));
            }
        }
    }

    pub(super) fn define_type(&mut self, name: &Name, own: OwnType) {
        let known = self.types.entry(fold(&name.text)).or_default();
        if !known.iter().any(|known| known.visible.contains(name.span)) {
            known.push(own);
        }
    }
}

impl OwnType {
    /// A type of an included file or of an earlier entry.
    fn everywhere(spelling: Rc<str>) -> Self {
        Self { spelling, visible: Span::new(0, u32::MAX), definition: Span::default() }
    }
}

/// Looks up the words of one source.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub source: &'a Source,
    pub vocabulary: &'a Vocabulary,
}

impl<'a> Words<'a> {
    pub fn text(self, token: Token) -> &'a str {
        self.source.slice(token.span)
    }

    pub fn notation(self) -> Notation {
        self.vocabulary.notation.unwrap_or_default()
    }

    /// A word as names compare.
    pub fn name(self, token: Token) -> String {
        self.folded(token).into()
    }

    fn folded(self, token: Token) -> Cow<'a, str> {
        let text = self.text(token);
        let is_folded = text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
        if is_folded { text.into() } else { fold(&self.source.word(token.span)).into() }
    }

    /// A word as names compare, or else the word that it is a synonym of.
    pub fn spelling(self, token: Token) -> String {
        let name = self.name(token);
        self.vocabulary.synonyms.meaning(&name).map_or(name, str::to_owned)
    }

    fn find<T>(self, tokens: &[Token], pick: impl Fn(Sense) -> Option<T>) -> Option<Found<T>> {
        let as_written = TABLE.find(tokens, |token| self.folded(token), |&sense| pick(sense));
        if self.vocabulary.synonyms.list.is_empty() {
            return as_written;
        }
        let found = TABLE.find(tokens, |token| self.spelling(token).into(), |&sense| pick(sense));
        // A synonym for `valeur` leaves `prend la valeur` whole.
        let shortest = found.as_ref().map_or(1, |found| found.length);
        as_written.filter(|phrase| phrase.length > shortest).or(found)
    }

    /// The longest keyword that starts `tokens`, dialect words apart.
    pub fn keyword(self, tokens: &[Token]) -> Option<Found<Tok>> {
        self.find(tokens, |sense| if let Sense::Keyword(kind) = sense { Some(kind) } else { None })
    }

    pub fn kind(self, tokens: &[Token]) -> Option<Tok> {
        self.keyword(tokens).map(|keyword| keyword.kind)
    }

    /// The longest keyword that starts `tokens`, which follow a value.
    pub fn operator(self, tokens: &[Token]) -> Option<Found<Tok>> {
        self.find(tokens, |sense| match sense {
            Sense::Keyword(kind) | Sense::DialectOperator(kind) => Some(kind),
            _ => None,
        })
    }

    /// The keyword that a word always is, wherever it stands.
    pub fn reserved(self, token: Token) -> Option<Tok> {
        self.is(&[token], Hint::Reserved).then(|| self.kind(&[token]))?
    }

    /// How many tokens spell that hint, with the apostrophe of `d'`.
    pub fn hint(self, tokens: &[Token], hint: Hint) -> Option<usize> {
        let Found { length, .. } =
            self.find(tokens, |sense| (sense == Sense::Hint(hint)).then_some(()))?;
        Some(length + usize::from(kind_at(tokens, length) == Tok::Apostrophe))
    }

    pub fn is(self, tokens: &[Token], hint: Hint) -> bool {
        self.hint(tokens, hint).is_some()
    }

    pub fn find_hint<T>(self, tokens: &[Token], pick: impl Fn(Hint) -> Option<T>) -> Option<T> {
        let pick = |sense| if let Sense::Hint(hint) = sense { pick(hint) } else { None };
        self.find(tokens, pick).map(|found| found.kind)
    }

    pub fn heading(self, tokens: &[Token]) -> Option<Found<Heading>> {
        self.find(tokens, |sense| match sense {
            Sense::Hint(Hint::Heading(heading)) => Some(heading),
            _ => None,
        })
    }

    /// The longest built-in type name that starts `tokens`, dialect words apart.
    pub fn built_in_type(self, tokens: &[Token]) -> Option<Found<TypeWord>> {
        self.find(tokens, |sense| if let Sense::Type(word) = sense { Some(word) } else { None })
            .filter(|found| !self.is_hidden(found, tokens))
    }

    /// The longest built-in type name that starts `tokens`, where a type is awaited.
    pub fn awaited_type(self, tokens: &[Token]) -> Option<Found<TypeWord>> {
        self.find(tokens, |sense| match sense {
            Sense::Type(word) | Sense::DialectType(word) => Some(word),
            _ => None,
        })
        .filter(|found| !self.is_hidden(found, tokens))
    }

    /// Whether the program has a type of that name. `liste d'entiers` is an array all the same.
    fn is_hidden(self, found: &Found<TypeWord>, tokens: &[Token]) -> bool {
        let has_cells = self.is(&tokens[place_length(tokens)..], Hint::Of);
        found.length == 1 && self.hides(tokens[0]) && !(found.kind == TypeWord::Array && has_cells)
    }

    /// Whether a type of the program takes the place of this word of the language. Before a size,
    /// it must be spelt exactly so: `chaîne[10]` stays a text beside a type `Chaine`.
    fn hides(self, word: Token) -> bool {
        let after = &self.source.text[self.source.range(word.span).end..];
        let is_sized = after.trim_start_matches(' ').starts_with(['[', '(']);
        self.own_type(word).is_some_and(|own| !is_sized || *own.spelling == *self.text(word))
    }

    /// How many tokens spell the type name, built in or the program's own, that starts `tokens`.
    pub fn type_length(self, tokens: &[Token]) -> Option<usize> {
        let first = tokens.first().filter(|token| token.kind == Tok::Word)?;
        let own = || self.own_type(*first).map(|_| 1);
        self.built_in_type(tokens).map(|found| found.length).or_else(own)
    }

    /// Whether `tokens` start with that word for a type, and no type of the program has its name.
    pub fn is_type_word(self, tokens: &[Token], hint: Hint) -> bool {
        self.is(tokens, hint) && self.own_type(tokens[0]).is_none()
    }

    /// Whether `tokens` start with any name of a type.
    pub fn names_a_type(self, tokens: &[Token]) -> bool {
        self.awaited_type(tokens).is_some()
            || self.is(tokens, Hint::FileType)
            || tokens.first().is_some_and(|&first| self.own_type(first).is_some())
    }

    fn own_type(self, token: Token) -> Option<&'a OwnType> {
        let mut homonyms = self.vocabulary.types.get(&*self.folded(token))?.iter();
        homonyms
            .find(|own| own.visible.contains(token.span) && !own.definition.contains(token.span))
    }

    /// The built-in type that a whole type name spells.
    pub fn primitive(self, name: Token) -> Option<Leaf> {
        if self.hides(name) {
            return None;
        }
        TABLE.meanings(&glued(&self.spelling(name))).find_map(|sense| match *sense {
            Sense::Type(TypeWord::Plain(it)) | Sense::DialectType(TypeWord::Plain(it)) => Some(it),
            _ => None,
        })
    }

    /// Whether a test of membership is spelt as in mathematics, rather than with `dans`.
    pub fn is_mathematical(self, membership: Token) -> bool {
        !self.text(membership).to_lowercase().ends_with("dans")
    }

    pub fn has_routine(self, token: Token) -> bool {
        let (Vocabulary { routines, earlier, .. }, name) = (self.vocabulary, self.name(token));
        routines.contains(&name) || earlier.routines.contains(&name)
    }

    pub fn has_earlier_variable(self, token: Token) -> bool {
        self.vocabulary.earlier.variables.contains_key(&self.name(token))
    }

    /// Whether a word names something: `Sin(x)` is not a misspelt `Si`.
    pub fn knows(self, token: Token) -> bool {
        self.has_routine(token)
            || self.has_earlier_variable(token)
            || Builtin::named(&self.spelling(token)).is_some()
            || self.notation().builtin(self.text(token)).is_some()
    }
}
