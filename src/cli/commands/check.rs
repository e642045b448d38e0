//! `algo check`.

use std::path::PathBuf;

use serde::Serialize;

use crate::base::french::count;
use crate::cli::exit::{Exit, Outcome};
use crate::cli::options::Rules;
use crate::cli::report::{find_programs, require_runnable, write_json};
use crate::cli::terminal::InfallibleOutput;
use crate::cli::{disk, terminal};
use crate::view::report::Report;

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
    let (programs, mut exit) = find_programs(&arguments.paths)?;
    let (mut errors, mut warnings) = (0_usize, 0_usize);
    let mut out = InfallibleOutput::stdout();
    for path in &programs {
        let figure = disk::load(path, arguments.rules.settings());
        if arguments.json {
            let report = Report::new(&figure, None);
            write_json(&mut out, &Checked { file: &figure.name, report })?;
        } else if require_runnable(&figure).is_err() || !figure.diagnostics.is_empty() {
            terminal::say("\n");
        }
        exit = exit.max(Exit::before_running(&figure));
        errors += figure.diagnostics.iter().filter(|found| found.is_error()).count();
        warnings += figure.diagnostics.iter().filter(|found| !found.is_error()).count();
    }
    out.finish()?;
    if !arguments.json && !arguments.quiet {
        let mut tally = if errors == 0 { "aucune erreur".into() } else { count(errors, "erreur") };
        if warnings > 0 {
            tally += &format!(", {}", count(warnings, "avertissement"));
        }
        terminal::say_line(format!("{} : {tally}.", count(programs.len(), "fichier")));
    }
    Ok(exit)
}
