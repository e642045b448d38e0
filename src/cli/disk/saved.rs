//! Keeps on the disk the files that a run has written.

use std::fs;
use std::path::Path;

use super::messages::Refusal;
use super::{Folder, Target, as_stored, cannot_write, folder_of};
use crate::run::Conclusion;

/// Returns what to tell the user. The error is in French.
pub fn save_written(program: &Path, conclusion: &Conclusion) -> Result<Vec<String>, String> {
    let (saving, folder) =
        (conclusion.saving(&*Folder::of(program))?, as_stored(folder_of(program)));
    for (name, text) in &saving.files {
        let path = folder.join(name);
        // Through a link, any file of the user's could be reached.
        let mut own = path.ancestors().take(name.split('/').count());
        if own.any(Path::is_symlink) {
            let refusal = Refusal("son chemin passe par un lien symbolique");
            return Err(cannot_write(&path, &std::io::Error::other(refusal)));
        }
        fs::create_dir_all(folder_of(&path)).map_err(|error| cannot_write(&path, &error))?;
        Target::new(&path).write(text.as_bytes())?;
    }
    Ok(saving.remarks)
}
