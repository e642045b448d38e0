//! Statements and tests.

use super::Translator;
use super::code::{Code, Level};
use super::declarations::is_pure;
use super::expressions::DEEPEST_TREE;
use super::types::*;
use crate::base::diagnostic::Untranslatable;
use crate::base::source::Span;
use crate::compile::ir::{Expr, ExprKind, Label, Slot, Stmt, StmtKind, Switch};
use crate::syntax::command::Command;
use crate::value::{Comparison, Value};

/// CPython compiles no more loops inside each other, and hardly more blocks.
const DEEPEST_LOOPS: usize = 20;
const DEEPEST_BLOCKS: usize = 90;

/// What a branch asks.
enum Test<'p> {
    Condition(&'p Expr),
    Labels(&'p [Label], &'p Expr, Code),
}

impl<'p> Translator<'p> {
    pub(super) fn block(&mut self, mut block: &'p [Stmt]) {
        while let [stmt, rest @ ..] = block {
            block = rest;
            if matches!(stmt.kind, StmtKind::Constant(id) if self.early.contains(&id)) {
                continue;
            }
            self.page.reach(stmt.span.start);
            self.passes_var_here = !stmt.passed().is_empty()
                || stmt.exprs().iter().any(|it| it.any(|kind| matches!(kind, ExprKind::Keep(..))));
            if self.passes_var_here {
                self.facts.forget(stmt, false);
            }
            let facts = self.facts.clone();
            match (&stmt.kind, rest.first().map(|next| &next.kind)) {
                (StmtKind::Declare(slot, ty), next) => {
                    let is_replacing = next.is_some_and(|next| replaces(next, *slot));
                    self.declaration(*slot, ty.as_ref(), is_replacing)
                }
                (StmtKind::Yield(_), Some(StmtKind::Return(_))) => {
                    self.statement(stmt);
                    block = &rest[1..];
                }
                _ => self.statement(stmt),
            }
            if self.passes_var_here {
                self.facts = facts;
            }
            self.facts.forget(stmt, true);
            if let (StmtKind::Set(place, value) | StmtKind::Assign(place, value), false) =
                (&stmt.kind, self.passes_var_here)
            {
                let lows = self.types.at(place, 0).0.flat().lows;
                let low = lows.first().copied().unwrap_or(1).max(i64::MIN + 1);
                self.facts.note_store(place, value, low);
            }
        }
    }

    fn statement(&mut self, stmt: &'p Stmt) {
        if self.page.depth > DEEPEST_BLOCKS
            || stmt.blocks().len() > DEEPEST_TREE
            || (matches!(stmt.kind, StmtKind::Loop(_)) && self.loops == DEEPEST_LOOPS)
        {
            self.refuse(Untranslatable::Nesting, stmt.span);
            return;
        }
        match &stmt.kind {
            StmtKind::Define(place, extent @ Expr { kind: ExprKind::Extent(..), .. })
                if self.is_size_in_place(place.slot, extent) => {}
            StmtKind::Set(place, Expr { kind: ExprKind::Call(call), .. })
                if !self.returned[call.routine].is_empty()
                    && place.ty.is_none()
                    && !call.arguments.iter().any(|it| passes_and_names(it, place.slot)) =>
            {
                let name = self.variable(place.slot);
                self.returning_call(call, name)
            }
            StmtKind::Set(place, value)
            | StmtKind::Assign(place, value)
            | StmtKind::Define(place, value) => self.assignment(place, value),
            StmtKind::AssignSeveral(places, values) => self.assign_several(places, values),
            StmtKind::Call(call) => self.call_alone(call),
            StmtKind::Change(it @ Expr { kind: ExprKind::Shared(..), .. }) => self.shared_alone(it),
            StmtKind::Change(change) => self.change_alone(change),
            StmtKind::Command(Command::Assert, values) => {
                let condition = self.expr(&values[0]);
                self.page.line(format!("assert {condition}"))
            }
            StmtKind::Draw(builtin, values) => self.draw(*builtin, values, stmt.span),
            StmtKind::Read(places, asked) => self.read(places, *asked, stmt),
            StmtKind::Write { items, newline } => self.write(items, *newline, None),
            StmtKind::Return(value) => self.give_back(value.as_ref()),
            StmtKind::Yield(value) => self.give_back(Some(value)),
            StmtKind::Break => self.page.line("break"),
            StmtKind::If { branches, otherwise } => {
                let branches =
                    branches.iter().map(|(test, block)| (Test::Condition(&test.expr), &**block));
                let starts = [stmt.span].into_iter().chain(self.dividers(stmt.span)).collect();
                self.branches(branches.collect(), otherwise, starts, stmt)
            }
            StmtKind::Switch(switch) => self.switch(switch, stmt),
            StmtKind::Loop(repeated) => self.repetition(repeated, stmt),
            StmtKind::Declare(slot, ty) => self.declaration(*slot, ty.as_ref(), false),
            StmtKind::Constant(id) => self.constant(*id),
            StmtKind::Show(_) | StmtKind::Fail(_) => {
                _ = self.refuse(Untranslatable::Mistake, stmt.span)
            }
        }
    }

    /// The later branches of a block, then its closer.
    fn dividers(&self, header: Span) -> Vec<Span> {
        self.written.module.dividers.get(&header.start).cloned().unwrap_or_default()
    }

    pub(super) fn closer(&self, header: Span) -> Option<Span> {
        self.dividers(header).pop()
    }

    /// Writes a block one level further in, with the comments that come before its `closer`.
    pub(super) fn indented(&mut self, closer: Option<Span>, write: impl FnOnce(&mut Self)) {
        let (count, facts) = (self.page.count, self.facts.clone());
        self.page.depth += 1;
        write(self);
        closer.into_iter().for_each(|closer| self.page.reach(closer.start));
        if self.page.count == count {
            self.page.line("pass");
        }
        self.page.depth -= 1;
        // What is said beside a closer holds after the block.
        self.page.settle();
        self.facts = facts;
    }

    /// `starts` are those of the branches, then of the closer.
    fn branches(
        &mut self,
        branches: Vec<(Test<'p>, &'p [Stmt])>,
        otherwise: &'p [Stmt],
        starts: Vec<Span>,
        stmt: &Stmt,
    ) {
        let (depth, count, passes_var) = (self.page.depth, branches.len(), self.passes_var_here);
        // Only the first test is sure to be made.
        let mut facts = None;
        let closer = starts.last().copied();
        for (rank, (test, block)) in branches.into_iter().enumerate() {
            starts.get(rank).into_iter().for_each(|start| self.page.reach(start.start));
            let needs_lines = matches!(test, Test::Condition(expr) if self.needs_lines(expr));
            if rank > 0 && needs_lines {
                self.page.line("else:");
                self.page.depth += 1;
            }
            let test = self.test(test);
            self.page
                .line(format!("{} {test}:", if rank > 0 && !needs_lines { "elif" } else { "if" }));
            if passes_var {
                self.facts.forget(stmt, false);
            }
            facts.get_or_insert_with(|| self.facts.clone());
            let is_last = rank + 1 == count && otherwise.is_empty();
            self.indented(if is_last { closer } else { None }, |this| this.block(block));
        }
        if count == 0 {
            self.block(otherwise);
        } else if !otherwise.is_empty() {
            starts.get(count).into_iter().for_each(|start| self.page.reach(start.start));
            self.page.line("else:");
            self.indented(closer, |this| this.block(otherwise));
        }
        (self.page.depth, self.passes_var_here) = (depth, passes_var);
        self.facts = facts.unwrap_or_default();
    }

    fn test(&mut self, test: Test<'p>) -> Code {
        match test {
            Test::Condition(expr) => self.expr(expr),
            Test::Labels(labels, subject, code) => {
                let facts = self.facts.clone();
                let tests = labels.iter().map(|label| self.label(label, subject, &code));
                let any = tests.reduce(|all, next| all.binary("or", &next));
                self.facts = facts;
                any.unwrap_or(Code::atom("False"))
            }
        }
    }

    fn label(&mut self, label: &'p Label, subject: &Expr, code: &Code) -> Code {
        let ends = Vec::from_iter([&label.value].into_iter().chain(&label.up_to));
        if ends.iter().any(|it| self.needs_lines(it)) {
            return self.refuse(Untranslatable::ChangingCase, label.value.span);
        }
        let low = self.expr(&label.value);
        let Some(high) = &label.up_to else {
            return match (label.comparison, subject.literal()) {
                (None, _) => low,
                (Some(Comparison::Equal), Some(Value::True))
                    if self.types.of(&label.value).is(BOOLEAN) =>
                {
                    low
                }
                (Some(comparison), _) => {
                    self.comparison(comparison, [code.clone(), low], [subject, &label.value], true)
                }
            };
        };
        let all =
            |sorts| [subject, &label.value, high].iter().all(|it| self.types.of(it).is(sorts));
        let (is_ordered, high_code) =
            ((all(NUMBER) || all(TEXT)) && is_pure(high), self.expr(high));
        if !is_ordered {
            return self.helper("est_entre", [low, code.clone(), high_code]);
        }
        let chain = [&low, code, &high_code].map(|it| it.within(Level::Sum)).join(" <= ");
        Code::new(chain, Level::Comparison)
    }

    fn switch(&mut self, switch: &'p Switch, stmt: &'p Stmt) {
        let mut code = self.expr(&switch.subject);
        if !is_pure(&switch.subject) || self.passes_var_here {
            code = self.kept("choix", &code);
        }
        let cases = switch
            .cases
            .iter()
            .map(|(labels, block)| (Test::Labels(labels, &switch.subject, code.clone()), &**block));
        self.branches(cases.collect(), &switch.otherwise, self.dividers(stmt.span), stmt)
    }
}

/// Whether a statement gives a variable a value, and needs none that it had.
fn replaces(stmt: &StmtKind, slot: Slot) -> bool {
    match stmt {
        StmtKind::Set(place, value) => {
            place.slot == slot && !value.passes_var() && !value.mentions(slot)
        }
        StmtKind::Read(places, _) => places[0].slot == slot && places[0].path.is_empty(),
        _ => false,
    }
}

fn passes_and_names(expr: &Expr, slot: Slot) -> bool {
    expr.passes_var() && expr.mentions(slot)
}
