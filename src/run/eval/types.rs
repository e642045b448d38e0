//! Declared types at run time: blank values, sizes, and the check of each store.

use std::rc::Rc;

use smallvec::SmallVec;

use super::{Event, Halting, Machine, emit, variables};
use crate::base::diagnostic::{Fault, TypeName, Warning};
use crate::base::source::Span;
use crate::base::stack;
use crate::compile::ir::{Bounds, Expected, Expr, Place, RecordType, Slot, Type};
use crate::value::{Array, Dictionary, Extent, Handle, Kind, Layout, Leaf, Record, Value, integer};

/// Names the place being checked. It is only called for a message.
type Namer<'n, M> = &'n dyn Fn(&M) -> String;

impl<'r, const WATCHED: bool> Machine<'r, WATCHED> {
    /// The value as the type holds it: converted, given the declared bounds, or refused.
    #[inline(always)]
    pub(super) fn conform(
        &mut self,
        value: Value,
        expected: Expected<'r>,
        span: Span,
        name: Namer<Self>,
    ) -> Halting<Value> {
        if self.takes(expected, &value) {
            Ok(value)
        } else {
            self.convert(value, expected, span, name)
        }
    }

    /// Whether a value can be stored as it is, and that is plain to see.
    #[inline(always)]
    pub(super) fn takes(&self, expected: Expected, value: &Value) -> bool {
        match (value, expected.bounds) {
            (Value::Array(array), &[bounds]) => self.takes_row(expected.kind, bounds, array),
            _ => expected.plainly_takes(value),
        }
    }

    #[inline(never)]
    fn takes_row(&self, kind: Kind, bounds: Bounds, array: &Array) -> bool {
        self.known_extent(bounds).is_some_and(|extent| array.extent().meets(extent))
            && array.holds_only(kind.below(1))
    }

    #[inline(never)]
    fn convert(
        &mut self,
        value: Value,
        expected: Expected<'r>,
        span: Span,
        name: Namer<Self>,
    ) -> Halting<Value> {
        match (value, expected.kind.depth, expected.kind.leaf) {
            (Value::Unset, ..) => Ok(Value::Unset),
            (integer @ (Value::Int(_) | Value::Big(_)), 0, Leaf::Real) => {
                self.at(span, Value::real(integer.to_f64().unwrap_or_default()))
            }
            (Value::Real(real), 0, Leaf::Integer) => {
                let nearest = integer::nearly_whole(real.get());
                let whole = integer::from_whole_real(nearest.unwrap_or(real.get().floor()));
                if nearest.is_none() {
                    let (real, whole) = (Value::Real(real).sample().text, whole.sample().text);
                    self.warn(span, |machine| Warning::Truncated {
                        name: name(machine),
                        real,
                        whole,
                    });
                }
                Ok(whole)
            }
            (Value::Array(array), 1.., _) => self.convert_array(array, expected, span, name),
            (value, ..) => {
                let fault = Fault::WrongType {
                    name: name(self),
                    expected: self.type_name(expected.kind),
                    found: value.sample(),
                };
                Err(self.fail(fault, span))
            }
        }
    }

    fn convert_array(
        &mut self,
        mut array: Rc<Array>,
        expected: Expected<'r>,
        span: Span,
        name: Namer<Self>,
    ) -> Halting<Value> {
        let Extent { low, length } = self.extent_of(expected.bounds[0], span)?;
        let found = array.len();
        if let Some(length) = length.filter(|&length| length != found) {
            return Err(
                self.fail(Fault::WrongLength { name: name(self), expected: length, found }, span)
            );
        }
        let (low, is_fixed) = (low.unwrap_or(array.low), length.is_some() || array.is_fixed);
        // A copy keeps what is known of the cells, so the original is the one to look at.
        let cells = expected.of_cells();
        let all_fit = self.all_fit(&array, cells, span)?;
        if (low, is_fixed) != (array.low, array.is_fixed) {
            let array = self.at(span, Array::unique(&mut array))?;
            (array.low, array.is_fixed) = (low, is_fixed);
        }
        if !all_fit {
            let converted = self.at(span, Array::unique(&mut array))?.cells_mut();
            for (offset, cell) in converted.iter_mut().enumerate() {
                let name = &|machine: &Self| format!("{}[{}]", name(machine), low + offset as i64);
                *cell = self.conform(std::mem::take(cell), cells, span, name)?;
            }
        }
        Ok(Value::Array(array))
    }

    /// Whether every cell already has the type and the bounds expected of it.
    fn all_fit(&mut self, array: &Array, expected: Expected<'r>, span: Span) -> Halting<bool> {
        let holds = array.holds_only(expected.kind);
        if !holds || !expected.has_bounds() {
            return Ok(holds);
        }
        let extents = expected.bounds.iter().map(|&bounds| self.extent_of(bounds, span));
        let all_fit = array.has_rows(&extents.collect::<Halting<SmallVec<[_; 2]>>>()?);
        self.after_bulk_work(span)?;
        Ok(all_fit)
    }

    #[inline(always)]
    fn extent_of(&mut self, bounds: Bounds, span: Span) -> Halting<Extent> {
        match (self.known_extent(bounds), bounds) {
            (None, Bounds::InConstant(id)) => Ok(Extent::of_pair(&self.constant(id, span)?)),
            (known, _) => Ok(known.unwrap_or_default()),
        }
    }

    /// `None` if it is kept in a constant that has yet to be evaluated.
    #[inline(always)]
    fn known_extent(&self, bounds: Bounds) -> Option<Extent> {
        Some(match bounds {
            Bounds::Open => Extent::default(),
            Bounds::From(low) => Extent { low: Some(low), length: None },
            Bounds::InSlot(slot) => Extent::of_pair(self.memory.local(slot)),
            Bounds::InConstant(id) if self.memory.constants[id].is_unset() => return None,
            Bounds::InConstant(id) => Extent::of_pair(&self.memory.constants[id]),
        })
    }

    /// Evaluates the bounds of a declaration to `[low, length]`.
    #[inline(never)]
    pub(super) fn extent(
        &mut self,
        low: Option<&'r Expr>,
        last: &'r Expr,
        span: Span,
    ) -> Halting<Value> {
        let first = low.map(|low| self.size(low)).transpose()?;
        let last = self.size(last)?;
        self.at(span, Array::of_bounds(first, last, self.memory.program.first_index))
    }

    fn size(&mut self, expr: &'r Expr) -> Halting<i64> {
        let value = self.eval(expr)?;
        value.to_clamped().ok_or_else(|| self.fail(Fault::WholeSize(value.sample()), expr.span))
    }

    #[inline(always)]
    pub(super) fn declare(&mut self, slot: Slot, ty: Option<&'r Type>, span: Span) -> Halting<()> {
        self.memory.local_mut(slot).overwrite(Value::Unset);
        if !WATCHED && ty.is_none_or(|ty| !ty.kind.is_created_by_declaration()) {
            return Ok(());
        }
        self.create(slot, ty, span)
    }

    #[inline(never)]
    fn create(&mut self, slot: Slot, ty: Option<&'r Type>, span: Span) -> Halting<()> {
        let value = self.blank(ty.into(), span)?;
        self.give_first_value(slot, value, span)?;
        self.after_bulk_work(span)
    }

    #[inline(never)]
    pub(super) fn define(&mut self, place: &'r Place, value: &'r Expr) -> Halting<()> {
        let value = self.eval(value)?;
        if place.is_shared() {
            return self.assign(place, value);
        }
        let value = self.conform(value, place.ty.as_ref().into(), place.span, &|machine| {
            machine.place_name(place, &[])
        })?;
        self.give_first_value(place.slot, value, place.span)
    }

    fn give_first_value(&mut self, slot: Slot, value: Value, span: Span) -> Halting<()> {
        self.memory.local_mut(slot).overwrite(value);
        let variables = variables!(self, self.memory.base);
        emit!(self, Event::Declare { slot, value: &variables.own[slot], span, variables });
        Ok(())
    }

    /// What a declaration holds at first: containers exist, but nothing in them has a value.
    pub(super) fn blank(&mut self, expected: Expected<'r>, span: Span) -> Halting<Value> {
        let Some(&bounds) = expected.bounds.first() else {
            return match expected.kind.leaf {
                Leaf::Record(id) => self.blank_record(id as usize, span),
                Leaf::Dictionary => self.at(span, Dictionary::new().map(Value::from)),
                leaf if leaf.is_file() => Ok(Value::File(Handle::default())),
                _ => Ok(Value::Unset),
            };
        };
        let Extent { low, length } = self.extent_of(bounds, span)?;
        let cell =
            if length.is_some() { self.blank(expected.of_cells(), span)? } else { Value::Unset };
        let mut array = self.at(
            span,
            Array::filled(
                length.unwrap_or(0),
                low.unwrap_or(self.memory.program.first_index),
                &cell,
            ),
        )?;
        array.is_fixed = length.is_some();
        Ok(array.into())
    }

    #[inline(never)]
    pub(super) fn construct(
        &mut self,
        id: usize,
        arguments: &'r [Expr],
        span: Span,
    ) -> Halting<Value> {
        let RecordType { layout, types } = &*self.memory.program.records[id];
        let mut fields = SmallVec::with_capacity(arguments.len());
        for ((argument, ty), field) in arguments.iter().zip(types).zip(&layout.fields) {
            let value = self.eval(argument)?;
            fields.push(
                self.conform(value, ty.as_ref().into(), argument.span, &|_| field.to_string())?,
            );
        }
        Ok(Value::Record(Rc::new(self.at(span, Record::new(layout.clone(), fields))?)))
    }

    fn blank_record(&mut self, id: usize, span: Span) -> Halting<Value> {
        if let Some(known) = &self.blank_records[id] {
            return Ok(known.clone());
        }
        if stack::position() < self.stack_floor {
            return Err(self.fail(Fault::ValueTooDeep, span));
        }
        // Until it is known, a field of the record's own type is left without a value.
        self.blank_records[id] = Some(Value::Unset);
        let record = &*self.memory.program.records[id];
        let fields = record
            .types
            .iter()
            .map(|ty| self.blank(ty.as_ref().into(), span))
            .collect::<Halting<_>>()?;
        let blank =
            Value::Record(Rc::new(self.at(span, Record::new(record.layout.clone(), fields))?));
        self.blank_records[id] = Some(blank.clone());
        Ok(blank)
    }

    /// The declared type of a field, in the records of one layout.
    #[inline]
    pub(super) fn expected_of_field(&self, layout: &Layout, field: &Rc<str>) -> Expected<'r> {
        let types = &self.memory.program.records[layout.id as usize].types;
        layout.position(field).and_then(|position| types[position].as_ref()).into()
    }

    pub(super) fn type_name(&self, kind: Kind) -> TypeName {
        let record = match kind.leaf {
            Leaf::Record(id) => Some(self.memory.program.records[id as usize].layout.name.clone()),
            Leaf::Pointer(target) => {
                Some(self.memory.program.targets[target as usize].name.clone())
            }
            _ => None,
        };
        TypeName { depth: kind.depth, leaf: kind.leaf, record }
    }
}
