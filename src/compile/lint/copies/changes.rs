//! Lists the changes that a body makes to its copies, and says what each is a copy of.

use std::collections::HashMap;

use super::{Facts, LintedBody};
use crate::base::source::Span;
use crate::compile::ir::{Expr, ExprKind, Loop, Place, Select, Slot, Stmt, StmtKind, Turns};
use crate::value::builtins;

pub struct Change<'p> {
    pub stmt: &'p Stmt,
    pub place: &'p Place,
    pub origin: Origin,
    pub how: How,
    /// The variable, cell or field whose value it takes.
    pub source: Option<&'p Expr>,
}

/// What a variable shares its value with, in the text above a change.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Parameter,
    /// `Pour chaque x dans t`, with the span of `t`.
    Element(Span),
    /// `x ← t`.
    TakenFrom(Span),
    /// `x ← t[i]`.
    PartOf(Span),
    /// `t[i] ← x`, or `Ajouter(t, x)`.
    StoredIn(Span),
    /// `t ← x`.
    AlsoNamed(Span),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum How {
    Assignment,
    /// `p ← p.suivant`.
    Walk,
    Input,
    Builtin(builtins::Change),
    VarArgument,
}

impl Change<'_> {
    /// Whether it gives the whole variable another value.
    pub fn replaces(&self) -> bool {
        self.place.path.is_empty() && matches!(self.how, How::Assignment | How::Walk | How::Input)
    }
}

/// In the order of the text. The changes to `var` parameters are among them.
pub fn list<'p>(body: LintedBody<'p>, facts: &[Facts]) -> Vec<Change<'p>> {
    let parameters = body.routine().map_or(0, |routine| routine.parameters.len());
    let mut lister =
        Lister { facts, parameters, origins: HashMap::new(), changes: Vec::new(), depth: 0 };
    lister.block(body.block);
    lister.changes
}

struct Lister<'p, 'f> {
    facts: &'f [Facts],
    parameters: usize,
    origins: HashMap<Slot, Origin>,
    changes: Vec<Change<'p>>,
    /// How many loops are around.
    depth: usize,
}

impl<'p> Lister<'p, '_> {
    fn block(&mut self, block: &'p [Stmt]) {
        for stmt in block {
            self.arguments(stmt);
            let StmtKind::Loop(repeated) = &stmt.kind else {
                self.stores(stmt);
                stmt.blocks().into_iter().for_each(|inner| self.block(inner));
                continue;
            };
            // A first turn tells what the variables are copies of in the next.
            if self.depth == 0 {
                let listed = self.changes.len();
                self.turn(stmt, repeated);
                self.changes.truncate(listed);
            }
            self.turn(stmt, repeated);
        }
    }

    fn turn(&mut self, stmt: &Stmt, repeated: &'p Loop) {
        stmt.targets().iter().for_each(|own| _ = self.origins.remove(&own.slot));
        if let Turns::Each { element, over } = &repeated.turns
            && over.variable().is_some()
        {
            self.origins.insert(element.slot, Origin::Element(over.span));
        }
        self.depth += 1;
        self.block(&repeated.body);
        self.depth -= 1;
        stmt.targets().iter().for_each(|own| _ = self.origins.remove(&own.slot));
    }

    fn arguments(&mut self, stmt: &'p Stmt) {
        for call in stmt.calls() {
            let changed = self.facts[call.routine].changed.iter();
            for place in changed.filter_map(|&slot| call.arguments.get(slot)?.var_place()) {
                self.add(stmt, place, How::VarArgument, None);
            }
        }
        for expr in stmt.exprs() {
            expr.visit(&mut |expr| {
                let ExprKind::Change(change, _, arguments) = &expr.kind else { return };
                for place in arguments.iter().filter_map(Expr::var_place) {
                    self.add(stmt, place, How::Builtin(*change), None);
                    if let (builtins::Change::Push, [_, value]) = (change, &**arguments) {
                        self.share(value, Origin::StoredIn(place.span));
                    }
                }
            });
        }
    }

    fn stores(&mut self, stmt: &'p Stmt) {
        let (values, how) = match &stmt.kind {
            StmtKind::Read(..) => (&[][..], How::Input),
            StmtKind::AssignSeveral(_, values) => (&**values, How::Assignment),
            StmtKind::Set(_, value) | StmtKind::Assign(_, value) => {
                (std::slice::from_ref(value), How::Assignment)
            }
            _ => return,
        };
        for (rank, place) in stmt.targets().iter().enumerate() {
            let value = values.get(rank);
            let source = value.filter(|value| value.variable().is_some());
            let is_whole = place.path.is_empty();
            let is_walk = is_whole && source.is_some_and(|source| self.leads_on(place, source));
            let stays_a_copy = match self.origins.get(&place.slot) {
                Some(Origin::Element(_)) => true,
                Some(Origin::PartOf(_)) => {
                    source.is_none() && value.is_some_and(|it| it.mentions(place.slot))
                }
                _ => place.slot < self.parameters,
            };
            if !is_whole || is_walk || stays_a_copy {
                self.add(stmt, place, if is_walk { How::Walk } else { how }, source);
            } else if let Some(source) = source {
                let is_part = !matches!(source.kind, ExprKind::Local(_));
                let origin = if is_part { Origin::PartOf } else { Origin::TakenFrom };
                self.origins.insert(place.slot, origin(source.span));
            } else {
                self.origins.remove(&place.slot);
            }
            if let Some(source) = source {
                let origin = if is_whole { Origin::AlsoNamed } else { Origin::StoredIn };
                self.share(source, origin(place.span));
            }
        }
    }

    /// Whether `p ← source` is `p ← p.suivant`, or `p ← n` just after `p.suivant ← n`.
    fn leads_on(&self, variable: &Place, source: &Expr) -> bool {
        let links = |last: &Change| {
            last.place.slot == variable.slot
                && is_in_field(last.place)
                && last.source.and_then(Expr::variable) == source.variable()
        };
        source.variable() == Some(variable.slot) || self.changes.last().is_some_and(links)
    }

    fn share(&mut self, value: &Expr, origin: Origin) {
        if let ExprKind::Local(slot) = value.kind {
            self.origins.entry(slot).or_insert(origin);
        }
    }

    fn add(&mut self, stmt: &'p Stmt, place: &'p Place, how: How, source: Option<&'p Expr>) {
        let origin = match self.origins.get(&place.slot) {
            _ if place.slot < self.parameters => Origin::Parameter,
            // Only a record is taken for a link to where it was stored.
            Some(Origin::StoredIn(_) | Origin::AlsoNamed(_))
                if !is_in_field(place) && how != How::Walk =>
            {
                return;
            }
            Some(&origin) => origin,
            None => return,
        };
        self.changes.push(Change { stmt, place, origin, how, source });
    }
}

pub fn is_in_field(place: &Place) -> bool {
    matches!(place.path.first().map(|first| &first.by), Some(Select::Field(_)))
}
