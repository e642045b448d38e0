//! Resolves functions and procedures.

use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use super::scope::{Origin, assigned_names};
use super::{BodyState, Resolver};
use crate::base::diagnostic::{Departure, Diagnostic, NameError, Severity};
use crate::base::french::fold;
use crate::compile::ir;
use crate::compile::symbols::{Meaning, SymbolKind};
use crate::syntax::ast;

impl Resolver<'_> {
    /// Enters the routines in the table, where they replace those of earlier entries.
    /// Returns their indices.
    pub(super) fn define_routines(&mut self, routines: &[Rc<ast::Routine>]) -> BTreeSet<usize> {
        let mut defined = BTreeSet::new();
        for routine in routines {
            let (name, end) = (&routine.header.name, self.definitions.routines.len());
            let mut id =
                *self.definitions.routine_ids.entry(fold(&name.text).into()).or_insert(end);
            if defined.contains(&id) {
                let first = &self.definitions.routines[id].header;
                if !first.is_broken && !routine.header.is_broken {
                    let (name, line) = (name.text.clone(), self.sources.line(first.span));
                    self.report(NameError::AlreadyDefined { name, line }, routine.header.name.span);
                }
                // No call reaches it, but its body is checked all the same.
                id = end;
            }
            defined.insert(id);
            match self.definitions.routines.get_mut(id) {
                Some(earlier) => *earlier = routine.clone(),
                None => self.definitions.routines.push(routine.clone()),
            }
        }
        defined
    }

    /// Only the `new` routines are reported on. An entry of the REPL leaves empty those that it
    /// cannot reach, so that it does not pay for all that came before.
    pub(super) fn routines(&mut self, new: BTreeSet<usize>) -> Vec<ir::Routine> {
        let all = self.definitions.routines.len();
        let mut due = if self.options.is_entry { new.clone() } else { (0..all).collect() };
        // A constant may be evaluated by a later entry than its own.
        for constant in &self.definitions.constants {
            constant.value.visit(&mut |expr| {
                if let ir::ExprKind::Call(call) = &expr.kind {
                    self.called.push(call.routine);
                }
            });
        }
        let (mut routines, mut done) = (Vec::new(), HashSet::new());
        routines.resize_with(all, ir::Routine::default);
        loop {
            due.extend(self.called.drain(..).filter(|id| !done.contains(id)));
            let Some(id) = due.pop_first() else { return routines };
            done.insert(id);
            let (reported, errors) = (self.problems.len(), self.errors);
            let is_sealed = id < self.definitions.sealed.routines;
            if is_sealed {
                self.definitions.swap_sealed();
            }
            routines[id] = self.routine(id, &self.definitions.routines[id].clone());
            if is_sealed {
                self.definitions.swap_sealed();
            }
            if self.options.is_entry || !new.contains(&id) {
                let problems = self.problems.split_off(reported);
                self.errors = errors;
                self.defer(&mut routines[id], problems, new.contains(&id));
            }
        }
    }

    /// In the REPL, a routine that lacks a definition only fails when it is called.
    fn defer(&mut self, routine: &mut ir::Routine, problems: Vec<Diagnostic>, is_new: bool) {
        let error = problems.iter().find(|problem| problem.severity == Severity::Error);
        if let Some(error) = error {
            routine.fail_with(error);
        }
        for problem in problems.into_iter().filter(|_| is_new) {
            let problem = problem.awaiting_definition();
            self.errors += usize::from(problem.severity == Severity::Error);
            self.problems.push(problem);
        }
    }

    fn routine(&mut self, id: usize, routine: &Rc<ast::Routine>) -> ir::Routine {
        let header = &routine.header;
        self.body = BodyState { routine: Some(routine.clone()), ..BodyState::default() };
        if !header.name.text.is_empty() {
            self.define(&header.name, SymbolKind::Routine, routine.span);
        }
        let copied_back: Box<[_]> = (0..header.parameters.len())
            .filter(|&slot| self.copied_back.contains(&(id, slot)))
            .collect();
        let parameter =
            |(slot, parameter)| self.parameter(parameter, copied_back.binary_search(&slot).is_ok());
        let parameters: Vec<_> = header.parameters.iter().enumerate().map(parameter).collect();
        let results: Box<[_]> = header.results.iter().map(|ty| self.unsized_type(ty)).collect();
        let result_check = match results.len() {
            0 | 1 => ir::Expected::from(results.first()).kind.check(),
            _ => Default::default(),
        };
        self.see_globals(routine);
        let constants = &self.definitions.constant_ids;
        self.body.scope.gather(&routine.body, true, |name| constants.contains_key(name));
        self.note_verbs(&routine.body);
        self.note_uses(&routine.body);
        self.note_texts(&routine.body);
        self.body.result = self.result_variable(routine);
        let mut body = self.statements(&routine.body).into_vec();
        body.extend(self.result_by_name());
        self.check_variables();
        self.record_the_rest(&routine.text.mentions);

        let scope = &mut self.body.scope;
        let save = |slot: usize| scope.locals[slot].first_store.map(|_| (slot, scope.add_hidden()));
        let saved = (0..parameters.len()).filter_map(save).collect();
        let variable = |local: &super::scope::Local| ir::Variable {
            name: local.own_name().filter(|_| local.origin != Origin::Global).cloned(),
            is_also_in_main: local.origin == Origin::Undeclared
                && self.definitions.main.find(&local.name).is_some(),
            is_global: false,
        };
        let mut touches_shared = false;
        ir::walk::visit(&body, &mut |stmt| touches_shared |= stmt.touches_shared());
        ir::Routine {
            name: header.name.text.clone(),
            header: header.span,
            is_function: header.is_function,
            variables: self.body.scope.locals.iter().map(variable).collect(),
            results,
            result_check,
            body: body.into(),
            idle_declarations: 0,
            saved,
            copied_back,
            touches_shared,
            parameters,
        }
    }

    /// In a function that never returns a value, the variable that has its name.
    fn result_variable(&self, routine: &ast::Routine) -> Option<ast::Name> {
        let (own, mut returns, mut found) = (fold(&routine.header.name.text), false, None);
        ast::visit(&routine.body, &mut |stmt| {
            returns |= matches!(&stmt.kind, ast::StmtKind::Return(values) if !values.is_empty());
            let mut names = assigned_names(&stmt.kind).into_iter();
            found = found.or(names.find(|name| fold(&name.text) == own));
        });
        let is_own = |name: &&ast::Name| {
            let slot = self.body.scope.find(&name.text);
            let is_local = |slot: usize| self.body.scope.locals[slot].origin != Origin::Global;
            slot.is_some_and(|slot| slot >= routine.header.parameters.len() && is_local(slot))
        };
        found.filter(is_own).filter(|_| routine.header.is_function && !returns).cloned()
    }

    /// What gives the result of a function that has no `Retourner`, where it ends.
    pub(super) fn result_by_name(&mut self) -> Option<ir::Stmt> {
        let name = self.body.result.clone()?;
        let slot = self.body.scope.find(&name.text)?;
        self.body.scope.locals[slot].first_read.get_or_insert(name.span);
        let variable = ir::Expr::new(ir::ExprKind::Local(slot), name.span);
        Some(ir::Stmt { kind: ir::StmtKind::Yield(variable), span: name.span })
    }

    fn parameter(&mut self, parameter: &ast::Declaration, is_copied_back: bool) -> ir::Parameter {
        let ast::Declaration { name, ty, initial, passing, .. } = parameter;
        if self.body.scope.exactly(&name.text).is_some() && !self.is_doubtful(&name.text) {
            let line = self.sources.line(name.span);
            self.report(NameError::AlreadyDefined { name: name.text.clone(), line }, name.span);
        }
        if let Some(initial) = initial {
            self.report(NameError::DefaultArgument, initial.span);
        }
        if let (&ast::Passing::Var(span), true) = (passing, self.options.strict) {
            self.report(NameError::Strict(Departure::CopiedBack), span);
        }
        let ty = ty.as_ref().map(|ty| self.unsized_type(ty));
        let slot = self
            .body
            .scope
            .add(name, if is_copied_back { Origin::CopiedBack } else { Origin::Parameter });
        self.refer(name, Meaning::Own(name.span));
        let local = &mut self.body.scope.locals[slot];
        (local.ty, local.has_value) = (ty.clone(), true);
        ir::Parameter { check: ir::Expected::from(ty.as_ref()).kind.check(), ty }
    }
}
