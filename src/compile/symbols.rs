//! What each name of a text refers to. The resolver writes it, and editors and listings read it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use crate::base::source::Span;
use crate::syntax::Hint;
use crate::value::builtins::Builtin;

#[derive(Clone, Debug, Default)]
pub struct Symbols {
    /// In the order of their definitions.
    pub all: Vec<Symbol>,
    /// Every name of the text, by its span.
    pub mentions: BTreeMap<Span, Meaning>,
    /// The targets of the `+=` whose index could not be evaluated twice.
    pub single_targets: HashSet<Span>,
    /// The `Lire` and the `Écrire` whose first item is a file.
    pub file_uses: HashSet<Span>,
}

/// Something that the program defines.
#[derive(Clone, Debug)]
pub struct Symbol {
    pub name: Rc<str>,
    pub kind: SymbolKind,
    /// Its name where it is declared, or else where it first gets a value.
    pub definition: Span,
    /// The clause or the block that declares it, if any does.
    pub declaration: Option<Span>,
    /// The header of the routine that it belongs to, or that it is.
    pub header: Option<Span>,
    pub is_global: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    Routine,
    Parameter,
    Variable,
    Constant,
    Type,
    Field,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// The symbol whose definition is at this span.
    Own(Span),
    /// The variable that holds the result of the function defined at this span, as in Pascal.
    Result(Span),
    Builtin(Builtin),
    /// A word of the language that no name of the program hides, such as `Vide` or `LireEntier`.
    Word(Hint),
    Unknown,
}

impl Symbol {
    pub fn is_value(&self) -> bool {
        matches!(self.kind, SymbolKind::Parameter | SymbolKind::Variable | SymbolKind::Constant)
    }

    /// Whether every routine sees it, and so does a file that includes this one.
    pub fn is_shared(&self) -> bool {
        match self.kind {
            SymbolKind::Routine | SymbolKind::Field => true,
            SymbolKind::Constant | SymbolKind::Type => self.header.is_none(),
            SymbolKind::Parameter | SymbolKind::Variable => self.is_global,
        }
    }
}

impl Symbols {
    pub fn meaning(&self, name: Span) -> Meaning {
        self.mentions.get(&name).copied().unwrap_or(Meaning::Unknown)
    }

    /// The index in [`Self::all`] of what is meant, if the program defines it.
    pub fn index(&self, meaning: Meaning) -> Option<usize> {
        let (Meaning::Own(definition) | Meaning::Result(definition)) = meaning else { return None };
        self.all.binary_search_by_key(&definition, |symbol| symbol.definition).ok()
    }

    pub fn kind(&self, meaning: Meaning) -> Option<SymbolKind> {
        Some(self.all[self.index(meaning)?].kind)
    }

    /// The name that holds or touches an offset.
    pub fn mention_at(&self, offset: usize) -> Option<(Span, Meaning)> {
        let (span, meaning) = self.mentions.range(..=Span::new(offset as u32, u32::MAX)).last()?;
        span.touches(offset).then_some((*span, *meaning))
    }

    /// The index of the symbol that is named at an offset.
    pub fn at(&self, offset: usize) -> Option<usize> {
        self.index(self.mention_at(offset)?.1)
    }

    /// Where a symbol is mentioned, its definition included.
    pub fn mentions_of(&self, symbol: usize) -> impl Iterator<Item = Span> {
        let at = self.all[symbol].definition;
        let own = [Meaning::Own(at), Meaning::Result(at)];
        self.mentions
            .iter()
            .filter(move |(_, meaning)| own.contains(meaning))
            .map(|(span, _)| *span)
    }

    /// The first symbol of each name.
    pub fn by_name(&self) -> HashMap<&str, &Symbol> {
        self.all.iter().rev().map(|symbol| (&*symbol.name, symbol)).collect()
    }

    /// Takes the symbols of another text, whose spans `moved` brings into this one.
    pub fn merge(&mut self, other: Self, moved: impl Fn(Span) -> Option<Span>) {
        for (span, meaning) in other.mentions {
            let meaning = match meaning {
                Meaning::Own(definition) => Meaning::Own(moved(definition).unwrap_or(definition)),
                other => other,
            };
            self.mentions.extend(moved(span).map(|span| (span, meaning)));
        }
        self.all.extend(other.all.into_iter().filter_map(|symbol| {
            let (definition, declaration) = (moved(symbol.definition)?, None);
            Some(Symbol { definition, declaration, ..symbol })
        }));
        self.all.sort_by_key(|symbol| symbol.definition);
    }
}
