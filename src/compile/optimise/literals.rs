//! Works out in advance what needs no run: constant numbers, and arrays of literals.

use crate::compile::ir::{Block, Expr, ExprKind, Program, StmtKind, walk};
use crate::value::{self, Array, Kind, Leaf, Value, builtins};

/// For each constant, its value if that is plainly a number and is known before any step.
/// Another may be evaluated above its line, which an observer sees.
pub fn constant_numbers(program: &Program) -> Vec<Option<Value>> {
    let mut numbers = vec![None; program.constants.len()];
    for stmt in &program.main {
        match stmt.kind {
            StmtKind::Declare(..) => {}
            StmtKind::Constant(id) if !program.constants[id].value.any(ExprKind::may_vary) => {
                let constant = &program.constants[id];
                numbers[id] = number(&constant.value, &numbers).filter(|value| {
                    let own = if value.as_int().is_some() { Leaf::Integer } else { Leaf::Real };
                    constant.ty.as_ref().is_none_or(|ty| ty.kind == Kind::of(own))
                });
            }
            _ => break,
        }
    }
    numbers
}

/// Its value, if that is a small integer or a real that needs no run.
pub fn number(expr: &Expr, constants: &[Option<Value>]) -> Option<Value> {
    use ExprKind::*;
    let value = match &expr.kind {
        Constant(id) => constants.get(*id)?.clone(),
        Negate(operand) => value::negate(&number(operand, constants)?).ok(),
        Add(pair) | Subtract(pair) | Multiply(pair) | Divide(pair) | Quotient(pair)
        | Power(pair) => pair
            .operator
            .at_sight(&number(&pair.left, constants)?, &number(&pair.right, constants)?),
        _ if let Some([letter]) = expr.calls(builtins::Builtin::CodePoint) => {
            let Value::Char(letter) = letter.literal()? else { return None };
            Some(Value::Int(u32::from(letter.get()).into()))
        }
        _ => expr.literal(),
    };
    value.filter(|value| matches!(value, Value::Int(_) | Value::Real(_)))
}

pub struct Folder {
    pub numbers: Vec<Option<Value>>,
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

    fn number(&self, expr: &Expr) -> Option<ExprKind> {
        let value = number(expr, &self.numbers)?;
        Some(value.into_int().map_or_else(ExprKind::Literal, ExprKind::Int))
    }

    fn literal(&self, expr: &Expr) -> Option<ExprKind> {
        match &expr.kind {
            ExprKind::Constant(_) => self.number(expr),
            ExprKind::Negate(operand) if operand.literal().is_some() => self.number(expr),
            // Built once, and shared by every evaluation.
            ExprKind::Array(items) => {
                let cells = items.iter().map(Expr::literal).collect::<Option<_>>()?;
                Some(ExprKind::Literal(Array::new(cells, self.first_index).ok()?.into()))
            }
            ExprKind::Extent(low, last) => {
                let bound = |expr: &Expr| number(expr, &self.numbers)?.as_int();
                let low = low.as_deref().map_or(Some(None), |low| bound(low).map(Some))?;
                Array::of_bounds(low, bound(last)?, self.first_index).ok().map(ExprKind::Literal)
            }
            _ => None,
        }
    }
}
