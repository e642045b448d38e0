//! What is sure to happen on the straight path through a body.

use super::LintedBody;
use crate::base::diagnostic::{Diagnostic, Fault, Forecast, Wording};
use crate::base::source::Span;
use crate::compile::ir::{Expr, ExprKind, Slot, Stmt, StmtKind, Turns, walk};

/// Warns of a variable that is read where nothing can have given it a value.
pub fn early_reads(body: LintedBody, warnings: &mut Vec<Diagnostic>) {
    let variables = body.program.variables_of(body.id);
    let mut is_set: Vec<bool> = variables.iter().map(|variable| variable.name.is_none()).collect();
    is_set[..body.routine().map_or(0, |routine| routine.parameters.len())].fill(true);
    let is_blank = vec![false; variables.len()];
    let mut reads = Reads { is_set, is_blank, in_loops: Vec::new(), early: Vec::new() };
    reads.block(body.block);
    for (slot, read) in reads.early {
        let Some(name) = variables[slot].name.clone() else { continue };
        warnings.push(match body.routine() {
            Some(routine) if variables[slot].is_also_in_main => {
                Fault::MainVariable { name, routine: routine.name.clone() }.at(read).foreseen()
            }
            _ => Forecast::NoValueYet { name: body.sources.excerpt(read) }.at(read),
        });
    }
}

struct Reads {
    /// Whether some path may have given each variable a value.
    is_set: Vec<bool>,
    /// Whether each is an array that was declared, and none of whose cells can have a value.
    is_blank: Vec<bool>,
    /// What the loop around stores into. Only its first turn is known to find those unset.
    in_loops: Vec<Slot>,
    early: Vec<(Slot, Span)>,
}

impl Reads {
    fn block(&mut self, block: &[Stmt]) {
        block.iter().for_each(|stmt| self.statement(stmt));
    }

    fn statement(&mut self, stmt: &Stmt) {
        match &stmt.kind {
            StmtKind::Loop(repeated) => {
                let tests_last = matches!(repeated.turns, Turns::Repeat { .. });
                if !tests_last {
                    self.own_part(stmt);
                    self.may_be_skipped();
                }
                walk::visit(&repeated.body, &mut |inner| self.in_loops.extend(stores(inner)));
                self.block(&repeated.body);
                if tests_last {
                    self.own_part(stmt);
                }
                self.may_be_skipped();
            }
            StmtKind::If { .. } | StmtKind::Switch(_) => {
                surely_evaluated(stmt).into_iter().for_each(|expr| self.expr(expr));
                self.may_be_skipped();
                self.own_part(stmt);
                stmt.blocks().into_iter().for_each(|inner| self.block(inner));
            }
            StmtKind::Yield(_) => {}
            StmtKind::Fail(_) => self.is_set.fill(true),
            _ => self.own_part(stmt),
        }
    }

    /// What follows may first be reached in a later turn.
    fn may_be_skipped(&mut self) {
        for slot in std::mem::take(&mut self.in_loops) {
            self.set(slot);
        }
    }

    fn set(&mut self, slot: Slot) {
        (self.is_set[slot], self.is_blank[slot]) = (true, false);
    }

    fn own_part(&mut self, stmt: &Stmt) {
        // `Lire i, t[i]` and `i, t[i] ← …` store as they go.
        match &stmt.kind {
            StmtKind::Read(..) => {}
            StmtKind::AssignSeveral(_, values) => values.iter().for_each(|expr| self.expr(expr)),
            _ => stmt.exprs().into_iter().for_each(|expr| self.expr(expr)),
        }
        stores(stmt).into_iter().for_each(|slot| self.set(slot));
        if let StmtKind::Declare(slot, Some(ty)) = &stmt.kind {
            self.is_blank[*slot] =
                ty.kind.depth == 1 && !ty.kind.below(1).is_created_by_declaration();
        }
    }

    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            &ExprKind::Local(slot) if !std::mem::replace(&mut self.is_set[slot], true) => {
                self.early.push((slot, expr.span))
            }
            ExprKind::VarArgument(argument) => self.set(argument.place.slot),
            ExprKind::Index(cell)
                if let ExprKind::Local(slot) = cell.base.kind
                    && self.is_blank[slot] =>
            {
                self.expr(&cell.index);
                self.set(slot);
                self.early.push((slot, expr.span));
            }
            ExprKind::And(operands) | ExprKind::Or(operands) => {
                self.expr(&operands[0]);
                self.may_be_skipped();
                self.expr(&operands[1]);
            }
            _ => expr.operands().into_iter().for_each(|operand| self.expr(operand)),
        }
    }
}

/// The variables that a statement may give a value to.
fn stores(stmt: &Stmt) -> Vec<Slot> {
    let mut slots: Vec<Slot> = stmt.targets().iter().map(|place| place.slot).collect();
    if let StmtKind::Declare(slot, Some(ty)) = &stmt.kind
        && ty.kind.is_created_by_declaration()
    {
        slots.push(*slot);
    }
    slots.extend(stmt.passed());
    slots
}

/// The expressions that a statement starts with, whatever its branches.
fn surely_evaluated(stmt: &Stmt) -> Vec<&Expr> {
    match &stmt.kind {
        StmtKind::If { branches, .. } => {
            branches.iter().take(1).map(|(test, _)| &test.expr).collect()
        }
        StmtKind::Switch(switch) => vec![&switch.subject],
        StmtKind::Loop(repeated) if matches!(repeated.turns, Turns::Repeat { .. }) => Vec::new(),
        _ => stmt.exprs(),
    }
}

/// Warns of a routine that calls itself before any way out.
pub fn endless_recursion(body: LintedBody) -> Option<Diagnostic> {
    fn own_call(expr: &Expr, id: usize) -> Option<Span> {
        match &expr.kind {
            ExprKind::Call(call) if call.routine == id => Some(call.span),
            ExprKind::And(operands) | ExprKind::Or(operands) => own_call(&operands[0], id),
            _ => expr.operands().into_iter().find_map(|operand| own_call(operand, id)),
        }
    }
    let (id, routine) = body.id.zip(body.routine())?;
    for stmt in body.block {
        let call = match &stmt.kind {
            StmtKind::Call(call) if call.routine == id => Some(call.span),
            _ => surely_evaluated(stmt).into_iter().find_map(|expr| own_call(expr, id)),
        };
        if let Some(span) = call {
            return Some(Forecast::NoBaseCase { routine: routine.name.clone() }.at(span));
        }
        let mut returns = false;
        walk::visit(std::slice::from_ref(stmt), &mut |inner| {
            returns |= matches!(inner.kind, StmtKind::Return(_))
        });
        if returns {
            break;
        }
    }
    None
}
