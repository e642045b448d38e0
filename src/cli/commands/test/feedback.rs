//! `--feedback`: writes each student's file.

use std::fs;
use std::path::Path;

use crate::cli::exit::Stop;
use crate::cli::{disk, terminal};
use crate::teach::class::is_feedback;
use crate::teach::marking::feedback;

/// Returns how many files it wrote. It replaces none but those that it wrote before, as it
/// wrote them.
pub fn write(folder: &Path, files: &[(String, String)]) -> Result<usize, Stop> {
    let paths = || files.iter().map(|(name, text)| (folder.join(name), text));
    if let Some((other, _)) =
        paths().find(|(path, _)| path.symlink_metadata().is_ok() && !is_feedback(path))
    {
        return Err(Stop::Because(format!(
            "Un retour écraserait « {} », qu'algo n'a pas écrit : donnez un autre dossier à « \
             --feedback ».",
            disk::shown(&other)
        )));
    }
    fs::create_dir_all(folder).map_err(|error| disk::cannot_write(folder, &error))?;
    let mut written = 0;
    for (path, text) in paths() {
        let target = disk::Target::new(&path);
        if fs::read(target.path())
            .is_ok_and(|bytes| !feedback::is_untouched(&String::from_utf8_lossy(&bytes)))
        {
            let name = disk::shown(&path);
            terminal::say_line(format!(
                "« {name} » a été retouché : il reste tel quel. Supprimez-le pour le refaire."
            ));
            continue;
        }
        target.write(feedback::sealed(text).as_bytes())?;
        written += 1;
    }
    Ok(written)
}
