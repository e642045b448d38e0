//! Records what each name refers to, as it is resolved.

use super::Resolver;
use super::apply::Callee;
use super::expr::Operand;
use super::scope::Origin;
use crate::base::source::Span;
use crate::compile::ir::Slot;
use crate::compile::symbols::{Meaning, Symbol, SymbolKind};
use crate::syntax::ast::{Expr, ExprKind, Mention, Name, Position};

impl Resolver<'_> {
    pub(super) fn refer(&mut self, name: &Name, meaning: Meaning) {
        self.symbols.mentions.entry(name.span).or_insert(meaning);
    }

    /// Records a symbol that `name` declares, within `declaration`.
    pub(super) fn define(&mut self, name: &Name, kind: SymbolKind, declaration: Span) {
        let (definition, declaration) = (name.span, Some(declaration));
        let header = self.body.routine.as_ref().map(|routine| routine.header.span);
        self.refer(name, Meaning::Own(definition));
        self.symbols.all.push(Symbol {
            name: name.text.clone(),
            kind,
            definition,
            declaration,
            header,
            is_global: false,
        });
    }

    pub(super) fn routine_meaning(&self, id: usize) -> Meaning {
        Meaning::Own(self.definitions.routines[id].header.name.span)
    }

    pub(super) fn local_meaning(&self, slot: Slot) -> Meaning {
        let result = self.body.result.as_ref().and_then(|name| self.body.scope.find(&name.text));
        match &self.body.routine {
            Some(routine) if result == Some(slot) => Meaning::Result(routine.header.name.span),
            _ => Meaning::Own(self.body.scope.locals[slot].definition),
        }
    }

    /// Ends a body. The names that nothing evaluates, such as a label or those of a broken clause,
    /// take their meaning from their position. The variables then become symbols.
    pub(super) fn record_the_rest(&mut self, mentions: &[Mention]) {
        let is_unrecorded = |mention: &Mention| !self.symbols.mentions.contains_key(&mention.span);
        let mut rest = Vec::from_iter(mentions.iter().copied().filter(is_unrecorded));
        rest.sort_by_key(|mention| mention.position != Position::Target);
        for Mention { span, position } in rest {
            let name = Name { text: self.sources.of(span).word(span).into(), span };
            let is_result = (self.body.routine.as_ref())
                .is_some_and(|routine| routine.header.name.text == name.text);
            if position == Position::Target && !is_result && self.constant_named(&name).is_none() {
                let slot = self.body.scope.find_or_add(&name);
                self.body.scope.locals[slot].has_value = true;
            }
            let meaning = self.meaning_at(&name, position);
            self.refer(&name, meaning.unwrap_or(Meaning::Unknown));
        }
        let header = self.body.routine.as_ref().map(|routine| routine.header.span);
        for local in self.body.scope.locals.iter().filter(|local| local.is_known()) {
            let (definition, declaration) = (local.definition, local.declaration);
            let kind = match local.origin {
                Origin::Parameter | Origin::CopiedBack => SymbolKind::Parameter,
                Origin::Constant => SymbolKind::Constant,
                Origin::Global => continue,
                Origin::Undeclared | Origin::Declared | Origin::Hidden => SymbolKind::Variable,
            };
            if self.symbols.meaning(definition) == Meaning::Own(definition) {
                let (name, is_global) = (local.name.clone(), local.global.is_some());
                self.symbols.all.push(Symbol {
                    name,
                    kind,
                    definition,
                    declaration,
                    header,
                    is_global,
                });
            }
        }
    }

    fn meaning_at(&self, name: &Name, position: Position) -> Option<Meaning> {
        let routine = || self.routine_named(name).map(|id| self.routine_meaning(id));
        let ty = || self.own_type(name).map(|own| Meaning::Own(own.name.span));
        let value = || self.operand_meaning(name, &self.operand(name));
        match position {
            Position::Target | Position::Value => value().or_else(routine).or_else(ty),
            Position::Callee => {
                match self.callee(name, &[Expr { kind: ExprKind::Error, span: name.span }]) {
                    Callee::Cell | Callee::Unknown => value(),
                    callee => self.callee_meaning(name, &callee),
                }
            }
            Position::Field => self.field_named(name).map(|(_, at)| Meaning::Own(at)),
            Position::Type => ty(),
            Position::Label if self.body.routine.is_some() => routine().or_else(ty),
            Position::Label => ty(),
        }
    }

    /// `None` for a variable that does not exist yet.
    pub(super) fn operand_meaning(&self, name: &Name, operand: &Operand) -> Option<Meaning> {
        Some(match *operand {
            Operand::Constant(id) => Meaning::Own(self.definitions.constants[id].span),
            Operand::Builtin(builtin) => Meaning::Builtin(builtin),
            Operand::Routine(id) => self.routine_meaning(id),
            Operand::Word(hint, _) => Meaning::Word(hint),
            Operand::Variable => self.local_meaning(self.body.scope.find(&name.text)?),
        })
    }

    /// `None` unless it is called.
    pub(super) fn callee_meaning(&self, name: &Name, callee: &Callee) -> Option<Meaning> {
        match *callee {
            Callee::Routine(id) => Some(self.routine_meaning(id)),
            Callee::Builtin(builtin) => Some(Meaning::Builtin(builtin)),
            Callee::Constructor(_) => Some(Meaning::Own(self.own_type(name)?.name.span)),
            Callee::Cell | Callee::Unknown => None,
        }
    }
}
