//! Finds the last use of each value, so that passing by copy costs nothing. See [`Dead`].
//!
//! It walks each body backwards. A [tracked place](super::tracked) is live if what it holds may
//! still be read; a read makes live all that it may touch, and a store ends only what it surely
//! replaces.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::later::ReadLater;
use super::numbers::worth_following;
use super::reach::{Reach, Reached};
use super::shortcuts;
use super::simple_place::PlainSelect;
use super::tracked::{Access, PlaceSet, TrackedPlaces, members};
use crate::compile::ir::shortcut::{Dead, DeadPlace, Root};
use crate::compile::ir::{
    Call, Expr, ExprKind, Loop, Parameter, Place, Routine, Slot, Stmt, StmtKind, Turns, Variable,
};
use crate::value::builtins::Builtin;

pub fn mark_routine(routine: &mut Routine, reach: &Reach) {
    let followed = followed(&routine.body, &routine.variables, &routine.parameters, reach);
    let tracked = TrackedPlaces::of(&routine.body, &followed);
    let copied_back = routine.copied_back.iter().map(|&slot| tracked.inside(Root::local(slot)));
    let at_exit = copied_back.fold(0, |all, set| all | set);
    let mut liveness = Liveness::new(&tracked, reach);
    for is_watched in [false, true] {
        liveness.mark_body(&mut routine.body, is_watched, at_exit);
    }
}

/// Each statement tracks its own places, so that a long program never has too many. `needed` are
/// the variables that are read without a statement that names them.
pub fn mark_main(main: &mut [Stmt], variables: &[Variable], needed: &HashSet<Slot>, reach: &Reach) {
    let (followed, mut later) = (followed(main, variables, &[], reach), ReadLater::default());
    for stmt in main.iter_mut().rev().map(std::slice::from_mut) {
        let tracked = TrackedPlaces::of(stmt, &followed);
        let mut liveness = Liveness::new(&tracked, reach);
        liveness.mark_body(stmt, true, tracked.all());

        let roots = tracked.list.iter().map(|it| it.root).filter(|it| needed.contains(&it.slot));
        let at_exit = roots.fold(later.among(&tracked), |set, root| set | tracked.inside(root));
        liveness.mark_body(stmt, false, at_exit);

        later.add(stmt);
        let replaced = members(tracked.all() & !liveness.live).map(|rank| &tracked.list[rank]);
        replaced.filter(|place| place.path.is_empty()).for_each(|whole| later.forget(whole.root));
    }
}

fn followed(body: &[Stmt], own: &[Variable], given: &[Parameter], reach: &Reach) -> HashSet<Root> {
    let mut roots = worth_following(body, own, given);
    roots.retain(|root| reach.is_known() || !root.is_global());
    roots
}

struct Liveness<'s> {
    tracked: &'s TrackedPlaces,
    /// The same places, as the evaluator empties them.
    among: Rc<[DeadPlace]>,
    reach: &'s Reach,
    is_watched: bool,
    /// At the point that the walk has reached.
    live: PlaceSet,
    /// Where a `Retourner` leads, and where a `Sortir` does.
    at_exit: PlaceSet,
    after_loop: PlaceSet,
    /// False while a loop is only surveyed.
    is_marking: bool,
    /// What a turn of each loop may read before it has replaced it.
    surveyed: HashMap<*const Loop, PlaceSet>,
}

impl<'s> Liveness<'s> {
    fn new(tracked: &'s TrackedPlaces, reach: &'s Reach) -> Self {
        let among = tracked.list.iter().map(shortcuts::of_dead_place).collect();
        let (is_watched, live, at_exit, after_loop, surveyed) = Default::default();
        Self {
            tracked,
            among,
            reach,
            is_watched,
            live,
            at_exit,
            after_loop,
            is_marking: true,
            surveyed,
        }
    }

    /// The global variables outlive any body.
    fn mark_body(&mut self, body: &mut [Stmt], is_watched: bool, at_exit: PlaceSet) {
        let at_exit = at_exit | self.tracked.in_globals(|_| true);
        (self.is_watched, self.live, self.at_exit, self.after_loop) =
            (is_watched, at_exit, at_exit, at_exit);
        self.surveyed.clear();
        self.block(body);
    }

    fn block(&mut self, block: &mut [Stmt]) {
        block.iter_mut().rev().for_each(|stmt| self.statement(stmt));
    }

    /// What is live before a block that would lead to `after`.
    fn before(&mut self, block: &mut [Stmt], after: PlaceSet) -> PlaceSet {
        let here = std::mem::replace(&mut self.live, after);
        self.block(block);
        std::mem::replace(&mut self.live, here)
    }

    fn statement(&mut self, stmt: &mut Stmt) {
        let after = self.live;
        match &mut stmt.kind {
            StmtKind::Set(place, value)
            | StmtKind::Assign(place, value)
            | StmtKind::Define(place, value) => {
                self.stores(std::slice::from_mut(place));
                self.expr(value);
            }
            StmtKind::AssignSeveral(places, values) => {
                self.stores(places);
                self.exprs(values);
            }
            StmtKind::Read(places, _) => self.stores(places),
            StmtKind::Declare(slot, _) => {
                self.show_variables();
                self.replace(&Access::of_variable(Root::local(*slot)));
            }
            StmtKind::Call(call) => self.call(call),
            StmtKind::Write { items, .. } | StmtKind::Draw(_, items) => self.exprs(items),
            StmtKind::Change(expr) | StmtKind::Yield(expr) | StmtKind::Show(expr) => {
                self.expr(expr)
            }
            StmtKind::Command(_, values) => {
                // It may look at its variables again, as a failed `Affirmer` does.
                self.keep_live(values.iter().flat_map(Expr::roots));
                self.exprs(values);
            }
            StmtKind::Return(value) => {
                self.live = self.at_exit;
                self.exprs(value.as_mut_slice());
            }
            StmtKind::Break => self.live = self.after_loop,
            StmtKind::If { branches, otherwise } => {
                self.block(otherwise);
                for (condition, block) in branches.iter_mut().rev() {
                    self.live |= self.before(block, after);
                    self.expr(&mut condition.expr);
                }
            }
            StmtKind::Switch(switch) => {
                self.block(&mut switch.otherwise);
                for (labels, block) in switch.cases.iter_mut().rev() {
                    self.live |= self.before(block, after);
                    for label in labels.iter_mut().rev() {
                        self.exprs(label.up_to.as_mut_slice());
                        self.expr(&mut label.value);
                    }
                }
                self.expr(&mut switch.subject);
            }
            StmtKind::Loop(repeated) => self.repeat(repeated),
            StmtKind::Constant(_) | StmtKind::Fail(_) => self.live = self.tracked.all(),
        }
    }

    fn repeat(&mut self, repeated: &mut Loop) {
        let (after, outer) = (self.live, self.after_loop);
        // A second turn makes live nothing that the first does not, so one survey is enough.
        let exposed = self.surveyed.get(&(repeated as *const _)).copied().unwrap_or_else(|| {
            let was_marking = std::mem::replace(&mut self.is_marking, false);
            (self.live, self.after_loop) = (0, 0);
            self.turn(repeated);
            self.is_marking = was_marking;
            self.surveyed.insert(repeated, self.live);
            self.live
        });
        (self.live, self.after_loop) = (after | exposed, after);
        if self.is_marking {
            self.turn(repeated);
        }
        self.after_loop = outer;
        match &mut repeated.turns {
            Turns::Count { from, to, step, .. } => {
                self.exprs(step.as_mut_slice());
                self.expr(to);
                self.expr(from);
            }
            Turns::Each { over, .. } => self.expr(over),
            Turns::While(_) | Turns::Repeat { .. } => {}
        }
    }

    /// Goes back from the start of the next turn to the start of this one.
    fn turn(&mut self, Loop { turns, body, .. }: &mut Loop) {
        if let Turns::Repeat { condition, .. } = turns {
            self.may_leave();
            self.expr(condition);
            return self.block(body);
        }
        // A global counter is checked at the end of each turn.
        if let Turns::Count { counter, .. } = turns {
            self.keep_live(counter.global().map(Root::global));
        }
        self.block(body);
        if let Turns::Count { counter: place, .. } | Turns::Each { element: place, .. } = turns {
            self.stores(std::slice::from_mut(place));
        }
        self.may_leave();
        if let Turns::While(condition) = turns {
            self.expr(condition);
        }
    }

    fn may_leave(&mut self) {
        self.live |= self.after_loop;
        self.show_variables();
    }

    /// Goes back over the stores of one step, each of which follows its own indices.
    fn stores(&mut self, places: &mut [Place]) {
        self.show_variables();
        for place in places.iter_mut().rev() {
            if !place.path.is_empty() {
                self.show_variables();
            }
            self.replace(&Access::of_place(place));
            if !place.path.is_empty() {
                self.mark(&mut place.dead);
            }
            for index in Vec::from_iter(place.indices_mut()).into_iter().rev() {
                match &mut index.kind {
                    // It gives again what its slot already holds.
                    ExprKind::Keep(_, again) => self.expr(again),
                    _ => self.expr(index),
                }
            }
        }
    }

    fn replace(&mut self, target: &Access) {
        self.change(target);
        self.live &= !self.tracked.covered_by(target);
    }

    fn change(&mut self, target: &Access) {
        self.live |= self.tracked.met_by(target) | self.tracked.indexed_by(target.simple.root);
    }

    fn exprs(&mut self, exprs: &mut [Expr]) {
        exprs.iter_mut().rev().for_each(|expr| self.expr(expr));
    }

    /// No expression surely replaces a place, so an operand that may be skipped is like any other.
    fn expr(&mut self, expr: &mut Expr) {
        match &mut expr.kind {
            ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::Index(_) | ExprKind::Field(..) => {
                return self.read(expr, false);
            }
            ExprKind::Call(call) => return self.call(call),
            ExprKind::Builtin(Builtin::Length, measured) => {
                return self.read(&mut measured[0], true);
            }
            ExprKind::Add(operation) | ExprKind::Join(operation) => self.mark(&mut operation.dead),
            ExprKind::Reuse(reuse) if !self.stays_shared(reuse.call.operands()[0]) => {
                self.mark(&mut reuse.dead)
            }
            ExprKind::Change(.., arguments) => {
                self.write_back(arguments);
                for argument in arguments {
                    if let ExprKind::VarArgument(var_argument) = &mut argument.kind {
                        self.mark(&mut var_argument.place.dead);
                    }
                }
            }
            ExprKind::Keep(slot, _) => self.live |= self.tracked.indexed_by(Root::local(*slot)),
            _ => {}
        }
        expr.operands_mut().into_iter().rev().for_each(|operand| self.expr(operand));
    }

    /// A variable, a cell or a field. What is only measured has none of its cells read.
    fn read(&mut self, expr: &mut Expr, is_measured: bool) {
        let touched = Access::of_read(expr).map(|access| match is_measured {
            // An observer is shown the container of each cell.
            _ if self.is_watched => self.tracked.inside(access.simple.root),
            true => self.tracked.met_by(&access) & !self.tracked.in_cells_of(&access),
            false => self.tracked.met_by(&access),
        });
        // It may be looked at after its indices.
        self.live |= touched.unwrap_or_default();
        let (root, indices) = expr.selection_mut();
        // So may its plain indices, for the name that an error gives it.
        self.keep_live(indices.iter().filter_map(|index| PlainSelect::of(index)?.variable()));
        indices.into_iter().rev().for_each(|index| self.expr(index));
        if touched.is_none() {
            self.expr(root);
        }
    }

    /// Whether it is a variable that is read again or not followed, so that no release would help.
    fn stays_shared(&self, operand: &Expr) -> bool {
        operand.root().is_some_and(|root| self.tracked.inside(root) & !self.live == 0)
    }

    fn call(&mut self, call: &mut Call) {
        self.write_back(&call.arguments);
        // An observer is shown the global variables in every call.
        let reached = self.reach.of_callee(call);
        self.live |= (self.tracked)
            .in_globals(|root| self.is_watched || reached.meets(Reached::of_variable(root)));
        self.mark(&mut call.dead);
        self.exprs(&mut call.arguments);
    }

    /// A `var` argument stays live until it has been stored into.
    fn write_back(&mut self, arguments: &[Expr]) {
        for place in arguments.iter().filter_map(Expr::var_place) {
            self.show_variables();
            self.change(&Access::of_place(place));
            // Its indices may be read again then.
            self.keep_live(place.indices().flat_map(Expr::roots));
        }
    }

    fn keep_live(&mut self, variables: impl IntoIterator<Item = Root>) {
        variables.into_iter().for_each(|root| self.live |= self.tracked.inside(root));
    }

    fn show_variables(&mut self) {
        if self.is_watched {
            self.live = self.tracked.all();
        }
    }

    fn mark(&self, dead: &mut Dead) {
        if self.is_marking {
            dead.among = Some(self.among.clone());
            let set = if self.is_watched { &mut dead.watched } else { &mut dead.unwatched };
            let ranks = members(self.tracked.outermost(self.tracked.all() & !self.live));
            *set = ranks.map(|rank| rank as u8).collect();
        }
    }
}
