//! A path, as `teach` looks at it.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::{Folder, as_stored, cannot_read, folder_of, read, refuse_device, shown};
use crate::base::diagnostic::DataError;
use crate::base::files::Files;
use crate::base::source;
use crate::teach::handle::{FileHandle, FileKind};

impl FileHandle for PathBuf {
    fn names(&self) -> Vec<String> {
        let names = self.iter().map(|part| Path::new(part).file_name().unwrap_or_default());
        names.map(|name| source::normalize(&name.to_string_lossy())).collect()
    }

    fn shown(&self) -> String {
        shown(self)
    }

    fn kind(&self) -> FileKind {
        match self.metadata() {
            Err(_) => FileKind::Missing,
            Ok(metadata) if metadata.is_file() => FileKind::File,
            Ok(metadata) if !metadata.is_dir() => FileKind::Device,
            Ok(_) if leads_back(self) => FileKind::Loop,
            Ok(_) => FileKind::Folder,
        }
    }

    fn entries(&self) -> Result<Vec<Self>, String> {
        let listing = self.read_dir().map_err(|error| cannot_read(self, &error))?;
        let mut paths = Vec::from_iter(listing.flatten().map(|entry| entry.path()));
        paths.sort();
        Ok(paths)
    }

    fn folder(&self) -> Self {
        folder_of(self).into()
    }

    fn child(&self, name: &str) -> Self {
        as_stored(&self.join(name))
    }

    fn files(&self) -> Rc<dyn Files> {
        Folder::of(self)
    }

    fn locate(&self, name: &str) -> Result<Self, DataError> {
        Folder::of(self).locate(name)
    }

    fn read(&self, limit: usize) -> Result<Vec<u8>, String> {
        refuse_device(self).and_then(|()| read(self, limit))
    }

    fn is_link(&self) -> bool {
        self.is_symlink()
    }

    fn resolved(&self) -> Option<Self> {
        self.canonicalize().ok()
    }

    fn full_path(&self) -> Self {
        std::path::absolute(self).unwrap_or_else(|_| self.clone())
    }
}

fn leads_back(path: &Path) -> bool {
    let real = |path: &Path| path.canonicalize().unwrap_or_default();
    path.is_symlink() && path.ancestors().skip(1).any(|above| real(above).starts_with(real(path)))
}
