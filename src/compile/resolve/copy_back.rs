//! Decides which parameters are copied back.
//!
//! The `var` of `(var total, n : entier)` covers both names. But an `n` that its routine cannot
//! change has nothing to copy back, and so may be given any value.

use std::collections::{HashMap, HashSet};

use super::Definitions;
use super::scope::{Origin, Scope, assigned_names};
use crate::base::french::fold;
use crate::compile::ir::Slot;
use crate::syntax::ast::{self, Expr, ExprKind, Name, Passing, Routine, StmtKind};
use crate::value::builtins::Builtin;

/// A routine's index, and the position of one of its parameters.
pub type Parameter = (usize, Slot);

pub fn parameters(definitions: &Definitions) -> HashSet<Parameter> {
    let mut pending: Vec<Parameter> = Vec::new();
    // For each parameter, those that are handed to it: they change if it is copied back.
    let mut given: HashMap<Parameter, Vec<Parameter>> = HashMap::new();
    for (id, routine) in definitions.routines.iter().enumerate() {
        let passings: Vec<Passing> =
            routine.header.parameters.iter().map(|parameter| parameter.passing).collect();
        pending.extend(
            (0..passings.len())
                .filter(|&slot| matches!(passings[slot], Passing::Var(_)))
                .map(|slot| (id, slot)),
        );
        if !passings.contains(&Passing::SharedVar) {
            continue;
        }
        let (scope, sealed) = (scope_of(routine), &definitions.sealed);
        let (routine_ids, synonyms) = match id < sealed.routines {
            true => (&sealed.routine_ids, &sealed.synonyms),
            false => (&definitions.routine_ids, &definitions.synonyms),
        };
        let shared = |name: &Name| {
            let slot = scope.find(&name.text)?;
            (passings.get(slot) == Some(&Passing::SharedVar)).then_some((id, slot))
        };
        ast::visit(&routine.body, &mut |stmt| {
            pending.extend(changed_names(&stmt.kind).into_iter().filter_map(shared));
            for (callee, slot, name) in handed_names(&stmt.kind) {
                let changes =
                    |builtin: Builtin| builtin.change().is_some_and(|it| slot < it.places());
                match routine_ids.get(&*fold(&callee.text)) {
                    Some(&receiver) => {
                        given.entry((receiver, slot)).or_default().extend(shared(name))
                    }
                    None if synonyms.builtin(&callee.text).is_some_and(changes) => {
                        pending.extend(shared(name))
                    }
                    None => {}
                }
            }
        });
    }
    let mut copied_back = HashSet::new();
    while let Some(parameter) = pending.pop() {
        copied_back.insert(parameter);
        pending.extend(given.remove(&parameter).unwrap_or_default());
    }
    copied_back
}

fn scope_of(routine: &Routine) -> Scope {
    let mut scope = Scope::default();
    for parameter in &routine.header.parameters {
        scope.add(&parameter.name, Origin::Parameter);
    }
    scope.gather(&routine.body, true, |_| false);
    scope
}

/// The variables that a statement stores into, wholly or in part.
fn changed_names(stmt: &StmtKind) -> Vec<&Name> {
    match stmt {
        StmtKind::Loop(..) => assigned_names(stmt),
        StmtKind::Variables(variables) => variables
            .iter()
            .filter(|variable| variable.initial.is_some())
            .map(|variable| &variable.name)
            .collect(),
        _ => stmt.targets().iter().filter_map(Expr::root).collect(),
    }
}

/// The variables that a statement hands to calls, each after its callee and its position.
fn handed_names(stmt: &StmtKind) -> Vec<(&Name, Slot, &Name)> {
    let mut handed = Vec::new();
    for expr in stmt.exprs() {
        expr.visit(&mut |expr| {
            if let ExprKind::Apply(callee, arguments) = &expr.kind
                && let ExprKind::Name(callee) = &callee.kind
            {
                let places = arguments.iter().enumerate();
                handed.extend(
                    places.filter_map(|(slot, argument)| Some((callee, slot, argument.root()?))),
                );
            }
        });
    }
    handed
}
