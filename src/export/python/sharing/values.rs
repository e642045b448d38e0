//! Carries a usage down an expression, and marks the parts to copy.

use super::Walk;
use super::usage::{ALL, Levels, Usage, inside, outside};
use crate::compile::ir::{Call, Expr, ExprKind, Place, Slot};
use crate::export::python::var_arguments::is_aliased;
use crate::value::builtins::{Builtin, Change};

/// The variable or constant that an expression is a part of, and how far in.
pub fn root(expr: &Expr) -> Option<(&Expr, usize)> {
    let base = match &expr.kind {
        ExprKind::Local(_) | ExprKind::Constant(_) => return Some((expr, 0)),
        ExprKind::Global(_) | ExprKind::Follow(_) => return Some((expr, 0)),
        ExprKind::Index(cell) if is_shared(&cell.base) && cell.index.any(ExprKind::may_act) => {
            return None;
        }
        ExprKind::Index(cell) if !cell.index.passes_var() => &cell.base,
        ExprKind::Field(base, _) => base,
        ExprKind::Builtin(Builtin::Top, arguments) => &arguments[0],
        _ => return None,
    };
    root(base).map(|(root, level)| (root, level + 1))
}

pub fn is_shared(part: &Expr) -> bool {
    root(part).is_some_and(|(root, _)| root.kind.is_shared())
}

/// The indices that select a part, and the pointer that leads to it.
pub fn indices(part: &Expr) -> Vec<&Expr> {
    match &part.operands()[..] {
        pointer if matches!(part.kind, ExprKind::Follow(_)) => pointer.to_vec(),
        [base, own @ ..] => [&indices(base)[..], own].concat(),
        [] => Vec::new(),
    }
}

impl Walk<'_, '_> {
    pub(super) fn read<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) {
        Vec::from_iter(exprs).into_iter().rev().for_each(|expr| self.value(expr, Usage::default()));
    }

    pub(super) fn value(&mut self, expr: &Expr, usage: Usage) {
        self.rebuilt(expr, usage, 0)
    }

    /// A value whose `new` outer levels are made anew by what takes it.
    fn rebuilt(&mut self, expr: &Expr, usage: Usage, new: Levels) {
        let levels = self.levels(expr);
        let usage = if levels > new { usage } else { Usage::default() };
        if let Some(root) = root(expr) {
            return self.part(expr, root, usage, new);
        }
        let operands = expr.operands();
        match &expr.kind {
            ExprKind::Call(call) => self.call(call, usage, None),
            ExprKind::Change(change, _, arguments) => self.changed(*change, arguments, usage),
            ExprKind::Builtin(builtin, _) => self.built_in(expr, *builtin, usage),
            ExprKind::Array(_) | ExprKind::Construct(..) => {
                operands.into_iter().rev().for_each(|item| self.value(item, usage.inside(1)))
            }
            ExprKind::Add(_) => {
                operands.into_iter().rev().for_each(|side| self.rebuilt(side, usage, 1))
            }
            ExprKind::Index(_) | ExprKind::Field(..) => {
                self.read(operands[1..].iter().copied());
                self.rebuilt(operands[0], usage.outside(1), 1);
            }
            _ => self.read(operands),
        }
    }

    /// A variable, a constant, or a part of one.
    fn part(&mut self, expr: &Expr, (root, selectors): (&Expr, usize), usage: Usage, new: Levels) {
        let beyond_new = |levels: Levels| if levels > new { levels } else { 0 };
        let mut copied = beyond_new(usage.owned);
        if let ExprKind::Local(slot) = root.kind {
            let later = self.state.get(slot);
            let mut taken = Usage { escapes: usage.escapes, ..Usage::default() };
            if self.passed.contains(&slot) {
                copied = ALL;
            } else if !later.is_kept && !self.repeated.contains(&slot) {
                taken.owned = outside(std::mem::take(&mut copied), selectors);
            } else if usage.is_kept {
                copied = copied.max(beyond_new(inside(later.owned, selectors)));
            }
            self.state.add(slot, taken);
        } else if root.kind.is_shared() && (usage != Usage::default() || self.changes_shared) {
            copied = ALL;
        }
        let levels = self.levels(expr);
        if self.owns && copied.min(levels) > 0 {
            self.copies.insert(expr, copied.min(levels));
        }
        self.read(indices(expr));
    }

    /// A part that is looked at in place, and so never copied.
    fn glance(&mut self, expr: &Expr) {
        let Some((root, _)) = root(expr) else { return self.read([expr]) };
        self.keep(root);
        self.read(indices(expr));
    }

    /// Notes that the variable which an expression is a part of, if any, is still read here.
    fn keep(&mut self, expr: &Expr) {
        if let Some(slot) = expr.variable() {
            self.state.add(slot, Usage::default());
        }
    }

    fn built_in(&mut self, expr: &Expr, builtin: Builtin, usage: Usage) {
        let operands = expr.operands();
        match (builtin, &operands[..]) {
            (Builtin::Several, _) => operands.iter().rev().for_each(|it| self.value(it, usage)),
            (Builtin::Entries, _) => {
                operands.iter().rev().for_each(|it| self.value(it, usage.inside(1)))
            }
            (Builtin::Concatenate, _) => {
                operands.iter().rev().for_each(|it| self.rebuilt(it, usage, 1))
            }
            (Builtin::Array, [size, cell]) => {
                if usage.owned > 1 {
                    self.copies.insert(expr, 1);
                    // It is evaluated for each cell, so nothing can be handed over.
                    cell.visit(&mut |it| self.keep(it));
                }
                self.value(cell, usage.inside(1));
                self.read([*size]);
            }
            (
                Builtin::SubArray | Builtin::Slice | Builtin::Resize | Builtin::Top,
                [whole, rest @ ..],
            ) => {
                self.read(rest.iter().copied());
                let usage = if builtin == Builtin::Top { usage.outside(1) } else { usage };
                if usage == Usage::default() && !expr.passes_var() && !self.changes_shared {
                    self.glance(whole)
                } else {
                    self.rebuilt(whole, usage, 1)
                }
            }
            (_, [_, _, ..]) if self.changes_shared => self.read(operands),
            _ if expr.passes_var() => self.read(operands),
            _ => operands.iter().rev().for_each(|operand| self.glance(operand)),
        }
    }

    /// The usage of what a place holds.
    pub(super) fn later(&self, place: &Place) -> Usage {
        match place.is_shared() {
            true => Usage { is_kept: true, escapes: true, owned: if self.owns { ALL } else { 0 } },
            false => self.state.get(place.slot).inside(place.path.len()),
        }
    }

    pub(super) fn swap(&mut self, places: [&Place; 2]) {
        let both = self.later(places[0]).or(self.later(places[1]));
        for place in places {
            self.state.add(place.slot, both.outside(place.path.len()));
            self.change(place, place.path.len());
        }
    }

    fn changed(&mut self, change: Change, arguments: &[Expr], usage: Usage) {
        let places = Vec::from_iter(arguments.iter().filter_map(Expr::var_place));
        if let [first, second] = places[..] {
            return self.swap([first, second]);
        }
        let place = places[0];
        let cell = Usage { is_kept: true, ..self.later(place).inside(1) };
        self.state.add(place.slot, usage.outside(place.path.len() + 1));
        self.change(place, place.path.len() + 1);
        let cell = if change == Change::Push { cell } else { Usage::default() };
        arguments[1..].iter().for_each(|operand| self.value(operand, cell));
    }

    /// `replaced` is the place that takes the result.
    pub(super) fn call(&mut self, call: &Call, result: Usage, replaced: Option<&Place>) {
        let callee = Some(call.routine);
        let known = self.known.results.entry(callee).or_default();
        *known = result.owned.max(*known);
        let entry = self.known.entries.get(&callee).cloned().unwrap_or_default();
        // Python only looks at a container that it is given once the call starts, after the others.
        let is_looked_at_last = |(_, it): &(Slot, &Expr)| root(it).is_some() && self.levels(it) > 0;
        let (last, others): (Vec<_>, Vec<_>) =
            call.arguments.iter().enumerate().rev().partition(is_looked_at_last);
        for (slot, argument) in last.into_iter().chain(others) {
            let usage = Usage { is_kept: entry.get(slot).escapes, ..entry.get(slot) };
            if let Some(place) = argument.var_place() {
                self.pass_var(call, slot, place, usage);
                continue;
            }
            match replaced.filter(|place| !place.path.is_empty() && place.is_same_as(argument)) {
                Some(place) => {
                    self.state.add(place.slot, usage.outside(place.path.len()));
                    self.read(indices(argument));
                }
                None => self.value(argument, usage),
            }
        }
    }

    fn pass_var(&mut self, call: &Call, slot: Slot, place: &Place, usage: Usage) {
        let (argument, selectors) = (&call.arguments[slot], place.path.len());
        let later = self.later(place);
        self.known.endings.entry(Some(call.routine)).or_default().add(slot, later);
        let levels = self.levels(argument);
        if self.owns && levels > 0 && is_aliased(call, place) {
            self.copies.insert(argument, levels);
        }
        self.state.add(place.slot, usage.outside(selectors));
        self.change(place, selectors);
    }
}
