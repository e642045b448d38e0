//! A `file:` URI and its path.

use std::path::{Path, PathBuf};

use gen_lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::cli::disk;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// `None` for a text that is not saved anywhere.
pub fn path(uri: &str) -> Option<PathBuf> {
    let rest = percent_decode_str(uri.strip_prefix("file://")?).decode_utf8().ok()?;
    Some(match rest.strip_prefix('/') {
        Some(drive) if cfg!(windows) => drive.into(),
        Some(_) => rest.as_ref().into(),
        None => format!("//{rest}").into(),
    })
}

pub fn of(path: &Path) -> Uri {
    let text = disk::with_slashes(path);
    let rest =
        text.strip_prefix("//").map_or(format!("/{}", text.trim_start_matches('/')), Into::into);
    format!("file://{}", utf8_percent_encode(&rest, ESCAPED)).into()
}
