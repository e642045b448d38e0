//! Proves that a loop's counter only ever moves away from where the loop would end.
//!
//! If every store moves the counter the same way, and what it is compared with never changes, a
//! comparison that it is already past holds for good.

use std::cmp::Ordering;
use std::collections::HashMap;

use crate::base::diagnostic::Movement;
use crate::base::source::Span;
use crate::compile::ir::{Expr, ExprKind, Loop, Slot, Stmt, StmtKind, Turns, walk};
use crate::value::{self, Arithmetic, Comparison, Value, print};

const SHOWN_VALUES: usize = 4;

/// What the text of a loop says of its counters.
pub struct Counters {
    goes_on: Test,
    counters: Vec<Counter>,
}

/// What keeps the loop going.
enum Test {
    /// The comparison of the counter at this index.
    Counter(usize),
    Both(Box<[Test; 2]>),
    Either(Box<[Test; 2]>),
    Unknown,
}

struct Counter {
    slot: Slot,
    /// The span of the counter's comparison, and on which side the counter stands.
    span: Span,
    side: usize,
    /// Whether the loop goes on when the counter is below, at and above the other side.
    goes_on: [bool; 3],
    advances: Vec<Advance>,
}

/// `i ← i + 1`, `i ← i - k`, `i ← i * 2`.
#[derive(Clone)]
struct Advance {
    operator: Arithmetic,
    by: Amount,
}

#[derive(Clone)]
enum Amount {
    Number(f64),
    Variable(Slot),
}

/// For each variable that a loop may change, its stores if all are advances.
type Stores = HashMap<Slot, Option<Vec<Advance>>>;

impl Counters {
    /// Finds the counters of a loop that only its condition can end.
    pub fn of(repeated: &Loop) -> Option<Self> {
        let (condition, goes_on_if) = match &repeated.turns {
            Turns::While(condition) => (condition, true),
            Turns::Repeat { condition, goes_on_if } => (condition, *goes_on_if),
            Turns::Count { .. } | Turns::Each { .. } => return None,
        };
        let mut stores = Stores::new();
        walk::visit(&repeated.body, &mut |stmt| note_stores(stmt, &mut stores));
        let mut counters = Vec::new();
        let goes_on =
            needed(condition, goes_on_if, &stores, &mut counters).unwrap_or(Test::Unknown);
        (!counters.is_empty() && !condition.passes_var()).then_some(Self { goes_on, counters })
    }
}

fn note_stores(stmt: &Stmt, stores: &mut Stores) {
    for place in stmt.targets() {
        let advance = advance(place.slot, stmt);
        let known = stores.entry(place.slot).or_insert(Some(Vec::new()));
        match (known.as_mut(), advance) {
            (Some(known), Some(advance)) => known.push(advance),
            _ => *known = None,
        }
    }
    if let StmtKind::Declare(slot, _) = stmt.kind {
        stores.insert(slot, None);
    }
    stores.extend(stmt.passed().into_iter().map(|slot| (slot, None)));
}

fn advance(slot: Slot, stmt: &Stmt) -> Option<Advance> {
    let StmtKind::Set(_, value) = &stmt.kind else { return None };
    let (ExprKind::Add(sum) | ExprKind::Subtract(sum) | ExprKind::Multiply(sum)) = &value.kind
    else {
        return None;
    };
    let is_counter = |expr: &Expr| matches!(expr.kind, ExprKind::Local(read) if read == slot);
    let other = match (is_counter(&sum.left), is_counter(&sum.right)) {
        (true, false) => &sum.right,
        (false, true) if sum.operator != Arithmetic::Subtract => &sum.left,
        _ => return None,
    };
    let by = match other.kind {
        ExprKind::Local(slot) => Amount::Variable(slot),
        _ => Amount::Number(other.literal()?.to_f64()?),
    };
    Some(Advance { operator: sum.operator, by })
}

/// Does as [`test`] does, for a condition that has come out as `wanted` once. `None` if it always
/// will.
fn needed(
    condition: &Expr,
    wanted: bool,
    stores: &Stores,
    counters: &mut Vec<Counter>,
) -> Option<Test> {
    match &condition.kind {
        ExprKind::And(pair) | ExprKind::Or(pair)
            if matches!(condition.kind, ExprKind::And(_)) == wanted =>
        {
            let tests = pair.iter().filter_map(|inner| needed(inner, wanted, stores, counters));
            tests.reduce(|first, second| Test::Both(Box::new([first, second])))
        }
        _ => varies(condition, stores).then(|| test(condition, wanted, stores, counters)),
    }
}

fn varies(expr: &Expr, stores: &Stores) -> bool {
    expr.any(|kind| match kind {
        ExprKind::Local(slot) => stores.contains_key(slot),
        kind => kind.may_vary() || kind.reads_lines(),
    })
}

/// What makes `condition` come out as `wanted`.
fn test(condition: &Expr, wanted: bool, stores: &Stores, counters: &mut Vec<Counter>) -> Test {
    match &condition.kind {
        ExprKind::Not(inner) => test(inner, !wanted, stores, counters),
        ExprKind::And(pair) | ExprKind::Or(pair) => {
            let tests =
                Box::new(pair.each_ref().map(|inner| test(inner, wanted, stores, counters)));
            let needs_both = matches!(condition.kind, ExprKind::And(_)) == wanted;
            if needs_both { Test::Both(tests) } else { Test::Either(tests) }
        }
        ExprKind::Compare(comparison, operands) => {
            let found =
                (0..2).find_map(|side| counter(*comparison, operands, side, wanted, stores));
            found.map_or(Test::Unknown, |counter| {
                counters.push(counter);
                Test::Counter(counters.len() - 1)
            })
        }
        _ => Test::Unknown,
    }
}

fn counter(
    comparison: Comparison,
    operands: &[Expr; 2],
    side: usize,
    wanted: bool,
    stores: &Stores,
) -> Option<Counter> {
    let ExprKind::Local(slot) = operands[side].kind else { return None };
    let advances = stores.get(&slot)?.clone()?;
    let varies = varies(&operands[1 - side], stores);
    let is_steady = |advance: &Advance| match advance.by {
        Amount::Variable(slot) => !stores.contains_key(&slot),
        Amount::Number(_) => true,
    };
    let goes_on = [Ordering::Less, Ordering::Equal, Ordering::Greater]
        .map(|place| comparison.holds(if side == 0 { place } else { place.reverse() }) == wanted);
    let span = operands[0].span.to(operands[1].span);
    let is_counter = !varies && advances.iter().all(is_steady);
    is_counter.then_some(Counter { slot, span, side, goes_on, advances })
}

/// What one run of a loop has shown of its counters. It keeps no value that is on the heap.
#[derive(Default)]
pub struct Drift(Vec<CounterHistory>);

#[derive(Clone, Default)]
struct CounterHistory {
    /// The way that all its advances go, and whether that needs it not to be negative.
    way: Option<(Ordering, bool)>,
    /// Where it last stood from the other side, and whether it was not negative.
    place: Option<(Ordering, bool)>,
    first_values: Vec<Value>,
    last: Value,
    target: Value,
    /// The counter's values on each side of the target, if it stepped over it.
    leap: Option<[Value; 2]>,
    /// Whether its comparison alone would once have ended the loop.
    was_out: bool,
}

impl Drift {
    pub fn compare(&mut self, counters: &Counters, span: Span, operands: &[Value; 2]) {
        self.0.resize(counters.counters.len(), CounterHistory::default());
        let mut all = counters.counters.iter().zip(&mut self.0);
        let Some((counter, seen)) = all.find(|(counter, _)| counter.span == span) else { return };
        let (value, target) = (&operands[counter.side], &operands[1 - counter.side]);
        let Some(place) = value::order(value, target).filter(|_| value.is_number()) else { return };
        let small = |value: &Value| match value {
            Value::Int(_) | Value::Real(_) => value.clone(),
            _ => Value::Unset,
        };
        if seen.place.is_some_and(|(before, _)| before == place.reverse() && before != place) {
            seen.leap = Some([std::mem::take(&mut seen.last), small(value)]);
        }
        let is_new = value::order(&seen.last, value) != Some(Ordering::Equal);
        if is_new && seen.first_values.len() < SHOWN_VALUES {
            seen.first_values.push(small(value));
        }
        seen.was_out |= !counter.goes_on[(place as i8 + 1) as usize];
        seen.place = Some((place, value::order(value, &Value::Int(0)) != Some(Ordering::Less)));
        (seen.last, seen.target) = (small(value), small(target));
    }

    /// To be called at the loop's first turn, when the amounts are known.
    pub fn start(&mut self, counters: &Counters, variables: &[Value]) {
        let way = |advance: &Advance| {
            let by = match advance.by {
                Amount::Number(number) => number,
                Amount::Variable(slot) => variables[slot].to_f64()?,
            };
            match advance.operator {
                Arithmetic::Add => Some((by.partial_cmp(&0.0)?, false)),
                Arithmetic::Subtract => Some((0.0.partial_cmp(&by)?, false)),
                _ => Some((by.partial_cmp(&1.0).filter(|_| by > 0.0)?, true)),
            }
        };
        self.0.resize(counters.counters.len(), CounterHistory::default());
        for (counter, seen) in counters.counters.iter().zip(&mut self.0) {
            let same = |first: Option<(Ordering, bool)>, next: Option<(Ordering, bool)>| {
                let (first, next) = first.zip(next)?;
                // A subtraction could make it negative, and a fraction of it would then be larger.
                let is_mixed = first.0 == Ordering::Less && first.1 != next.1;
                (first.0 == next.0 && !is_mixed).then_some((first.0, first.1 || next.1))
            };
            seen.way = counter.advances.iter().map(way).reduce(same).flatten();
        }
    }

    /// The counter that keeps the loop going for ever, and how it moved, if that is proved.
    pub fn proof(&self, counters: &Counters) -> Option<(Slot, Movement)> {
        let index = self.proving(&counters.goes_on, counters)?;
        let CounterHistory { way, first_values, target, leap, was_out, .. } = &self.0[index];
        let shown = |value: &Value| (!value.is_unset()).then(|| print::abbreviated(value, 30));
        let leap = leap.as_ref().and_then(|[before, after]| {
            let target = shown(target)?;
            // All its digits tell a real from the target that it is printed as.
            let apart = |value: &Value| match shown(value)? {
                same if same == target => Some(value.to_f64()?.to_string()),
                other => Some(other),
            };
            Some(Movement::Leaps { before: apart(before)?, after: apart(after)?, target })
        });
        let values = first_values.iter().map_while(shown).collect();
        let goes_up = (*way)?.0 == Ordering::Greater;
        let movement = match shown(target) {
            Some(target) if *was_out => Movement::Passes { target },
            _ => leap.unwrap_or(Movement::WrongWay { goes_up, values }),
        };
        Some((counters.counters[index].slot, movement))
    }

    /// Whether a counter has shrunk by fractions until a real could get no smaller.
    pub fn has_faded(&self) -> bool {
        let is_tiny = |value: &Value| value.to_f64().is_some_and(|x| x < f64::MIN_POSITIVE);
        self.0.iter().any(|seen| seen.way == Some((Ordering::Less, true)) && is_tiny(&seen.last))
    }

    fn proving(&self, test: &Test, counters: &Counters) -> Option<usize> {
        let each = |tests: &[Test; 2]| tests.each_ref().map(|test| self.proving(test, counters));
        match test {
            &Test::Counter(index) => {
                let seen = self.0.get(index)?;
                let ((way, needs_positive), (place, is_positive)) = seen.way.zip(seen.place)?;
                // From where it stands, all the way out.
                let (from, to) =
                    ((place.min(way) as i8 + 1) as usize, (place.max(way) as i8 + 1) as usize);
                let holds =
                    counters.counters[index].goes_on[from..=to].iter().all(|&goes_on| goes_on);
                let moves = way != Ordering::Equal && seen.first_values.len() > 1;
                (holds && moves && (is_positive || !needs_positive)).then_some(index)
            }
            Test::Both(tests) => {
                each(tests).into_iter().reduce(|first, second| second.and(first))?
            }
            Test::Either(tests) => each(tests).into_iter().flatten().next(),
            Test::Unknown => None,
        }
    }
}
