//! Arrays: their cells, and the bounds that travel with them.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use super::deque::Deque;
use super::{Extent, Kind, Value, meter};
use crate::base::diagnostic::{Fallible, Fault};
use crate::base::limits;

#[derive(Debug)]
pub struct Array {
    cells: Deque<Value>,
    /// The index of the first cell.
    pub low: i64,
    /// Whether it was declared with a size, and so cannot grow.
    pub is_fixed: bool,
    /// A type that every cell is known to have. It spares a typed parameter a walk at each call.
    known_kind: Cell<Option<Kind>>,
    /// The bounds that its rows, then theirs, are known to have. They spare a walk at each call.
    known_rows: RefCell<Box<[Extent]>>,
}

impl Array {
    /// An array of `length` cells. They are only made once it is sure that they fit.
    #[inline(always)]
    pub fn build(length: usize, low: i64, cells: impl FnOnce() -> Vec<Value>) -> Fallible<Self> {
        check_length(length)?;
        let (known_kind, known_rows) = Default::default();
        let cells = Deque::build(length, cells)?;
        Ok(Self { cells, low, is_fixed: false, known_kind, known_rows })
    }

    #[inline(always)]
    pub fn new(cells: Vec<Value>, low: i64) -> Fallible<Self> {
        Self::build(cells.len(), low, || cells)
    }

    pub fn filled(length: usize, low: i64, value: &Value) -> Fallible<Self> {
        Self::build(length, low, || match value {
            // Most declarations come here, and need no test for each cell.
            Value::Unset => (0..length).map(|_| Value::Unset).collect(),
            _ => (0..length).map(|_| value.duplicate()).collect(),
        })
    }

    /// The `[low, length]` of a declaration. With no first bound, `last` is its length.
    pub fn of_bounds(first: Option<i64>, last: i64, first_index: i64) -> Fallible<Value> {
        let (low, length) = match first {
            Some(low) => (low, last.saturating_sub(low).saturating_add(1)),
            None => (first_index, last),
        };
        if length < 0 {
            return Err(Fault::NegativeSize { low: first, last }.into());
        }
        if length > limits::CELLS as i64
            || !(-limits::FIRST_INDEX..limits::FIRST_INDEX).contains(&low)
        {
            return Err(Fault::ArrayTooLarge.into());
        }
        Self::new(vec![Value::Int(low), Value::Int(length)], 0).map(Value::from)
    }

    #[inline(always)]
    pub fn cells(&self) -> &[Value] {
        self.cells.items()
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Where the cell of that index would be; far past the end for an index below the first.
    #[inline(always)]
    pub fn offset(&self, index: i64) -> usize {
        usize::try_from(index.wrapping_sub(self.low) as u64).unwrap_or(usize::MAX)
    }

    #[inline(always)]
    pub fn get(&self, index: i64) -> Option<&Value> {
        self.cells.get(self.offset(index))
    }

    /// A cell to write to. Unless what is written keeps the cell's type, call [`Self::admit`]
    /// first.
    #[inline(always)]
    pub fn get_mut(&mut self, index: i64) -> Option<&mut Value> {
        let offset = self.offset(index);
        self.cells.get_mut(offset)
    }

    /// Swaps two cells if they plainly have one type, and says whether it did.
    #[inline(always)]
    pub fn swap_alike(&mut self, first: i64, second: i64) -> bool {
        let are_alike =
            self.get(first).zip(self.get(second)).is_some_and(|(a, b)| a.has_type_of(b));
        if are_alike {
            let (first, second) = (self.offset(first), self.offset(second));
            self.cells.items_mut().swap(first, second);
        }
        are_alike
    }

    /// All the cells, to be changed at will.
    pub fn cells_mut(&mut self) -> &mut [Value] {
        (self.known_kind, self.known_rows) = Default::default();
        self.cells.items_mut()
    }

    /// Prepares for `value` to be stored `depth` arrays below a cell of this one.
    #[inline(always)]
    pub fn admit(&mut self, value: &Value, depth: usize) {
        if self.known_kind.get().is_some() || !self.known_rows.get_mut().is_empty() {
            self.revise_what_is_known(value, depth);
        }
    }

    #[inline(never)]
    fn revise_what_is_known(&mut self, value: &Value, depth: usize) {
        if self.known_kind.get().is_some_and(|kind| !kind.below(depth).admits(value)) {
            self.known_kind.set(None);
        }
        if let Value::Array(row) = value
            && !row.fits(self.known_rows.get_mut().get(depth..).unwrap_or_default())
        {
            self.known_rows.take();
        }
    }

    #[inline]
    pub fn holds_only(&self, kind: Kind) -> bool {
        self.known_kind.get() == Some(kind) || self.is_found_to_hold(kind)
    }

    #[inline(never)]
    fn is_found_to_hold(&self, kind: Kind) -> bool {
        if kind == Kind::ANY || self.known_kind.get().is_some_and(|known| known.implies(kind)) {
            return true;
        }
        meter::work(self.len());
        let holds = self.cells().iter().all(|cell| kind.admits(cell));
        if holds {
            self.known_kind.set(Some(kind));
        }
        holds
    }

    /// Whether it has the first of these extents, its rows the second, and so on.
    fn fits(&self, extents: &[Extent]) -> bool {
        extents
            .split_first()
            .is_none_or(|(own, rows)| self.extent().meets(*own) && self.has_rows(rows))
    }

    #[inline(always)]
    pub fn extent(&self) -> Extent {
        Extent { low: Some(self.low), length: self.is_fixed.then(|| self.len()) }
    }

    /// Whether each of its rows [fits](Self::fits) these extents.
    pub fn has_rows(&self, extents: &[Extent]) -> bool {
        let known = |level: usize| self.known_rows.borrow().get(level).copied().unwrap_or_default();
        if extents.iter().enumerate().all(|(level, wanted)| known(level).meets(*wanted)) {
            return true;
        }
        meter::work(self.len());
        let fits = |cell: &Value| !matches!(cell, Value::Array(row) if !row.fits(extents));
        let all_fit = self.cells().iter().all(fits);
        if all_fit {
            // Both hold, and two types may ask in turns.
            let levels = 0..extents.len().max(self.known_rows.borrow().len());
            let both =
                |level: usize| extents.get(level).copied().unwrap_or_default().and(known(level));
            self.known_rows.replace(levels.map(both).collect());
        }
        all_fit
    }

    #[inline(always)]
    pub fn push(&mut self, value: Value) -> Fallible<()> {
        check_length(self.len() + 1)?;
        self.admit(&value, 0);
        self.cells.push(value)
    }

    pub fn append(&mut self, values: &[Value]) -> Fallible<()> {
        self.prepare_for(values)?;
        self.cells.append(values)
    }

    pub fn prepend(&mut self, values: &[Value]) -> Fallible<()> {
        self.prepare_for(values)?;
        self.cells.prepend(values)
    }

    fn prepare_for(&mut self, values: &[Value]) -> Fallible<()> {
        check_length(self.len() + values.len())?;
        values.iter().for_each(|value| self.admit(value, 0));
        Ok(())
    }

    /// Drops the cells on either side of those offsets.
    pub fn keep(&mut self, part: Range<usize>) {
        self.cells.keep(part);
    }

    #[inline(always)]
    pub fn pop_first(&mut self) -> Option<Value> {
        self.cells.pop_first()
    }

    #[inline(always)]
    pub fn pop_last(&mut self) -> Option<Value> {
        self.cells.pop_last()
    }

    /// Makes it a new array, which has no declared size and starts at `low`.
    pub fn renew(&mut self, low: i64) -> &mut Self {
        (self.low, self.is_fixed) = (low, false);
        self
    }

    /// The array to write to: this one if nothing else holds it, else a copy that takes its place.
    #[inline(always)]
    pub fn unique(shared: &mut Rc<Self>) -> Fallible<&mut Self> {
        if Rc::strong_count(shared) > 1 {
            *shared = shared.copy()?;
        }
        Ok(Rc::get_mut(shared).expect("nothing else holds a fresh copy"))
    }

    #[inline(never)]
    fn copy(&self) -> Fallible<Rc<Self>> {
        let mut copy = Self::build(self.len(), self.low, || {
            self.cells().iter().map(Value::duplicate).collect()
        })?;
        copy.is_fixed = self.is_fixed;
        (copy.known_kind, copy.known_rows) = (self.known_kind.clone(), self.known_rows.clone());
        Ok(Rc::new(copy))
    }
}

#[inline(always)]
fn check_length(length: usize) -> Fallible<()> {
    if length > limits::CELLS { Err(Fault::ArrayTooLarge.into()) } else { Ok(()) }
}

impl From<Array> for Value {
    fn from(array: Array) -> Self {
        Self::Array(Rc::new(array))
    }
}

impl Drop for Array {
    fn drop(&mut self) {
        let mut cells = self.cells.take_all();
        super::drop_without_recursion(&mut cells);
        // They are all scalars now, and a drop for each would cost a call.
        cells.into_iter().for_each(std::mem::forget);
    }
}
