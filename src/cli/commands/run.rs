//! `algo run`.

use std::io::{self, ErrorKind};
use std::path::PathBuf;

use crate::base::diagnostic::{Code, Remedy};
use crate::cli::destination::{Destination, files_of};
use crate::cli::disk;
use crate::cli::exit::{Exit, Outcome, Stop};
use crate::cli::report::{report_ending, require_runnable, write_json};
use crate::cli::terminal::{self, Console, InfallibleOutput, Keyboard, Output};
use crate::run::{Conclusion, Ending, Figure, Input, Runnable};
use crate::teach::request::options::Running;
use crate::view::picture::Picture;
use crate::view::report::Report;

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
    /// Enregistre ce que le programme dessine dans ce fichier SVG
    #[arg(long, value_name = "FICHIER")]
    drawing: Option<PathBuf>,
    /// Remplace ce dessin sans le demander, s'il existe déjà
    #[arg(long, requires = "drawing")]
    force: bool,
}

pub fn main(arguments: Arguments) -> Outcome {
    let Arguments { file, running, quiet, json, drawing, force } = arguments;
    let destination = Destination::of_drawing(drawing, force)?;
    let mut figure = disk::load_to_run(&file, running.settings());
    let save = |figure: &Figure, conclusion: &Conclusion| {
        let remarks = disk::save_written(&file, conclusion)?;
        remarks.iter().filter(|_| !quiet && !json).for_each(terminal::say_line);
        match (Picture::of_canvas(&conclusion.canvas), destination.file()) {
            (Some(Picture { drawing, .. }), Some(_)) => destination.deliver(
                || files_of(&file, figure),
                |out| Ok(out.write_all(drawing.svg().as_bytes())?),
            )?,
            (None, Some(_)) => {
                terminal::say_line("Rien n'a été dessiné : aucun fichier n'est écrit.")
            }
            (Some(_), None) if !quiet && !json => terminal::say_line(
                "Ce programme dessine : « --drawing dessin.svg » enregistre son dessin.",
            ),
            _ => {}
        }
        Ok::<_, Stop>(())
    };
    if !json {
        // They wait, so as not to say twice what the run may say itself.
        let foreseen: Vec<_> =
            figure.diagnostics.extract_if(.., |found| found.code == Code::Forecast).collect();
        let conclusion = play(require_runnable(&figure)?, &running.input, Output::Stdout)?;
        terminal::report(
            foreseen.iter().filter(|found| !conclusion.fulfils(found)),
            &figure.sources,
        );
        let exit = report_ending(&figure, &conclusion, quiet);
        return save(&figure, &conclusion).map(|()| exit);
    }
    let conclusion = figure
        .runnable()
        .map(|runnable| play(runnable, &running.input, Output::Later))
        .transpose()?;
    let exit = conclusion.as_ref().map_or(Exit::before_running(&figure), Exit::after);
    let saved = conclusion.as_ref().map_or(Ok(()), |conclusion| save(&figure, conclusion));
    let mut out = InfallibleOutput::stdout();
    write_json(&mut out, &Report::new(&figure, conclusion))?;
    out.finish()?;
    saved.map(|()| exit)
}

fn play(runnable: Runnable, given: &[String], output: Output) -> io::Result<Conclusion> {
    let mut keyboard = given.is_empty().then(Keyboard::new);
    let mut console = Console::new(output, keyboard.as_mut(), runnable.figure.default_input());
    let run = runnable.run().hosted_by(&mut console).keeping_output(output == Output::Later);
    let conclusion =
        run.diagnosed(Remedy::Option).ending_the_process().play(&mut Input::given(given));
    // A reader that has gone does not undo how the program ended.
    let has_ended = !matches!(conclusion.ending, Ending::Stopped);
    match console.finish() {
        Err(error) if !(has_ended && error.kind() == ErrorKind::BrokenPipe) => Err(error),
        _ => Ok(conclusion),
    }
}
