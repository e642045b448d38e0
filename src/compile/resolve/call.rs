//! Resolves calls of the program's own routines, and expressions alone on their line.

use std::collections::HashSet;

use super::Resolver;
use super::apply::Callee;
use super::expr::{INVALID, Operand};
use crate::base::diagnostic::{Alone, NameError, Wording};
use crate::base::french::fold;
use crate::base::source::Span;
use crate::compile::ir::shortcut::Dead;
use crate::compile::ir::{Call, Emptied, Expr, ExprKind, StmtKind, VarArgument};
use crate::compile::symbols::Meaning;
use crate::syntax::Hint;
use crate::syntax::ast::{self, Name, Operator};
use crate::value::builtins::Builtin;

impl Resolver<'_> {
    pub(super) fn routine_named(&self, name: &Name) -> Option<usize> {
        self.definitions.routine_ids.get(&*fold(&name.text)).copied()
    }

    pub(super) fn call_for_value(
        &mut self,
        id: usize,
        arguments: &[ast::Expr],
        span: Span,
    ) -> ExprKind {
        let header = &self.definitions.routines[id].header;
        if !header.is_function && !header.is_broken {
            self.report(NameError::ProcedureAsValue { name: header.name.text.clone() }, span);
        }
        ExprKind::Call(self.call(id, arguments, span))
    }

    fn call(&mut self, id: usize, arguments: &[ast::Expr], span: Span) -> Box<Call> {
        self.called.push(id);
        let routine = self.definitions.routines[id].clone();
        let ast::Header { name, parameters, is_broken, .. } = &routine.header;
        if *is_broken {
            self.assume_assigned(arguments);
        } else if arguments.len() != parameters.len() {
            let commas = self.decimal_commas(arguments, |count| count == parameters.len());
            let parameters =
                parameters.iter().map(|parameter| parameter.name.text.clone()).collect();
            let error =
                NameError::Arity { name: name.text.clone(), parameters, given: arguments.len() };
            self.report(commas.unwrap_or(error.word()), span);
        }
        let argument = |(position, argument): (usize, &ast::Expr)| match parameters.get(position) {
            Some(parameter) if self.copied_back.contains(&(id, position)) => self.pass_var(
                argument,
                NameError::ValueAsVarArgument { parameter: parameter.name.text.clone() },
            ),
            _ => self.expr(argument),
        };
        let arguments: Box<[Expr]> = arguments.iter().enumerate().map(argument).collect();
        self.check_var_arguments(&arguments);
        Box::new(Call {
            routine: id,
            arguments,
            may_give_several: false,
            empties_places: false,
            passes_locals_only: false,
            dead: Dead::default(),
            span,
        })
    }

    /// A call that is not understood may give any of its arguments a value.
    pub(super) fn assume_assigned(&mut self, arguments: &[ast::Expr]) {
        for argument in arguments {
            if let ast::ExprKind::Name(name) = &argument.kind
                && matches!(self.operand(name), Operand::Variable)
            {
                let slot = self.body.scope.find_or_add(name);
                self.body.scope.locals[slot].has_value = true;
            }
        }
    }

    /// `refusal` is for an argument that is no place.
    pub(super) fn pass_var(&mut self, argument: &ast::Expr, refusal: NameError) -> Expr {
        let is_function = |name: &Name| {
            let is_variable = self.body.scope.find(&name.text).is_some();
            self.routine_named(name).is_some()
                || (!is_variable
                    && (Builtin::named(&name.text).is_some() || self.own_type(name).is_some()))
        };
        let is_call = matches!(argument.kind, ast::ExprKind::Apply(..))
            && argument.root().is_some_and(is_function);
        if argument.root().is_none() || is_call {
            self.report(refusal, argument.span);
            return self.expr(argument);
        }
        let place = self.target(argument);
        self.body.scope.locals[place.slot].first_read.get_or_insert(argument.span);
        let (emptied, has_two_names) = (Emptied::Never, place.is_shared());
        let passed = VarArgument { place, emptied, is_settled: false, has_two_names };
        Expr::new(ExprKind::VarArgument(Box::new(passed)), argument.span)
    }

    /// Refuses the same whole variable twice.
    fn check_var_arguments(&mut self, arguments: &[Expr]) {
        let mut passed = HashSet::new();
        for argument in arguments {
            if let ExprKind::VarArgument(var_argument) = &argument.kind
                && var_argument.place.whole_variable().is_some_and(|it| !passed.insert(it))
            {
                let name = self.sources.excerpt(var_argument.place.span).into();
                self.report(NameError::VarArgumentTwice { name }, var_argument.place.span);
            }
        }
    }

    /// An expression alone on its line: a call, or in the REPL a value to show.
    pub(super) fn alone(&mut self, expr: &ast::Expr) -> StmtKind {
        let is_shown =
            self.options.is_entry && self.body.routine.is_none() && self.body.blocks == 1;
        let is_applied = matches!(expr.kind, ast::ExprKind::Apply(..));
        let call = expr
            .as_call()
            .filter(|(name, _)| is_applied || self.body.scope.find(&name.text).is_none());
        if let Some((name, arguments)) = call
            && let Some(id) = self.routine_named(name)
        {
            self.refer(name, self.routine_meaning(id));
            let call = self.call(id, arguments, expr.span);
            return if is_shown {
                StmtKind::Show(Expr::new(ExprKind::Call(call), expr.span))
            } else {
                StmtKind::Call(call)
            };
        }
        if let Some((name, arguments)) = call
            && is_applied
            && let Some((change, builtin)) = self.change_named(name, arguments, is_shown)
        {
            self.refer(name, Meaning::Builtin(builtin));
            let changed = Expr::new(self.change(change, builtin, arguments, expr.span), expr.span);
            let has_result = is_shown && change.gives_result();
            return if has_result { StmtKind::Show(changed) } else { StmtKind::Change(changed) };
        }
        // In the REPL, the program's own `couleur(1)` is a value to show.
        let is_own = |(name, arguments): &(&Name, &[ast::Expr])| {
            is_shown
                && matches!(self.callee(name, arguments), Callee::Cell | Callee::Constructor(_))
                || !is_applied && self.constant_named(name).is_some()
        };
        if let Some((name, arguments)) = call.filter(|call| !is_own(call))
            && let Some(action) = (self.drawing(name, arguments, expr.span)).or_else(|| {
                is_applied.then(|| self.shared_statement(name, arguments, expr.span))?
            })
        {
            return action;
        }
        if is_shown || matches!(expr.kind, ast::ExprKind::Error) {
            return StmtKind::Show(self.expr(expr));
        }
        let errors = self.errors;
        let is_unknown = call.is_some_and(|(name, _)| self.is_doubtful(&name.text));
        match call.filter(|_| is_applied) {
            Some((name, arguments)) if matches!(self.callee(name, arguments), Callee::Unknown) => {
                self.unknown_function(name, arguments, expr.span, true)
            }
            _ if is_applied => _ = self.expr(expr),
            _ => {}
        }
        if self.errors == errors && !is_unknown {
            let text = self.sources.excerpt(expr.span);
            let before = self.sources.of(expr.span).line_before(expr.span.start).trim_end();
            let shape = match shape(expr) {
                Alone::Word | Alone::Value { .. } if before.ends_with(';') => Alone::AfterSemicolon,
                shape => shape,
            };
            let has_no_effect = call.is_some_and(|(name, _)| {
                self.has_hint(name, Hint::NoEffect) && self.builtin_named(name).is_none()
            });
            let mend = has_no_effect.then(|| self.commented_out(expr.span));
            self.report(
                NameError::ExpressionAlone { text, shape }.word().mended_by(mend),
                expr.span,
            );
        }
        // An error has been reported, so this never runs.
        StmtKind::Show(Expr::new(INVALID, expr.span))
    }
}

fn shape(expr: &ast::Expr) -> Alone {
    let first_name = |expr: &ast::Expr| expr.root().map(|name| name.text.clone());
    match &expr.kind {
        ast::ExprKind::Name(_) => Alone::Word,
        ast::ExprKind::Binary(Operator::Comparison(_) | Operator::In, ..) => Alone::Comparison,
        ast::ExprKind::Binary(Operator::Arithmetic(_), left, _) => {
            Alone::Value { about: first_name(left) }
        }
        ast::ExprKind::Apply(_, arguments) => {
            Alone::Value { about: arguments.first().and_then(first_name) }
        }
        _ => Alone::Value { about: None },
    }
}
