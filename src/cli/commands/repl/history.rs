//! The REPL's history, in rustyline's file.

use std::fs;
use std::path::PathBuf;

use crate::cli::disk;
use crate::cli::terminal::{self, Keyboard};

pub struct History {
    /// `None` if it is not saved.
    file: Option<PathBuf>,
}

impl History {
    pub fn open(keyboard: &mut Keyboard) -> Self {
        let file = match std::env::var_os("ALGO_HISTORY") {
            Some(path) => (!path.is_empty()).then(|| path.into()),
            None => dirs::data_dir().map(|folder| folder.join("algo").join("historique")),
        };
        if let Some((editor, path)) = keyboard.editor().zip(file.as_ref()) {
            // There is none the first time.
            let _ = editor.load_history(path);
        }
        Self { file }
    }

    /// Saved at once, so that nothing is lost if the terminal is closed.
    pub fn add(&mut self, entry: &str, keyboard: &mut Keyboard) {
        let Some(editor) = keyboard.editor() else { return };
        let _ = editor.add_history_entry(entry.trim_end());
        let Some(path) = &self.file else { return };
        if fs::create_dir_all(disk::folder_of(path)).is_err() || editor.append_history(path).is_err() {
            terminal::say_line(format!("L'historique ne peut pas être enregistré dans « {} ».", disk::shown(path)));
            self.file = None;
        }
    }
}
