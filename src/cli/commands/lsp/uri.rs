//! A `file:` URI and its path.

use std::path::{Path, PathBuf};

use gen_lsp_types::Uri;
use url::Url;

/// `None` for a text that is not saved anywhere.
pub fn path(uri: &str) -> Option<PathBuf> {
    Url::parse(uri).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
}

pub fn of(path: &Path) -> Uri {
    Url::from_file_path(path).map(String::from).unwrap_or_default().into()
}
