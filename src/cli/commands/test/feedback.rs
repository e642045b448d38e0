//! `--feedback`: writes each student's file.

use std::fs;
use std::path::Path;

use crate::base::french::count;
use crate::base::limits;
use crate::cli::exit::Stop;
use crate::cli::{disk, terminal};
use crate::teach::archive::{self, Entry};
use crate::teach::class::is_feedback;
use crate::teach::marking::feedback;

/// `path` is a folder or an archive. It replaces nothing but what it wrote before, as it wrote it.
pub fn write(path: &Path, files: &[(String, String)]) -> Result<(), Stop> {
    let name = disk::shown(path);
    let written = if archive::is_named(&name) {
        write_archive(path, files)
    } else {
        write_folder(path, files)
    };
    terminal::say_line(format!("{} dans « {name} ».", count(written?, "retour")));
    Ok(())
}

fn write_archive(path: &Path, files: &[(String, String)]) -> Result<usize, Stop> {
    let target = disk::Target::new(path);
    let is_untouched = |entry: &Entry| matches!(entry, Entry::File(bytes) if is_as_written(bytes));
    if target.holds_other_than(&[][..])
        && !matches!(archive::open(&disk::read(path, limits::ARCHIVE_BYTES)?),
            Entry::Folder(entries) if entries.values().all(|entry| is_untouched(entry)))
    {
        return Err(Stop::Because(format!(
            "Les retours écraseraient « {} », qu'algo n'a pas écrit ainsi : donnez un autre nom \
             à « --feedback ».",
            disk::shown(path)
        )));
    }
    target.write(&feedback::archive(files)[..])?;
    Ok(files.len())
}

fn is_as_written(file: &[u8]) -> bool {
    feedback::is_untouched(&String::from_utf8_lossy(file))
}

fn write_folder(folder: &Path, files: &[(String, String)]) -> Result<usize, Stop> {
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
        if fs::read(target.path()).is_ok_and(|bytes| !is_as_written(&bytes)) {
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
