//! Runs statements in order, and chooses between branches.

use super::{Event, Halting, Machine, Reason, StepKind, emit};
use crate::base::source::Span;
use crate::compile::ir::{Block, Condition, ExprKind, Label, Stmt, StmtKind, Switch};
use crate::value::{self, Comparison, Value};

/// How a statement ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Next,
    Break,
    /// The value, if there is one, waits in [`Machine::result`].
    Return,
}

impl<'r, const WATCHED: bool> Machine<'r, WATCHED> {
    pub(super) fn block(&mut self, block: &'r [Stmt]) -> Halting<Flow> {
        self.inline_block(block)
    }

    /// Runs the body of a loop or of a routine, where a native call for each turn would show.
    #[inline(always)]
    pub(super) fn inline_block(&mut self, block: &'r [Stmt]) -> Halting<Flow> {
        let mut statements = block.iter();
        while let Some(stmt) = statements.next() {
            let flow = match &stmt.kind {
                StmtKind::Set(place, value) => {
                    self.step(StepKind::Assign, &stmt.span)?;
                    let value = self.eval(value)?;
                    self.set(place, value)?;
                    continue;
                }
                StmtKind::Assign(place, value) => {
                    self.step(StepKind::Assign, &stmt.span)?;
                    let value = self.eval(value)?;
                    self.assign(place, value)?;
                    continue;
                }
                StmtKind::If { branches, otherwise } => match self.choose(branches, otherwise)? {
                    [] => continue,
                    // The branch takes the place of the block that it ends.
                    chosen if statements.len() == 0 => {
                        statements = chosen.iter();
                        continue;
                    }
                    chosen => self.block(chosen)?,
                },
                StmtKind::Return(value) => {
                    self.step(StepKind::Return, &stmt.span)?;
                    if let Some(value) = value {
                        let value = self.eval(value)?;
                        self.give_back(value, stmt.span)?;
                    }
                    return Ok(Flow::Return);
                }
                StmtKind::Loop(repeated) => match self.repeat(repeated)? {
                    Flow::Next | Flow::Break => continue,
                    Flow::Return => Flow::Return,
                },
                StmtKind::Switch(switch) => self.switch(switch, stmt.span)?,
                StmtKind::Call(call) => self.call_alone(call).map(|()| Flow::Next)?,
                StmtKind::Change(change) => {
                    self.step(StepKind::Assign, &stmt.span)?;
                    self.dispatch(change)?.discard();
                    continue;
                }
                StmtKind::Yield(variable) => self.yield_result(variable).map(|()| Flow::Next)?,
                StmtKind::Declare(slot, ty) => {
                    self.declare(*slot, ty.as_ref(), stmt.span).map(|()| Flow::Next)?
                }
                _ => self.rarer_statement(stmt)?,
            };
            if flow != Flow::Next {
                return Ok(flow);
            }
        }
        Ok(Flow::Next)
    }

    #[inline(always)]
    fn choose(
        &mut self,
        branches: &'r [(Condition, Block)],
        otherwise: &'r Block,
    ) -> Halting<&'r [Stmt]> {
        for (condition, block) in branches {
            self.step(StepKind::Test, &condition.span)?;
            let holds = self.test(&condition.expr)?;
            emit!(self, Event::Test(holds));
            if holds {
                return Ok(block);
            }
        }
        Ok(otherwise)
    }

    /// Kept apart so that the common statements make a small function with a small frame.
    #[inline(never)]
    fn rarer_statement(&mut self, stmt: &'r Stmt) -> Halting<Flow> {
        match &stmt.kind {
            StmtKind::Read(places, kind) => self.read(places, *kind, stmt.span)?,
            StmtKind::AssignSeveral(places, values) => {
                self.step(StepKind::Assign, &stmt.span)?;
                self.assign_several(places, values)?
            }
            StmtKind::Command(command, values) => self.command(*command, values, stmt.span)?,
            StmtKind::Draw(builtin, values) => self.draw(*builtin, values, stmt.span)?,
            StmtKind::Write { items, newline } => self.write(items, *newline, stmt.span)?,
            StmtKind::Break => return self.step(StepKind::Break, &stmt.span).map(|()| Flow::Break),
            StmtKind::Define(place, value) => self.define(place, value)?,
            StmtKind::Constant(id) => self.reach_constant(*id)?,
            StmtKind::Show(expr) => self.show(expr)?,
            StmtKind::Fail(error) => return Err(self.halt(Reason::Failed(error.clone()))),
            StmtKind::Set(..)
            | StmtKind::Assign(..)
            | StmtKind::If { .. }
            | StmtKind::Return(_)
            | StmtKind::Loop(_)
            | StmtKind::Switch(_)
            | StmtKind::Call(_)
            | StmtKind::Change(_)
            | StmtKind::Yield(_)
            | StmtKind::Declare(..) => {
                return self.block(std::slice::from_ref(stmt));
            }
        }
        Ok(Flow::Next)
    }

    #[inline(never)]
    fn switch(&mut self, switch: &'r Switch, span: Span) -> Halting<Flow> {
        self.step(StepKind::Choice, &span)?;
        let subject = self.eval(&switch.subject)?;
        emit!(self, Event::Choice(&subject));
        for (labels, block) in &switch.cases {
            for label in labels {
                if self.matches(&subject, label)? {
                    subject.discard();
                    return self.block(block);
                }
            }
        }
        subject.discard();
        self.block(&switch.otherwise)
    }

    #[inline(always)]
    fn matches(&mut self, subject: &Value, label: &'r Label) -> Halting<bool> {
        let at_most = |small, large| Comparison::LessOrEqual.at_sight(small, large);
        let up_to = label.up_to.as_ref().map(|high| &high.kind);
        let holds = match (label.comparison, &label.value.kind, up_to) {
            (Some(comparison), ExprKind::Literal(value), None) => {
                comparison.at_sight(subject, value)
            }
            (Some(_), ExprKind::Literal(low), Some(ExprKind::Literal(high))) => {
                at_most(low, subject).and_then(|is_above| Some(is_above && at_most(subject, high)?))
            }
            _ => None,
        };
        holds.map_or_else(|| self.evaluate_and_match(subject, label), Ok)
    }

    #[inline(never)]
    fn evaluate_and_match(&mut self, subject: &Value, label: &'r Label) -> Halting<bool> {
        let Some(comparison) = label.comparison else { return self.test(&label.value) };
        let low = self.eval(&label.value)?;
        let Some(high) = &label.up_to else {
            return self.compare_values(comparison, subject, &low, label.value.span);
        };
        let high = self.eval(high)?;
        let is_ordered =
            |small, large| value::order(small, large).is_some_and(|ordering| ordering.is_le());
        Ok(is_ordered(&low, subject) && is_ordered(subject, &high))
    }
}
