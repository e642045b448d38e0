//! Sets the definitions before the main program, as Python needs them there.

use super::types::{INTEGER, RECORD};
use super::{Translator, names};
use crate::base::diagnostic::Untranslatable;
use crate::base::limits;
use crate::base::source::Span;
use crate::compile::ir::{Expr, ExprKind, Stmt, StmtKind, walk};
use crate::value::Value;
use crate::value::builtins::Builtin;

/// The digits of an integer that Python will print, and the digits past which a root or a logarithm
/// may round across a whole number.
const PRINTED_DIGITS: usize = 4_300;
const EXACT_DIGITS: usize = 12;

impl<'p> Translator<'p> {
    pub(super) fn file(&mut self) -> String {
        self.outgrows_reals = self.may_exceed(EXACT_DIGITS);
        self.enter(None);
        let mut parts = Vec::from_iter((0..self.program.records.len()).map(|id| self.class(id)));
        let early = self.early_constants();
        for &id in &early {
            self.page.floor = u32::MAX;
            self.constant_line(id).into_iter().for_each(|span| self.page.reach(span.start));
            self.constant(id);
        }
        parts.push(self.page.take());
        for id in self.bodies.clone().into_iter().flatten() {
            self.routine(id);
            parts.push(self.page.take());
        }
        self.enter(None);
        let source = self.written.figure.sources.first();
        self.check_late_constants(&early);
        self.page.floor = source.base;
        self.start_unset_variables();
        self.early = early;
        self.start_drawing();
        self.block(&self.program.main);
        self.end_drawing();
        self.page.reach(source.end());
        parts.push(self.page.take());
        self.check_field_names();
        self.assembled(parts)
    }

    fn assembled(&mut self, parts: Vec<String>) -> String {
        let limits = self.limits();
        let (imports, functions) = self.support.text(self.unset);
        let future = if self.program.records.is_empty() {
            ""
        } else {
            "from __future__ import annotations\n\n"
        };
        let head = [self.page.heading.clone(), format!("{future}{imports}"), limits];
        let mut text = String::new();
        let mut follows_definition = false;
        for part in head.into_iter().chain(functions).chain(parts).filter(|part| !part.is_empty()) {
            let is_definition =
                part.lines().any(|line| line.starts_with("def ") || line.starts_with("class "));
            if !text.is_empty() {
                text += if is_definition || follows_definition { "\n\n" } else { "\n" };
            }
            text.extend([part.trim_end(), "\n"]);
            follows_definition = is_definition;
        }
        text
    }

    /// Lifts Python's own limits that this program could reach.
    fn limits(&mut self) -> String {
        let mut lines = String::new();
        let program = self.program;
        let recurs = |id: &usize| {
            program.reached_from(walk::callees(&program.routines[*id].body)).contains(id)
        };
        // Copying, comparing or printing a linked list takes a call for each link.
        let mut records = self.types.fields.iter().enumerate();
        let has_links =
            records.any(|(id, fields)| fields.iter().any(|it| it.flat().records.contains(&id)));
        if has_links || self.bodies.iter().flatten().any(recurs) {
            // With room for the support functions.
            let calls = limits::CALLS + 100;
            lines += &format!(
                "sys.setrecursionlimit({calls})  # Python s'arrête sinon à 1000 appels en cours\n"
            );
        }
        if self.may_exceed(PRINTED_DIGITS) {
            lines +=
                "sys.set_int_max_str_digits(0)  # Python n'écrit sinon pas plus de 4300 chiffres\n";
        }
        if !lines.is_empty() {
            self.support.need("sys");
        }
        lines
    }

    /// Whether an integer could get that many digits: by a power, or by a product or a sum of
    /// variables that a loop or a routine may feed with itself.
    fn may_exceed(&self, digits: usize) -> bool {
        let mut found = false;
        let mut look = |expr: &Expr, stmt: Option<&Stmt>| {
            let targets = stmt.map_or(&[][..], Stmt::targets);
            let is_target =
                |side: &&Expr| targets.iter().any(|it| Some(it.slot) == side.variable());
            let sides = expr.operands();
            let is_large = match &expr.kind {
                ExprKind::Power(it) => {
                    !matches!(it.right.kind, ExprKind::Int(small) if small < digits as i64 / 3)
                }
                ExprKind::Builtin(builtin, _) => *builtin == Builtin::Power,
                ExprKind::Literal(Value::Big(big)) => big.digits() > digits / 4,
                ExprKind::Int(number) => {
                    number.unsigned_abs().checked_ilog10() >= Some(digits as u32)
                }
                _ if stmt.is_none() => false,
                ExprKind::Multiply(_) => {
                    sides.iter().any(|it| is_target(it) || matches!(it.kind, ExprKind::Call(_)))
                        || sides.iter().all(|it| it.variable().is_some())
                }
                // `total ← total + x` cannot double at each turn, as Fibonacci's sum can.
                ExprKind::Add(_) => {
                    let own = sides.iter().filter(|it| is_target(it)).count();
                    sides.iter().all(|it| it.variable().is_some())
                        && !targets.is_empty()
                        && own != 1
                        && stmt.iter().flat_map(|it| it.exprs()).any(|it| std::ptr::eq(it, expr))
                }
                _ => false,
            };
            found |= is_large && self.types.of(expr).may_be(INTEGER);
        };
        self.program.constants.iter().for_each(|it| it.value.visit(&mut |expr| look(expr, None)));
        for &body in &self.bodies {
            let mut repeated_until = if body.is_some() { u32::MAX } else { 0 };
            walk::visit(self.program.block_of(body), &mut |stmt| {
                if let StmtKind::Loop(repeated) = &stmt.kind {
                    repeated_until = repeated_until.max(repeated.closer.end);
                }
                let repeated = (stmt.span.start < repeated_until).then_some(stmt);
                stmt.exprs().into_iter().for_each(|it| it.visit(&mut |expr| look(expr, repeated)));
            });
        }
        found
    }

    fn constant_line(&self, id: usize) -> Option<Span> {
        let mut found = None;
        walk::visit(&self.program.main, &mut |stmt| {
            found = found
                .or(matches!(stmt.kind, StmtKind::Constant(own) if own == id).then_some(stmt.span))
        });
        found
    }

    /// The constants that need nothing but each other, each after those that it needs.
    fn early_constants(&self) -> Vec<usize> {
        let mut early = Vec::new();
        loop {
            let before = early.len();
            for (id, constant) in self.program.constants.iter().enumerate() {
                let must_wait = |kind: &ExprKind| match kind {
                    ExprKind::Constant(other) => !early.contains(other),
                    kind => matches!(kind, ExprKind::Call(_)),
                };
                if constant.is_closed && !early.contains(&id) && !constant.value.any(must_wait) {
                    early.push(id);
                }
            }
            if early.len() == before {
                return early;
            }
        }
    }

    /// The course evaluates a constant when it is first needed, even above its line.
    fn check_late_constants(&mut self, early: &[usize]) {
        let program = self.program;
        let constants = program.constants.iter().enumerate();
        for (id, constant) in constants.filter(|(id, it)| it.is_closed && !early.contains(id)) {
            let uses = |expr: &&Expr| {
                expr.any(|kind| matches!(kind, ExprKind::Constant(own) if *own == id))
            };
            let is_used_by = |&routine: &usize| {
                let mut found = false;
                walk::visit(&program.routines[routine].body, &mut |stmt| {
                    found |= stmt.exprs().iter().any(uses)
                });
                found
            };
            let (mut is_defined, mut is_early) = (false, false);
            walk::visit(&program.main, &mut |stmt| {
                is_defined |= matches!(stmt.kind, StmtKind::Constant(own) if own == id);
                let (exprs, calls) = match stmt.kind {
                    _ if is_defined => return,
                    StmtKind::Constant(other) => {
                        let value = &program.constants[other].value;
                        (vec![value], value.inner_calls())
                    }
                    _ => (stmt.exprs(), stmt.calls()),
                };
                let reached = program.reached_from(calls.iter().map(|call| call.routine).collect());
                is_early |= exprs.iter().any(uses) || reached.iter().any(is_used_by);
            });
            if is_early {
                self.refuse(Untranslatable::EarlyConstant, constant.value.span);
            }
        }
    }

    /// A record prints with the names that its fields have in Python.
    fn check_field_names(&mut self) {
        let mut fields = self.program.records.iter().flat_map(|record| &record.layout.fields);
        let renamed = fields.find(|field| names::field(field).trim_end_matches('_') != &***field);
        if let Some(field) = renamed
            && self.support.has_met("en_texte", RECORD)
        {
            let span = self.written.figure.sources.first().span(0..0);
            self.refuse(Untranslatable::FieldName(field.clone()), span);
        }
    }
}
