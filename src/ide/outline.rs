//! What a program defines outside its routines.

use super::analysis::Analysis;
use crate::base::source::Span;
use crate::compile::symbols::{Symbol, SymbolKind};

pub struct Item<'a> {
    pub name: &'a str,
    pub kind: SymbolKind,
    pub span: Span,
    /// The clause or the block that declares it.
    pub whole: Span,
    pub fields: Vec<Item<'a>>,
}

impl Analysis {
    pub fn outline(&self) -> Vec<Item<'_>> {
        let mut items: Vec<Item> = Vec::new();
        for Symbol { name, kind, definition, declaration, header, .. } in &self.symbols.all {
            let (kind, span) = (*kind, *definition);
            if !self.is_own(span) || (header.is_some() && kind != SymbolKind::Routine) {
                continue;
            }
            let whole = declaration.filter(|whole| whole.contains(span)).unwrap_or(span);
            let item = Item { name, kind, span, whole, fields: Vec::new() };
            match items.last_mut() {
                Some(record) if kind == SymbolKind::Field => record.fields.push(item),
                _ => items.push(item),
            }
        }
        items
    }
}
