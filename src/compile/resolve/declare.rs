//! Resolves the declarations of variables and of constants.

use std::collections::HashMap;
use std::rc::Rc;

use super::Resolver;
use super::expr::INVALID;
use super::scope::Origin;
use crate::base::diagnostic::{Departure, NameError};
use crate::base::source::Span;
use crate::compile::ir::{Constant, Expr, ExprKind, Place, Slot, Stmt, StmtKind, Type};
use crate::compile::symbols::SymbolKind;
use crate::syntax::ast::{self, Declaration, Name};
use crate::value::Leaf;

impl Resolver<'_> {
    pub(super) fn declare_variable(
        &mut self,
        variable: &Declaration,
        span: Span,
        out: &mut Vec<Stmt>,
    ) {
        let Some(slot) = self.body.scope.exactly(&variable.name.text) else { return };
        self.refer(&variable.name, self.local_meaning(slot));
        if variable.is_global || variable.is_shared {
            self.depart(Departure::Globals, variable.name.span);
        }
        let is_new = self.body.scope.locals[slot].origin == Origin::Declared;
        if !(is_new && self.awaits_size(slot, variable, span)) {
            self.create_variable(slot, variable, span, out);
        }
    }

    pub(super) fn create_variable(
        &mut self,
        slot: Slot,
        variable: &Declaration,
        span: Span,
        out: &mut Vec<Stmt>,
    ) {
        let Declaration { name, ty, initial, .. } = variable;
        let earlier = self.body.scope.locals[slot].clone();
        if self.body.routine.is_none() && self.definitions.constant_ids.contains_key(&name.text) {
            self.report(NameError::VariableAndConstant { name: name.text.clone() }, name.span);
        }
        // Some courses list a routine's parameters again among its variables.
        if matches!(earlier.origin, Origin::Declared | Origin::Undeclared) {
            let ty = ty.as_ref().map(|ty| match earlier.global {
                Some(_) => self.global_type(ty, out),
                None => self.sized_type(ty, earlier.ty.as_ref(), out),
            });
            let kind = |ty: &Option<Type>| ty.as_ref().map(|ty| ty.kind);
            if earlier.is_declared_here && kind(&earlier.ty) != kind(&ty) {
                self.report(NameError::Redeclared { name: name.text.clone() }, name.span);
            }
            let local = &mut self.body.scope.locals[slot];
            local.has_value |= kind(&ty)
                .is_some_and(|kind| kind.is_created_by_declaration() || kind.leaf == Leaf::Any);
            (local.ty, local.declared_below, local.is_declared_here) = (ty.clone(), None, true);
            out.push(Stmt { kind: StmtKind::Declare(slot, ty), span });
            out.extend(self.first_value(slot, span));
        }
        if let Some(initial) = initial {
            let kind = self.store(|resolver| resolver.variable_target(name), initial, span, out);
            out.push(Stmt { kind, span });
        }
    }

    /// Gives the main program's constants their index, as they are visible before their line.
    pub(super) fn name_constants(&mut self, main: &ast::Block) {
        let mut defined: HashMap<&str, Span> = HashMap::new();
        ast::visit(main, &mut |stmt| {
            let ast::StmtKind::Constants(constants) = &stmt.kind else { return };
            for name @ Name { text, span } in constants.iter().map(|constant| &constant.name) {
                if let Some(first) = defined.insert(text, *span) {
                    let line = self.sources.line(first);
                    self.report(NameError::AlreadyDefined { name: text.clone(), line }, *span);
                } else if self.body.scope.exactly(text).is_some() {
                    self.report(NameError::VariableAndConstant { name: text.clone() }, *span);
                } else if !self.definitions.constant_ids.contains_key(text) {
                    let id = self.add_constant(Some(text.clone()), Expr::new(INVALID, *span));
                    self.definitions.constant_ids.insert(text.clone(), id);
                    self.define(name, SymbolKind::Constant, stmt.span);
                }
            }
        });
    }

    pub(super) fn add_constant(&mut self, name: Option<Rc<str>>, value: Expr) -> usize {
        self.definitions.constants.push(constant(name, value.span, None, value));
        self.definitions.constants.len() - 1
    }

    pub(super) fn define_constant(
        &mut self,
        declaration: &Declaration,
        span: Span,
        out: &mut Vec<Stmt>,
    ) {
        let Declaration { name, ty, initial, .. } = declaration;
        let ty = ty.as_ref().map(|ty| self.unsized_type(ty));
        let value = match initial {
            Some(initial) => self.expr(initial),
            // `Constante Pi : réel`.
            None if let Some(known) = self.builtin_constant(name) => {
                Expr::new(ExprKind::Builtin(known, Box::new([])), span)
            }
            None => {
                self.report(NameError::ConstantWithoutValue { name: name.text.clone() }, name.span);
                Expr::new(INVALID, span)
            }
        };
        if self.body.routine.is_none() {
            let Some(&id) = self.definitions.constant_ids.get(&name.text) else { return };
            self.definitions.constants[id] =
                constant(Some(name.text.clone()), name.span, ty, value);
            return out.push(Stmt { kind: StmtKind::Constant(id), span });
        }
        let Some(slot) = self.body.scope.exactly(&name.text) else { return };
        self.refer(name, self.local_meaning(slot));
        let local = &mut self.body.scope.locals[slot];
        let is_taken = local.origin != Origin::Constant || local.is_declared_here;
        (local.declared_below, local.is_declared_here, local.has_value) = (None, true, true);
        if is_taken {
            self.report(NameError::Redeclared { name: name.text.clone() }, name.span);
        }
        out.push(Stmt {
            kind: StmtKind::Define(Place::new(slot, Vec::new(), ty, name.span), value),
            span,
        });
    }
}

fn constant(name: Option<Rc<str>>, span: Span, ty: Option<Type>, value: Expr) -> Rc<Constant> {
    let is_closed = !value.any(|kind| {
        matches!(kind, ExprKind::Local(_) | ExprKind::VarArgument(_)) || kind.is_shared()
    });
    Rc::new(Constant { name, ty, value, is_closed, span })
}
