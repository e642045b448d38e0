//! What a file is, from its name and its start.

use std::path::Path;

use super::{has_extension, read_up_to};
use crate::base::files::is_program_name;
use crate::base::source;
use crate::syntax::looks_like_code;

const SAMPLE_BYTES: usize = 64 << 10;

pub fn name_of(path: &Path) -> String {
    source::normalize(&path.file_name().unwrap_or_default().to_string_lossy())
}

pub fn has_any_extension(path: &Path, extensions: &[&str]) -> bool {
    extensions.iter().any(|extension| has_extension(path, extension))
}

pub fn is_markdown(path: &Path) -> bool {
    has_any_extension(path, &["md", "markdown"])
}

/// Whether an editor left it beside the file that it was saving.
pub fn is_backup(path: &Path) -> bool {
    name_of(path).ends_with('~')
        || has_any_extension(path, &["bak", "orig", "old", "swp", "tmp", "save", "sav"])
}

/// Whether it is a lock, or something else that a system leaves without being asked.
pub fn is_litter(path: &Path) -> bool {
    let name = name_of(path).to_lowercase();
    name.starts_with('.')
        || name.starts_with("~$")
        || (name.starts_with('#') && name.ends_with('#'))
        || ["__macosx", "thumbs.db", "desktop.ini"].contains(&name.as_str())
}

/// Whether its name says that it is a program, as `tp.algo.txt` does.
pub fn is_named_as_program(path: &Path) -> bool {
    is_program_name(&name_of(path))
}

/// Whether its extension is one of those under which a program is saved as mere text.
pub fn is_named_as_text(path: &Path) -> bool {
    has_any_extension(path, &["txt", "text", "psc", "code"])
}

/// The text that it starts with; `None` if it is not text.
pub fn start_of(path: &Path) -> Option<String> {
    text_of(path, SAMPLE_BYTES - 1)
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

pub fn holds_code(path: &Path) -> bool {
    is_named_as_program(path) || start_of(path).is_some_and(|text| looks_like_code(&text))
}
