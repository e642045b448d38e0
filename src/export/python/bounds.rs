//! Tells when `t[i] ← x` cannot be the store that lengthens `t`, so that it stays `t[i - 1] = x`.
//!
//! It follows what the lines above have shown: a cell that was read, the bound of a `Pour`, a size.

use crate::compile::ir::{Expr, ExprKind, Place, Select, Slot, Stmt, StmtKind, Turns, Type, walk};
use crate::value::Leaf;
use crate::value::builtins::{Builtin, Change};

/// Enough for a body that is read by eye, and keeps a long one linear.
const MOST_FACTS: usize = 64;

/// An expression as a key, plus an integer.
#[derive(Clone, Default)]
struct Term {
    key: String,
    offset: i64,
    /// Each variable in it, and the most selectors that a store can have and still change it.
    uses: Vec<(Slot, usize)>,
    /// Whether it holds the length of an array, and whether it is nothing else.
    has_length: bool,
    is_length: bool,
}

#[derive(Clone)]
enum Fact {
    /// An array, and an index that is not past its last.
    Within(Term, Term),
    AtMost(Term, Term),
}

#[derive(Clone, Default)]
pub struct Facts(Vec<Fact>);

impl Term {
    fn variable(slot: Slot, depth: usize) -> Self {
        Self { key: format!("v{slot}"), uses: vec![(slot, depth)], ..Self::default() }
    }

    fn number(expr: &Expr) -> Option<Self> {
        let shifted = |base: &Expr, by: i64| {
            let base = Self::number(base)?;
            Some(Self { offset: base.offset.checked_add(by)?, ..base })
        };
        match &expr.kind {
            ExprKind::Int(offset) => Some(Self { offset: *offset, ..Self::default() }),
            ExprKind::Add(it) if let ExprKind::Int(more) = it.right.kind => shifted(&it.left, more),
            ExprKind::Subtract(it) if let ExprKind::Int(less) = it.right.kind => {
                shifted(&it.left, less.checked_neg()?)
            }
            ExprKind::Builtin(Builtin::Length, arguments) => {
                Some(Self::place(&arguments[0])?.length())
            }
            ExprKind::Add(it)
            | ExprKind::Subtract(it)
            | ExprKind::Multiply(it)
            | ExprKind::Quotient(it)
            | ExprKind::Remainder(it) => {
                Some(Self::number(&it.left)?.followed(it.operator.sign(), Self::number(&it.right)?))
            }
            _ => {
                let place = Self::place(expr)?;
                let uses = place.uses.iter().map(|&(slot, _)| (slot, usize::MAX)).collect();
                Some(Self { uses, ..place })
            }
        }
    }

    fn place(expr: &Expr) -> Option<Self> {
        match &expr.kind {
            ExprKind::Local(slot) | ExprKind::Keep(slot, _) => Some(Self::variable(*slot, 0)),
            ExprKind::Constant(id) => Some(Self { key: format!("c{id}"), ..Self::default() }),
            ExprKind::Index(cell) => {
                Some(Self::place(&cell.base)?.part(Self::number(&cell.index)?))
            }
            ExprKind::Field(base, name) => Some(Self::place(base)?.part(Self::named(name))),
            _ => None,
        }
    }

    fn named(key: &str) -> Self {
        Self { key: format!(".{key}"), ..Self::default() }
    }

    fn part(mut self, selector: Self) -> Self {
        self.uses.iter_mut().take(1).for_each(|(_, depth)| *depth = depth.saturating_add(1));
        self.followed("[", selector)
    }

    fn followed(mut self, sign: &str, other: Self) -> Self {
        self.uses.extend(other.uses);
        Self {
            key: format!("({}{:+}{sign}{}{:+})", self.key, self.offset, other.key, other.offset),
            offset: 0,
            uses: self.uses,
            has_length: self.has_length || other.has_length,
            is_length: false,
        }
    }

    fn length(self) -> Self {
        let key = format!("#{}", self.key);
        Self { key, has_length: true, is_length: !self.has_length, ..self }
    }
}

/// The array that a place is a cell of, the same as any of its kind, and its index.
fn cell(place: &Place) -> Option<([Term; 2], Term)> {
    let (last, path) = place.path.split_last()?;
    let mut arrays = [0, 1].map(|_| Term::variable(place.slot, 0));
    for selector in path {
        let [own, any] = arrays;
        arrays = match &selector.by {
            Select::Index(index) => [own.part(Term::number(index)?), any.part(Term::named("*"))],
            Select::Field(name) => [own, any].map(|array| array.part(Term::named(name))),
            // Any call may change its length.
            Select::Global(_) | Select::Cell(_) => return None,
        };
    }
    let Select::Index(index) = &last.by else { return None };
    Some((arrays, Term::number(index)?))
}

/// Whether the place is the cell just past the last, of an array whose first index is `low`.
pub fn is_past_the_end(place: &Place, low: i64) -> bool {
    cell(place)
        .is_some_and(|([array, _], index)| index.key == array.length().key && index.offset == low)
}

impl Facts {
    fn add(&mut self, fact: Fact) {
        self.0.drain(..self.0.len().saturating_sub(MOST_FACTS));
        self.0.push(fact);
    }

    pub fn note_read(&mut self, base: &Expr, index: &Expr) {
        if let Some((array, index)) = Term::place(base).zip(Term::number(index)) {
            self.add(Fact::Within(array, index));
        }
    }

    /// Once a statement has run. `low` is the first index of what it stores.
    pub fn note_store(&mut self, place: &Place, mut value: &Expr, low: i64) {
        let is_apart = |term: &Term| term.uses.iter().all(|(slot, _)| *slot != place.slot);
        if let Some(([array, _], index)) = cell(place)
            && place.indices().all(|it| Term::number(it).is_some_and(|it| is_apart(&it)))
        {
            self.add(Fact::Within(array, index));
        }
        let is_other_scalar = |ty: &Type| ty.kind.depth == 0 && ty.kind.leaf != Leaf::Integer;
        if !place.path.is_empty() || place.ty.as_ref().is_some_and(is_other_scalar) {
            return;
        }
        let mut array = Term::variable(place.slot, 0);
        if let Some(most) = Term::number(value).filter(is_apart) {
            self.add(Fact::AtMost(array.clone(), most));
        }
        loop {
            let (size, cells) = match &value.kind {
                ExprKind::Array(items) => {
                    (Some(Term { offset: items.len() as i64, ..Term::default() }), None)
                }
                ExprKind::Builtin(Builtin::Array, it) => (Term::number(&it[0]), Some(&it[1])),
                _ => return,
            };
            if let Some(size) = size.filter(is_apart) {
                let last = Term { offset: size.offset.saturating_add(low - 1), ..size };
                self.add(Fact::Within(array.clone(), last));
            }
            let Some(cells) = cells else { return };
            (array, value) = (array.part(Term::named("*")), cells);
        }
    }

    /// At the start of a loop's body.
    pub fn note_turn(&mut self, stmt: &Stmt) {
        let StmtKind::Loop(repeated) = &stmt.kind else { return };
        let Turns::Count { counter, from, to, step, .. } = &repeated.turns else { return };
        let most = match step.as_ref().map(|step| &step.kind) {
            None | Some(ExprKind::Int(1..)) => to,
            Some(ExprKind::Int(_)) => from,
            Some(_) => return,
        };
        let Some(most) = Term::number(most) else { return };
        // The bound is evaluated once, and the counter is set anew at each turn.
        let mut steady = Self(vec![Fact::AtMost(Term::default(), most.clone())]);
        steady.forget(stmt, true);
        if !steady.0.is_empty() {
            self.add(Fact::AtMost(Term::variable(counter.slot, 0), most));
        }
    }

    /// Drops what a statement may make false, `with_blocks` or by itself.
    pub fn forget(&mut self, stmt: &Stmt, with_blocks: bool) {
        let mut forget = |stmt: &Stmt| {
            let mut changes =
                Vec::from_iter(stmt.targets().iter().map(|it| (it.slot, it.path.len())));
            match &stmt.kind {
                StmtKind::Declare(slot, _) => changes.push((*slot, 0)),
                StmtKind::Change(Expr { kind: ExprKind::Change(Change::Swap, ..), .. })
                    if stmt.passed().len() == 2 =>
                {
                    changes.extend(stmt.changed().iter().map(|it| (it.slot, it.path.len())))
                }
                _ => changes.extend(stmt.passed().into_iter().map(|slot| (slot, 0))),
            }
            self.drop_changed(&changes);
        };
        if with_blocks {
            walk::visit(std::slice::from_ref(stmt), &mut forget)
        } else {
            forget(stmt)
        }
    }

    pub fn forget_places(&mut self, places: &[Place]) {
        self.drop_changed(&Vec::from_iter(places.iter().map(|it| (it.slot, it.path.len()))));
    }

    /// Each change is a variable, and the selectors of the store.
    fn drop_changed(&mut self, changes: &[(Slot, usize)]) {
        let is_changed = |term: &Term, may_grow: bool| {
            // A store into a cell may lengthen its array.
            let further = usize::from(term.has_length && !may_grow);
            term.uses.iter().any(|&(slot, depth)| {
                changes.iter().any(|it| it.0 == slot && it.1 <= depth.saturating_add(further))
            })
        };
        self.0.retain(|fact| match fact {
            Fact::Within(array, index) => !is_changed(array, false) && !is_changed(index, false),
            Fact::AtMost(lesser, most) => {
                !is_changed(lesser, false) && !is_changed(most, most.is_length)
            }
        });
    }

    /// Whether a cell is known not to lie past the end of its array.
    pub fn has(&self, place: &Place, low: i64) -> bool {
        cell(place)
            .is_some_and(|(arrays, index)| self.holds(&arrays, (&index.key, index.offset), low, 4))
    }

    fn holds(&self, arrays: &[Term; 2], (key, offset): (&str, i64), low: i64, reach: u8) -> bool {
        (key.strip_prefix('#') == Some(&arrays[0].key) && offset < low)
            || self.0.iter().any(|fact| match fact {
                Fact::Within(array, index) => {
                    arrays.iter().any(|it| it.key == array.key)
                        && index.key == key
                        && offset <= index.offset
                }
                Fact::AtMost(lesser, most) => {
                    let most = (&*most.key, offset.saturating_add(most.offset));
                    lesser.key == key && reach > 0 && self.holds(arrays, most, low, reach - 1)
                }
            })
    }
}
