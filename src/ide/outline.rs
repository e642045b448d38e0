//! What a program defines outside its routines.

use super::analysis::Analysis;
use crate::base::source::Span;
use crate::syntax::survey::{Kind, Owner, Role};

pub struct Item<'a> {
    pub name: &'a str,
    pub kind: Kind,
    pub span: Span,
    /// With its clause, or its block.
    pub whole: Span,
    pub fields: Vec<Item<'a>>,
}

impl Analysis {
    pub fn outline(&self) -> Vec<Item<'_>> {
        let mut items: Vec<Item> = Vec::new();
        for mention in self.surveys.last().into_iter().flat_map(|survey| &survey.mentions) {
            let (name, span) = (mention.name.as_str(), mention.span);
            let is_first = |symbol: usize| self.symbols.all[symbol].definition == span;
            let (kind, whole) = match (mention.role, mention.owner) {
                (Role::Defines(kind @ Kind::Routine), _) | (Role::Defines(kind), Owner::Main) => {
                    (kind, mention.around)
                }
                (Role::Stored, Owner::Main)
                    if self.symbol_at(span.start as usize).is_some_and(is_first) =>
                {
                    (Kind::Variable, span)
                }
                _ => continue,
            };
            let whole = if whole.contains(span) { whole } else { span };
            let item = Item { name, kind, span, whole, fields: Vec::new() };
            match items.last_mut().filter(|_| kind == Kind::Field) {
                Some(record) => record.fields.push(item),
                None => items.push(item),
            }
        }
        items
    }
}
