//! Where a command writes its result: standard output, or the file that `-o` names.

use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use super::disk::{self, Folder, has_extension, kinds};
use super::exit::Stop;
use super::terminal;
use crate::run::Figure;
use crate::tools::look::Look;

#[derive(clap::Args)]
pub struct Destination {
    /// Écrit dans ce fichier, en UTF-8, et non sur la sortie standard
    #[arg(long, short, value_name = "FICHIER")]
    output: Option<PathBuf>,
}

impl Destination {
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
        if others.any(|other| other != extension && has_extension(path, other)) {
            return Err(Stop::Because(format!(
                "Le nom « {} » annonce un autre format que celui du résultat : demandez ce format \
                 avec « --format », ou donnez un nom qui finit par « .{extension} ».",
                disk::shown(path)
            )));
        }
        Ok(())
    }

    /// A file is only replaced once `write` has succeeded, and only if it has this `extension`:
    /// another could be a program, or its data. So could one of the `used` files.
    pub fn deliver<T>(
        &self,
        extension: &str,
        used: impl Fn() -> Vec<PathBuf>,
        write: impl FnOnce(&mut dyn Write) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let Some(path) = self.file() else {
            let mut out = terminal::stdout();
            let result = write(&mut out)?;
            out.flush()?;
            return Ok(result);
        };
        let failure = |error: io::Error| Stop::Because(disk::cannot_write(path, &error));
        check(path, extension, &used())?;
        // A trace may not fit in memory.
        let mut spool = tempfile::spooled_tempfile(1 << 24);
        let mut out = BufWriter::new(&mut spool);
        let result = write(&mut out)?;
        out.flush().map_err(failure)?;
        drop(out);
        // Only a run tells which data it reads.
        check(path, extension, &used())?;
        spool.rewind().and_then(|()| disk::copy_atomically(path, spool)).map_err(failure)?;
        Ok(result)
    }
}

/// The program at `path`, and the files that it has included or read so far.
pub fn files_of(path: &Path, figure: &Figure) -> Vec<PathBuf> {
    [Folder::of(path).used_by(figure), vec![disk::as_stored(path)]].concat()
}

fn check(path: &Path, extension: &str, used: &[PathBuf]) -> Result<(), Stop> {
    let Ok(real) = path.canonicalize() else { return Ok(()) };
    let holds_something = real.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
    let is_used = used.iter().any(|file| file.canonicalize().is_ok_and(|file| file == real));
    let reason = if is_used {
        ", que la commande lit : donnez à « -o » un autre nom.".into()
    } else if holds_something && is_program(&real) {
        ", qui est un programme : donnez à « -o » un autre nom.".into()
    } else if holds_something && !has_extension(&real, extension) {
        format!(" : donnez à « -o » un autre nom, qui finit par « .{extension} ».")
    } else {
        return Ok(());
    };
    Err(Stop::Because(format!("Le résultat écraserait « {} »{reason}", disk::shown(path))))
}

fn is_program(path: &Path) -> bool {
    // A trace of steps resembles a program whose lines are numbered.
    let is_trace = |text: String| text.split_whitespace().take(2).eq(["pas", "ligne"]);
    let is_code = || kinds::holds_code(path) && !kinds::start_of(path).is_some_and(is_trace);
    kinds::is_named_as_program(path) || (has_extension(path, "txt") && is_code())
}
