//! Finds the programs and the snapshots under some folders.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use super::{as_stored, cannot_read, folder_of};
use crate::base::saved;
use crate::teach::handle::FileHandle;

/// What lies under some paths.
#[derive(Default)]
pub struct Found {
    /// The files that were named, and the `*.algo` under the folders that were, each once.
    pub programs: Vec<PathBuf>,
    /// The `snapshots/*.snap` under the folders.
    pub snapshots: Vec<PathBuf>,
    /// The Markdown files under the folders.
    pub documents: Vec<PathBuf>,
    /// A message for each path that could not be looked at.
    pub failures: Vec<String>,
}

pub fn find(paths: &[PathBuf]) -> Found {
    let mut found = Found::default();
    for root in paths.iter().map(|path| as_stored(path)) {
        if root != Path::new("-") && root.is_dir() {
            found.search(&root);
        } else {
            found.programs.push(root);
        }
    }
    for paths in [&mut found.programs, &mut found.snapshots, &mut found.documents] {
        let mut seen = HashSet::new();
        let plain = |path: &Path| {
            PathBuf::from_iter(path.components().filter(|part| *part != Component::CurDir))
        };
        paths.retain(|path| seen.insert(plain(path)));
    }
    found
}

impl Found {
    fn search(&mut self, root: &Path) {
        let is_visible = |entry: &walkdir::DirEntry| {
            let name = entry.file_name();
            entry.depth() == 0
                || !(name.as_encoded_bytes().starts_with(b".") || name == saved::FOLDER)
        };
        for entry in WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_visible) {
            let path = match entry {
                Ok(entry) => entry.into_path(),
                Err(error) => {
                    let path = error.path().unwrap_or(root).to_owned();
                    self.failures.push(cannot_read(&path, &error.into()));
                    continue;
                }
            };
            // A broken link is kept, to be reported; a pipe is not, as reading it could hang.
            if path.has_extension(&["algo"]) && (path.is_file() || !path.exists()) {
                self.programs.push(path);
            } else if path.has_extension(&["snap"]) && folder_of(&path).ends_with("snapshots") {
                self.snapshots.push(path);
            } else if path.is_markdown() && path.is_file() {
                self.documents.push(path);
            }
        }
    }
}
