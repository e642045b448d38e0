//! `~`, `*` and `?` in a path that no shell has expanded.

use std::path::{Path, PathBuf, is_separator};

use glob::MatchOptions;

/// The paths that `typed` stands for: itself if it names something, or if nothing matches.
pub fn expand(typed: &str) -> Vec<PathBuf> {
    let path = from_home(typed);
    let Some(text) = path.to_str() else { return vec![path] };
    if !has_wildcard(&path) || path.exists() {
        return vec![path];
    }
    // Brackets are plain in a name, as in `tp[1].algo`.
    let pattern = text.replace('[', "[[]");
    let options = MatchOptions {
        case_sensitive: !cfg!(windows),
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    let found = Vec::from_iter(glob::glob_with(&pattern, options).into_iter().flatten().flatten());
    if found.is_empty() { vec![path] } else { found }
}

pub fn from_home(typed: &str) -> PathBuf {
    let inside = typed.strip_prefix('~').filter(|rest| rest.chars().take(1).all(is_separator));
    match inside.zip(dirs::home_dir()) {
        Some((rest, home)) if !Path::new(typed).exists() => {
            home.join(rest.trim_start_matches(is_separator))
        }
        _ => typed.into(),
    }
}

pub fn has_wildcard(path: &Path) -> bool {
    dunce::simplified(path).to_string_lossy().contains(['*', '?'])
}
