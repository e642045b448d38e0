//! Works out in advance what needs no run: integer constants, and arrays of literals.

use crate::compile::ir::{Block, Expr, ExprKind, Program, StmtKind, walk};
use crate::value::Array;

/// For each constant, its value if that is plainly an integer and is known before any step.
/// Another may be evaluated above its line, which an observer sees.
pub fn integer_constants(program: &Program) -> Vec<Option<i64>> {
    let mut integers = vec![None; program.constants.len()];
    for stmt in &program.main {
        match stmt.kind {
            StmtKind::Declare(..) => {}
            StmtKind::Constant(id) if !program.constants[id].value.any(ExprKind::may_vary) => {
                let constant = &program.constants[id];
                integers[id] =
                    integer(&constant.value, &integers).filter(|_| constant.ty.is_none());
            }
            _ => break,
        }
    }
    integers
}

fn integer(expr: &Expr, constants: &[Option<i64>]) -> Option<i64> {
    match &expr.kind {
        ExprKind::Int(number) => Some(*number),
        ExprKind::Constant(id) => *constants.get(*id)?,
        ExprKind::Negate(operand) => integer(operand, constants)?.checked_neg(),
        _ => None,
    }
}

pub struct Folder {
    pub integers: Vec<Option<i64>>,
    pub first_index: i64,
}

impl Folder {
    pub fn fold(&self, body: &mut Block) {
        walk::visit_mut(body, &mut |stmt| {
            stmt.rewrite(&mut |expr| {
                if let Some(literal) = self.literal(expr) {
                    expr.kind = literal;
                }
            });
        });
    }

    fn literal(&self, expr: &Expr) -> Option<ExprKind> {
        match &expr.kind {
            ExprKind::Constant(id) => self.integers.get(*id)?.map(ExprKind::Int),
            ExprKind::Negate(operand) => match operand.kind {
                ExprKind::Int(number) => number.checked_neg().map(ExprKind::Int),
                _ => None,
            },
            // Built once, and shared by every evaluation.
            ExprKind::Array(items) => {
                let cells = items.iter().map(Expr::literal).collect::<Option<_>>()?;
                Some(ExprKind::Literal(Array::new(cells, self.first_index).ok()?.into()))
            }
            _ => None,
        }
    }
}
