//! Sorts what a class handed in, by student. Only system files are passed over in silence.

use std::collections::{HashMap, HashSet};

use super::Handed;
use super::scan::{Contents, FolderEntry, Scan};
use crate::teach::handle::FileHandle;
use crate::teach::moodle::{MOODLE, Participant};

/// The extensions of files that are no student's work.
const SUPPORT: [&str; 7] = ["csv", "tsv", "dat", "json", "html", "htm", "md"];

pub struct Submission<F> {
    pub file: Handed<F>,
    pub student: String,
    pub participant: Option<Participant>,
    /// Why there is no program, if there is none.
    pub lack: Option<String>,
}

pub struct Submissions<F> {
    pub handed: Vec<Submission<F>>,
    /// The files that were neither marked nor all that a student gave.
    pub set_aside: Vec<Handed<F>>,
    /// A message for each folder that could not be looked at.
    pub failures: Vec<String>,
}

impl<F: FileHandle> Submissions<F> {
    /// `skipped` are the teacher's own files, links resolved.
    pub fn sort(roots: &[Handed<F>], skipped: &[Handed<F>]) -> Self {
        let mut sorted = Self { handed: Vec::new(), set_aside: Vec::new(), failures: Vec::new() };
        let mut scan = Scan { skipped, failures: Vec::new() };
        let is_one_folder = roots.iter().filter(|root| root.is_folder()).count() == 1;
        for root in roots {
            let depth = root.names().len();
            if let Some(reason) = root.refusal() {
                scan.failures.push(format!("« {} » {reason}.", root.shown()));
            } else if !root.is_folder() {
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
        sorted.sort_out_participants();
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
                _ if Participant::in_path(&file.names()).is_some() => file.name().contains(MOODLE),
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

    fn add(&mut self, file: &Handed<F>, depth: usize, lack: Option<String>) {
        let (participant, mut names) =
            (Participant::in_path(&file.names()), file.names().split_off(depth));
        if !file.is_folder() {
            names.pop();
            names.push(file.stem());
        }
        let student = match &participant {
            Some(participant) => participant.name.clone(),
            None => Vec::from_iter(names.iter().map(|it| it.trim_end_matches(".zip"))).join("/"),
        };
        let student = student.trim_end_matches(".algo").into();
        self.handed.push(Submission { file: file.clone(), student, participant, lack });
    }

    /// Adds their number to those of Moodle's students whose name is not enough, and sets aside
    /// what is no program where the same student gave one.
    fn sort_out_participants(&mut self) {
        let (mut ids, mut with_program) = (HashMap::<_, HashSet<_>>::new(), HashSet::new());
        for (handed, participant) in
            self.handed.iter().filter_map(|it| Some((it, it.participant.clone()?)))
        {
            ids.entry(participant.name).or_default().insert(participant.id.clone());
            with_program.extend(handed.lack.is_none().then_some(participant.id));
        }
        self.handed.retain_mut(|Submission { file, student, participant, lack }| {
            let Some(participant) = participant else { return true };
            if participant.is_anonymous() || ids[&participant.name].len() > 1 {
                *student = format!("{} {}", participant.name.trim(), participant.id);
            }
            let is_aside = lack.is_some() && with_program.contains(&participant.id);
            self.set_aside.extend(is_aside.then(|| file.clone()));
            !is_aside
        });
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
