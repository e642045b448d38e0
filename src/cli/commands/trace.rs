//! `algo trace`.

use std::io;
use std::path::PathBuf;

use crate::base::diagnostic::Remedy;
use crate::cli::destination::{Destination, files_of};
use crate::cli::disk;
use crate::cli::exit::Outcome;
use crate::cli::report::{report_ending, require_runnable};
use crate::cli::terminal::{self, Console, Keyboard, Output};
use crate::run::record::{Detail, View};
use crate::run::{Conclusion, Input, Runnable};
use crate::teach::request::options::Running;
use crate::teach::request::trace::{Recording, Request};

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
    /// N'affiche pas le nombre de pas à la fin
    #[arg(long, short)]
    quiet: bool,
}

pub fn main(arguments: Arguments) -> Outcome {
    let request = &arguments.request;
    request.view()?;
    arguments.destination.require_format(request.format.extension())?;
    let figure = disk::load_to_run(&arguments.file, arguments.running.settings());
    let runnable = require_runnable(&figure)?;
    let show: Recording = &|view, detail| arguments.record(runnable, view, detail);
    let (conclusion, summary) = arguments.destination.deliver(
        || files_of(&arguments.file, &figure),
        |out| Ok(request.draw(runnable, show, out, arguments.destination.look())?),
    )?;
    summary.filter(|_| !arguments.quiet).into_iter().for_each(terminal::say_line);
    Ok(report_ending(&figure, &conclusion, arguments.quiet))
}

impl Arguments {
    fn record(
        &self,
        runnable: Runnable,
        view: &mut dyn View<Error = io::Error>,
        detail: Detail,
    ) -> io::Result<Conclusion> {
        let given = &self.running.input;
        let mut keyboard = given.is_empty().then(Keyboard::new);
        let console =
            Console::new(Output::InView, keyboard.as_mut(), runnable.figure.default_input());
        let mut console =
            if self.destination.file().is_some() { console } else { console.without_progress() };
        let run = runnable.run().hosted_by(&mut console).keeping_output(false);
        let conclusion =
            run.diagnosed(Remedy::Option).record(&mut Input::given(given), view, detail)?;
        console.finish().map(|()| conclusion)
    }
}
