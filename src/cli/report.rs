//! What several commands say in the same way.

use std::io::{self, Write};
use std::path::PathBuf;

use super::exit::{Exit, Stop};
use super::{disk, terminal};
use crate::base::french::list;
use crate::run::{Conclusion, Figure, Runnable, Written};
use crate::teach::marking::Unusable;
use crate::teach::marking::reading::refusal;
use crate::view::look::DIM;

pub fn write_json(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// Reports what was found before running, and stops unless the figure can run.
pub fn require_runnable(figure: &Figure) -> Result<Runnable<'_>, Stop> {
    if figure.diagnostics.iter().any(|found| found.span.is_none()) && !figure.is_unreadable() {
        terminal::say_line(format!("{} :", figure.name));
    }
    terminal::report(&figure.diagnostics, &figure.sources);
    let errors = figure.diagnostics.iter().filter(|found| found.is_error());
    if errors.flat_map(|error| error.own_mends(&figure.sources)).any(|mend| mend.is_sure) {
        let advice = "« algo check --fix » fait les corrections qui ne laissent aucun doute.";
        terminal::say_line(terminal::stderr_look().paint(DIM, advice));
    }
    figure.runnable().ok_or(Stop::Quietly(Exit::before_running(figure)))
}

/// Reports what was found before running, and stops unless the figure can be exported or formatted.
pub fn require_written(figure: &Figure) -> Result<Written<'_>, Stop> {
    require_runnable(figure)?;
    figure.written().ok_or(Stop::Quietly(Exit::Failed))
}

/// Reports what was found in a model, and stops unless it can run.
pub fn require_model(figure: Figure) -> Result<Figure, Stop> {
    let figure = figure.lenient();
    require_runnable(&figure).map_err(|_| refusal(&figure, Unusable::Mistake))?;
    Ok(figure)
}

/// Prints the remarks that some work gathers, whether it succeeds or not.
pub fn with_remarks<T>(work: impl FnOnce(&mut Vec<String>) -> T) -> T {
    let mut remarks = Vec::new();
    let result = work(&mut remarks);
    remarks.into_iter().for_each(terminal::say_line);
    result
}

/// Says how a run ended, and how many steps it took.
pub fn report_ending(figure: &Figure, conclusion: &Conclusion, quiet: bool) -> Exit {
    terminal::report(conclusion.diagnostics(), &figure.sources);
    let exit = Exit::after(conclusion);
    if !quiet && exit <= Exit::Failed {
        tell_steps(conclusion.steps);
    }
    exit
}

pub fn tell_steps(steps: u64) {
    terminal::say_line(terminal::stderr_look().paint(DIM, format_args!("{steps} pas")));
}

/// The programs under some paths, and the exit code so far. Finding none is an error.
pub fn find_programs(paths: &[PathBuf]) -> Result<(Vec<PathBuf>, Exit), Stop> {
    let disk::Found { programs, failures, .. } = disk::find(paths);
    let exit = report_failures(&failures);
    if programs.is_empty() { Err(nothing_in(paths)) } else { Ok((programs, exit)) }
}

/// Reports the folders that could not be searched, and returns the exit code that follows.
pub fn report_failures(failures: &[String]) -> Exit {
    failures.iter().for_each(|failure| terminal::say_line(format!("Erreur : {failure}")));
    if failures.is_empty() { Exit::Done } else { Exit::Usage }
}

pub fn nothing_in(paths: &[PathBuf]) -> Stop {
    Stop::Because(format!(
        "Aucun fichier « .algo » dans {}.",
        list(paths.iter().map(|path| format!("« {} »", disk::shown(path))))
    ))
}
