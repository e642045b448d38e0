//! Tells a change that is lost from one that is scratch work.

use std::collections::{BTreeMap, HashSet};

use super::callers::Reuses;
use super::changes::{Change, How, Origin, is_in_field};
use super::part::Part;
use super::survey::{Seen, Survey};
use super::{Facts, LintedBody, returned, whole_variables};
use crate::base::diagnostic::{Diagnostic, Lost, Wording};
use crate::base::source::Span;
use crate::compile::ir::{Call, Expr, ExprKind, Routine, Slot, Stmt, StmtKind, walk};
use crate::value::builtins;

/// Each is compared with every other change, so only the first of a parameter are tried.
const SUSPECTS: usize = 16;

pub struct Judge<'j> {
    body: LintedBody<'j>,
    facts: Option<&'j Facts>,
    changes: &'j [Change<'j>],
    survey: &'j Survey,
    reuses: &'j Reuses<'j>,
    returned: Vec<&'j Expr>,
    /// The variables that it returns whole, or stores whole in a `var` parameter.
    given_back: HashSet<Slot>,
    /// Where its last call of itself starts.
    last_recursion: Option<u32>,
    has_loop: bool,
    /// The counters and the elements of its loops.
    counters: HashSet<Slot>,
    /// The records that it indexes by a field of their own, as in `p.cases[p.n]`.
    stacks: HashSet<Slot>,
}

impl<'j> Judge<'j> {
    pub fn new(
        body: LintedBody<'j>,
        facts: &'j [Facts],
        changes: &'j [Change<'j>],
        survey: &'j Survey,
        reuses: &'j Reuses<'j>,
    ) -> Self {
        let returned = returned(body.block);
        let mut judge = Self {
            body,
            facts: body.id.map(|id| &facts[id]),
            changes,
            survey,
            reuses,
            given_back: returned.iter().copied().flat_map(whole_variables).collect(),
            returned,
            last_recursion: None,
            has_loop: false,
            counters: HashSet::new(),
            stacks: HashSet::new(),
        };
        walk::visit(body.block, &mut |stmt| judge.note(stmt));
        judge
    }

    fn note(&mut self, stmt: &Stmt) {
        let own = stmt.calls().into_iter().filter(|call| Some(call.routine) == self.body.id);
        self.last_recursion = self.last_recursion.max(own.map(|call| call.span.start).max());
        if let StmtKind::Loop(_) = stmt.kind {
            self.has_loop = true;
            self.counters.extend(stmt.targets().iter().map(|place| place.slot));
        } else if stmt.targets().iter().any(|place| is_var(self.body.routine(), place.slot)) {
            self.given_back.extend(stmt.exprs().into_iter().flat_map(whole_variables));
        }
        for expr in stmt.exprs() {
            expr.visit(&mut |expr| {
                if let ExprKind::Index(cell) = &expr.kind
                    && let ExprKind::Field(record, _) = &cell.base.kind
                {
                    self.stacks.extend(record.variable().filter(|&slot| cell.index.mentions(slot)));
                }
            });
        }
    }

    /// One warning for each copy at most.
    pub fn warn(&self, warnings: &mut Vec<Diagnostic>) {
        let mut copies = BTreeMap::<_, Vec<&Change>>::new();
        for change in self.changes.iter().filter(|it| !is_var(self.body.routine(), it.place.slot)) {
            copies.entry((change.place.slot, change.origin)).or_default().push(change);
        }
        let before = warnings.len();
        warnings.extend(copies.values().filter_map(|changes| match changes[0].origin {
            Origin::Parameter => self.parameter(changes),
            _ => self.local(changes),
        }));
        // A procedure with no way to be seen can only have been meant to change its arguments.
        if let Some((facts, routine)) = self.facts.zip(self.body.routine())
            && !(facts.has_effects || facts.gives_result || warnings.len() > before)
            && routine.copied_back.is_empty()
            && let Some(change) = self.changes.iter().find(|it| it.origin == Origin::Parameter)
        {
            warnings.push(self.lost_parameter(change, None));
        }
    }

    fn local(&self, changes: &[&Change]) -> Option<Diagnostic> {
        let changes = || changes.iter().filter(|change| change.how != How::Walk);
        if changes().any(|change| !self.is_unseen(change) || self.yields(change)) {
            return None;
        }
        let change = changes().next()?;
        let (copy, text) = (self.name(change), |span| self.body.sources.excerpt(span));
        // `précédent ← p` walks along with `p`.
        let is_walked = |original| {
            let mut walks = self.changes.iter().filter(|other| other.how == How::Walk);
            walks.any(|walk| {
                walk.place.slot == change.place.slot || self.is_same(walk.place.span, original)
            })
        };
        let lost = match change.origin {
            Origin::Element(span) => Lost::Element { copy, original: text(span) },
            Origin::TakenFrom(span)
            | Origin::PartOf(span)
            | Origin::StoredIn(span)
            | Origin::AlsoNamed(span)
                if is_in_field(change.place) && is_walked(span) =>
            {
                Lost::Walker { copy, original: text(span) }
            }
            Origin::TakenFrom(span) | Origin::PartOf(span) => {
                Lost::Alias { copy, original: text(span) }
            }
            Origin::StoredIn(span) => Lost::Stored { variable: copy, holder: text(span) },
            // `ancien ← p` keeps what `p` was.
            Origin::AlsoNamed(_) | Origin::Parameter => return None,
        };
        Some(lost.at(change.place.span))
    }

    fn parameter(&self, changes: &[&Change]) -> Option<Diagnostic> {
        let (slot, is_function) = (changes[0].place.slot, self.facts?.gives_result);
        // After `Ajouter(solutions, t)`, what may be lost is `solutions`.
        let gathers = |other: &Change| {
            other.how == How::Builtin(builtins::Change::Push)
                && other.place.slot != slot
                && other.stmt.exprs().into_iter().flat_map(whole_variables).any(|it| it == slot)
        };
        if self.last_recursion.is_some() && self.changes.iter().any(gathers) {
            return None;
        }
        let reuses = self.reuses.get(&(self.body.id?, slot)).map_or(&[][..], Vec::as_slice);
        let outer = reuses.iter().find(|reuse| !reuse.is_recursive);
        let is_scratch = changes.iter().any(|change| !self.is_unseen(change));
        let unseen = changes.iter().filter(|change| self.is_unseen(change)).take(SUSPECTS);
        let mut lost = Vec::from_iter(unseen.filter(|change| !self.is_excused(change, changes)));
        // `l ← l.suivant` only leads to the change that was meant.
        lost.sort_by_key(|change| change.replaces());
        let is_sure = |change: &Change| {
            !(self.yields(change) || is_function && (is_scratch || change.replaces()))
        };
        let sure = lost.iter().copied().find(|change| is_sure(change));
        if let Some(change) = sure.copied().or_else(|| self.overwritten(changes)) {
            return Some(self.lost_parameter(change, None));
        }
        if self.given_back.contains(&slot) {
            return None;
        }
        // The routine may be right as it is, so only a caller that reads its variable again tells.
        let doubted = |change: &Change| match change.how {
            How::Input if !is_function || !change.replaces() => outer,
            _ if change.replaces() => None,
            _ if self.is_note(change) => reuses.first(),
            _ if self.returns_position(change) || self.pops_a_record(change) => outer,
            _ if is_function && !self.facts?.shown.contains(&slot) => {
                reuses.iter().find(|reuse| reuse.is_dropped && !reuse.is_recursive)
            }
            _ => None,
        };
        let (change, reuse) = (lost.first().map(|change| **change).zip(outer))
            .or_else(|| changes.iter().find_map(|&change| Some((change, doubted(change)?))))?;
        Some(self.lost_parameter(change, Some(reuse.call)))
    }

    /// A variable that only counts the turns of a useless loop is not what was lost.
    fn is_unseen(&self, change: &Change) -> bool {
        self.survey.seen(change) < if change.replaces() { Seen::InVain } else { Seen::Observed }
    }

    fn yields(&self, change: &Change) -> bool {
        self.survey.yielding.contains(&change.place.span)
    }

    /// Backtracking undoes what it did, and scratch work may go a step too far: neither is a loss.
    fn is_excused(&self, change: &Change, others: &[&Change]) -> bool {
        let is_observed = |other: &Change| self.survey.seen(other) == Seen::Observed;
        let part = Part::of_place(change.place, &[]);
        let is_undone = |other: &&Change| match self.is_same(other.place.span, change.place.span) {
            true => is_observed(other) || self.yields(other) != self.yields(change),
            false if other.how == How::Walk => false,
            false => is_observed(other) && Part::of_place(other.place, &[]).meets(&part),
        };
        // After `a ← b` and `b ← c`, one half of the swap may be all that is needed.
        let is_half = |pair: &[Change]| {
            pair[0].how != How::Walk
                && pair[0]
                    .source
                    .is_some_and(|source| self.is_same(source.span, pair[1].place.span))
                && pair.iter().any(|half| half.place.span == change.place.span)
                && pair
                    .iter()
                    .any(|half| is_observed(half) && !is_var(self.body.routine(), half.place.slot))
        };
        others.iter().any(is_undone) || self.changes.windows(2).any(is_half)
    }

    /// A procedure that surely drops or swaps its argument takes it for an output, even if shown.
    fn overwritten<'c>(&self, changes: &[&'c Change<'c>]) -> Option<&'c Change<'c>> {
        let routine = self.body.routine().filter(|_| self.returned.is_empty())?;
        let is_copy = |slot| slot < routine.parameters.len() && !is_var(Some(routine), slot);
        let takes_copy = |change: &Change| match (change.source, &change.stmt.changed()[..]) {
            (Some(&Expr { kind: ExprKind::Local(other), .. }), _) => is_copy(other),
            (_, [first, second]) if change.how == How::Builtin(builtins::Change::Swap) => {
                first.span == change.place.span && second.path.is_empty() && is_copy(second.slot)
            }
            _ => false,
        };
        changes.iter().copied().filter(|change| change.place.path.is_empty()).find(|change| {
            change.replaces() && !self.survey.read_first.contains(&change.place.slot)
                || takes_copy(change) && routine.body.iter().any(|it| std::ptr::eq(it, change.stmt))
        })
    }

    /// Whether it notes a result after the last recursive call, as if the other calls could see it.
    fn is_note(&self, change: &Change) -> bool {
        self.last_recursion.is_some_and(|start| start < change.stmt.span.end)
            && self.returned.iter().any(|value| self.is_same(value.span, change.place.span))
    }

    /// Whether it moves cells and returns a position, which means nothing in the caller's array.
    fn returns_position(&self, change: &Change) -> bool {
        let parameters = self.body.routine().map_or(0, |routine| routine.parameters.len());
        let from = change.source.map_or(Vec::new(), |source| source.selection().1);
        let mut positions =
            Vec::from_iter(change.place.indices().chain(from).flat_map(whole_variables));
        match change.how {
            How::VarArgument => {
                let passed = change.stmt.exprs().into_iter().flat_map(whole_variables);
                positions.extend(passed.filter(|&slot| slot >= parameters));
            }
            How::Builtin(builtins::Change::Swap) => {}
            _ if change.source.and_then(Expr::variable) == Some(change.place.slot) => {}
            _ => return false,
        }
        // A counter says which move was tried, rather than where a cell has gone.
        positions.retain(|slot| !self.counters.contains(slot));
        self.returned.iter().any(|value| {
            let value = match &value.kind {
                ExprKind::Add(sum) | ExprKind::Subtract(sum) if sum.right.literal().is_some() => {
                    &sum.left
                }
                _ => value,
            };
            matches!(value.kind, ExprKind::Local(slot) if positions.contains(&slot))
        })
    }

    /// Whether it moves, once, the top of a stack or the head of a queue that a record holds.
    fn pops_a_record(&self, change: &Change) -> bool {
        self.stacks.contains(&change.place.slot)
            && change.place.indices().next().is_none()
            && !self.has_loop
            && self.last_recursion.is_none()
    }

    fn is_same(&self, one: Span, other: Span) -> bool {
        self.body.sources.slice(one) == self.body.sources.slice(other)
    }

    fn name(&self, change: &Change) -> String {
        self.body.program.variables_of(self.body.id)[change.place.slot].label().into()
    }

    fn lost_parameter(&self, change: &Change, call: Option<&Call>) -> Diagnostic {
        let (parameter, sources) = (self.name(change), self.body.sources);
        let is_function = self.facts.is_some_and(|facts| facts.gives_result);
        let lost = match call.map(|call| call.arguments[change.place.slot].span) {
            Some(span) => {
                let (argument, line) = (sources.excerpt(span), sources.line(span));
                Lost::Argument { parameter, is_function, argument, line }
            }
            None => Lost::Parameter { parameter, is_function },
        };
        lost.at(change.place.span)
    }
}

fn is_var(routine: Option<&Routine>, slot: Slot) -> bool {
    routine.is_some_and(|routine| routine.copied_back.binary_search(&slot).is_ok())
}
