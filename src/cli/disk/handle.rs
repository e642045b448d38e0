//! A path, as `teach` looks at it.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::{Folder, cannot_read, read, read_up_to, refuse_device, shown};
use crate::base::diagnostic::DataError;
use crate::base::files::Files;
use crate::base::source;
use crate::teach::handle::{FileHandle, FileKind};

const SAMPLE_BYTES: usize = 64 << 10;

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

    fn start(&self) -> Option<String> {
        text_of(self, SAMPLE_BYTES - 1)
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

/// The text of a file, cut near `limit` bytes; `None` if it is not text.
pub fn text_of(path: &Path, limit: usize) -> Option<String> {
    // Reading a pipe could hang.
    let mut bytes = path.is_file().then(|| read_up_to(path, limit).ok())??;
    if bytes.len() > limit {
        // A cut inside a character would hide that the text is UTF-8.
        bytes.truncate(bytes.iter().rposition(u8::is_ascii).unwrap_or(limit));
    }
    source::decode(&bytes).ok()
}
