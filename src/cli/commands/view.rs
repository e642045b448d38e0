//! `algo view`.

use std::io::Write;
use std::path::PathBuf;

use crate::base::diagnostic::Remedy;
use crate::cli::destination::{Destination, files_of};
use crate::cli::disk;
use crate::cli::exit::{Exit, Outcome};
use crate::cli::report::{report_ending, require_runnable};
use crate::cli::terminal::{Console, Keyboard, Output};
use crate::run::{Ending, Input};
use crate::teach::request::options::Running;
use crate::teach::request::view::Request;

#[derive(clap::Args)]
pub struct Arguments {
    /// Le programme, ou « - » pour le lire sur l'entrée standard
    #[arg(value_name = "FICHIER")]
    file: PathBuf,
    #[command(flatten)]
    request: Request,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    running: Running,
}

pub fn main(Arguments { file, request, destination, running }: Arguments) -> Outcome {
    destination.require_format("svg")?;
    let figure = disk::load_to_run(&file, running.settings());
    let runnable = require_runnable(&figure)?;
    let (mut input, mut keyboard) =
        (Input::given(&running.input), running.input.is_empty().then(Keyboard::new));
    let mut console = Console::new(Output::Later, keyboard.as_mut(), figure.default_input());
    let run = runnable.run().hosted_by(&mut console).keeping_output(false);
    let conclusion = run.diagnosed(Remedy::Option).play(&mut input);
    console.finish()?;
    let exit = report_ending(&figure, &conclusion, true);
    if matches!(conclusion.ending, Ending::Interrupted(_)) {
        return Ok(exit);
    }
    let svg = request.draw(runnable, &input, &conclusion)?.svg();
    let write = |out: &mut dyn Write| Ok(out.write_all(svg.as_bytes())?);
    destination.deliver(|| files_of(&file, &figure), write)?;
    Ok(if request.is_at_the_end() { exit } else { Exit::Done })
}
