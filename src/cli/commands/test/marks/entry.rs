//! What lies in a folder of copies.

use std::fs;
use std::path::{Path, PathBuf};

use crate::base::files::Conf;
use crate::base::french::{list, quote};
use crate::cli::disk::kinds::{self, has_any_extension, name_of};
use crate::cli::disk::{self, has_extension};
use crate::syntax::looks_like_code;
use crate::teach::marking::feedback;

const DOCUMENTS: [&str; 7] = ["pdf", "doc", "docx", "odt", "rtf", "html", "htm"];
const ARCHIVES: [&str; 5] = ["zip", "7z", "rar", "gz", "tar"];

pub struct FolderEntry {
    pub path: PathBuf,
    pub contents: Contents,
}

pub enum Contents {
    Program,
    Other,
    Folder(Vec<FolderEntry>),
}

pub struct Scan<'s> {
    /// The teacher's own files, links resolved.
    pub skipped: &'s [PathBuf],
    /// A message for each folder that could not be looked at.
    pub failures: Vec<String>,
}

impl Scan<'_> {
    /// `None` for litter, for the teacher's files, and for what `algo` itself wrote.
    pub fn entry(&mut self, path: PathBuf) -> Option<FolderEntry> {
        let is_teachers = path.canonicalize().is_ok_and(|real| self.skipped.contains(&real));
        let is_ours = name_of(&path) == Conf::FILE_NAME || has_extension(&path, "snap");
        if is_teachers && !path.is_symlink() || is_ours || is_feedback(&path) {
            return None;
        }
        let contents = match path.is_dir() {
            true if !leads_back(&path) => Contents::Folder(self.folder(&path)?),
            false if !is_teachers && is_program(&path) => Contents::Program,
            _ => Contents::Other,
        };
        Some(FolderEntry { path, contents })
    }

    /// `None` if all that it holds is passed over, and is not litter.
    pub fn folder(&mut self, folder: &Path) -> Option<Vec<FolderEntry>> {
        let listing = fs::read_dir(folder).map_err(|error| disk::cannot_read(folder, &error));
        let listing = listing.map_err(|failure| self.failures.push(failure)).into_iter().flatten();
        let mut paths: Vec<PathBuf> = listing.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| !kinds::is_litter(path));
        paths.sort();
        let is_empty = paths.is_empty();
        let entries: Vec<FolderEntry> =
            paths.into_iter().filter_map(|path| self.entry(path)).collect();
        (is_empty || !entries.is_empty()).then_some(entries)
    }
}

impl FolderEntry {
    fn any(&self, is_wanted: &impl Fn(&Self) -> bool) -> bool {
        match &self.contents {
            Contents::Folder(entries) => entries.iter().any(|entry| entry.any(is_wanted)),
            _ => is_wanted(self),
        }
    }

    pub fn is_program(&self) -> bool {
        matches!(self.contents, Contents::Program)
    }

    pub fn holds_a_program(&self) -> bool {
        self.any(&Self::is_program)
    }

    /// Whether it holds what a student could have handed in instead of a program.
    pub fn holds_a_document(&self) -> bool {
        self.any(&|it| has_any_extension(&it.path, &[&DOCUMENTS[..], &ARCHIVES, &["py"]].concat()))
    }

    /// Why it gives no program, in French.
    pub fn lack(&self) -> String {
        let described = |it: &Self| {
            format!("{} {}", quote(&disk::shown(name_of(&it.path).as_ref())), it.why_not())
        };
        match &self.contents {
            Contents::Folder(entries) if entries.is_empty() => "ce dossier est vide".into(),
            Contents::Folder(entries) => list(entries.iter().take(3).map(described)),
            _ => format!("ce fichier {}", self.why_not()),
        }
    }

    fn why_not(&self) -> &'static str {
        let path = &self.path;
        match kinds::start_of(path).filter(|_| !has_any_extension(path, &DOCUMENTS)) {
            _ if path.is_dir() => "n'en contient pas",
            _ if path.is_symlink() => "n'est qu'un lien",
            _ if has_any_extension(path, &ARCHIVES) => "est une archive à extraire",
            _ if kinds::is_backup(path) => "est une copie de secours",
            _ if has_extension(path, "py") => "est écrit en Python",
            None => "n'est pas du texte brut",
            Some(text) if text.trim().is_empty() => "est vide",
            Some(text) if looks_like_code(&text) => "est à renommer en « .algo », si c'en est un",
            Some(_) => "ne ressemble pas à du pseudo-code",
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
    // What follows the point of `tp1.exercice` names no format.
    let has_format = path.extension().is_some_and(|extension| extension.len() <= 4);
    let is_plain = kinds::is_named_as_text(path) || !has_format;
    is_readable
        && !kinds::is_backup(path)
        && (kinds::is_named_as_program(path) || (is_plain && kinds::holds_code(path)))
}

pub fn is_feedback(path: &Path) -> bool {
    has_extension(path, "txt")
        && kinds::start_of(path).is_some_and(|text| text.starts_with(feedback::HEADING))
}
