//! What the resolver has made of the forms that could be read several ways, such as `t(i)`.

use std::collections::{HashMap, HashSet};

use crate::base::french::fold;
use crate::base::source::Span;
use crate::compile::ir::{Expr, ExprKind, Stmt, StmtKind, walk};
use crate::run::Written;
use crate::value::builtins::Builtin;

pub struct Meanings<'f> {
    /// The outermost at each place.
    exprs: HashMap<Span, &'f Expr>,
    stmts: HashMap<Span, Vec<&'f Stmt>>,
    /// The program's own names, without case or accents.
    routines: HashSet<String>,
    others: HashSet<String>,
}

impl<'f> Meanings<'f> {
    pub fn new(Written { program, .. }: Written<'f>) -> Self {
        let (mut exprs, mut stmts) = (HashMap::new(), HashMap::<_, Vec<_>>::new());
        program.visit_exprs(&mut |expr| _ = exprs.entry(expr.span).or_insert(expr));
        for body in program.bodies() {
            walk::visit(body, &mut |stmt| stmts.entry(stmt.span).or_default().push(stmt));
        }
        let variables = program.routines.iter().flat_map(|routine| &routine.variables);
        let others = (variables.chain(&program.variables).filter_map(|it| it.name.as_ref()))
            .chain(program.constants.iter().filter_map(|constant| constant.name.as_ref()))
            .chain(program.records.iter().map(|record| &record.layout.name));
        let routines = program.routines.iter().map(|routine| fold(&routine.name)).collect();
        Self { exprs, stmts, routines, others: others.map(|name| fold(name)).collect() }
    }

    pub fn expr(&self, span: Span) -> Option<&'f ExprKind> {
        self.exprs.get(&span).map(|expr| &expr.kind)
    }

    pub fn stmts(&self, span: Span) -> impl Iterator<Item = &'f StmtKind> {
        self.stmts.get(&span).into_iter().flatten().map(|stmt| &stmt.kind)
    }

    /// Whether `x += e` evaluates an index that could not be written twice.
    pub fn shares_an_index(&self, span: Span) -> bool {
        let keeps = |expr: &&Expr| expr.any(|kind| matches!(kind, ExprKind::Keep(..)));
        self.stmts.get(&span).into_iter().flatten().any(|stmt| stmt.exprs().iter().any(keeps))
    }

    pub fn has_routine(&self, name: &str) -> bool {
        self.routines.contains(&fold(name))
    }

    /// Whether a word of the language would be taken for one of the program's own names.
    pub fn hides(&self, word: &str) -> bool {
        self.has_routine(word) || self.others.contains(&fold(word))
    }

    /// The course's name for a built-in, unless the program could hide it.
    pub fn name_of(&self, builtin: &Builtin) -> Option<&'static str> {
        Some(builtin.name()).filter(|name| !self.hides(name))
    }
}
