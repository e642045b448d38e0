//! The files of a run. What it writes stays here: no disk is touched.
//!
//! Every file is a text. One of values has a [heading](stored::HEADING), then a value on each line.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::meter::{self, Charge};
use super::{Handle, Value, stored};
use crate::base::diagnostic::{Fallible, Fault, FileFault};
use crate::base::files::{is_writable_name, joined};
use crate::base::french::fold;
use crate::base::limits;

#[derive(Debug, Default)]
pub struct Contents {
    pub text: String,
    charge: Charge,
}

impl Contents {
    pub fn new(text: String) -> Fallible<Self> {
        Ok(Self { charge: Charge::new(text.len())?, text })
    }
}

impl Clone for Contents {
    fn clone(&self) -> Self {
        meter::work(self.text.len() / 8);
        Self { text: self.text.clone(), charge: Charge::unchecked(self.text.len()) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    Append,
}

impl Access {
    /// What a mode such as `"rb"` or `Lecture` asks for, and whether it says that there are values.
    pub fn of_mode(mode: &str) -> Option<(Self, bool)> {
        Some(match &*fold(mode.trim()) {
            "r" | "lecture" => (Self::Read, false),
            "w" | "ecriture" => (Self::Write, false),
            "a" | "ajout" => (Self::Append, false),
            "rb" => (Self::Read, true),
            "wb" => (Self::Write, true),
            "ab" => (Self::Append, true),
            _ => return None,
        })
    }
}

/// What a file is opened to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holding {
    Text,
    /// With the index of their type in the program, if one is declared.
    Values(Option<u32>),
}

#[derive(Clone, Debug)]
pub struct Opening {
    pub name: Rc<str>,
    pub access: Access,
    pub holding: Holding,
    pub is_closed: bool,
    /// What there was to read when it was opened. `None` if it is written to.
    readable: Option<Rc<Contents>>,
    /// The offset of what is read next.
    cursor: usize,
}

/// A file as an observer sees it, without its heading.
#[derive(Clone, Copy, Debug)]
pub struct Seen<'f> {
    pub opening: &'f Opening,
    pub text: &'f str,
    /// Where the next read or write takes place.
    pub cursor: usize,
}

#[derive(Debug, Default)]
pub struct RunFiles {
    written: BTreeMap<Rc<str>, Rc<Contents>>,
    openings: Vec<Opening>,
    /// The numbers of `Ouvrir "a.txt" sur 1`.
    channels: BTreeMap<i64, Handle>,
    charge: Charge,
}

impl Clone for RunFiles {
    fn clone(&self) -> Self {
        Self {
            written: self.written.clone(),
            openings: self.openings.clone(),
            channels: self.channels.clone(),
            charge: Charge::unchecked(size_of_val(&self.openings[..])),
        }
    }
}

impl RunFiles {
    pub fn open(
        &mut self,
        written_name: &str,
        access: Access,
        holding: Holding,
        read: impl FnOnce() -> Fallible<Rc<Contents>>,
    ) -> Fallible<Handle> {
        let name: Rc<str> = joined("", written_name).into();
        if access != Access::Read && !is_writable_name(&name) {
            return Err(FileFault::BadName(written_name.into()).into());
        }
        let contents = match (access, self.written.get(&name)) {
            (Access::Write, _) => Rc::default(),
            (_, Some(contents)) => contents.clone(),
            (_, None) => match read().map_err(|fault| *fault) {
                Err(Fault::DataFile { error, .. })
                    if access == Access::Append && error.is_absence() =>
                {
                    Rc::default()
                }
                other => other?,
            },
        };
        let (has_values, is_empty) = (holding != Holding::Text, contents.text.is_empty());
        if !is_empty && contents.text.starts_with(stored::HEADING) != has_values {
            return Err(FileFault::OtherHolding { name, has_values }.into());
        }
        let readable = (access == Access::Read).then(|| contents.clone());
        if access != Access::Read {
            if self.written.len() == limits::WRITTEN_FILES && !self.written.contains_key(&name) {
                return Err(FileFault::TooMany.into());
            }
            self.written.insert(name.clone(), contents);
            if has_values && is_empty {
                self.append(&name, stored::HEADING)?;
            }
        }
        let cursor = if has_values && !is_empty { stored::HEADING.len() } else { 0 };
        self.charge.grow(size_of::<Opening>() + name.len())?;
        self.openings.push(Opening { name, access, holding, is_closed: false, readable, cursor });
        Ok(Handle(self.openings.len() as u64))
    }

    pub fn connect(&mut self, channel: i64, handle: Handle) {
        self.channels.insert(channel, handle);
    }

    /// The open file that a value stands for. `spelling` names it in a message.
    pub fn find(&self, file: &Value, spelling: impl Fn() -> String) -> Fallible<Handle> {
        let handle = match *file {
            Value::File(handle) => handle,
            Value::Int(channel) => self.channels.get(&channel).copied().unwrap_or_default(),
            _ => return Err(FileFault::NotAFile { name: spelling(), found: file.sample() }.into()),
        };
        match self.openings.get((handle.0 as usize).wrapping_sub(1)) {
            None => Err(FileFault::NotOpen(spelling()).into()),
            Some(it) if it.is_closed => Err(FileFault::Closed(it.name.clone()).into()),
            Some(_) => Ok(handle),
        }
    }

    pub fn opening(&self, handle: Handle) -> &Opening {
        &self.openings[handle.0 as usize - 1]
    }

    pub fn close(&mut self, handle: Handle) {
        self.openings[handle.0 as usize - 1].is_closed = true;
    }

    /// What is left to read.
    pub fn rest(&self, handle: Handle) -> Fallible<&str> {
        let Opening { name, readable, cursor, .. } = self.opening(handle);
        let contents = readable.as_ref().ok_or_else(|| FileFault::NotForReading(name.clone()))?;
        Ok(&contents.text[*cursor..])
    }

    pub fn advance(&mut self, handle: Handle, bytes: usize) {
        meter::work(bytes / 4);
        self.openings[handle.0 as usize - 1].cursor += bytes;
    }

    pub fn write(&mut self, handle: Handle, text: &str) -> Fallible<()> {
        let Opening { name, access, .. } = self.opening(handle);
        if *access == Access::Read {
            return Err(FileFault::NotForWriting(name.clone()).into());
        }
        self.append(&name.clone(), text)
    }

    fn append(&mut self, name: &Rc<str>, text: &str) -> Fallible<()> {
        let contents = Rc::make_mut(self.written.entry(name.clone()).or_default());
        if contents.text.len() + text.len() > limits::DATA_BYTES {
            return Err(FileFault::TooLarge(name.clone()).into());
        }
        contents.charge.grow(text.len())?;
        contents.text.push_str(text);
        Ok(())
    }

    pub fn seen(&self, handle: Handle) -> Seen<'_> {
        let opening = self.opening(handle);
        let contents = opening.readable.as_ref().or(self.written.get(&opening.name));
        let whole = contents.map_or("", |contents| &contents.text);
        let text = whole.strip_prefix(stored::HEADING).unwrap_or(whole);
        let cursor = if opening.access == Access::Read { opening.cursor } else { whole.len() };
        Seen { opening, text, cursor: cursor - (whole.len() - text.len()) }
    }

    /// What the run has written under that name, if anything.
    pub fn written(&self, name: &str) -> Option<&str> {
        let contents = (!self.written.is_empty()).then(|| self.written.get(&*joined("", name)))?;
        Some(&contents?.text)
    }

    /// The files to keep. A run that was cut short may have left those that are open half written.
    pub fn to_keep(&self, has_finished: bool) -> Vec<(Rc<str>, Rc<Contents>)> {
        let mut kept = self.written.clone();
        for Opening { name, access, is_closed, .. } in &self.openings {
            if !(has_finished || *is_closed || *access == Access::Read) {
                kept.remove(name);
            }
        }
        kept.into_iter().collect()
    }
}
