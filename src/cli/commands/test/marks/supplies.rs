//! The files that a copy may read: the model's data, then its own. Never a program, unless the
//! model includes it.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::entry::is_feedback;
use crate::base::diagnostic::DataError;
use crate::base::files::{Conf, Files};
use crate::cli::disk::{self, Folder, kinds};
use crate::run::Figure;
use crate::teach::marking::sheet;

/// Those of the files that a copy may read beside the model, without the model reading them too.
const DATA: [&str; 4] = ["txt", "csv", "tsv", "dat"];

/// What is known of the model's files. Paths have their links resolved.
#[derive(Clone)]
pub struct Store {
    pub model: PathBuf,
    /// The files that it has read or included.
    pub data: Vec<PathBuf>,
    given: PathBuf,
    conf: Option<Conf>,
}

impl Store {
    pub fn new(path: &Path, model: &Figure, conf: Option<Conf>) -> Self {
        let (data, given) = (Folder::of(path).used_by(model), disk::as_stored(path));
        Self { model: given.canonicalize().unwrap_or_default(), data, given, conf }
    }

    pub fn for_copy(&self, copy: &Path) -> Rc<dyn Files> {
        Rc::new(Supplies {
            store: self.clone(),
            shared: Folder::of(&self.given),
            own: Folder::of(copy),
        })
    }

    fn allows(&self, file: &Path) -> bool {
        let is_teachers =
            disk::folder_of(&self.given).canonicalize().is_ok_and(|it| file.starts_with(it));
        let is_data = || {
            (!is_teachers || kinds::has_any_extension(file, &DATA))
                && !kinds::holds_code(file)
                && !is_feedback(file)
                && !kinds::start_of(file).is_some_and(|text| sheet::is_ours(&text))
        };
        *file != self.model && (self.data.iter().any(|data| data == file) || is_data())
    }
}

struct Supplies {
    store: Store,
    shared: Rc<Folder>,
    own: Rc<Folder>,
}

impl Files for Supplies {
    fn read(&self, name: &str) -> Result<Vec<u8>, DataError> {
        let folder = if self.shared.locate(name).is_ok() { &self.shared } else { &self.own };
        if self.store.allows(&folder.locate(name)?) {
            folder.read(name)
        } else {
            Err(DataError::Withheld)
        }
    }

    fn conf(&self) -> Option<Conf> {
        self.store.conf.clone().or_else(|| self.own.conf())
    }
}
