//! Arrays: their cells, and the bounds that travel with them.

use std::cell::Cell;
use std::rc::Rc;

use super::meter::{self, Charge};
use super::{Kind, Value};
use crate::base::diagnostic::{Fallible, Fault};
use crate::base::limits;

const CELL_BYTES: usize = size_of::<Value>();

#[derive(Debug)]
pub struct Array {
    cells: Vec<Value>,
    /// How many of them have left by the front, as in a queue.
    start: usize,
    /// The index of the first cell.
    pub low: i64,
    /// Whether it was declared with a size, and so cannot grow.
    pub is_fixed: bool,
    /// A type that every cell is known to have. It spares a typed parameter a walk at each call.
    known_kind: Cell<Option<Kind>>,
    charge: Charge,
}

impl Array {
    /// An array of `length` cells. They are only made once it is sure that they fit.
    pub fn build(length: usize, low: i64, cells: impl FnOnce() -> Vec<Value>) -> Fallible<Self> {
        check_length(length)?;
        let charge = Charge::new(length * CELL_BYTES)?;
        Ok(Self {
            cells: cells(),
            start: 0,
            low,
            is_fixed: false,
            known_kind: Cell::new(None),
            charge,
        })
    }

    pub fn new(cells: Vec<Value>, low: i64) -> Fallible<Self> {
        Self::build(cells.len(), low, || cells)
    }

    pub fn filled(length: usize, low: i64, value: &Value) -> Fallible<Self> {
        Self::build(length, low, || vec![value.clone(); length])
    }

    #[inline(always)]
    pub fn cells(&self) -> &[Value] {
        &self.cells[self.start..]
    }

    pub(super) fn into_cells(mut self) -> Vec<Value> {
        std::mem::take(&mut self.cells)
    }

    /// Where the cell of that index would be; far past the end for an index below the first.
    #[inline(always)]
    pub fn offset(&self, index: i64) -> usize {
        usize::try_from(index.wrapping_sub(self.low) as u64).unwrap_or(usize::MAX)
    }

    #[inline(always)]
    pub fn get(&self, index: i64) -> Option<&Value> {
        self.cells.get(self.offset(index).saturating_add(self.start))
    }

    /// A cell to write to. Unless what is written keeps the cell's type, call [`Self::admit`]
    /// first.
    #[inline(always)]
    pub fn get_mut(&mut self, index: i64) -> Option<&mut Value> {
        let offset = self.offset(index).saturating_add(self.start);
        self.cells.get_mut(offset)
    }

    /// All the cells, to be changed at will.
    pub fn cells_mut(&mut self) -> &mut [Value] {
        self.known_kind.set(None);
        &mut self.cells[self.start..]
    }

    /// Prepares for `value` to be stored `depth` arrays below a cell of this one.
    pub fn admit(&mut self, value: &Value, depth: usize) {
        let still_holds = |kind: &Kind| kind.below(depth).admits(value);
        self.known_kind.set(self.known_kind.get().filter(still_holds));
    }

    pub fn holds_only(&self, kind: Kind) -> bool {
        if kind == Kind::ANY || self.known_kind.get().is_some_and(|known| known.implies(kind)) {
            return true;
        }
        meter::work(self.cells().len());
        let holds = self.cells().iter().all(|cell| kind.admits(cell));
        if holds {
            self.known_kind.set(Some(kind));
        }
        holds
    }

    pub fn extend(&mut self, values: &[Value]) -> Fallible<()> {
        check_length(self.cells().len() + values.len())?;
        self.charge.grow(size_of_val(values))?;
        for value in values {
            self.admit(value, 0);
        }
        self.cells.extend_from_slice(values);
        Ok(())
    }

    /// For an array that is not empty, like [`Self::remove_last`].
    pub fn remove_first(&mut self) {
        self.cells[self.start] = Value::Unset;
        self.start += 1;
        self.give_back_room();
    }

    pub fn remove_last(&mut self) {
        self.cells.pop();
        self.give_back_room();
    }

    /// Cells only move once most of the room is idle, which keeps each removal's share constant.
    fn give_back_room(&mut self) {
        const FEW: usize = 16;
        self.charge.shrink(CELL_BYTES);
        let length = self.cells().len();
        if self.start > length + FEW || self.cells.capacity() > 4 * (length + FEW) {
            meter::work(length);
            self.cells.drain(..std::mem::take(&mut self.start));
            self.cells.shrink_to(2 * length);
        }
    }

    /// The array to write to: this one if nothing else holds it, else a copy that takes its place.
    pub fn unique(shared: &mut Rc<Self>) -> Fallible<&mut Self> {
        if Rc::strong_count(shared) > 1 {
            let mut copy =
                Self::build(shared.cells().len(), shared.low, || shared.cells().to_vec())?;
            copy.is_fixed = shared.is_fixed;
            copy.known_kind = shared.known_kind.clone();
            *shared = Rc::new(copy);
        }
        Ok(Rc::get_mut(shared).expect("nothing else holds a fresh copy"))
    }
}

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
        if !self.cells.is_empty() {
            super::drop_without_recursion(&mut self.cells);
        }
    }
}
