//! `algo trace`.

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use crate::base::diagnostic::Remedy;
use crate::base::limits;
use crate::cli::destination::{Destination, files_of};
use crate::cli::exit::{Outcome, Stop};
use crate::cli::options::{Running, natural, one_of};
use crate::cli::report::{report_ending, require_runnable};
use crate::cli::terminal::{self, Console, Keyboard, Output};
use crate::run::record::{Detail, View};
use crate::run::{Conclusion, Input, Runnable};
use crate::view::look::Look;
use crate::view::table::{Format, Table};
use crate::view::trace::calls::{CallTree, Drawing};
use crate::view::trace::columns;
use crate::view::trace::json::JsonSteps;
use crate::view::trace::steps::{StepLines, StepRows};
use crate::view::trace::table::{Rows, TraceTable, heading};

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

#[derive(Clone, Copy, PartialEq)]
enum ViewName {
    Steps,
    Table,
    Calls,
}

#[derive(Clone, Copy)]
enum FormatName {
    Rows(Format),
    Json,
    Svg,
}

const VIEWS: [(&str, ViewName); 3] =
    [("steps", ViewName::Steps), ("table", ViewName::Table), ("calls", ViewName::Calls)];
const FORMATS: [(&str, FormatName); 5] = [
    ("text", FormatName::Rows(Format::Text)),
    ("markdown", FormatName::Rows(Format::Markdown)),
    ("csv", FormatName::Rows(Format::FrenchCsv)),
    ("json", FormatName::Json),
    ("svg", FormatName::Svg),
];

pub fn main(arguments: Arguments) -> Outcome {
    let Arguments { file, destination, quiet, .. } = &arguments;
    arguments.view()?;
    destination.require_format(match arguments.format {
        FormatName::Rows(format) => format.extension(),
        FormatName::Json => "json",
        FormatName::Svg => "svg",
    })?;
    let figure = arguments.running.load(file);
    let runnable = require_runnable(&figure)?;
    let (conclusion, summary) = destination.deliver(
        || files_of(file, &figure),
        |out| {
            arguments.draw(runnable, out, destination.look(), |view, detail| {
                arguments.record(runnable, view, detail)
            })
        },
    )?;
    if !quiet && let Some(summary) = summary {
        terminal::say_line(summary);
    }
    Ok(report_ending(&figure, &conclusion, *quiet))
}

impl Arguments {
    /// Whether the result can stand in a Markdown text as it is.
    pub(super) fn is_markdown(&self) -> bool {
        matches!(self.format, FormatName::Rows(Format::Markdown) | FormatName::Svg)
    }

    /// The view that the options ask for. The error says which of them do not go together.
    fn view(&self) -> Result<ViewName, String> {
        let has_table_options = self.at.is_some() || !self.vars.is_empty() || self.blank;
        let view = self.view.unwrap_or(match self.format {
            _ if has_table_options => ViewName::Table,
            FormatName::Svg => ViewName::Calls,
            _ => ViewName::Steps,
        });

        let refuse = |reason| Err(format!("« --vars », « --at » et « --blank » {reason}."));
        match self.format {
            _ if has_table_options && view != ViewName::Table => {
                refuse("ne vont qu'avec « --view table »")
            }
            FormatName::Json if has_table_options => {
                refuse("ne vont pas avec le JSON, qui donne tous les pas")
            }
            FormatName::Svg if view != ViewName::Calls => {
                Err("Seul l'arbre des appels se dessine en SVG : écrivez « --view calls ».".into())
            }
            _ => Ok(view),
        }
    }

    /// Has `record` play the run into the view. Returns how the run ended, and a sentence that sums
    /// the view up, if it has one.
    pub(super) fn draw(
        &self,
        runnable: Runnable,
        out: impl Write,
        look: Look,
        record: impl FnOnce(&mut dyn View<Error = io::Error>, Detail) -> io::Result<Conclusion>,
    ) -> Result<(Conclusion, Option<String>), Stop> {
        let conclusion = match (self.view()?, self.format) {
            // The stream of steps holds all that the other views draw.
            (_, FormatName::Json) => record(&mut JsonSteps { out }, Detail::None)?,
            (_, FormatName::Svg) => {
                let mut tree = CallTree::new(Drawing::Picture(out, Vec::new()));
                return match record(&mut tree, Detail::None) {
                    Err(error) if error.kind() == ErrorKind::QuotaExceeded && tree.is_full() => {
                        Err(too_many_calls())
                    }
                    ended => Ok((ended?, Some(tree.summary()))),
                };
            }
            (ViewName::Steps, FormatName::Rows(Format::Text)) => {
                record(&mut StepLines::new(out, look), Detail::None)?
            }
            (ViewName::Steps, FormatName::Rows(format)) => {
                record(&mut StepRows::new(out, format)?, Detail::None)?
            }
            (ViewName::Table, FormatName::Rows(format)) => {
                let width = if format == Format::Text { 100 } else { 400 };
                record(&mut self.table(runnable, out, format)?, Detail::Text(width))?
            }
            (ViewName::Calls, FormatName::Rows(format)) => {
                let mut tree = CallTree::new(Drawing::new(out, format, look)?);
                return Ok((record(&mut tree, Detail::None)?, Some(tree.summary())));
            }
        };
        Ok((conclusion, None))
    }

    fn table<'f, W: Write>(
        &self,
        runnable: Runnable<'f>,
        out: W,
        format: Format,
    ) -> Result<TraceTable<'f, Table<W>>, Stop> {
        let (script, program) = (runnable.script, runnable.script.program);
        let line = self.at.map(|line| line.try_into().unwrap_or(usize::MAX));
        let at = line.map(|line| Rows::at(script, line).ok_or_else(|| no_step(line)));
        let (rows, body) = at.transpose()?.unzip();
        let columns = match &self.vars[..] {
            [] => columns::all(script, body),
            lists => columns::asked(runnable, lists)?,
        };
        let mut sheet = Table::new(out, format, heading(program, &columns))?;
        sheet.leaves_room = self.blank;
        let mut table = TraceTable::new(sheet, program, columns, rows.unwrap_or(Rows::EachChange));
        table.is_blank = self.blank;
        Ok(table)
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

fn too_many_calls() -> Stop {
    Stop::Because(format!(
        "Un dessin ne tient pas plus de {} appels : prenez une entrée plus petite, \
         ou un autre format.",
        limits::DRAWN_CALLS
    ))
}

fn no_step(line: usize) -> Stop {
    Stop::Because(format!(
        "Aucun pas ne se fait à la ligne {line} : donnez à « --at » la ligne d'une instruction, \
         d'un test ou de la fin d'une boucle."
    ))
}
