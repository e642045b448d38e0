//! Changes to a parameter that the caller will never see, as it is a copy.

use std::slice;

use super::LintedBody;
use crate::base::diagnostic::{Diagnostic, Lost, Wording};
use crate::base::source::Span;
use crate::compile::ir::{Expr, ExprKind, Program, Routine, Slot, Stmt, StmtKind, Turns, walk};
use crate::value::builtins::{Builtin, Change};

/// What others can see of a routine.
#[derive(Default)]
pub struct Facts {
    /// Itself, or through a call.
    prints: bool,
    pub gives_result: bool,
    /// If it changes a parameter and then returns it: for each result, the parameter that it is.
    gives_back: Vec<Option<Slot>>,
}

pub fn facts(program: &Program) -> Vec<Facts> {
    let (mut all, mut callers) = (Vec::new(), vec![Vec::new(); program.routines.len()]);
    for (id, routine) in program.routines.iter().enumerate() {
        // In the REPL, most routines are left empty.
        if routine.body.is_empty() {
            all.push(Facts::default());
            continue;
        }
        let (mut facts, mut changed) = (Facts::default(), vec![false; routine.variables.len()]);
        walk::visit(&routine.body, &mut |stmt| {
            for place in stmt.targets().iter().chain(stmt.changed()) {
                changed[place.slot] = true;
            }
            match &stmt.kind {
                StmtKind::Write { .. } => facts.prints = true,
                StmtKind::Return(Some(value)) => {
                    facts.gives_result = true;
                    let results = value.calls(Builtin::Several).unwrap_or(slice::from_ref(value));
                    let parameter = |result: &Expr| match result.kind {
                        ExprKind::Local(slot) if changed[slot] && is_copy(routine, slot) => {
                            Some(slot)
                        }
                        _ => None,
                    };
                    if facts.gives_back.iter().all(Option::is_none) {
                        facts.gives_back = results.iter().map(parameter).collect();
                    }
                }
                StmtKind::Yield(_) | StmtKind::Fail(_) => facts.gives_result = true,
                _ => {}
            }
        });
        walk::callees(&routine.body).into_iter().for_each(|callee| callers[callee].push(id));
        all.push(facts);
    }
    let mut pending: Vec<usize> = (0..all.len()).filter(|&id| all[id].prints).collect();
    while let Some(id) = pending.pop() {
        let callers = callers[id].iter();
        pending
            .extend(callers.filter(|&&caller| !std::mem::replace(&mut all[caller].prints, true)));
    }
    all
}

fn is_copy(routine: &Routine, slot: Slot) -> bool {
    slot < routine.parameters.len() && routine.copied_back.binary_search(&slot).is_err()
}

pub fn check(body: LintedBody, facts: &[Facts], warnings: &mut Vec<Diagnostic>) {
    walk::visit(body.block, &mut |stmt| warnings.extend(lost_result(body, facts, stmt)));
    let Some((id, routine)) = body.id.zip(body.routine()) else { return };
    if facts[id].gives_result {
        return;
    }
    let mut uses = Uses { of: vec![Use::default(); routine.variables.len()], position: 0 };
    // A swap of two copies is in vain, even if they are then shown.
    for stmt in body.block {
        let values = match &stmt.kind {
            StmtKind::Set(_, value) => slice::from_ref(value),
            StmtKind::AssignSeveral(_, values)
                if values.iter().all(Expr::is_integer_or_variable) =>
            {
                values
            }
            _ => &[],
        };
        for (place, value) in stmt.targets().iter().zip(values) {
            if let (ExprKind::Local(other), []) = (&value.kind, &*place.path) {
                uses.of[place.slot].is_overwritten |= is_copy(routine, *other);
            }
        }
        if let [first, second] = stmt.changed()[..]
            && first.path.is_empty()
            && second.path.is_empty()
        {
            uses.of[first.slot].is_overwritten |= is_copy(routine, second.slot);
        }
    }
    uses.block(body.block, None, true);
    for (slot, used) in uses.of.into_iter().enumerate().filter(|(slot, _)| is_copy(routine, *slot))
    {
        let is_in_vain = |store: &&Store| used.last_read.is_none_or(|read| read < store.seen_from);
        let unseen = used.stores.iter().find(|store| !store.is_whole && !facts[id].prints);
        let lost = unseen.or(used.stores.first().filter(|_| used.is_overwritten));
        if let Some(store) = lost.or(used.stores.iter().find(is_in_vain))
            && let Some(parameter) = routine.variables[slot].name.clone()
        {
            warnings.push(Lost::Parameter { parameter }.at(store.span));
        }
    }
}

/// `Trier(t)` alone on its line, for `t ← Trier(t)`.
fn lost_result(body: LintedBody, facts: &[Facts], stmt: &Stmt) -> Option<Diagnostic> {
    let StmtKind::Call(call) = &stmt.kind else { return None };
    let (facts, routine) = (&facts[call.routine], &body.program.routines[call.routine]);
    let argument = call.arguments.get(*facts.gives_back.iter().flatten().next()?)?;
    let is_lost = !facts.prints && routine.copied_back.is_empty();
    (is_lost && argument.variable().is_some()).then(|| {
        let (function, argument) = (routine.name.clone(), body.sources.excerpt(argument.span));
        let target = |parameter: &Option<Slot>| {
            let given = parameter.and_then(|slot| call.arguments.get(slot));
            given.map_or("…".into(), |given| body.sources.excerpt(given.span))
        };
        let targets = Vec::from_iter(facts.gives_back.iter().map(target)).join(", ");
        Lost::Result { function, argument, targets }.at(call.span)
    })
}

/// Positions count the statements in the order of the text.
struct Uses {
    of: Vec<Use>,
    position: usize,
}

#[derive(Clone, Default)]
struct Use {
    stores: Vec<Store>,
    /// By another statement than one that stores into it.
    last_read: Option<usize>,
    is_mentioned: bool,
    /// Whether the value that it came with is surely replaced, before it is read or by another
    /// copy.
    is_overwritten: bool,
}

#[derive(Clone)]
struct Store {
    span: Span,
    is_whole: bool,
    /// The first position that may run after it.
    seen_from: usize,
}

impl Uses {
    fn block(&mut self, block: &[Stmt], outermost_loop: Option<usize>, is_sure: bool) {
        for stmt in block {
            self.position += 1;
            let position = self.position;
            let repeated =
                if let StmtKind::Loop(repeated) = &stmt.kind { Some(repeated) } else { None };
            let tests_last = repeated.is_some_and(|r| matches!(r.turns, Turns::Repeat { .. }));
            let inner_loop = outermost_loop.or(repeated.map(|_| position));
            if !tests_last {
                self.reads(stmt, position);
            }
            for place in if repeated.is_none() { stmt.targets() } else { &[] } {
                let (used, is_whole) = (&mut self.of[place.slot], place.path.is_empty());
                used.is_overwritten |= is_sure && is_whole && !used.is_mentioned;
                used.is_mentioned = true;
                let seen_from = outermost_loop.unwrap_or(position + 1);
                used.stores.push(Store { span: place.span, is_whole, seen_from });
            }
            let pops = matches!(
                &stmt.kind,
                StmtKind::Change(Expr { kind: ExprKind::Change(Change::RemoveLast, ..), .. })
            );
            for place in stmt.changed() {
                // Backtracking takes off what it has put on, and expects nobody to see it.
                if pops && !self.of[place.slot].stores.is_empty() {
                    continue;
                }
                let seen_from = inner_loop.unwrap_or(position + 1);
                let store = Store { span: place.span, is_whole: false, seen_from };
                self.of[place.slot].stores.push(store);
            }
            for inner in stmt.blocks() {
                self.block(inner, inner_loop, is_sure && tests_last);
            }
            if tests_last {
                self.reads(stmt, self.position);
            }
        }
    }

    fn reads(&mut self, stmt: &Stmt, position: usize) {
        let own = match &stmt.kind {
            StmtKind::Set(place, value) | StmtKind::Assign(place, value) => {
                value.inner_calls().is_empty().then_some(place.slot)
            }
            StmtKind::Change(_) => stmt.changed().first().map(|place| place.slot),
            _ => None,
        };
        for slot in stmt.exprs().into_iter().flat_map(Expr::variables) {
            self.of[slot].is_mentioned = true;
            if own != Some(slot) {
                self.of[slot].last_read = Some(position);
            }
        }
    }
}
