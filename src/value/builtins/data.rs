//! The files that a program finds beside it. Each is read once, so a loop may ask for it at every
//! turn, and a replay sees what the run saw.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use super::Arguments;
use crate::base::diagnostic::{DataError, Fallible, Fault};
use crate::base::files::Files;
use crate::base::{limits, saved, source};
use crate::value::files::Contents;
use crate::value::{Array, Value, meter};

/// The files of one program, and what has been read of them.
pub struct DataFiles {
    files: Rc<dyn Files>,
    /// Whether it reads what earlier runs have saved, which no test and no marking may depend on.
    pub finds_saved: bool,
    texts: RefCell<HashMap<String, Rc<Contents>>>,
    /// What `Lignes` gave for the first files. It takes some fifteen times the room of their text.
    arrays: RefCell<HashMap<String, Value>>,
    bytes_in_arrays: Cell<usize>,
}

pub fn lines(arguments: &mut Arguments) -> Fallible<Value> {
    let name = String::from_iter(arguments.text(0)?.iter());
    let context = &arguments.context;
    match context.files.written(&name) {
        Some(text) => split(text, context.first_index),
        None => context.data.lines(name, context.first_index),
    }
}

impl DataFiles {
    pub fn new(files: Rc<dyn Files>) -> Self {
        let (texts, arrays, bytes_in_arrays) = Default::default();
        Self { files, finds_saved: false, texts, arrays, bytes_in_arrays }
    }

    pub fn files(&self) -> Rc<dyn Files> {
        self.files.clone()
    }

    /// The files read so far, as the program named them.
    pub fn names(&self) -> Vec<String> {
        self.texts.borrow().keys().cloned().collect()
    }

    /// The text of a file, for a page to carry.
    pub fn text(&self, name: &str) -> Option<String> {
        source::decode(&self.files.read(name).ok()?).ok()
    }

    pub fn contents(&self, name: &str) -> Fallible<Rc<Contents>> {
        if let Some(contents) = self.texts.borrow().get(name) {
            return Ok(contents.clone());
        }
        let refusal = |error| Fault::DataFile { name: name.into(), error };
        let copy = self.finds_saved.then(|| saved::read_copy(&*self.files, name)).flatten();
        let bytes = copy.unwrap_or_else(|| self.files.read(name)).map_err(refusal)?;
        meter::work(bytes.len());
        let text = source::decode(&bytes).map_err(|_| refusal(DataError::NotText))?;
        let contents = Rc::new(Contents::new(text)?);
        self.texts.borrow_mut().insert(name.into(), contents.clone());
        Ok(contents)
    }

    fn lines(&self, name: String, first_index: i64) -> Fallible<Value> {
        if let Some(lines) = self.arrays.borrow().get(&name) {
            return Ok(lines.clone());
        }
        let text = &self.contents(&name)?.text;
        let (lines, bytes) = (split(text, first_index)?, self.bytes_in_arrays.get() + text.len());
        if bytes <= limits::DATA_KEPT_AS_ARRAYS {
            self.bytes_in_arrays.set(bytes);
            self.arrays.borrow_mut().insert(name, lines.clone());
        }
        Ok(lines)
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
