//! Gives a notation its own meanings, in terms that the evaluator already has.

use std::collections::HashSet;

use super::Resolver;
use crate::base::diagnostic::{Edit, NotationProblem, Wording};
use crate::base::french::fold;
use crate::base::source::Span;
use crate::compile::ir::{self, Expr, ExprKind, Place, Slot, Stmt, StmtKind, Turns};
use crate::syntax::ast::{self, Name, Operator};
use crate::syntax::{Hint, Notation};
use crate::value::builtins::Builtin;
use crate::value::{Arithmetic, Comparison, Kind, Leaf, Value};

impl Resolver<'_> {
    fn notation(&self) -> Option<Notation> {
        self.body.routine.as_ref().map_or(self.options.notation, |it| it.text.notation)
    }

    pub(super) fn follows(&self, notation: Notation) -> bool {
        self.notation() == Some(notation)
    }

    pub(super) fn builtin_named(&self, name: &Name) -> Option<Builtin> {
        let synonyms = &self.definitions.synonyms;
        let own = self.notation().filter(|_| synonyms.meaning(&name.text).is_none());
        own.and_then(|notation| notation.builtin(&name.text))
            .or_else(|| synonyms.builtin(&name.text))
    }

    /// Refuses a Tunisian spelling where no notation says which of its meanings it has.
    pub(super) fn check_one_meaning(
        &mut self,
        name: &Name,
        builtin: Builtin,
        arguments: &[ast::Expr],
    ) {
        if self.notation().is_some() || self.definitions.synonyms.meaning(&name.text).is_some() {
            return;
        }
        let written = |at: usize| arguments.get(at).map(|it| self.sources.slice(it.span));
        let meanings = match &*fold(&name.text) {
            // No end can be 1 for every start.
            "sous_chaine" if written(2) != Some("1") => {
                ["son dernier argument est l'indice de la fin, exclue", "c'est une longueur"]
            }
            "pos" if self.options.first_index != 0 => {
                ["le premier indice est 0, et l'absence donne -1", "ce sont 1 et 0"]
            }
            _ => return,
        };
        let (written, meant) = (name.text.to_string(), builtin.name());
        let error = NotationProblem::TwoMeanings { written, meant, meanings }.word();
        let stated = Notation::Tunisia.stated_in(self.sources.of(name.span));
        self.report(error.offering([stated]).offering([Edit::new(name.span, meant)]), name.span);
    }

    /// Notes the variables that Tunisia's functions show to be texts, as their table would.
    pub(super) fn note_texts(&mut self, block: &ast::Block) {
        use Builtin::*;
        let mut texts = HashSet::new();
        ast::visit_exprs(if self.follows(Notation::Tunisia) { block } else { &[] }, &mut |expr| {
            if let Some((function, [first, ..])) = expr.as_call()
                && let ast::ExprKind::Name(name) = &first.kind
                && self.routine_named(function).is_none()
                && let Some(Between | Erase | IsNumber | Number | Length | Uppercase | CodePoint) =
                    self.builtin_named(function)
            {
                texts.insert(name.text.clone());
            }
        });
        self.body.texts = texts;
    }

    pub(super) fn are_texts(&self, targets: &[ast::Expr]) -> bool {
        let scope = &self.body.scope;
        targets.iter().all(|target| {
            matches!(&target.kind, ast::ExprKind::Name(own) if self.body.texts.contains(&own.text)
                && scope.find(&own.text).is_none_or(|slot| scope.locals[slot].ty.is_none()))
        })
    }

    /// The value of an assignment, which AlgoBox rounds.
    pub(super) fn assigned_value(&mut self, value: &ast::Expr) -> Expr {
        let mut value = self.expr(value);
        let is_exact = matches!(value.kind, ExprKind::Int(-999_999..=999_999))
            || value.literal().is_some_and(|value| value.is_text());
        if self.follows(Notation::AlgoBox) && !is_exact {
            value.wrap(|value| ExprKind::Builtin(Builtin::Assigned, Box::new([value])));
        }
        value
    }

    /// In AlgoBox, a number starts at 0 and a text empty.
    pub(super) fn first_value(&mut self, slot: Slot, span: Span) -> Option<Stmt> {
        let is_algobox = self.follows(Notation::AlgoBox);
        let local = &mut self.body.scope.locals[slot];
        let kind = match local.ty.as_ref().filter(|_| is_algobox)?.kind {
            Kind { depth: 0, leaf: Leaf::Real } => ExprKind::Int(0),
            Kind { depth: 0, leaf: Leaf::Text } => ExprKind::Literal(Value::text("").ok()?),
            _ => return None,
        };
        local.has_value = true;
        let place = Place::new(slot, Vec::new(), local.ty.clone(), span);
        Some(Stmt { kind: StmtKind::Define(place, Expr::new(kind, span)), span })
    }

    /// AlgoBox's `POUR` is a test and an increment, so its body may move the counter or the bound.
    /// Only the tests are steps, as in any `Pour`.
    pub(super) fn loose_count(
        &mut self,
        counter: &Name,
        [from, to]: [&ast::Expr; 2],
        body: &ast::Block,
        [span, closer]: [Span; 2],
    ) -> [Stmt; 2] {
        let define = |resolver: &mut Self, value: Expr| Stmt {
            kind: StmtKind::Define(resolver.variable_target(counter), value),
            span,
        };
        let with_counter = |resolver: &mut Self, operator, other: Expr| {
            let counter = Expr::new(resolver.variable(counter), counter.span);
            Expr::new(resolver.binary(operator, [counter, other]), span)
        };
        let (first, last) = (self.expr(from), self.expr(to));
        let start = define(self, first);
        let test = with_counter(self, Operator::Comparison(Comparison::LessOrEqual), last);
        let mut body = self.loop_body(body).into_vec();
        let one = Expr::new(ExprKind::Int(1), counter.span);
        let next = with_counter(self, Operator::Arithmetic(Arithmetic::Add), one);
        body.push(define(self, next));
        let repeated = ir::Loop { turns: Turns::While(test), body: body.into(), span, closer };
        [start, Stmt { kind: StmtKind::Loop(repeated.into()), span }]
    }

    /// AlgoBox's `PAUSE` only waits for a click.
    pub(super) fn is_pause(&self, alone: &ast::Expr) -> bool {
        self.follows(Notation::AlgoBox)
            && alone.as_call().is_some_and(|(name, _)| {
                self.has_hint(name, Hint::NoEffect) && self.routine_named(name).is_none()
            })
    }
}
