//! `algo trace`.

use std::io;
use std::path::PathBuf;

use clap::ValueEnum;

use crate::base::diagnostic::Remedy;
use crate::base::french::{printable, quote, suggest};
use crate::cli::exit::{Outcome, Stop};
use crate::cli::options::{Running, natural};
use crate::cli::report::{report_ending, require_runnable};
use crate::cli::terminal::{self, Console, Keyboard, Output};
use crate::run::record::{Detail, View};
use crate::run::{Conclusion, Input, Runnable};
use crate::tools::table::{Format, Table};
use crate::tools::trace::calls::{CallTree, Drawing};
use crate::tools::trace::json::JsonSteps;
use crate::tools::trace::steps::{StepLines, StepRows};
use crate::tools::trace::table::{Rows, TraceTable, columns, heading};

#[derive(clap::Args)]
pub struct Arguments {
    /// Le programme, ou « - » pour le lire sur l'entrée standard
    #[arg(value_name = "FICHIER")]
    file: PathBuf,
    /// steps : chaque pas ; table : le tableau de trace ; calls : l'arbre des appels
    #[arg(long, value_name = "VUE")]
    view: Option<ViewName>,
    /// text, markdown, csv (pour un tableur français) ou json
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    format: FormatName,
    /// Les colonnes du tableau de trace, séparées par des virgules
    #[arg(long, value_name = "NOMS", value_delimiter = ',')]
    vars: Vec<String>,
    /// Une ligne de tableau chaque fois que cette ligne s'exécute
    #[arg(long, value_name = "LIGNE", value_parser = natural)]
    at: Option<u64>,
    #[command(flatten)]
    running: Running,
    /// N'affiche pas le nombre de pas à la fin
    #[arg(long, short)]
    quiet: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ViewName {
    Steps,
    Table,
    Calls,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    Text,
    Markdown,
    Csv,
    Json,
}

pub fn main(arguments: Arguments) -> Outcome {
    let has_table_options = arguments.at.is_some() || !arguments.vars.is_empty();
    let view =
        arguments.view.unwrap_or(if has_table_options { ViewName::Table } else { ViewName::Steps });
    if has_table_options && view != ViewName::Table {
        return Err(Stop::Because(
            "« --vars » et « --at » ne vont qu'avec « --view table ».".into(),
        ));
    }
    let format = match arguments.format {
        FormatName::Text => Some(Format::Text),
        FormatName::Markdown => Some(Format::Markdown),
        FormatName::Csv => Some(Format::FrenchCsv),
        FormatName::Json if has_table_options => {
            return Err(Stop::Because(
                "Le JSON donne tous les pas : il ne va ni avec « --vars » ni avec « --at ».".into(),
            ));
        }
        FormatName::Json => None,
    };
    let figure = arguments.running.load(&arguments.file);
    let runnable = require_runnable(&figure)?;
    let script = runnable.script;

    let (out, look) = (terminal::stdout(), terminal::stdout_look());
    let show = |view: &mut dyn View<Error = io::Error>, detail| {
        record(runnable, &arguments.running.input, view, detail)
    };
    let conclusion = match (view, format) {
        // The stream of steps holds all that the other views draw.
        (_, None) => show(&mut JsonSteps { out }, Detail::None)?,
        (ViewName::Steps, Some(Format::Text)) => {
            show(&mut StepLines::new(out, look), Detail::None)?
        }
        (ViewName::Steps, Some(format)) => show(&mut StepRows::new(out, format)?, Detail::None)?,
        (ViewName::Table, Some(format)) => {
            let line = arguments.at.map(|line| line.try_into().unwrap_or(usize::MAX));
            let (rows, body) = line
                .map(|line| Rows::at(script, line).ok_or_else(|| no_step(line)))
                .transpose()?
                .unzip();
            let columns =
                columns(script.program, body, &arguments.vars).map_err(unknown_variable)?;
            let width = if format == Format::Text { 100 } else { 400 };
            let sheet = Table::new(out, format, heading(script.program, &columns))?;
            let rows = rows.unwrap_or(Rows::EachChange);
            show(&mut TraceTable::new(sheet, script.program, columns, rows), Detail::Text(width))?
        }
        (ViewName::Calls, Some(format)) => {
            let mut tree = CallTree::new(Drawing::new(out, format, look)?);
            let conclusion = show(&mut tree, Detail::None)?;
            if !arguments.quiet {
                terminal::say_line(tree.summary());
            }
            conclusion
        }
    };
    Ok(report_ending(&figure, &conclusion, arguments.quiet))
}

fn record(
    runnable: Runnable,
    given: &[String],
    view: &mut dyn View<Error = io::Error>,
    detail: Detail,
) -> io::Result<Conclusion> {
    let mut keyboard = given.is_empty().then(Keyboard::new);
    let mut console =
        Console::new(Output::InView, keyboard.as_mut(), runnable.figure.default_input())
            .without_progress();
    let run =
        runnable.run().attended_by(&mut console).keeping_output(false).diagnosed(Remedy::Option);
    let conclusion = run.record(&mut Input::given(given), view, detail)?;
    console.finish().map(|()| conclusion)
}

fn no_step(line: usize) -> Stop {
    Stop::Because(format!(
        "Aucun pas ne se fait à la ligne {line} : donnez à « --at » la ligne d'une instruction, \
         d'un test ou de la fin d'une boucle."
    ))
}

fn unknown_variable((name, nearest): (String, Option<String>)) -> Stop {
    let suggestion = suggest(nearest).map_or(String::new(), |question| format!(" {question}"));
    Stop::Because(format!(
        "Ce programme n'a pas de variable {}.{suggestion}",
        quote(&printable(&name))
    ))
}
