//! The one way by which files reach the core.

use super::diagnostic::DataError;

/// The files that a program may read: those of a folder, of a page, or none.
pub trait Files {
    /// `name` is as the program wrote it.
    fn read(&self, name: &str) -> Result<Vec<u8>, DataError>;

    /// The settings that hold for the program, if there are any.
    fn conf(&self) -> Option<Conf> {
        None
    }
}

/// A file of settings for every program in its folder and below.
#[derive(Clone, Debug)]
pub struct Conf {
    /// The name that messages give to the file.
    pub name: String,
    /// The error says in French why the file cannot be read.
    pub bytes: Result<Vec<u8>, String>,
}

impl Conf {
    pub const FILE_NAME: &str = "algo.conf";

    pub fn of_text(text: &str) -> Self {
        Self { name: Self::FILE_NAME.into(), bytes: Ok(text.into()) }
    }
}

pub struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _name: &str) -> Result<Vec<u8>, DataError> {
        Err(DataError::OutsideFolder)
    }
}

/// Whether a [`joined`] path stays inside its folder, and is an ordinary file on every system.
pub fn is_writable_name(path: &str) -> bool {
    const LONGEST: usize = 200;
    let is_device = |part: &str| {
        let stem = part.split('.').next().unwrap_or(part).trim_end().to_lowercase();
        let port = stem.strip_suffix(|c: char| c.is_ascii_digit());
        matches!(&*stem, "con" | "prn" | "aux" | "nul") || matches!(port, Some("com" | "lpt"))
    };
    let is_plain = |part: &str| {
        !(part.is_empty() || part.starts_with('.') || part.ends_with(['.', ' ']) || is_device(part))
    };
    path.len() <= LONGEST
        && !path.contains(|c: char| c.is_control() || "\\:*?\"<>|".contains(c))
        && path.split('/').all(is_plain)
}

/// Whether a file's name says that it is a program, as `tp.algo.txt` does.
pub fn is_program_name(name: &str) -> bool {
    let name = name.to_lowercase();
    let name = name.strip_suffix(".txt").unwrap_or(&name);
    name.ends_with(".algo") || name.ends_with(".alg")
}

/// The path of what the file at `from` calls `name`.
pub fn joined(from: &str, name: &str) -> String {
    if name.starts_with(['/', '\\']) {
        return name.into();
    }
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.pop();
    for part in name.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
