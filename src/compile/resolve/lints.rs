//! Checks on a resolved body: names that never get a value, and code that cannot do what it seems
//! to.

use std::collections::HashMap;

use super::Resolver;
use super::missing::is_typo;
use super::scope::{Holds, Local, Origin, assigned_names};
use crate::base::diagnostic::{BadFor, Doubt, Edit, NameError, Warning, Wording};
use crate::base::french::fold;
use crate::base::limits;
use crate::base::source::Span;
use crate::compile::ir::{Expr, ExprKind, Slot};
use crate::syntax::ast::{self, Name, Operator, StmtKind};
use crate::syntax::course;
use crate::value::Comparison;

impl Resolver<'_> {
    pub(super) fn check_counter(&mut self, counter: &Name, body: &ast::Block) {
        let (slot, mut found) = (self.body.scope.find(&counter.text), None);
        ast::visit(body, &mut |stmt| {
            let mut names = assigned_names(&stmt.kind).into_iter();
            let name =
                names.find(|name| slot.is_some() && self.body.scope.find(&name.text) == slot);
            found = found.or(name.map(|name| (name, stmt)));
        });
        let Some((name, stmt)) = found else { return };
        if matches!(stmt.kind, StmtKind::Loop(..)) {
            // Inside it, only the author knows which of the two counters each mention means.
            let other = course::unused_counter(&self.sources.of(stmt.span).text, 0);
            let error = Doubt::CounterReused { name: name.text.clone(), other }.word();
            return self.report(error.offering([Edit::new(name.span, other)]), name.span);
        }
        let mut error = Doubt::CounterAssigned { name: name.text.clone() }.word();
        if matches!(stmt.kind, StmtKind::Assign(..) | StmtKind::Update(..)) {
            let removed = Edit::remove(self.sources.of(stmt.span), stmt.span);
            error = error.offering([removed]).offering([Edit::new(stmt.span, "Sortir")]);
        }
        self.report(error, name.span);
    }

    pub(super) fn check_turns(&mut self, from: &Expr, to: &Expr, step: Option<&Expr>, span: Span) {
        let literal =
            |expr: &Expr| if let ExprKind::Int(number) = expr.kind { Some(number) } else { None };
        let (Some(first), Some(last), Some(stride)) =
            (literal(from), literal(to), step.map_or(Some(1), literal))
        else {
            return;
        };
        if (first > last && stride > 0) || (first < last && stride < 0) {
            let turned = match step.map(|step| step.span) {
                None => Some(Edit::insert(to.span.end, " pas -1")),
                Some(step) => (self.sources.slice(step) == stride.to_string())
                    .then(|| Edit::new(step, stride.saturating_neg().to_string())),
            };
            let swapped = [(from, last), (to, first)]
                .map(|(at, bound)| Edit::new(at.span, bound.to_string()));
            let error = Doubt::NoTurn { from: first, to: last, step: stride }.word();
            self.report(error.with_mend(stride > 0, turned).offering(swapped), span);
        }
    }

    /// `Pour i de 0 à i < n`.
    pub(super) fn check_last_bound(&mut self, counter: &Name, to: &ast::Expr, has_step: bool) {
        let ast::ExprKind::Binary(operator, tested, limit) = &to.kind else { return };
        let limit = self.sources.slice(limit.span);
        let down = if has_step { "" } else { " pas -1" };
        let last = match operator {
            Operator::Arithmetic(_) => return,
            Operator::Comparison(Comparison::Less) => Some(format!("{limit} - 1")),
            Operator::Comparison(Comparison::Greater) => Some(format!("{limit} + 1{down}")),
            Operator::Comparison(Comparison::GreaterOrEqual) => Some(format!("{limit}{down}")),
            Operator::Comparison(Comparison::NotEqual) => None,
            Operator::Comparison(_) => Some(limit.into()),
            _ => None,
        };
        let is_sure = self.sources.slice(tested.span) == &*counter.text;
        let mend = last.clone().map(|last| Edit::new(to.span, last));
        let error = BadFor::ConditionAsBound { written: self.sources.excerpt(to.span), last };
        self.report(error.word().with_mend(is_sure, mend), to.span);
    }

    /// `x = 1 OU 2`.
    pub(super) fn check_joined_conditions(
        &mut self,
        sign: &'static str,
        [left, right]: &[Expr; 2],
    ) {
        let mut comparison = left;
        while let ExprKind::And(inner) | ExprKind::Or(inner) = &comparison.kind {
            comparison = &inner[1];
        }
        if let ExprKind::Compare(operator, operands) = &comparison.kind
            && self.is_plainly_no_condition(right)
        {
            let [compared, subject, value] =
                [comparison, &operands[0], right].map(|expr| self.sources.excerpt(expr.span));
            // `x ≠ 1 OU x ≠ 2` would always hold.
            let link = if *operator == Comparison::NotEqual { "ET" } else { sign };
            let meant = format!("{compared} {link} {subject} {} {value}", operator.sign());
            let repeated = format!("{} {} ", self.sources.slice(operands[0].span), operator.sign());
            let is_sure = *operator == Comparison::Equal && sign == "OU";
            let error = NameError::HalfComparison { sign, value, meant }.word();
            let mend = (link == sign).then(|| Edit::insert(right.span.start, repeated));
            self.report(error.with_mend(is_sure, mend), right.span);
        }
    }

    fn is_plainly_no_condition(&self, expr: &Expr) -> bool {
        match expr.kind {
            // In the REPL, a constant may yet be defined again.
            ExprKind::Constant(id) if !self.options.keeps_state => {
                let constant = &self.definitions.constants[id];
                constant.ty.is_none() && matches!(constant.value.kind, ExprKind::Int(_))
            }
            _ => expr.literal().is_some_and(|value| value.is_number() || value.is_text()),
        }
    }

    /// Runs once the whole body has been seen.
    pub(super) fn check_variables(&mut self) {
        self.check_unused_arrays();
        let mut assigned: HashMap<String, Slot> = HashMap::new();
        let mut suggestions = 0..limits::WARNINGS;
        for slot in 0..self.body.scope.locals.len() {
            let local = &self.body.scope.locals[slot];
            let is_used = local.first_read.or(local.first_store).is_some();
            if (local.is_from_earlier_entry && !is_used) || self.is_doubtful(&local.name) {
                continue;
            }
            let local = local.clone();
            if let Some(span) = local.first_read.filter(|_| !local.has_value) {
                let (error, span) = self.never_given_a_value(&local, span);
                self.report(error, span);
            }
            if local.origin != Origin::Undeclared || !local.has_value {
                continue;
            }
            let twin =
                assigned.insert(fold(&local.name), slot).or_else(|| self.earlier_twin(&local));
            let Some(span) = local.first_store else { continue };
            let is_unread = local.first_read.is_none() && !local.is_counter;
            if let Some(twin) = twin {
                self.check_twins(&local, &self.body.scope.locals[twin].clone(), span);
            } else if self.body.routine.is_some()
                && self.definitions.main.find(&local.name).is_some()
            {
                self.check_namesake(&local, span);
            } else if is_unread && !self.options.keeps_state && suggestions.next().is_some() {
                self.check_near_name(&local, span);
            }
        }
    }

    /// `h` and `H`, or `note` and `Note[i]`, are often two on purpose.
    fn check_twins(&mut self, local: &Local, twin: &Local, store: Span) {
        let is_unread =
            |it: &Local| it.first_read.is_none() && !it.is_counter && !self.options.keeps_state;
        let is_lost = is_unread(local) || is_unread(twin);
        let are_alike = (local.holds == Holds::Cells) == (twin.holds == Holds::Cells)
            && local.is_counter == twin.is_counter;
        if is_lost || (are_alike && local.name.chars().count() > 2) {
            let error = Doubt::Twins { name: local.name.clone(), other: twin.name.clone() }.word();
            let apart = self.renamed(local, &format!("{}_2", local.name));
            self.report(error.offering(self.renamed(local, &twin.name)).offering(apart), store);
        }
    }

    /// A routine stores into a variable that is named as one of the main program.
    fn check_namesake(&mut self, local: &Local, store: Span) {
        let (main, name) = (&self.definitions.main, local.name.clone());
        let Some((other, routine)) =
            main.find(&name).map(|it| &main.locals[it]).zip(self.body.routine.clone())
        else {
            return;
        };
        let is_declared = other.origin == Origin::Declared;
        let is_unread = local.first_read.is_none();
        if let Some(read) = local.first_read.filter(|_| local.is_read_first)
            && let Some(error) = self.main_variable(local)
        {
            return self.report(error, read);
        }
        if local.is_counter {
            return;
        }
        if is_declared && (is_unread || (other.first_read.is_some() && has_no_outlet(&routine))) {
            let declared = self.at_start(&format!("Variable {name}"));
            let error =
                Doubt::MainOrOwn { name: name.clone(), routine: routine.header.name.text.clone() };
            let error = error.word().mended_by(self.share(&name)).offering(declared);
            self.report(error.offering(self.made_global(&name)), store);
        } else if is_unread {
            self.report(Warning::NotTheMainVariable { name }, store);
        }
    }

    /// A variable that nothing reads is a typo away from one in use.
    fn check_near_name(&mut self, local: &Local, store: Span) {
        let is_meant =
            |it: &&Local| it.has_value && it.first_read.is_some() && is_typo(&local.name, &it.name);
        if let Some(meant) = self.body.scope.locals.iter().find(is_meant) {
            let error =
                Doubt::NearName { name: local.name.to_string(), other: meant.name.to_string() };
            let declared = self.at_start(&format!("Variable {}", local.name));
            let error = error.word().offering(self.renamed(local, &meant.name)).offering(declared);
            self.report(error, store);
        }
    }

    /// The undeclared variable of an earlier entry that only differs by case or accents.
    fn earlier_twin(&self, local: &Local) -> Option<Slot> {
        let (scope, earlier) = (&self.body.scope, &self.definitions.earlier.variables);
        let others =
            earlier.get(&fold(&local.name))?.iter().take_while(|name| **name != local.name);
        let is_twin = |it: &Local| it.is_from_earlier_entry && it.origin == Origin::Undeclared;
        others
            .filter_map(|name| scope.exactly(name))
            .filter(|&it| is_twin(&scope.locals[it]))
            .last()
    }
}

/// Whether nothing that a procedure works out can leave it: it only prints its questions.
fn has_no_outlet(routine: &ast::Routine) -> bool {
    let is_plain = |item: &ast::Expr| matches!(item.kind, ast::ExprKind::Text(_));
    let (mut is_closed, mut has_asked) = (!routine.header.is_function, false);
    ast::visit(&routine.body, &mut |stmt| {
        is_closed &= match &stmt.kind {
            StmtKind::Read(_) => true,
            _ if has_asked => false,
            StmtKind::Write { items, .. } => items.iter().all(is_plain),
            kind => !matches!(kind, StmtKind::Alone(_) | StmtKind::Command(..)),
        };
        has_asked = matches!(stmt.kind, StmtKind::Write { .. });
    });
    is_closed
        && !has_asked
        && routine.header.parameters.iter().all(|it| it.passing == ast::Passing::Copy)
}
