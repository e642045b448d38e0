//! The storage of arrays and texts: a vector that grows and shrinks cheaply at both ends.

use std::ops::Range;

use super::meter::{self, Charge};
use crate::base::diagnostic::Fallible;

const FEW: usize = 16;

#[derive(Debug)]
pub struct Deque<T> {
    items: Vec<T>,
    /// The idle room before the first item.
    start: usize,
    charge: Charge,
}

impl<T: Clone + Default> Deque<T> {
    /// `length` items, which are only made once it is sure that they fit.
    #[inline]
    pub fn build(length: usize, items: impl FnOnce() -> Vec<T>) -> Fallible<Self> {
        let charge = Charge::new(length * size_of::<T>())?;
        Ok(Self { items: items(), start: 0, charge })
    }

    /// It is not charged for until it is [refilled](Self::refill).
    pub fn with_room(items: usize) -> Self {
        Self { items: Vec::with_capacity(items), start: 0, charge: Charge::default() }
    }

    /// Empties it, and is no longer charged for its room.
    #[inline]
    pub fn clear(&mut self) {
        self.items.clear();
        (self.start, self.charge) = (0, Charge::default());
    }

    /// As [`Self::build`], in the room of an empty one.
    #[inline(always)]
    pub fn refill(&mut self, length: usize, fill: impl FnOnce(&mut Vec<T>)) -> Fallible<()> {
        self.charge = Charge::new(length * size_of::<T>())?;
        self.items.reserve_exact(length);
        fill(&mut self.items);
        Ok(())
    }

    pub fn room(&self) -> usize {
        self.items.capacity()
    }

    #[inline(always)]
    pub fn room_at_end(&self) -> usize {
        self.items.capacity() - self.items.len()
    }

    #[inline(always)]
    pub fn items(&self) -> &[T] {
        &self.items[self.start..]
    }

    #[inline(always)]
    pub fn items_mut(&mut self) -> &mut [T] {
        &mut self.items[self.start..]
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.items.len() - self.start
    }

    #[inline(always)]
    pub fn get(&self, offset: usize) -> Option<&T> {
        self.items.get(offset.checked_add(self.start)?)
    }

    #[inline(always)]
    pub fn get_mut(&mut self, offset: usize) -> Option<&mut T> {
        self.items.get_mut(offset.checked_add(self.start)?)
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) -> Fallible<()> {
        self.charge.grow(size_of::<T>())?;
        self.items.push(item);
        Ok(())
    }

    pub fn append(&mut self, more: &[T]) -> Fallible<()> {
        self.charge.grow(size_of_val(more))?;
        self.items.extend_from_slice(more);
        Ok(())
    }

    pub fn prepend(&mut self, more: &[T]) -> Fallible<()> {
        self.charge.grow(size_of_val(more))?;
        if self.start < more.len() {
            meter::work(self.items.len());
            let room = more.len() + FEW / 4 + self.len() / 2;
            self.items.resize(self.items.len() + room, T::default());
            self.items.rotate_right(room);
            self.start += room;
        }
        self.start -= more.len();
        self.items_mut()[..more.len()].clone_from_slice(more);
        Ok(())
    }

    /// Leaves it empty, but still charged for: it is about to be dropped.
    #[inline(always)]
    pub fn take_all(&mut self) -> Vec<T> {
        self.start = 0;
        std::mem::take(&mut self.items)
    }

    /// Drops the items on either side of `part`.
    pub fn keep(&mut self, part: Range<usize>) {
        let removed = self.len() - part.len();
        self.items.truncate(self.start + part.end);
        self.items_mut()[..part.start].fill_with(T::default);
        self.start += part.start;
        self.settle(removed);
        // Only items are charged for, so a short piece must not keep the room of the whole.
        if removed > self.len() {
            self.give_back_room();
        }
    }

    #[inline(always)]
    pub fn pop_first(&mut self) -> Option<T> {
        let first = std::mem::take(self.get_mut(0)?);
        self.start += 1;
        self.settle(1);
        Some(first)
    }

    #[inline(always)]
    pub fn pop_last(&mut self) -> Option<T> {
        self.get(0)?;
        let last = self.items.pop();
        self.settle(1);
        last
    }

    /// Items only move once most of the room is idle, which keeps each removal's share constant.
    #[inline(always)]
    fn settle(&mut self, removed: usize) {
        self.charge.shrink(removed * size_of::<T>());
        if self.start > self.len() + FEW || self.items.capacity() > 4 * (self.len() + FEW) {
            self.give_back_room();
        }
    }

    #[cold]
    fn give_back_room(&mut self) {
        self.items.drain(..std::mem::take(&mut self.start));
        meter::work(self.items.len());
        self.items.shrink_to_fit();
    }
}

#[cfg(test)]
mod tests {
    use super::Deque;

    #[test]
    fn a_piece_keeps_little_more_room_than_it_is_charged_for() {
        for (length, part) in [(64, 0..2), (4_000, 0..1_000), (4_000, 2_500..4_000)] {
            let mut deque = Deque::build(length, || Vec::from_iter(0..length)).unwrap();
            deque.keep(part.clone());
            assert!(deque.items.capacity() <= 2 * part.len(), "{part:?} of {length}");
            assert_eq!(deque.items(), Vec::from_iter(part));
        }
    }
}
