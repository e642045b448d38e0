//! A `file:` URI and its path.

use std::path::{Path, PathBuf};

use gen_lsp_types::Uri;
use url::Url;

/// `None` for a text that is not saved anywhere.
pub fn path(uri: &str) -> Option<PathBuf> {
    Url::parse(uri).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
}

/// The URI of a resolved path. Inside one of the editor's `roots`, it starts as the editor spelled
/// that root, which may go through a link.
pub fn of(path: &Path, roots: &[(PathBuf, String)]) -> Uri {
    let uri = Url::from_file_path(path).map(String::from).unwrap_or_default();
    let inside = |(root, spelling): &(PathBuf, String)| {
        let rest = uri.strip_prefix(Url::from_directory_path(root).ok()?.as_str())?;
        Some(format!("{}/{rest}", spelling.strip_suffix('/').unwrap_or(spelling)))
    };
    roots.iter().find_map(inside).unwrap_or(uri).into()
}
