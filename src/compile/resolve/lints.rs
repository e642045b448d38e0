//! Checks on a resolved body: names that never get a value, and code that cannot do what it seems
//! to.

use std::collections::HashMap;
use std::rc::Rc;

use super::Resolver;
use super::scope::{Local, Origin};
use crate::base::diagnostic::{BadFor, Doubt, NameError, Warning, Wording};
use crate::base::french::{fold, nearest};
use crate::base::limits;
use crate::base::source::Span;
use crate::compile::ir::{Expr, ExprKind, Slot, Stmt, StmtKind};
use crate::syntax::ast::{self, Operator};
use crate::value::Comparison;
use crate::value::builtins::Builtin;

impl Resolver<'_> {
    pub(super) fn check_store(&mut self, slot: Slot, span: Span) {
        if self.body.loops.contains(&Some(slot)) {
            let name = self.body.scope.locals[slot].name.clone();
            self.report(Warning::CounterAssigned { name }, span);
        }
    }

    pub(super) fn check_turns(&mut self, from: &Expr, to: &Expr, step: Option<&Expr>, span: Span) {
        let literal =
            |expr: &Expr| if let ExprKind::Int(number) = expr.kind { Some(number) } else { None };
        if let (Some(from), Some(to), Some(step)) =
            (literal(from), literal(to), step.map_or(Some(1), literal))
            && ((from > to && step > 0) || (from < to && step < 0))
        {
            self.report(Warning::NoTurn { from, to, step }, span);
        }
    }

    /// `Pour i de 0 à i < n`: warns, and returns what fails if the loop is reached.
    pub(super) fn condition_as_bound(&mut self, turns: &ast::Loop) -> Option<Stmt> {
        let ast::Loop::Count { to, .. } = turns else { return None };
        let ast::ExprKind::Binary(operator, _, limit) = &to.kind else { return None };
        let limit = self.sources.excerpt(limit.span);
        let last = match operator {
            Operator::Arithmetic(_) => return None,
            Operator::Comparison(Comparison::Less) => Some(format!("{limit} - 1")),
            Operator::Comparison(Comparison::Greater) => Some(format!("{limit} + 1")),
            Operator::Comparison(Comparison::NotEqual) => None,
            Operator::Comparison(_) => Some(limit),
            _ => None,
        };
        let error =
            BadFor::ConditionAsBound { written: self.sources.excerpt(to.span), last }.at(to.span);
        self.report(error.clone().foreseen(), to.span);
        Some(Stmt { kind: StmtKind::Fail(Box::new(error)), span: to.span })
    }

    /// `x = 1 OU 2`.
    pub(super) fn check_joined_conditions(
        &mut self,
        sign: &'static str,
        [left, right]: &[Expr; 2],
    ) {
        let mut comparison = left;
        while let ExprKind::And(inner) | ExprKind::Or(inner) = &comparison.kind {
            comparison = &inner[1];
        }
        if let ExprKind::Compare(operator, operands) = &comparison.kind
            && self.is_plainly_no_condition(right)
        {
            let [compared, subject, value] =
                [comparison, &operands[0], right].map(|expr| self.sources.excerpt(expr.span));
            let meant = format!("{compared} {sign} {subject} {} {value}", operator.sign());
            self.report(NameError::HalfComparison { sign, value, meant }, right.span);
        }
    }

    fn is_plainly_no_condition(&self, expr: &Expr) -> bool {
        match expr.kind {
            // In the REPL, a constant may yet be defined again.
            ExprKind::Constant(id) if !self.options.keeps_state => {
                let constant = &self.definitions.constants[id];
                constant.ty.is_none() && matches!(constant.value.kind, ExprKind::Int(_))
            }
            _ => expr.literal().is_some_and(|value| value.is_number() || value.is_text()),
        }
    }

    /// Runs once the whole body has been seen.
    pub(super) fn check_variables(&mut self) {
        self.check_unused_arrays();
        let mut assigned: HashMap<String, Rc<str>> = HashMap::new();
        let mut suggestions = 0..limits::WARNINGS;
        for slot in 0..self.body.scope.locals.len() {
            let local = &self.body.scope.locals[slot];
            if local.is_from_earlier_entry && local.first_read.or(local.first_store).is_none() {
                continue;
            }
            let local = local.clone();
            if let Some(span) =
                local.first_read.filter(|_| !local.has_value && !self.is_doubtful(&local.name))
            {
                let (error, span) = self.never_given_a_value(&local, span);
                self.report(error, span);
            }
            if local.origin != Origin::Undeclared || !local.has_value {
                continue;
            }
            let twin = assigned.insert(fold(&local.name), local.name.clone());
            let twin = twin.or_else(|| self.earlier_twin(&local));
            let Some(span) = local.first_store else { continue };
            if let Some(other) = twin {
                self.report(Warning::Twins { name: local.name, other }, span);
            } else if local.first_read.is_some() || local.is_element {
                continue;
            } else if self.definitions.main.find(&local.name).is_some() {
                self.report(Warning::NotTheMainVariable { name: local.name }, span);
            } else if !self.options.keeps_state
                && suggestions.next().is_some()
                && let Some(other) = self.near_variable(&local, |other| other.first_read.is_some())
                && other.has_value
            {
                let (name, other) = (local.name.to_string(), other.name.to_string());
                self.report(Doubt::NearName { name, other }, span);
            }
        }
    }

    /// The undeclared variable of an earlier entry that only differs by case or accents.
    fn earlier_twin(&self, local: &Local) -> Option<Rc<str>> {
        let (scope, earlier) = (&self.body.scope, &self.definitions.earlier.variables);
        let others =
            earlier.get(&fold(&local.name))?.iter().take_while(|name| **name != local.name);
        let others = others.filter_map(|name| Some(&scope.locals[scope.exactly(name)?]));
        let twins = others.filter(|it| it.is_from_earlier_entry && it.origin == Origin::Undeclared);
        twins.last().map(|twin| twin.name.clone())
    }

    /// A variable whose name is a typo away. `note1` and `note2`, `max` and `min`,
    /// `mot` and `mots` are no typos.
    fn near_variable(&self, local: &Local, is_wanted: impl Fn(&Local) -> bool) -> Option<&Local> {
        let (name, locals) = (fold(&local.name), &self.body.scope.locals);
        let stem = |name: &str| name.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned();
        let is_typo = |other: &Local| {
            let other = fold(&other.name);
            let is_one_edit = strsim::osa_distance(&name, &other) == 1;
            let differs_last = name.chars().rev().skip(1).eq(other.chars().rev().skip(1));
            let is_prefix = name.starts_with(&other) || other.starts_with(&name);
            is_one_edit && stem(&name) != stem(&other) && !differs_last && !is_prefix
        };
        let is_long = (5..40).contains(&name.len());
        locals.iter().filter(|_| is_long).find(|other| is_wanted(other) && is_typo(other))
    }

    /// The error, and where it is: at `read`, unless the value goes to a misspelt name.
    fn never_given_a_value(&self, local: &Local, read: Span) -> (NameError, Span) {
        let name = local.name.clone();
        if local.origin != Origin::Undeclared {
            let is_stray = |other: &&Local| other.origin == Origin::Undeclared && other.has_value;
            let strays = || self.body.scope.locals.iter().filter(is_stray);
            let near = nearest(&name, strays().map(|other| &*other.name));
            let stray = strays().find(|other| Some(&*other.name) == near);
            return match stray.and_then(|stray| Some((stray.name.clone(), stray.first_store?))) {
                Some((written, span)) => (NameError::AssignedAmiss { name, written }, span),
                None => (NameError::NeverAssigned { name }, read),
            };
        }
        if let Some(routine) = &self.body.routine
            && !routine.header.is_broken
            && self.definitions.main.find(&name).is_some()
        {
            let routine = routine.header.name.text.clone();
            return (NameError::MainVariable { name, routine }, read);
        }
        let constants =
            self.definitions.constants.iter().filter_map(|constant| constant.name.as_deref());
        let candidates = self.body.scope.names().chain(constants).chain(["VRAI", "FAUX"]);
        let nearest = nearest(&name, candidates).map(str::to_owned);
        let is_function = self.definitions.routine_ids.contains_key(&*fold(&name))
            || Builtin::named(&name).is_some();
        let is_indexed = local.is_indexed_by_store;
        (NameError::UnknownName { name, nearest, is_function, is_indexed }, read)
    }
}
