//! Sorts what a class handed in. Nothing but litter is passed over without a word.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::base::files::Conf;
use crate::base::french::{list, quote};
use crate::cli::disk::kinds::{self, has_any_extension, name_of};
use crate::cli::disk::{self, has_extension};
use crate::compile::syntax::looks_like_code;
use crate::tools::marking::feedback;

/// What Moodle puts after a student's name and number.
const MOODLE: &str = "_assignsubmission_";
/// Those of files that are no student's work, wherever they lie.
const SUPPORT: [&str; 7] = ["csv", "tsv", "dat", "json", "html", "htm", "snap"];
/// Those of files that only hold a program if they look like one.
const PLAIN: [&str; 6] = ["txt", "text", "pseudo", "psc", "algorithme", "code"];

pub struct Handed {
    pub path: PathBuf,
    pub student: String,
    /// What starts the names that Moodle gives to this student's files.
    pub moodle_prefix: Option<String>,
    /// Why there is no program, if there is none.
    pub lack: Option<String>,
}

#[derive(Default)]
pub struct Pile {
    pub handed: Vec<Handed>,
    /// The files that were neither marked nor all that a student gave.
    pub set_aside: Vec<PathBuf>,
    /// A message for each folder that could not be looked at.
    pub failures: Vec<String>,
    /// The teacher's own files and folders, links resolved.
    skipped: Vec<PathBuf>,
}

impl Pile {
    pub fn sort(roots: &[PathBuf], skipped: Vec<PathBuf>) -> Self {
        let mut pile = Self { skipped, ..Self::default() };
        let folders = roots.iter().filter(|root| disk::as_stored(root).is_dir()).count();
        for root in roots.iter().map(|root| disk::as_stored(root)) {
            // Of several folders, each may be a student's.
            let base =
                if folders == 1 && root.is_dir() { &root } else { root.parent().unwrap_or(&root) };
            if !root.is_dir() {
                pile.add(&root, base, None);
            } else if pile.search(&root, base) == 0 && *base != root {
                pile.add_empty_folder(&root, base);
            }
        }
        let mut seen = HashSet::new();
        pile.handed.retain(|it| {
            seen.insert(it.path.canonicalize().unwrap_or(it.path.clone())) || it.path.is_symlink()
        });
        pile
    }

    /// Returns how many programs are under the folder. It only names the rest if there are some,
    /// or if the folder is `base`.
    fn search(&mut self, folder: &Path, base: &Path) -> usize {
        let entries = self.entries(folder);
        let is_folder = |path: &Path| path.is_dir() && !leads_back(path);
        let is_program: Vec<bool> =
            entries.iter().map(|it| !it.is_dir() && is_program(it)).collect();
        // Beside a program, the rest is a part of the same student's work.
        let is_a_students = folder != base && is_program.contains(&true);
        let (mut programs, start) = (0, (self.handed.len(), self.set_aside.len()));
        for (path, is_program) in entries.iter().zip(is_program) {
            let found =
                if is_folder(path) { self.search(path, base) } else { usize::from(is_program) };
            programs += found;
            if is_program {
                self.add(path, base, None);
            } else if found > 0 {
                continue;
            } else if is_a_students || (folder != base && !path.is_dir()) || is_support(path) {
                self.set_aside.push(path.clone());
            } else if path.is_dir() {
                self.add_empty_folder(path, base);
            } else {
                self.add(path, base, Some(format!("ce fichier {}", why_not(path))));
            }
        }
        if programs == 0 && folder != base {
            self.handed.truncate(start.0);
            self.set_aside.truncate(start.1);
        }
        programs
    }

    fn entries(&mut self, folder: &Path) -> Vec<PathBuf> {
        let listing = fs::read_dir(folder).map_err(|error| disk::cannot_read(folder, &error));
        let listing = listing.map_err(|failure| self.failures.push(failure)).into_iter().flatten();
        let mut entries: Vec<PathBuf> = listing.flatten().map(|entry| entry.path()).collect();
        entries.retain(|path| {
            let is_teachers = path.canonicalize().is_ok_and(|path| self.skipped.contains(&path));
            let is_ours = [Conf::FILE_NAME, "snapshots"].contains(&name_of(path).as_str());
            !(kinds::is_litter(path) || is_teachers || is_ours || is_feedback(path))
        });
        entries.sort();
        entries
    }

    fn add_empty_folder(&mut self, folder: &Path, base: &Path) {
        let held =
            fs::read_dir(folder).map(|entries| entries.flatten().map(|it| it.path()).collect());
        let mut held: Vec<PathBuf> = held.unwrap_or_default();
        if !held.is_empty() && held.iter().all(|path| is_feedback(path)) {
            return;
        }
        held.retain(|path| !kinds::is_litter(path));
        held.sort();
        let described = held.iter().take(3).map(|path| {
            format!("{} {}", quote(&disk::shown(name_of(path).as_ref())), why_not(path))
        });
        let lack = if held.is_empty() { "ce dossier est vide".into() } else { list(described) };
        self.add(folder, base, Some(lack));
    }

    fn add(&mut self, path: &Path, base: &Path, lack: Option<String>) {
        let names =
            |path: &Path| path.iter().map(|name| name_of(name.as_ref())).collect::<Vec<_>>();
        let moodle =
            names(path).into_iter().find_map(|name| Some(name.split_once(MOODLE)?.0.to_owned()));
        let student = match &moodle {
            Some(prefix) => {
                prefix.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches('_').into()
            }
            None => {
                let whole = names(path.strip_prefix(base).unwrap_or(path)).join("/");
                let is_file = !path.is_dir();
                let end = whole.rfind('.').filter(|&dot| is_file && !whole[dot..].contains('/'));
                whole[..end.unwrap_or(whole.len())].trim_end_matches(".algo").into()
            }
        };
        let moodle_prefix = moodle.map(|prefix| format!("{prefix}{MOODLE}file_"));
        let lack = lack.map(|reason| format!("aucun programme : {reason}"));
        self.handed.push(Handed { path: path.into(), student, moodle_prefix, lack });
    }

    /// Calls a student by a folder's name, where that folder holds one program.
    pub fn name_by_folders(&mut self) {
        let folder = |it: &Handed| Some(it.student.rsplit_once('/')?.0.to_owned());
        let folders: Vec<Option<String>> = self.handed.iter().map(folder).collect();
        for (handed, own) in
            self.handed.iter_mut().zip(&folders).filter(|(it, _)| !it.path.is_dir())
        {
            if let Some(name) =
                own.as_ref().filter(|_| folders.iter().filter(|it| *it == own).count() == 1)
            {
                handed.student.clone_from(name);
            }
        }
    }
}

/// Whether it is a link to a folder above it, which would be searched without end.
fn leads_back(path: &Path) -> bool {
    let real = |path: &Path| path.canonicalize().unwrap_or_default();
    path.is_symlink() && path.ancestors().skip(1).any(|above| real(above).starts_with(real(path)))
}

fn is_program(path: &Path) -> bool {
    // A broken link is kept, to be reported; a pipe is not, as reading it could hang.
    let is_readable = path.is_file() || !path.exists();
    let known = |extension: &std::ffi::OsStr| extension.len() <= 4;
    let is_plain = has_any_extension(path, &PLAIN) || !path.extension().is_some_and(known);
    is_readable
        && !kinds::is_backup(path)
        && (kinds::is_named_as_program(path) || (is_plain && kinds::holds_code(path)))
}

pub fn is_feedback(path: &Path) -> bool {
    has_extension(path, "txt")
        && kinds::start_of(path).is_some_and(|text| text.starts_with(feedback::HEADING))
}

fn is_support(path: &Path) -> bool {
    !name_of(path).contains(MOODLE) && (kinds::is_backup(path) || has_any_extension(path, &SUPPORT))
}

fn why_not(path: &Path) -> &'static str {
    match kinds::start_of(path) {
        _ if path.is_dir() => "n'en contient pas",
        _ if has_any_extension(path, &["zip", "7z", "rar", "gz", "tar"]) => {
            "est une archive à extraire"
        }
        _ if kinds::is_backup(path) => "est une copie de secours",
        _ if has_extension(path, "py") => "est écrit en Python",
        None => "n'est pas du texte brut",
        Some(text) if text.trim().is_empty() => "est vide",
        Some(text) if looks_like_code(&text) => "est à renommer en « .algo », si c'en est un",
        Some(_) => "ne ressemble pas à du pseudo-code",
    }
}
