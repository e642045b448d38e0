//! A file of the course that the binary holds, as `teach` looks at it.

use std::rc::Rc;

use include_dir::{Dir, DirEntry, include_dir};

use crate::base::diagnostic::DataError;
use crate::base::files::{Files, joined};
use crate::cli::disk;
use crate::teach::handle::{FileHandle, FileKind};

pub static COURSE: Dir = include_dir!("$CARGO_MANIFEST_DIR/programs");

/// Its path in the course, with `/` on every system.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Example(String);

impl Example {
    pub fn at(path: &str) -> Self {
        Self(path.into())
    }

    fn contents(&self) -> Option<&'static [u8]> {
        Some(COURSE.get_file(&self.0)?.contents())
    }
}

impl Files for Example {
    fn read(&self, name: &str) -> Result<Vec<u8>, DataError> {
        Ok(self.locate(name)?.contents().unwrap_or_default().into())
    }
}

impl FileHandle for Example {
    fn names(&self) -> Vec<String> {
        self.0.split('/').map(String::from).collect()
    }

    fn shown(&self) -> String {
        self.0.clone()
    }

    fn kind(&self) -> FileKind {
        match COURSE.get_entry(&self.0) {
            Some(DirEntry::File(_)) => FileKind::File,
            Some(DirEntry::Dir(_)) => FileKind::Folder,
            None => FileKind::Missing,
        }
    }

    fn entries(&self) -> Result<Vec<Self>, String> {
        let entries = COURSE.get_dir(&self.0).into_iter().flat_map(Dir::entries);
        Ok(entries.map(|entry| Self(disk::shown(entry.path()))).collect())
    }

    fn read(&self, _limit: usize) -> Result<Vec<u8>, String> {
        self.contents().map(Vec::from).ok_or(format!("« {} » n'est pas dans le cours.", self.0))
    }

    fn start(&self) -> Option<String> {
        Some(str::from_utf8(self.contents()?).ok()?.into())
    }

    fn files(&self) -> Rc<dyn Files> {
        Rc::new(self.clone())
    }

    fn locate(&self, name: &str) -> Result<Self, DataError> {
        Self(joined(&self.0, name)).resolved().ok_or(DataError::OutsideFolder)
    }

    fn is_link(&self) -> bool {
        false
    }

    fn resolved(&self) -> Option<Self> {
        self.contents().map(|_| self.clone())
    }

    fn full_path(&self) -> Self {
        self.clone()
    }
}
