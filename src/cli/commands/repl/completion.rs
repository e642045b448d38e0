//! What Tab completes: a word of the session, or the name of a file.

use std::path::is_separator;

use crate::base::french::{fold, printable};
use crate::base::source::normalize;
use crate::cli::disk;
use crate::view::repl::file_being_named;

/// Completes a line up to the cursor: gives how many of its last bytes to replace, and by what.
pub fn complete(line: &str, words: &[String]) -> (usize, Vec<String>) {
    let (typed, mut options) = match file_being_named(line) {
        Some(path) => {
            let name = path.rsplit(is_separator).next().unwrap_or_default();
            (name, names_in(&path[..path.len() - name.len()], name.starts_with('.')))
        }
        None => {
            let lead = line.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
            match &line[if lead == ":" { 0 } else { lead.len() }..] {
                "" => return (0, vec!["    ".into()]),
                word => (word, words.to_vec()),
            }
        }
    };
    let prefix = fold(typed);
    options.retain(|option| fold(option).starts_with(&prefix));
    // An argument may follow.
    options.iter_mut().filter(|option| option.starts_with(':')).for_each(|it| it.push(' '));
    options.sort_unstable();
    options.dedup();
    (typed.len(), options)
}

/// Lists a folder's names unescaped, as a command takes the rest of its line.
fn names_in(folder: &str, shows_hidden: bool) -> Vec<String> {
    let entries = disk::as_stored(&disk::from_home(folder)).join(".").read_dir();
    let name = |entry: std::fs::DirEntry| {
        let name = normalize(entry.file_name().to_str()?);
        let is_shown = name == printable(&name) && (shows_hidden || !name.starts_with('.'));
        is_shown.then(|| name + if entry.path().is_dir() { "/" } else { "" })
    };
    entries.into_iter().flatten().flatten().filter_map(name).collect()
}
