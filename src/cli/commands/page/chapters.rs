//! The chapters that `algo page` is given: a document, a folder, or the course that it holds.

use std::path::{Path, PathBuf};

use crate::base::french::{count, printable, quote};
use crate::cli::commands::examples;
use crate::cli::exit::{Exit, Stop};
use crate::cli::{disk, terminal};
use crate::teach::course::{CONTENTS, Course, select};
use crate::teach::handle::FileHandle;
use crate::teach::page::Chapters;

pub fn in_file(path: &Path) -> Result<Course<PathBuf>, Stop> {
    let name = disk::last_name(path);
    if name.eq_ignore_ascii_case(CONTENTS)
        && path.is_file()
        && let Some(course) = in_folder(disk::folder_of(path))?
    {
        return Ok(course);
    }
    Ok(Course::of_chapter(path.to_owned(), name, path.to_owned())?)
}

/// `None` for a folder of figures.
pub fn in_folder(folder: &Path) -> Result<Option<Course<PathBuf>>, Stop> {
    let (found, top) = (disk::find(&[folder.into()]), folder.join(CONTENTS));
    let path = |document: &PathBuf| {
        document.strip_prefix(folder).unwrap_or(document).to_owned().names().join("/")
    };
    let selection =
        select(&top, found.documents.iter().map(path).collect(), !found.programs.is_empty())?;
    Ok(selection.map(|selection| Course::new(top, disk::folder_name(folder), selection)))
}

/// The chapters of `algo examples`, under the rules that they were written for.
pub fn of_the_course() -> Result<Chapters, Stop> {
    let top = examples::folder().child(CONTENTS);
    match select(&top, vec![CONTENTS.into()], true)? {
        Some(selection) => publish(&Course::new(top, String::new(), selection)),
        None => Ok(Chapters::default()),
    }
}

pub fn publish<F: FileHandle>(course: &Course<F>) -> Result<Chapters, Stop> {
    let mut chapters = course.publish().map_err(|errors| {
        errors.iter().for_each(|error| terminal::say_line(format!("✗ {error}")));
        terminal::say_line("La page n'est pas écrite.");
        Stop::Quietly(Exit::Failed)
    })?;
    chapters.remarks.extend(chapters.stale.iter().map(|(path, stale)| {
        let (name, passages) = (quote(&printable(path)), count(*stale, "passage"));
        format!("La page est à jour, mais {name} a {passages} à récrire : algo test --update")
    }));
    Ok(chapters)
}
