//! The variables of a run at one position, with what the last moment did to them.

mod calls;
mod changes;
mod cursors;
mod subtree;

use serde::Serialize;

pub use self::cursors::Cursor;
use crate::base::french::fold;
use crate::compile::ir::Program;
use crate::run::record::{Action, ActiveCall, CallStack, Effect, Root, Shape, Variable};
use crate::run::replay::Excerpt;

pub struct State<'s> {
    pub stack: CallStack,
    program: &'s Program,
    /// The effects of the last moment.
    effects: &'s [Effect],
    /// The variables of that moment's call, as they were before it.
    before: Vec<Variable>,
    globals_before: Vec<Variable>,
}

/// The offsets that lead to a part of a value. No offset at all is the whole value.
pub type Path = Vec<usize>;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NamedValue {
    pub name: String,
    passing: Option<Passing>,
    pub value: Shape,
    /// The parts that were just changed, and those that were just read.
    pub written: Vec<Path>,
    pub read: Vec<Path>,
    /// The item or the key that was just taken from it.
    gone: Option<String>,
    /// The variables that index it.
    pub cursors: Vec<Cursor>,
    /// Where it lies in `value`, if that is the whole tree or list of a caller, and its name there.
    within: Option<(Path, String)>,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Passing {
    Copy,
    Var,
    Global,
}

impl<'s> State<'s> {
    pub fn new(excerpt: &'s Excerpt, position: u64, program: &'s Program) -> Self {
        let passed = excerpt.split_at(position).0;
        let last = passed.iter().rev().find(|action| action.is_moment());
        let (mut stack, mut before, mut globals_before) = (CallStack::default(), vec![], vec![]);
        for action in excerpt.up_to(position) {
            if last.is_some_and(|last| std::ptr::eq::<Action>(last, action)) {
                let call = stack.calls().get(action.frame.depth);
                before = call.map_or(Vec::new(), |call| call.variables.clone());
                let is_global = |it: &&Variable| program.variables[it.slot].is_global;
                globals_before =
                    stack.calls()[0].variables.iter().filter(is_global).cloned().collect();
            }
            stack.follow(action);
        }
        let effects = last.map_or(&[][..], |last| &last.effects);
        Self { stack, program, effects, before, globals_before }
    }

    /// The cells that the last moment has stored into, each with the way to the part.
    pub fn written_cells(&self) -> impl Iterator<Item = (usize, &Path)> {
        self.effects.iter().filter_map(|effect| match effect {
            Effect::Store { root: Root::Cell(number), offsets, .. } => Some((*number, offsets)),
            _ => None,
        })
    }

    /// The values of the call at that depth, by name. Unlike [`Self::variables`], this is quick.
    pub fn values(&self, depth: usize) -> impl Iterator<Item = (&str, &Shape)> {
        let call = &self.stack.calls()[depth];
        let names = self.program.variables_of(call.routine);
        call.variables.iter().map(|it| (names[it.slot].label(), &it.value))
    }

    /// The variables of the call at that depth.
    pub fn variables(&self, depth: usize) -> impl Iterator<Item = NamedValue> {
        self.stack.calls()[depth].variables.iter().map(move |it| self.variable(depth, it))
    }

    pub fn constants(&self) -> impl Iterator<Item = NamedValue> {
        self.stack.constants.iter().map(|(name, value)| {
            let (root, call) = (Root::Constant(name.clone()), self.stack.innermost());
            self.named(name, &root, value, call, true)
        })
    }

    /// The variable of that name in the innermost call that has given it a value, or the constant.
    /// A `var` parameter comes last, as the pegs of Hanoi change names from a call to the next.
    pub fn find(&self, wanted: &str) -> Option<NamedValue> {
        let by = |is_wanted: &dyn Fn(&str) -> bool| {
            let in_call = |(depth, call): (usize, &ActiveCall)| {
                let names = self.program.variables_of(call.routine);
                let mut set = call.variables.iter().filter(|it| it.value != Shape::Unset);
                let slot = set.find(|it| is_wanted(names[it.slot].label()))?.slot;
                let routine = call.routine.map(|id| &self.program.routines[id]);
                Some((routine.is_some_and(|it| it.copied_back.contains(&slot)), depth, slot))
            };
            let found = self.stack.calls().iter().enumerate().rev().filter_map(in_call);
            let Some((_, depth, slot)) = found.min_by_key(|(is_var, ..)| *is_var) else {
                return self.constants().find(|constant| is_wanted(&constant.name));
            };
            let name = self.program.variables_of(self.stack.calls()[depth].routine)[slot].label();
            let (depth, slot) = calls::stand_in(&self.stack, self.program, depth, slot);
            let variable = self.stack.calls()[depth].variables.iter().find(|it| it.slot == slot)?;
            Some(NamedValue { name: name.into(), ..self.variable(depth, variable) })
        };
        // `n` and `N` may be two variables.
        let routines = self.program.routines.iter().flat_map(|routine| &routine.variables);
        let is_exact = routines.chain(&self.program.variables).any(|it| it.label() == wanted);
        by(&|name| name == wanted)
            .or_else(|| (!is_exact).then(|| by(&|name| fold(name) == fold(wanted)))?)
    }

    fn variable(&self, depth: usize, Variable { slot, value, .. }: &Variable) -> NamedValue {
        let (call, is_innermost) = (&self.stack.calls()[depth], depth == self.stack.depth());
        let variable = &self.program.variables_of(call.routine)[*slot];
        if variable.is_global {
            let root = Root::Global(*slot);
            let mut named =
                self.named(variable.label(), &root, value, self.stack.innermost(), true);
            let before = self.globals_before.iter().find(|it| it.slot == *slot).map(|it| &it.value);
            (named.written, named.gone) = changes::made(self.effects, &root, before, value);
            return NamedValue { passing: Some(Passing::Global), ..named };
        }
        let root = Root::Variable(*slot);
        let mut named = self.named(variable.label(), &root, value, call, is_innermost);
        if let Some(routine) = call.routine.map(|id| &self.program.routines[id])
            && *slot < routine.parameters.len()
        {
            let is_var = routine.copied_back.contains(slot);
            named.passing = Some(if is_var { Passing::Var } else { Passing::Copy });
        }
        if is_innermost {
            let before = self.before.iter().find(|it| it.slot == *slot).map(|it| &it.value);
            (named.written, named.gone) = changes::made(self.effects, &root, before, value);
            // After `l ← l.suivant`, the same offsets would lead to another node.
            let is_replaced = self.effects.iter().any(|effect| {
                matches!(effect, Effect::Store { root: own, offsets, .. }
                    if *own == root && offsets.is_empty())
            });
            if is_replaced && matches!(value, Shape::Node { .. }) {
                named.read.clear();
            }
            if let Some((whole, path, name)) = subtree::whole(&self.stack, self.program, *slot) {
                let parts = named.written.iter_mut().chain(&mut named.read);
                parts.for_each(|part| drop(part.splice(..0, path.iter().copied())));
                (named.value, named.within) = (whole, Some((path, name.into())));
            }
        }
        named
    }

    fn named(
        &self,
        name: &str,
        root: &Root,
        value: &Shape,
        call: &ActiveCall,
        is_innermost: bool,
    ) -> NamedValue {
        let read = |effect: &Effect| match effect {
            Effect::Select { root: own, offsets, .. } if own == root && is_innermost => {
                Some(offsets.clone())
            }
            _ => None,
        };
        let (passing, written, gone, within) = Default::default();
        let (name, read) = (name.into(), self.effects.iter().filter_map(read).collect());
        let cursors = cursors::of(self.program, [call, &self.stack.calls()[0]], root, value);
        NamedValue { name, passing, value: value.clone(), written, read, gone, cursors, within }
    }
}
