//! `algo run`.

use std::io::Write;
use std::path::PathBuf;

use super::options::Running;
use super::{Exit, Outcome, report_ending, require_runnable, write_json};
use crate::cli::terminal::{self, Console, Keyboard, Output};
use crate::run::diagnosis::Conclusion;
use crate::run::figure::Figure;
use crate::tools::report::Report;

#[derive(clap::Args)]
pub struct Arguments {
    /// Le programme, ou « - » pour le lire sur l'entrée standard
    #[arg(value_name = "FICHIER")]
    file: PathBuf,
    #[command(flatten)]
    running: Running,
    /// N'affiche pas le nombre de pas à la fin
    #[arg(long, short)]
    quiet: bool,
    /// Donne tout le résultat en JSON
    #[arg(long)]
    json: bool,
}

pub fn main(arguments: Arguments) -> Outcome {
    let Arguments { file, running, quiet, json } = arguments;
    let figure = running.load(&file);
    if !json {
        require_runnable(&figure)?;
        let (conclusion, _) = play(&figure, &running.input, Output::Stdout)?;
        return Ok(conclusion.map_or(Exit::Failed, |conclusion| report_ending(&figure, &conclusion, quiet)));
    }
    let (conclusion, output) = play(&figure, &running.input, Output::Kept)?;
    let exit = conclusion.as_ref().map_or(Exit::before_running(&figure), Exit::after);
    let mut out = terminal::stdout();
    write_json(&mut out, &Report::new(&figure, conclusion, output))?;
    out.flush()?;
    Ok(exit)
}

fn play(figure: &Figure, input: &[String], output: Output) -> std::io::Result<(Option<Conclusion>, String)> {
    let mut keyboard = Keyboard::new();
    let mut console = Console::new(output, &mut keyboard, input, figure.default_input(), figure.folder.as_deref());
    let outcome = figure.play(&mut console, None);
    let kept = console.finish()?;
    Ok((outcome.map(|outcome| figure.conclude_replaying(outcome, console.replay())), kept))
}
