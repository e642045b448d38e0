//! Dictionaries: entries in the order of their insertion, and a hash table of their ranks.

use std::cell::Cell;
use std::iter::Flatten;
use std::rc::Rc;
use std::slice::Iter;

use hashbrown::HashTable;

use super::key::hash_of;
use super::meter::{self, Charge};
use super::{Hashed, Value};
use crate::base::diagnostic::{Fallible, Fault};

/// A key, its value, and their share of the room to grow and of the table.
const ENTRY_BYTES: usize = 80;

/// `None` once it is removed.
type Entry = Option<(Hashed, Value)>;
pub type Entries<'d> = Flatten<Iter<'d, Entry>>;

#[derive(Debug)]
pub struct Dictionary {
    entries: Vec<Entry>,
    ranks: HashTable<usize>,
    /// The rank before which all are removed.
    first: usize,
    /// A key mostly comes several times in a row: it is tested for, read, then stored into.
    last_found: Cell<usize>,
    charge: Charge,
}

impl Dictionary {
    pub fn new() -> Fallible<Self> {
        let (entries, ranks, first, last_found) = Default::default();
        Ok(Self { entries, ranks, first, last_found, charge: Charge::new(0)? })
    }

    /// Builds one from each key, then its value.
    pub fn of_pairs(parts: &[Value]) -> Fallible<Self> {
        let mut dictionary = Self::new()?;
        for [key, value] in parts.as_chunks().0 {
            let key = Hashed::new(key.clone())?;
            if dictionary.get(&key).is_some() {
                return Err(Fault::RepeatedKey(key.value().sample()).into());
            }
            *dictionary.place(&key)? = value.clone();
        }
        Ok(dictionary)
    }

    pub fn len(&self) -> usize {
        self.ranks.len()
    }

    pub fn entries(&self) -> Entries<'_> {
        self.entries[self.first..].iter().flatten()
    }

    pub fn get(&self, key: &Hashed) -> Option<&Value> {
        self.at(self.rank(key.hash, key.value())?)
    }

    pub fn get_mut(&mut self, key: &Hashed) -> Option<&mut Value> {
        let rank = self.rank(key.hash, key.value())?;
        Some(&mut self.entries[rank].as_mut()?.1)
    }

    /// The value of a key that is not hashed yet.
    #[inline(always)]
    pub fn find(&self, key: &Value) -> Fallible<Option<&Value>> {
        Ok(self.rank(hash_of(key)?, key).and_then(|rank| self.at(rank)))
    }

    /// `None` unless it is a [quick](Value::is_quick_key) key.
    #[inline(always)]
    pub fn find_quickly(&self, key: &Value) -> Option<Option<&Value>> {
        if key.is_quick_key() { self.find(key).ok() } else { None }
    }

    #[inline(always)]
    fn at(&self, rank: usize) -> Option<&Value> {
        Some(&self.entries[rank].as_ref()?.1)
    }

    #[inline(always)]
    fn rank(&self, hash: u64, key: &Value) -> Option<usize> {
        let last = self.last_found.get();
        if self.has_at(last, hash, key) { Some(last) } else { self.search(hash, key) }
    }

    #[inline(never)]
    fn search(&self, hash: u64, key: &Value) -> Option<usize> {
        let rank = *self.ranks.find(hash, |&rank| self.has_at(rank, hash, key))?;
        self.last_found.set(rank);
        Some(rank)
    }

    #[inline(always)]
    fn has_at(&self, rank: usize, hash: u64, key: &Value) -> bool {
        matches!(self.entries.get(rank), Some(Some((known, _))) if known.is(hash, key))
    }

    /// Where the value of a key goes. A new key comes last.
    #[inline(always)]
    pub fn place(&mut self, key: &Hashed) -> Fallible<&mut Value> {
        let rank = self.rank(key.hash, key.value()).map_or_else(|| self.add(key), Ok)?;
        Ok(&mut self.entries[rank].as_mut().expect("the table only has the ranks in use").1)
    }

    #[inline(never)]
    fn add(&mut self, key: &Hashed) -> Fallible<usize> {
        self.charge.grow(ENTRY_BYTES)?;
        self.entries.push(Some((key.clone(), Value::Unset)));
        self.list(self.entries.len() - 1);
        Ok(self.entries.len() - 1)
    }

    /// Enters a rank in the table.
    fn list(&mut self, rank: usize) {
        let hash_at = |&rank: &usize| self.entries[rank].as_ref().map_or(0, |(key, _)| key.hash);
        self.ranks.insert_unique(hash_at(&rank), rank, hash_at);
    }

    pub fn remove(&mut self, key: &Hashed) {
        let Some(rank) = self.rank(key.hash, key.value()) else { return };
        if let Ok(listed) = self.ranks.find_entry(key.hash, |&other| other == rank) {
            listed.remove();
        }
        self.entries[rank] = None;
        self.charge.shrink(ENTRY_BYTES);
        self.first += self.entries[self.first..].iter().take_while(|it| it.is_none()).count();
        // Entries only move once most are removed, which keeps each removal's share constant.
        if self.entries.len() > 2 * self.len() {
            meter::work(self.entries.len());
            self.entries.retain(Option::is_some);
            self.entries.shrink_to(2 * self.entries.len());
            (self.ranks, self.first) = (HashTable::with_capacity(self.entries.len()), 0);
            (0..self.entries.len()).for_each(|rank| self.list(rank));
        }
    }

    /// The error for a key that it lacks. `name` is `None` in a built-in, which knows none.
    pub fn lacks(&self, key: &Value, name: Option<String>) -> Fault {
        const SHOWN: usize = 6;
        let keys = self.entries().take(SHOWN).map(|(key, _)| key.value().sample().text).collect();
        Fault::MissingKey { name, key: key.sample(), keys, total: self.len() }
    }

    /// The dictionary to write to: this one if nothing else holds it, else a copy in its place.
    pub fn unique(shared: &mut Rc<Self>) -> Fallible<&mut Self> {
        if Rc::strong_count(shared) > 1 {
            *shared = Rc::new(Self {
                charge: Charge::new(shared.len() * ENTRY_BYTES)?,
                entries: shared.entries.clone(),
                ranks: shared.ranks.clone(),
                first: shared.first,
                last_found: Cell::new(0),
            });
        }
        Ok(Rc::get_mut(shared).expect("nothing else holds a fresh copy"))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.entries.iter_mut().flatten().map(|(_, value)| value)
    }
}

impl From<Dictionary> for Value {
    fn from(dictionary: Dictionary) -> Self {
        Self::Dictionary(Rc::new(dictionary))
    }
}

impl Drop for Dictionary {
    fn drop(&mut self) {
        let entries = self.entries.iter_mut().flatten();
        super::drop_without_recursion(entries.flat_map(|(key, value)| [&mut key.value, value]));
    }
}
