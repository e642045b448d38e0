//! The variables of one body: the main program, or a routine.

use std::collections::HashMap;
use std::rc::Rc;

use crate::base::french::fold;
use crate::base::source::Span;
use crate::compile::ir::{Slot, Type};
use crate::syntax::ast::{self, Loop, Name, StmtKind};

#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub locals: Vec<Local>,
    by_name: HashMap<Rc<str>, Slot>,
    /// Declared variables, by their name without case or accents.
    declared: HashMap<Rc<str>, Vec<Slot>>,
    pub has_globals: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Local {
    pub name: Rc<str>,
    pub origin: Origin,
    /// Its name where it is declared, or else where it first appears.
    pub definition: Span,
    /// The clause that declares it.
    pub declaration: Option<Span>,
    /// Its slot in the main program, if the routines share it.
    pub global: Option<Slot>,
    pub holds: Holds,
    pub ty: Option<Type>,
    /// The declaration that the resolver has yet to reach.
    pub declared_below: Option<Span>,
    /// Whether a declaration of this source has been reached.
    pub is_declared_here: bool,
    /// Whether anything gives it a value, anywhere in the body.
    pub has_value: bool,
    /// Whether it was there before this source, in the REPL.
    pub is_from_earlier_entry: bool,
    pub first_store: Option<Span>,
    pub first_read: Option<Span>,
    /// Whether it is read before anything can have stored into it.
    pub is_read_first: bool,
    /// Whether a `Pour` gives it its values.
    pub is_counter: bool,
    /// Whether one of its cells or fields is stored into.
    pub is_indexed_by_store: bool,
    /// Whether [`Scope::newly_known`] has given it.
    pub is_noted: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    Undeclared,
    Declared,
    Parameter,
    CopiedBack,
    /// A constant of a routine.
    Constant,
    /// A global variable, as a routine sees it.
    Global,
    /// Added by the resolver for its own needs. It has no name.
    Hidden,
}

/// What the uses of a variable show of its value, from the weakest sign to the strongest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holds {
    #[default]
    Anything,
    /// It is compared, calculated with or used as an index.
    Single,
    /// It is indexed, gone through, or given an array, a text or a dictionary.
    Cells,
    /// One of its fields is used.
    Record,
    /// Its value comes from the function that it is named after, as in `max ← max(a, b)`.
    Result,
}

impl Local {
    pub fn is_known(&self) -> bool {
        self.has_value || self.origin != Origin::Undeclared
    }

    pub fn own_name(&self) -> Option<&Rc<str>> {
        (self.origin != Origin::Hidden).then_some(&self.name)
    }
}

impl Scope {
    /// The variable of that name, or else the declared one that differs only by case or accents.
    pub fn find(&self, name: &str) -> Option<Slot> {
        let twin =
            || (!self.declared.is_empty()).then(|| self.declared.get(&*fold(name))?.first())?;
        self.by_name.get(name).or_else(twin).copied()
    }

    /// The declared variables that have this name, which has no case or accents.
    pub fn declared_as(&self, name: &str) -> Vec<Slot> {
        self.declared.get(name).cloned().unwrap_or_default()
    }

    pub fn find_or_add(&mut self, name: &Name) -> Slot {
        self.find(&name.text).unwrap_or_else(|| self.add(name, Origin::Undeclared))
    }

    pub fn exactly(&self, name: &str) -> Option<Slot> {
        self.by_name.get(name).copied()
    }

    pub fn add(&mut self, name: &Name, origin: Origin) -> Slot {
        let (slot, definition, name) = (self.add_hidden(), name.span, &name.text);
        self.locals[slot] = Local { name: name.clone(), origin, definition, ..Local::default() };
        self.by_name.insert(name.clone(), slot);
        if !matches!(origin, Origin::Undeclared | Origin::Constant) {
            self.declared.entry(fold(name).into()).or_default().push(slot);
        }
        slot
    }

    pub fn add_hidden(&mut self) -> Slot {
        self.locals.push(Local { origin: Origin::Hidden, ..Local::default() });
        self.locals.len() - 1
    }

    /// Notes what `block` declares and assigns, so that a name means the same on every line.
    /// `is_constant` tells the names that assignments must not turn into variables.
    pub fn gather(
        &mut self,
        block: &ast::Block,
        in_routine: bool,
        is_constant: impl Fn(&str) -> bool,
    ) {
        ast::visit(block, &mut |stmt| {
            let (declarations, origin) = match &stmt.kind {
                StmtKind::Variables(declarations) => (declarations, Origin::Declared),
                StmtKind::Constants(declarations) if in_routine => (declarations, Origin::Constant),
                _ => return,
            };
            for ast::Declaration { name, is_shared, .. } in declarations {
                if self.exactly(&name.text).is_none() {
                    let slot = self.add(name, origin);
                    self.locals[slot].declared_below = Some(name.span);
                    self.locals[slot].declaration = Some(stmt.span);
                }
                if let Some(slot) = self.exactly(&name.text).filter(|_| *is_shared) {
                    // Any routine may give it a value.
                    (self.locals[slot].global, self.locals[slot].has_value) = (Some(slot), true);
                    self.has_globals = true;
                }
            }
        });
        ast::visit(block, &mut |stmt| {
            for name in assigned_names(&stmt.kind) {
                if self.exactly(&name.text).is_some() || !is_constant(&name.text) {
                    let slot = self.find_or_add(name);
                    // What an earlier entry of the REPL showed of its value no longer holds.
                    (self.locals[slot].has_value, self.locals[slot].holds) =
                        (true, Holds::Anything);
                }
            }
        });
    }

    /// Forgets where things stood in the last source, for the next entry of the REPL.
    pub fn settle(&mut self) {
        for local in &mut self.locals {
            (local.first_read, local.first_store, local.is_declared_here) = (None, None, false);
            (local.is_from_earlier_entry, local.is_read_first) = (true, false);
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        let known = self.locals.iter().filter(|local| local.is_known());
        known.filter_map(|local| Some(&**local.own_name()?))
    }

    /// The known names that no earlier call has given.
    pub fn newly_known(&mut self) -> impl Iterator<Item = Rc<str>> {
        let new = self.locals.iter_mut().filter(|local| !local.is_noted && local.is_known());
        new.filter_map(|local| {
            local.is_noted = true;
            local.own_name().cloned()
        })
    }
}

/// The whole variables that a statement gives a value to.
pub fn assigned_names(stmt: &StmtKind) -> Vec<&Name> {
    fn whole(target: &ast::Expr) -> Option<&Name> {
        if let ast::ExprKind::Name(name) = &target.kind { Some(name) } else { None }
    }
    match stmt {
        StmtKind::Loop(
            Loop::Count { counter: name, .. } | Loop::Each { element: name, .. },
            ..,
        ) => vec![name],
        _ => stmt.targets().iter().filter_map(whole).collect(),
    }
}
