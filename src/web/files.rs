//! The files of a page: those that a program reads, and those that the user opens.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde::Serialize;

use crate::base::diagnostic::{Code, DataError, SourceError, Wording};
use crate::base::files::{Conf, Files, NoFiles, joined};
use crate::base::source::{self, Sources, normalize};
use crate::compile::session::{Mode, Settings};
use crate::run::Figure;
use crate::syntax::is_program;
use crate::view::player::Message;

/// The text of each file, by its path.
pub type Texts = BTreeMap<String, String>;

/// What one program sees of a page's files. The rules are those of a folder on a disk.
pub struct Folder {
    texts: Rc<Texts>,
    program: String,
    /// What replaces the settings of the folder, if anything does.
    pub conf: Option<Conf>,
    /// The paths that the program has asked for, found or not.
    pub asked: RefCell<BTreeSet<String>>,
}

impl Folder {
    pub fn of(program: &str, texts: Rc<Texts>) -> Self {
        Self { texts, program: program.into(), conf: None, asked: RefCell::default() }
    }
}

impl Files for Folder {
    fn read(&self, name: &str) -> Result<Vec<u8>, DataError> {
        let path = joined(&self.program, &normalize(name));
        let folder = &self.program[..self.program.rfind('/').map_or(0, |slash| slash + 1)];
        // A page holds a file that a figure reads by a roundabout path under that very path.
        let is_roundabout = path.starts_with('/') || path.starts_with("../");
        let is_inside = path.starts_with(folder);
        let text = if is_roundabout || is_inside { self.texts.get(&path) } else { None };
        self.asked.borrow_mut().insert(path);
        match text {
            Some(text) => Ok(text.clone().into()),
            None if is_roundabout || !is_inside => Err(DataError::OutsideFolder),
            None => Err(DataError::NotInPage),
        }
    }

    /// The nearest settings, in the folder or above it.
    fn conf(&self) -> Option<Conf> {
        let ends = self.program.rmatch_indices('/').map(|(slash, _)| slash + 1).chain([0]);
        let mut paths = ends.map(|end| format!("{}{}", &self.program[..end], Conf::FILE_NAME));
        self.conf.clone().or_else(|| paths.find_map(|it| Some(Conf::of_text(self.texts.get(&it)?))))
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Opened {
    /// `None` if the file is refused.
    text: Option<String>,
    is_data: bool,
    messages: Vec<Message>,
}

/// A program's mistakes are left to the editor; only those of its file are told.
pub fn open(name: &str, bytes: &[u8]) -> Result<Opened, String> {
    let text = match source::decode(bytes) {
        Ok(text) => text,
        Err(kind) => {
            let message = Message::new(&SourceError::NotText(kind).word(), &Sources::default());
            return Ok(Opened { text: None, is_data: false, messages: vec![message] });
        }
    };
    let start = String::from_iter(text.trim_start().chars().take(20)).to_lowercase();
    if start.starts_with("<!doctype html") || start.starts_with("<html") {
        return Err("C'est une page web, et non un programme : ouvrez-la directement dans le \
                    navigateur."
            .into());
    }
    if !is_program(name, &text) {
        return Ok(Opened { text: Some(text), is_data: true, messages: Vec::new() });
    }
    let figure = Figure::new("", bytes, Rc::new(NoFiles), Settings::default(), Mode::File);
    let about_file =
        figure.diagnostics.iter().filter(|it| it.span.is_none() || it.code == Code::Encoding);
    Ok(Opened {
        text: (!figure.sources.is_empty()).then(|| figure.text().into()),
        is_data: false,
        messages: about_file.map(|it| Message::new(it, &figure.sources)).collect(),
    })
}
