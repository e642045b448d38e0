//! Changes to a copy that its author seems to take for the original, as one would a pointer.

use std::collections::HashMap;

use super::LintedBody;
use crate::base::diagnostic::{Diagnostic, Lost, Wording};
use crate::base::limits;
use crate::base::source::Span;
use crate::compile::ir::{ExprKind, Place, Select, Slot, Stmt, StmtKind, Turns, walk};

/// Warns of `p ← l` followed by `p.suivant ← …`, if nothing reads `p` again.
pub fn check(body: LintedBody, warnings: &mut Vec<Diagnostic>) {
    let mut originals: HashMap<Slot, Span> = HashMap::new();
    walk::visit(body.block, &mut |stmt| {
        let (copy, original) = match &stmt.kind {
            StmtKind::Set(copy, original) => (copy, original),
            StmtKind::Loop(repeated) if let Turns::Each { element, over } = &repeated.turns => {
                (element, over)
            }
            _ => return,
        };
        if original.variable().is_some_and(|slot| slot != copy.slot) {
            originals.entry(copy.slot).or_insert(original.span);
        }
    });
    originals
        .retain(|slot, _| body.routine().is_none_or(|routine| *slot >= routine.parameters.len()));
    Search { body, originals, path: Vec::new(), fuel: limits::LINT_LOOKAHEAD, warnings }
        .block(body.block);
}

struct Search<'s> {
    body: LintedBody<'s>,
    /// For each variable that is a copy, what it copies.
    originals: HashMap<Slot, Span>,
    /// The statements around the current one and itself, each with the rest of its block.
    path: Vec<&'s [Stmt]>,
    /// Statements that may still be looked ahead at.
    fuel: usize,
    warnings: &'s mut Vec<Diagnostic>,
}

impl<'s> Search<'s> {
    fn block(&mut self, block: &'s [Stmt]) {
        for (rank, stmt) in block.iter().enumerate() {
            self.path.push(&block[rank..]);
            if let Some(place) = changed_part(stmt)
                && let Some(&original) = self.originals.get(&place.slot)
                && !self.may_be_read(place)
            {
                self.originals.remove(&place.slot);
                let copy = self.body.program.variables_of(self.body.id)[place.slot].label().into();
                let original = self.body.sources.excerpt(original);
                self.warnings.push(Lost::Alias { copy, original }.at(place.span));
            }
            stmt.blocks().into_iter().for_each(|inner| self.block(inner));
            self.path.pop();
        }
    }

    /// Errs towards yes.
    fn may_be_read(&mut self, place: &Place) -> bool {
        let mut is_straight = true;
        for level in (0..self.path.len()).rev() {
            let (around, rest) = self.path[level].split_first().expect("each starts with its own");
            if let StmtKind::Loop(repeated) = &around.kind {
                is_straight = false;
                let is_element = matches!(&repeated.turns, Turns::Each { element, .. }
                    if element.slot == place.slot);
                let starts_afresh = is_element
                    || repeated
                        .body
                        .iter()
                        .find(|stmt| replaces(stmt, place) || self.reads(stmt, place.slot))
                        .is_some_and(|stmt| replaces(stmt, place));
                if around.exprs().into_iter().any(|expr| expr.mentions(place.slot))
                    || (!starts_afresh && self.reads(around, place.slot))
                {
                    return true;
                }
            }
            for stmt in rest {
                if is_straight && replaces(stmt, place) {
                    return false;
                }
                if self.reads(stmt, place.slot) {
                    return true;
                }
                // A `Sortir` could pass over the line that replaces it.
                walk::visit(std::slice::from_ref(stmt), &mut |inner| {
                    is_straight &= !matches!(inner.kind, StmtKind::Break)
                });
            }
        }
        false
    }

    fn reads(&mut self, stmt: &Stmt, slot: Slot) -> bool {
        let mut reads = self.fuel == 0;
        walk::visit(if reads { &[] } else { std::slice::from_ref(stmt) }, &mut |inner| {
            self.fuel = self.fuel.saturating_sub(1);
            // The place that a built-in changes is not read for that.
            let exprs = match &inner.kind {
                StmtKind::Change(change) if changed_part(inner).is_some() => change
                    .operands()
                    .into_iter()
                    .flat_map(|it| if it.var_place().is_some() { it.operands() } else { vec![it] })
                    .collect(),
                _ => inner.exprs(),
            };
            reads |= exprs.into_iter().any(|expr| expr.mentions(slot));
        });
        reads
    }
}

/// The cell or the field that a statement stores into, or the container that it resizes.
fn changed_part(stmt: &Stmt) -> Option<&Place> {
    match &stmt.kind {
        StmtKind::Assign(place, _) => Some(place),
        StmtKind::Change(_) if let [only] = stmt.changed()[..] => Some(only),
        _ => None,
    }
}

/// Whether a statement gives the variable a value that owes nothing to that place in it.
fn replaces(stmt: &Stmt, place: &Place) -> bool {
    let StmtKind::Set(variable, value) = &stmt.kind else { return false };
    let is_other_field = match (&value.kind, place.path.first().map(|first| &first.by)) {
        (ExprKind::Field(base, field), Some(Select::Field(changed))) => {
            matches!(base.kind, ExprKind::Local(_)) && field != changed
        }
        _ => false,
    };
    variable.slot == place.slot && (is_other_field || !value.mentions(place.slot))
}
