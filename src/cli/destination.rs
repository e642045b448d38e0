//! Where a command writes its result: standard output, or the file that `-o` names.

use std::io::{BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::disk::{self, Target};
use super::exit::Stop;
use super::terminal::{self, Keyboard};
use crate::run::Figure;
use crate::teach::handle::FileHandle;
use crate::view::look::Look;

#[derive(clap::Args)]
pub struct Destination {
    /// Écrit dans ce fichier, en UTF-8, et non sur la sortie standard
    #[arg(long, short, value_name = "FICHIER")]
    pub output: Option<PathBuf>,
    /// Remplace ce fichier sans le demander, s'il existe déjà
    #[arg(long)]
    force: bool,
}

impl Destination {
    /// The file of `--drawing`, if there is one. It is refused before the run, which may be long.
    pub fn of_drawing(output: Option<PathBuf>, force: bool) -> Result<Self, Stop> {
        match output.as_ref().filter(|path| !path.has_extension(&["svg"])) {
            Some(path) => Err(Stop::Because(format!(
                "Le dessin est au format SVG : à la place de « {} », donnez un nom qui finit par \
                 « .svg ».",
                disk::shown(path)
            ))),
            None => Ok(Self { output, force }),
        }
    }

    pub fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
    }

    pub fn look(&self) -> Look {
        if self.file().is_some() { Look::default() } else { terminal::stdout_look() }
    }

    /// `-o notes.csv` without `--format csv` is a slip.
    pub fn require_format(&self, extension: &str) -> Result<(), Stop> {
        let Some(path) = self.file() else { return Ok(()) };
        let mut others = ["csv", "md", "json", "svg", "algo"].into_iter();
        if others.any(|other| other != extension && path.to_owned().has_extension(&[other])) {
            return Err(Stop::Because(format!(
                "Le nom « {} » annonce un autre format que celui du résultat : demandez ce format \
                 avec « --format », ou donnez un nom qui finit par « .{extension} ».",
                disk::shown(path)
            )));
        }
        Ok(())
    }

    /// A file is only touched once `write` has succeeded. `used` gives those that were read.
    pub fn deliver<T>(
        &self,
        used: impl Fn() -> Vec<PathBuf>,
        write: impl FnOnce(&mut dyn Write) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let Some(path) = self.file() else {
            let mut out = terminal::stdout();
            let result = write(&mut out)?;
            out.flush()?;
            return Ok(result);
        };
        // A trace may not fit in memory.
        let mut spool = tempfile::spooled_tempfile(1 << 24);
        let mut out = BufWriter::new(&mut spool);
        let result = write(&mut out)?;
        out.flush().map_err(|error| disk::cannot_write(path, &error))?;
        drop(out);
        // Only a run tells which data it reads.
        self.save(&Target::new(path), spool, &used(), Some("a un autre contenu"))?;
        Ok(result)
    }

    /// Never replaces a program or a `used` file. Other contents are only lost with the user's
    /// consent, unless there is no `objection`, which says in French what the file is.
    pub fn save(
        &self,
        target: &Target,
        mut contents: impl Read + Seek,
        used: &[PathBuf],
        objection: Option<&str>,
    ) -> Result<(), Stop> {
        let (path, name) = (target.path(), disk::shown(target.path()));
        let refusal = |reason| {
            let advice = "donnez un autre nom";
            Err(Stop::Because(format!("Le résultat écraserait « {name} », {reason} : {advice}.")))
        };
        let real = path.canonicalize().ok();
        if real.is_some() && used.iter().any(|file| file.canonicalize().ok() == real) {
            return refusal("que la commande lit");
        }
        contents.rewind().map_err(|error| disk::cannot_write(path, &error))?;
        if target.holds_other_than(&mut contents) {
            if real.is_some_and(|real| real.is_named_as_program()) {
                return refusal("qui est un programme");
            }
            if let Some(objection) = objection
                && !self.force
                && !Keyboard::new().confirm(&format!("« {name} » {objection}. Le remplacer ?"))
            {
                return Err(Stop::Because(format!(
                    "Le résultat écraserait « {name} », qui {objection} : ce fichier reste tel \
                     quel. Donnez un autre nom, ou remplacez-le avec « --force »."
                )));
            }
        }
        contents.rewind().map_err(|error| disk::cannot_write(path, &error))?;
        target.write(contents).map_err(Stop::Because)
    }
}

/// The program at `path`, and the files that it has included or read so far.
pub fn files_of(path: &Path, figure: &Figure) -> Vec<PathBuf> {
    [path.to_owned().used_by(figure), vec![disk::as_stored(path)]].concat()
}
