//! The loops.

use super::Translator;
use super::code::{Code, Level};
use super::declarations::{converts_to, is_pure};
use super::inference::elements;
use super::types::*;
use crate::compile::ir::{Expr, Loop, Place, Stmt, Turns};

impl<'p> Translator<'p> {
    pub(super) fn repetition(&mut self, repeated: &'p Loop, stmt: &'p Stmt) {
        self.facts.forget(stmt, true);
        self.loops += 1;
        let (closer, passes_var) = (Some(repeated.closer), self.passes_var_here);
        let leave_unless = |this: &mut Self, test: &'p Expr, holds: bool| {
            let test = this.condition(test, !holds);
            this.page.line(format!("if {test}:"));
            this.indented(None, |this| this.page.line("break"));
        };
        match &repeated.turns {
            Turns::Count { counter, from, to, step, .. } => {
                let range = self.range(from, to, step.as_ref());
                self.for_loop(counter, (range, INTEGER.into()), repeated, stmt)
            }
            Turns::Each { element, over } => {
                let (mut code, ty) = (self.expr(over), self.types.of(over));
                if ty.keys().may_be(ODD_KEY) {
                    code = Code::call("map", [Code::atom(self.support.need("depuis_cle")), code]);
                }
                self.for_loop(element, (code, elements(&ty)), repeated, stmt)
            }
            Turns::While(test) if !self.needs_lines(test) => {
                let test = self.expr(test);
                self.page.line(format!("while {test}:"));
                self.facts.forget(stmt, false);
                self.indented(closer, |this| this.block(&repeated.body))
            }
            Turns::While(test) => {
                self.page.line("while True:");
                self.indented(closer, |this| {
                    leave_unless(this, test, true);
                    this.facts.forget(stmt, false);
                    this.block(&repeated.body)
                })
            }
            Turns::Repeat { condition, goes_on_if } => {
                self.page.line("while True:");
                self.indented(None, |this| {
                    this.block(&repeated.body);
                    this.page.reach(repeated.closer.start);
                    leave_unless(this, condition, *goes_on_if)
                })
            }
        }
        (self.loops, self.passes_var_here) = (self.loops - 1, passes_var);
    }

    fn for_loop(
        &mut self,
        variable: &'p Place,
        (over, ty): (Code, Type),
        repeated: &'p Loop,
        stmt: &'p Stmt,
    ) {
        let name = self.path(variable, &[]);
        self.page.line(format!("for {name} in {over}:"));
        self.facts.forget(stmt, true);
        self.indented(Some(repeated.closer), |this| {
            if converts_to(&ty, variable.ty.as_ref()) {
                this.assign(variable, name, &ty, true);
            }
            this.facts.note_turn(stmt);
            this.block(&repeated.body)
        })
    }

    fn range(&mut self, from: &'p Expr, to: &'p Expr, step: Option<&'p Expr>) -> Code {
        let bounds = Vec::from_iter([from, to].into_iter().chain(step));
        // The step is written twice, and before the end.
        let is_kept = step
            .is_some_and(|step| step.literal().is_none() && !bounds.iter().all(|it| is_pure(it)));
        let keep = |bound: &&'p Expr| {
            let code = self.expr(bound);
            self.kept("borne", &code)
        };
        let codes =
            if is_kept { bounds.iter().map(keep).collect() } else { self.operands(bounds.clone()) };
        let last = codes[1].clone();
        let mut codes = Vec::from_iter(
            codes.into_iter().zip(&bounds).map(|(code, it)| self.as_whole(code, it)),
        );
        if self.types.of(to).may_be(REAL) {
            codes[1] = match codes.get(2) {
                Some(step) => self.helper("derniere_valeur", [last, step.clone()]),
                None => self.helper("en_entier", [last]),
            };
        }
        codes[1] = match codes.get(2).map(|step| (step, step.as_integer())) {
            None | Some((_, Some(0..))) => codes[1].plus(1),
            Some((_, Some(_))) => codes[1].plus(-1),
            Some((step, None)) => {
                let sign = format!("1 if {} else -1", step.binary(">", &Code::integer(0)));
                codes[1].binary("+", &Code::new(sign, Level::Choice))
            }
        };
        if codes.len() == 2 && codes[0].as_integer() == Some(0) {
            codes.remove(0);
        }
        Code::call("range", codes)
    }
}
