//! Reads variables, constants, cells and fields.

use std::rc::Rc;

use super::{Event, Halt, Halting, Key, Machine, emit};
use crate::base::diagnostic::Fault;
use crate::base::source::Span;
use crate::base::stack;
use crate::compile::ir::{Expr, ExprKind, Index, Slot};
use crate::value::Value;

impl<'r, const WATCHED: bool> Machine<'r, WATCHED> {
    #[inline(never)]
    pub(super) fn variable(&mut self, slot: Slot, span: Span) -> Halting<Value> {
        match &self.stack[self.base + slot] {
            Value::Unset => Err(self.unset_variable(slot, span)),
            value => Ok(value.clone()),
        }
    }

    #[cold]
    pub(super) fn unset_variable(&mut self, slot: Slot, span: Span) -> Halt {
        let variable =
            &self.routine.map_or(&self.program.variables, |routine| &routine.variables)[slot];
        let name = variable.label().into();
        match self.routine.filter(|_| variable.is_also_in_main) {
            Some(routine) => {
                self.fail(Fault::MainVariable { name, routine: routine.name.clone() }, span)
            }
            None => self.fail(Fault::UnsetVariable { name }, span),
        }
    }

    /// A constant that reads no variable may be used above its line: it is evaluated then.
    #[inline(never)]
    pub(super) fn constant(&mut self, id: usize, span: Span) -> Halting<Value> {
        if self.constants[id].is_unset() {
            let constant = &self.program.constants[id];
            if !constant.is_closed
                || self.pending_constants.contains(&id)
                || stack::position() < self.stack_floor
            {
                let fault = constant
                    .name
                    .clone()
                    .map_or(Fault::UnknownSize, |name| Fault::UnsetConstant { name });
                return Err(self.fail(fault, span));
            }
            self.evaluate_constant(id)?;
            self.early_constants.insert(id);
        }
        Ok(self.constants[id].clone())
    }

    pub(super) fn reach_constant(&mut self, id: usize) -> Halting<()> {
        if self.early_constants.remove(&id) { Ok(()) } else { self.evaluate_constant(id) }
    }

    #[cold]
    fn evaluate_constant(&mut self, id: usize) -> Halting<()> {
        let constant = &*self.program.constants[id];
        self.pending_constants.insert(id);
        let value = self.eval(&constant.value)?;
        let value =
            self.conform(value, constant.ty.as_ref().into(), constant.value.span, &|machine| {
                match &constant.name {
                    Some(name) => name.to_string(),
                    None => machine.name_of(&constant.value),
                }
            })?;
        self.pending_constants.remove(&id);
        emit!(self, Event::Constant { id, value: &value });
        self.constants[id] = value;
        Ok(())
    }

    /// Reads `t[i]` or `m[i][j]` in place, without taking a hold on the array or on its row.
    #[inline(never)]
    pub(super) fn cell(&mut self, cell: &'r Index, span: Span) -> Halting<Value> {
        match cell.base.kind {
            ExprKind::Local(slot) => {
                let index =
                    self.index_value(&cell.index).map_err(|_| self.no_cell(cell, slot, &[]))?;
                let Some(value) = self.item(&self.stack[self.base + slot], index) else {
                    return Err(self.no_cell(cell, slot, &[(index, span)]));
                };
                emit!(self, selection(cell, &self.stack[self.base + slot], index, span));
                Ok(value)
            }
            _ => self.cell_of_row(cell, span),
        }
    }

    #[inline(never)]
    fn cell_of_row(&mut self, cell: &'r Index, span: Span) -> Halting<Value> {
        let ExprKind::Cell(row) = &cell.base.kind else { return self.index(cell, span) };
        let ExprKind::Local(slot) = row.base.kind else { return self.index(cell, span) };
        let first = self.index_value(&row.index).map_err(|_| self.no_cell(row, slot, &[]))?;
        let mut whole_row = None;
        if WATCHED {
            let Some(found) = self.item(&self.stack[self.base + slot], first) else {
                return Err(self.no_cell(row, slot, &[(first, cell.base.span)]));
            };
            emit!(self, selection(row, &self.stack[self.base + slot], first, cell.base.span));
            whole_row = Some(found);
        }
        let second = self
            .index_value(&cell.index)
            .map_err(|_| self.no_cell(row, slot, &[(first, cell.base.span)]))?;
        let found = match &self.stack[self.base + slot] {
            Value::Array(rows) => rows.get(first).and_then(|row| self.item(row, second)),
            text => self.item(text, first).and_then(|character| self.item(&character, second)),
        };
        let found = found
            .ok_or_else(|| self.no_cell(row, slot, &[(first, cell.base.span), (second, span)]))?;
        if let Some(whole_row) = &whole_row {
            emit!(self, selection(cell, whole_row, second, span));
        }
        Ok(found)
    }

    /// Finds which of the indices into a variable gives no value. If all do, the next index has
    /// failed, and its error stands: from left to right, it is the first.
    #[cold]
    #[inline(never)]
    fn no_cell(&mut self, first: &Index, slot: Slot, indices: &[(i64, Span)]) -> Halt {
        let (mut container, mut name) =
            (self.stack[self.base + slot].clone(), self.name_of(&first.base));
        if container.is_unset() {
            return self.unset_variable(slot, first.base.span);
        }
        for &(index, span) in indices {
            let Some(inner) = self.item(&container, index) else {
                return self.fail(self.no_item(&container, Key::Index(index), name, false), span);
            };
            (container, name) = (inner, format!("{name}[{index}]"));
        }
        Halt
    }

    /// The cell or the character at an index, if it exists and has a value.
    #[inline(always)]
    fn item(&self, sequence: &Value, index: i64) -> Option<Value> {
        match sequence {
            Value::Array(array) => match array.get(index)? {
                Value::Int(number) => Some(Value::Int(*number)),
                Value::Unset => None,
                other => Some(other.duplicate()),
            },
            Value::Text(text) => {
                text.chars().get(self.text_offset(index)?).map(|&character| character.into())
            }
            Value::Char(_) if index == self.program.first_index => Some(sequence.clone()),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn text_offset(&self, index: i64) -> Option<usize> {
        index.wrapping_sub(self.program.first_index).try_into().ok()
    }

    #[inline(never)]
    pub(super) fn index(&mut self, cell: &'r Index, span: Span) -> Halting<Value> {
        let sequence = self.eval(&cell.base)?;
        let index = self.index_value(&cell.index)?;
        let found = self.item(&sequence, index).ok_or_else(|| {
            let fault = self.no_item(&sequence, Key::Index(index), self.name_of(&cell.base), false);
            self.fail(fault, span)
        })?;
        emit!(self, selection(cell, &sequence, index, span));
        Ok(found)
    }

    #[inline(always)]
    pub(super) fn index_value(&mut self, index: &'r Expr) -> Halting<i64> {
        self.eval(index)?.into_int().or_else(|other| self.other_index(other, index.span))
    }

    #[cold]
    #[inline(never)]
    fn other_index(&mut self, index: Value, span: Span) -> Halting<i64> {
        index.to_clamped().ok_or_else(|| self.fail(Fault::WholeIndex(index.sample()), span))
    }

    #[inline(never)]
    pub(super) fn field(
        &mut self,
        base: &'r Expr,
        field: &'r Rc<str>,
        span: Span,
    ) -> Halting<Value> {
        let record = self.eval(base)?;
        let found = match self.child(&record, Key::Field(field)) {
            Some(value) if !value.is_unset() => value.duplicate(),
            _ => {
                return Err(self.fail(
                    self.no_item(&record, Key::Field(field), self.name_of(base), false),
                    span,
                ));
            }
        };
        emit!(self, Event::Select { base, container: &record, key: Key::Field(field), span });
        record.discard();
        Ok(found)
    }

    /// The cell or the field that a key selects, with or without a value.
    #[inline(always)]
    pub(super) fn child<'v>(&self, container: &'v Value, key: Key) -> Option<&'v Value> {
        match (container, key) {
            (Value::Array(array), Key::Index(index)) => array.get(index),
            (Value::Record(record), Key::Field(field)) => {
                record.fields.get(record.layout.position(field)?)
            }
            _ => None,
        }
    }

    /// What a key selects in any container, a text included.
    pub(super) fn select(&self, container: &Value, key: Key) -> Option<Value> {
        match key {
            Key::Index(index) if container.is_text() => self.item(container, index),
            _ => self.child(container, key).cloned(),
        }
    }

    /// Why `key` gives no value in the container called `name`.
    #[cold]
    pub(super) fn no_item(
        &self,
        container: &Value,
        key: Key,
        name: String,
        is_write: bool,
    ) -> Fault {
        match (container, key) {
            (Value::Unset, _) => Fault::UnsetCell { name },
            _ if self.child(container, key).is_some() => {
                Fault::UnsetCell { name: format!("{name}{key}") }
            }
            (Value::Array(array), Key::Index(index)) => {
                let (low, length, is_fixed) = (array.low, array.cells().len(), array.is_fixed);
                Fault::OutOfRange {
                    name,
                    index,
                    low,
                    length,
                    is_text: false,
                    may_append: is_write && !is_fixed,
                }
            }
            (Value::Record(record), Key::Field(field)) => Fault::NoSuchField {
                name,
                field: field.clone(),
                fields: record.layout.fields.clone(),
            },
            (_, Key::Field(field)) => {
                Fault::NotARecord { name, field: field.clone(), found: container.sample() }
            }
            (_, Key::Index(index)) => match container.chars() {
                Some(chars) => Fault::OutOfRange {
                    name,
                    index,
                    low: self.program.first_index,
                    length: chars.len(),
                    is_text: true,
                    may_append: false,
                },
                None => Fault::NotIndexable { name, found: container.sample() },
            },
        }
    }

    /// An expression as a message names it: `m[2]` rather than `m[i]`.
    #[cold]
    pub(super) fn name_of(&self, expr: &Expr) -> String {
        if let ExprKind::Index(cell) | ExprKind::Cell(cell) = &expr.kind
            && let ExprKind::Local(slot) = cell.index.kind
            && let Value::Int(index) = self.stack[self.base + slot]
        {
            return crate::base::french::shorten(
                &format!("{}[{index}]", self.name_of(&cell.base)),
                80,
            );
        }
        self.sources.excerpt(expr.span)
    }
}

fn selection<'e>(cell: &'e Index, container: &'e Value, index: i64, span: Span) -> Event<'e> {
    Event::Select { base: &cell.base, container, key: Key::Index(index), span }
}
