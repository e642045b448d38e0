//! What lies in a folder of submissions.

use super::Handed;
use super::work::Work;
use crate::base::files::Conf;
use crate::base::french::{list, printable, quote};
use crate::syntax::looks_like_code;
use crate::teach::handle::{FileHandle, FileKind, split_extension};
use crate::teach::marking::{decisions, feedback};

const DOCUMENTS: [&str; 7] = ["pdf", "doc", "docx", "odt", "rtf", "html", "htm"];
const ARCHIVES: [&str; 5] = ["zip", "7z", "rar", "gz", "tar"];

pub struct FolderEntry<F> {
    pub file: Handed<F>,
    pub contents: Contents<F>,
}

pub enum Contents<F> {
    Program,
    Other,
    Folder(Vec<FolderEntry<F>>),
}

pub struct Scan<'s, F> {
    /// The teacher's own files, links resolved.
    pub skipped: &'s [Handed<F>],
    /// A message for each folder that could not be looked at.
    pub failures: Vec<String>,
}

impl<F: FileHandle> Scan<'_, F> {
    /// `None` for the teacher's files, and for what `algo` itself wrote.
    pub fn entry(&mut self, file: Handed<F>) -> Option<FolderEntry<F>> {
        let is_teachers = file.resolved().is_some_and(|real| self.skipped.contains(&real));
        let is_ours =
            file.name() == Conf::FILE_NAME || file.has_extension(&["snap", decisions::EXTENSION]);
        if is_teachers && !file.is_link() || is_ours || is_feedback(&file) {
            return None;
        }
        let contents = match file.kind() {
            FileKind::Folder => Contents::Folder(self.folder(&file)?),
            // A broken link is kept, to be reported.
            FileKind::File | FileKind::Missing if !is_teachers && is_program(&file) => {
                Contents::Program
            }
            _ => Contents::Other,
        };
        Some(FolderEntry { file, contents })
    }

    /// `None` if it only holds the teacher's files and what `algo` wrote, system files aside.
    pub fn folder(&mut self, folder: &Handed<F>) -> Option<Vec<FolderEntry<F>>> {
        let listing = folder.entries().map_err(|failure| self.failures.push(failure));
        let mut files = listing.unwrap_or_default();
        files.retain(|file| !is_system_file(&file.name()));
        let is_empty = files.is_empty();
        let entries = Vec::from_iter(files.into_iter().filter_map(|file| self.entry(file)));
        (is_empty || !entries.is_empty()).then_some(entries)
    }
}

impl<F: FileHandle> FolderEntry<F> {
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
        self.any(&|it| it.file.has_extension(&[&DOCUMENTS[..], &ARCHIVES, &["py"]].concat()))
    }

    /// Why it gives no program, in French.
    pub fn lack(&self) -> String {
        let described =
            |it: &Self| format!("{} {}", quote(&printable(&it.file.name())), it.why_not());
        match &self.contents {
            Contents::Folder(entries) if entries.is_empty() => "ce dossier est vide".into(),
            Contents::Folder(entries) => list(entries.iter().take(3).map(described)),
            _ => format!("ce fichier {}", self.why_not()),
        }
    }

    fn why_not(&self) -> &str {
        let file = &self.file;
        let is_document = file.has_extension(&DOCUMENTS) && !file.is_online_text();
        match if is_document { None } else { file.start() } {
            _ if let Some(reason) = file.refusal() => reason,
            _ if file.is_folder() => "n'en contient pas",
            _ if file.is_link() => "n'est qu'un lien",
            _ if file.has_extension(&ARCHIVES) => "est une archive à extraire",
            _ if file.is_backup() => "est une copie de secours",
            _ if file.has_extension(&["py"]) => "est écrit en Python",
            None => "n'est pas du texte brut",
            Some(text) if text.trim().is_empty() => "est vide",
            Some(text) if looks_like_code(&text) => "est à renommer en « .algo », si c'en est un",
            Some(_) => "ne ressemble pas à du pseudo-code",
        }
    }
}

/// Whether a name is that of a lock, or of something else that a system leaves without being asked.
fn is_system_file(name: &str) -> bool {
    name.starts_with('.')
        || name.starts_with("~$")
        || (name.starts_with('#') && name.ends_with('#'))
        || ["__macosx", "thumbs.db", "desktop.ini", crate::base::saved::FOLDER]
            .contains(&name.to_lowercase().as_str())
}

fn is_program(file: &Handed<impl FileHandle>) -> bool {
    // What follows the point of `tp1.exercice` names no format.
    let has_format = (1..=4).contains(&split_extension(&file.name()).1.len());
    let is_plain = file.is_named_as_text() || file.is_online_text() || !has_format;
    !file.is_backup()
        && (file.is_named_as_program() || (is_plain && file.holds_code()) || Work::is_in(file))
}

pub fn is_feedback(file: &impl FileHandle) -> bool {
    file.has_extension(&["txt"])
        && file.start().is_some_and(|text| text.starts_with(feedback::HEADING))
}
