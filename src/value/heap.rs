//! The cells that `Allouer` makes, and the addresses that lead to them.
//!
//! An address is never given twice, so a pointer to a freed cell is always known for what it is.

use std::collections::HashSet;
use std::{fmt, ptr};

use super::Value;
use super::meter::{self, Charge};
use crate::base::diagnostic::Fallible;
use crate::base::source::Span;

/// A cell's rank in its heap, with the index of its type in the program. It prints as `@3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address(u64);

impl Address {
    /// From 1, in the order of allocation.
    #[inline(always)]
    pub fn number(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline(always)]
    pub fn target(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "@{}", self.number())
    }
}

#[derive(Clone, Debug)]
pub struct Cell {
    /// It is [`Value::Unset`] once the cell is freed.
    pub value: Value,
    pub status: Status,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    AllocatedAt(Span),
    /// No pointer leads to it, and the user has been told.
    Lost,
    FreedAt(Span),
}

#[derive(Debug, Default)]
pub struct Heap {
    cells: Vec<Cell>,
    pub has_freed: bool,
    charge: Charge,
}

impl Clone for Heap {
    fn clone(&self) -> Self {
        let charge = Charge::unchecked(size_of_val(&self.cells[..]));
        Self { cells: self.cells.clone(), has_freed: self.has_freed, charge }
    }
}

impl Heap {
    #[inline(always)]
    pub fn allocate(&mut self, value: Value, target: u32, at: Span) -> Fallible<Address> {
        self.charge.grow(size_of::<Cell>())?;
        self.cells.push(Cell { value, status: Status::AllocatedAt(at) });
        Ok(Address(u64::from(target) << 32 | self.cells.len() as u64))
    }

    pub fn free(&mut self, address: Address, at: Span) {
        let cell = &mut self.cells[address.number() - 1];
        cell.status = Status::FreedAt(at);
        cell.value.overwrite(Value::Unset);
        self.has_freed = true;
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    #[inline(always)]
    pub fn get(&self, address: Address) -> &Value {
        &self.cells[address.number() - 1].value
    }

    #[inline(always)]
    pub fn get_mut(&mut self, address: Address) -> &mut Value {
        &mut self.cells[address.number() - 1].value
    }

    /// As [`Self::get`], for code that must not panic to be a leaf.
    #[inline(always)]
    pub fn find(&self, address: Address) -> Option<&Value> {
        self.cells.get(address.number().wrapping_sub(1)).map(|cell| &cell.value)
    }

    #[inline(always)]
    pub fn find_mut(&mut self, address: Address) -> Option<&mut Value> {
        self.cells.get_mut(address.number().wrapping_sub(1)).map(|cell| &mut cell.value)
    }

    #[inline(always)]
    pub fn freed_at(&self, address: Address) -> Option<Span> {
        match self.cells[address.number() - 1].status {
            Status::FreedAt(span) => Some(span),
            _ => None,
        }
    }

    /// Marks the cells that nothing leads to from `roots`, and gives where each was allocated.
    pub fn lose_unreached<'v>(&mut self, roots: impl Iterator<Item = &'v Value>) -> Vec<Span> {
        let mut is_reached = vec![false; self.cells.len()];
        let (mut pending, mut seen) = (Vec::new(), HashSet::new());
        roots.for_each(|root| pending.push(root));
        while let Some(value) = pending.pop() {
            meter::work(1);
            if let Value::Pointer(address) = value {
                let is_new = !std::mem::replace(&mut is_reached[address.number() - 1], true);
                pending.extend(is_new.then(|| self.get(*address)));
            // Shared storage can make a small value look huge, so each container is read once.
            } else if value.parts().next().is_some_and(|first| seen.insert(ptr::from_ref(first))) {
                pending.extend(value.parts());
            }
        }
        let unreached = self.cells.iter_mut().zip(is_reached).filter(|(_, is_reached)| !is_reached);
        let lose = |(cell, _): (&mut Cell, bool)| {
            let Status::AllocatedAt(span) = cell.status else { return None };
            cell.status = Status::Lost;
            Some(span)
        };
        unreached.filter_map(lose).collect()
    }
}
