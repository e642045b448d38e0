//! Texts, held as characters so that `s[i]` never rescans them.

use std::cell::{Cell, RefCell};
use std::hash::BuildHasher;
use std::ops::{Deref, Range};
use std::rc::Rc;

use foldhash::fast::FixedState;

use super::Value;
use super::deque::Deque;
use crate::base::diagnostic::{Fallible, Fault};
use crate::base::limits;

/// A short text has room for one of these numbers of characters.
const ROOMS: [usize; 5] = [8, 16, 32, 64, 128];
/// Past this length, a text is changed where it lies.
const SHORT: usize = 64;
const SPARES_PER_ROOM: usize = 512;

thread_local! {
    /// Short texts that nothing holds, emptied, by room. A new text would cost two allocations,
    /// which is much of the time of a program that builds words.
    static SPARE: RefCell<[Vec<Rc<Text>>; ROOMS.len()]> =
        const { RefCell::new([const { Vec::new() }; ROOMS.len()]) };
}

/// The rank of the least of [`ROOMS`] that holds that many characters, unless it is past them all.
#[inline(always)]
fn room_rank(length: usize) -> usize {
    ((length.max(ROOMS[0]) - 1).ilog2() + 1 - ROOMS[0].ilog2()) as usize
}

#[derive(Debug)]
pub struct Text {
    chars: Deque<char>,
    /// As a dictionary's key; 0 until it is needed.
    hash: Cell<u64>,
}

impl Text {
    /// `fill` makes exactly `length` characters, and is only called once it is sure that they fit.
    #[inline(always)]
    fn build(length: usize, fill: impl FnOnce(&mut Vec<char>)) -> Fallible<Rc<Self>> {
        let spare = SPARE.with(|spare| spare.borrow_mut().get_mut(room_rank(length))?.pop());
        let mut empty = spare.map_or_else(|| Self::empty(length), Ok)?;
        let text = Rc::get_mut(&mut empty).expect("nothing else holds an empty text");
        text.edit().refill(length, fill)?;
        Ok(empty)
    }

    /// One that is not charged for, and has no room yet unless it is to be short.
    #[inline(never)]
    fn empty(length: usize) -> Fallible<Rc<Self>> {
        check_length(length)?;
        let room = ROOMS.get(room_rank(length)).copied().unwrap_or(0);
        Ok(Rc::new(Self { chars: Deque::with_room(room), hash: Cell::new(0) }))
    }

    /// Drops a hold on a text, and keeps its storage for another if it was the last.
    #[inline]
    pub(super) fn let_go(mut shared: Rc<Self>) {
        let Some(text) = Rc::get_mut(&mut shared) else { return };
        let rank = room_rank(text.chars.room());
        if ROOMS.get(rank) == Some(&text.chars.room()) {
            text.chars.clear();
            // A thread that is ending has no more use for it.
            let _ = SPARE.try_with(|spare| {
                let spare = &mut spare.borrow_mut()[rank];
                if spare.len() < SPARES_PER_ROOM {
                    spare.push(shared);
                }
            });
        }
    }

    /// Whether to make it longer costs less than to copy it to a spare text.
    #[inline(always)]
    pub(super) fn is_worth_extending(&self, more: usize) -> bool {
        self.chars.room_at_end() >= more || self.is_long()
    }

    #[inline(always)]
    pub(super) fn is_long(&self) -> bool {
        self.len() > SHORT
    }

    #[inline(always)]
    pub fn chars(&self) -> &[char] {
        self.chars.items()
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.chars.len()
    }

    #[inline(always)]
    pub fn get(&self, offset: usize) -> Option<char> {
        self.chars.get(offset).copied()
    }

    /// Most texts that differ do so at one end, which spares a call of `memcmp`.
    #[inline(always)]
    pub(super) fn equals(&self, other: &Self) -> bool {
        let (own, others) = (self.chars(), other.chars());
        let has_same_ends = || (own.first() == others.first()) & (own.last() == others.last());
        own.len() == others.len() && (std::ptr::eq(self, other) || has_same_ends() && own == others)
    }

    #[inline(always)]
    pub(super) fn hash(&self) -> u64 {
        if self.hash.get() == 0 {
            self.hash.set(FixedState::default().hash_one(self.chars()));
        }
        self.hash.get()
    }

    fn edit(&mut self) -> &mut Deque<char> {
        self.hash.set(0);
        &mut self.chars
    }

    pub fn chars_mut(&mut self) -> &mut [char] {
        self.edit().items_mut()
    }

    #[inline(always)]
    pub(super) fn append(&mut self, more: &[char]) -> Fallible<()> {
        check_length(self.len() + more.len())?;
        if let [only] = more { self.edit().push(*only) } else { self.edit().append(more) }
    }

    pub(super) fn prepend(&mut self, more: &[char]) -> Fallible<()> {
        check_length(self.len() + more.len())?;
        self.edit().prepend(more)
    }

    /// The text to write to: this one if nothing else holds it, else a copy that takes its place.
    pub fn unique(shared: &mut Rc<Self>) -> Fallible<&mut Self> {
        if Rc::strong_count(shared) > 1 {
            let chars = shared.chars();
            *shared = Self::build(chars.len(), |copy| copy.extend_from_slice(chars))?;
        }
        Ok(Rc::get_mut(shared).expect("nothing else holds a fresh copy"))
    }
}

#[inline(always)]
fn check_length(length: usize) -> Fallible<()> {
    if length > limits::CELLS { Err(Fault::TextTooLong.into()) } else { Ok(()) }
}

/// The characters of a text value, however it is held.
pub enum Chars<'v> {
    One([char; 1]),
    Many(&'v [char]),
}

impl Deref for Chars<'_> {
    type Target = [char];

    fn deref(&self) -> &[char] {
        match self {
            Self::One(one) => one,
            Self::Many(many) => many,
        }
    }
}

impl Value {
    #[inline(always)]
    pub fn chars(&self) -> Option<Chars<'_>> {
        match self {
            Self::Char(letter) => Some(Chars::One([letter.get()])),
            Self::Text(text) => Some(Chars::Many(text.chars())),
            _ => None,
        }
    }

    /// A text of exactly `length` characters, which `fill` only makes once it is sure that they
    /// fit.
    #[inline]
    pub fn build_text(length: usize, fill: impl FnOnce(&mut Vec<char>)) -> Fallible<Self> {
        let text = Text::build(length, fill)?;
        let [only] = *text.chars() else { return Ok(Self::Text(text)) };
        Text::let_go(text);
        Ok(only.into())
    }

    /// The characters at those offsets of a text, which is cut in place if it is long and unshared.
    pub(super) fn into_part_of_text(mut self, part: Range<usize>) -> Fallible<Self> {
        if let (Self::Text(text), 2..) = (&mut self, part.len())
            && let Some(text) = Rc::get_mut(text).filter(|text| text.is_long())
        {
            text.edit().keep(part);
            return Ok(self);
        }
        let piece = Self::from_chars(&self.chars().as_deref().unwrap_or_default()[part]);
        self.discard();
        piece
    }

    pub fn text(text: &str) -> Fallible<Self> {
        Self::build_text(text.chars().count(), |chars| chars.extend(text.chars()))
    }

    pub fn from_chars(characters: &[char]) -> Fallible<Self> {
        match characters {
            [only] => Ok((*only).into()),
            _ => Self::build_text(characters.len(), |chars| chars.extend_from_slice(characters)),
        }
    }
}
