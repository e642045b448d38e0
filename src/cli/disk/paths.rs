//! Small facts about paths.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// The path as the disk spells it: a Mac decomposes the accents of a name, and a keyboard does not.
pub fn as_stored(path: &Path) -> PathBuf {
    if path.as_os_str().is_ascii() || path.exists() {
        return path.into();
    }
    path.iter().fold(PathBuf::new(), |folder, name| {
        let spellings = name
            .to_str()
            .into_iter()
            .flat_map(|name| [name.into(), name.nfc().collect(), name.nfd().collect()]);
        let mut paths = spellings.map(|name: String| folder.join(name));
        paths.find(|path| path.exists()).unwrap_or_else(|| folder.join(name))
    })
}

/// A path with `/` on every system, and without the prefix that Windows gives to a resolved one.
pub fn with_slashes(path: &Path) -> String {
    dunce::simplified(path).to_string_lossy().replace(MAIN_SEPARATOR, "/")
}
