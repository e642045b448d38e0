//! Sets the definitions before the main program, as Python needs them there.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::types::{INFINITE, INTEGER, RECORD};
use super::{Translator, names};
use crate::base::diagnostic::Untranslatable;
use crate::base::limits;
use crate::compile::ir::{Expr, ExprKind, Program, Stmt, StmtKind, walk};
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
        let mut parts = self.classes();
        let (early, mut lines) = (self.early_constants(), HashMap::new());
        walk::visit(&self.program.main, &mut |stmt| {
            if let StmtKind::Constant(id) = stmt.kind {
                lines.entry(id).or_insert(stmt.span);
            }
        });
        for &id in &early {
            self.page.floor = u32::MAX;
            lines.get(&id).into_iter().for_each(|span| self.page.reach(span.start));
            self.constant(id);
        }
        parts.push(self.page.take());
        for id in self.bodies.clone().into_iter().flatten() {
            self.routine(id);
            parts.push(self.page.take());
        }
        self.enter(None);
        let source = self.written.figure.sources.first();
        self.early = early.into_iter().collect();
        self.check_late_constants();
        self.page.floor = source.base;
        self.start_unset_variables();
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
        let future = if self.program.records.is_empty() && self.program.targets.is_empty() {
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
        let routines = Vec::from_iter(self.bodies.iter().flatten().copied());
        // Copying, comparing or printing a linked list takes a call for each link.
        let mut records = self.types.fields.iter().enumerate();
        let has_links =
            records.any(|(id, fields)| fields.iter().any(|it| it.flat().records.contains(&id)));
        if has_links || is_recursive(self.program, &routines) {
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
        if self.may_print_beyond_windows() {
            lines +=
                "sys.stdout.reconfigure(encoding=\"utf-8\")  # Windows refuse sinon des signes\n";
        }
        if !lines.is_empty() {
            self.support.need("sys");
        }
        if self.program.calls(|it| matches!(it, Builtin::WriteFile | Builtin::WriteLine)) {
            lines += "# Attention : Python remplace pour de bon un fichier ouvert avec \"w\".\n";
        }
        lines
    }

    /// Whether it may print a character that Windows-1252 lacks, as a redirected output is in that.
    fn may_print_beyond_windows(&self) -> bool {
        let mut found = self.program.uses_files();
        self.program.visit_exprs(&mut |expr| {
            found |= match &expr.kind {
                ExprKind::Literal(value) if let Some(chars) = value.chars() => {
                    encoding_rs::WINDOWS_1252.encode(&String::from_iter(chars.iter())).2
                }
                kind => matches!(kind, ExprKind::Builtin(Builtin::Character, _)),
            }
        });
        found || ["en_texte", "avec_decimales"].iter().any(|it| self.support.has_met(it, INFINITE))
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
                ExprKind::Multiply(_) | ExprKind::Add(_)
                    if sides.iter().all(|it| it.literal().is_none())
                        && expr.any(ExprKind::is_shared) =>
                {
                    true
                }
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

    /// The constants that need nothing but each other, each after those that it needs.
    fn early_constants(&self) -> Vec<usize> {
        let constants = &self.program.constants;
        let needs = Vec::from_iter(constants.iter().map(|it| constants_in([&it.value])));
        let is_fit =
            |&id: &usize| constants[id].is_closed && constants[id].value.inner_calls().is_empty();
        // Those that only need earlier ones come first, in the order of the text.
        let ready = (0..constants.len()).filter(is_fit).filter(|&id| needs[id].is_empty());
        let mut ready = BTreeSet::from_iter(ready);
        let (mut users, mut missing) = (vec![Vec::new(); needs.len()], Vec::new());
        for (id, needed) in needs.iter().enumerate() {
            needed.iter().for_each(|&other| users[other].push(id));
            missing.push(needed.len());
        }
        let mut early = Vec::new();
        while let Some(id) = ready.pop_first() {
            early.push(id);
            for user in users[id].iter().filter(|user| is_fit(user)) {
                missing[*user] -= 1;
                ready.extend((missing[*user] == 0).then_some(*user));
            }
        }
        early
    }

    /// The course evaluates a constant when it is first needed, even above its line.
    fn check_late_constants(&mut self) {
        let program = self.program;
        let (mut defined, mut called, mut used_early) = (HashSet::new(), HashSet::new(), None);
        walk::visit(&program.main, &mut |stmt| {
            let (mut exprs, mut calls) = (stmt.exprs(), stmt.calls());
            if let StmtKind::Constant(id) = stmt.kind {
                defined.insert(id);
                let value = &program.constants[id].value;
                (exprs, calls) = (vec![value], value.inner_calls());
            }
            // A routine that an earlier line calls has already been checked, with fewer defined.
            while let Some(call) = calls.pop() {
                if called.insert(call.routine) {
                    walk::visit(&program.routines[call.routine].body, &mut |inner| {
                        exprs.extend(inner.exprs());
                        calls.extend(inner.calls());
                    });
                }
            }
            let is_late = |id: &usize| {
                program.constants[*id].is_closed
                    && !self.early.contains(id)
                    && !defined.contains(id)
            };
            used_early = used_early.or(constants_in(exprs).into_iter().find(is_late));
        });
        if let Some(id) = used_early {
            self.refuse(Untranslatable::EarlyConstant, program.constants[id].value.span);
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

fn constants_in<'e>(exprs: impl IntoIterator<Item = &'e Expr>) -> BTreeSet<usize> {
    let mut found = BTreeSet::new();
    for expr in exprs {
        expr.visit(&mut |expr| {
            if let ExprKind::Constant(id) = expr.kind {
                found.insert(id);
            }
        });
    }
    found
}

/// Whether a routine may call itself. Those that call none are taken away until circles remain.
fn is_recursive(program: &Program, routines: &[usize]) -> bool {
    let (mut callers, mut callees) = (HashMap::<usize, Vec<usize>>::new(), HashMap::new());
    for &id in routines {
        let own = walk::callees(&program.routines[id].body);
        own.iter().for_each(|&callee| callers.entry(callee).or_default().push(id));
        callees.insert(id, own.len());
    }
    let mut pending = Vec::from_iter(routines.iter().copied().filter(|id| callees[id] == 0));
    while let Some(id) = pending.pop() {
        for caller in callers.remove(&id).unwrap_or_default() {
            let left = callees.entry(caller).or_default();
            *left -= 1;
            pending.extend((*left == 0).then_some(caller));
        }
    }
    callees.values().any(|&left| left > 0)
}
