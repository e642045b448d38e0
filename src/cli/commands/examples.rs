//! `algo examples`: the course's chapters and programs, which the binary holds.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, File, include_dir};

use crate::base::french::{count, shorten};
use crate::cli::exit::{Exit, Outcome, Stop};
use crate::cli::terminal::InfallibleOutput;
use crate::cli::{disk, terminal};
use crate::compile::session::{Mode, Settings};
use crate::run::Figure;
use crate::teach::handle::FileHandle;
use crate::teach::memory::InMemory;
use crate::teach::page::summary;

static COURSE: Dir = include_dir!("$CARGO_MANIFEST_DIR/programs");
/// The programs in the order in which to read them, one on each line.
const ORDER: &str = include_str!("../../../programs/sommaire.txt");

#[derive(clap::Args)]
pub struct Arguments {
    /// Où écrire les chapitres, les programmes et leurs instantanés ; rien n'y est écrasé
    #[arg(value_name = "DOSSIER")]
    folder: Option<PathBuf>,
}

pub fn main(arguments: Arguments) -> Outcome {
    let course = course();
    let mut out = InfallibleOutput::stdout();
    match arguments.folder {
        Some(folder) => install(&course, &folder, &mut out)?,
        None => list(&course, &mut out)?,
    }
    out.finish()?;
    Ok(Exit::Done)
}

pub fn folder() -> InMemory {
    let file = |file: &File| (disk::shown(file.path()), file.contents().into());
    InMemory::root("", course().into_iter().map(file).collect())
}

/// The course's programs in their order, each with the files of its folder.
pub fn figures(settings: Settings) -> Vec<Figure> {
    let folder = folder();
    let figure = |file: &File| {
        let example = folder.child(&disk::shown(file.path()));
        example.load(example.files(), settings, Mode::File)
    };
    course().into_iter().filter(|file| is_program(file)).map(figure).collect()
}

fn course() -> Vec<&'static File<'static>> {
    let mut course = Vec::new();
    gather(&COURSE, &mut course);
    course.sort_by_key(|file| {
        (ORDER.lines().position(|name| Path::new(name) == file.path()), file.path())
    });
    course
}

fn is_program(file: &File) -> bool {
    file.path().to_owned().has_extension(&["algo"])
}

fn gather(folder: &'static Dir, course: &mut Vec<&'static File<'static>>) {
    for entry in folder.entries() {
        match entry {
            DirEntry::Dir(inner) => gather(inner, course),
            DirEntry::File(file) => course.push(file),
        }
    }
}

fn list(course: &[&File], out: &mut impl Write) -> io::Result<()> {
    let look = terminal::stdout_look();
    for file in course.iter().filter(|file| is_program(file)) {
        let sentence = &summary(file.contents_utf8().unwrap_or_default());
        let line = format!("{:<32} {}", disk::shown(file.path()), shorten(sentence, 90));
        writeln!(out, "{}", look.wrap(&line))?;
    }
    out.flush()?;
    terminal::say_line(
        "\nPour les écrire dans un dossier, avec les chapitres : algo examples cours",
    );
    Ok(())
}

fn install(course: &[&File], folder: &Path, out: &mut impl Write) -> Result<(), Stop> {
    let mut written = 0_usize;
    for file in course {
        let path = folder.join(file.path());
        if create(&path, file.contents())? {
            written += 1;
        } else if !(path.is_file() && fs::read(&path).is_ok_and(|bytes| bytes == file.contents())) {
            let name = disk::shown(&path);
            writeln!(
                out,
                "« {name} » existe déjà et diffère de celui du cours : il reste tel quel."
            )?;
        }
    }
    if written == 0 {
        return Ok(writeln!(out, "Tout le cours est déjà dans « {} ».", disk::shown(folder))?);
    }
    let (new, name) = (count(written, "fichier"), disk::shown(folder));
    match course.len() - written {
        0 => writeln!(out, "{new} dans « {name} ».")?,
        kept => {
            writeln!(out, "{new} de plus dans « {name} » ; {} déjà là.", count(kept, "fichier"))?
        }
    }
    let first = disk::shown(&folder.join("monnaie").join("glouton.algo"));
    writeln!(out, "Pour commencer : algo {first}")?;
    Ok(writeln!(out, "Pour faire une page de ses chapitres : algo page {name}")?)
}

/// Writes a file whole, unless something is already there. Returns whether it did.
fn create(path: &Path, contents: &[u8]) -> Result<bool, String> {
    fs::create_dir_all(disk::folder_of(path)).map_err(|error| disk::cannot_write(path, &error))?;
    let target = disk::Target::new(path);
    if target.path().symlink_metadata().is_ok() {
        return Ok(false);
    }
    // Half a file would be kept for good by the next attempt.
    target.write(contents).map(|()| true)
}
