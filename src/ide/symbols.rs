//! Which mentions are of the same thing, by the resolver's rules of scope.

use std::collections::HashMap;

use crate::base::french::fold;
use crate::base::source::Span;
use crate::syntax::Synonyms;
use crate::syntax::survey::{Kind, Mention, Owner, Role, Survey};
use crate::value::builtins::{self, Builtin};

pub struct Symbol {
    pub name: String,
    pub kind: Kind,
    /// Its name where it is declared, or else where it first gets a value.
    pub definition: Span,
    /// The clause there, or the whole block.
    pub around: Span,
    pub is_declared: bool,
    /// The header of the routine that it belongs to, or that it is.
    pub header: Option<Span>,
    /// Whether a file that includes this one sees it.
    pub is_shared: bool,
}

#[derive(Clone, Copy)]
pub enum Meaning {
    /// By its rank among the symbols.
    Own(usize),
    Builtin(&'static Builtin),
    Unknown,
}

#[derive(Default)]
pub struct Symbols {
    pub all: Vec<Symbol>,
    /// In the order of their spans.
    pub mentions: Vec<(Span, Meaning)>,
    table: HashMap<Key, usize>,
}

/// A file by its rank, and a body in it. `None` for what all of them see.
type Scope = Option<(usize, Owner)>;

/// Only a value is told apart by its case and accents.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Routine(String),
    Type(Scope, String),
    Field(String),
    FieldTwin(String),
    Value(Scope, String),
    /// A declared variable also answers to its other spellings.
    ValueTwin(Scope, String),
}

impl Symbols {
    /// `surveys` are those of a program and of the files that it includes.
    pub fn new(surveys: &[Survey], synonyms: &Synonyms) -> Self {
        let mentions = || {
            let files = surveys.iter().enumerate();
            files
                .flat_map(|(file, survey)| survey.mentions.iter().map(move |it| (file, survey, it)))
        };
        let mut symbols = Self::default();
        for (file, survey, mention) in mentions() {
            if let Role::Defines(kind) = mention.role {
                symbols.define(kind, file, survey, mention);
            }
        }
        for (file, survey, mention) in mentions().filter(|it| it.2.role == Role::Stored) {
            if symbols.value(Some((file, mention.owner)), &mention.name).is_none() {
                symbols.define(Kind::Variable, file, survey, mention);
            }
        }
        let bound = mentions().map(|(file, _, it)| (it.span, symbols.bind(file, it, synonyms)));
        symbols.mentions = bound.collect();
        symbols.mentions.sort_by_key(|(span, _)| *span);
        symbols
    }

    /// Where a symbol is mentioned, its definition included.
    pub fn mentions_of(&self, symbol: usize) -> impl Iterator<Item = Span> {
        let is_own = move |meaning| matches!(meaning, Meaning::Own(own) if own == symbol);
        self.mentions.iter().filter(move |it| is_own(it.1)).map(|it| it.0)
    }

    pub fn mention_at(&self, offset: usize) -> Option<(Span, Meaning)> {
        let next = self.mentions.partition_point(|(span, _)| span.start as usize <= offset);
        Some(self.mentions[next.checked_sub(1)?]).filter(|(span, _)| span.touches(offset))
    }

    pub fn at(&self, offset: usize) -> Option<usize> {
        if let (_, Meaning::Own(symbol)) = self.mention_at(offset)? { Some(symbol) } else { None }
    }

    /// The first symbol of each name.
    pub fn by_name(&self) -> HashMap<&str, &Symbol> {
        self.all.iter().rev().map(|symbol| (symbol.name.as_str(), symbol)).collect()
    }

    fn name(&mut self, key: Key, symbol: usize) {
        self.table.entry(key).or_insert(symbol);
    }

    fn define(&mut self, kind: Kind, file: usize, survey: &Survey, mention: &Mention) {
        let Mention { name, span, owner, around, role } = mention;
        let is_global = matches!(kind, Kind::Constant | Kind::Type) && *owner == Owner::Main;
        let scope = (!is_global).then_some((file, *owner));
        let is_declared = *role != Role::Stored;
        let (key, twin) = match kind {
            Kind::Routine => (Key::Routine(fold(name)), None),
            Kind::Type => (Key::Type(scope, fold(name)), None),
            Kind::Field => (Key::Field(name.clone()), Some(Key::FieldTwin(fold(name)))),
            Kind::Constant => (Key::Value(scope, name.clone()), None),
            Kind::Variable | Kind::Parameter => (
                Key::Value(scope, name.clone()),
                is_declared.then(|| Key::ValueTwin(scope, fold(name))),
            ),
        };
        if self.table.contains_key(&key) {
            return;
        }
        let result = self.result(survey, mention).filter(|_| kind == Kind::Variable);
        let symbol = result.unwrap_or(self.all.len());
        [key].into_iter().chain(twin).for_each(|key| self.name(key, symbol));
        if result.is_some() {
            return;
        }
        self.all.push(Symbol {
            name: name.clone(),
            kind,
            definition: *span,
            around: *around,
            is_declared,
            header: if let Owner::Routine(at) = *owner {
                Some(survey.routines[at].header)
            } else {
                None
            },
            is_shared: is_global || matches!(kind, Kind::Routine | Kind::Field),
        });
    }

    /// The function whose result this variable is, as in Pascal.
    fn result(&self, survey: &Survey, mention: &Mention) -> Option<usize> {
        let Owner::Routine(at) = mention.owner else { return None };
        let extent = Some(&survey.routines[at]).filter(|extent| extent.yields_by_name)?;
        let routine = self.find(Key::Routine(fold(&mention.name)))?;
        (self.all[routine].header == Some(extent.header)).then_some(routine)
    }

    fn find(&self, key: Key) -> Option<usize> {
        self.table.get(&key).copied()
    }

    fn exact_value(&self, scope: Scope, name: &str) -> Option<usize> {
        [scope, None].into_iter().find_map(|scope| self.find(Key::Value(scope, name.into())))
    }

    fn value(&self, scope: Scope, name: &str) -> Option<usize> {
        self.exact_value(scope, name).or_else(|| self.find(Key::ValueTwin(scope, fold(name))))
    }

    fn bind(&self, file: usize, mention: &Mention, synonyms: &Synonyms) -> Meaning {
        let (scope, name) = (Some((file, mention.owner)), &*mention.name);
        let value = || self.value(scope, name);
        let routine = || self.find(Key::Routine(fold(name)));
        let ty =
            || [scope, None].into_iter().find_map(|scope| self.find(Key::Type(scope, fold(name))));
        let own = match mention.role {
            Role::Defines(Kind::Routine) => routine(),
            Role::Defines(Kind::Type) | Role::Type => ty(),
            Role::Defines(Kind::Field) | Role::Field => {
                self.find(Key::Field(name.into())).or_else(|| self.find(Key::FieldTwin(fold(name))))
            }
            Role::Defines(_) | Role::Stored => value(),
            Role::Read => value().or_else(routine).or_else(ty),
            Role::Label => routine().filter(|_| mention.owner != Owner::Main).or_else(ty),
            Role::Applied => routine().or_else(|| {
                let exact = self.exact_value(scope, name);
                match (synonyms.builtin(name), builtins::listed(name)) {
                    (Some(_), _) => exact.filter(|&array| self.all[array].is_declared),
                    (None, Some(_)) => exact.or_else(ty),
                    (None, None) => exact.or_else(ty).or_else(value),
                }
            }),
        };
        let builtin = synonyms.any_builtin(name).filter(|_| mention.role != Role::Type);
        own.map(Meaning::Own).or(builtin.map(Meaning::Builtin)).unwrap_or(Meaning::Unknown)
    }
}
