//! Finds where Python must copy what the course always copies.
//!
//! Sharing shows only if one holder is changed in place while another is still to be read. So this
//! walks each body backwards, and knows of each variable whether it is read later, and how many of
//! its levels must then be its own. A value that is not read again is handed over instead.

use std::collections::{BTreeMap, HashMap};

use super::inference::Types;
use crate::compile::ir::{Body, Call, Expr, ExprKind, Place, Slot, Stmt, StmtKind, Turns, walk};
use crate::value::builtins::{self, Builtin, Change};

/// A number of levels, from the outermost. `ALL` is any number.
pub type Levels = u8;
const ALL: Levels = 3;

/// The same levels, seen from that many selectors further in.
fn inside(levels: Levels, selectors: usize) -> Levels {
    if levels == ALL { ALL } else { levels.saturating_sub(selectors.min(3) as u8) }
}

fn outside(levels: Levels, selectors: usize) -> Levels {
    if levels == 0 { 0 } else { (levels + selectors.min(3) as u8).min(ALL) }
}

/// What becomes of a value.
#[derive(Clone, Copy, Default, PartialEq)]
struct Fate {
    /// Whether something keeps it, and reads it later.
    is_kept: bool,
    /// Whether it may outlive the call.
    escapes: bool,
    /// Those that are changed in place later.
    owned: Levels,
}

impl Fate {
    fn or(self, other: Self) -> Self {
        let (is_kept, escapes) = (self.is_kept | other.is_kept, self.escapes | other.escapes);
        Self { is_kept, escapes, owned: self.owned.max(other.owned) }
    }

    fn inside(self, selectors: usize) -> Self {
        Self { owned: inside(self.owned, selectors), ..self }
    }

    fn outside(self, selectors: usize) -> Self {
        Self { owned: outside(self.owned, selectors), ..self }
    }
}

/// That of the value in each variable.
#[derive(Clone, Default, PartialEq)]
struct State(BTreeMap<Slot, Fate>);

impl State {
    fn get(&self, slot: Slot) -> Fate {
        self.0.get(&slot).copied().unwrap_or_default()
    }

    fn add(&mut self, slot: Slot, fate: Fate) {
        self.0.insert(slot, self.get(slot).or(Fate { is_kept: true, ..fate }));
    }

    fn join(&mut self, other: &Self) {
        other.0.iter().for_each(|(&slot, &fate)| self.add(slot, fate));
    }
}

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
        lent: Vec::new(),
        repeated: Vec::new(),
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
    lent: Vec<Slot>,
    /// Those that it holds twice. Python keeps an operand while it evaluates the next ones.
    repeated: Vec<Slot>,
    copies: Copies,
}

/// The variable or constant that an expression is a part of, and how far in.
fn root(expr: &Expr) -> Option<(&Expr, usize)> {
    let base = match &expr.kind {
        ExprKind::Local(_) | ExprKind::Constant(_) => return Some((expr, 0)),
        ExprKind::Index(cell) if !cell.index.lends() => &cell.base,
        ExprKind::Field(base, _) => base,
        ExprKind::Builtin(builtin, arguments) if builtin.name() == "Sommet" => &arguments[0],
        _ => return None,
    };
    root(base).map(|(root, level)| (root, level + 1))
}

/// Those that select a part.
fn indices(part: &Expr) -> Vec<&Expr> {
    match &part.operands()[..] {
        [base, own @ ..] => [&indices(base)[..], own].concat(),
        [] => Vec::new(),
    }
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
            ending.add(slot, Fate { escapes: true, ..Fate::default() });
        }
        ending
    }

    /// Those that Python could share.
    fn levels(&self, expr: &Expr) -> Levels {
        let levels = self.types.several(expr).into_iter().map(|ty| ty.levels(&self.types.fields));
        levels.max().map_or(0, |levels| if levels > 1 { ALL } else { levels })
    }

    fn enter(&mut self, stmt: &Stmt) {
        let (mut held, mut pending) = (Vec::new(), stmt.exprs());
        while let Some(expr) = pending.pop() {
            let (is_measured, operands) =
                (expr.calls(builtins::named("Longueur")).is_some(), expr.operands());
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
        self.lent = stmt.lent();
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
                let fates = Vec::from_iter(places.iter().rev().map(|place| self.store(place)));
                let any = fates.iter().copied().fold(Fate::default(), Fate::or);
                let fates = if values.len() == 1 { vec![any] } else { fates };
                values.iter().rev().zip(fates).for_each(|(value, fate)| self.value(value, fate));
            }
            StmtKind::Read(places, _) => {
                places.iter().rev().for_each(|place| _ = self.store(place))
            }
            StmtKind::Call(call) => self.call(call, Fate::default(), None),
            StmtKind::Return(value) => {
                self.state = self.ending();
                value.iter().for_each(|value| self.result(value));
            }
            StmtKind::Yield(value) => self.result(value),
            StmtKind::Break => self.state = self.exits.last().cloned().unwrap_or_default(),
            StmtKind::Declare(slot, _) => _ = self.state.0.remove(slot),
            StmtKind::Constant(id) => {
                let kept = Fate { is_kept: true, ..Fate::default() };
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
        walk::visit(body, &mut |inner| {
            let only_looks = matches!(inner.kind, StmtKind::Write { .. } | StmtKind::If { .. });
            let keeps = inner.exprs().iter().any(|it| self.levels(it) > 0) && !only_looks;
            is_kept |= is_nested && (keeps || !inner.lent().is_empty());
            let touched = inner.targets().iter().map(|place| place.slot).chain(inner.lent());
            over.visit(&mut |expr| {
                is_kept |= touched.clone().any(|slot| expr.variable() == Some(slot))
            });
        });
        self.value(over, Fate { is_kept, ..element.outside(1) });
    }

    fn result(&mut self, value: &Expr) {
        let owned = self.known.results.get(&self.body).copied().unwrap_or(0);
        self.value(value, Fate { is_kept: true, escapes: true, owned });
    }

    /// `a.gauche ← F(a.gauche)` hands the part over, as it is about to be replaced.
    fn assignment(&mut self, place: &Place, value: &Expr) {
        let fate = self.store(place);
        let mut mentions = 0;
        value.visit(&mut |expr| {
            mentions +=
                usize::from(matches!(expr.kind, ExprKind::Local(slot) if slot == place.slot))
        });
        match &value.kind {
            ExprKind::Call(call) if mentions == 1 && self.lent.is_empty() => {
                self.call(call, fate, Some(place))
            }
            _ => self.value(value, fate),
        }
    }

    /// Returns the fate of what is stored.
    fn store(&mut self, place: &Place) -> Fate {
        if place.path.is_empty() {
            return self.state.0.remove(&place.slot).unwrap_or_default();
        }
        let fate = self.later(place);
        self.change(place, place.path.len());
        Fate { is_kept: true, ..fate }
    }

    /// The containers down to that level of a place are changed.
    fn change(&mut self, place: &Place, levels: usize) {
        let owned = if self.owns { levels.min(ALL.into()) as Levels } else { 0 };
        self.state.add(place.slot, Fate { owned, ..Fate::default() });
        self.read(place.indices());
    }

    fn read<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) {
        Vec::from_iter(exprs).into_iter().rev().for_each(|expr| self.value(expr, Fate::default()));
    }

    fn value(&mut self, expr: &Expr, fate: Fate) {
        self.rebuilt(expr, fate, 0)
    }

    /// A value whose `new` outer levels are made anew by what takes it.
    fn rebuilt(&mut self, expr: &Expr, fate: Fate, new: Levels) {
        let levels = self.levels(expr);
        let fate = if levels > new { fate } else { Fate::default() };
        if let Some((root, selectors)) = root(expr) {
            return self.part(expr, (root, selectors), fate, new);
        }
        let operands = expr.operands();
        match &expr.kind {
            ExprKind::Call(call) => self.call(call, fate, None),
            ExprKind::Change(change, _, arguments) => self.changed(*change, arguments, fate),
            ExprKind::Builtin(builtin, _) => self.built_in(expr, builtin, fate),
            ExprKind::Array(_) | ExprKind::Construct(..) => {
                operands.into_iter().rev().for_each(|item| self.value(item, fate.inside(1)))
            }
            ExprKind::Add(_) => {
                operands.into_iter().rev().for_each(|side| self.rebuilt(side, fate, 1))
            }
            ExprKind::Index(_) | ExprKind::Field(..) => {
                self.read(operands[1..].iter().copied());
                self.rebuilt(operands[0], fate.outside(1), 1);
            }
            _ => self.read(operands),
        }
    }

    /// A variable, a constant, or a part of one.
    fn part(&mut self, expr: &Expr, (root, selectors): (&Expr, usize), fate: Fate, new: Levels) {
        let beyond_new = |levels: Levels| if levels > new { levels } else { 0 };
        let mut copied = beyond_new(fate.owned);
        if let ExprKind::Local(slot) = root.kind {
            let later = self.state.get(slot);
            let mut taken = Fate { escapes: fate.escapes, ..Fate::default() };
            if self.lent.contains(&slot) {
                copied = ALL;
            } else if !later.is_kept && !self.repeated.contains(&slot) {
                taken.owned = outside(std::mem::take(&mut copied), selectors);
            } else if fate.is_kept {
                copied = copied.max(beyond_new(inside(later.owned, selectors)));
            }
            self.state.add(slot, taken);
        }
        let levels = self.levels(expr);
        if self.owns && copied.min(levels) > 0 {
            self.copies.insert(expr, copied.min(levels));
        }
        self.read(indices(expr));
    }

    /// A part that is looked at on the spot, and so never copied.
    fn glance(&mut self, expr: &Expr) {
        let Some((root, _)) = root(expr) else { return self.read([expr]) };
        if let ExprKind::Local(slot) = root.kind {
            self.state.add(slot, Fate::default());
        }
        self.read(indices(expr));
    }

    fn built_in(&mut self, expr: &Expr, builtin: &Builtin, fate: Fate) {
        let operands = expr.operands();
        match (builtin.name(), &operands[..]) {
            ("Retourner a, b", _) => operands.iter().rev().for_each(|it| self.value(it, fate)),
            ("{clé : valeur}", _) => {
                operands.iter().rev().for_each(|it| self.value(it, fate.inside(1)))
            }
            ("Concat", _) => operands.iter().rev().for_each(|it| self.rebuilt(it, fate, 1)),
            ("Tableau", [size, cell]) => {
                if fate.owned > 1 {
                    self.copies.insert(expr, 1);
                    // It is evaluated for each cell, so nothing can be handed over.
                    cell.visit(&mut |it| {
                        it.variable()
                            .into_iter()
                            .for_each(|slot| self.state.add(slot, Fate::default()))
                    });
                }
                self.value(cell, fate.inside(1));
                self.read([*size]);
            }
            ("SousTableau" | "t[a..b]" | "Redim t" | "Sommet", [whole, rest @ ..]) => {
                self.read(rest.iter().copied());
                let fate = if builtin.name() == "Sommet" { fate.outside(1) } else { fate };
                if fate == Fate::default() && !expr.lends() {
                    self.glance(whole)
                } else {
                    self.rebuilt(whole, fate, 1)
                }
            }
            _ if expr.lends() => self.read(operands),
            _ => operands.iter().rev().for_each(|operand| self.glance(operand)),
        }
    }

    /// The fate of what a place holds.
    fn later(&self, place: &Place) -> Fate {
        self.state.get(place.slot).inside(place.path.len())
    }

    fn swap(&mut self, places: [&Place; 2]) {
        let both = self.later(places[0]).or(self.later(places[1]));
        for place in places {
            self.state.add(place.slot, both.outside(place.path.len()));
            self.change(place, place.path.len());
        }
    }

    fn changed(&mut self, change: Change, arguments: &[Expr], fate: Fate) {
        let places = Vec::from_iter(arguments.iter().filter_map(Expr::lent_place));
        if let [first, second] = places[..] {
            return self.swap([first, second]);
        }
        let place = places[0];
        let cell = Fate { is_kept: true, ..self.later(place).inside(1) };
        self.state.add(place.slot, fate.outside(place.path.len() + 1));
        self.change(place, place.path.len() + 1);
        let cell = if change == Change::Push { cell } else { Fate::default() };
        arguments[1..].iter().for_each(|operand| self.value(operand, cell));
    }

    /// `replaced` is the place that takes the result.
    fn call(&mut self, call: &Call, result: Fate, replaced: Option<&Place>) {
        let callee = Some(call.routine);
        let known = self.known.results.entry(callee).or_default();
        *known = result.owned.max(*known);
        let entry = self.known.entries.get(&callee).cloned().unwrap_or_default();
        // Python only looks at a container that it is given once the call starts, after the others.
        let is_looked_at_last = |(_, it): &(Slot, &Expr)| root(it).is_some() && self.levels(it) > 0;
        let (last, others): (Vec<_>, Vec<_>) =
            call.arguments.iter().enumerate().rev().partition(is_looked_at_last);
        for (slot, argument) in last.into_iter().chain(others) {
            let fate = Fate { is_kept: entry.get(slot).escapes, ..entry.get(slot) };
            if let Some(place) = argument.lent_place() {
                self.lend(argument, place, (callee, slot), fate, call);
                continue;
            }
            match replaced.filter(|place| !place.path.is_empty() && place.is_same_as(argument)) {
                Some(place) => {
                    self.state.add(place.slot, fate.outside(place.path.len()));
                    self.read(indices(argument));
                }
                None => self.value(argument, fate),
            }
        }
    }

    fn lend(
        &mut self,
        argument: &Expr,
        place: &Place,
        (callee, slot): (Body, Slot),
        fate: Fate,
        call: &Call,
    ) {
        let selectors = place.path.len();
        let later = self.later(place);
        self.known.endings.entry(callee).or_default().add(slot, later);
        let levels = self.levels(argument);
        if self.owns && levels > 0 && is_lent_twice(call, place) {
            self.copies.insert(argument, levels);
        }
        self.state.add(place.slot, fate.outside(selectors));
        self.change(place, selectors);
    }
}

/// Whether another argument of the call may change the same variable.
pub fn is_lent_twice(call: &Call, place: &Place) -> bool {
    let mut loans = 0;
    for argument in &call.arguments {
        argument.visit(&mut |expr| {
            loans += usize::from(expr.lent_place().is_some_and(|it| it.slot == place.slot))
        });
    }
    loans > 1
}
