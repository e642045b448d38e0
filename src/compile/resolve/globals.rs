//! Global variables: the main program's, where a routine sees them too.

use std::collections::HashSet;

use super::Resolver;
use super::scope::{Local, Origin, assigned_names};
use crate::base::diagnostic::Edit;
use crate::base::french::fold;
use crate::syntax::ast::{self, ExprKind, Module, Name, Routine, StmtKind};
use crate::syntax::conf::ALL_GLOBAL;

/// Decides which declarations of a main program its routines share. One that none of them names
/// stays a plain variable, which is faster and better diagnosed, unless more routines `may_follow`.
pub fn mark_globals(module: &mut Module, are_all_global: bool, may_follow: bool) {
    let declarations = module.main.iter_mut().flat_map(|stmt| match &mut stmt.kind {
        StmtKind::Variables(declarations) => &mut declarations[..],
        _ => &mut [],
    });
    let mut named: Option<HashSet<String>> = None;
    for declaration in declarations.filter(|it| it.is_global || are_all_global) {
        let named = named
            .get_or_insert_with(|| module.routines.iter().flat_map(|it| free_names(it)).collect());
        declaration.is_shared = may_follow || named.contains(&fold(&declaration.name.text));
    }
}

/// The names that a routine uses and does not declare, without case or accents.
fn free_names(routine: &Routine) -> HashSet<String> {
    let mut own = Vec::from_iter(routine.header.parameters.iter().map(|it| &it.name));
    let mut used: Vec<&Name> = Vec::new();
    ast::visit(&routine.body, &mut |stmt| {
        used.extend(assigned_names(&stmt.kind));
        if let StmtKind::Variables(all) | StmtKind::Constants(all) = &stmt.kind {
            // Some courses list in a routine the global variables that it uses.
            own.extend(all.iter().filter(|it| !it.is_global).map(|it| &it.name));
        }
    });
    ast::visit_exprs(&routine.body, &mut |expr| {
        if let ExprKind::Name(name) = &expr.kind {
            used.push(name);
        }
    });
    // Beside its own `n`, a routine still sees a global `N`.
    let own = HashSet::<&str>::from_iter(own.iter().map(|name| &*name.text));
    used.iter().filter(|name| !own.contains(&*name.text)).map(|name| fold(&name.text)).collect()
}

impl Resolver<'_> {
    /// Puts in a routine's scope the global variables that it uses.
    pub(super) fn see_globals(&mut self, routine: &Routine) {
        let main = &self.definitions.main;
        if !main.has_globals {
            return;
        }
        let mut slots =
            Vec::from_iter(free_names(routine).iter().flat_map(|it| main.declared_as(it)));
        slots.sort_unstable();
        for global in slots.into_iter().map(|slot| &main.locals[slot]) {
            let is_hidden = self.body.scope.exactly(&global.name).is_some()
                || super::sharing::declares_its_own(routine, &global.name);
            if global.global.is_some() && !is_hidden {
                let name = Name { text: global.name.clone(), span: global.definition };
                let slot = self.body.scope.add(&name, Origin::Global);
                self.body.scope.locals[slot] =
                    Local { origin: Origin::Global, declared_below: None, ..global.clone() };
            }
        }
    }

    /// The names that a call of `callee` may use without declaring them, through other calls too.
    pub(super) fn names_reached_by(&self, callee: &Name) -> HashSet<String> {
        let (mut reached, mut pending) = (HashSet::new(), vec![fold(&callee.text)]);
        while let Some(name) = pending.pop() {
            let used = self.definitions.routine(&name).map(free_names).into_iter().flatten();
            pending.extend(used.filter(|name| reached.insert(name.clone())));
        }
        reached
    }

    /// The edit that makes a variable of the main program global.
    pub(super) fn made_global(&self, name: &str) -> Option<Edit> {
        let main = &self.definitions.main;
        let first = self.module.main.iter().find(|stmt| !stmt.defines())?.span;
        let source = self.sources.of(first);
        (!self.options.strict && !self.options.is_entry).then_some(())?;
        Some(match main.locals[main.find(name)?].origin {
            Origin::Declared => Edit::at_top(source, ALL_GLOBAL),
            _ => Edit::before(source, first.start, &format!("Variable globale {name}")),
        })
    }
}
