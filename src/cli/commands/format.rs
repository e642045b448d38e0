//! `algo format`.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::base::french::count;
use crate::base::limits;
use crate::base::source::{self, Decoded, line_end};
use crate::cli::disk::Target;
use crate::cli::exit::{Exit, Outcome, Stop};
use crate::cli::report::{find_programs, require_written};
use crate::cli::terminal::InfallibleOutput;
use crate::cli::{disk, terminal};
use crate::compile::session::{Mode, Settings};
use crate::ide::format::format;
use crate::run::{Figure, Written};
use crate::syntax::ast::StmtKind;
use crate::teach::handle::FileHandle;

#[derive(clap::Args)]
pub struct Arguments {
    /// Des programmes, des dossiers où chercher les « .algo », ou « - » pour un filtre
    #[arg(value_name = "CHEMIN", required = true)]
    paths: Vec<PathBuf>,
    /// Ne change rien, et nomme les fichiers qui sont à mettre en forme
    #[arg(long)]
    check: bool,
    /// Écrit les mots et les signes du langage en ASCII : « <- », « <= », « Ecrire »
    #[arg(long)]
    ascii: bool,
    /// N'affiche pas le bilan
    #[arg(long, short)]
    quiet: bool,
}

pub fn main(arguments: Arguments) -> Outcome {
    let (programs, mut exit) = find_programs(&arguments.paths)?;
    let (mut out, mut changed, mut left) = (InfallibleOutput::stdout(), 0_usize, 0_usize);
    for path in &programs {
        match arguments.format_file(path, &mut out) {
            Ok(is_changed) => changed += usize::from(is_changed),
            Err(Stop::Quietly(worse)) => (exit, left) = (exit.max(worse), left + 1),
            Err(Stop::Because(reason)) => {
                terminal::say_line(format!("Erreur : {reason}"));
                (exit, left) = (exit.max(Exit::Usage), left + 1);
            }
        }
    }
    out.finish()?;
    if !arguments.quiet && arguments.paths != [Path::new("-")] {
        let done = match (changed, arguments.check) {
            (0, _) => "rien à changer".into(),
            (_, true) => format!("{changed} à mettre en forme"),
            (_, false) => format!("{changed} mis en forme"),
        };
        let left = if left == 0 { String::new() } else { format!(", {left} en erreur") };
        terminal::say_line(format!("{} : {done}{left}.", count(programs.len(), "fichier")));
    }
    Ok(if arguments.check && changed > 0 { exit.max(Exit::Failed) } else { exit })
}

impl Arguments {
    /// Returns whether the file is not as it should be.
    fn format_file(&self, path: &Path, out: &mut impl Write) -> Result<bool, Stop> {
        let is_filter = path == Path::new("-");
        disk::refuse_device(path)?;
        let target = Target::new(path);
        let (name, bytes) = disk::read_program(path);
        let bytes = bytes?;
        let settings = Settings { skips_optimiser: true, ..Settings::default() };
        let figure = Figure::new(&name, &bytes, disk::Folder::of(path), settings, Mode::File);
        let refuse = |reason: &str| {
            terminal::say_line(format!("{name} : {reason}"));
            Stop::Quietly(Exit::Failed)
        };
        let written = require_written(&figure)?;
        let text = format(written, self.ascii).map_err(|reason| refuse(&reason))?;
        let formatted = saved_like(&bytes, &text);
        let is_changed = formatted.as_ref() != Some(&bytes);
        if is_filter && !self.check {
            out.write_all(text.as_bytes())?;
        } else if source::decode(&bytes).is_ok_and(|own| own != figure.text()) {
            return Err(refuse(
                "Ce fichier d'AlgoBox est laissé tel quel. Pour en tirer un programme : \
                 « algo format - < FICHIER.alg > FICHIER.algo ».",
            ));
        } else if !is_filter && !is_program(path, written) {
            return Err(refuse(
                "Rien ne dit que ce fichier est un programme : il est laissé tel quel. Si c'en est \
                 un, donnez-lui un nom qui finit par « .algo ».",
            ));
        } else if is_changed {
            let formatted = formatted.ok_or_else(|| {
                refuse(
                    "Son encodage ne peut être que deviné : il est laissé tel quel. \
                     Enregistrez-le d'abord en UTF-8.",
                )
            })?;
            if formatted.len() > limits::SOURCE_BYTES {
                return Err(refuse("Mis en forme, il serait trop gros : il est laissé tel quel."));
            }
            if !self.check {
                target.write(&formatted[..])?;
            }
            writeln!(out, "{name}")?;
        }
        Ok(is_changed)
    }
}

/// A file of settings, with lines like `port=80`, is valid pseudo-code too. A link must lead to a
/// program.
fn is_program(path: &Path, Written { module, .. }: Written) -> bool {
    let real = disk::as_stored(path).canonicalize().unwrap_or_else(|_| path.into());
    let only_assigns = module.routines.is_empty()
        && module.main.iter().all(|stmt| matches!(stmt.kind, StmtKind::Assign(..)));
    real.is_named_as_program() || (real.is_named_as_text() && !only_assigns)
}

/// The text in the encoding and with the line ends of the original. `None` if that encoding is only
/// guessed, as formatting a misread text could damage it.
fn saved_like(original: &[u8], text: &str) -> Option<Vec<u8>> {
    let decoded = Decoded::new(original);
    if !decoded.is_certain() {
        return None;
    }
    decoded.with_text(&text.replace('\n', line_end(&decoded.text)))
}
