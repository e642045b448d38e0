//! Files that lie in memory: a browser's, or the course that the command holds.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::handle::{FileHandle, FileKind};
use crate::base::diagnostic::DataError;
use crate::base::files::{Conf, Files, joined};
use crate::base::french::printable;
use crate::base::{limits, source};

/// The bytes of each file, by its path.
pub type Tree = BTreeMap<String, Rc<[u8]>>;

const MISSING: &str = "ce fichier n'existe pas";

#[derive(Clone)]
pub struct InMemory {
    tree: Rc<Tree>,
    /// Tells its tree from another. No message shows it.
    volume: &'static str,
    /// Empty for the root.
    pub path: String,
}

impl InMemory {
    pub fn root(volume: &'static str, tree: Tree) -> Self {
        Self { tree: tree.into(), volume, path: String::new() }
    }

    pub fn bytes(&self) -> Option<&[u8]> {
        self.tree.get(&self.path).map(|bytes| &**bytes)
    }

    /// The files in and under this folder, in order.
    pub fn descendants(&self) -> impl Iterator<Item = Self> {
        let prefix = self.prefix();
        let paths = self.tree.range(prefix.clone()..).map(|(path, _)| path);
        paths.take_while(move |path| path.starts_with(&prefix)).map(|path| self.at(path.clone()))
    }

    fn prefix(&self) -> String {
        if self.path.is_empty() { String::new() } else { format!("{}/", self.path) }
    }

    fn at(&self, path: String) -> Self {
        Self { tree: self.tree.clone(), volume: self.volume, path }
    }
}

impl FileHandle for InMemory {
    fn names(&self) -> Vec<String> {
        [self.volume].into_iter().chain(self.path.split_terminator('/')).map(String::from).collect()
    }

    fn shown(&self) -> String {
        printable(&self.path)
    }

    fn kind(&self) -> FileKind {
        match self.bytes() {
            Some(_) => FileKind::File,
            None if self.descendants().next().is_some() => FileKind::Folder,
            None => FileKind::Missing,
        }
    }

    fn entries(&self) -> Result<Vec<Self>, String> {
        let depth = self.names().len();
        let mut names = Vec::from_iter(self.descendants().map(|it| it.names().swap_remove(depth)));
        names.sort();
        names.dedup();
        Ok(names.iter().map(|name| self.at(self.prefix() + name)).collect())
    }

    fn folder(&self) -> Self {
        self.at(joined(&self.path, ""))
    }

    fn child(&self, name: &str) -> Self {
        self.at(joined(&self.prefix(), name).trim_start_matches('/').into())
    }

    fn read(&self, limit: usize) -> Result<Vec<u8>, String> {
        let lack = || format!("Impossible de lire « {} » : {MISSING}.", self.shown());
        self.bytes().map(|bytes| bytes[..bytes.len().min(limit + 1)].into()).ok_or_else(lack)
    }

    fn files(&self) -> Rc<dyn Files> {
        Rc::new(self.clone())
    }

    fn locate(&self, name: &str) -> Result<Self, DataError> {
        let file = self.at(joined(&self.path, &source::normalize(name)));
        let is_inside = file.path.starts_with(&self.folder().prefix());
        match file.kind() {
            _ if !is_inside || file.path.starts_with("../") => Err(DataError::OutsideFolder),
            FileKind::File => Ok(file),
            FileKind::Missing => Err(DataError::Missing),
            _ => Err(DataError::NotAFile),
        }
    }

    fn is_link(&self) -> bool {
        false
    }

    fn resolved(&self) -> Option<Self> {
        (self.kind() != FileKind::Missing).then(|| self.clone())
    }

    fn full_path(&self) -> Self {
        self.clone()
    }
}

impl Files for InMemory {
    fn read(&self, name: &str) -> Result<Vec<u8>, DataError> {
        let file = self.locate(name)?;
        let bytes = file.bytes().filter(|bytes| bytes.len() <= limits::DATA_BYTES);
        bytes.map(Vec::from).ok_or(DataError::TooLarge)
    }

    /// The nearest settings, in the folder or above it.
    fn conf(&self) -> Option<Conf> {
        (0..=self.path.matches('/').count()).find_map(|depth| {
            let name = "../".repeat(depth) + Conf::FILE_NAME;
            let bytes = self.tree.get(&joined(&self.path, &name))?;
            Some(Conf { name, bytes: Ok(bytes.to_vec()) })
        })
    }
}

impl PartialEq for InMemory {
    fn eq(&self, other: &Self) -> bool {
        (self.volume, &self.path) == (other.volume, &other.path)
    }
}

impl Eq for InMemory {}

impl Hash for InMemory {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.path.hash(state);
    }
}
