//! Ways to go through the resolved tree without naming each kind of node.

use super::{Block, Expr, ExprKind, Select, Stmt, StmtKind};

/// Defines the shared and the mutable way to list an expression's operands from one pattern.
macro_rules! operands {
    ($name:ident, $iter:ident $(, $mutable:tt)?) => {
        /// The expressions directly inside this one, in the order of their evaluation.
        pub fn $name(&$($mutable)? self) -> Vec<&$($mutable)? Expr> {
            use ExprKind::*;
            match &$($mutable)? self.kind {
                Int(_) | Local(_) | Literal(_) | Constant(_) => Vec::new(),
                Field(inner, _) | Negate(inner) | Not(inner) => vec![inner],
                Length(_, inner) | Keep(_, inner) | Extent(None, inner) => vec![inner],
                Extent(Some(low), high) => vec![low, high],
                Array(items) | Builtin(_, items) => items.$iter().collect(),
                Compare(_, pair) | And(pair) | Or(pair) => pair.$iter().collect(),
                Call(call) => call.arguments.$iter().collect(),
                Index(index) => vec![&$($mutable)? index.base, &$($mutable)? index.index],
                // The variable is only looked at once the index is known.
                Cell(index) => vec![&$($mutable)? index.index, &$($mutable)? index.base],
                Add(operation) | Subtract(operation) | Multiply(operation) | Divide(operation)
                | Quotient(operation) | Remainder(operation) | Power(operation) | Join(operation) => {
                    vec![&$($mutable)? operation.left, &$($mutable)? operation.right]
                }
                Lend(loan) => (loan.place.path.$iter())
                    .filter_map(|selector| match &$($mutable)? selector.by {
                        Select::Index(index) => Some(index),
                        Select::Field(_) => None,
                    })
                    .collect(),
            }
        }
    };
}

impl Expr {
    operands!(operands, iter);
    operands!(operands_mut, iter_mut, mut);

    /// Visits this expression and all those inside it.
    pub fn visit<'e>(&'e self, visitor: &mut impl FnMut(&'e Expr)) {
        visitor(self);
        for operand in self.operands() {
            operand.visit(visitor);
        }
    }

    pub fn any(&self, mut is_wanted: impl FnMut(&ExprKind) -> bool) -> bool {
        let mut found = false;
        self.visit(&mut |expr| found |= is_wanted(&expr.kind));
        found
    }
}

impl ExprKind {
    /// Whether this node could give another value, or have an effect, if evaluated again.
    pub fn may_vary(&self) -> bool {
        matches!(self, Self::Call(_)) || matches!(self, Self::Builtin(builtin, _) if builtin.name() == "Hasard")
    }
}

impl Stmt {
    /// The blocks directly inside this statement.
    pub fn blocks(&self) -> Vec<&Block> {
        match &self.kind {
            StmtKind::If { branches, otherwise } => {
                branches.iter().map(|(_, block)| block).chain([otherwise]).collect()
            }
            StmtKind::Switch(switch) => {
                switch.cases.iter().map(|(_, block)| block).chain([&switch.otherwise]).collect()
            }
            StmtKind::Loop(repeated) => vec![&repeated.body],
            _ => Vec::new(),
        }
    }
}

/// Visits the statements of a block and of the blocks inside it, in the order of the text.
pub fn visit<'s>(block: &'s [Stmt], visitor: &mut impl FnMut(&'s Stmt)) {
    for stmt in block {
        visitor(stmt);
        for inner in stmt.blocks() {
            visit(inner, visitor);
        }
    }
}
