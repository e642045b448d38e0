//! Sets the definitions before the main program, as Python needs them there.

use super::inference::block_of;
use super::types::{INTEGER, RECORD};
use super::{Translator, names};
use crate::base::diagnostic::Untranslatable;
use crate::base::limits;
use crate::base::source::Span;
use crate::compile::ir::{Expr, ExprKind, Stmt, StmtKind, walk};
use crate::value::Value;

/// Those of an integer that Python agrees to print, and those past which a root or a logarithm may
/// round across a whole number.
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
        self.start_lent_variables();
        let is_late =
            |stmt: &&Stmt| !matches!(stmt.kind, StmtKind::Constant(id) if early.contains(&id));
        self.statements(&Vec::from_iter(self.program.main.iter().filter(is_late)));
        self.page.reach(source.base + source.text.len() as u32);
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

    /// Lifts those of Python's own that this program could reach.
    fn limits(&mut self) -> String {
        let mut lines = String::new();
        let program = self.program;
        let recurs = |id: &usize| {
            program.reached_from(walk::callees(&program.routines[*id].body)).contains(id)
        };
        if self.bodies.iter().flatten().any(recurs) {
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

    /// Whether an integer could get that many digits: by a power, by a product that feeds itself,
    /// or by sums of variables, given the steps to double enough times.
    fn may_exceed(&self, digits: usize) -> bool {
        let may_add_up = self.written.figure.budget.steps() >= 6 * digits.max(100) as u64;
        let mut found = false;
        let mut look = |expr: &Expr, target: Option<usize>| {
            let is_fed = |side: &&Expr| {
                matches!(side.kind, ExprKind::Call(_))
                    || (target.is_some() && side.variable() == target)
            };
            let operands = expr.operands();
            found |= self.types.of(expr).may_be(INTEGER)
                && match &expr.kind {
                    ExprKind::Power(it) => {
                        !matches!(it.right.kind, ExprKind::Int(small) if small < digits as i64 / 3)
                    }
                    ExprKind::Builtin(builtin, _) => builtin.name() == "Puissance",
                    ExprKind::Multiply(_) => operands.iter().any(is_fed),
                    ExprKind::Add(_) => {
                        may_add_up && operands.iter().all(|it| it.variable().is_some())
                    }
                    ExprKind::Literal(Value::Big(big)) => big.digits() > digits / 4,
                    ExprKind::Int(number) => {
                        number.unsigned_abs().checked_ilog10() >= Some(digits as u32)
                    }
                    _ => false,
                };
        };
        self.program.constants.iter().for_each(|it| it.value.visit(&mut |expr| look(expr, None)));
        for &body in &self.bodies {
            walk::visit(block_of(self.program, body), &mut |stmt| {
                let target = stmt.targets().first().map(|place| place.slot);
                stmt.exprs()
                    .into_iter()
                    .for_each(|expr| expr.visit(&mut |expr| look(expr, target)));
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

    /// Those that need nothing but each other, each after those that it needs.
    fn early_constants(&self) -> Vec<usize> {
        let is_on_top = |id| {
            self.program
                .main
                .iter()
                .any(|it| matches!(it.kind, StmtKind::Constant(own) if own == id))
        };
        let mut early = Vec::new();
        loop {
            let before = early.len();
            for (id, constant) in self.program.constants.iter().enumerate() {
                let must_wait = |kind: &ExprKind| match kind {
                    ExprKind::Constant(other) => !early.contains(other),
                    kind => matches!(kind, ExprKind::Call(_)),
                };
                if constant.is_closed
                    && !early.contains(&id)
                    && is_on_top(id)
                    && !constant.value.any(must_wait)
                {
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
        for (id, constant) in program
            .constants
            .iter()
            .enumerate()
            .filter(|(id, it)| it.is_closed && !early.contains(id))
        {
            let uses = |expr: &&Expr| {
                expr.any(|kind| matches!(kind, ExprKind::Constant(own) if *own == id))
            };
            let mut is_in_a_routine = false;
            for routine in &program.routines {
                walk::visit(&routine.body, &mut |stmt| {
                    is_in_a_routine |= stmt.exprs().iter().any(uses)
                });
            }
            let (mut is_defined, mut is_early) = (false, false);
            walk::visit(&program.main, &mut |stmt| {
                is_defined |= matches!(stmt.kind, StmtKind::Constant(own) if own == id);
                let exprs = if let StmtKind::Constant(other) = stmt.kind {
                    vec![&program.constants[other].value]
                } else {
                    stmt.exprs()
                };
                let calls = matches!(stmt.kind, StmtKind::Call(_))
                    || (!matches!(stmt.kind, StmtKind::Constant(_))
                        && exprs.iter().any(|it| it.any(|kind| matches!(kind, ExprKind::Call(_)))));
                is_early |= !is_defined && (exprs.iter().any(uses) || (is_in_a_routine && calls));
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
        if let Some(field) = renamed.filter(|_| self.support.has_met("en_texte", RECORD)) {
            let span = self.written.figure.sources.first().span(0..0);
            self.refuse(Untranslatable::FieldName(field.clone()), span);
        }
    }
}
