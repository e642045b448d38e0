//! Records: named fields, in the order of their declaration.

use std::rc::Rc;

use smallvec::SmallVec;

use super::Value;
use super::meter::Charge;
use crate::base::diagnostic::Fallible;
use crate::base::french::fold;

/// What the records of one type have in common.
#[derive(Debug)]
pub struct Layout {
    /// The type's index in its program.
    pub id: u32,
    pub name: Rc<str>,
    /// The resolver interns field names, so they mostly compare by address.
    pub fields: Vec<Rc<str>>,
}

impl Layout {
    #[inline(always)]
    pub fn position(&self, field: &Rc<str>) -> Option<usize> {
        self.fields.iter().position(|own| Rc::ptr_eq(own, field)).or_else(|| self.twin(field))
    }

    #[cold]
    fn twin(&self, field: &str) -> Option<usize> {
        self.fields.iter().position(|own| fold(own) == fold(field))
    }
}

/// Most records have no more fields, which then need no allocation of their own.
const FEW: usize = 4;

pub type Fields = SmallVec<[Value; FEW]>;

#[derive(Debug)]
pub struct Record {
    pub layout: Rc<Layout>,
    pub fields: Fields,
    _charge: Charge,
}

impl Record {
    #[inline(always)]
    pub fn new(layout: Rc<Layout>, fields: Fields) -> Fallible<Self> {
        Ok(Self { _charge: Charge::new(size_of_val(&fields[..]))?, layout, fields })
    }

    #[inline(always)]
    pub fn field(&self, name: &Rc<str>) -> Option<&Value> {
        self.fields.get(self.layout.position(name)?)
    }

    /// Records of few fields are tested for first, and alone.
    #[inline(always)]
    pub fn at(&self, position: usize) -> Option<&Value> {
        if self.fields.spilled() {
            std::hint::cold_path();
            return self.fields.get(position);
        }
        self.fields.get(position)
    }

    #[inline(always)]
    pub fn at_mut(&mut self, position: usize) -> Option<&mut Value> {
        if self.fields.spilled() {
            std::hint::cold_path();
            return self.fields.get_mut(position);
        }
        self.fields.get_mut(position)
    }

    #[inline(always)]
    pub fn field_mut(&mut self, name: &Rc<str>) -> Option<&mut Value> {
        self.fields.get_mut(self.layout.position(name)?)
    }

    /// Whether a field that holds this value makes it a node of a list or of a tree.
    pub fn links_by(&self, field: &Value) -> bool {
        match field {
            Value::Record(other) => other.layout.id == self.layout.id,
            _ => matches!(field, Value::Null),
        }
    }

    /// The record to write to: this one if nothing else holds it, else a copy that takes its place.
    #[inline(always)]
    pub fn unique(shared: &mut Rc<Self>) -> Fallible<&mut Self> {
        if Rc::strong_count(shared) > 1 {
            *shared = shared.copy()?;
        }
        Ok(Rc::get_mut(shared).expect("nothing else holds a fresh copy"))
    }

    #[inline(never)]
    pub fn copy(&self) -> Fallible<Rc<Self>> {
        let fields = match self.fields.len() {
            few @ ..=FEW => {
                let field = |position| self.at(position).map_or(Value::Unset, Value::duplicate);
                Fields::from_buf_and_len(std::array::from_fn(field), few)
            }
            _ => Fields::from_vec(self.fields.iter().map(Value::duplicate).collect()),
        };
        Self::new(self.layout.clone(), fields).map(Rc::new)
    }
}

impl Drop for Record {
    fn drop(&mut self) {
        super::drop_without_recursion(&mut self.fields);
        // They are all scalars now, and a drop for each would cost a call.
        if !self.fields.spilled() {
            std::mem::forget(std::mem::take(&mut self.fields));
        }
    }
}
