//! A run, shown as its steps, its trace table or its calls.

use std::io::{self, Write};

use super::Failure;
use super::options::{natural, one_of};
use crate::base::limits;
use crate::run::record::{Detail, View};
use crate::run::{Conclusion, Runnable};
use crate::view::look::Look;
use crate::view::table::{Format, Table};
use crate::view::trace::calls::{CallTree, Drawing};
use crate::view::trace::columns::{self, Column};
use crate::view::trace::json::JsonSteps;
use crate::view::trace::steps::{StepLines, StepRows};
use crate::view::trace::table::{Rows, TraceTable, heading};

#[derive(clap::Args)]
pub struct Request {
    /// steps : chaque pas ; table : le tableau de trace ; calls : l'arbre des appels
    #[arg(long, value_name = "VUE", value_parser = one_of(&VIEWS))]
    view: Option<ViewName>,
    /// text, markdown, csv (pour un tableur français), json, ou svg pour l'arbre des appels
    #[arg(long, value_name = "FORMAT", default_value = "text", value_parser = one_of(&FORMATS))]
    pub format: FormatName,
    /// Les colonnes du tableau de trace, séparées par des virgules : variables ou expressions
    #[arg(long, value_name = "NOMS")]
    vars: Vec<String>,
    /// Laisse vides les valeurs du tableau de trace, pour le faire remplir
    #[arg(long)]
    blank: bool,
    /// Une ligne de tableau chaque fois que cette ligne s'exécute
    #[arg(long, value_name = "LIGNE", value_parser = natural)]
    at: Option<u64>,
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

#[derive(Clone, Copy, PartialEq)]
pub enum ViewName {
    Steps,
    Table,
    Calls,
}

#[derive(Clone, Copy)]
pub enum FormatName {
    Text,
    Markdown,
    Csv,
    Json,
    Svg,
}

impl FormatName {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Text => "txt",
            Self::Markdown => "md",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Svg => "svg",
        }
    }
}

/// Plays the run into a view.
pub type Recording<'r> =
    &'r dyn Fn(&mut dyn View<Error = io::Error>, Detail) -> io::Result<Conclusion>;

impl Request {
    /// The format is `None` for JSON and SVG.
    pub fn view(&self) -> Result<(ViewName, Option<Format>), Failure> {
        let has_table_options = self.at.is_some() || !self.vars.is_empty() || self.blank;
        let view = self.view.unwrap_or(match self.format {
            _ if has_table_options => ViewName::Table,
            FormatName::Svg => ViewName::Calls,
            _ => ViewName::Steps,
        });
        let refuse = |reason| {
            Err(Failure::Refused(format!("« --vars », « --at » et « --blank » {reason}.")))
        };
        let format = match self.format {
            _ if has_table_options && view != ViewName::Table => {
                return refuse("ne vont qu'avec « --view table »");
            }
            FormatName::Text => Some(Format::Text),
            FormatName::Markdown => Some(Format::Markdown),
            FormatName::Csv => Some(Format::FrenchCsv),
            FormatName::Json if has_table_options => {
                return refuse("ne vont pas avec le JSON, qui donne tous les pas");
            }
            FormatName::Svg if view != ViewName::Calls => {
                return Err(Failure::Refused(
                    "Seul l'arbre des appels se dessine en SVG : écrivez « --view calls ».".into(),
                ));
            }
            FormatName::Json | FormatName::Svg => None,
        };
        Ok((view, format))
    }

    /// Returns how the run ended, and a sentence that sums the view up, if it has one.
    pub fn draw(
        &self,
        runnable: Runnable,
        show: Recording,
        out: impl Write,
        look: Look,
    ) -> Result<(Conclusion, Option<String>), Failure> {
        let conclusion = match self.view()? {
            _ if matches!(self.format, FormatName::Svg) => {
                let mut tree = CallTree::new(Drawing::Picture(out, Vec::new()));
                return match show(&mut tree, Detail::None) {
                    Err(error)
                        if error.kind() == io::ErrorKind::QuotaExceeded && tree.is_full() =>
                    {
                        Err(too_many_calls())
                    }
                    ended => Ok((ended?, Some(tree.summary()))),
                };
            }
            // The stream of steps holds all that the other views draw.
            (_, None) => show(&mut JsonSteps { out }, Detail::None)?,
            (ViewName::Steps, Some(Format::Text)) => {
                show(&mut StepLines::new(out, look), Detail::None)?
            }
            (ViewName::Steps, Some(format)) => {
                show(&mut StepRows::new(out, format)?, Detail::None)?
            }
            (ViewName::Table, Some(format)) => {
                let width = if format == Format::Text { 100 } else { 400 };
                show(&mut self.table(runnable, out, format)?, Detail::Text(width))?
            }
            (ViewName::Calls, Some(format)) => {
                let mut tree = CallTree::new(Drawing::new(out, format, look)?);
                return Ok((show(&mut tree, Detail::None)?, Some(tree.summary())));
            }
        };
        Ok((conclusion, None))
    }

    fn table<'f, W: Write>(
        &self,
        runnable: Runnable<'f>,
        out: W,
        format: Format,
    ) -> Result<TraceTable<'f, Table<W>>, Failure> {
        let line = self.at.map(|line| line.try_into().unwrap_or(usize::MAX));
        let (program, (columns, rows)) =
            (runnable.script.program, layout(runnable, &self.vars, line)?);
        let mut sheet = Table::new(out, format, heading(program, &columns))?;
        sheet.leaves_room = self.blank;
        let mut table = TraceTable::new(sheet, program, columns, rows);
        table.is_blank = self.blank;
        Ok(table)
    }
}

/// The columns and the rows that `--vars` and `--at` ask for. The error is in French.
pub fn layout<'f>(
    runnable: Runnable<'f>,
    vars: &[String],
    at: Option<usize>,
) -> Result<(Vec<Column<'f>>, Rows), String> {
    let at = at.map(|line| Rows::at(runnable.script, line).ok_or_else(|| no_step(line)));
    let (rows, body) = at.transpose()?.unzip();
    let columns = match vars {
        [] => columns::all(runnable.script, body),
        lists => columns::asked(runnable, lists)?,
    };
    Ok((columns, rows.unwrap_or(Rows::EachChange)))
}

fn too_many_calls() -> Failure {
    Failure::Refused(format!(
        "Un dessin ne tient pas plus de {} appels : prenez une entrée plus petite, \
         ou un autre format.",
        limits::DRAWN_CALLS
    ))
}

pub fn no_step(line: usize) -> String {
    format!(
        "Aucun pas ne se fait à la ligne {line} : donnez à « --at » la ligne d'une instruction, \
         d'un test ou de la fin d'une boucle."
    )
}
