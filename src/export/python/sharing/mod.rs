//! Finds where Python must copy what the course always copies.
//!
//! Sharing shows only if one holder is changed in place while another is still to be read. So this
//! walks each body backwards, and knows of each variable whether it is read later, and how many of
//! its levels must then be its own. A value that is not read again is handed over instead.

mod usage;
mod values;

use std::collections::{HashMap, HashSet};

pub use self::usage::Levels;
use self::usage::{ALL, State, Usage};
use self::values::{indices, root};
use super::inference::Types;
use crate::compile::ir::{Body, Expr, ExprKind, Place, Slot, Stmt, StmtKind, Turns, walk};
use crate::value::builtins::Builtin;

/// By the address of an expression, the levels of its value to copy. For `Tableau(n, v)`, any
/// means that its cells must be distinct.
pub type Copies = HashMap<*const Expr, Levels>;

pub fn copies(types: &Types, bodies: &[Body]) -> Copies {
    let mut walk = Walk {
        types,
        known: Known::default(),
        owns: false,
        body: None,
        state: State::default(),
        exits: Vec::new(),
        passed: Vec::new(),
        repeated: Vec::new(),
        changers: types.program.callers_of(changes_shared),
        changes_shared: false,
        copies: Copies::new(),
    };
    // What is read later is settled first, or a value would be handed over too soon.
    for owns in [false, true] {
        walk.owns = owns;
        loop {
            let before = walk.known.clone();
            bodies.iter().chain(bodies.iter().rev()).for_each(|&body| walk.body(body));
            if walk.known == before {
                break;
            }
        }
    }
    walk.copies
}

fn changes_shared(stmt: &Stmt) -> bool {
    stmt.targets().iter().chain(walk::var_places(stmt.exprs())).any(Place::is_shared)
}

/// What grows from one walk to the next.
#[derive(Clone, Default, PartialEq)]
struct Known {
    entries: HashMap<Body, State>,
    /// What callers do with the `var` parameters, and with the result.
    endings: HashMap<Body, State>,
    results: HashMap<Body, Levels>,
    loops: HashMap<*const Stmt, State>,
}

struct Walk<'t, 'p> {
    types: &'t Types<'p>,
    known: Known,
    /// Whether changes in place are followed yet.
    owns: bool,
    body: Body,
    state: State,
    /// The state after each loop around.
    exits: Vec<State>,
    /// The variables that the statement changes while it is evaluated.
    passed: Vec<Slot>,
    /// The variables that the statement holds twice: Python keeps an operand during the next ones.
    repeated: Vec<Slot>,
    /// The routines that may change a global variable or a cell, and whether the statement may
    /// while it is evaluated.
    changers: HashSet<usize>,
    changes_shared: bool,
    copies: Copies,
}

impl Walk<'_, '_> {
    fn body(&mut self, body: Body) {
        self.body = body;
        self.state = self.ending();
        self.block(self.types.program.block_of(body));
        self.known.entries.entry(body).or_default().join(&self.state);
    }

    fn ending(&self) -> State {
        let mut ending = self.known.endings.get(&self.body).cloned().unwrap_or_default();
        for &slot in self.body.iter().flat_map(|&id| &self.types.program.routines[id].copied_back) {
            ending.add(slot, Usage { escapes: true, ..Usage::default() });
        }
        ending
    }

    /// The levels of an expression's value that Python could share.
    fn levels(&self, expr: &Expr) -> Levels {
        let levels = self.types.several(expr).into_iter().map(|ty| ty.levels(&self.types.fields));
        levels.max().map_or(0, |levels| if levels > 1 { ALL } else { levels })
    }

    fn enter(&mut self, stmt: &Stmt) {
        let (mut held, mut pending) = (Vec::new(), stmt.exprs());
        while let Some(expr) = pending.pop() {
            let (is_measured, operands) = (expr.calls(Builtin::Length).is_some(), expr.operands());
            let part = if is_measured { operands[0] } else { expr };
            let Some((root, _)) = root(part) else {
                pending.extend(operands);
                continue;
            };
            held.extend(root.variable().filter(|_| self.levels(expr) > 0));
            pending.extend(indices(part));
        }
        held.sort_unstable();
        self.repeated =
            held.array_windows().filter(|[first, next]| first == next).map(|it| it[0]).collect();
        self.passed = stmt.passed();
        self.changes_shared = stmt.calls().iter().any(|call| self.changers.contains(&call.routine))
            || walk::var_places(stmt.exprs()).iter().any(|place| place.is_shared());
    }

    fn block(&mut self, block: &[Stmt]) {
        block.iter().rev().for_each(|stmt| self.statement(stmt));
    }

    fn statement(&mut self, stmt: &Stmt) {
        let after = self.state.clone();
        if let StmtKind::Loop(repeated) = &stmt.kind {
            return self.repetition(stmt, &repeated.turns, &repeated.body);
        }
        let mut before_blocks = State::default();
        for block in stmt.blocks() {
            self.state = after.clone();
            self.block(block);
            before_blocks.join(&self.state);
        }
        self.enter(stmt);
        match &stmt.kind {
            StmtKind::Set(place, value)
            | StmtKind::Assign(place, value)
            | StmtKind::Define(place, value) => self.assignment(place, value),
            StmtKind::AssignSeveral(places, values)
                if let ([first, second], [other, own]) = (&**places, &**values)
                    && first.is_same_as(own)
                    && second.is_same_as(other)
                    && first.path.len() == second.path.len()
                    && !first.path.is_empty() =>
            {
                self.swap([first, second])
            }
            StmtKind::AssignSeveral(places, values) => {
                let usages = Vec::from_iter(places.iter().rev().map(|place| self.store(place)));
                let any = usages.iter().copied().fold(Usage::default(), Usage::or);
                let usages = if values.len() == 1 { vec![any] } else { usages };
                values.iter().rev().zip(usages).for_each(|(value, usage)| self.value(value, usage));
            }
            StmtKind::Read(places, _) => {
                places.iter().rev().for_each(|place| _ = self.store(place))
            }
            StmtKind::Call(call) => self.call(call, Usage::default(), None),
            StmtKind::Return(value) => {
                self.state = self.ending();
                value.iter().for_each(|value| self.result(value));
            }
            StmtKind::Yield(value) => self.result(value),
            StmtKind::Break => self.state = self.exits.last().cloned().unwrap_or_default(),
            StmtKind::Declare(slot, _) => _ = self.state.0.remove(slot),
            StmtKind::Constant(id) => {
                let kept = Usage { is_kept: true, ..Usage::default() };
                self.value(&self.types.program.constants[*id].value, kept)
            }
            _ => {
                if !stmt.blocks().is_empty() {
                    self.state = before_blocks;
                }
                self.read(stmt.exprs());
            }
        }
    }

    fn repetition(&mut self, stmt: &Stmt, turns: &Turns, body: &[Stmt]) {
        let after = self.state.clone();
        self.state.join(self.known.loops.entry(stmt).or_default());
        self.enter(stmt);
        if let Turns::While(test) | Turns::Repeat { condition: test, .. } = turns {
            self.read([test]);
        }
        let at_test = self.state.clone();
        self.exits.push(after);
        self.block(body);
        self.exits.pop();
        self.enter(stmt);
        let element = stmt.targets().first().map(|place| self.store(place)).unwrap_or_default();
        self.known.loops.entry(stmt).or_default().join(&self.state);
        if !matches!(turns, Turns::Repeat { .. }) {
            self.state.join(&at_test);
        }
        let Turns::Each { over, .. } = turns else { return self.read(stmt.exprs()) };
        // An element that is a container may be kept past its turn.
        let is_nested = self.levels(over) > 1;
        let mut is_kept = is_nested && stmt.targets().iter().any(|it| at_test.get(it.slot).is_kept);
        is_kept |= over.any(ExprKind::is_shared);
        walk::visit(body, &mut |inner| {
            let only_looks = matches!(inner.kind, StmtKind::Write { .. } | StmtKind::If { .. });
            let keeps = inner.exprs().iter().any(|it| self.levels(it) > 0) && !only_looks;
            is_kept |= is_nested && (keeps || !inner.passed().is_empty());
            let touched = inner.targets().iter().map(|place| place.slot).chain(inner.passed());
            over.visit(&mut |expr| {
                is_kept |= touched.clone().any(|slot| expr.variable() == Some(slot))
            });
        });
        self.value(over, Usage { is_kept, ..element.outside(1) });
    }

    fn result(&mut self, value: &Expr) {
        let owned = self.known.results.get(&self.body).copied().unwrap_or(0);
        self.value(value, Usage { is_kept: true, escapes: true, owned });
    }

    /// `a.gauche ← F(a.gauche)` hands the part over, as it is about to be replaced.
    fn assignment(&mut self, place: &Place, value: &Expr) {
        let usage = self.store(place);
        let mentions = value.variables().iter().filter(|&&slot| slot == place.slot).count();
        match &value.kind {
            ExprKind::Call(call) if mentions == 1 && self.passed.is_empty() => {
                self.call(call, usage, Some(place))
            }
            _ => self.value(value, usage),
        }
    }

    /// Returns the usage of what is stored.
    fn store(&mut self, place: &Place) -> Usage {
        if place.path.is_empty() {
            return self.state.0.remove(&place.slot).unwrap_or_default();
        }
        let usage = self.later(place);
        self.change(place, place.path.len());
        Usage { is_kept: true, ..usage }
    }

    /// The containers down to that level of a place are changed.
    fn change(&mut self, place: &Place, levels: usize) {
        let owned = if self.owns { levels.min(ALL.into()) as Levels } else { 0 };
        self.state.add(place.slot, Usage { owned, ..Usage::default() });
        self.read(place.indices());
    }
}
