//! Resolves statements.

use super::Resolver;
use crate::base::diagnostic::{Edit, NameError, Wording};
use crate::base::limits;
use crate::base::source::Span;
use crate::compile::ir::{self, StmtKind, Turns};
use crate::syntax::{Notation, ast};
use crate::value::Arithmetic;
use crate::value::builtins::Builtin;

impl Resolver<'_> {
    pub(super) fn statements(&mut self, block: &ast::Block) -> ir::Block {
        let mut resolved = Vec::with_capacity(block.len());
        self.body.blocks += 1;
        for (index, stmt) in block.iter().enumerate() {
            self.declare_arrays_for(stmt, &block[..index], &mut resolved);
            self.statement(stmt, &mut resolved);
        }
        self.body.blocks -= 1;
        resolved.into()
    }

    fn statement(&mut self, stmt: &ast::Stmt, out: &mut Vec<ir::Stmt>) {
        let span = stmt.span;
        let kind = match &stmt.kind {
            ast::StmtKind::Assign(target, value) => self.assignment(target, value, span, out),
            ast::StmtKind::Update(target, operator, operand) => {
                self.update(target, *operator, operand)
            }
            ast::StmtKind::AssignSeveral(targets, values) => {
                self.assign_several(targets, values, span)
            }
            ast::StmtKind::Command(command, values) => {
                StmtKind::Command(*command, self.exprs(values))
            }
            ast::StmtKind::Alone(expr) if self.is_pause(expr) => return,
            ast::StmtKind::Alone(expr) => self.alone(expr),
            ast::StmtKind::Read(items)
                if let [file, targets @ ..] = &items[..]
                    && !targets.is_empty()
                    && self.is_file(file) =>
            {
                self.symbols.file_uses.insert(span);
                self.file_input(Builtin::ReadFile, file, targets, span)
            }
            ast::StmtKind::Write { items, newline }
                if items.first().is_some_and(|first| self.is_file(first)) =>
            {
                self.symbols.file_uses.insert(span);
                self.file_output(items, *newline, span)
            }
            ast::StmtKind::Read(targets) => self.input(targets, span, out),
            ast::StmtKind::Write { items, newline } => {
                StmtKind::Write { items: self.exprs(items), newline: *newline }
            }
            ast::StmtKind::Return(values) => {
                out.extend(self.result_by_name());
                self.return_statement(values, span)
            }
            ast::StmtKind::Break => {
                if self.body.loops == 0 {
                    let is_idle = self.errors < limits::ERRORS && self.ends_a_case(span);
                    let mend = is_idle.then(|| Edit::remove(self.sources.of(span), span));
                    self.report(NameError::BreakOutsideLoop.word().mended_by(mend), span);
                }
                StmtKind::Break
            }
            ast::StmtKind::If { branches, otherwise } => {
                let branch = |(test, block): &(ast::Condition, ast::Block)| {
                    (
                        ir::Condition { expr: self.expr(&test.expr), span: test.span },
                        self.statements(block),
                    )
                };
                StmtKind::If {
                    branches: branches.iter().map(branch).collect(),
                    otherwise: self.statements(otherwise),
                }
            }
            ast::StmtKind::Switch { subject, cases, otherwise } => {
                StmtKind::Switch(Box::new(self.switch(subject, cases, otherwise)))
            }
            ast::StmtKind::Loop(
                ast::Loop::Count { counter, from, to, step: None },
                body,
                closer,
            ) if self.follows(Notation::AlgoBox) => {
                return out.extend(self.loose_count(counter, [from, to], body, [span, *closer]));
            }
            ast::StmtKind::Loop(turns, body, closer) => {
                StmtKind::Loop(Box::new(self.repetition(turns, body, span, *closer)))
            }
            ast::StmtKind::Variables(variables) => {
                return variables
                    .iter()
                    .for_each(|variable| self.declare_variable(variable, span, out));
            }
            ast::StmtKind::Constants(constants) => {
                return constants
                    .iter()
                    .for_each(|constant| self.define_constant(constant, span, out));
            }
            ast::StmtKind::Alias(..) | ast::StmtKind::Record(..) => {
                return self.type_definition(stmt, out);
            }
        };
        out.push(ir::Stmt { kind, span });
    }

    /// `t[Hasard(1, 6)] += 1` draws once: an index is only evaluated again where that changes
    /// nothing.
    fn update(
        &mut self,
        target: &ast::Expr,
        operator: Arithmetic,
        operand: &ast::Expr,
    ) -> StmtKind {
        let (mut read, operand) = (self.expr(target), self.expr(operand));
        let mut place = self.target(target);
        let passed = ir::walk::passed_by([&read, &operand]);
        let acts = read.any(ir::ExprKind::may_act) || operand.any(ir::ExprKind::may_act);
        place.share_indices(&mut read, |index| {
            let may_move = index.variables().iter().any(|slot| passed.contains(slot));
            (may_move || (acts && index.any(ir::ExprKind::may_vary))).then(|| ir::Shared {
                slot: self.body.scope.add_hidden(),
                is_evaluated_again: false,
            })
        });
        if read.any(|kind| matches!(kind, ir::ExprKind::Keep(..))) {
            self.symbols.single_targets.insert(target.span);
        }
        let span = read.span.to(operand.span);
        place.assigned(ir::Expr::new(
            self.binary(ast::Operator::Arithmetic(operator), [read, operand]),
            span,
        ))
    }

    fn return_statement(&mut self, values: &[ast::Expr], span: Span) -> StmtKind {
        match self.body.routine.as_ref().map(|routine| &routine.header) {
            None => {
                let word = values.first().map(|first| Span::new(span.start, first.span.start));
                let shown = word.map(|word| Edit::new(word, "Écrire "));
                let is_sure = is_last(&self.module.main, span) && self.module.errors.is_empty();
                // Before a bracket, the word's end is not known.
                let shown = shown.filter(|edit| !self.sources.slice(edit.span).contains('('));
                // C's `return 0` shows nothing.
                let shown = match values {
                    [only]
                        if self.sources.slice(only.span) == "0"
                            && self.module.main.last().is_some_and(|it| it.span == span) =>
                    {
                        Some(Edit::remove(self.sources.of(span), span))
                    }
                    _ => shown,
                };
                self.report(NameError::ReturnOutsideRoutine.word().with_mend(is_sure, shown), span)
            }
            Some(header) if !header.is_function && !header.is_broken && !values.is_empty() => {
                let word = Span::new(header.span.start, header.name.span.start);
                let error = NameError::ValueFromProcedure { name: header.name.text.clone() };
                self.report(error.word().replacing(word, "Fonction "), span);
            }
            Some(_) => {}
        }
        StmtKind::Return(self.results(values))
    }

    fn repetition(
        &mut self,
        turns: &ast::Loop,
        body: &ast::Block,
        span: Span,
        closer: Span,
    ) -> ir::Loop {
        let turns = match turns {
            ast::Loop::Count { counter, from, to, step } => {
                self.check_last_bound(counter, to, step.is_some());
                self.check_counter(counter, body);
                let (from, to, step) =
                    (self.expr(from), self.expr(to), step.as_ref().map(|step| self.expr(step)));
                // Without a step, `de 2 à n` is often meant to make no turn; `de n à 1` never is,
                // unlike `de i + 1 à 2`.
                let seems_to_descend = step.is_none()
                    && from.literal().is_none()
                    && !matches!(from.kind, ir::ExprKind::Add(_))
                    && matches!(to.kind, ir::ExprKind::Int(0..=2));
                self.check_turns(&from, &to, step.as_ref(), span);
                let counter = self.variable_target(counter);
                self.body.scope.locals[counter.slot].is_counter = true;
                Turns::Count { counter, from, to, step, seems_to_descend }
            }
            ast::Loop::Each { element, over } => {
                let over = self.expr(over);
                let element = self.variable_target(element);
                self.body.scope.locals[element.slot].is_counter = true;
                Turns::Each { element, over }
            }
            ast::Loop::While(condition) => Turns::While(self.expr(&condition.expr)),
            ast::Loop::Repeat { condition, goes_on_if } => {
                let body = self.loop_body(body);
                let turns = Turns::Repeat {
                    condition: self.expr(&condition.expr),
                    goes_on_if: *goes_on_if,
                };
                return ir::Loop { turns, body, span: closer, closer };
            }
        };
        ir::Loop { turns, body: self.loop_body(body), span, closer }
    }

    pub(super) fn loop_body(&mut self, body: &ast::Block) -> ir::Block {
        self.body.loops += 1;
        let body = self.statements(body);
        self.body.loops -= 1;
        body
    }
}

/// Whether nothing of a block can run after the statement at `span`.
fn is_last(block: &ast::Block, span: Span) -> bool {
    block.last().is_some_and(|last| match last.kind {
        ast::StmtKind::Loop(..) => false,
        _ => last.span == span || last.kind.blocks().iter().any(|inner| is_last(inner, span)),
    })
}
