//! Global variables, cells and files.

use std::collections::BTreeSet;

use super::Translator;
use super::code::{Code, Level};
use super::types::*;
use crate::base::diagnostic::Untranslatable;
use crate::compile::ir::{Expr, ExprKind, Place, Slot, walk};
use crate::value::builtins::Builtin;
use crate::value::files::Access;
use crate::value::{Kind, Leaf};

/// What a mode asks for, if it is written out.
pub fn mode(expr: &Expr) -> Option<(Access, bool)> {
    Access::of_mode(&String::from_iter(expr.literal()?.chars()?.iter()))
}

impl<'p> Translator<'p> {
    pub(super) fn global(&self, slot: Slot) -> Code {
        Code::atom(&self.globals.variables[&slot])
    }

    /// Names the global variables that the current routine may replace.
    pub(super) fn declare_globals(&mut self) {
        let mut slots = BTreeSet::new();
        walk::visit(self.program.block_of(self.types.body), &mut |stmt| {
            let places = stmt.targets().iter().chain(walk::var_places(stmt.exprs()));
            // A text cannot be changed in place.
            let replaces =
                |place: &&Place| place.path.len() == 1 || self.types.at(place, 1).0.may_be(TEXT);
            slots.extend(
                places.filter(|it| it.is_shared()).filter(replaces).filter_map(Place::global),
            );
        });
        let names = Vec::from_iter(slots.into_iter().map(|slot| self.global(slot).to_string()));
        if !names.is_empty() {
            self.page.line(format!("global {}", names.join(", ")));
        }
    }

    /// The global variables that a `var` parameter may be given before they have a value.
    pub(super) fn passed_globals(&self) -> BTreeSet<Slot> {
        let mut slots = BTreeSet::new();
        self.program.visit_exprs(&mut |expr| {
            slots.extend(expr.var_place().filter(|it| it.path.len() == 1).and_then(Place::global))
        });
        slots.retain(|&slot| self.types.variable(None, slot).may_be(UNSET | FILE));
        slots
    }

    /// A built-in on a cell or on a file, which has a result.
    pub(super) fn shared_value(&mut self, builtin: Builtin, kind: Kind, expr: &'p Expr) -> Code {
        let arguments = expr.operands();
        match (builtin, kind.leaf, &arguments[..]) {
            (Builtin::Allocate, Leaf::Pointer(id), _) => {
                let (blank, _) = self.blank(Some(self.types.target(id)), &mut Vec::new());
                self.helper("Pointeur", [blank])
            }
            (Builtin::Open, _, [name, written]) if let Some((access, _)) = mode(written) => {
                let letter = ["r", "w", "a"][access as usize];
                let options = match self.types.of(expr).may_be(TEXT_FILE) {
                    true if access == Access::Read => "\"r\", encoding=\"utf-8-sig\"".into(),
                    true => format!("\"{letter}\", encoding=\"utf-8\""),
                    false => format!("\"{letter}b\""),
                };
                Code::call("open", [self.expr(name), Code::atom(options)])
            }
            (_, _, [file]) if self.is_plain_file(file) => {
                let code = self.expr(file);
                match (builtin, kind.depth, kind.leaf) {
                    (Builtin::AtEnd, ..) => self.helper("fin_fichier", [code]),
                    _ if self.types.of(file).may_be(VALUE_FILE) => {
                        self.helper("pickle.load", [code])
                    }
                    (Builtin::ReadFile, 0, Leaf::Any | Leaf::Text) => code.method("read", []),
                    (Builtin::ReadFile, 0, Leaf::Character) => {
                        code.method("read", [Code::integer(1)])
                    }
                    (_, depth, leaf) => {
                        let is_text = matches!(leaf, Leaf::Any | Leaf::Text | Leaf::Character);
                        if depth == 0 && is_text {
                            let end = Code::text_literal("\n");
                            code.method("readline", []).method("removesuffix", [end])
                        } else {
                            let line = self.helper("ligne_pleine", [code]);
                            self.parsed(line, kind, &self.types.of(expr), expr.span)
                        }
                    }
                }
            }
            _ => self.refuse(Untranslatable::File, expr.span),
        }
    }

    /// One that stands alone on its line.
    pub(super) fn shared_alone(&mut self, expr: &'p Expr) {
        let ExprKind::Shared(builtin, _, arguments) = &expr.kind else { return };
        let ([first, items @ ..], ty) = (&**arguments, self.types.of(&arguments[0])) else {
            return;
        };
        if *builtin != Builtin::Free && !self.is_plain_file(first) {
            return drop(self.refuse(Untranslatable::File, expr.span));
        }
        let mut code = self.expr(first);
        if items.iter().any(|item| item.any(ExprKind::may_act)) && first.any(ExprKind::may_vary) {
            code = self.kept("fichier", &code);
        }
        match (builtin, ty.targets.first()) {
            (Builtin::Free, _) => self.page.line(format!("del {}", Self::followed(&code))),
            (Builtin::Close, _) => self.page.line(code.method("close", []).to_string()),
            (_, None) => self.write(items, *builtin == Builtin::WriteLine, Some(code)),
            (_, Some(&id)) => {
                for (value, item) in self.operands(items).into_iter().zip(items) {
                    let value = self.converted_expr(value, item, Some(self.types.target(id)));
                    let call = self.helper("pickle.dump", [value, code.clone()]);
                    self.page.line(call.to_string());
                }
            }
        }
    }

    /// Whether it is surely a file of text, or one of values of a single declared type.
    fn is_plain_file(&self, file: &Expr) -> bool {
        let ty = self.types.of(file);
        let is_typed =
            |&id: &u32| !matches!(self.types.target(id).kind.leaf, Leaf::Any | Leaf::Dictionary);
        ty.is(TEXT_FILE)
            || (ty.is(VALUE_FILE) && ty.targets.len() == 1 && ty.targets.iter().all(is_typed))
    }

    pub(super) fn followed(pointer: &Code) -> Code {
        Code::atom(format!("{}.cible", pointer.within(Level::Atom)))
    }
}
