//! Dictionaries: a hash table that keeps its keys in the order of their insertion.

use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use foldhash::fast::FixedState;
use hashlink::LinkedHashMap;

use super::Value;
use super::meter::{Charge, Visit};
use crate::base::diagnostic::{Fallible, Fault};

/// A key, its value, two links and a share of the table.
const ENTRY_BYTES: usize = 80;

/// A value that is ready to be looked up. Two are the same key if `=` says so, as for 1 and 1.0.
#[derive(Clone, Debug)]
pub struct Hashed {
    value: Value,
    pub(super) hash: u64,
}

impl Hashed {
    pub fn new(value: Value) -> Fallible<Self> {
        if let Value::Int(number) = value {
            return Ok(number.into());
        }
        let (mut hasher, mut visit) = (FixedState::default().build_hasher(), Visit::new());
        let mut pending = smallvec::SmallVec::<[_; 8]>::from_elem((&value, 0), 1);
        while let Some((part, depth)) = pending.pop() {
            visit.count(1)?;
            match part.to_whole().as_ref().unwrap_or(part) {
                Value::Int(number) => number.hash(&mut hasher),
                Value::Real(real) => real.get().to_bits().hash(&mut hasher),
                Value::Char(letter) => letter.get().hash(&mut hasher),
                Value::Big(big) => {
                    visit.count(big.digits() / 16)?;
                    big.get().hash(&mut hasher);
                }
                Value::Text(text) => {
                    visit.count(text.chars().len() / 4)?;
                    text.chars().hash(&mut hasher);
                }
                Value::Dictionary(_) => return Err(Fault::DictionaryAsKey.into()),
                Value::Array(_) | Value::Record(_) => {
                    let depth = part.depth_of_parts(depth)?;
                    pending.extend(part.parts().map(|inner| (inner, depth)));
                    pending.len().hash(&mut hasher);
                }
                other => std::mem::discriminant(other).hash(&mut hasher),
            }
        }
        drop(pending);
        Ok(Self { hash: hasher.finish(), value })
    }

    pub fn value(&self) -> &Value {
        &self.value
    }
}

impl From<i64> for Hashed {
    fn from(number: i64) -> Self {
        Self { value: Value::Int(number), hash: FixedState::default().hash_one(number) }
    }
}

impl Hash for Hashed {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.hash);
    }
}

pub type Entries<'d> = hashlink::linked_hash_map::Iter<'d, Hashed, Value>;

#[derive(Debug)]
pub struct Dictionary {
    entries: LinkedHashMap<Hashed, Value, FixedState>,
    charge: Charge,
}

impl Dictionary {
    pub fn new() -> Fallible<Self> {
        Ok(Self { entries: LinkedHashMap::default(), charge: Charge::new(0)? })
    }

    /// From each key, then its value.
    pub fn of_pairs(parts: &[Value]) -> Fallible<Self> {
        let mut dictionary = Self::new()?;
        for [key, value] in parts.as_chunks().0 {
            let key = Hashed::new(key.clone())?;
            if dictionary.get(&key).is_some() {
                return Err(Fault::RepeatedKey(key.value.sample()).into());
            }
            *dictionary.place(key)? = value.clone();
        }
        Ok(dictionary)
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn entries(&self) -> Entries<'_> {
        self.entries.iter()
    }

    pub fn keys(&self) -> impl Iterator<Item = &Value> {
        self.entries.keys().map(Hashed::value)
    }

    pub fn get(&self, key: &Hashed) -> Option<&Value> {
        self.entries.get(key)
    }

    pub fn get_mut(&mut self, key: &Hashed) -> Option<&mut Value> {
        self.entries.get_mut(key)
    }

    /// Where the value of a key goes. A new key comes last.
    pub fn place(&mut self, key: Hashed) -> Fallible<&mut Value> {
        use hashlink::linked_hash_map::Entry;
        Ok(match self.entries.entry(key) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                self.charge.grow(ENTRY_BYTES)?;
                new.insert(Value::Unset)
            }
        })
    }

    pub fn remove(&mut self, key: &Hashed) {
        if self.entries.remove(key).is_some() {
            self.charge.shrink(ENTRY_BYTES);
        }
    }

    /// The error for a key that it lacks. `name` is `None` in a built-in, which knows none.
    pub fn lacks(&self, key: &Value, name: Option<String>) -> Fault {
        const SHOWN: usize = 6;
        let keys = self.keys().take(SHOWN).map(|key| key.sample().text).collect();
        Fault::MissingKey { name, key: key.sample(), keys, total: self.len() }
    }

    /// The one to write to: this one if nothing else holds it, else a copy that takes its place.
    pub fn unique(shared: &mut Rc<Self>) -> Fallible<&mut Self> {
        if Rc::strong_count(shared) > 1 {
            let charge = Charge::new(shared.len() * ENTRY_BYTES)?;
            *shared = Rc::new(Self { entries: shared.entries.clone(), charge });
        }
        Ok(Rc::get_mut(shared).expect("nothing else holds a fresh copy"))
    }

    /// Its keys hold no dictionary, and so can be dropped on the spot.
    pub(super) fn take_values(&mut self) -> Vec<Value> {
        self.entries.drain().map(|(_, value)| value).collect()
    }
}

impl From<Dictionary> for Value {
    fn from(dictionary: Dictionary) -> Self {
        Self::Dictionary(Rc::new(dictionary))
    }
}

impl Drop for Dictionary {
    fn drop(&mut self) {
        super::drop_without_recursion(&mut self.take_values());
    }
}
