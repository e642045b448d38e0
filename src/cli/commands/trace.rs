//! `algo trace`.

use std::io;
use std::path::PathBuf;

use crate::base::diagnostic::Remedy;
use crate::cli::destination::{Destination, files_of};
use crate::cli::exit::Outcome;
use crate::cli::options::{Running, natural, one_of};
use crate::cli::report::{report_ending, require_runnable};
use crate::cli::terminal::{self, Console, Keyboard, Output};
use crate::run::record::{Detail, View};
use crate::run::{Conclusion, Input, Runnable};
use crate::teach::request::trace::{FormatName, Recording, Request, ViewName};

#[derive(clap::Args)]
pub struct Arguments {
    /// Le programme, ou « - » pour le lire sur l'entrée standard
    #[arg(value_name = "FICHIER")]
    pub(super) file: PathBuf,
    /// steps : chaque pas ; table : le tableau de trace ; calls : l'arbre des appels
    #[arg(long, value_name = "VUE", value_parser = one_of(&VIEWS))]
    view: Option<ViewName>,
    /// text, markdown, csv (pour un tableur français), json, ou svg pour l'arbre des appels
    #[arg(long, value_name = "FORMAT", default_value = "text", value_parser = one_of(&FORMATS))]
    format: FormatName,
    /// Les colonnes du tableau de trace, séparées par des virgules : variables ou expressions
    #[arg(long, value_name = "NOMS")]
    vars: Vec<String>,
    /// Laisse vides les valeurs du tableau de trace, pour le faire remplir
    #[arg(long)]
    blank: bool,
    /// Une ligne de tableau chaque fois que cette ligne s'exécute
    #[arg(long, value_name = "LIGNE", value_parser = natural)]
    at: Option<u64>,
    #[command(flatten)]
    pub(super) destination: Destination,
    #[command(flatten)]
    pub(super) running: Running,
    /// N'affiche pas le nombre de pas à la fin
    #[arg(long, short)]
    quiet: bool,
}

const VIEWS: [(&str, ViewName); 3] =
    [("steps", ViewName::Steps), ("table", ViewName::Table), ("calls", ViewName::Calls)];
const FORMATS: [(&str, FormatName); 5] = [
    ("text", FormatName::Text),
    ("markdown", FormatName::Markdown),
    ("csv", FormatName::Csv),
    ("json", FormatName::Json),
    ("svg", FormatName::Svg),
];

pub fn main(arguments: Arguments) -> Outcome {
    let request = arguments.request();
    request.view()?;
    arguments.destination.require_format(arguments.format.extension())?;
    let figure = arguments.running.load(&arguments.file);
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
    pub(super) fn request(&self) -> Request {
        let Self { view, format, blank, at, .. } = *self;
        Request { view, format, vars: self.vars.clone(), blank, at }
    }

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
