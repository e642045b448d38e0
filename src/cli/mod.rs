//! The `algo` command: one file for each subcommand. Only this and `terminal` talk to the user.

mod check;
mod compare;
pub mod disk;
mod examples;
mod explain;
mod options;
mod page;
mod repl;
mod review;
mod run;
mod step;
pub mod terminal;
mod test;
mod trace;
mod usage;
mod workers;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::Subcommand;

use self::terminal::interrupt;
use crate::base::stack;
use crate::run::diagnosis::Conclusion;
use crate::run::eval::Script;
use crate::run::figure::Figure;
use crate::tools::report::Status;

#[derive(Subcommand)]
enum Command {
    /// Exécute un programme
    Run(run::Arguments),
    /// Ouvre le mode interactif
    Repl(repl::Arguments),
    /// Signale les erreurs et les avertissements, sans exécuter
    Check(check::Arguments),
    /// Montre une exécution : ses pas, son tableau de trace ou ses appels
    Trace(trace::Arguments),
    /// Parcourt une exécution pas à pas, en avant et en arrière
    Step(step::Arguments),
    /// Vérifie des figures : leurs affirmations et leurs instantanés
    Test(test::Arguments),
    /// Compare les pas et les résultats de programmes quand l'entrée grandit
    Compare(compare::Arguments),
    /// Écrit une page web autonome qui joue une figure
    Page(page::Arguments),
    /// Liste les programmes du cours, ou les écrit dans un dossier
    Examples(examples::Arguments),
    /// Explique une erreur, avec un exemple faux et un exemple juste
    Explain(explain::Arguments),
}

/// Runs the `algo` command on the process's arguments.
#[must_use]
pub fn main() -> ExitCode {
    let result = usage::parse(std::env::args_os()).and_then(|command| {
        if !matches!(command, Command::Run(_)) {
            interrupt::install();
        }
        stack::on_large_stack(|| match command {
            Command::Run(arguments) => run::main(arguments),
            Command::Repl(arguments) => repl::main(arguments),
            Command::Trace(arguments) => trace::main(arguments),
            Command::Step(arguments) => step::main(arguments),
            Command::Compare(arguments) => compare::main(arguments),
            Command::Page(arguments) => page::main(arguments),
            Command::Check(arguments) => check::main(arguments),
            Command::Test(arguments) => test::main(arguments),
            Command::Examples(arguments) => examples::main(arguments),
            Command::Explain(arguments) => explain::main(arguments),
        })
    });
    ExitCode::from(match result {
        Ok(exit) | Err(Stop::Quietly(exit)) => exit,
        Err(Stop::Because(message)) => {
            terminal::say_line(format!("Erreur : {message}"));
            Exit::Usage
        }
    } as u8)
}

/// From the best to the worst, for a command that handles several files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
enum Exit {
    Done = 0,
    Failed = 1,
    /// Also a file that cannot be read or written.
    Usage = 2,
    Budget = 3,
    Interrupted = interrupt::EXIT_CODE,
}

impl Exit {
    fn before_running(figure: &Figure) -> Self {
        match figure.program {
            Some(_) => Self::Done,
            None if figure.is_unreadable() => Self::Usage,
            None => Self::Failed,
        }
    }

    fn after(conclusion: &Conclusion) -> Self {
        match conclusion.status {
            _ if conclusion.was_interrupted() => Self::Interrupted,
            Status::Ok => Self::Done,
            Status::Error => Self::Failed,
            Status::Budget => Self::Budget,
        }
    }
}

/// Why a command ends early.
enum Stop {
    /// All has been said.
    Quietly(Exit),
    /// Wrong usage, or a file that cannot be read or written.
    Because(String),
}

type Outcome = Result<Exit, Stop>;

/// A failed write to standard output.
impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::BrokenPipe => Self::Quietly(Exit::Done),
            _ => Self::Because(format!("Impossible d'écrire sur la sortie standard : {}.", disk::reason(&error))),
        }
    }
}

fn write_json(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// Reports what was found before running, and stops unless the figure can run.
fn require_runnable(figure: &Figure) -> Result<Script<'_>, Stop> {
    if figure.diagnostics.iter().any(|found| found.span.is_none()) && !figure.is_unreadable() {
        terminal::say_line(format!("{} :", figure.name));
    }
    terminal::report(&figure.diagnostics, &figure.sources);
    figure.script().ok_or(Stop::Quietly(Exit::before_running(figure)))
}

/// Says how a run ended, and how many steps it took.
fn report_ending(figure: &Figure, conclusion: &Conclusion, quiet: bool) -> Exit {
    terminal::report(&conclusion.diagnostics, &figure.sources);
    let exit = Exit::after(conclusion);
    if !quiet && exit <= Exit::Failed {
        terminal::say_line(terminal::stderr_look().paint(terminal::DIM, format_args!("{} pas", conclusion.steps)));
    }
    exit
}
