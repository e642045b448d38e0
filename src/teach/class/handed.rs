//! What a class handed in, where an archive is a folder and an online text is a program.

use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

use crate::base::diagnostic::DataError;
use crate::base::files::{Conf, Files, joined};
use crate::base::french::{printable, quote};
use crate::base::limits;
use crate::base::source;
use crate::teach::archive::{self, Entry};
use crate::teach::handle::{FileHandle, FileKind};
use crate::teach::moodle::online_text;

#[derive(Clone)]
pub struct Handed<F> {
    /// The file itself, or the archive that holds it.
    pub outer: F,
    /// Its path in the archive.
    inner: Vec<String>,
    /// The archive, then each entry on that path.
    entries: Vec<Arc<Entry>>,
}

impl<F: FileHandle> Handed<F> {
    /// Reads it if it is an archive.
    pub fn open(file: F) -> Self {
        let is_archive = archive::is_named(&file.name()) && file.kind() == FileKind::File;
        let bytes = is_archive.then(|| file.read(limits::ARCHIVE_BYTES));
        let entry = bytes
            .map(|it| it.map_or(Entry::Refused("est illisible".into()), |it| archive::open(&it)));
        Self { entries: Vec::from_iter(entry.map(Arc::new)), ..Self::as_it_is(file) }
    }

    pub fn as_it_is(outer: F) -> Self {
        Self { outer, inner: Vec::new(), entries: Vec::new() }
    }

    /// Why an archive, or a file in one, cannot be read. It follows the file's name.
    pub fn refusal(&self) -> Option<&str> {
        if let Entry::Refused(reason) = self.entry()? { Some(reason) } else { None }
    }

    pub fn is_online_text(&self) -> bool {
        online_text::is_at(&self.names())
    }

    fn entry(&self) -> Option<&Entry> {
        self.entries.last().map(|entry| &**entry)
    }

    fn entry_named(&self, name: &str) -> Option<Self> {
        let Entry::Folder(entries) = self.entry()? else { return None };
        let mut child = self.clone();
        child.entries.push(entries.get(name)?.clone());
        child.inner.push(name.into());
        Some(child)
    }
}

impl<F: FileHandle> FileHandle for Handed<F> {
    fn names(&self) -> Vec<String> {
        [self.outer.names(), self.inner.clone()].concat()
    }

    fn shown(&self) -> String {
        self.inner.iter().fold(self.outer.shown(), |path, name| path + "/" + &printable(name))
    }

    fn kind(&self) -> FileKind {
        match self.entry() {
            None => self.outer.kind(),
            Some(Entry::Folder(_)) => FileKind::Folder,
            Some(_) => FileKind::File,
        }
    }

    fn entries(&self) -> Result<Vec<Self>, String> {
        match self.entry() {
            Some(Entry::Folder(entries)) => {
                Ok(entries.keys().filter_map(|it| self.entry_named(it)).collect())
            }
            _ => Ok(self.outer.entries()?.into_iter().map(Self::open).collect()),
        }
    }

    fn folder(&self) -> Self {
        let mut folder = self.clone();
        folder.entries.pop();
        if folder.inner.pop().is_some() { folder } else { Self::as_it_is(self.outer.folder()) }
    }

    fn child(&self, name: &str) -> Self {
        self.entry_named(name).unwrap_or_else(|| Self::as_it_is(self.outer.child(name)))
    }

    fn read(&self, limit: usize) -> Result<Vec<u8>, String> {
        let bytes = match self.entry() {
            None => self.outer.read(limit)?,
            Some(Entry::File(bytes)) => bytes[..bytes.len().min(limit + 1)].into(),
            Some(_) => {
                let reason = self.refusal().unwrap_or("est un dossier");
                return Err(format!("{} {reason}.", quote(&printable(&self.name()))));
            }
        };
        Ok(if self.is_online_text() && bytes.len() <= limit {
            online_text::text(&bytes).into()
        } else {
            bytes
        })
    }

    fn start(&self) -> Option<String> {
        match self.entry().is_some() || self.is_online_text() {
            true => source::decode(&self.read(limits::SOURCE_BYTES).ok()?).ok(),
            false => self.outer.start(),
        }
    }

    fn files(&self) -> Rc<dyn Files> {
        if self.inner.is_empty() { self.outer.files() } else { Rc::new(Beside(self.clone())) }
    }

    fn locate(&self, name: &str) -> Result<Self, DataError> {
        if self.inner.is_empty() {
            return self.outer.locate(name).map(Self::as_it_is);
        }
        let path = joined("", &source::normalize(name));
        if path.starts_with(['/', '\\']) || path.starts_with("..") {
            return Err(DataError::OutsideFolder);
        }
        let file = path.split('/').try_fold(self.folder(), |folder, name| folder.entry_named(name));
        file.ok_or(DataError::Missing)
    }

    fn is_link(&self) -> bool {
        self.inner.is_empty() && self.outer.is_link()
    }

    fn resolved(&self) -> Option<Self> {
        Some(Self { outer: self.outer.resolved()?, ..self.clone() })
    }

    fn full_path(&self) -> Self {
        Self { outer: self.outer.full_path(), ..self.clone() }
    }
}

impl<F: PartialEq> PartialEq for Handed<F> {
    fn eq(&self, other: &Self) -> bool {
        (&self.outer, &self.inner) == (&other.outer, &other.inner)
    }
}

impl<F: Eq> Eq for Handed<F> {}

impl<F: Hash> Hash for Handed<F> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.outer, &self.inner).hash(state);
    }
}

/// The files in and under the folder of one that is in an archive.
struct Beside<F>(Handed<F>);

impl<F: FileHandle> Files for Beside<F> {
    fn read(&self, name: &str) -> Result<Vec<u8>, DataError> {
        let bytes =
            self.0.locate(name)?.read(limits::SOURCE_BYTES).map_err(|_| DataError::NotAFile)?;
        if bytes.len() > limits::SOURCE_BYTES { Err(DataError::TooLarge) } else { Ok(bytes) }
    }

    /// The nearest settings, as if the archive were extracted where it lies.
    fn conf(&self) -> Option<Conf> {
        let in_folder = |folder: &Arc<Entry>| match &**folder {
            Entry::Folder(entries)
                if let Entry::File(bytes) = &**entries.get(Conf::FILE_NAME)? =>
            {
                Some(Conf { name: Conf::FILE_NAME.into(), bytes: Ok(bytes.clone()) })
            }
            _ => None,
        };
        self.0.entries.iter().rev().find_map(in_folder).or_else(|| self.0.outer.files().conf())
    }
}
