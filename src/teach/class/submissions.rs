//! Sorts what a class handed in, by student. Only system files are passed over in silence.

use std::collections::{HashMap, HashSet};

use super::scan::{Contents, FolderEntry, Scan};
use crate::teach::handle::FileHandle;
use crate::teach::marking::sheet::MOODLE;

/// The extensions of files that are no student's work.
const SUPPORT: [&str; 7] = ["csv", "tsv", "dat", "json", "html", "htm", "md"];

pub struct Submission<F> {
    pub file: F,
    pub student: String,
    /// What starts the names that Moodle gives to this student's files.
    pub moodle_prefix: Option<String>,
    /// Why there is no program, if there is none.
    pub lack: Option<String>,
}

pub struct Submissions<F> {
    pub handed: Vec<Submission<F>>,
    /// The files that were neither marked nor all that a student gave.
    pub set_aside: Vec<F>,
    /// A message for each folder that could not be looked at.
    pub failures: Vec<String>,
}

impl<F: FileHandle> Submissions<F> {
    /// `skipped` are the teacher's own files, links resolved.
    pub fn sort(roots: &[F], skipped: &[F]) -> Self {
        let mut sorted = Self { handed: Vec::new(), set_aside: Vec::new(), failures: Vec::new() };
        let mut scan = Scan { skipped, failures: Vec::new() };
        let is_one_folder = roots.iter().filter(|root| root.is_folder()).count() == 1;
        for root in roots {
            let depth = root.names().len();
            if !root.is_folder() {
                sorted.add(root, depth.saturating_sub(1), None);
            } else if is_one_folder {
                sorted.take(&scan.folder(root).unwrap_or_default(), depth, true);
            } else {
                // Of several folders, each may be a student's.
                sorted.take(scan.entry(root.clone()).as_slice(), depth.saturating_sub(1), true);
            }
        }
        let mut seen = HashSet::new();
        sorted.handed.retain(|it| seen.insert(it.file.full_path()));
        sorted.name_by_folders();
        Self { failures: scan.failures, ..sorted }
    }

    /// Takes the entries of one folder. The first `depth` names of a path are no student's.
    fn take(&mut self, entries: &[FolderEntry<F>], depth: usize, is_top: bool) {
        let has_program = entries.iter().any(FolderEntry::is_program);
        for entry in entries {
            let file = &entry.file;
            let is_a_students = match &entry.contents {
                Contents::Program => {
                    self.add(file, depth, None);
                    continue;
                }
                Contents::Folder(inner) if entry.holds_a_program() => {
                    self.take(inner, depth, false);
                    continue;
                }
                _ if moodle_name(file).is_some() => file.name().contains(MOODLE),
                // Beside a program, a folder of pictures is a part of the same work.
                Contents::Folder(_) => is_top || !has_program || entry.holds_a_document(),
                Contents::Other => is_top && !file.is_backup() && !file.has_extension(&SUPPORT),
            };
            if is_a_students {
                self.add(file, depth, Some(format!("aucun programme : {}", entry.lack())));
            } else {
                self.set_aside.push(file.clone());
            }
        }
    }

    fn add(&mut self, file: &F, depth: usize, lack: Option<String>) {
        let moodle = moodle_name(file);
        let student = match &moodle {
            Some(prefix) => {
                prefix.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches('_').into()
            }
            None => {
                let mut names = file.names().split_off(depth);
                if !file.is_folder() {
                    names.pop();
                    names.push(file.stem());
                }
                names.join("/").trim_end_matches(".algo").into()
            }
        };
        let moodle_prefix = moodle.map(|prefix| format!("{prefix}{MOODLE}file_"));
        self.handed.push(Submission { file: file.clone(), student, moodle_prefix, lack });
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
fn moodle_name(file: &impl FileHandle) -> Option<String> {
    file.names().iter().find_map(|name| Some(name.split_once(MOODLE)?.0.to_owned()))
}
