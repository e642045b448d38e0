//! A teacher's file or folder, on a disk or in a page, and what its name and its start say of it.

use std::hash::Hash;
use std::rc::Rc;

use crate::base::diagnostic::DataError;
use crate::base::files::{Files, is_program_name};
use crate::base::{limits, source};
use crate::compile::session::{Mode, Settings};
use crate::run::Figure;
use crate::syntax::looks_like_code;

const SAMPLE_BYTES: usize = (64 << 10) - 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    File,
    Folder,
    /// A link to a folder above it, which would be searched without end.
    Loop,
    /// A pipe or a device, whose reading could hang.
    Device,
    Missing,
}

/// It only reads. Errors are in French.
pub trait FileHandle: Clone + Eq + Hash + 'static {
    /// The names along the path, with their accents composed.
    fn names(&self) -> Vec<String>;
    /// The path as a message shows it.
    fn shown(&self) -> String;
    fn kind(&self) -> FileKind;
    /// What a folder holds, in order.
    fn entries(&self) -> Result<Vec<Self>, String>;
    /// The folder that holds it.
    fn folder(&self) -> Self;
    /// What this folder calls `name`, whether it is there or not.
    fn child(&self, name: &str) -> Self;
    /// What a file holds, up to one byte more than `limit`.
    fn read(&self, limit: usize) -> Result<Vec<u8>, String>;
    /// The files that a program in this file may read.
    fn files(&self) -> Rc<dyn Files>;
    /// The file among [`Self::files`] that is called `name`, links resolved.
    fn locate(&self, name: &str) -> Result<Self, DataError>;
    fn is_link(&self) -> bool;
    /// The file that links lead to; `None` if there is none.
    fn resolved(&self) -> Option<Self>;
    /// The path from the root, which is the same however it was typed.
    fn full_path(&self) -> Self;

    /// Loads the program in this file, with `files` in the place of its own.
    fn load(&self, files: Rc<dyn Files>, settings: Settings, mode: Mode) -> Figure {
        match self.read(limits::SOURCE_BYTES) {
            Ok(bytes) => Figure::new(&self.shown(), &bytes, files, settings, mode),
            Err(message) => Figure::unreadable(&self.shown(), message),
        }
    }

    /// The text that the file starts with; `None` if it is not text.
    fn start(&self) -> Option<String> {
        self.text_up_to(SAMPLE_BYTES)
    }

    /// The text of the file, cut near `limit` bytes; `None` if it is not text.
    fn text_up_to(&self, limit: usize) -> Option<String> {
        let mut bytes = self.read(limit).ok()?;
        if bytes.len() > limit {
            // A cut inside a character would hide that the text is UTF-8.
            bytes.truncate(bytes.iter().rposition(u8::is_ascii).unwrap_or(limit));
        }
        source::decode(&bytes).ok()
    }

    /// The files that the program in this one has included or read so far, links resolved.
    fn used_by(&self, figure: &Figure) -> Vec<Self> {
        let included = figure.sources.included().map(|file| file.name.clone());
        let names = figure.data.names().into_iter().chain(included);
        names.filter_map(|name| self.locate(&name).ok()).collect()
    }

    fn name(&self) -> String {
        self.names().pop().unwrap_or_default()
    }

    fn stem(&self) -> String {
        split_extension(&self.name()).0.into()
    }

    fn is_folder(&self) -> bool {
        matches!(self.kind(), FileKind::Folder | FileKind::Loop)
    }

    fn has_extension(&self, among: &[&str]) -> bool {
        let name = self.name();
        among.iter().any(|wanted| split_extension(&name).1.eq_ignore_ascii_case(wanted))
    }

    fn is_markdown(&self) -> bool {
        is_markdown_name(&self.name())
    }

    /// Whether a file that was named is a handout or a chapter, as a figure may have any extension.
    fn is_document(&self) -> bool {
        let is_marked = |text: String| text.contains("<!--") || text.contains("```");
        self.is_markdown() && (self.start().is_some_and(is_marked) || !self.holds_code())
    }

    /// Whether an editor left it beside the file that it was saving.
    fn is_backup(&self) -> bool {
        self.name().ends_with('~')
            || self.has_extension(&["bak", "orig", "old", "swp", "tmp", "save", "sav"])
    }

    fn is_named_as_program(&self) -> bool {
        is_program_name(&self.name())
    }

    /// Whether its extension is one of those under which a program is saved as mere text.
    fn is_named_as_text(&self) -> bool {
        self.has_extension(&["txt", "text", "psc", "code"])
    }

    fn holds_code(&self) -> bool {
        self.is_named_as_program() || self.start().is_some_and(|text| looks_like_code(&text))
    }
}

pub fn is_markdown_name(name: &str) -> bool {
    ["md", "markdown"].iter().any(|it| split_extension(name).1.eq_ignore_ascii_case(it))
}

/// The stem of a name, and its extension or an empty text.
pub fn split_extension(name: &str) -> (&str, &str) {
    name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()).unwrap_or((name, ""))
}
