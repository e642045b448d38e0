//! Resolves what is stored into: the target of an assignment, of `Lire`, or of a `var` parameter.

use super::scope::Origin;
use super::{BodyState, Resolver};
use crate::base::diagnostic::{Departure, Edit, NameError, SyntaxError, Wording};
use crate::base::source::Span;
use crate::compile::ir::{Place, Select, Selector, Type};
use crate::syntax::ast::{self, ExprKind, Name};

pub fn is_a_name(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && text.chars().all(|c| c.is_alphanumeric() || c == '_')
}

impl Resolver<'_> {
    pub(super) fn target(&mut self, target: &ast::Expr) -> Place {
        let Some(root) = target.root() else {
            self.report(SyntaxError::NotAPlace, target.span);
            return self.nowhere(target.span);
        };
        let mut path = Vec::new();
        self.select(target, &mut path);
        match path.first() {
            Some(Selector { by: Select::Cell(_), .. }) => {
                self.shared_place(path, None, target.span)
            }
            _ => self.place(root, path, target.span),
        }
    }

    pub(super) fn input_target(&mut self, target: &ast::Expr) -> Place {
        if let ExprKind::Text(text) = &target.kind {
            // The variable that was meant must not be reported as never given a value.
            let slot = self
                .body
                .scope
                .find_or_add(&Name { text: text.as_str().into(), span: target.span });
            self.body.scope.locals[slot].has_value = true;
            let error = SyntaxError::QuotedRead { text: text.clone() }.word();
            let fix = is_a_name(text).then(|| Edit::new(target.span, text));
            self.report(error.mended_by(fix), target.span);
            return self.nowhere(target.span);
        }
        self.target(target)
    }

    pub(super) fn variable_target(&mut self, name: &Name) -> Place {
        self.place(name, Vec::new(), name.span)
    }

    /// What stands in for a place that has an error.
    fn nowhere(&mut self, span: Span) -> Place {
        let slot = self.body.scope.add_hidden();
        self.body.scope.locals[slot].has_value = true;
        Place::new(slot, Vec::new(), None, span)
    }

    fn select(&mut self, target: &ast::Expr, path: &mut Vec<Selector>) {
        let (base, indices) = match &target.kind {
            ExprKind::Index(base, index) => (base, std::slice::from_ref(&**index)),
            ExprKind::Apply(base, indices) => (base, &indices[..]),
            ExprKind::Field(base, _) => (base, &[][..]),
            // What leads to the cell is only read.
            ExprKind::Follow(pointer) => {
                self.depart(Departure::Pointers, target.span);
                return path
                    .push(Selector { by: Select::Cell(self.expr(pointer)), base: pointer.span });
            }
            _ => return,
        };
        self.select(base, path);
        match &target.kind {
            ExprKind::Field(_, field) => {
                path.push(Selector { by: Select::Field(self.field(field)), base: base.span })
            }
            _ if indices.is_empty() => self.report(SyntaxError::NotAPlace, target.span),
            _ => path.extend(
                indices
                    .iter()
                    .map(|index| Selector { by: Select::Index(self.expr(index)), base: base.span }),
            ),
        }
    }

    fn place(&mut self, name: &Name, mut path: Vec<Selector>, span: Span) -> Place {
        let is_constant = match self.body.scope.exactly(&name.text) {
            Some(slot) => self.body.scope.locals[slot].origin == Origin::Constant,
            None => self.definitions.constant_ids.contains_key(&name.text),
        };
        if is_constant {
            self.report(NameError::ConstantAssigned { name: name.text.clone() }, span);
            return self.nowhere(span);
        }
        // Storing into a cell needs the array to exist already.
        let slot = if path.is_empty() { self.mention(name) } else { self.read(name) };
        let local = &mut self.body.scope.locals[slot];
        if path.is_empty() {
            local.has_value = true;
            local.first_store.get_or_insert(span);
        } else {
            local.is_indexed_by_store = true;
        }
        let ty = local.ty.clone();
        let Some(global) = local.global else { return Place::new(slot, path, ty, span) };
        path.insert(0, Selector { by: Select::Global(global), base: name.span });
        self.shared_place(path, ty, span)
    }

    fn shared_place(&mut self, path: Vec<Selector>, ty: Option<Type>, span: Span) -> Place {
        let BodyState { shared_slot, scope, .. } = &mut self.body;
        let slot = *shared_slot.get_or_insert_with(|| scope.add_hidden());
        scope.locals[slot].has_value = true;
        Place::new(slot, path, ty, span)
    }
}
