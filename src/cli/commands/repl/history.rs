//! The REPL's history, in rustyline's file.

use std::fs;
use std::path::{Path, PathBuf};

use rustyline::history::{FileHistory, History as _};

use crate::base::limits;
use crate::base::source::Decoded;
use crate::cli::disk;
use crate::cli::terminal::{self, Keyboard};

pub struct History {
    /// `None` if it is not saved.
    file: Option<PathBuf>,
    entries: FileHistory,
}

impl History {
    pub fn open(keyboard: &mut Keyboard) -> Self {
        let file: Option<PathBuf> = match std::env::var_os("ALGO_HISTORY") {
            Some(path) => (!path.is_empty()).then(|| path.into()),
            None => dirs::data_dir().map(|folder| folder.join("algo").join("historique")),
        };
        let mut entries = FileHistory::new();
        let _ = entries.set_max_len(limits::HISTORY_ENTRIES);
        if let Some((editor, path)) = keyboard.editor().zip(file.as_ref()) {
            repair(path);
            // There is none the first time.
            let _ = entries.load(path);
            entries.iter().for_each(|entry| editor.remember(entry));
        }
        Self { file, entries }
    }

    /// Saved at once, so that nothing is lost if the terminal is closed.
    pub fn add(&mut self, entry: &str, keyboard: &mut Keyboard) {
        let Some(editor) = keyboard.editor() else { return };
        editor.remember(entry.trim_end());
        let _ = self.entries.add(entry.trim_end());
        let Some(path) = &self.file else { return };
        // The file is read again if something else has written to it.
        let is_saved = fs::create_dir_all(disk::folder_of(path)).is_ok()
            && (self.entries.append(path).is_ok()
                || (repair(path) && self.entries.append(path).is_ok()));
        if !is_saved {
            terminal::say_line(format!(
                "L'historique ne peut pas être enregistré dans « {} » : il faut un fichier \
                 modifiable, en UTF-8.",
                disk::shown(path)
            ));
            self.file = None;
        }
    }
}

/// Saves as plain UTF-8 a file with a byte-order mark, which rustyline would misread. A file whose
/// encoding is only guessed is left as it is. Returns whether it changed the file.
fn repair(path: &Path) -> bool {
    let target = disk::Target::new(path);
    let read = path.is_file().then(|| disk::read_up_to(path, limits::DATA_BYTES).ok()).flatten();
    let Some(bytes) = read.filter(|bytes| bytes.len() <= limits::DATA_BYTES) else { return false };
    let decoded = Decoded::new(&bytes);
    let plain = decoded.text.as_bytes();
    decoded.is_certain() && plain != bytes && target.write(plain).is_ok()
}
