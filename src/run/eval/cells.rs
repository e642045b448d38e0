//! Pointers: allocates, follows and frees their cells.

use std::collections::BTreeMap;

use super::{Event, Halt, Halting, Machine, emit};
use crate::base::diagnostic::{Fault, PointerFault, Wording};
use crate::base::limits;
use crate::base::source::Span;
use crate::compile::ir::Expr;
use crate::value::heap::Address;
use crate::value::{Kind, Leaf, Value};

impl<'r, const WATCHED: bool> Machine<'r, WATCHED> {
    #[inline(never)]
    pub(super) fn allocate(&mut self, target: u32, span: Span) -> Halting<Value> {
        let ty = &self.memory.program.targets[target as usize].ty;
        let blank = match ty.kind {
            // Its fields are about to be written to, so it shares no storage.
            Kind { depth: 0, leaf: Leaf::Record(id) }
                if let Some(Value::Record(model)) = &self.blank_records[id as usize] =>
            {
                let copy = model.copy();
                Value::Record(self.at(span, copy)?)
            }
            _ => self.blank(ty.into(), span)?,
        };
        let address = self.memory.heap.allocate(blank, target, span);
        let address = self.at(span, address)?;
        emit!(self, Event::Cell { address, heap: &self.memory.heap });
        self.after_bulk_work(span).map(|()| Value::Pointer(address))
    }

    /// It gives no result, which is [`Value::Unset`].
    #[inline(never)]
    pub(super) fn free(&mut self, arguments: &'r [Expr], span: Span) -> Halting<Value> {
        let address = self.live_address(&arguments[0], true)?;
        self.memory.heap.free(address, span);
        emit!(self, Event::Cell { address, heap: &self.memory.heap });
        Ok(Value::Unset)
    }

    /// The value of the cell that a pointer leads to.
    #[inline(never)]
    pub(super) fn follow_pointer(&mut self, pointer: &'r Expr) -> Halting<Value> {
        let address = self.live_address(pointer, false)?;
        self.memory.heap.get(address).duplicate_if_set().ok_or_else(|| {
            let name = format!("{}^", self.name_of(pointer));
            self.fail(Fault::UnsetCell { name }, pointer.span)
        })
    }

    /// Where a pointer leads, which must be a cell that still exists.
    #[inline(always)]
    pub(super) fn live_address(&mut self, pointer: &'r Expr, is_freeing: bool) -> Halting<Address> {
        let value = self.eval(pointer)?;
        match value {
            Value::Pointer(address) if self.memory.heap.freed_at(address).is_none() => {
                value.discard();
                Ok(address)
            }
            _ => Err(self.no_cell(&value, pointer.span, is_freeing)),
        }
    }

    /// Why the value that is written at `span` leads to no cell.
    #[cold]
    #[inline(never)]
    pub(super) fn no_cell(&mut self, pointer: &Value, span: Span, is_freeing: bool) -> Halt {
        let name = self.sources.excerpt(span);
        let fault = match *pointer {
            Value::Null => PointerFault::Null { name, is_freeing },
            Value::Pointer(address) if let Some(freed) = self.memory.heap.freed_at(address) => {
                let line = self.sources.line(freed);
                match is_freeing {
                    true => PointerFault::FreedTwice { name, line },
                    false => PointerFault::Freed { name, line },
                }
            }
            _ => PointerFault::NotAPointer { name, found: pointer.sample() },
        };
        self.fail(fault.into(), span)
    }

    /// A program that never frees is taken not to care.
    pub(super) fn warn_of_lost_cells(&mut self) {
        if self.memory.heap.cells().is_empty()
            || !(self.memory.heap.has_freed || self.memory.program.frees())
        {
            return;
        }
        let named = self
            .memory
            .stack
            .iter()
            .zip(&self.memory.program.variables)
            .filter(|it| it.1.name.is_some());
        let mut places = BTreeMap::<Span, usize>::new();
        for span in
            self.memory.heap.lose_unreached(named.map(|it| it.0).chain(&self.memory.constants))
        {
            *places.entry(span).or_default() += 1;
        }
        let warnings =
            places.into_iter().map(|(span, cells)| PointerFault::Lost { cells }.at(span));
        self.warnings.extend(warnings.take(limits::WARNINGS));
    }
}
