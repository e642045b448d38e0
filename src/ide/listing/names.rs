//! The program's own names, which hide the words of the language that a listing would write.

use std::collections::HashMap;

use crate::base::french::fold;
use crate::compile::symbols::{Symbol, SymbolKind, Symbols};

/// By their name without case or accents.
pub struct OwnNames<'f>(HashMap<String, Vec<&'f Symbol>>);

impl<'f> OwnNames<'f> {
    pub fn new(symbols: &'f Symbols) -> Self {
        let mut names: HashMap<_, Vec<_>> = HashMap::new();
        for symbol in symbols.all.iter().filter(|symbol| symbol.kind != SymbolKind::Field) {
            names.entry(fold(&symbol.name)).or_default().push(symbol);
        }
        Self(names)
    }

    /// Whether a symbol that has this name, in any of its spellings, passes the test.
    pub fn any(&self, word: &str, test: impl Fn(&Symbol) -> bool) -> bool {
        self.0.get(&fold(word)).into_iter().flatten().any(|symbol| test(symbol))
    }

    pub fn hides(&self, word: &str) -> bool {
        self.any(word, |_| true)
    }
}
