//! `algo check`.

use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;

use super::options::Rules;
use super::{Exit, Outcome, Stop, require_runnable, write_json};
use crate::base::french::{count, list};
use crate::cli::{disk, terminal};
use crate::compile::session::Mode;
use crate::run::figure::Figure;
use crate::tools::report::Report;

#[derive(clap::Args)]
pub struct Arguments {
    /// Des programmes, ou des dossiers où chercher les « .algo »
    #[arg(value_name = "CHEMIN", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    rules: Rules,
    /// N'affiche pas le bilan
    #[arg(long, short)]
    quiet: bool,
    /// Donne une ligne de JSON par fichier
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Checked<'a> {
    file: &'a str,
    #[serde(flatten)]
    report: Report,
}

pub fn main(arguments: Arguments) -> Outcome {
    let (found, mut exit) = find_programs(&arguments.paths)?;
    if found.programs.is_empty() {
        return Err(nothing_in(&arguments.paths));
    }
    let (mut errors, mut warnings) = (0_usize, 0_usize);
    let mut out = terminal::stdout();
    for path in &found.programs {
        let figure = Figure::load(path, arguments.rules.settings(), Mode::File);
        if arguments.json {
            write_json(&mut out, &Checked { file: &figure.name, report: Report::new(&figure, None, String::new()) })?;
        } else if require_runnable(&figure).is_err() || !figure.diagnostics.is_empty() {
            terminal::say("\n");
        }
        exit = exit.max(Exit::before_running(&figure));
        errors += figure.diagnostics.iter().filter(|found| found.is_error()).count();
        warnings += figure.diagnostics.iter().filter(|found| !found.is_error()).count();
    }
    out.flush()?;
    if !arguments.json && !arguments.quiet {
        let errors = if errors == 0 { "aucune erreur".into() } else { count(errors, "erreur") };
        let warnings = if warnings == 0 { String::new() } else { format!(", {}", count(warnings, "avertissement")) };
        terminal::say_line(format!("{} : {errors}{warnings}.", count(found.programs.len(), "fichier")));
    }
    Ok(exit)
}

/// Finding nothing is an error. A folder that cannot be searched is reported, and sets the exit code.
pub fn find_programs(paths: &[PathBuf]) -> Result<(disk::Found, Exit), Stop> {
    let found = disk::find(paths);
    found.failures.iter().for_each(|failure| terminal::say_line(format!("Erreur : {failure}")));
    if found.programs.is_empty() && found.snapshots.is_empty() {
        return Err(nothing_in(paths));
    }
    let exit = if found.failures.is_empty() { Exit::Done } else { Exit::Usage };
    Ok((found, exit))
}

pub fn nothing_in(paths: &[PathBuf]) -> Stop {
    Stop::Because(format!(
        "Aucun fichier « .algo » dans {}.",
        list(paths.iter().map(|path| format!("« {} »", disk::shown(path))))
    ))
}
