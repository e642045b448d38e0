//! Checks on a resolved body: names that never get a value, and code that cannot do what it seems
//! to.

use std::collections::HashMap;
use std::rc::Rc;

use super::Resolver;
use super::scope::{Entry, Origin};
use crate::base::diagnostic::{NameError, SyntaxError, Warning};
use crate::base::french::{fold, nearest};
use crate::base::source::Span;
use crate::compile::ir::{Expr, ExprKind, Slot};
use crate::compile::syntax::ast::{self, Operator};
use crate::value::builtins;

/// What a routine does that others can see.
#[derive(Default)]
pub struct Effects {
    pub prints: bool,
    pub callees: Vec<usize>,
    /// In a procedure, the first store into a cell of each parameter that is not copied back.
    pub lost_stores: Vec<(Rc<str>, Span)>,
}

/// Warns about the procedures that change their copy of an array, and print nothing even through a
/// call.
pub fn lost_copies(routines: &[Effects]) -> Vec<(Warning, Span)> {
    let mut callers = vec![Vec::new(); routines.len()];
    for (caller, effects) in routines.iter().enumerate() {
        effects.callees.iter().for_each(|&callee| callers[callee].push(caller));
    }
    let mut prints: Vec<bool> = routines.iter().map(|effects| effects.prints).collect();
    let mut pending: Vec<usize> = (0..routines.len()).filter(|&routine| prints[routine]).collect();
    while let Some(routine) = pending.pop() {
        pending.extend(
            callers[routine]
                .iter()
                .filter(|&&caller| !std::mem::replace(&mut prints[caller], true)),
        );
    }
    let silent = routines.iter().zip(prints).filter(|(_, prints)| !prints);
    let stores = silent.flat_map(|(effects, _)| &effects.lost_stores);
    stores
        .map(|(parameter, span)| (Warning::LostCopy { parameter: parameter.clone() }, *span))
        .collect()
}

impl Resolver<'_> {
    pub(super) fn check_store(&mut self, slot: Slot, is_whole: bool, span: Span) {
        let Entry { name, origin, .. } = &self.body.scope.entries[slot];
        let in_procedure =
            self.body.routine.as_ref().is_some_and(|routine| !routine.header.is_function);
        let lost = &mut self.body.effects.lost_stores;
        if is_whole && self.body.loops.contains(&Some(slot)) {
            self.report(Warning::CounterAssigned { name: name.clone() }, span);
        } else if !is_whole
            && in_procedure
            && *origin == Origin::Parameter
            && lost.iter().all(|(other, _)| other != name)
        {
            lost.push((name.clone(), span));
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

    /// `Cas x > 1` under `Selon x`, or `Cas 1 OU 2`: a condition, which the subject would never
    /// equal.
    pub(super) fn check_label(&mut self, subject: &ast::Expr, label: &ast::Expr) {
        let is_subject = |operand: &ast::Expr| {
            self.sources.slice(operand.span)
                == self.sources.slice(subject.span).trim_matches(['(', ')'])
        };
        let is_condition = match &label.kind {
            ast::ExprKind::Binary(Operator::Comparison(_), left, right) => {
                is_subject(left) || is_subject(right)
            }
            ast::ExprKind::Binary(Operator::And | Operator::Or, ..) => {
                !matches!(subject.kind, ast::ExprKind::Boolean(_))
            }
            _ => false,
        };
        if is_condition {
            self.report(SyntaxError::ConditionAsLabel, label.span);
        }
    }

    /// Runs once the whole body has been seen.
    pub(super) fn check_variables(&mut self) {
        let mut assigned: HashMap<String, Rc<str>> = HashMap::new();
        for slot in 0..self.body.scope.entries.len() {
            let entry = self.body.scope.entries[slot].clone();
            if let Some(span) =
                entry.first_read.filter(|_| !entry.has_value && !self.is_doubtful(&entry.name))
            {
                self.report(self.never_given_a_value(&entry), span);
            }
            if entry.origin != Origin::Undeclared || !entry.has_value {
                continue;
            }
            let twin = assigned.insert(fold(&entry.name), entry.name.clone());
            let Some(span) = entry.first_store else { continue };
            let main = &self.definitions.main;
            let is_global = main
                .find(&entry.name)
                .is_some_and(|slot| main.entries[slot].origin == Origin::Declared);
            if let Some(other) = twin {
                self.report(Warning::Twins { name: entry.name, other }, span);
            } else if is_global && entry.first_read.is_none() {
                self.report(Warning::NotTheMainVariable { name: entry.name }, span);
            }
        }
    }

    fn never_given_a_value(&self, entry: &Entry) -> NameError {
        let name = entry.name.clone();
        if entry.origin != Origin::Undeclared {
            return NameError::NeverAssigned { name };
        }
        if let Some(routine) = &self.body.routine
            && self.definitions.main.find(&name).is_some()
        {
            return NameError::MainVariable { name, routine: routine.header.name.text.clone() };
        }
        let constants =
            self.definitions.constants.iter().filter_map(|constant| constant.name.as_deref());
        let candidates: Vec<&str> =
            self.body.scope.names().chain(constants).chain(["VRAI", "FAUX"]).collect();
        let nearest = match &*fold(&name) {
            "true" => Some("VRAI"),
            "false" => Some("FAUX"),
            _ => nearest(&name, candidates),
        };
        let nearest = nearest.map(str::to_owned);
        let is_function = self.definitions.routine_ids.contains_key(&fold(&name))
            || builtins::find(&name).is_some();
        NameError::UnknownName { name, nearest, is_function, is_indexed: entry.is_indexed_by_store }
    }
}
