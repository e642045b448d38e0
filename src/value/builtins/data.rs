//! `Lignes`. Each file is read once, so a loop may ask for it at every turn, and a replay sees what
//! the run saw.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use super::Arguments;
use crate::base::diagnostic::{DataError, Fallible, Fault};
use crate::base::files::Files;
use crate::base::{limits, source};
use crate::value::meter::{self, Charge};
use crate::value::{Array, Value};

/// The files of one program, and what has been read of them.
pub struct DataFiles {
    files: Rc<dyn Files>,
    kept: RefCell<HashMap<String, Kept>>,
    bytes_read: Cell<usize>,
}

enum Kept {
    Lines(Value),
    /// An array of lines takes some fifteen times the room of their text.
    Text {
        text: String,
        _charge: Charge,
    },
}

pub fn lines(arguments: &mut Arguments) -> Fallible<Value> {
    let name = String::from_iter(arguments.text(0)?.iter());
    arguments.context.data.lines(name, arguments.context.first_index)
}

impl DataFiles {
    pub fn new(files: Rc<dyn Files>) -> Self {
        Self { files, kept: RefCell::default(), bytes_read: Cell::new(0) }
    }

    pub fn files(&self) -> Rc<dyn Files> {
        self.files.clone()
    }

    /// The files read so far, as the program named them.
    pub fn names(&self) -> Vec<String> {
        self.kept.borrow().keys().cloned().collect()
    }

    /// The text of a file, for a page to carry.
    pub fn text(&self, name: &str) -> Option<String> {
        source::decode(&self.files.read(name).ok()?).ok()
    }

    fn lines(&self, name: String, first_index: i64) -> Fallible<Value> {
        let mut kept = self.kept.borrow_mut();
        let file = match kept.get(&name) {
            Some(file) => file,
            None => {
                let file = self.read(&name, first_index)?;
                kept.entry(name).or_insert(file)
            }
        };
        match file {
            Kept::Lines(lines) => Ok(lines.clone()),
            Kept::Text { text, .. } => split(text, first_index),
        }
    }

    fn read(&self, name: &str, first_index: i64) -> Fallible<Kept> {
        let refusal = |error| Fault::DataFile { name: name.into(), error };
        let bytes = self.files.read(name).map_err(refusal)?;
        meter::work(bytes.len());
        let text = source::decode(&bytes).map_err(|_| refusal(DataError::NotText))?;
        self.bytes_read.set(self.bytes_read.get().saturating_add(bytes.len()));
        Ok(if self.bytes_read.get() <= limits::DATA_KEPT_AS_ARRAYS {
            Kept::Lines(split(&text, first_index)?)
        } else {
            Kept::Text { _charge: Charge::new(text.len())?, text }
        })
    }
}

fn split(text: &str, first_index: i64) -> Fallible<Value> {
    meter::work(text.len());
    let mut lines = Array::new(Vec::new(), first_index)?;
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        lines.push(Value::text(line)?)?;
    }
    Ok(lines.into())
}
