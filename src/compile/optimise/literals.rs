//! Works out in advance what needs no run: integer constants, and arrays of literals.

use crate::compile::ir::{Block, Expr, ExprKind, Program, walk};
use crate::value::Array;

/// For each constant, its value if that is plainly an integer.
pub fn integer_constants(program: &Program) -> Vec<Option<i64>> {
    let mut integers = Vec::with_capacity(program.constants.len());
    for constant in &program.constants {
        integers.push(integer(&constant.value, &integers).filter(|_| constant.ty.is_none()));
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
