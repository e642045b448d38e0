//! Built-ins on stacks, queues and dictionaries.

use super::Arguments;
use crate::base::diagnostic::{Fallible, Fault, Wanted};
use crate::value::{Array, Dictionary, Hashed, Value};

pub fn dictionary(arguments: &mut Arguments) -> Fallible<Value> {
    Dictionary::of_pairs(arguments.values).map(Value::from)
}

pub fn is_empty(arguments: &mut Arguments) -> Fallible<Value> {
    Ok(match &arguments.values[0] {
        Value::Null => Value::True,
        Value::Record(_) | Value::Pointer(_) => Value::False,
        other => {
            (other.length().ok_or_else(|| arguments.refuse(0, Wanted::Container))? == 0).into()
        }
    })
}

pub fn can_grow(arguments: &mut Arguments) -> Fallible<Value> {
    array(arguments).map(|_| Value::Unset)
}

pub fn can_remove(arguments: &mut Arguments) -> Fallible<Value> {
    let (dictionary, key) = (arguments.dictionary(0)?, &arguments.values[1]);
    match dictionary.get(&Hashed::new(key.clone())?) {
        Some(_) => Ok(Value::Unset),
        None => Err(dictionary.lacks(key, None).into()),
    }
}

/// The cell at one end of a stack or of a queue.
#[inline(always)]
pub fn end(arguments: &Arguments, pick: fn(&[Value]) -> Option<&Value>) -> Fallible<Value> {
    match pick(array(arguments)?.cells()) {
        None => Err(Fault::NothingToTake { function: arguments.builtin.name() }.into()),
        Some(Value::Unset) => {
            Err(Fault::UnsetCell { name: format!("{}(…)", arguments.builtin.name()) }.into())
        }
        Some(cell) => Ok(cell.clone()),
    }
}

/// The first argument, which must be free to change its length if the built-in changes it.
fn array<'a>(arguments: &'a Arguments) -> Fallible<&'a Array> {
    let array = arguments.array(0)?;
    if array.is_fixed && arguments.builtin.change().is_some() {
        let (function, length) = (arguments.builtin.name(), array.len());
        return Err(Fault::FixedLength { function, length }.into());
    }
    Ok(array)
}
