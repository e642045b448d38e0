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
use super::ast::{Leaf, Module, Primitive, StmtKind};
use super::token::{Tok, Token, kind_at};
use crate::base::french::fold;
use crate::base::source::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sense {
    Keyword(Tok),
    BorrowedHead(Tok),
    BorrowedOperator(Tok),
    Type(TypeWord),
    BorrowedType(TypeWord),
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
    add(&mut phrases, table::BORROWED_HEADS, Sense::BorrowedHead);
    add(&mut phrases, table::BORROWED_OPERATORS, Sense::BorrowedOperator);
    add(&mut phrases, table::TYPES, Sense::Type);
    add(&mut phrases, table::BORROWED_TYPES, Sense::BorrowedType);
    add(&mut phrases, table::HINTS, Sense::Hint);
    phrases
});

/// A phrase without case, accents or anything between its words.
fn glued(text: &str) -> String {
    let mut glued = fold(text);
    glued.retain(char::is_alphanumeric);
    glued
}

/// The names that change how a line reads, without case or accents.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    pub synonyms: Synonyms,
    /// The program's routines: its own `afficher` hides the keyword.
    pub routines: HashSet<String>,
    /// The types defined so far.
    pub types: HashSet<String>,
    pub earlier: Rc<Earlier>,
    /// The names that some line of the text may define as a type.
    pub(super) likely_types: HashSet<String>,
    /// Those of them that name a record, and so hide `liste`.
    pub records: HashSet<String>,
    /// Whether some line assigns a variable named `affirmer`.
    pub(super) assigns_assert: bool,
    /// Whether the text is typed in the REPL, where a line may start with a value.
    pub is_entry: bool,
    /// The variables of the `Pour` loops read so far: each may come before a `Suivant`.
    pub(super) counters: HashSet<String>,
    /// Where `Algorithme` heads a routine.
    pub(super) routine_titles: HashSet<u32>,
    /// The routine whose header was just read: its name may follow its `Début`.
    pub(super) awaiting_begin: Option<String>,
}

/// What the earlier entries of a session have named. It is shared, as it may be long.
#[derive(Clone, Debug, Default)]
pub struct Earlier {
    pub routines: HashSet<String>,
    /// With the constants. Each leads to its spellings.
    pub variables: HashMap<String, Vec<Rc<str>>>,
}

impl Vocabulary {
    pub fn with(synonyms: Synonyms) -> Self {
        Self { synonyms, ..Self::default() }
    }

    /// Takes the words of an included file.
    pub fn adopt(&mut self, module: &Module, synonyms: Synonyms) {
        self.synonyms = synonyms;
        self.routines.extend(module.routines.iter().map(|routine| fold(&routine.header.name.text)));
        for stmt in &module.main {
            let (name, is_record) = match &stmt.kind {
                StmtKind::Alias(name, ty) => {
                    (name, ty.dimensions.is_empty() && matches!(ty.leaf, Some(Leaf::Named(_))))
                }
                StmtKind::Record(name, _) => (name, true),
                _ => continue,
            };
            self.types.insert(fold(&name.text));
            self.records.extend(is_record.then(|| fold(&name.text)));
        }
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

    /// A word as names compare.
    pub fn name(self, token: Token) -> String {
        self.folded(token).into()
    }

    fn folded(self, token: Token) -> Cow<'a, str> {
        let text = self.text(token);
        let is_folded = text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
        if is_folded { text.into() } else { fold(&self.source.word(token.span)).into() }
    }

    /// The same, or the word that it is a synonym of.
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

    /// The longest keyword that starts `tokens`, borrowed ones apart.
    pub fn keyword(self, tokens: &[Token]) -> Option<Found<Tok>> {
        self.find(tokens, |sense| if let Sense::Keyword(kind) = sense { Some(kind) } else { None })
    }

    pub fn kind(self, tokens: &[Token]) -> Option<Tok> {
        self.keyword(tokens).map(|keyword| keyword.kind)
    }

    /// The longest keyword that starts `tokens`, which follow a value.
    pub fn operator(self, tokens: &[Token]) -> Option<Found<Tok>> {
        self.find(tokens, |sense| match sense {
            Sense::Keyword(kind) | Sense::BorrowedOperator(kind) => Some(kind),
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

    /// The longest built-in type name that starts `tokens`, borrowed ones apart.
    pub fn built_in_type(self, tokens: &[Token]) -> Option<Found<TypeWord>> {
        self.find(tokens, |sense| if let Sense::Type(word) = sense { Some(word) } else { None })
            .filter(|found| !self.is_own_record(found, tokens))
    }

    /// `Liste`, after `Enregistrement Liste`. `liste d'entiers` is still an array.
    fn is_own_record(self, found: &Found<TypeWord>, tokens: &[Token]) -> bool {
        found.kind == TypeWord::Array
            && self.vocabulary.records.contains(&self.name(tokens[0]))
            && !self.is(&tokens[1..], Hint::Of)
    }

    /// The same where a type is awaited, so that a borrowed name counts.
    pub fn awaited_type(self, tokens: &[Token]) -> Option<Found<TypeWord>> {
        let is_own = self.may_be_own_type(*tokens.first()?);
        self.find(tokens, |sense| match sense {
            Sense::Type(word) => Some(word),
            Sense::BorrowedType(word) if !is_own => Some(word),
            _ => None,
        })
        .filter(|found| !self.is_own_record(found, tokens))
    }

    /// How many tokens spell the type name, built in or the program's own, that starts `tokens`.
    pub fn type_length(self, tokens: &[Token]) -> Option<usize> {
        let first = tokens.first().filter(|token| token.kind == Tok::Word)?;
        let own = || self.vocabulary.types.contains(&self.name(*first)).then_some(1);
        self.built_in_type(tokens).map(|found| found.length).or_else(own)
    }

    /// Whether `tokens` start with any name of a type, even one that is defined further down.
    pub fn names_a_type(self, tokens: &[Token]) -> bool {
        self.awaited_type(tokens).is_some()
            || tokens.first().is_some_and(|&first| self.may_be_own_type(first))
    }

    fn may_be_own_type(self, token: Token) -> bool {
        let (Vocabulary { types, likely_types, .. }, name) = (self.vocabulary, self.name(token));
        types.contains(&name) || likely_types.contains(&name)
    }

    /// The built-in type that a whole type name spells.
    pub fn primitive(self, name: Token) -> Option<Primitive> {
        let is_own = self.may_be_own_type(name);
        TABLE.meanings(&glued(&self.spelling(name))).find_map(|sense| match *sense {
            Sense::Type(TypeWord::Plain(primitive)) => Some(primitive),
            Sense::BorrowedType(TypeWord::Plain(primitive)) if !is_own => Some(primitive),
            _ => None,
        })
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
            || crate::value::builtins::find(&self.spelling(token)).is_some()
    }
}
