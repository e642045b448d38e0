//! Finds the variables that decide whether a loop goes on.
//!
//! If those come back to the same values, the loop is stuck, whatever its other variables do.

use std::collections::BTreeSet;

use super::drift::Counters;
use crate::base::limits;
use crate::compile::ir::{Expr, ExprKind, Loop, Place, Slot, Stmt, StmtKind, Turns, walk};

pub struct Facts {
    /// What the condition reads; for a `Pour`, its variable.
    pub condition: Vec<Slot>,
    /// Whether the loop may change those, or what its way out looks at.
    pub has_stores: bool,
    pub deciders: Deciders,
    pub counters: Option<Counters>,
}

pub enum Deciders {
    /// A `Pour` always ends.
    Irrelevant,
    /// These variables, perhaps what is shared, and neither input nor chance.
    Only { slots: Vec<Slot>, reads_shared: bool },
    /// Possibly any variable of the frame, what is shared, and input and chance too.
    Everything,
}

/// `globals` are the global variables that count as the frame's own, as in the main program.
pub fn facts(repeated: &Loop, globals: &[Slot]) -> Facts {
    let condition = match &repeated.turns {
        Turns::While(condition) | Turns::Repeat { condition, .. } => condition,
        Turns::Count { counter: place, .. } | Turns::Each { element: place, .. } => {
            let (condition, deciders) = (vec![own_slot(place, globals)], Deciders::Irrelevant);
            return Facts { condition, has_stores: true, deciders, counters: None };
        }
    };
    let test = Inputs { globals, ..Inputs::default() }.with([condition]);
    let (mut leaves, mut redefines) = (false, false);
    walk::visit(&repeated.body, &mut |stmt| {
        leaves |= matches!(stmt.kind, StmtKind::Break | StmtKind::Return(_));
        redefines |= matches!(stmt.kind, StmtKind::Constant(_));
    });
    let mut stores = Vec::new();
    gather(&repeated.body, &Inputs { globals, ..Inputs::default() }, &mut stores);
    let has_stores =
        leaves || test.reads_shared || stores.iter().any(|(slot, _)| test.slots.contains(slot));
    let deciders = match redefines {
        true => Deciders::Irrelevant,
        false if leaves => Deciders::Everything,
        false => closure(test.clone(), stores),
    };
    let counters = if leaves || redefines { None } else { Counters::of(repeated) };
    Facts { condition: test.slots.into_iter().collect(), has_stores, deciders, counters }
}

fn own_slot(place: &Place, globals: &[Slot]) -> Slot {
    place.global().filter(|slot| globals.contains(slot)).unwrap_or(place.slot)
}

/// What a value or a branch depends on.
#[derive(Clone, Default)]
struct Inputs<'g> {
    globals: &'g [Slot],
    slots: BTreeSet<Slot>,
    /// Whether it depends on a cell, on a file, or on a global variable that is not in `slots`.
    reads_shared: bool,
    /// Whether it also depends on a call, on input or on chance.
    is_open: bool,
}

impl Inputs<'_> {
    fn with<'e>(&self, exprs: impl IntoIterator<Item = &'e Expr>) -> Self {
        let mut inputs = self.clone();
        for expr in exprs {
            expr.visit(&mut |expr| match &expr.kind {
                ExprKind::Local(slot) => drop(inputs.slots.insert(*slot)),
                ExprKind::Global(slot) if self.globals.contains(slot) => {
                    _ = inputs.slots.insert(*slot)
                }
                kind => {
                    inputs.is_open |= kind.may_act();
                    inputs.reads_shared |= kind.is_shared() || kind.reads_lines();
                }
            });
        }
        inputs
    }
}

/// Adds to the condition's variables those that their stores depend on, until none is new.
fn closure(mut all: Inputs, mut stores: Vec<(Slot, Inputs)>) -> Deciders {
    while let Some(position) = stores
        .iter()
        .take(limits::REPLAY_LOOP_STORES)
        .position(|(slot, _)| all.slots.contains(slot))
    {
        let (_, inputs) = stores.swap_remove(position);
        all.slots.extend(inputs.slots);
        all.is_open |= inputs.is_open;
        all.reads_shared |= inputs.reads_shared;
    }
    let is_complete = stores.iter().all(|(slot, _)| !all.slots.contains(slot));
    if all.is_open || !is_complete {
        Deciders::Everything
    } else {
        Deciders::Only { slots: all.slots.into_iter().collect(), reads_shared: all.reads_shared }
    }
}

/// Lists each variable that a block may write, with what decides whether and what it writes.
fn gather<'g>(block: &[Stmt], control: &Inputs<'g>, stores: &mut Vec<(Slot, Inputs<'g>)>) {
    let open = || Inputs { is_open: true, ..Inputs::default() };
    for stmt in block {
        let exprs = stmt.exprs();
        let passed = walk::var_places(stmt.exprs());
        stores.extend(passed.iter().map(|place| (own_slot(place, control.globals), open())));
        if !stmt.calls().is_empty() {
            stores.extend(control.globals.iter().map(|&slot| (slot, open())));
        }
        let inputs =
            if matches!(stmt.kind, StmtKind::Read(..)) { open() } else { control.with(exprs) };
        stores.extend(
            stmt.targets().iter().map(|place| (own_slot(place, control.globals), inputs.clone())),
        );
        if let StmtKind::Declare(slot, _) = stmt.kind {
            stores.push((slot, open()));
        }
        stmt.blocks().into_iter().for_each(|inner| gather(inner, &inputs, stores));
    }
}
