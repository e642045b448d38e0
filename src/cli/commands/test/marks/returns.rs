//! `--feedback`: a file for each student.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::entry::is_feedback;
use super::submissions::Submission;
use crate::cli::exit::Stop;
use crate::cli::{disk, terminal};
use crate::teach::marking::feedback;

/// Returns how many files it wrote. It replaces none but those that it wrote before, as it
/// wrote them.
pub fn write<'h>(
    folder: &Path,
    texts: impl Iterator<Item = (&'h Submission, &'h String)>,
) -> Result<usize, Stop> {
    // By the name in lower case, which is all that some disks tell apart.
    let mut files: BTreeMap<String, (String, String)> = BTreeMap::new();
    for (handed, text) in texts {
        // Moodle sends a file so named back to its student.
        let name = handed.moodle_prefix.as_ref().map(|prefix| format!("{prefix}retour.txt"));
        let name = name.unwrap_or_else(|| {
            let stem = handed
                .student
                .replace('/', " - ")
                .replace(|c: char| c.is_control() || "\\:*?\"<>|".contains(c), "_");
            let name = |rank| {
                if rank == 1 { format!("{stem}.txt") } else { format!("{stem} ({rank}).txt") }
            };
            (1..)
                .map(name)
                .find(|name| !files.contains_key(&name.to_lowercase()))
                .unwrap_or_default()
        });
        let (_, whole) = files.entry(name.to_lowercase()).or_insert((name, String::new()));
        whole.extend([if whole.is_empty() { "" } else { "\n" }, text]);
    }
    let paths = || files.values().map(|(name, text)| (folder.join(name), text));
    if let Some((other, _)) =
        paths().find(|(path, _)| path.symlink_metadata().is_ok() && !is_feedback(path))
    {
        return Err(Stop::Because(format!(
            "Un retour écraserait « {} », qu'algo n'a pas écrit : donnez un autre dossier à « \
             --feedback ».",
            disk::shown(&other)
        )));
    }
    fs::create_dir_all(folder)
        .map_err(|error| Stop::Because(disk::cannot_write(folder, &error)))?;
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
        target.write(feedback::sealed(text).as_bytes()).map_err(Stop::Because)?;
        written += 1;
    }
    Ok(written)
}
