//! Reads variables, constants, cells and fields.

use std::rc::Rc;

use super::{Event, Halt, Halting, Key, Machine, emit};
use crate::base::diagnostic::{Fault, PointerFault};
use crate::base::french::shorten;
use crate::base::source::Span;
use crate::base::stack;
use crate::compile::ir::{Expr, ExprKind, Index, Slot};
use crate::value::{self, Hashed, Value};

impl<'r, const WATCHED: bool> Machine<'r, WATCHED> {
    #[inline(never)]
    pub(super) fn variable(&mut self, slot: Slot, named: &Expr) -> Halting<Value> {
        match self.memory.local(slot) {
            Value::Unset => Err(self.unset_variable(slot, named.span)),
            value => Ok(value.clone()),
        }
    }

    #[inline(never)]
    pub(super) fn global(&mut self, slot: Slot, named: &Expr) -> Halting<Value> {
        self.memory.stack[slot].duplicate_if_set().ok_or_else(|| {
            let name = self.memory.program.variables[slot].label().into();
            self.fail(Fault::UnsetVariable { name }, named.span)
        })
    }

    #[cold]
    pub(super) fn unset_variable(&mut self, slot: Slot, span: Span) -> Halt {
        let variable = &self
            .routine
            .map_or(&self.memory.program.variables, |routine| &routine.variables)[slot];
        let name = variable.label().into();
        match self.routine {
            Some(routine) if variable.is_also_in_main => {
                self.fail(Fault::MainVariable { name, routine: routine.name.clone() }, span)
            }
            _ => self.fail(Fault::UnsetVariable { name }, span),
        }
    }

    /// A constant that reads no variable may be used above its line: it is evaluated then.
    #[inline(never)]
    pub(super) fn constant(&mut self, id: usize, span: Span) -> Halting<Value> {
        if self.memory.constants[id].is_unset() {
            let constant = &self.memory.program.constants[id];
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
        Ok(self.memory.constants[id].clone())
    }

    pub(super) fn reach_constant(&mut self, id: usize) -> Halting<()> {
        if self.early_constants.remove(&id) { Ok(()) } else { self.evaluate_constant(id) }
    }

    #[cold]
    fn evaluate_constant(&mut self, id: usize) -> Halting<()> {
        let constant = &*self.memory.program.constants[id];
        self.pending_constants.insert(id);
        let value = self.eval(&constant.value)?;
        let name = &|machine: &Self| match &constant.name {
            Some(name) => name.to_string(),
            None => machine.name_of(&constant.value),
        };
        let value = self.conform(value, constant.ty.as_ref().into(), constant.value.span, name)?;
        self.pending_constants.remove(&id);
        emit!(self, Event::Constant { id, value: &value });
        self.memory.constants[id] = value;
        Ok(())
    }

    #[inline(never)]
    pub(super) fn index(&mut self, cell: &'r Index, whole: &Expr) -> Halting<Value> {
        let (container, index) = (self.eval(&cell.base)?, self.eval(&cell.index)?);
        let found =
            match (!self.tells_details()).then(|| self.plain_item(&container, &index)).flatten() {
                Some(found) => found,
                _ => return self.look_up(&container, cell, index, whole.span),
            };
        container.discard();
        index.discard();
        Ok(found)
    }

    /// What an index selects, if that takes no conversion and no bulk work.
    #[inline(always)]
    fn plain_item(&self, container: &Value, index: &Value) -> Option<Value> {
        match container {
            Value::Dictionary(dictionary) => dictionary.find_quickly(index)??.duplicate_if_set(),
            _ => self.item(container, index.as_int()?),
        }
    }

    /// What `index` selects in any container.
    #[inline(never)]
    fn look_up(
        &mut self,
        container: &Value,
        cell: &'r Index,
        index: Value,
        span: Span,
    ) -> Halting<Value> {
        let key = self.key(index, cell.index.span)?;
        let Some(found) = self.select(container, &key).filter(|found| !found.is_unset()) else {
            let fault = self.no_item(container, &key, self.name_of(&cell.base), false);
            let span = if matches!(fault, Fault::WholeIndex(_)) { cell.index.span } else { span };
            return Err(self.fail(fault, span));
        };
        emit!(self, Event::Select { base: &cell.base, container, key: &key, span });
        Ok(found)
    }

    /// The cell or the character at an index, if it exists and has a value.
    #[inline(always)]
    fn item(&self, sequence: &Value, index: i64) -> Option<Value> {
        match sequence {
            Value::Array(array) => array.get(index)?.duplicate_if_set(),
            Value::Text(text) => text.get(self.memory.text_offset(index)?).map(Value::from),
            Value::Char(_) if index == self.memory.program.first_index => Some(sequence.clone()),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn key(&mut self, index: Value, span: Span) -> Halting<Key<'r>> {
        index.into_int().map(Key::Index).or_else(|other| self.other_key(other, span))
    }

    #[inline(never)]
    fn other_key(&mut self, index: Value, span: Span) -> Halting<Key<'r>> {
        if let Value::Real(_) = index
            && let Some(Value::Int(whole)) = index.to_whole()
        {
            return Ok(Key::Index(whole));
        }
        let key = self.at(span, Hashed::new(index))?;
        self.after_bulk_work(span)?;
        Ok(Key::Other(key))
    }

    #[inline(never)]
    pub(super) fn field(
        &mut self,
        base: &'r Expr,
        field: &'r Rc<str>,
        whole: &Expr,
    ) -> Halting<Value> {
        let span = whole.span;
        let (record, key) = (self.eval(base)?, &Key::Field(field));
        let found = match self.child(&record, key) {
            Some(value) if !value.is_unset() => value.duplicate(),
            _ => {
                return Err(self.fail(self.no_item(&record, key, self.name_of(base), false), span));
            }
        };
        emit!(self, Event::Select { base, container: &record, key, span });
        record.discard();
        Ok(found)
    }

    /// The cell, the field or the entry that a key selects, with or without a value.
    #[inline(always)]
    pub(super) fn child<'v>(&self, container: &'v Value, key: &Key) -> Option<&'v Value> {
        match (container, key) {
            (Value::Array(array), Key::Index(index)) => array.get(*index),
            (Value::Dictionary(dictionary), _) => dictionary.get(&*key.hashed()?),
            (Value::Record(record), Key::Field(field)) => record.field(field),
            _ => None,
        }
    }

    /// What a key selects in any container, a text included.
    #[inline(always)]
    pub(super) fn select(&self, container: &Value, key: &Key) -> Option<Value> {
        match *key {
            Key::Index(index) if container.is_text() => self.item(container, index),
            _ => self.child(container, key).map(Value::duplicate),
        }
    }

    /// Why `key` gives no value in the container called `name`.
    #[cold]
    pub(super) fn no_item(
        &self,
        container: &Value,
        key: &Key,
        name: String,
        is_write: bool,
    ) -> Fault {
        match (container, key) {
            (Value::Unset, _) => Fault::UnsetCell { name },
            _ if self.child(container, key).is_some() => {
                Fault::UnsetCell { name: format!("{name}{key}") }
            }
            (Value::Dictionary(dictionary), _) if let Some(key) = key.hashed() => {
                dictionary.lacks(key.value(), Some(name))
            }
            (_, Key::Other(key)) => match key.value().to_clamped() {
                Some(huge) => self.no_item(container, &Key::Index(huge), name, is_write),
                None => Fault::WholeIndex(key.value().sample()),
            },
            (Value::Null, &Key::Field(field)) => Fault::FieldOfNull { name, field: field.clone() },
            (Value::Pointer(_), &Key::Field(field)) => {
                PointerFault::FieldOfPointer { name, field: field.clone() }.into()
            }
            (Value::Array(array), &Key::Index(index)) => {
                let (low, length, may_append) =
                    (array.low, array.len(), is_write && !array.is_fixed);
                Fault::OutOfRange { name, index, low, length, is_text: false, may_append }
            }
            (Value::Record(record), &Key::Field(field)) => Fault::NoSuchField {
                name,
                field: field.clone(),
                fields: record.layout.fields.clone(),
            },
            (_, &Key::Field(field)) => {
                Fault::NotARecord { name, field: field.clone(), found: container.sample() }
            }
            (_, &Key::Index(index)) if let Some(chars) = container.chars() => {
                let (low, length) = (self.memory.program.first_index, chars.len());
                Fault::OutOfRange { name, index, low, length, is_text: true, may_append: false }
            }
            (_, Key::Index(_) | Key::Shared(_)) => {
                Fault::NotIndexable { name, found: container.sample() }
            }
        }
    }

    /// An expression as a message names it: `m[2]` rather than `m[i]`.
    #[cold]
    pub(super) fn name_of(&self, expr: &Expr) -> String {
        let ExprKind::Index(cell) = &expr.kind else { return self.sources.excerpt(expr.span) };
        // A call may have changed what is shared since the index was read.
        match self.peek(&cell.index).filter(|_| !cell.index.any(ExprKind::is_shared)) {
            Some(index) => {
                shorten(&format!("{}[{}]", self.name_of(&cell.base), index.sample().text), 80)
            }
            None => self.sources.excerpt(expr.span),
        }
    }

    /// The value of an expression, if it can be worked out again with no step and no effect.
    pub(super) fn peek(&self, expr: &Expr) -> Option<Value> {
        use ExprKind::*;
        let found = match &expr.kind {
            Local(slot) | Keep(slot, _) => self.memory.local(*slot).clone(),
            Global(slot) => self.memory.stack[*slot].clone(),
            Constant(id) => self.memory.constants[*id].clone(),
            Add(it) | Subtract(it) | Multiply(it) | Quotient(it) | Remainder(it) => {
                it.operator.at_sight(&self.peek(&it.left)?, &self.peek(&it.right)?)?
            }
            Index(cell) => self.plain_item(&self.peek(&cell.base)?, &self.peek(&cell.index)?)?,
            Field(base, field) => self.child(&self.peek(base)?, &Key::Field(field))?.clone(),
            Follow(pointer) => match self.peek(pointer)? {
                Value::Pointer(address) => self.memory.heap.get(address).clone(),
                _ => return None,
            },
            _ => match expr.calls(value::builtins::Builtin::Length) {
                Some([measured]) => Value::Int(self.peek(measured)?.length()? as i64),
                _ => expr.literal()?,
            },
        };
        (!found.is_unset()).then_some(found)
    }
}
