//! Texts, held as characters so that `s[i]` never rescans them.

use std::ops::Deref;
use std::rc::Rc;

use super::Value;
use super::meter::Charge;
use crate::base::diagnostic::{Fallible, Fault};
use crate::base::limits;

#[derive(Debug)]
pub struct Text {
    chars: Vec<char>,
    charge: Charge,
}

impl Text {
    /// An empty text, paid for as if it already had `length` characters.
    fn with_room(length: usize) -> Fallible<Self> {
        check_length(length)?;
        Ok(Self {
            charge: Charge::new(length * size_of::<char>())?,
            chars: Vec::with_capacity(length),
        })
    }

    #[inline(always)]
    pub fn chars(&self) -> &[char] {
        &self.chars
    }

    pub fn chars_mut(&mut self) -> &mut [char] {
        &mut self.chars
    }

    pub fn extend(&mut self, more: &[char]) -> Fallible<()> {
        check_length(self.chars.len() + more.len())?;
        self.charge.grow(size_of_val(more))?;
        self.chars.extend_from_slice(more);
        Ok(())
    }

    /// The text to write to: this one if nothing else holds it, else a copy that takes its place.
    pub fn unique(shared: &mut Rc<Self>) -> Fallible<&mut Self> {
        if Rc::strong_count(shared) > 1 {
            let mut copy = Self::with_room(shared.chars.len())?;
            copy.chars.extend_from_slice(&shared.chars);
            *shared = Rc::new(copy);
        }
        Ok(Rc::get_mut(shared).expect("nothing else holds a fresh copy"))
    }

    fn into_value(self) -> Value {
        match self.chars[..] {
            [only] => only.into(),
            _ => Value::Text(Rc::new(self)),
        }
    }
}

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
    pub fn chars(&self) -> Option<Chars<'_>> {
        match self {
            Self::Char(letter) => Some(Chars::One([letter.get()])),
            Self::Text(text) => Some(Chars::Many(&text.chars)),
            _ => None,
        }
    }

    /// A text of exactly `length` characters, which `fill` only makes once it is sure that they
    /// fit.
    pub fn build_text(length: usize, fill: impl FnOnce(&mut Vec<char>)) -> Fallible<Self> {
        let mut text = Text::with_room(length)?;
        fill(&mut text.chars);
        Ok(text.into_value())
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
