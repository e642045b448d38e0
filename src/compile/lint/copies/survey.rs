//! Walks a body backwards, to find which changes bear on what it prints or gives back.
//!
//! A statement matters if it has an effect, or stores what a statement that matters may read. A
//! test matters if it decides of a statement that does. So a sort does not observe its own swaps.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::changes::{Change, Origin};
use super::part::{Part, Step};
use super::{Facts, LintedBody, whole_variables};
use crate::base::limits;
use crate::base::source::Span;
use crate::compile::ir::{Call, Expr, ExprKind, Loop, Place, Slot, Stmt, StmtKind, Turns};
use crate::value::builtins::{self, Builtin};

/// A longer path is cut and stands for all inside it, so that a walk along a list comes to an end.
const LONGEST_PATH: usize = 3;
/// A body that has not settled by then is given up.
const PASSES: usize = 24;

/// What counts as seen from outside. Each includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Outputs {
    Effects,
    Result,
    /// A routine's `var` parameters, or all but the copies in a main program that prints nothing.
    Kept,
    Variables,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Seen {
    #[default]
    Never,
    /// It is read, but only by statements that do not matter.
    InVain,
    Observed,
}

#[derive(Default)]
pub struct Survey {
    /// By the span of each place that is changed.
    seen: HashMap<Span, Seen>,
    /// The places changed by a call whose value matters, as in `Retourner Dépiler(p)`.
    pub yielding: HashSet<Span>,
    /// The arguments that are read again after their call.
    pub reused: HashSet<Span>,
    /// The variables whose first value may be read.
    pub read_first: HashSet<Slot>,
}

impl Survey {
    pub fn seen(&self, change: &Change) -> Seen {
        self.seen.get(&change.place.span).copied().unwrap_or_default()
    }
}

/// What may be read later.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Read<'p> {
    part: Part<'p>,
    /// False if only its length is looked at, or whether it is `Vide`.
    is_deep: bool,
    matters: bool,
}

type Reads<'p> = BTreeSet<Read<'p>>;

/// `None` if the body is too large to tell.
pub fn run(
    body: LintedBody,
    facts: &[Facts],
    changes: &[Change],
    outputs: Outputs,
) -> Option<Survey> {
    let is_local = |change: &&Change| {
        matches!(change.origin, Origin::Element(_))
            || change.origin != Origin::Parameter && !change.replaces()
    };
    let mut walker = Walker {
        body,
        facts,
        outputs,
        copies: changes.iter().filter(is_local).map(|change| change.place.slot).collect(),
        reads: Reads::new(),
        at_exit: Reads::new(),
        around: Vec::new(),
        counters: Vec::new(),
        loops: HashMap::new(),
        mattering: 0,
        is_settled: false,
        fuel: limits::LINT_LOOKAHEAD,
        survey: Survey::default(),
    };
    let all = 0..body.program.variables_of(body.id).len();
    let kept = match (outputs, body.routine()) {
        (Outputs::Kept, Some(routine)) => routine.copied_back.to_vec(),
        (Outputs::Kept, None) => all.filter(|slot| !walker.copies.contains(slot)).collect(),
        (Outputs::Variables, _) => all.collect(),
        _ => Vec::new(),
    };
    kept.into_iter().for_each(|slot| walker.read(Part::whole(slot), true, true));
    walker.at_exit = walker.reads.clone();
    for _ in 0..PASSES {
        (walker.reads, walker.is_settled) = (walker.at_exit.clone(), true);
        walker.block(body.block)?;
        if walker.is_settled {
            let read_first = walker.reads.iter().map(|read| read.part.slot).collect();
            return Some(Survey { read_first, ..walker.survey });
        }
    }
    None
}

struct Walker<'p> {
    body: LintedBody<'p>,
    facts: &'p [Facts],
    outputs: Outputs,
    /// The local copies that it changes.
    copies: HashSet<Slot>,
    /// At the point that the walk has reached, and where a `Retourner` leads.
    reads: Reads<'p>,
    at_exit: Reads<'p>,
    /// For each loop around, where a `Sortir` leads and whether that matters.
    around: Vec<(Reads<'p>, bool)>,
    counters: Vec<Slot>,
    /// What earlier passes found that a turn of each loop reads, and whether one matters.
    loops: HashMap<*const Loop, (Reads<'p>, bool)>,
    /// Goes up with each thing that matters, which tells whether a block holds one.
    mattering: usize,
    is_settled: bool,
    fuel: usize,
    survey: Survey,
}

impl<'p> Walker<'p> {
    fn block(&mut self, block: &'p [Stmt]) -> Option<()> {
        self.fuel = self.fuel.checked_sub(self.reads.len() / 64)?;
        for stmt in block.iter().rev() {
            self.fuel = self.fuel.checked_sub(1 + self.reads.len() / 64)?;
            self.statement(stmt)?;
        }
        Some(())
    }

    fn statement(&mut self, stmt: &'p Stmt) -> Option<()> {
        let before = self.mattering;
        match &stmt.kind {
            StmtKind::Set(place, value) | StmtKind::Assign(place, value) => {
                self.assign(place, value)
            }
            StmtKind::AssignSeveral(places, values) => {
                let seen = self.change(places.iter(), Seen::Never);
                places.iter().for_each(|place| drop(self.replace(place)));
                self.values(values, seen == Seen::Observed, Slot::MAX);
                self.exprs(places.iter().flat_map(Place::indices), seen == Seen::Observed);
            }
            StmtKind::Read(places, _) => {
                for place in places.iter().rev() {
                    let seen = self.change([place], Seen::Never);
                    self.replace(place);
                    self.exprs(place.indices(), seen == Seen::Observed);
                }
                self.mattering += 1;
            }
            StmtKind::Call(call) => self.call(call, false),
            StmtKind::Change(change) => self.expr(change, false),
            StmtKind::Return(_) | StmtKind::Yield(_) => {
                if let StmtKind::Return(_) = stmt.kind {
                    self.reads = self.at_exit.clone();
                }
                let own = self.body.id.map(|id| &self.facts[id]);
                let is_wanted = self.outputs >= Outputs::Result && !stmt.exprs().is_empty();
                let skips_output =
                    own.is_none_or(|own| own.has_effects) || !self.at_exit.is_empty();
                self.mattering += usize::from(is_wanted || skips_output);
                self.exprs(stmt.exprs(), is_wanted);
            }
            StmtKind::Break => {
                let (after, matters) = self.around.last()?;
                self.reads = after.clone();
                self.mattering += usize::from(*matters);
            }
            StmtKind::If { .. } | StmtKind::Switch(_) => {
                let (after, mut all) = (self.reads.clone(), Reads::new());
                for block in stmt.blocks() {
                    self.reads = after.clone();
                    self.block(block)?;
                    all.append(&mut self.reads);
                }
                self.reads = all;
                for test in stmt.exprs().into_iter().rev() {
                    self.expr(test, self.mattering > before);
                }
            }
            StmtKind::Loop(repeated) => self.repeat(stmt, repeated)?,
            StmtKind::Declare(..) => {}
            StmtKind::Constant(id) => self.expr(&self.body.program.constants[*id].value, true),
            StmtKind::Define(..) => self.exprs(stmt.exprs(), true),
            StmtKind::Write { .. }
            | StmtKind::Command(..)
            | StmtKind::Draw(..)
            | StmtKind::Show(_) => {
                self.mattering += 1;
                self.exprs(stmt.exprs(), true);
            }
            StmtKind::Fail(_) => return None,
        }
        Some(())
    }

    fn repeat(&mut self, stmt: &'p Stmt, repeated: &'p Loop) -> Option<()> {
        let (after, before) = (self.reads.clone(), self.mattering);
        let known = self.loops.remove(&(repeated as *const _)).unwrap_or_default();
        let (mut next_turn, matters) = known.clone();
        let (counter, test) = match &repeated.turns {
            Turns::Count { counter, .. } => (Some(counter.slot), None),
            Turns::Each { .. } => (None, None),
            Turns::While(test) | Turns::Repeat { condition: test, .. } => (None, Some(test)),
        };
        let moved = |reads: &Reads<'p>, to: fn(Slot) -> Step<'p>| -> Reads<'p> {
            let mut reads = Vec::from_iter(reads.iter().cloned());
            for step in reads.iter_mut().flat_map(|read| &mut read.part.path) {
                if let Step::ThisTurn(slot) | Step::LaterTurn(slot) = *step
                    && Some(slot) == counter
                {
                    *step = to(slot);
                }
            }
            reads.into_iter().collect()
        };
        self.reads.extend(moved(&next_turn, Step::LaterTurn));
        self.exprs(test, matters);
        self.around.push((after.clone(), matters));
        self.counters.extend(counter);
        self.block(&repeated.body)?;
        self.counters.pop_if(|_| counter.is_some());
        self.around.pop();
        let own_reads = stmt.targets().first().map_or(Vec::new(), |place| self.replace(place));
        // The counter and the element outlive their loop.
        let matters = matters || self.mattering > before || own_reads.iter().any(|it| it.matters);
        next_turn.extend(self.reads.iter().cloned());
        self.is_settled &= (next_turn.len(), matters) == (known.0.len(), known.1);
        self.loops.insert(repeated, (next_turn, matters));
        self.reads = moved(&self.reads, |_| Step::AnyCell);
        if !matches!(repeated.turns, Turns::Repeat { .. }) {
            self.reads.extend(after);
            self.exprs(stmt.exprs(), matters);
        }
        Some(())
    }

    fn assign(&mut self, place: &'p Place, value: &'p Expr) {
        let seen = self.change([place], Seen::Never);
        let later = self.replace(place);
        match Part::of_expr(value, &self.counters) {
            // What is read of the variable from here on is read of its source.
            Some(source) if !later.is_empty() => {
                for Read { part, is_deep, matters } in later {
                    let path = [&source.path[..], &part.path].concat();
                    self.read(Part { slot: source.slot, path }, is_deep, matters);
                }
                self.exprs(value.selection().1, seen == Seen::Observed);
                self.keep_copies(value, place.slot);
            }
            _ => self.values(std::slice::from_ref(value), seen == Seen::Observed, place.slot),
        }
        // `n ← n + 1` is no use of `n`, unless another line reads the sum.
        if seen == Seen::Never && place.path.is_empty() {
            self.reads.retain(|read| read.matters || read.part.slot != place.slot);
        }
        self.exprs(place.indices(), seen == Seen::Observed);
    }

    /// Goes back over values that are stored in the variable `target`.
    fn values(&mut self, values: &'p [Expr], matter: bool, target: Slot) {
        self.exprs(values, matter);
        values.iter().for_each(|value| self.keep_copies(value, target));
    }

    /// A local copy that is put away has done its job, whatever becomes of its new place.
    fn keep_copies(&mut self, value: &Expr, target: Slot) {
        for slot in whole_variables(value) {
            if slot != target && self.copies.contains(&slot) {
                self.read(Part::whole(slot), true, true);
            }
        }
    }

    /// Notes what becomes of places that change together, as the two of a swap do.
    fn change(&mut self, places: impl IntoIterator<Item = &'p Place>, least: Seen) -> Seen {
        let places = Vec::from_iter(places);
        let parts = places.iter().map(|place| Part::of_place(place, &self.counters));
        let least = if places.iter().any(|it| it.is_shared()) { Seen::Observed } else { least };
        let seen = parts.map(|part| self.later(&part)).fold(least, Seen::max);
        self.survey.seen.extend(places.iter().map(|place| (place.span, seen)));
        self.mattering += usize::from(seen == Seen::Observed);
        seen
    }

    /// What would become of a change to that part, here.
    fn later(&self, changed: &Part<'p>) -> Seen {
        let sees = |read: &&Read<'p>| {
            // A new key changes the length of a dictionary.
            let inside = changed.path.get(read.part.path.len()..).unwrap_or_default();
            read.part.meets(changed) && (read.is_deep || matches!(inside, [] | [Step::AnyCell]))
        };
        let seen = |read: &Read| if read.matters { Seen::Observed } else { Seen::InVain };
        self.reads_of(changed.slot).filter(sees).map(seen).max().unwrap_or_default()
    }

    fn reads_of(&self, slot: Slot) -> impl Iterator<Item = &Read<'p>> {
        let first = |slot| Read { part: Part::whole(slot), is_deep: false, matters: false };
        self.reads.range(first(slot)..first(slot + 1))
    }

    /// Takes out the later reads of a variable, if the place is all of it.
    fn replace(&mut self, place: &Place) -> Vec<Read<'p>> {
        let later = self.reads_of(place.slot).filter(|_| place.path.is_empty());
        let later = Vec::from_iter(later.cloned());
        later.iter().for_each(|read| _ = self.reads.remove(read));
        later
    }

    fn read(&mut self, mut part: Part<'p>, is_deep: bool, matters: bool) {
        let is_deep = is_deep || part.path.len() > LONGEST_PATH;
        part.path.truncate(LONGEST_PATH);
        self.reads.insert(Read { part, is_deep, matters });
    }

    fn exprs(&mut self, exprs: impl IntoIterator<Item = &'p Expr>, matter: bool) {
        Vec::from_iter(exprs).into_iter().rev().for_each(|expr| self.expr(expr, matter));
    }

    fn expr(&mut self, expr: &'p Expr, matters: bool) {
        match &expr.kind {
            ExprKind::Shared(.., arguments) => {
                self.mattering += 1;
                self.exprs(arguments, true)
            }
            ExprKind::Local(_) | ExprKind::Index(_) | ExprKind::Field(..) => {
                self.part(expr, true, matters)
            }
            ExprKind::Builtin(Builtin::Length | Builtin::IsEmpty, measured) => {
                self.part(&measured[0], false, matters)
            }
            ExprKind::Compare(_, pair) if let ExprKind::Literal(_) = pair[1].kind => {
                self.part(&pair[0], false, matters)
            }
            ExprKind::And(pair) | ExprKind::Or(pair) => {
                let before = self.mattering;
                self.expr(&pair[1], matters);
                self.expr(&pair[0], matters || self.mattering > before);
            }
            ExprKind::Call(call) => self.call(call, matters),
            ExprKind::Change(change, _, arguments) => self.builtin(*change, arguments, matters),
            ExprKind::VarArgument(argument) => {
                self.read(Part::of_place(&argument.place, &self.counters), true, matters);
                self.exprs(expr.operands(), matters);
            }
            _ => self.exprs(expr.operands(), matters),
        }
    }

    fn part(&mut self, expr: &'p Expr, is_deep: bool, matters: bool) {
        let (root, indices) = expr.selection();
        match Part::of_expr(expr, &self.counters) {
            Some(part) => self.read(part, is_deep, matters),
            None => self.expr(root, matters),
        }
        self.exprs(indices, matters);
    }

    fn builtin(&mut self, change: builtins::Change, arguments: &'p [Expr], is_wanted: bool) {
        let places = || arguments.iter().filter_map(Expr::var_place);
        let matters = self.change(places(), Seen::Never) == Seen::Observed || is_wanted;
        self.survey.yielding.extend(places().filter(|_| is_wanted).map(|place| place.span));
        match places().next() {
            Some(place) if change == builtins::Change::Push => {
                self.values(&arguments[1..], matters, place.slot);
                self.exprs(place.indices(), matters);
            }
            _ => self.exprs(arguments, matters),
        }
    }

    fn call(&mut self, call: &'p Call, is_wanted: bool) {
        let callee = &self.facts[call.routine];
        let place = |&slot: &Slot| call.arguments.get(slot)?.var_place();
        // The callee may itself observe what it does to its `var` parameters.
        let observed = if is_wanted { &callee.spent } else { &callee.shown };
        let least = observed.iter().find_map(place).map_or(Seen::Never, |_| Seen::Observed);
        let places = || callee.changed.iter().filter_map(place);
        let seen = self.change(places(), least);
        self.survey.yielding.extend(places().filter(|_| is_wanted).map(|place| place.span));
        for argument in &call.arguments {
            let part = Part::of_expr(argument, &self.counters);
            if part.is_some_and(|part| self.later(&part) > Seen::Never) {
                self.survey.reused.insert(argument.span);
            }
        }
        self.mattering += usize::from(callee.has_effects);
        self.exprs(&call.arguments, is_wanted || callee.has_effects || seen == Seen::Observed);
    }
}
