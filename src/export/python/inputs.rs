//! Guesses what an undeclared variable is given by `Lire`, from what the program does with it.
//!
//! Python then stops on a line that does not fit the guess, rather than go on with it.

use std::collections::HashSet;

use super::types::{INTEGER, REAL, Sorts};
use crate::compile::ir::{
    Body, Call, Expr, ExprKind, Place, Program, Slot, Stmt, StmtKind, Turns, walk,
};
use crate::value::Comparison;
use crate::value::builtins::Builtin;

/// `None` if it could be anything.
pub fn guess(program: &Program, body: Body, place: &Place, read: &Stmt) -> Option<Sorts> {
    if !place.path.is_empty() {
        return None;
    }
    let mut rest: &[Stmt] = &[];
    let find = |block: &'_ [Stmt]| block.iter().position(|stmt| std::ptr::eq(stmt, read));
    let mut blocks = vec![program.block_of(body)];
    while let Some(block) = blocks.pop() {
        rest = find(block).map_or(rest, |at| &block[at + 1..]);
        blocks.extend(block.iter().flat_map(Stmt::blocks).map(|inner| &**inner));
    }
    let mut uses = Uses { program, seen: HashSet::new(), as_number: false, as_other: false };
    if uses.needs_integer(rest, place.slot) {
        return Some(INTEGER);
    }
    uses.seen.clear();
    uses.survey(body, place.slot);
    (uses.as_number && !uses.as_other).then_some(INTEGER | REAL)
}

struct Uses<'p> {
    program: &'p Program,
    seen: HashSet<(Body, Slot)>,
    as_number: bool,
    as_other: bool,
}

fn is(expr: &Expr, slot: Slot) -> bool {
    matches!(expr.kind, ExprKind::Local(own) if own == slot)
}

/// Whether it is the variable, give or take an integer.
fn is_about(expr: &Expr, slot: Slot) -> bool {
    match &expr.kind {
        ExprKind::Add(it) | ExprKind::Subtract(it) => {
            is(&it.left, slot) && matches!(it.right.kind, ExprKind::Int(_))
        }
        _ => is(expr, slot),
    }
}

/// Whether it is the variable, or a sum or a product that is only a number if the variable is.
fn is_made_of(expr: &Expr, slot: Slot) -> bool {
    match &expr.kind {
        ExprKind::Add(it) | ExprKind::Multiply(it) => {
            is_made_of(&it.left, slot) || is_made_of(&it.right, slot)
        }
        _ => is(expr, slot),
    }
}

impl Uses<'_> {
    /// Whether every run through the block fails unless the variable is a whole number.
    fn needs_integer(&mut self, block: &[Stmt], slot: Slot) -> bool {
        for stmt in block {
            let is_needed = match &stmt.kind {
                StmtKind::Loop(repeated) => match &repeated.turns {
                    Turns::Count { .. } if stmt.exprs().iter().any(|it| is_about(it, slot)) => true,
                    Turns::Repeat { .. } => false,
                    _ => stmt.exprs().iter().any(|expr| self.demands(expr, slot)),
                },
                StmtKind::If { branches, .. } => self.demands(&branches[0].0.expr, slot),
                StmtKind::Switch(switch) => self.demands(&switch.subject, slot),
                StmtKind::Call(call) if self.call_demands(call, slot) => true,
                _ => stmt.exprs().iter().any(|expr| self.demands(expr, slot)),
            };
            let mut may_escape = false;
            walk::visit(std::slice::from_ref(stmt), &mut |inner| {
                may_escape |= matches!(inner.kind, StmtKind::Return(_) | StmtKind::Break)
                    || inner.targets().iter().any(|place| place.slot == slot)
                    || inner.passed().contains(&slot)
            });
            if is_needed || may_escape {
                return is_needed;
            }
        }
        false
    }

    fn demands(&mut self, expr: &Expr, slot: Slot) -> bool {
        let operands = expr.operands();
        let is_whole = match &expr.kind {
            ExprKind::And(both) | ExprKind::Or(both) => return self.demands(&both[0], slot),
            ExprKind::Quotient(_) | ExprKind::Remainder(_) | ExprKind::Extent(..) => {
                operands.iter().any(|operand| is_about(operand, slot))
            }
            ExprKind::Builtin(Builtin::Array, _) => is_about(operands[0], slot),
            ExprKind::Call(call) => self.call_demands(call, slot),
            _ => false,
        };
        is_whole || operands.into_iter().any(|operand| self.demands(operand, slot))
    }

    fn call_demands(&mut self, call: &Call, slot: Slot) -> bool {
        let routine = &self.program.routines[call.routine];
        (0..call.arguments.len()).any(|rank| {
            is(&call.arguments[rank], slot)
                && routine.parameters[rank].ty.is_none()
                && self.seen.insert((Some(call.routine), rank))
                && self.needs_integer(&routine.body, rank)
        })
    }

    /// Notes how the variable is used anywhere, and those that its value goes to.
    fn survey(&mut self, body: Body, slot: Slot) {
        if !self.seen.insert((body, slot)) {
            return;
        }
        walk::visit(self.program.block_of(body), &mut |stmt| {
            let is_here = stmt.exprs().iter().any(|expr| is_made_of(expr, slot));
            match &stmt.kind {
                // What else the other variable is given says nothing of this one.
                StmtKind::Set(place, _) if is_here && self.has_one_source(body, place.slot) => {
                    self.survey(body, place.slot)
                }
                StmtKind::Call(call) => self.passed(call, slot),
                StmtKind::Loop(it) if is_here && matches!(it.turns, Turns::Count { .. }) => {
                    self.as_number = true
                }
                StmtKind::Loop(_) | StmtKind::If { .. } | StmtKind::Switch(_) => {
                    self.as_other |= is_here
                }
                _ => {}
            }
            stmt.exprs()
                .into_iter()
                .for_each(|expr| expr.visit(&mut |expr| self.operation(expr, slot)));
        });
    }

    /// Whether all its stores but one start from its own value, as `reste ← reste - 1` does.
    fn has_one_source(&self, body: Body, slot: Slot) -> bool {
        let mut sources = 0;
        walk::visit(self.program.block_of(body), &mut |stmt| {
            let is_update = matches!(&stmt.kind, StmtKind::Set(_, value)
                if value.operands().first().is_some_and(|first| is(first, slot)));
            sources += stmt.targets().iter().filter(|it| it.slot == slot && !is_update).count()
        });
        sources == 1
    }

    fn passed(&mut self, call: &Call, slot: Slot) {
        let ranks = (0..call.arguments.len()).filter(|&rank| is(&call.arguments[rank], slot));
        ranks.for_each(|rank| self.survey(Some(call.routine), rank));
    }

    fn operation(&mut self, expr: &Expr, slot: Slot) {
        let operands = expr.operands();
        let Some(rank) = operands.iter().position(|operand| is_made_of(operand, slot)) else {
            return;
        };
        let other = operands[operands.len() - 1 - rank].literal();
        let is_number = match &expr.kind {
            ExprKind::Call(call) => return self.passed(call, slot),
            ExprKind::Subtract(_)
            | ExprKind::Divide(_)
            | ExprKind::Quotient(_)
            | ExprKind::Remainder(_)
            | ExprKind::Power(_)
            | ExprKind::Negate(_)
            | ExprKind::Extent(..) => true,
            ExprKind::Multiply(_) if operands.iter().all(|operand| is(operand, slot)) => true,
            ExprKind::Multiply(_) if other.as_ref().is_some_and(|it| it.to_whole().is_none()) => {
                true
            }
            ExprKind::Compare(Comparison::Equal | Comparison::NotEqual, _) => match other {
                Some(value) if !value.is_number() => false,
                _ => return,
            },
            ExprKind::Compare(..) if let Some(value) = other => value.is_number(),
            ExprKind::Index(_) if rank == 0 => false,
            ExprKind::Not(_) | ExprKind::And(_) | ExprKind::Or(_) => false,
            ExprKind::Builtin(builtin, _) => match builtin {
                Builtin::Abs
                | Builtin::SquareRoot
                | Builtin::Ln
                | Builtin::Log2
                | Builtin::Log10
                | Builtin::Exp
                | Builtin::Sin
                | Builtin::Cos
                | Builtin::Tan
                | Builtin::Floor
                | Builtin::Ceiling
                | Builtin::Round
                | Builtin::Power
                | Builtin::Random => true,
                Builtin::Length
                | Builtin::IsEmpty
                | Builtin::Uppercase
                | Builtin::Lowercase
                | Builtin::Split
                | Builtin::CodePoint => false,
                _ => return,
            },
            _ => return,
        };
        *(if is_number { &mut self.as_number } else { &mut self.as_other }) = true;
    }
}
