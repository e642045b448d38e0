//! Changes that are made to a copy, and that nothing can observe.
//!
//! `changes` lists them, `survey` finds what becomes of each, and `verdict` picks those to warn of.

mod callers;
mod changes;
mod part;
mod survey;
mod verdict;

use std::collections::{BTreeSet, HashMap};

use self::changes::{How, Origin};
use self::survey::{Outputs, Seen};
use self::verdict::Judge;
use super::LintedBody;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Sources;
use crate::compile::ir::{Expr, ExprKind, Program, Slot, Stmt, StmtKind, walk};
use crate::value::builtins::Builtin;

/// What others can see of a routine.
#[derive(Default)]
pub struct Facts {
    /// Whether it prints, reads, asserts or shares, itself or through a call.
    has_effects: bool,
    pub gives_result: bool,
    /// The parameters that it may change.
    changed: BTreeSet<Slot>,
    /// Those whose changes bear on its effects, and those whose changes bear on its result too.
    shown: BTreeSet<Slot>,
    spent: BTreeSet<Slot>,
    /// For each result, the parameter that it is, if its changes have no other way out.
    gives_back: Vec<Option<Slot>>,
}

pub fn facts(program: &Program, sources: &Sources) -> Vec<Facts> {
    let mut all = Vec::from_iter(program.routines.iter().map(|_| Facts::default()));
    // What is true of a routine, with `None` for its effects, and what that implies of its callers.
    let mut pending: Vec<(usize, Option<Slot>)> = Vec::new();
    let mut implied = HashMap::<_, Vec<_>>::new();
    for (id, routine) in program.routines.iter().enumerate() {
        // One that is yet to be written may do anything with what it is given.
        all[id].has_effects = routine.body.is_empty();
        let parameter = |slot| (slot < routine.parameters.len()).then_some((id, Some(slot)));
        walk::visit(&routine.body, &mut |stmt| {
            use StmtKind::*;
            all[id].gives_result |= matches!(stmt.kind, Return(Some(_)) | Yield(_) | Fail(_));
            let acts =
                matches!(stmt.kind, Write { .. } | Read(..) | Command(..) | Draw(..) | Fail(_));
            if acts || routine.touches_shared {
                pending.push((id, None));
            }
            let places = stmt.targets().iter().chain(stmt.changed());
            pending.extend(places.filter_map(|place| parameter(place.slot)));
            for call in stmt.calls() {
                implied.entry((call.routine, None)).or_default().push((id, None));
                for (slot, argument) in call.arguments.iter().enumerate() {
                    let own = argument.var_place().and_then(|place| parameter(place.slot));
                    implied.entry((call.routine, Some(slot))).or_default().extend(own);
                }
            }
        });
    }
    while let Some(fact @ (id, parameter)) = pending.pop() {
        all[id].has_effects |= parameter.is_none();
        all[id].changed.extend(parameter);
        pending.extend(implied.remove(&fact).unwrap_or_default());
    }
    for facts in &mut all {
        (facts.shown, facts.spent) = (facts.changed.clone(), facts.changed.clone());
    }
    for (id, routine) in program.routines.iter().enumerate() {
        let body = LintedBody { program, sources, id: Some(id), block: &routine.body };
        if all[id].changed.is_empty() {
            continue;
        }
        let mut changes = changes::list(body, &all);
        changes.retain(|change| change.origin == Origin::Parameter && change.how != How::Input);
        let observed = |outputs| match survey::run(body, &all, &changes, outputs) {
            Some(survey) => (changes.iter())
                .filter(|change| survey.seen(change) == Seen::Observed)
                .map(|change| change.place.slot)
                .collect(),
            None => all[id].changed.clone(),
        };
        (all[id].shown, all[id].spent) = (observed(Outputs::Effects), observed(Outputs::Result));
        let Facts { changed, shown, .. } = &all[id];
        let parameter = |result: &Expr| match result.kind {
            ExprKind::Local(slot) if changed.contains(&slot) && !shown.contains(&slot) => {
                Some(slot)
            }
            _ => None,
        };
        let parameters = |value: &Expr| {
            let results = value.calls(Builtin::Several).unwrap_or(std::slice::from_ref(value));
            Vec::from_iter(results.iter().map(parameter))
        };
        let found = (returned(&routine.body).into_iter().map(parameters))
            .find(|slots| routine.copied_back.is_empty() && slots.iter().any(Option::is_some));
        all[id].gives_back = found.unwrap_or_default();
    }
    all
}

/// With `keeps_state`, later entries may read the variables of the main program.
pub fn check(bodies: &[LintedBody], facts: &[Facts], keeps_state: bool) -> Vec<Diagnostic> {
    let (mut warnings, mut reuses, mut surveyed) = (Vec::new(), HashMap::new(), Vec::new());
    for &body in bodies {
        let callees = Vec::from_iter(walk::callees(body.block).into_iter().map(|id| &facts[id]));
        let mut prints = callees.iter().any(|callee| callee.has_effects);
        walk::visit(body.block, &mut |stmt| {
            prints |= matches!(stmt.kind, StmtKind::Write { .. } | StmtKind::Draw(..));
            warnings.extend(callers::lost_result(body, facts, stmt));
        });
        let outputs = match body.id {
            None if keeps_state => Outputs::Variables,
            None if prints => Outputs::Effects,
            _ => Outputs::Kept,
        };
        let changes = changes::list(body, facts);
        if (!changes.is_empty() || callees.iter().any(|callee| !callee.changed.is_empty()))
            && let Some(survey) = survey::run(body, facts, &changes, outputs)
        {
            callers::note_reuses(body, &survey, &mut reuses);
            surveyed.push((body, changes, survey));
        }
    }
    for (body, changes, survey) in &surveyed {
        Judge::new(*body, facts, changes, survey, &reuses).warn(&mut warnings);
    }
    warnings
}

/// What a routine returns, and what it stores in the variable that has its name.
fn returned(block: &[Stmt]) -> Vec<&Expr> {
    let own = block.last().and_then(|last| match &last.kind {
        StmtKind::Yield(variable) => variable.variable(),
        _ => None,
    });
    let mut values = Vec::new();
    walk::visit(block, &mut |stmt| match &stmt.kind {
        StmtKind::Return(Some(value)) => values.push(value),
        StmtKind::Set(place, value) if Some(place.slot) == own => values.push(value),
        _ => {}
    });
    values
}

/// The variables that an expression hands on whole, rather than a cell, a field or a length of.
fn whole_variables(expr: &Expr) -> Vec<Slot> {
    match expr.kind {
        ExprKind::Local(slot) => vec![slot],
        ExprKind::Index(_) | ExprKind::Field(..) | ExprKind::Builtin(Builtin::Length, _) => vec![],
        _ => expr.operands().into_iter().flat_map(whole_variables).collect(),
    }
}
