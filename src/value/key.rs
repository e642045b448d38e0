//! The keys of dictionaries, and their hashes.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;
use smallvec::SmallVec;

use super::Value;
use super::meter::Visit;
use crate::base::diagnostic::{Fallible, Fault};

/// A value that is ready to be looked up. Two are the same key if `=` says so, as for 1 and 1.0.
#[derive(Clone, Debug)]
pub struct Hashed {
    pub(super) value: Value,
    pub(super) hash: u64,
}

impl Hashed {
    #[inline(always)]
    pub fn new(value: Value) -> Fallible<Self> {
        Ok(Self { hash: hash_of(&value)?, value })
    }

    pub fn value(&self) -> &Value {
        &self.value
    }
}

#[inline(always)]
pub(super) fn hash_of(key: &Value) -> Fallible<u64> {
    match key {
        Value::Int(number) => Ok(FixedState::default().hash_one(number)),
        Value::Char(letter) => Ok(FixedState::default().hash_one(letter)),
        Value::Text(text) if !key.is_bulky() => Ok(text.hash()),
        _ => hash_of_any(key),
    }
}

#[inline(never)]
fn hash_of_any(key: &Value) -> Fallible<u64> {
    let (mut hasher, mut visit) = (FixedState::default().build_hasher(), Visit::new());
    let mut pending = SmallVec::<[_; 4]>::new();
    let (mut parts, mut depth) = (std::slice::from_ref(key).iter(), 0);
    loop {
        let Some(part) = parts.next() else {
            let Some(outer) = pending.pop() else { return Ok(hasher.finish()) };
            (parts, depth) = outer;
            continue;
        };
        visit.count(1)?;
        match part {
            Value::Int(number) => number.hash(&mut hasher),
            Value::Real(real) => match part.to_whole() {
                Some(Value::Int(number)) => number.hash(&mut hasher),
                Some(Value::Big(big)) => big.get().hash(&mut hasher),
                _ => real.get().to_bits().hash(&mut hasher),
            },
            Value::Char(letter) => letter.hash(&mut hasher),
            Value::Pointer(address) => address.hash(&mut hasher),
            Value::Big(big) => {
                visit.count(big.digits() / 16)?;
                big.get().hash(&mut hasher);
            }
            Value::Text(text) => {
                visit.count(text.chars().len() / 4)?;
                hasher.write_u64(text.hash());
            }
            Value::Dictionary(_) => return Err(Fault::DictionaryAsKey.into()),
            Value::Array(_) | Value::Record(_) => {
                let inner = (part.cells_or_fields().iter(), part.depth_of_parts(depth)?);
                inner.0.len().hash(&mut hasher);
                if parts.len() > 0 {
                    pending.push((parts, depth));
                }
                (parts, depth) = inner;
            }
            other => std::mem::discriminant(other).hash(&mut hasher),
        }
    }
}

impl Value {
    /// Whether it is a key as it stands, and is hashed in next to no time.
    #[inline(always)]
    pub fn is_quick_key(&self) -> bool {
        matches!(self, Self::Int(_) | Self::Char(_)) || (self.is_text() && !self.is_bulky())
    }
}

impl From<i64> for Hashed {
    fn from(number: i64) -> Self {
        Self { value: Value::Int(number), hash: FixedState::default().hash_one(number) }
    }
}
