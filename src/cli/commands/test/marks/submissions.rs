//! Sorts what a class handed in, by student. Nothing but litter is passed over without a word.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::entry::{Contents, FolderEntry, Scan};
use crate::cli::disk;
use crate::cli::disk::kinds::{self, has_any_extension, name_of};
use crate::teach::marking::sheet::MOODLE;

/// Those of files that are no student's work.
const SUPPORT: [&str; 7] = ["csv", "tsv", "dat", "json", "html", "htm", "md"];

pub struct Submission {
    pub path: PathBuf,
    pub student: String,
    /// What starts the names that Moodle gives to this student's files.
    pub moodle_prefix: Option<String>,
    /// Why there is no program, if there is none.
    pub lack: Option<String>,
}

impl AsRef<Path> for Submission {
    fn as_ref(&self) -> &Path {
        &self.path
    }
}

#[derive(Default)]
pub struct Submissions {
    pub handed: Vec<Submission>,
    /// The files that were neither marked nor all that a student gave.
    pub set_aside: Vec<PathBuf>,
    /// A message for each folder that could not be looked at.
    pub failures: Vec<String>,
}

impl Submissions {
    /// `skipped` are the teacher's own files, links resolved.
    pub fn sort(roots: &[PathBuf], skipped: &[PathBuf]) -> Self {
        let (mut submissions, mut scan) = (Self::default(), Scan { skipped, failures: Vec::new() });
        let roots: Vec<PathBuf> = roots.iter().map(|root| disk::as_stored(root)).collect();
        let is_one_folder = roots.iter().filter(|root| root.is_dir()).count() == 1;
        for root in &roots {
            let parent = root.parent().unwrap_or(root);
            if !root.is_dir() {
                submissions.add(root, parent, None);
            } else if is_one_folder {
                submissions.take(&scan.folder(root).unwrap_or_default(), root, true);
            } else {
                // Of several folders, each may be a student's.
                submissions.take(scan.entry(root.clone()).as_slice(), parent, true);
            }
        }
        let mut seen = HashSet::new();
        submissions
            .handed
            .retain(|it| seen.insert(std::path::absolute(&it.path).unwrap_or(it.path.clone())));
        submissions.name_by_folders();
        Self { failures: scan.failures, ..submissions }
    }

    /// Takes the entries of one folder, in or under `base`.
    fn take(&mut self, entries: &[FolderEntry], base: &Path, is_top: bool) {
        let has_program = entries.iter().any(FolderEntry::is_program);
        for entry in entries {
            let path = &entry.path;
            let is_moodles = name_of(path).contains(MOODLE);
            let is_a_students = match &entry.contents {
                Contents::Program => {
                    self.add(path, base, None);
                    continue;
                }
                Contents::Folder(inner) if entry.holds_a_program() => {
                    self.take(inner, base, false);
                    continue;
                }
                _ if is_moodles || moodle_name(path).is_some() => is_moodles,
                // Beside a program, a folder of pictures is a part of the same work.
                Contents::Folder(_) => is_top || !has_program || entry.holds_a_document(),
                Contents::Other => {
                    is_top && !kinds::is_backup(path) && !has_any_extension(path, &SUPPORT)
                }
            };
            if is_a_students {
                self.add(path, base, Some(format!("aucun programme : {}", entry.lack())));
            } else {
                self.set_aside.push(path.clone());
            }
        }
    }

    fn add(&mut self, path: &Path, base: &Path, lack: Option<String>) {
        let moodle = moodle_name(path);
        let student = match &moodle {
            Some(prefix) => {
                prefix.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches('_').into()
            }
            None => {
                let own = path.strip_prefix(base).unwrap_or(path);
                let own = if path.is_dir() { own.into() } else { own.with_extension("") };
                let names: Vec<String> = own.iter().map(|name| name_of(name.as_ref())).collect();
                names.join("/").trim_end_matches(".algo").into()
            }
        };
        let moodle_prefix = moodle.map(|prefix| format!("{prefix}{MOODLE}file_"));
        self.handed.push(Submission { path: path.into(), student, moodle_prefix, lack });
    }

    /// Calls a student by a folder's name, where that folder gave one program and nothing else.
    fn name_by_folders(&mut self) {
        let mut rows: HashMap<String, usize> = HashMap::new();
        for handed in &self.handed {
            for (slash, _) in handed.student.match_indices('/') {
                *rows.entry(handed.student[..slash].into()).or_default() += 1;
            }
        }
        for Submission { student, .. } in self.handed.iter_mut().filter(|it| it.lack.is_none()) {
            let slash = student.rfind('/').filter(|&slash| rows[&student[..slash]] == 1);
            student.truncate(slash.unwrap_or(student.len()));
        }
    }
}

/// The student's name and number, if the path is or lies in one of Moodle's.
fn moodle_name(path: &Path) -> Option<String> {
    path.iter().find_map(|name| Some(name_of(name.as_ref()).split_once(MOODLE)?.0.to_owned()))
}
