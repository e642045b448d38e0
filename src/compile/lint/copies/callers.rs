//! What the callers of a routine expect of the parameters that it changes.

use std::collections::{HashMap, HashSet};

use super::survey::Survey;
use super::{Facts, LintedBody};
use crate::base::diagnostic::{Diagnostic, Lost, Wording};
use crate::compile::ir::{Call, Expr, ExprKind, Slot, Stmt, StmtKind, walk};

/// For a routine and a parameter, the calls after which the argument is read again.
pub type Reuses<'p> = HashMap<(usize, Slot), Vec<Reuse<'p>>>;

pub struct Reuse<'p> {
    pub call: &'p Call,
    pub is_recursive: bool,
    /// Whether the call is alone on its line.
    pub is_dropped: bool,
}

pub fn note_reuses<'p>(body: LintedBody<'p>, survey: &Survey, reuses: &mut Reuses<'p>) {
    // A caller that pops for itself knows that the callee only looks.
    let mut popped = HashSet::new();
    walk::visit(body.block, &mut |stmt| {
        if let StmtKind::Change(Expr { kind: ExprKind::Change(change, ..), .. }) = &stmt.kind
            && change.gives_result()
        {
            popped.extend(stmt.passed());
        }
    });
    walk::visit(body.block, &mut |stmt| {
        for call in stmt.calls() {
            let is_dropped = matches!(&stmt.kind, StmtKind::Call(own) if own.span == call.span);
            let is_recursive = body.id == Some(call.routine);
            for (slot, argument) in call.arguments.iter().enumerate() {
                if survey.reused.contains(&argument.span)
                    && argument.variable().is_some_and(|own| !popped.contains(&own))
                {
                    let reuse = Reuse { call, is_recursive, is_dropped };
                    reuses.entry((call.routine, slot)).or_default().push(reuse);
                }
            }
        }
    });
}

/// `Trier(t)` alone on its line, for `t ← Trier(t)`.
pub fn lost_result(body: LintedBody, facts: &[Facts], stmt: &Stmt) -> Option<Diagnostic> {
    let StmtKind::Call(call) = &stmt.kind else { return None };
    let (facts, routine) = (&facts[call.routine], &body.program.routines[call.routine]);
    let given = |slot: &Option<Slot>| call.arguments.get((*slot)?);
    let argument = facts.gives_back.iter().filter_map(given).find(|it| it.variable().is_some())?;
    let text = |argument: &Expr| body.sources.excerpt(argument.span);
    let targets = facts.gives_back.iter().map(|slot| given(slot).map_or("…".into(), text));
    let (function, targets) = (routine.name.clone(), Vec::from_iter(targets).join(", "));
    Some(Lost::Result { function, argument: text(argument), targets }.at(call.span))
}
