//! `algo check`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anstyle::AnsiColor;
use serde::Serialize;

use crate::base::diagnostic::Severity;
use crate::base::french::{count, printable};
use crate::base::source::{self, Decoded, line_end};
use crate::cli::disk::Target;
use crate::cli::exit::{Exit, Outcome, Stop};
use crate::cli::report::{find_programs, require_runnable, write_json};
use crate::cli::terminal::InfallibleOutput;
use crate::cli::{disk, terminal};
use crate::compile::session::{Mode, Settings};
use crate::ide::mend::{Hunk, mend};
use crate::run::Figure;
use crate::syntax;
use crate::teach::handle::FileHandle;
use crate::teach::request::options::Rules;
use crate::view::report::Report;

#[derive(clap::Args)]
pub struct Arguments {
    /// Des programmes, ou des dossiers où chercher les « .algo »
    #[arg(value_name = "CHEMIN", required = true)]
    paths: Vec<PathBuf>,
    /// Fait les corrections qui ne laissent aucun doute, et les montre
    #[arg(long)]
    fix: bool,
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
    if arguments.fix && programs.iter().any(|path| path == Path::new("-")) {
        return Err(Stop::Because("« --fix » corrige des fichiers : donnez-lui un nom.".into()));
    }
    let (mut errors, mut warnings, mut mended) = (0_usize, 0_usize, 0_usize);
    let mut out = InfallibleOutput::stdout();
    // All are mended before any is checked, as one may include another.
    for path in programs.iter().filter(|_| arguments.fix) {
        match fix(path, arguments.rules.settings()) {
            Ok(hunks) => {
                mended += usize::from(!hunks.is_empty());
                if !arguments.json {
                    show(&mut out, &disk::shown(path), &hunks)?;
                }
            }
            Err(reason) => {
                terminal::say_line(format!("Erreur : {reason}"));
                exit = exit.max(Exit::Usage);
            }
        }
    }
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
        warnings += figure.diagnostics.iter().filter(|it| it.severity == Severity::Warning).count();
    }
    out.finish()?;
    if !arguments.json && !arguments.quiet {
        let mut tally = if errors == 0 { "aucune erreur".into() } else { count(errors, "erreur") };
        if warnings > 0 {
            tally += &format!(", {}", count(warnings, "avertissement"));
        }
        let files = count(programs.len(), "fichier");
        let mended =
            if arguments.fix { format!(", {}", count(mended, "corrigé")) } else { String::new() };
        terminal::say_line(format!("{files}{mended} : {tally}."));
    }
    Ok(exit)
}

/// Mends a file, and returns what has changed in it. The error is in French.
fn fix(path: &Path, settings: Settings) -> Result<Vec<Hunk>, String> {
    disk::refuse_device(path)?;
    let target = Target::new(path);
    // Checking it says why it cannot be read.
    let (name, Ok(bytes)) = disk::read_program(path) else { return Ok(Vec::new()) };
    let settings = Settings { skips_optimiser: true, ..settings };
    let figure = Figure::new(&name, &bytes, disk::Folder::of(path), settings, Mode::File);
    let Some(mended) = mend(&figure) else { return Ok(Vec::new()) };
    let left = |reason: &str| format!("« {name} » est laissé tel quel : {reason}.");
    if source::decode(&bytes).is_ok_and(|own| own != figure.text()) {
        return Err(left("un fichier d'AlgoBox se corrige dans AlgoBox"));
    }
    let real = path.to_owned().resolved().unwrap_or_else(|| path.into());
    if !(real.is_named_as_program()
        || (real.is_named_as_text() && syntax::looks_like_code(&mended.text)))
    {
        return Err(left("si c'est un programme, donnez-lui un nom qui finit par « .algo »"));
    }
    let decoded = Decoded::new(&bytes);
    let text = mended.text.replace('\n', line_end(&decoded.text));
    // An old encoding has accents, but none of these signs.
    let typed = || text.replace('←', "<-").replace('≤', "<=").replace('≥', ">=").replace('≠', "<>");
    let saved = decoded.with_text(&text).or_else(|| decoded.with_text(&typed()));
    target.write(&saved.ok_or_else(|| left("enregistrez-le d'abord en UTF-8"))?[..])?;
    Ok(mended.hunks)
}

fn show(out: &mut impl Write, name: &str, hunks: &[Hunk]) -> std::io::Result<()> {
    let look = terminal::stdout_look();
    for Hunk { line, removed, added } in hunks {
        writeln!(out, "{name}, ligne {line} :")?;
        for (sign, colour, lines) in
            [('-', AnsiColor::Red, removed), ('+', AnsiColor::Green, added)]
        {
            for text in lines.iter().map(|line| printable(&line.replace('\t', "    "))) {
                writeln!(
                    out,
                    "{}",
                    look.paint(colour.on_default(), format_args!("{sign} {text}"))
                )?;
            }
        }
    }
    out.flush()
}
